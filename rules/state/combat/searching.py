"""The search for a declaration that obeys the most requirements (CR 508.1d, 509.1c).

It knows nothing of cards. Attackers that nothing tells apart are tried only once, and a line is
given up as soon as it can't do better than the best so far.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import inf
from typing import NamedTuple, TypeAlias

from rules.state.budget import Budget
from rules.state.combat.declared import Pair

Pairs: TypeAlias = frozenset[Pair]
# For each tally: how many creatures it has counted, as far as that matters, and if it is in play.
State: TypeAlias = tuple[tuple[int, bool], ...]


class Tally(NamedTuple):
    """Once any pair of `when` is declared, the creatures declared in `among` must be so many."""

    when: Pairs
    among: Pairs
    least: int = 0
    most: float = inf
    worth: int = 0  # requirements that are obeyed if it counts any creature

    def count(self, declared: Iterable[Pair]) -> int:
        return len({creature for creature, _ in self.among.intersection(declared)})

    def allows(self, declared: Iterable[Pair]) -> bool:
        return self.when.isdisjoint(declared) or self.least <= self.count(declared) <= self.most


class Problem(NamedTuple):
    allowed: Pairs
    capacity: Mapping[str, float]  # how many a creature can block, if not one
    tallies: Sequence[Tally]
    requirements: Sequence[Pairs]  # each is obeyed by declaring any one of its pairs

    def obeyed(self, declared: Iterable[Pair]) -> int:
        return sum(not each.isdisjoint(declared) for each in self.requirements)


def improvements(problem: Problem, beyond: int, budget: Budget) -> Iterator[tuple[Pair, ...]]:
    """Legal declarations that obey more than so many requirements, each better than the last."""
    possible = sum(not each.isdisjoint(problem.allowed) for each in problem.requirements)
    if possible > beyond:
        yield from _Search(problem, beyond, budget).run()


class _Search:
    def __init__(self, problem: Problem, beyond: int, budget: Budget) -> None:
        self.best, self.budget, self.capacity = beyond, budget, problem.capacity
        allowed = problem.allowed
        budget.spend(len(allowed) * (1 + len(problem.tallies)) // 8)
        tallies = [
            t._replace(when=t.when & allowed, among=t.among & allowed) for t in problem.tallies
        ]
        self.tallies = [each for each in dict.fromkeys(tallies) if each.when]
        self.own: defaultdict[str, list[tuple[set[str], int]]] = defaultdict(list)
        useful = {pair for each in self.tallies if each.least for pair in each.among}
        for pairs, worth in Counter(each & allowed for each in problem.requirements).items():
            useful |= pairs
            creatures = {creature for creature, _ in pairs}
            if len(creatures) == 1:
                self.own[creatures.pop()].append(({what for _, what in pairs}, worth))
            elif pairs:
                self.tallies.append(Tally(pairs, pairs, worth=worth))
        self.choices: defaultdict[str, list[str]] = defaultdict(list)
        for creature, what in sorted(useful, key=lambda pair: [(len(each), each) for each in pair]):
            self.choices[creature].append(what)
        self.creatures = sorted(self.choices, key=lambda each: -self._at_best(each))
        self.touched: defaultdict[Pair, list[int]] = defaultdict(list)
        for index, tally in enumerate(self.tallies):
            for pair in tally.when | tally.among:
                self.touched[pair].append(index)
        self._group_alike()
        self._look_ahead()
        self.seen: dict[object, int] = {}

    def _gain(self, creature: str, chosen: Sequence[str]) -> int:
        return sum(worth for any_one, worth in self.own[creature] if not any_one.isdisjoint(chosen))

    def _at_best(self, creature: str) -> int:
        choices = self.choices[creature]
        singly = sorted((self._gain(creature, (each,)) for each in choices), reverse=True)
        room = int(min(self.capacity.get(creature, 1), len(choices)))
        return min(sum(singly[:room]), self._gain(creature, choices))

    def _group_alike(self) -> None:
        """What is attacked or blocked gets a kind, which it shares with all that could stand in
        for it, and the tallies that are about it alone."""
        self.local: defaultdict[str, list[int]] = defaultdict(list)
        self.shared: list[int] = []
        for index, tally in enumerate(self.tallies):
            about = {what for _, what in tally.when | tally.among}
            (self.local[about.pop()] if len(about) == 1 else self.shared).append(index)
        described: defaultdict[str, list[object]] = defaultdict(list)
        for creature, choices in self.choices.items():
            for what in choices:
                pair, local = (creature, what), self.local[what]
                counted = [
                    (~local.index(n) if n in local else n, pair in t.when, pair in t.among, t[2:])
                    for n in self.touched[pair]
                    for t in (self.tallies[n],)
                ]
                obeys = [
                    (len(any_one) > 1 and n + 1, worth)
                    for n, (any_one, worth) in enumerate(self.own[creature])
                    if what in any_one
                ]
                described[what].append((creature, tuple(counted), tuple(obeys)))
        kinds: dict[object, int] = {}
        self.kind = {
            what: kinds.setdefault(tuple(each), len(kinds)) for what, each in described.items()
        }

    def _look_ahead(self) -> None:
        """From each creature on: the most that they could gain by their own requirements and by
        those that they share, and how many of them each tally could count."""
        self.ahead = [(0, 0, Counter[int]())]
        for creature in reversed(self.creatures):
            own, shared, counted = self.ahead[-1]
            touched = [self.touched[creature, what] for what in self.choices[creature]]
            worths = sorted((sum(self.tallies[n].worth for n in e) for e in touched), reverse=True)
            room = int(min(self.capacity.get(creature, 1), len(worths)))
            counted = counted + Counter({n for each in touched for n in each})
            self.ahead.append((own + self._at_best(creature), shared + sum(worths[:room]), counted))
        self.ahead.reverse()

    def run(self) -> Iterator[tuple[Pair, ...]]:
        start: State = ((0, False),) * len(self.tallies)
        # A stack of its own, as there may be more creatures than Python has frames.
        first: tuple[int, State, int, tuple[Pair, ...]] = (0, start, 0, ())
        lines = [iter([first])]
        while lines:
            line = next(lines[-1], None)
            if line is None:
                lines.pop()
            elif self._is_promising(*line[:3]):
                if line[0] < len(self.creatures):
                    lines.append(self._continuations(*line))
                else:
                    self.best = line[2]
                    yield line[3]

    def _is_promising(self, index: int, state: State, gain: int) -> bool:
        self.budget.spend(2 + len(state) // 2)
        own, shared, counted = self.ahead[index]
        unclaimed = 0
        for n, (tally, (count, in_play)) in enumerate(zip(self.tallies, state, strict=True)):
            if in_play and (count > tally.most or count + counted[n] < tally.least):
                return False
            unclaimed += tally.worth if not count and counted[n] else 0
        if gain + own + min(shared, unclaimed) <= self.best:
            return False
        alike = sorted(self._likeness(what, state) for what in self.kind if self.local[what])
        key = (index, tuple(alike), tuple(state[n] for n in self.shared))
        if self.seen.get(key, -1) >= gain:
            return False
        self.seen[key] = gain
        return True

    def _likeness(self, what: str, state: State) -> tuple[int, State]:
        return self.kind[what], tuple(state[n] for n in self.local[what])

    def _continuations(
        self, index: int, state: State, gain: int, declared: tuple[Pair, ...]
    ) -> Iterator[tuple[int, State, int, tuple[Pair, ...]]]:
        """What the next creature may do: the most rewarding first, then the least."""
        creature = self.creatures[index]
        alike = defaultdict(list)
        for what in self.choices[creature]:
            alike[self._likeness(what, state)].append(what)
        found = []
        for chosen in _selections(list(alike.values()), self.capacity.get(creature, 1)):
            self.budget.spend(2 + len(chosen))
            pairs = tuple((creature, what) for what in chosen)
            after, shared = self._after(state, pairs)
            total = gain + shared + self._gain(creature, chosen)
            found.append((index + 1, after, total, declared + pairs))
        return iter(sorted(found, key=lambda line: (-line[2], len(line[3]))))

    def _after(self, state: State, pairs: tuple[Pair, ...]) -> tuple[State, int]:
        after, gain = list(state), 0
        for n in {n for pair in pairs for n in self.touched[pair]}:
            tally, (count, in_play) = self.tallies[n], state[n]
            in_play = in_play or not tally.when.isdisjoint(pairs)
            if not tally.among.isdisjoint(pairs):
                gain += 0 if count else tally.worth
                count += 1
            enough = max(tally.least, 1)
            after[n] = (enough, True) if count >= enough and tally.most == inf else (count, in_play)
        return tuple(after), gain


def _selections(groups: list[list[str]], room: float) -> Iterator[tuple[str, ...]]:
    """Up to so many, where only how many come from each group matters."""
    yield ()
    for index, group in enumerate(groups):
        for size in range(1, int(min(room, len(group))) + 1):
            for rest in _selections(groups[index + 1 :] if size < room else [], room - size):
                yield (*group[:size], *rest)
