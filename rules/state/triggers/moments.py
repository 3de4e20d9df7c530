"""One event of the past with the game on either side of it, and how often a kind of event came."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from rules.abilities.actions import Action
from rules.abilities.events import Does, Event, Moves
from rules.abilities.terms import Referent, Sort, Test, Times, Unread, conjuncts, places
from rules.game import events as e
from rules.game import log
from rules.game.position import GameObject, Position, Ref, Zone
from rules.state import occurrences, values
from rules.state.entity import Entity
from rules.state.scope import Scope
from rules.state.triggers import implied, seeing
from rules.state.values import Span, Value
from rules.truth import Doubt, Truth, any_of, both

if TYPE_CHECKING:
    from rules.state.game import Game
    from rules.state.occurrences import Occurrence

_OF_COUNTERS = (Action.PUT_COUNTERS, Action.REMOVE_COUNTERS)
MOST_TIMES = 1000  # that one event is counted, as for each of its counters


class Instance(NamedTuple):
    """One time that a kind of event happens: all that it takes in, as "one or more" does."""

    parts: tuple[Occurrence, ...]
    truth: Truth


class Moment:
    """`late`: what the record introduces only afterwards, though it was there."""

    def __init__(self, batch: log.Batch, game: Game, late: tuple[GameObject, ...] = ()) -> None:
        self.batch, self.game, self.late = batch, game, late
        self.key = (batch.time, batch.after.time, len(late))
        self.filed: defaultdict[seeing.Heading, list[seeing.Seen]] = defaultdict(list)
        self.seen = seeing.in_batch(batch)
        for seen in self.seen:
            for heading in seen.headings:
                self.filed[heading].append(seen)
        self._embodied: dict[tuple[seeing.Heading, bool], dict[str, list[Occurrence]]] = {}

    def _game_at(self, position: Position) -> Game:
        if not self.late:
            return self.game.earlier(position)
        objects = position.objects.update({obj.id: obj for obj in self.late})
        # No effect begins so late, but it keeps this game apart from the one without them.
        return self.game.earlier(position._replace(objects=objects), self.game.position.time + 2)

    @cached_property
    def before(self) -> Game:
        return self._game_at(self.batch.before)

    @cached_property
    def after(self) -> Game:
        return self._game_at(self.batch.after)

    @cached_property
    def departed(self) -> GameObject | None:
        """The spell or ability that finishes resolving."""
        for entry in self.batch.entries:
            if isinstance(entry.event, e.ChangeZone | e.Cease):
                obj = entry.before.objects[entry.event.id]
                if obj.resolving:
                    return obj
        return None

    def shows(self, heading: seeing.Heading | None) -> bool:
        return heading in self.filed or (heading in implied.HEADINGS and self.departed is not None)

    def of_kind(self, kind: Event, party: str = "") -> list[Occurrence]:
        """Those that are filed with that kind: all, or those to which one id is a party."""
        heading, back = seeing.heading(kind), seeing.looks_back(kind)
        if heading is None or not self.shows(heading):
            return []
        if (heading, back) not in self._embodied:
            seen = self.filed.get(heading, [])
            if self.departed and heading in implied.HEADINGS:
                seen = [*seen, *implied.done_by(self.departed, heading, self.before)]
            if heading is Action.GAIN_LIFE:
                seen = [each for gain in seen for each in self._by_source(gain)]
            if back:
                seen = list(filter(seeing.may_be_looked_back_on, seen))
            by_party = self._embodied[heading, back] = {"": []}
            for each in seen:
                it = seeing.embodied(each, self.before if back else self.after)
                for id_ in {"", *(p.id for p in (it.who, it.what, it.using) if p)}:
                    by_party.setdefault(id_, []).append(it)
        return self._embodied[heading, back].get(party, [])

    def _by_source(self, gain: seeing.Seen) -> list[seeing.Seen]:
        """CR 702.15e: one line may add up what several sources with lifelink gain."""
        dealt: Counter[Ref] = Counter()
        for hit in self.filed.get(Action.DEAL_COMBAT_DAMAGE, ()):
            source = hit.who and self.before.find(hit.who)
            ours = source and gain.who and source.controller == gain.who.id
            if source and ours and source.has_keyword("lifelink") is True:
                dealt[source.ref] += hit.amount or 0
        if len(dealt) < 2 or dealt.total() != gain.amount:
            return [gain]
        return [gain._replace(amount=amount) for amount in dealt.values()]

    def instances(self, kind: Event, scope: Scope) -> list[Instance]:
        """CR 603.2c. `nth` is left to the caller."""
        found = self.of_kind(kind, scope.source.id if is_about_itself(kind) else "")
        scope.game.budget.spend(len(found))
        groups: dict[object, list[tuple[Occurrence, Truth]]] = {}
        for it in found:
            if (truth := occurrences.matches(_any_amount(kind), it, scope)) is not False:
                groups.setdefault(_sameness(kind, it), []).append((it, truth))
        if isinstance(kind, Does) and kind.alone and len(self.filed[Action.ATTACK]) > 2:
            return []  # each attacker is filed twice: for itself and for its controller
        return [each for group in groups.values() for each in _counted(kind, group, scope)]


def is_about_itself(kind: Event) -> bool:
    tests = (getattr(kind, name, None) for name in ("who", "what"))
    return any(test is not None and Referent.SELF in conjuncts(test) for test in tests)


def _is_damage(kind: Event) -> bool:
    return isinstance(kind, Does) and any(kind.action in d for d in occurrences.DAMAGE.values())


def _any_amount(kind: Event) -> Event:
    """Damage that is dealt at once is added up first."""
    return kind.but(amount=None) if _is_damage(kind) else kind


def _sameness(kind: Event, it: Occurrence) -> object:
    """Occurrences that agree in this count as one."""

    def of(test: Test | None, party: Entity | None, together: bool) -> object:
        several = together and test is not None and places(test) != {Sort.PLAYER}
        return party.ref if party and test and not several else None

    if isinstance(kind, Moves) and kind.at_least:
        return None
    if not isinstance(kind, Does) or kind.action is Action.GAIN_LIFE:  # CR 119.9
        return id(it)
    if kind.action in _OF_COUNTERS:
        return (it.what and it.what.ref, None if kind.at_least else id(it))
    together = kind.at_least is not None
    return of(kind.who, it.who, together), of(kind.what, it.what, together)


def _counted(
    kind: Event, group: list[tuple[Occurrence, Truth]], scope: Scope
) -> Iterator[Instance]:
    parts = tuple(it for it, _ in group)
    truth = any_of(each for _, each in group)
    least = getattr(kind, "at_least", None) or 1
    if least > 1:
        truth = both(truth, values.compare(total([(1, t) for _, t in group]), ">=", least))
    if isinstance(kind, Does) and _is_damage(kind) and kind.amount is not None:
        whole = parts[0]._replace(amount=sum(each.amount or 0 for each in parts))
        truth = both(truth, occurrences.matches(kind, whole, scope))
    if truth is False:
        return
    if isinstance(kind, Does) and kind.action in _OF_COUNTERS and not kind.at_least:
        count = parts[0].amount or 1
        scope.game.budget.spend(count if count <= MOST_TIMES else count * MOST_TIMES)
        yield from [Instance((parts[0]._replace(amount=1),), truth)] * min(count, MOST_TIMES)
    else:
        yield Instance(parts, truth)


def total(addends: list[tuple[int, Truth]]) -> Value:
    found: Value = 0
    for addend, truth in addends:
        found = values.add(
            found, values.either(0, addend, truth) if isinstance(truth, Doubt) else addend * truth
        )
    return found


def between(game: Game, start: int, end: Position | None = None) -> Iterator[Moment]:
    """Those after that time and up to `end`, oldest first."""
    position = end or game.position
    batches = list(log.batches(position, start))
    game.budget.spend(len(batches))
    shown = [
        position.objects[entry.event.id]
        for entry in log.since(position, start)
        if isinstance(entry.event, e.Create)
        and entry.event.zone in (Zone.BATTLEFIELD, Zone.GRAVEYARD)
        and log.is_introduction(entry.event)
        and position.find(Ref(entry.event.id))
    ]
    known = game.history.moments
    for batch in batches:
        begins = isinstance(batch.entries[0].event, e.BeginStep)
        late = () if begins else tuple(o for o in shown if o.id not in batch.after.objects)
        key = (batch.time, batch.after.time, len(late))
        if key not in known:
            known[key] = Moment(batch, game, late)
        yield known[key]


def happened(kind: Event, scope: Scope, start: int, end: Position | None = None) -> list[Instance]:
    heading = seeing.heading(kind)
    found = (each for each in between(scope.game, start, end) if each.shows(heading))
    return [instance for moment in found for instance in moment.instances(kind, scope)]


def times(count: Times, scope: Scope) -> Value:
    """What the record shows is all that has happened, if the game is taken as shown."""
    game, kind = scope.game, count.event
    position = game.position
    doubt = scope.unrecorded("how often what it counts has happened")
    unseen = isinstance(kind, Does) and kind.action in implied.UNSEEN
    if not game.history.complete or isinstance(kind, Unread) or unseen:
        return Span(doubt, 0)
    start, end = position.turn.began, None
    if count.period == "last turn":
        turns = position.turns
        if len(turns) < 2 or turns[-2].number != turns[-1].number - 1:
            return 0
        start, end = turns[-2].began, log.since(position, start - 1)[0].before
    elif count.period == "this combat":
        combats = (time for time, step in position.steps if step == "beginning-of-combat")
        start = max(combats, default=start)
    elif count.period == "ever":
        start = 0
    found = happened(kind, scope, start, end)
    result = total([(_amount(each) if count.total else 1, each.truth) for each in found])
    gap = position.incomplete
    return values.add(result, Span(doubt, 0, presumed=0)) if gap else result


def _amount(instance: Instance) -> int:
    return sum(1 if each.amount is None else each.amount for each in instance.parts)
