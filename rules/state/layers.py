"""The order in which continuous effects apply (CR 613)."""

from __future__ import annotations

import re
from bisect import insort
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol

from rules.abilities import continuous
from rules.abilities.ability import Ability, Static
from rules.abilities.continuous import Change, Effect
from rules.abilities.terms import ANYTHING, PERMANENT, Aspect, Referent, conjuncts
from rules.caching import bounded
from rules.characteristics import SIZE_LAYERS, Layer
from rules.game.position import Kind, Ref, Zone
from rules.state import applying, matching, ordering, relations
from rules.state.entity import Entity, Held, statics_of
from rules.state.scope import Scope
from rules.text import keywords, vocabulary
from rules.truth import Doubt, Truth, any_of, both, negate

if TYPE_CHECKING:
    from rules.state.game import Game


_MOST_NOTED = 24  # effects kept for one object's notes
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
    Aspect.CONTROL: Layer.CONTROL,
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
    defining: bool = False  # from a characteristic-defining ability (CR 604.3)
    by_layer: dict[Layer, list[Change]] = field(init=False)

    def __post_init__(self) -> None:
        self.by_layer = {}
        for change in self.effect.changes:
            layer = layer_of(change)
            if self.defining and layer is Layer.SET_SIZE:
                layer = Layer.DEFINE_SIZE
            self.by_layer.setdefault(layer, []).append(change)

    @property
    def removes_abilities(self) -> bool:
        return any(map(applying.removes_abilities, self.effect.changes))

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
            if PERMANENT in conjuncts(self.effect.subject):
                candidates = [it for it in candidates if it.place in (Zone.BATTLEFIELD, None)]
        game.budget.spend(len(candidates) + 1)
        return [(it, truth) for it in candidates if (truth := self.covers(it)) is not False]

    def apply(self, affected: list[tuple[Entity, Truth]], layer: Layer) -> None:
        """To them all at once: its numbers are worked out before any of them changes."""
        changes, scope = self.by_layer[layer], self.scope
        amounts = [applying.amounts(changes, it, scope) for it, _ in affected]
        for (it, truth), numbers in zip(affected, amounts, strict=True):
            scope.game.budget.spend(3 + len(it.abilities))
            for change in changes:
                if change in numbers:
                    applying.resize(change, it, truth, *numbers[change])
                else:
                    applying.apply(change, it, truth, scope, self.time)


class Observer(Protocol):
    """Is told how the layers are applied, while the entities are as they then are."""

    def began(self, game: Game) -> None: ...

    def chose(self, turn: ordering.Next, layer: Layer) -> None: ...

    def applied(self, active: Active, layer: Layer) -> None: ...

    def finished(self, layer: Layer) -> None: ...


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
            defining = static.zone is None and held.giver is None
            time = -1 if defining else max(it.obj.timestamp, held.time)
            for effect in static.effects:
                yield Active(effect, Scope.of(it, game), time, works, held.ability, None, defining)


def _counters(it: Entity, game: Game) -> Iterator[Active]:
    for kind, count, time in it.obj.counters:
        if effect := _effect_of_counters(kind, count):
            scope = Scope.of(it, game)
            scope.origin = effect.words
            yield Active(effect, scope, time)


@bounded(512, size=200_000)
def _effect_of_counters(kind: str, count: int) -> Effect | None:
    change: Change
    if size := re.fullmatch(r"([+-]\d{1,3})/([+-]\d{1,3})", kind):  # CR 122.1a
        change = continuous.ModifyPT(int(size[1]) * count, int(size[2]) * count)
    elif kind.split(" from ")[0] in vocabulary.KEYWORD_COUNTERS:  # CR 122.1b
        change, count = continuous.Gain(keywords.counter(kind)), 1
    else:
        return None
    words = f"a {kind} counter" if count == 1 else f"{count} {kind} counters"
    return Effect(words, Referent.SELF, (change,))


class Layering:
    def __init__(self, game: Game, lasting: list[Active], observer: Observer | None) -> None:
        self.game = game
        self.observer = observer
        self.actives = list(lasting)
        # When a resolved effect last changed each object's types (False) and size (True).
        self.changed: dict[tuple[str, bool], int] = {}
        for it in game.present:
            if it.base.has_statics:
                self.actives += (a for held in it.abilities for a in _statics(it, held, game))
            if it.obj.counters:
                self.actives += _counters(it, game)

    def run(self) -> list[Active]:
        """Change the game's entities, and return the effects that modify the rules."""
        game = self.game
        if self.observer:
            self.observer.began(game)
        self._layers(Layer.COPY, Layer.CONTROL, Layer.TEXT, Layer.TYPE)
        for it in game.present:
            if it.obj.types is not None:
                applying.believe_types(it, self.changed.get((it.id, False), 0))
        if self.observer:
            self.observer.finished(Layer.TYPE)
        self._layers(Layer.COLOR, Layer.ABILITY, *sorted(SIZE_LAYERS))
        for it in game.present:
            if it.obj.pt is not None:
                applying.believe_size(it, self.changed.get((it.id, True), 0))
        if self.observer:
            self.observer.finished(Layer.SWITCH_SIZE)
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
        for layer in layers if self.actives else ():
            if pending := [each for each in self.actives if layer in each.by_layer]:
                self._layer(layer, sorted(pending, key=ordering.timestamp))

    def _layer(self, layer: Layer, pending: list[Active]) -> None:
        applied: list[tuple[Active, list[tuple[Entity, Truth]]]] = []
        while pending:  # CR 613.8c: the order is worked out again after each
            turn = ordering.next_effect(pending, layer, self.game)
            active = turn.active
            pending.remove(active)
            affected = active.affected(self.game)
            if self.observer:
                self.observer.chose(turn, layer)
            if (
                active.ability is not None
                and active.locked is None
                and active.exists() is not False
            ):
                active.locked = {it.ref: truth for it, truth in affected}
            active.apply(affected, layer)
            if self.observer:
                self.observer.applied(active, layer)
            applied.append((active, affected))
            for it, _ in affected if layer is Layer.TEXT else ():
                self._reread(it)
            for it, _ in affected if layer is Layer.ABILITY else ():
                for granted in self._granted_statics(it, active):
                    self.actives.append(granted)
                    if layer in granted.by_layer:
                        insort(pending, granted, key=ordering.timestamp)
            if layer not in SIZE_LAYERS or not active.scope.origin:  # counters are on show
                self._note(active, affected, layer)
        for active, affected in applied if layer is Layer.ABILITY else ():
            for change in active.by_layer[layer]:  # CR 113.11: "can't have" outlasts later grants
                if isinstance(change, continuous.Lose) and change.for_good:
                    for it, truth in affected:
                        applying.lose(it, change.keywords, truth, active.scope.source.label)
        if self.observer and layer is Layer.ABILITY:
            self.observer.finished(layer)

    def _note(self, active: Active, affected: list[tuple[Entity, Truth]], layer: Layer) -> None:
        for it, truth in affected:
            if truth is True and len(it.changed_by) < _MOST_NOTED:
                it.changed_by += (active,)
            if active.ability is None and (layer is Layer.TYPE or layer in SIZE_LAYERS):
                key = (it.id, layer is not Layer.TYPE)
                self.changed[key] = max(active.time, self.changed.get(key, 0))

    def _reread(self, it: Entity) -> None:
        """Its static abilities are those of its text as it now reads."""
        self.actives = [e for e in self.actives if e.ability is None or e.scope.source is not it]
        self.actives += (each for held in it.abilities for each in _statics(it, held, self.game))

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
