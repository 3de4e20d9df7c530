"""A position with every object's current characteristics worked out, once."""

from __future__ import annotations

from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from typing import TYPE_CHECKING

from rules.abilities.continuous import Duration
from rules.abilities.terms import Aspect
from rules.cards import CardSource
from rules.game.position import GameObject, Kind, Position, Ref, Resolution, Zone
from rules.game.table import changed
from rules.state import (
    applying,
    carrying,
    inference,
    lasting,
    phasing,
    printed,
    relations,
    rule_effects,
    turning,
)
from rules.state.budget import MOST_HINTS, MOST_WORK, TOO_MUCH, Budget
from rules.state.copiable import copiable
from rules.state.entity import Copiable, Entity
from rules.state.layers import Active, Layering, Observer
from rules.state.rule_effects import InForce
from rules.state.triggers import watching
from rules.truth import Doubt

if TYPE_CHECKING:
    from rules.state.triggers.delayed import Delayed
    from rules.state.triggers.firing import Check
    from rules.state.triggers.moments import Moment
    from rules.state.triggers.seeing import Heading
    from rules.state.triggers.waiting import Stacked


@dataclass(slots=True)
class History:
    """What has been worked out about the earlier moments of one game."""

    games: dict[tuple[int, float], Game] = field(default_factory=dict)
    # Each object's copiable values, as they were last worked out.
    bases: dict[str, tuple[GameObject, Copiable]] = field(default_factory=dict)
    resolved: dict[int, lasting.Resolved] = field(default_factory=dict)  # by when each began
    made: dict[tuple[int, int], list[lasting.Made]] = field(default_factory=dict)
    # By when a turn began, the resolutions before it that may have left an effect.
    carried: dict[int, tuple[Resolution, ...]] = field(default_factory=lambda: {0: ()})
    # By when a resolution began: how long its effects on the rules may last, and those effects.
    rule_durations: dict[int, frozenset[Duration]] = field(default_factory=dict)
    rules_made: dict[int, tuple[InForce, ...]] = field(default_factory=dict)
    # What has triggered: on each event, by each resolution for later, and for each ability's line.
    moments: dict[tuple[int, int, int], Moment] = field(default_factory=dict)
    checks: dict[tuple[int, int, int], tuple[Check, ...]] = field(default_factory=dict)
    delayed: dict[int, tuple[Delayed, ...]] = field(default_factory=dict)
    stacked: dict[int, Stacked | None] = field(default_factory=dict)
    budget: Budget = field(default_factory=Budget)

    def branch(self) -> History:
        """For a game that goes its own way from here, as this one knows a moment by its time."""
        other = copy(self)
        for name in self.__slots__:
            if isinstance(known := getattr(self, name), dict):
                setattr(other, name, copy(known))
        return other

    # Whether a hand holds only what the record shows, and nothing has happened off the record.
    complete: bool = False
    completed: History | None = None  # the same, worked out on that footing

    def game(self, position: Position, cards: CardSource, horizon: float = inf) -> Game:
        horizon = inf if horizon > position.time else horizon  # nothing has begun since
        key = (position.time, horizon)
        if key not in self.games:
            carried = carrying.carried(position, self) if horizon == inf else None
            self.games[key] = carried or Game(position, cards, self, horizon)
        return self.games[key]


_CARRIED = (
    *("horizon", "cards", "budget", "effect_objects", "lasting", "actives", "rules"),
    *("overall_doubt", "insulated"),
)


class Game:
    def __init__(
        self,
        position: Position,
        cards: CardSource,
        history: History | None = None,
        horizon: float = inf,
        observer: Observer | None = None,
    ) -> None:
        self.horizon = horizon
        self.position = position
        self.cards = cards
        self.history = history or History()
        self.budget = self.history.budget
        self.effect_objects: list[GameObject] = []
        self.entities: dict[str, Entity] = {}
        bases, effect = self.history.bases, Kind.EFFECT
        for obj in position.in_order():
            if obj.kind is effect:
                self.effect_objects.append(obj)
                continue
            known = bases.get(obj.id)
            if known is None or known[0] is not obj or obj.copying:  # a copy effect may have ended
                known = bases[obj.id] = obj, self.base(obj)
            self.entities[obj.id] = Entity(obj, known[1], obj.zone)
        if len(position.players) > 2:
            self._remove_what_left()
        self.players = [Entity.player(each) for each in position.players if not each.left]
        self.entities |= {player.id: player for player in self.players}
        self.present = list(self.entities.values())  # all but what has phased out
        self._casts: dict[tuple[object, ...], Game] = {}

        self.lasting = lasting.Lasting()
        self.actives: list[Active] = []
        self.rules: list[Active] = []
        self.overall_doubt: Doubt | None = TOO_MUCH
        with self.budget.task():
            self._apply_effects(observer)
        if self.overall_doubt is not None:
            self._blur_everything(self.overall_doubt)

    def base(self, obj: GameObject) -> Copiable:
        if obj.kind is not Kind.ABILITY and (obj.text or obj.cause):
            texts = (obj.text, obj.cause.text if obj.cause else None)
            if not all(map(self.budget.may_read, texts)):
                return printed.unknown(TOO_MUCH)
        return self.copiable(obj, self.position)

    def copiable(self, obj: GameObject, position: Position) -> Copiable:
        """With advice on a card that isn't in the data, for as long as the budget allows it."""
        base, name = copiable(obj, position, self.cards), obj.name
        lack = base.unknown
        if lack is None or not name or base.names != (name,) or self.cards.get(name):
            return base

        def advised() -> str:
            from rules.missing import advice  # slow to import, and seldom needed

            hints = self.budget.hints
            if name not in hints and len(hints) < MOST_HINTS:
                hints[name] = advice(name, self.cards)
            return f"{lack.text} {hints.get(name, '')}".strip()

        return printed.unknown(Doubt(advised), base.names)

    def _remove_what_left(self) -> None:
        """CR 800.4a: what a player owns leaves the game with them."""
        left = {each.name for each in self.position.players if each.left}
        for it in self.entities.values() if left else ():
            if (it.obj.owner or it.controller) in left:
                it.place = Zone.OUTSIDE
            elif it.controller in left:
                it.place = None  # exiled, or back with another player

    def _apply_effects(self, observer: Observer | None) -> None:
        self.budget.spend(3 * len(self.present))
        self.lasting = lasting.lasting(self, self.horizon)
        lasting.settle_conditions(self.lasting.actives, self)
        turning.turn_faces(self)
        phasing.phase_out(self)
        layering = Layering(self, self.lasting.actives, observer)
        rules, self.actives = layering.run(), layering.actives
        self.budget.spend(len(rules) * len(self.present) // 4)  # each may be asked about each
        self.rules, self.overall_doubt = rules, self._overall_doubt()

    def _overall_doubt(self) -> Doubt | None:
        """Something whose text is unknown, and which could therefore be doing anything."""
        if self.budget.reading > MOST_WORK or self.lasting.doubt is TOO_MUCH:
            return TOO_MUCH
        if reason := self.position.incomplete:
            return Doubt(f"The record is incomplete this turn (“{reason}”).")
        for it in self.present:
            unknown = it.base.unknown
            if unknown is not None and (it.place is Zone.BATTLEFIELD or it.obj.kind is Kind.EMBLEM):
                return unknown
        return self.lasting.doubt

    def _blur_everything(self, doubt: Doubt) -> None:
        for it in self.present:
            it.blur_all(doubt)
            obj = it.obj
            if obj.types is not None:
                applying.believe_types(it, 0)
            if obj.pt is not None:
                applying.believe_size(it, 0)
            attached = relations.attachments(it, self)
            if doubt is TOO_MUCH or any(each.base.unknown is not None for each in attached):
                it.blur(Aspect.CONTROL, doubt)
        for active in self.rules:
            active.certain = doubt if active.certain is True else active.certain

    @cached_property
    def rule_effects(self) -> tuple[InForce, ...]:
        """Whether or not their conditions hold."""
        return rule_effects.rule_effects(self)

    @cached_property
    def in_force(self) -> tuple[InForce, ...]:
        return rule_effects.in_force(self)

    @cached_property
    def watched(self) -> frozenset[Heading | None]:
        """At least those of `watchers`, which is dearer to carry over."""
        return frozenset(self.watchers)

    @cached_property
    def watchers(self) -> dict[Heading | None, list[watching.Watcher]]:
        return watching.index(self)

    @cached_property
    def trigger_rules(self) -> tuple[InForce, ...]:
        return watching.rules_on_triggering(self)

    @cached_property
    def attached(self) -> dict[Ref, list[Entity]]:
        found: dict[Ref, list[Entity]] = {}
        for it in self.entities.values():
            if it.place is Zone.BATTLEFIELD and (host := relations.host_ref(it, self)):
                found.setdefault(host, []).append(it)
        return found

    @cached_property
    def namesakes(self) -> dict[str, list[Entity]]:
        found: dict[str, list[Entity]] = {}
        for it in self.entities.values():
            if it.place is not Zone.LIBRARY:
                found.setdefault(it.label, []).append(it)
        return found

    def find(self, ref: Ref) -> Entity | None:
        found = self.entities.get(ref.id)
        return found if found is not None and found.obj.zone_changes == ref.zone_changes else None

    def earlier(self, position: Position, horizon: float = inf) -> Game:
        """The same game at an earlier moment, without the effects that began at `horizon`."""
        if position is self.position and horizon == inf:
            return self
        return self.history.game(position, self.cards, horizon)

    @cached_property
    def insulated(self) -> bool:
        return carrying.is_insulated(self)

    def at(self, position: Position, history: History) -> Game:
        """The same effects in force at a later moment, whose entities are still to be given."""
        game = Game.__new__(Game)
        vars(game).update({name: vars(self)[name] for name in _CARRIED})
        game.position, game.history, game._casts = position, history, {}
        return game

    def as_shown(self, observer: Observer | None = None) -> Game:
        """The same position, taking the record to show every card in hand and all of this turn."""
        history = self.history
        if not history.complete:
            history.completed = history.completed or History(budget=self.budget, complete=True)
            history = history.completed
        return Game(self.position, self.cards, history, self.horizon, observer)

    def last_known(self, ref: Ref) -> Entity | None:
        """CR 608.2h."""
        if found := self.find(ref):
            return found
        ended = self.position.endings.get(ref)
        return self.earlier(ended).find(ref) if ended else None

    def source_of(self, actor: Entity) -> Entity:
        """A spell is its own source. An ability's is taken as last known (CR 113.7a)."""
        obj = actor.obj
        if obj.kind is not Kind.ABILITY:
            return actor
        source = obj.source
        found = None
        if source is not None:
            just_left = (
                source.came_from is Zone.BATTLEFIELD
                and (source.arrived or 0) > self.position.turn.began
                and obj.ability_kind != "activated"
            )
            # CR 603.10a: its trigger looks back in time.
            if just_left and not inference.works_from_graveyard(obj, self.cards):
                found = self.last_known(Ref(source.id, source.zone_changes - 1))
            found = found or self.last_known(source.ref)
        return found or inference.printed_source(obj, self, self.position)

    def casting(self, card: Entity, face: str | None, **state: object) -> Game:
        """The game once its owner has put it on the stack (CR 601.2a), but for `state`."""
        key = (card.id, face, *state.items())
        if key not in self._casts:
            position, obj = self.position, card.obj
            spell = GameObject(
                obj.id,
                obj.kind,
                obj.copying.own_name or obj.name if obj.copying else obj.name,
                Zone.STACK,
                owner=obj.owner,
                controller=obj.owner,
                zone_changes=obj.zone_changes + 1,
                hidden=obj.hidden,
                timestamp=position.time + 1,
                arrived=position.time + 1,
                came_from=obj.zone,
                was_cast=True,
                face=face,
            )
            self._casts[key] = Game(cast(position, changed(spell, state)), self.cards, self.history)
        return self._casts[key]


def cast(position: Position, spell: GameObject) -> Position:
    return position._replace(
        time=position.time + 1,
        objects=position.objects.insert(spell.id, spell),
        stack=(*position.stack, spell.id),
        endings=position.endings.insert(Ref(spell.id, spell.zone_changes - 1), position),
    )
