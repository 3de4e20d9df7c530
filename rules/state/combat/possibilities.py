"""What all the legal declarations have in common, and what some of them allow."""

from collections.abc import Iterator

from rules.ruling import Fact
from rules.state.combat.declared import Pair
from rules.state.combat.judging import Judging
from rules.state.combat.searching import Problem, improvements


def possibilities(judging: Judging) -> Iterator[tuple[str, Fact]]:
    """`most` requirements that can be obeyed, the creatures that are `required` by every legal
    declaration, and those that are `able` to be in one, at all and against each in turn."""
    if next(judging.doubts(), None) is not None:
        return
    rules, budget = judging.rules, judging.budget

    def reaches(problem: Problem, count: int) -> bool:
        return not count or next(improvements(problem, count - 1, budget), None) is not None

    free = judging.problem(False, ())
    most = max(map(free.obeyed, improvements(free, 0, budget)), default=0)
    yield "most", most
    yield "obeyed", free.obeyed(judging.declared)

    def is_required(creature: str) -> bool:
        rest = frozenset(pair for pair in free.allowed if pair[0] != creature)
        return not reaches(free._replace(allowed=rest), most)

    yield "required", frozenset(it.id for it in rules.creatures if is_required(it.id))

    paid = judging.problem(False, tuple(rules.costs))

    def is_possible(pair: Pair) -> bool:
        """It is made to outweigh all the real requirements."""
        weight = len(paid.requirements) + 1
        forced = [*paid.requirements, *[frozenset((pair,))] * weight]
        return reaches(paid._replace(requirements=forced), weight + most)

    able = list(filter(is_possible, sorted(paid.allowed)))
    yield "able", frozenset(creature for creature, _ in able)
    for other in rules.others:
        yield f"able {other.id}", frozenset(creature for creature, at in able if at == other.id)
