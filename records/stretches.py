"""A replay in stretches, each from one moment at which a player had priority to the next."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from records import statements as s
from records.replaying import Replay
from rules.game import events as e
from rules.game import log
from rules.game.position import Position

_OPENERS = (e.GetPriority, e.Pass, e.Cast, e.PlayLand, e.Resolve, e.Fizzle)
_OF_THE_TURN = (e.BeginStep, e.BeginTurn)


class Shown(NamedTuple):
    line: int
    event: e.Event
    before: Position
    after: Position  # the whole line


@dataclass(slots=True)
class Stretch:
    shown: list[Shown]
    cut: bool  # lines are left out, between the last keyframe and its end
    closed: bool = False  # the game went on afterwards
    # The objects that the record shows doing something by the end of the step, with the last line.
    active: dict[str, int] = field(default_factory=dict)

    @property
    def opener(self) -> Shown:
        return self.shown[0]

    @property
    def last(self) -> Shown:
        return self.shown[-1]


def stretches(replay: Replay) -> list[Stretch]:
    found: list[Stretch] = []
    active: dict[str, int] = {}
    for shown, cut in _shown(replay):
        event = shown.event
        if isinstance(event, _OF_THE_TURN):
            active = {}
        if not found or _opens(shown):
            if found:
                found[-1].closed = True
                found[-1].cut |= cut
            found.append(Stretch([], cut, active=active))
        found[-1].shown.append(shown)
        found[-1].cut |= cut
        if isinstance(event, e.CreateAbility):
            active[event.source] = shown.line
        elif event.cause and event.cause.kind == "object":
            active[event.cause.value] = shown.line
    return found


def _shown(replay: Replay) -> Iterator[tuple[Shown, bool]]:
    time, cut = replay.start.time, False
    for line, position in replay.frames:
        gap = line.marks(s.CUT) or line.marks("incomplete")
        cut = gap or (cut and not line.marks("keyframe"))
        for entry in log.since(position, time):
            yield Shown(line.number, entry.event, entry.before, position), cut
        time = position.time


def _opens(shown: Shown) -> bool:
    """Nobody has priority in the middle of a resolution (CR 117.2e)."""
    if not isinstance(shown.event, _OPENERS):
        return isinstance(shown.event, _OF_THE_TURN)
    objects = shown.before.objects
    return not any(objects[id_].resolving for id_ in shown.before.stack[-2:])
