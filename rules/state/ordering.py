"""Which effect applies next within a layer: by timestamp, unless it depends on another (CR 613.8).

Dependency is found by trying one effect and seeing what that does to the other. Each try is paid
for from the game's budget, so with too many of them the answer is unknown.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from rules.abilities import continuous, terms
from rules.abilities.continuous import Effect
from rules.abilities.terms import Aspect, Measure
from rules.abilities.value import Term, parts
from rules.caching import bounded
from rules.characteristics import SIZE_LAYERS, Layer
from rules.state import applying
from rules.truth import Doubt

if TYPE_CHECKING:
    from rules.state.entity import Entity
    from rules.state.game import Game
    from rules.state.layers import Active

# For each thing that a text may look at, the layers that change it.
_CHANGED_IN: dict[object, frozenset[Layer]] = {
    terms.Named: frozenset({Layer.TEXT}),
    Aspect.NAME: frozenset({Layer.TEXT}),
    terms.ChosenTrait: frozenset({Layer.TEXT, Layer.TYPE, Layer.COLOR}),
    **dict.fromkeys((Aspect.TYPE, Aspect.SUBTYPE, Aspect.SUPERTYPE), frozenset({Layer.TYPE})),
    **dict.fromkeys((Aspect.COLOR, Measure.COLORS), frozenset({Layer.COLOR})),
    **dict.fromkeys((Aspect.KEYWORD, terms.Status.NO_ABILITIES), frozenset({Layer.ABILITY})),
    **dict.fromkeys((Measure.POWER, Measure.TOUGHNESS, Measure.TOTAL_SIZE), SIZE_LAYERS),
}


class Next(NamedTuple):
    active: Active
    waiting: Sequence[tuple[Active, list[Active]]] = ()  # earlier ones, and what each depends on
    loop: Sequence[Active] = ()  # those on which it depends in a loop


def timestamp(active: Active) -> tuple[int, bool]:
    """CR 613.7n: a static ability comes before the effect with which its object arrived."""
    return active.time, active.ability is None


def next_effect(pending: list[Active], layer: Layer, game: Game) -> Next:
    """CR 613.8b: the earliest that waits for no other. `pending` is in timestamp order."""
    if len(pending) == 1 or not _may_depend(pending[0], layer):
        return Next(pending[0])

    @cache
    def needs(first: Active) -> list[Active]:
        if not _may_depend(first, layer):
            return []
        game.budget.spend(len(pending) // 8)
        return [each for each in pending if each is not first and _depends(first, each, layer)]

    def awaited(first: Active) -> list[Active]:
        found = list(needs(first))
        for each in found:
            found += [other for other in needs(each) if other not in found]
        return found

    index, ready = next(
        (index, each)
        for index, each in enumerate(pending)
        if all(each in awaited(other) for other in awaited(each))
    )
    return Next(ready, [(each, needs(each)) for each in pending[:index]], needs(ready))


@bounded(4096, size=2_000_000)
def _reads(effect: Effect) -> frozenset[Layer]:
    """The layers whose results decide what the effect applies to, or how much it does."""
    sizes = (c for c in effect.changes if isinstance(c, continuous.SetPT | continuous.ModifyPT))
    found = parts((effect.subject, effect.condition, *sizes))
    keys = (part if isinstance(part, Aspect | Term) else type(part) for part in found)
    return frozenset(layer for key in keys for layer in _CHANGED_IN.get(key, ()))


def _may_depend(active: Active, layer: Layer) -> bool:
    """What a resolved spell or ability affects, and by how much, was settled then (CR 611.2c)."""
    if active.ability is None:
        return False
    if layer in SIZE_LAYERS:
        return layer in _reads(active.effect)
    return active.locked is None


def _depends(first: Active, second: Active, layer: Layer) -> bool:
    """CR 613.8a: the second changes whether the first exists, what it affects or what it does."""
    if first.defining != second.defining:
        return False
    game = first.scope.game
    if layer is Layer.CONTROL or layer in _reads(first.effect):
        changed = second.affected(game)
    elif second.removes_abilities and (truth := second.covers(first.scope.source)) is not False:
        changed = [(first.scope.source, truth)]
    else:
        return False
    before, saved = _outcome(first, layer), [it.saved() for it, _ in changed]
    second.apply(changed, layer)
    after = _outcome(first, layer)
    for (it, _), state in zip(changed, saved, strict=True):
        it.restore(state)
    return before != after


def _outcome(active: Active, layer: Layer) -> object:
    scope, exists = active.scope, active.locked is not None or active.exists()

    def numbers(it: Entity) -> Iterable[object]:
        return chain(*applying.amounts(active.by_layer[layer], it, scope).values())

    affected = [
        (it.id, truth is True, [n if isinstance(n, int) else None for n in numbers(it)])
        for it, truth in active.affected(scope.game)
    ]
    return affected, None if isinstance(exists, Doubt) else exists, scope.you
