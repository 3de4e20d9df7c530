"""What has happened in a game, and which of it happened at once."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from rules.game import events as e
from rules.game.position import Kind, Logged, Position, Zone

# Whatever had triggered before one of these has been put on the stack, or has been left out.
_FRESH_STARTS = (e.GetPriority, e.Pass, e.Cast, e.PlayLand, e.Resolve, e.BeginStep, e.BeginTurn)
_OF_ENTERING = (e.ChangeCounters, e.Attach, e.GainControl, e.BecomeCopy, e.Choose)
_ALWAYS_TOGETHER = (e.Attack, e.Block)  # CR 508.1, 509.1


class Batch(NamedTuple):
    """Events that happen at once, as one (CR 603.2c)."""

    entries: tuple[Logged, ...]
    after: Position

    @property
    def before(self) -> Position:
        return self.entries[0].before

    @property
    def time(self) -> int:
        return self.entries[0].time


def since(position: Position, time: int) -> list[Logged]:
    """What has happened after that time, oldest first."""
    return list(takewhile(lambda each: each.time > time, position.log))[::-1]


def unwatched(position: Position) -> int:
    """The time after which events may have triggered abilities that still wait (CR 603.3)."""
    start = next((each for each in position.log if isinstance(each.event, _FRESH_STARTS)), None)
    return (start.batch or start.time) - 1 if start else 0


def is_introduction(event: e.Event) -> bool:
    """Whether it only brings into view what was already there."""
    if not isinstance(event, e.Create):
        return False
    return event.kind is Kind.CARD or event.cause is None or event.cause.kind == "unknown"


def batches(position: Position, time: int) -> Iterator[Batch]:
    """Those after that time, oldest first."""
    run: list[Logged] = []
    arrivals: set[str] = set()
    moved: set[str] = set()
    after = None  # the run, if only introductions have followed it
    for entry in since(position, time):
        event = entry.event
        if is_introduction(event):
            after = after or entry.before
            continue
        if run and not _at_once(run[0], entry, arrivals, moved):
            yield Batch(tuple(run), after or entry.before)
            run, arrivals, moved = [], set(), set()
        after = None
        run.append(entry)
        if isinstance(event, e.ChangeZone | e.PlayLand | e.Create):
            moved.add(event.id)
            if _route(entry)[1] is Zone.BATTLEFIELD:
                arrivals.add(event.id)
    if run:
        yield Batch(tuple(run), after or position)


def _route(entry: Logged) -> tuple[Zone | None, Zone | None]:
    match entry.event:
        case e.ChangeZone(id_, to):
            return entry.before.objects[id_].zone, to
        case e.Create(zone=to):
            return None, to
        case e.PlayLand(id_):
            return entry.before.objects[id_].zone, Zone.BATTLEFIELD
    return None, None


def _why(event: e.Event) -> tuple[str, str] | None:
    return event.cause[:2] if event.cause else None


def _at_once(first: Logged, entry: Logged, arrivals: set[str], moved: set[str]) -> bool:
    if first.batch is not None or entry.batch is not None:
        return first.batch == entry.batch
    event, why = entry.event, _why(entry.event)
    if isinstance(first.event, _ALWAYS_TOGETHER):
        return type(event) is type(first.event) or why == ("rule", "declare-attackers")
    if e.COMBAT_DAMAGE[:2] in (why, _why(first.event)):
        return why == _why(first.event)
    if isinstance(event, _OF_ENTERING) and arrivals:  # it enters that way (CR 614.1c)
        subject = event.on if isinstance(event, e.ChangeCounters) else event.id
        own = why in (None, ("object", subject), e.RESOLVING[:2])
        held = isinstance(event, e.GainControl | e.Attach) and why == _why(first.event)
        replaced = bool(event.cause and event.cause.replacements)
        return subject in arrivals and (own or held or replaced)
    if type(event) is not type(first.event) or why != _why(first.event):
        return False
    if isinstance(event, e.ChangeZone | e.Create):
        return event.id not in moved and _route(entry) == _route(first)
    return not isinstance(event, _FRESH_STARTS)
