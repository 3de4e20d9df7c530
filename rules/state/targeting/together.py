"""Tests of targets as a set: repeats, "another", and limits such as "the same controller"."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from rules.abilities.terms import Aspect, Measure, Relation, Together
from rules.game.position import Ref
from rules.reasons import Reason
from rules.ruling import Step
from rules.state import matching, measuring, values
from rules.state.entity import Entity
from rules.state.plans import Reading
from rules.state.scope import Scope
from rules.state.targeting import checks
from rules.truth import Truth, all_of, negate

_MEET: dict[Truth, str] = {True: "meet", False: "don't meet"}


def _alike(feature: Relation | Aspect | Measure, one: Entity, other: Entity, scope: Scope) -> Truth:
    if isinstance(feature, Aspect):
        return matching.share(feature, one, other)
    if isinstance(feature, Measure):
        first, second = (measuring.stat(feature, each, scope) or 0 for each in (one, other))
        return values.compare(first, "=", second)
    names = [
        each.controller if feature is Relation.CONTROLLER else each.obj.owner
        for each in (one, other)
    ]
    return (
        scope.unrecorded(f"each target's {feature.value}")
        if None in names
        else names[0] == names[1]
    )


def within(limit: Together, group: Sequence[Entity], scope: Scope) -> Truth:
    if limit.total is not None:
        assert isinstance(limit.feature, Measure)
        total: values.Value = 0
        for each in group:
            total = values.add(total, measuring.stat(limit.feature, each, scope) or 0)
        return values.compare(total, "<=", measuring.value(limit.total, scope.source, scope) or 0)
    scope.game.budget.spend(len(group) ** 2)
    pairs = (_alike(limit.feature, *pair, scope) for pair in combinations(group, 2))
    return all_of(pairs if limit.same else map(negate, pairs))


def limits(reading: Reading) -> Iterator[Step]:
    scope = reading.scope
    for slot, group in zip(reading.plan.slots, reading.groups, strict=True):
        present = [it for each in group if (it := scope.game.find(each.ref))]
        wanted = slot.requirement
        # Once chosen, each is held to its own player instead.
        tied = wanted.per_player is not None and scope.recheck
        for limit in wanted.together[: -1 if tied else None] if len(present) > 1 else ():
            met = within(limit, present, scope)
            text = f"Together, the targets {_MEET.get(met, 'may meet')} the limit “{limit.words}”."
            yield Step(Reason.TARGETS_TOGETHER, met, text, tuple(it.id for it in present))


def repeats(reading: Reading) -> Iterator[Step]:
    """CR 115.3."""
    scope, modes = reading.scope, reading.plan.ability.modes
    seen: dict[int, list[Ref]] = {}
    earlier: set[Ref] = set()
    for slot, group in zip(reading.plan.slots, reading.groups, strict=True):
        wanted, refs = slot.requirement, [each.ref for each in group]
        rivals = {ref for index in wanted.differs_from for ref in seen.get(index, ())}
        if modes and modes.different_players:
            rivals |= earlier
        for ref in dict.fromkeys(refs):
            if refs.count(ref) > 1:
                text = f"is chosen twice for one instance of the word “target” (“{wanted.words}”)."
                yield Step(
                    Reason.SAME_TARGET_TWICE, False, f"{checks.label(ref, scope)} {text}", (ref.id,)
                )
            elif ref in rivals:
                text = f"is already a target, and “{wanted.words}” must be a different one."
                yield Step(
                    Reason.ANOTHER_TARGET, False, f"{checks.label(ref, scope)} {text}", (ref.id,)
                )
            elif ref in earlier:
                text = (
                    "is chosen more than once, but each time for another instance of the"
                    " word “target”."
                )
                name = checks.label(ref, scope)
                yield Step(
                    Reason.SEPARATE_INSTANCES, True, f"{name} {text}", (ref.id,), exception=True
                )
        seen[wanted.index] = refs
        earlier.update(refs)
