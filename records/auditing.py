"""Whether a recorded game did what the rules require at each target choice and resolution."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Any, NamedTuple

from records import statements as s
from records.log import title
from records.moments import Happened, Moment, moments
from records.replaying import Replay
from records.requests import ask, too_much
from rules.abilities.actions import RETARGETING, Action
from rules.abilities.instructions import Do
from rules.abilities.terms import Bearing, ThisWay, Unread
from rules.abilities.value import parts
from rules.cards import CardSource
from rules.game.position import GameObject, Kind
from rules.reasons import Reason
from rules.ruling import Ruling, Step, Verdict
from rules.state import inference
from rules.state.game import Game, History
from rules.truth import Doubt

# In the units of the engine's budget, of which a real game takes about 10 a line.
_WORK_AT_FIRST, _WORK_A_LINE = 100_000, 50


class Fault(StrEnum):
    ILLEGAL_TARGET = "illegal-target"
    WRONGLY_RESOLVED = "wrongly-resolved"
    WRONGLY_FIZZLED = "wrongly-fizzled"
    WRONG_TIME = "wrong-time"
    ILLEGAL_ATTACK = "illegal-attack"
    ILLEGAL_BLOCK = "illegal-block"
    WRONG_DAMAGE = "wrong-combat-damage"
    WRONG_RESULT = "wrong-result"
    MISSED_TRIGGER = "missed-trigger"
    MISSED_ACTION = "missed-state-based-action"


FAULTS = {
    Fault.ILLEGAL_TARGET: "The choice of targets was illegal",
    Fault.WRONGLY_RESOLVED: "It resolved, and shouldn't have",
    Fault.WRONGLY_FIZZLED: "It didn't resolve, and should have",
    Fault.WRONG_TIME: "It was the wrong time for that",
    Fault.ILLEGAL_ATTACK: "The attack was illegal",
    Fault.ILLEGAL_BLOCK: "The blocks were illegal",
    Fault.WRONG_DAMAGE: "The combat damage was wrong",
    Fault.WRONG_RESULT: "The result was wrong",
    Fault.MISSED_TRIGGER: "A trigger was missed",
    Fault.MISSED_ACTION: "A state-based action was missed",
}


class Finding(NamedTuple):
    moment: Moment
    ruling: Ruling
    caution: str = ""  # why the ruling, though sure, doesn't settle whether the record is right

    @property
    def fault(self) -> Fault | None:
        verdict, happened = self.ruling.verdict, self.moment.happened
        if verdict is Verdict.ILLEGAL:
            return Fault.ILLEGAL_TARGET
        if verdict is Verdict.UNKNOWN or (verdict is Verdict.FIZZLES) == (
            happened is Happened.FIZZLED
        ):
            return None
        return Fault.WRONGLY_FIZZLED if happened is Happened.FIZZLED else Fault.WRONGLY_RESOLVED

    @property
    def agrees(self) -> bool | None:
        return None if self.ruling.verdict is Verdict.UNKNOWN or self.caution else not self.fault

    @property
    def is_about_targets(self) -> bool:
        """Unlike the resolution of a creature spell, say."""
        moment = self.moment
        return (
            moment.ask == "choice"
            or moment.happened is Happened.FIZZLED
            or bool(moment.stay.obj.targets)
        )

    def as_json(self) -> dict[str, Any]:
        always = {"line": self.moment.line, **self.moment.request}
        always |= {"verdict": self.ruling.verdict.value, "agrees": self.agrees}
        return always | ({"fault": self.fault.value} if self.fault else {})


def audit(game: s.Game, replay: Replay, cards: CardSource) -> Iterator[Finding]:
    """A finding for every resolution, and for every choice that did or could involve a target.

    The work allowed grows in step with the lines read, and a moment that comes while it is used
    up is unknown.
    """
    history, turn = History(), None
    first = replay.frames[0].line.number if replay.frames else 0
    for moment in moments(replay):
        if moment.position.turn != turn:
            turn = moment.position.turn
            history.games.clear()  # else every board of the game would be kept until its end
        if is_overspent(history, moment.line - first):
            if moment.ask != "choice" or moment.stay.aimed:
                yield Finding(moment, too_much(moment.ask, moment.stay.obj.id))
            continue
        finding = examine(moment, game, cards, history)
        counted = (step.code is Reason.TARGET_COUNT for step in finding.ruling.steps)
        # What can't be read may or may not have wanted a target; that isn't a moment to list.
        wanted = any(counted) and finding.ruling.otherwise is not Verdict.LEGAL
        if moment.ask != "choice" or moment.stay.aimed or wanted:
            yield finding


def is_overspent(history: History, lines_read: int) -> bool:
    return history.budget.total > _WORK_AT_FIRST + _WORK_A_LINE * lines_read


def examine(
    moment: Moment, game: s.Game, cards: CardSource, history: History | None = None
) -> Finding:
    then = Game(moment.position, cards, history)
    ruling = ask(then, moment.request)
    finding = Finding(moment, ruling)
    if ruling.verdict is Verdict.UNKNOWN:
        return finding
    if gap := _gap(finding, game, then):
        step = Step(Reason.UNREAD, Doubt(gap), "", (moment.stay.obj.id,))
        return Finding(
            moment, Ruling(Verdict.UNKNOWN, (step, *ruling.steps), (), None, ruling.verdict)
        )
    if ruling.verdict is Verdict.PARTIAL and moment.stay.affected & set(ruling.illegal or ()):
        # CR 608.2b lets other parts of the effect reach it, and a record doesn't say which did.
        caution = "The record has it affecting an illegal target. That is right only if a part "
        return Finding(
            moment, ruling, f"{caution}of it for which that target isn't illegal did so."
        )
    return finding


def _gap(finding: Finding, game: s.Game, then: Game) -> str | None:
    """What the record can't show, if that could make a fault of sound play."""
    stay, fault, ruling = finding.moment.stay, finding.fault, finding.ruling
    name = title(stay.obj)
    if finding.moment.ask == "resolution":
        if stay.retargeted:
            return (
                f"The record gives {name} a target later on, and can't say which one it replaced."
            )
        changers = (each for each in stay.aimed_at_by if _may_retarget(each, then))
        if fault and (changer := next(changers, None)):
            return f"A record can't show whether {title(changer)} changed the targets of {name}."
        if fault is Fault.WRONGLY_FIZZLED and stay.cut:
            return "The lines that are left out may have made its targets illegal."
    elif fault and all(step.code is Reason.TARGET_COUNT for step in ruling.deciding):
        if stay.obj.kind is Kind.ABILITY and (stay.obj.text is None or not stay.aimed):
            return f"The record doesn't show enough of {name} to tell how many targets it takes."
        if stay.cut or not (stay.happened or stay.countered):
            return f"The record may not have all of the targets of {name}."
        if not stay.aimed and (game.tags.get("Omits") or game.tags.get("Partial")):
            return f"This recorder leaves things out, and shows no target for {name}."
    return None


def _may_retarget(obj: GameObject, game: Game) -> bool:
    """The format has no line for a change of targets, so only the card can show one."""
    source = inference.printed_source(obj, game, game.position)
    if source.base.unknown is not None or not game.budget.may_read(obj.text):
        return True
    abilities = (*source.stackables(), *(inference.stated(obj, source) if obj.text else ()))
    return any(map(_retargets, parts(abilities)))


def _retargets(part: object) -> bool:
    if isinstance(part, Do) and part.action in RETARGETING:
        return part.what != ThisWay(Action.COPY)
    return isinstance(part, Unread) and Bearing.TARGETS in part.bears_on


def describe(moment: Moment) -> str:
    """What the record says, as a sentence."""
    obj, position = moment.stay.obj, moment.position
    if moment.ask == "choice":
        obj = position.objects[obj.id]
    seen = ((ref, position.last_seen(ref)) for ref, _ in obj.targets)
    names = [title(then.objects[ref.id]) if then else ref.id for ref, then in seen]
    name, targets = title(obj), " and ".join(names)
    name = name[0].upper() + name[1:]
    if moment.happened is Happened.CHOSE:
        return f"{name} targets {targets or 'nothing'}."
    aimed = f", aimed at {targets}," if targets else ""
    verb = "resolves" if moment.happened is Happened.RESOLVED else "fails to resolve"
    return f"{name}{aimed} {verb}."
