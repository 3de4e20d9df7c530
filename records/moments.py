"""The moments of a replay at which targets are chosen or checked, and what the record did then."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import filterfalse
from typing import NamedTuple

from records import statements as s
from records.replaying import Replay
from rules.game.position import GameObject, Position, Ref, Zone

_CHANGE = s.Damage | s.Total | s.Move | s.Counters | s.PtChange | s.TypesChange | s.Act


class Happened(StrEnum):
    CHOSE = "chose"
    RESOLVED = "resolved"
    FIZZLED = "fizzled"


@dataclass(slots=True, eq=False)
class Stay:
    """One spell or ability's time on the stack."""

    obj: GameObject  # as last seen before it began to resolve
    chosen_line: int  # its last `target` line, or where it was put on the stack
    announced_line: int  # the last of its targets, modes and costs
    announced: Position
    aimed: bool = False  # it has `target` lines of its own
    outlived: bool = False  # something else has resolved since its first target
    retargeted: bool = False  # and it was given a further target after that
    aimed_at_by: list[GameObject] = field(default_factory=list)  # those that then resolved
    happened: Happened | None = None
    countered: bool = False
    end_line: int = 0
    line_before_end: int = 0
    before_end: Position | None = None
    cut: bool = False  # lines are left out, between the last keyframe and its end
    affected: set[str] = field(default_factory=set)  # by its resolution


class Moment(NamedTuple):
    line: int
    ask: str
    happened: Happened
    stay: Stay
    position: Position  # the one to rule on
    last_line: int  # the last to have gone into that position

    @property
    def request(self) -> dict[str, str]:
        return {"ask": self.ask, "object": self.stay.obj.id}


def stays(replay: Replay) -> list[Stay]:
    return _Watcher(replay).stays


def moments(replay: Replay) -> list[Moment]:
    """In the order of their lines."""
    found = [moment for stay in stays(replay) for moment in _of(stay)]
    return sorted(found, key=lambda moment: moment.line)


def _of(stay: Stay) -> Iterator[Moment]:
    # With no target line, a choice was made only if the spell went ahead, and not by a copy.
    went_ahead = stay.happened or stay.countered
    if stay.aimed or (went_ahead and not stay.obj.stack_unseen and not stay.obj.copying):
        position, last = stay.announced, stay.announced_line
        yield Moment(stay.chosen_line, "choice", Happened.CHOSE, stay, position, last)
    if stay.happened and stay.before_end:
        position, last = stay.before_end, stay.line_before_end
        yield Moment(stay.end_line, "resolution", stay.happened, stay, position, last)


class _Watcher:
    """Passes over the frames once."""

    def __init__(self, replay: Replay) -> None:
        self.stays: list[Stay] = []
        self.open: dict[Ref, Stay] = {}
        self.before, self.line_before, self.cut = replay.start, 0, False
        self.arrivals(replay.start, replay.frames[0].line.number if replay.frames else 0)
        for line, position in replay.frames:
            self.cut = line.marks(s.CUT) or (self.cut and not line.marks("keyframe"))
            if position.stack is not self.before.stack:
                self.arrivals(position, line.number)
            self.watch(line, position)
            self.before, self.line_before = position, line.number

    def arrivals(self, position: Position, line: int) -> None:
        old = set(() if position is self.before else self.before.stack)
        old.difference_update(position.stack[-1:])  # the top one may be back in a new life
        for obj in map(position.objects.__getitem__, filterfalse(old.__contains__, position.stack)):
            if obj.ref not in self.open:
                self.open[obj.ref] = Stay(obj, line, line, position, cut=self.cut)
                self.stays.append(self.open[obj.ref])

    def stay_of(self, id_: str, position: Position) -> Stay | None:
        found = (each.objects.get(id_) for each in (self.before, position))
        return next((self.open[obj.ref] for obj in found if obj and obj.ref in self.open), None)

    def watch(self, line: s.Line, position: Position) -> None:
        event = line.statement
        subject = getattr(event, "subject", None)
        self.note_effect(line, position)
        self.note_cost(line, position)
        if not isinstance(subject, s.Obj) or not (stay := self.stay_of(subject.id, position)):
            return
        stay.cut |= self.cut
        if isinstance(event, s.Targeting | s.Choose) and stay.happened is None:
            self.announce(stay, line, position)
        elif isinstance(event, s.Act | s.Move):
            verb = event.verb if isinstance(event, s.Act) else "move"
            rule = line.cause.value if line.cause and line.cause.kind == "rule" else None
            stay.countered |= verb == "countered"
            if "fizzle" in (verb, rule):  # even after `resolve`, which only says that it began to
                self.end(stay, Happened.FIZZLED, line, position)
            elif "resolve" in (verb, rule) and stay.happened is None:
                self.end(stay, Happened.RESOLVED, line, position)
            if isinstance(event, s.Move) and event.destination.zone is Zone.BATTLEFIELD:
                stay.happened = stay.happened and Happened.RESOLVED  # whatever became of its target

    def announce(self, stay: Stay, line: s.Line, position: Position) -> None:
        targeting = isinstance(line.statement, s.Targeting)
        if stay.outlived:
            stay.retargeted |= targeting
            return
        stay.obj, stay.announced = position.objects[stay.obj.id], position
        stay.announced_line = line.number
        if targeting:
            stay.aimed, stay.chosen_line = True, line.number

    def end(self, stay: Stay, happened: Happened, line: s.Line, position: Position) -> None:
        begun, stay.happened = stay.happened, happened
        if begun:
            return
        stay.end_line, stay.line_before_end = line.number, self.line_before
        # An excerpt may show it on the stack only with this line.
        seen = self.before if self.before.find(stay.obj.ref) else position.last_seen(stay.obj.ref)
        if seen is None:
            return
        stay.before_end, stay.obj = seen, seen.objects[stay.obj.id]
        for id_ in seen.stack:
            if other := self.open.get(seen.objects[id_].ref):
                other.outlived |= other.aimed
        for target in stay.obj.targets if happened is Happened.RESOLVED else ():
            if other := self.open.get(target.ref):
                other.aimed_at_by.append(stay.obj)

    def note_cost(self, line: s.Line, position: Position) -> None:
        """A loyalty cost shows which ability it is, and may come after its targets."""
        if isinstance(line.statement, s.Counters) and line.cause and line.cause.kind == "cost":
            stay = self.stay_of(line.cause.value, position)
            if stay and stay.happened is None and position.find(stay.obj.ref):
                self.announce(stay, line, position)

    def note_effect(self, line: s.Line, position: Position) -> None:
        event, cause = line.statement, line.cause
        stay = self.stay_of(cause.value, position) if cause and cause.kind == "object" else None
        if stay is None or stay.happened is not Happened.RESOLVED:
            return
        if isinstance(event, _CHANGE):
            who = event.recipient if isinstance(event, s.Damage) else event[0]
            stay.affected.add(who if isinstance(who, str) else who.id)
