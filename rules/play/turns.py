"""The steps of a turn, and their turn-based actions (CR 500-514)."""

from collections.abc import Callable

from rules.abilities.actions import Action, TurnStep
from rules.abilities.game_rules import Allow, Allowance
from rules.abilities.terms import Aspect
from rules.game import events as e
from rules.game import log
from rules.game.position import Position, Zone
from rules.play import combat, entering, interference, library, turn_order, untapping
from rules.play.outcome import not_yet, unplayed
from rules.play.playing import Play
from rules.play.proposals import Proposal
from rules.reasons import Reason
from rules.state import matching, measuring, timing, wording
from rules.state.entity import Entity
from rules.text.casting_signals import InTurn

MAXIMUM_HAND_SIZE = 7  # CR 402.2
_SKIPPABLE = {
    "untap": TurnStep.UNTAP,
    "upkeep": TurnStep.UPKEEP,
    "draw": TurnStep.DRAW,
    "beginning-of-combat": TurnStep.COMBAT,
}
_DRAW, _CLEANUP, _LORE = (e.Cause("rule", each) for each in ("draw", "cleanup", "lore"))


def advance(play: Play) -> None:
    """Begin the next step, and do what it starts with. The stack is empty."""
    if _finish_recorded_step(play):
        return
    turn_order.be_sure_of(play, InTurn.ORDER)
    step = _following(play)
    if step is None:
        turn_order.begin_turn(play)
        step = "untap"
    while _is_skipped(play, step):
        combat_phase = step == "beginning-of-combat"
        step = "postcombat-main" if combat_phase else timing.STEPS[timing.STEPS.index(step) + 1]
    if step == "cleanup":
        _clean_up(play)
        return
    _begin(play, step)
    if action := _ACTIONS.get(step):
        action(play)


def _active(play: Play) -> Entity:
    return play.game.entities[play.position.turn.player or ""]


def _begin(play: Play, step: str) -> None:
    player = _active(play).id
    play.say(Reason.STEP_BEGINS, f"{player}'s {timing.named(step)} begins.", player)
    play.happen([e.BeginStep(step)])


def _finish_recorded_step(play: Play) -> bool:
    """Combat damage is still to come unless lines show it."""
    if play.position.step != "combat-damage" or any(
        isinstance(x, e.BeginStep) for x in play.events
    ):
        return False
    before = play.position
    combat.deal_damage(play)
    return play.position is not before


def _current(position: Position) -> str | None:
    """An excerpt may leave out the lines of steps that its attacks and blocks imply."""
    began = position.steps[-1][0] if position.steps else position.turn.began
    events = [each.event for each in log.since(position, began)]
    for kind, step in ((e.Block, "declare-blockers"), (e.Attack, "declare-attackers")):
        if any(isinstance(each, kind) for each in events):
            return step
    idle = all(
        isinstance(each, e.Create | e.Attach | e.ChangeCounters | e.Choose) for each in events
    )
    if position.turn.player is None or (position.step is None and not idle):
        raise unplayed("The record doesn't show whose turn it is, and which step.")
    return position.step


def _following(play: Play) -> str | None:
    """None: the turn is over."""
    position = play.position
    step = _current(position)
    if position.turn.player not in play.game.entities:
        raise not_yet("a turn whose player has left the game")
    if step is None:
        return "untap"
    if step == "cleanup":
        return "cleanup" if _gave_priority(play) else None
    if step == "declare-attackers" and not combat.has_attackers(play):
        text = "Nothing attacked, so the declare blockers and combat damage steps are skipped."
        play.say(Reason.NO_ATTACKERS, text)
        return "end-of-combat"
    if step == "combat-damage" and combat.needs_another_step(play):
        return step
    if step in (*timing.MAIN_PHASES, "end-of-combat"):
        return turn_order.next_phase(play)
    return timing.STEPS[timing.STEPS.index(step) + 1]


def _gave_priority(play: Play) -> bool:
    """CR 514.3a."""
    events = (each.event for each in log.since(play.position, play.position.steps[-1][0]))
    if any(
        isinstance(x, e.CreateAbility) or (x.cause or ())[:2] == e.STATE_BASED[:2] for x in events
    ):
        text = "Players got priority in that cleanup step, so there is another."
        play.say(Reason.ANOTHER_CLEANUP, text, deciding=True)
        return True
    return False


def _is_skipped(play: Play, step: str) -> bool:
    player, position = _active(play), play.position
    if step == "draw" and position.turn.number == 1 and len(position.players) == 2:
        play.say(Reason.FIRST_DRAW_SKIPPED, f"{player.id} plays first, and skips their draw step.")
        return True
    return step in _SKIPPABLE and interference.skips(play, _SKIPPABLE[step], player)


def _draw(play: Play) -> None:
    player = _active(play)
    play.say(Reason.DRAW_STEP, f"{player.id} draws for the turn, before anyone has priority.")
    library.draw(play, player, 1, _DRAW)


def _add_lore(play: Play) -> None:
    player = _active(play)
    sagas = [it for it in play.game.present if it.controller == player.id and _is_saga(it, play)]
    for it in sagas:
        play.say(Reason.SAGA_LORE, f"{it.label} is due a lore counter.", it.id)
    if sagas:
        lore = (Proposal(Action.PUT_COUNTERS, it, player, _LORE, counter="lore") for it in sagas)
        interference.happen(play, lore)


def _is_saga(it: Entity, play: Play) -> bool:
    """With a chapter ability (CR 714.3c)."""
    if it.place is not Zone.BATTLEFIELD or "Saga" not in it.traits:
        return False
    return bool(entering.chapters(it)) and play.sure(it.has("Saga", Aspect.SUBTYPE))


def _hand_size(play: Play, player: Entity) -> int | None:
    """CR 613.11: such effects apply in timestamp order. None: there is no maximum."""
    size: int | None = MAXIMUM_HAND_SIZE
    for effect in sorted(play.game.in_force, key=lambda x: x.began or x.scope.source.obj.timestamp):
        rule, scope = effect.rule, effect.scope
        if not isinstance(rule, Allow) or rule.allowance is not Allowance.HAND_SIZE:
            continue
        if play.sure(matching.fits(rule.who, player, scope)) and play.sure(effect.certain):
            amount = None if rule.amount is None else measuring.value(rule.amount, player, scope)
            if not isinstance(amount, int | None):
                raise unplayed(amount.doubt.text)
            if amount is None or rule.exactly:
                size = amount
            elif size is not None:
                size += amount
    return size


def _clean_up(play: Play) -> None:
    player, game = _active(play), play.game
    hand = [it.id for it in game.present if it.place is Zone.HAND and it.obj.owner == player.id]
    hurt = [it for it in game.entities.values() if it.obj.damage]
    if hand or hurt:
        turn_order.be_sure_of(play, InTurn.CLEANUP)
    size = _hand_size(play, player) if hand else None  # before this turn's effects end
    _begin(play, "cleanup")
    if size is not None and (excess := len(hand) - max(size, 0)) > 0:
        text = f"{player.id} discards {wording.counted(excess, 'card')}, down to {max(size, 0)}."
        play.say(Reason.DISCARD_TO_HAND_SIZE, text, player.id, deciding=True)
        chosen = play.ask.pick(player.id, text, Reason.DISCARD_TO_HAND_SIZE, hand, excess, excess)
        cards, who = map(play.game.entities.__getitem__, chosen), _active(play)
        interference.happen(
            play, [Proposal(Action.DISCARD, it, who, _CLEANUP, to=Zone.GRAVEYARD) for it in cards]
        )
    damage = f"the damage on {wording.listed(it.label for it in hurt)}" if hurt else "damage"
    text = f"At one and the same moment, {damage} wears off and this turn's effects end."
    play.say(Reason.DAMAGE_WEARS_OFF, text, *(it.id for it in hurt), deciding=bool(hurt))


_ACTIONS: dict[str, Callable[[Play], object]] = {
    "untap": untapping.untap_step,
    "draw": _draw,
    "precombat-main": _add_lore,
    "combat-damage": combat.deal_damage,
}
