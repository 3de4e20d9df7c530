"""The order in which continuous effects apply (CR 613)."""

from __future__ import annotations

import re
from bisect import insort
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import TYPE_CHECKING

from rules.abilities import continuous, terms
from rules.abilities.ability import Ability, Static
from rules.abilities.continuous import Change, Effect
from rules.abilities.terms import ANYTHING, Aspect, Referent
from rules.abilities.value import parts
from rules.caching import bounded
from rules.game.position import Kind, Ref, Zone
from rules.state import applying, matching, relations
from rules.state.entity import Entity, Held, statics_of
from rules.state.scope import Scope
from rules.text import keywords, vocabulary
from rules.truth import Doubt, Truth, any_of, both, negate

if TYPE_CHECKING:
    from rules.state.game import Game


class Layer(IntEnum):
    COPY = 1
    CONTROL = 2
    TEXT = 3
    TYPE = 4
    COLOR = 5
    ABILITY = 6
    SET_SIZE = 7
    MODIFY_SIZE = 8
    SWITCH_SIZE = 9
    RULES = 10  # CR 613.11


_LAYERS: dict[object, Layer] = {
    continuous.BecomeCopy: Layer.COPY,
    continuous.TurnFace: Layer.COPY,
    continuous.GainControl: Layer.CONTROL,
    continuous.ExchangeControl: Layer.CONTROL,
    continuous.ExchangeText: Layer.TEXT,
    continuous.ReplaceWord: Layer.TEXT,
    continuous.LeaveCombat: Layer.CONTROL,  # not a characteristic, but later layers may look at it
    continuous.Rename: Layer.TEXT,
    continuous.Gain: Layer.ABILITY,
    continuous.Lose: Layer.ABILITY,
    continuous.SetPT: Layer.SET_SIZE,
    continuous.ModifyPT: Layer.MODIFY_SIZE,
    continuous.SwitchPT: Layer.SWITCH_SIZE,
    Aspect.NAME: Layer.COPY,
    Aspect.TYPE: Layer.TYPE,
    Aspect.SUBTYPE: Layer.TYPE,
    Aspect.SUPERTYPE: Layer.TYPE,
    Aspect.COLOR: Layer.COLOR,
    Aspect.KEYWORD: Layer.ABILITY,
    Aspect.PT: Layer.SWITCH_SIZE,
}


def layer_of(change: Change) -> Layer:
    """Unread words about targeting may be a rule rather than an ability, so they come last."""
    return _LAYERS.get(getattr(change, "aspect", type(change)), Layer.RULES)


@dataclass(slots=True, eq=False)
class Active:
    """A continuous effect in force."""

    effect: Effect
    scope: Scope
    time: int
    certain: Truth = True
    ability: Ability | None = None  # for a static ability: what its source must have
    locked: Mapping[Ref, Truth] | None = None  # CR 611.2c; or CR 613.6, once it has begun
    by_layer: dict[Layer, list[Change]] = field(init=False)

    def __post_init__(self) -> None:
        self.by_layer = {}
        for change in self.effect.changes:
            self.by_layer.setdefault(layer_of(change), []).append(change)

    def exists(self) -> Truth:
        if self.ability is None:
            return self.certain
        held = (
            each.certain for each in self.scope.source.abilities if each.ability is self.ability
        )
        return both(self.certain, any_of(held))

    def covers(self, it: Entity) -> Truth:
        if self.locked is not None:
            return both(self.certain, self.locked.get(it.ref, False))
        exists = self.exists()
        return exists if exists is False else both(exists, applies(self.effect, it, self.scope))

    def affected(self, game: Game) -> list[tuple[Entity, Truth]]:
        if self.ability is not None:
            self.scope.you = self.scope.source.controller
        if self.locked is not None:
            candidates = [it for ref in self.locked if (it := game.find(ref))]
        elif self.effect.subject is Referent.SELF:
            candidates = [self.scope.source]
        elif self.effect.subject is Referent.HOST:
            hosts = [it for it, _ in relations.hosts(self.scope.source, game)]
            candidates = game.players if None in hosts else list(filter(None, hosts))
        else:
            candidates = game.present
        game.budget.spend(len(candidates) + 1)
        return [(it, truth) for it in candidates if (truth := self.covers(it)) is not False]


def applies(effect: Effect, it: Entity, scope: Scope) -> Truth:
    truth = matching.fits(effect.subject, it, scope)
    if truth is False or effect.condition is ANYTHING:
        return _unbearing(truth)
    scope.each = it
    return _unbearing(both(truth, matching.fits(effect.condition, it, scope)))


def _unbearing(truth: Truth) -> Truth:
    """If doubtful words have no bearing, their effect doesn't apply."""
    return truth.leaning(False) if isinstance(truth, Doubt) else truth


def _works_in(static: Static, it: Entity) -> Truth:
    """CR 113.6."""
    if static.zone is None or it.place is static.zone or it.obj.kind is Kind.EMBLEM:
        return True if it.phased_out is False else negate(it.phased_out)
    if it.place is None and static.zone is Zone.BATTLEFIELD:
        return Doubt(lambda: f"The record doesn't say which zone {it.label} is in.", False)
    return False


def _statics(it: Entity, held: Held, game: Game) -> Iterator[Active]:
    for static in statics_of(held.ability):
        works = _works_in(static, it)
        if works is not False:
            # CR 613.3, 613.7a: characteristic-defining abilities come first.
            time = -1 if static.zone is None else max(it.obj.timestamp, held.time)
            for effect in static.effects:
                yield Active(effect, Scope.of(it, game), time, works, held.ability)


def _keyword_counters(it: Entity, game: Game) -> Iterator[Active]:
    """CR 122.1b."""
    for kind, _, time in it.obj.counters:
        if kind.split(" from ")[0] in vocabulary.KEYWORD_COUNTERS:
            gain = continuous.Gain(keywords.counter(kind))
            scope = Scope.of(it, game)
            scope.origin = f"a {kind} counter"
            yield Active(Effect(scope.origin, Referent.SELF, (gain,)), scope, time)


@bounded(4096, size=2_000_000)
def _reads(effect: Effect) -> frozenset[Layer]:
    """The layers whose results decide what the effect applies to."""
    found = parts((effect.subject, effect.condition))
    aspects = {part.aspect for part in found if isinstance(part, terms.Trait | terms.Shares)}
    return frozenset(_LAYERS[aspect] for aspect in aspects)


def _depends(first: Active, second: Active, layer: Layer, game: Game) -> bool:
    """CR 613.8a: the second changes whether the first exists, what it affects or who "you" are."""
    if first.locked is not None or (first.time < 0) != (second.time < 0):
        return False
    changes = second.by_layer[layer]
    removes = any(isinstance(c, continuous.Lose) or applying.sets_land_type(c) for c in changes)
    if not (removes or layer in _reads(first.effect) or continuous.GainControl() in changes):
        return False

    def outcome() -> tuple[object, ...]:
        return [(it.id, truth is True) for it, truth in first.affected(game)], first.scope.you

    changed = second.affected(game)
    saved = [(it.traits, it.abilities, it.doubts, it.lost, it.controller) for it, _ in changed]
    before = outcome()
    _apply(second, changed, layer)
    after = outcome()
    for (it, _), state in zip(changed, saved, strict=True):
        it.traits, it.abilities, it.doubts, it.lost, it.controller = state
    return before != after


def _timestamp(active: Active) -> tuple[int, bool]:
    """CR 613.7n: a static ability comes before the effect with which its object arrived."""
    return active.time, active.ability is None


_MOST_TO_ORDER = 24  # testing every pair is slow, and no real game has more in one layer


def _next(pending: list[Active], layer: Layer, game: Game) -> Active:
    """CR 613.8b: the earliest effect that waits for no other; a loop goes by timestamps."""
    if Layer.CONTROL <= layer <= Layer.ABILITY and len(pending) <= _MOST_TO_ORDER:
        for each in pending:
            if not any(
                other is not each
                and _depends(each, other, layer, game)
                and not _depends(other, each, layer, game)
                for other in pending
            ):
                return each
    return pending[0]


def _apply(active: Active, affected: list[tuple[Entity, Truth]], layer: Layer) -> None:
    for it, truth in affected:
        active.scope.game.budget.spend(3 + len(it.abilities))
        for change in active.by_layer[layer]:
            applying.apply(change, it, truth, active.scope, active.time)


class Layering:
    def __init__(self, game: Game, lasting: list[Active]) -> None:
        self.game = game
        self.actives = list(lasting)
        # When a resolved effect last changed each object, in each layer.
        self.changed: dict[tuple[str, bool], int] = {}
        for it in game.present:
            if it.base.has_statics:
                self.actives += (a for held in it.abilities for a in _statics(it, held, game))
            if it.obj.counters:
                self.actives += _keyword_counters(it, game)

    def run(self) -> list[Active]:
        """Change the game's entities, and return the effects that modify the rules."""
        game = self.game
        self._layers(Layer.COPY, Layer.CONTROL, Layer.TEXT, Layer.TYPE)
        for it in game.present:
            if it.obj.types is not None:
                applying.believe_types(it, self.changed.get((it.id, False), 0))
        self._layers(Layer.COLOR, Layer.ABILITY)
        self._layers(Layer.SET_SIZE)
        for it in game.present:
            for kind, count, _ in it.obj.counters:
                if size := re.fullmatch(r"([+-]\d{1,3})/([+-]\d{1,3})", kind):  # CR 122.1a
                    applying.modify(it, int(size[1]) * count, int(size[2]) * count)
        self._layers(Layer.MODIFY_SIZE, Layer.SWITCH_SIZE)
        for it in game.present:
            if it.obj.pt is not None:
                applying.believe_size(it, self.changed.get((it.id, True), 0))
        rules = [active for active in self.actives if Layer.RULES in active.by_layer]
        for active in rules:
            if active.ability is not None:
                active.locked = None
                active.scope.you = active.scope.source.controller
            blurs = [c for c in active.by_layer[Layer.RULES] if isinstance(c, continuous.Blur)]
            for it, truth in active.affected(game) if blurs else ():
                for blur in blurs:
                    applying.apply(blur, it, truth, active.scope, active.time)
        return rules

    def _layers(self, *layers: Layer) -> None:
        for layer in layers:
            self._layer(layer)

    def _layer(self, layer: Layer) -> None:
        if not self.actives:
            return
        pending = sorted((each for each in self.actives if layer in each.by_layer), key=_timestamp)
        applied: list[tuple[Active, list[tuple[Entity, Truth]]]] = []
        while pending:
            active = _next(pending, layer, self.game)
            pending.remove(active)
            affected = active.affected(self.game)
            if active.ability is not None and active.locked is None:
                active.locked = {it.ref: truth for it, truth in affected}
            _apply(active, affected, layer)
            applied.append((active, affected))
            for it, _ in affected if layer is Layer.ABILITY else ():
                for granted in self._granted_statics(it, active):
                    self.actives.append(granted)
                    if layer in granted.by_layer:
                        insort(pending, granted, key=_timestamp)
            for it, truth in affected:
                if truth is True and len(it.changed_by) < _MOST_TO_ORDER:
                    it.changed_by += (active,)
            if active.ability is None and (layer is Layer.TYPE or layer >= Layer.SET_SIZE):
                for it, _ in affected:
                    key = (it.id, layer is not Layer.TYPE)
                    self.changed[key] = max(active.time, self.changed.get(key, 0))
        for active, affected in applied:  # CR 113.11: "can't have" outlasts later grants
            for change in active.by_layer[layer]:
                if isinstance(change, continuous.Lose) and change.for_good:
                    for it, truth in affected:
                        applying.lose(it, change.keywords, truth, active.scope.source.label)

    def _granted_statics(self, it: Entity, by: Active) -> list[Active]:
        """CR 613.7a: those that it has just gained take their turn in layer 6 with the rest."""
        gained = (held for held in it.abilities if held.giver is by.scope and held.time == by.time)
        mine = [c.abilities for c in by.by_layer[Layer.ABILITY] if isinstance(c, continuous.Gain)]
        return [
            active
            for held in gained
            if any(held.ability is each for given in mine for each in given)
            for active in _statics(it, held, self.game)
        ]
