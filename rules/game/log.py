"""What has happened in a game, and which of it happened at once."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import takewhile
from operator import attrgetter
from typing import NamedTuple

from rules.game import events as e
from rules.game.position import Kind, Logged, Position, Zone

# Whatever had triggered before one of these has been put on the stack, or has been left out.
_FRESH_STARTS = (e.GetPriority, e.Pass, e.Cast, e.PlayLand, e.Resolve, e.BeginStep, e.BeginTurn)
_OF_ENTERING = (e.ChangeCounters, e.Attach, e.GainControl, e.BecomeCopy, e.Choose)
_TIME = attrgetter("time")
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


def unwatched(position: Position, whole: bool = False) -> int:
    """The time after which events may have triggered abilities that still wait (CR 603.3).

    `whole`: go back past a spell cast during a resolution, and past the start of an upkeep.
    """
    for each in position.log:
        if isinstance(each.event, _FRESH_STARTS) and not (whole and _gives_no_priority(each)):
            return (each.batch or each.time) - 1
    return 0


def _gives_no_priority(entry: Logged) -> bool:
    before = entry.before
    if isinstance(entry.event, e.Cast | e.PlayLand):
        return any(before.objects[id_].resolving for id_ in before.stack)
    return isinstance(entry.event, e.BeginStep) and before.step == "untap"  # CR 502.4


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
    entries = since(position, time)
    for entry in entries:
        event = entry.event
        if is_introduction(event):
            after = after or entry.before
            continue
        if run and not _at_once(run[0], entry, arrivals, moved):
            yield Batch(tuple(run), _announced(run[0], entries, position) or after or entry.before)
            run, arrivals, moved = [], set(), set()
        after = None
        run.append(entry)
        if isinstance(event, e.ChangeZone | e.PlayLand | e.Create):
            moved.add(event.id)
            if _route(entry)[1] is Zone.BATTLEFIELD:
                arrivals.add(event.id)
    if run:
        yield Batch(tuple(run), after or position)


def _announced(first: Logged, entries: list[Logged], end: Position) -> Position | None:
    """CR 601.2i: a spell is cast only once its choices are made and its costs are paid."""
    event = first.event
    copied = isinstance(event, e.Create) and event.zone is Zone.STACK
    activated = isinstance(event, e.CreateAbility) and event.kind in ("activated", "loyalty")
    if not (copied or activated or isinstance(event, e.Cast | e.CopyAbility)):
        return None
    id_, last = getattr(event, "id", ""), None
    for index in range(bisect_right(entries, first.time, key=_TIME), len(entries)):
        later = entries[index].event
        mana = isinstance(later, e.CreateAbility) and later.kind == "mana"
        if isinstance(later, (*_FRESH_STARTS, e.CreateAbility, e.CopyAbility)) and not mana:
            break
        chosen = isinstance(later, e.Choose | e.ChooseTarget) and later.id == id_
        if chosen or _why(later) == ("cost", id_):
            last = index + 1
    return None if last is None else entries[last].before if last < len(entries) else end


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
    if first.event == e.BeginStep("declare-blockers"):
        return isinstance(event, e.Block)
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
