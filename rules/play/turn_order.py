"""Whose turn is next, and which phase, with those that effects add or skip (CR 500.7, 500.8).

Nothing is noted when such an effect is used: the turns and steps since then show it.
"""

from math import inf

from rules.abilities.actions import Action
from rules.abilities.instructions import Do, Several, Some, Top
from rules.abilities.terms import Unread
from rules.game import events as e
from rules.play.outcome import not_yet, unplayed
from rules.play.playing import Play
from rules.reasons import Reason
from rules.state import matching, timing
from rules.state.rule_effects import InForce
from rules.text.casting_signals import InTurn

_PHASES = (
    "precombat-main",
    "beginning-of-combat",
    "postcombat-main",
    "end",
)  # by their first steps
_ADDED = {Action.ADD_COMBAT: "beginning-of-combat", Action.ADD_MAIN_PHASE: "postcombat-main"}


def be_sure_of(play: Play, part: InTurn) -> None:
    """Play stops if unread text could change that part of a turn."""
    game = play.game
    play.sure(True if game.overall_doubt is None else game.overall_doubt)
    for effect in game.in_force:
        if isinstance(effect.rule, Unread) and part.may_be_changed_by(effect.words):
            play.sure(effect.scope.unread(effect.rule.words))


def _made(play: Play, *actions: Action) -> list[tuple[Do, InForce]]:
    found = [(x.rule, x) for x in play.game.in_force if isinstance(x.rule, Do)]
    return [(do, x) for do, x in found if do.action in actions and play.sure(x.certain)]


def next_phase(play: Play) -> str:
    """After a main phase or a combat, as its first step."""
    added, ahead = _made(play, *_ADDED), list(_PHASES)
    phases: list[tuple[int, str]] = []
    for time, step in play.position.steps:
        phase = "beginning-of-combat" if step in timing.COMBAT else step
        if phase in _PHASES and (step == phase or not phases or phases[-1][1] != phase):
            phases.append((time, phase))
    for (began, phase), ended in zip(phases, [*(t for t, _ in phases[1:]), inf], strict=True):
        # A record may leave out phases, or show one that nothing explains.
        ahead = ahead[ahead.index(phase) + 1 :] if phase in ahead else ahead
        for time in sorted({each.began for _, each in added if began < each.began < ended}):
            ahead = [_ADDED[do.action] for do, each in added if each.began == time] + ahead
    if added and ahead[0] == "beginning-of-combat" and phases[-1][1] != "precombat-main":
        play.say(Reason.EXTRA_PHASE, "There is an additional combat phase.", deciding=True)
    return ahead[0]


def _players(do: Do, effect: InForce, play: Play) -> list[str]:
    if isinstance(do.who, Some | Top | Several) or not isinstance(do.amount, int):
        raise not_yet(f"what {effect.scope.source.label} does to the order of turns")
    fitting = (it for it in play.game.players if play.sure(matching.fits(do.who, it, effect.scope)))
    return [it.id for it in fitting] * do.amount


class _Order:
    """The turns to come, from some turn on."""

    def __init__(self, play: Play, regular: str | None) -> None:
        self.seats = [each.name for each in play.position.players]
        self.left = {each.name for each in play.position.players if each.left}
        self.regular = regular or ""  # who took the last turn that wasn't an extra one
        self.extra: list[str] = []  # the most recently created is taken first
        self.skips: list[str] = []

    def take(self) -> tuple[str, bool, list[str]]:
        """Whose turn is next, whether it is an extra one, and who has skipped one on the way."""
        skipped = []
        while True:
            extra = bool(self.extra)
            if not extra:
                self.regular = self.seats[(self.seats.index(self.regular) + 1) % len(self.seats)]
            player = self.extra.pop() if extra else self.regular
            if player in self.skips:
                self.skips.remove(player)
                skipped.append(player)
            elif player not in self.left:
                return player, extra, skipped


def begin_turn(play: Play) -> None:
    effects = _made(play, Action.TAKE_EXTRA_TURN, Action.SKIP_TURN)
    turns = [each for each in play.position.turns if each.player]
    first = min((each.began for _, each in effects), default=inf)
    turns = turns[max(sum(each.began < first for each in turns) - 1, 0) :]
    order = _Order(play, turns[0].player)
    for turn, following in zip(turns, (*turns[1:], None), strict=True):
        for do, effect in effects:
            if turn.began < effect.began < (following.began if following else inf):
                waiting = order.skips if do.action is Action.SKIP_TURN else order.extra
                waiting += _players(do, effect, play)
        player, extra, skipped = order.take()
        if following and following.player != player:
            raise unplayed("The record's turns don't show which extra turns are still to come.")
    for each in skipped:
        play.say(Reason.STEP_SKIPPED, f"{each} skips a turn.", each, deciding=True)
    if extra:
        play.say(Reason.EXTRA_TURN, f"{player} takes an extra turn.", player, deciding=True)
    play.happen([e.BeginTurn(turns[-1].number + 1, player)])
