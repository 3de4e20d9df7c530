"""What happens from here if nobody does anything more? (CR 608, 614, 704, 510)"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rules.asks.aftermath import VALUES, Aftermath
from rules.asks.ask import Ask, Field
from rules.game.events import Event
from rules.game.position import Kind, Player, Zone
from rules.play import priority
from rules.play.outcome import Answer, Decision, Forbidden, Stop, Unplayed
from rules.play.playing import Play
from rules.reasons import Reason
from rules.ruling import Fact, Ruling, Step, Verdict
from rules.state import describing, relations
from rules.state.entity import Entity
from rules.state.game import Game
from rules.state.timing import STEPS
from rules.truth import Doubt

_UNTIL = {
    "priority": priority.settle,
    "resolved": priority.resolve_one,
    "empty-stack": priority.empty_stack,
}
_ROUTINE = frozenset(
    (
        Reason.RESOLVING,
        Reason.CHECKED,
        Reason.LEAVES_THE_STACK,
        Reason.STARTING_LIFE,
        Reason.RECHECK,
        Reason.STEP_BEGINS,
        Reason.NO_ATTACKERS,
        Reason.DRAW_STEP,
        Reason.UNTAP_STEP,
        Reason.DAMAGE_WEARS_OFF,
        Reason.FIRST_DRAW_SKIPPED,
    )
)
_MOST_DECIDING = 6
_OUTLIVES = Reason.LAST_KNOWN_SOURCE.rule


@dataclass(frozen=True, slots=True, kw_only=True)
class Played(Ruling):
    start: Game
    after: Game  # as far as it was played
    events: tuple[Event, ...]
    stop: Stop | None
    lines: tuple[str, ...] = ()  # of those events; a record's request fills them in

    @property
    def decision(self) -> Decision | None:
        return self.stop if isinstance(self.stop, Decision) else None

    @property
    def aftermath(self) -> Aftermath:
        return Aftermath(self.start, self.after, self.events)

    @property
    def values(self) -> dict[str, Fact]:
        """They are worked out only when they are wanted, as few requests want them."""
        if self.verdict not in (Verdict.PLAYED, Verdict.DECISION):
            return {}
        found = dict(self.aftermath.facts()) | dict(self.facts)
        return found | {"decider": self.decision.player} if self.decision else found

    @property
    def deciding(self) -> tuple[Step, ...]:
        """The surprises and what stopped play or, with none, the first things that happened."""
        marked = [step for step in self.steps if step.exception or step.result is False]
        told = (step for step in self.steps if step.result is None and step.code not in _ROUTINE)
        once: dict[object, Step] = {}
        for step in marked:  # that an ability outlives its source needs saying only once
            once.setdefault(step.rule if step.rule == _OUTLIVES else (step.code, step.text), step)
        return tuple(once.values() or list(told)[:_MOST_DECIDING] or self.steps[-1:])

    def as_reply(self) -> dict[str, Any]:
        reply = Ruling.as_reply(self)
        reply["lines"] = "".join(f"{line}\n" for line in self.lines)
        reply["position"] = position_of(self.after)
        if decision := self.decision:
            reply["decision"] = {
                "player": decision.player,
                "text": decision.text,
                "options": list(decision.options),
                "kind": decision.kind.value,
                "least": decision.least,
                "most": decision.most,
            }
        return reply


def outcome(
    game: Game, _: str | None = None, until: str = "empty-stack", decisions: Sequence[Answer] = ()
) -> Played:
    game = game if game.history.complete else game.as_shown()
    play = Play.of(game, decisions)
    played = play.run(_UNTIL.get(until) or (lambda play: priority.reach(play, until)))
    after = play.game
    stop = played.stop or _doubt_at_the_end(after)
    verdict, last = _ending(play, stop)
    return Played(
        verdict,
        (*played.steps, last),
        otherwise=Verdict.PLAYED if verdict is Verdict.UNKNOWN else None,
        facts=play.facts,
        start=game,
        after=after,
        events=played.events,
        stop=stop,
    )


def _doubt_at_the_end(game: Game) -> Unplayed | None:
    for it in game.present:
        if it.place is Zone.BATTLEFIELD and not _is_plainly_sure(it):
            for field, doubt in describing.doubts(it).items():
                if field not in ("abilities", "mana_value"):
                    return Unplayed(f"In doubt: the {field} of {it.label}. {doubt.text}")
    return None


def _is_plainly_sure(it: Entity) -> bool:
    sized = isinstance(it.power, int | None) and isinstance(it.toughness, int | None)
    return sized and not it.doubts and all(each.certain is True for each in it.abilities)


def _ending(play: Play, stop: Stop | None) -> tuple[Verdict, Step]:
    match stop:
        case Decision(player, text):
            return Verdict.DECISION, Step(stop.rule, None, text, (player,), exception=True)
        case Forbidden(text, rule):
            return Verdict.ILLEGAL, Step(rule, False, text)
        case Unplayed(text):
            return Verdict.UNKNOWN, Step(Reason.UNREAD, Doubt(text), "")
    if play.over:
        left = [it.id for it in play.game.players]
        if left:
            text = f"{left[0]} is the only player left, and has won."
            return Verdict.PLAYED, Step(Reason.GAME_WON, None, text, tuple(left))
        return Verdict.PLAYED, Step(Reason.GAME_DRAWN, None, "Nobody is left: it is a draw.")
    text = "No state-based action is left to perform, and no ability waits to go on the stack."
    return Verdict.PLAYED, Step(Reason.BEFORE_PRIORITY, True, text)


def position_of(game: Game) -> dict[str, Any]:
    position = game.position
    return {
        "stack": list(reversed(position.stack)),
        "players": {each.name: _player(each, game) for each in position.players},
        "objects": {it.id: _object(it, game) for it in game.entities.values() if not it.is_player},
    }


def _player(player: Player, game: Game) -> dict[str, Any]:
    hand = (obj for obj in game.position.objects.values() if obj.zone is Zone.HAND)
    return {
        "life": player.life_total,
        "poison": player.poison,
        "hand": sum(obj.owner == player.name for obj in hand),
        "library": player.library,
        "lost": player.left,
        "counters": dict(player.counters),
    }


def _object(it: Entity, game: Game) -> dict[str, Any]:
    obj = it.obj
    zone = it.place.value if isinstance(it.place, Zone) else None
    if it.phased_out is True or it.place is not Zone.BATTLEFIELD:
        return {"name": obj.name, "zone": "phased-out" if it.phased_out is True else zone}
    host = relations.host_ref(it, game)
    return {
        "zone": zone,
        "tapped": obj.tapped,
        "damage": obj.damage,
        "counters": {kind: count for kind, count, _ in obj.counters},
        "attached_to": host.id if host else None,
        "token": obj.kind is Kind.TOKEN,
    } | describing.characteristics(it).as_reply()


ASK = Ask(
    "outcome",
    "What happens next?",
    (Verdict.PLAYED, Verdict.DECISION, Verdict.ILLEGAL),
    outcome,
    about=lambda game, id_: False,
    takes_object=False,
    values=VALUES,
    fields=(
        Field("until", "where to stop", choices=(*_UNTIL, *STEPS)),
        Field("decisions", "the players' answers", object, many=True),
    ),
)
