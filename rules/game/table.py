"""A position while events are being applied to it, from which each frozen one is taken."""

from __future__ import annotations

from collections import defaultdict
from functools import cached_property
from typing import Any

from rules.game.events import Cause
from rules.game.position import GameObject, Kind, Position, Ref, Zone

CONTROLLED = (Zone.BATTLEFIELD, Zone.STACK)  # CR 109.4
_FIELD = {name: index for index, name in enumerate(GameObject._fields)}


def changed(obj: GameObject, changes: dict[str, Any]) -> GameObject:
    """Like `_replace`, which is several times slower on so many fields."""
    values = list(obj)
    for name, value in changes.items():
        values[_FIELD[name]] = value
    return tuple.__new__(GameObject, values)


class Table:
    def __init__(self, position: Position) -> None:
        self.time = position.time
        self.players = {player.name: player for player in position.players}
        self._objects = position.objects
        self.live = {obj.id: obj for obj in position.objects.values()}  # quicker to read
        self.stack = position.stack
        self.turns = position.turns
        self.steps = position.steps
        self.priority = position.priority
        self.day_night = position.day_night
        self.incomplete = position.incomplete
        self.omits_costs = position.omits_costs
        self.resolutions = position.resolutions
        self.damage = position.damage
        self.endings = position.endings
        self.log = position.log

    def position(self, ago: int = 0) -> Position:
        fields = (
            self.time - ago,
            tuple(self.players.values()),
            self._objects,
            self.stack,
            self.turns,
            self.steps,
            self.priority,
            self.day_night,
            self.incomplete,
            self.omits_costs,
            self.resolutions,
            self.damage,
            self.endings,
            self.log,
        )
        return tuple.__new__(Position, fields)  # one is taken for every line of a record

    # So that no event has to look through every object. Each is made when it is first needed.

    @cached_property
    def gone(self) -> dict[str, GameObject]:
        """Ended ids and mana abilities, as last seen."""
        ended = sorted(ref for ref in self.endings if ref.id not in self.live)
        seen = (self.endings[ref].objects.get(ref.id) for ref in ended)
        return {obj.id: obj for obj in seen if obj}

    @cached_property
    def in_library(self) -> defaultdict[str | None, set[str]]:
        found = defaultdict[str | None, set[str]](set)
        for obj in self.live.values():
            if obj.zone is Zone.LIBRARY:
                found[obj.owner].add(obj.id)
        return found

    @cached_property
    def exiled_with(self) -> defaultdict[str, set[str]]:
        found = defaultdict[str, set[str]](set)
        for obj in self.live.values():
            if obj.exiled_with:
                found[obj.exiled_with].add(obj.id)
        return found

    @cached_property
    def in_combat(self) -> set[str]:
        return {o.id for o in self.live.values() if o.attacking or o.blocking or o.blocked}

    @cached_property
    def damaged(self) -> set[str]:
        return {obj.id for obj in self.live.values() if obj.damage}

    # Finding things.

    def known(self, id_: str) -> GameObject | None:
        return self.live.get(id_) or self.gone.get(id_)

    def last_known(self, id_: str) -> GameObject:
        return self.live.get(id_) or self.gone[id_]

    def ref_of(self, id_: str) -> Ref:
        return Ref(id_) if id_ in self.players else self.last_known(id_).ref

    def causer(self, cause: Cause | None) -> GameObject | None:
        return self.known(cause.value) if cause and cause.kind == "object" else None

    def paid_for(self, cause: Cause | None) -> GameObject | None:
        return self.live.get(cause.value) if cause and cause.kind == "cost" else None

    # Changing things.

    def put(self, obj: GameObject) -> GameObject:
        self.live[obj.id] = obj
        self._objects = self._objects.insert(obj.id, obj)
        return obj

    def update(self, obj: GameObject, /, **changes: Any) -> GameObject:
        return self.put(changed(obj, changes))

    def update_player(self, name: str, /, **changes: Any) -> None:
        self.players[name] = self.players[name]._replace(**changes)

    def add(self, obj: GameObject) -> GameObject:
        """Put down an object, or the new one that a zone change makes of it."""
        if obj.zone is Zone.STACK:
            self.stack += (obj.id,)
        elif obj.zone is Zone.LIBRARY:
            self.in_library[obj.owner].add(obj.id)
        if obj.attacking:
            self.in_combat.add(obj.id)
        if obj.exiled_with:
            self.exiled_with[obj.exiled_with].add(obj.id)
        return self.put(obj)

    def announce(self, obj: GameObject) -> None:
        """Keep this moment, at which its targets are judged."""
        self.update(obj, announced=self.position())

    def end(self, obj: GameObject, before: Position | None = None) -> None:
        self._leave_zone(obj, before)
        self.gone[obj.id] = self.live.pop(obj.id)
        self._objects = self._objects.remove(obj.id)

    def relocate(
        self, obj: GameObject, zone: Zone | None, before: Position | None = None, /, **state: Any
    ) -> GameObject:
        """Make it a new object, with only what CR 400.7 lets it keep."""
        self._leave_zone(obj, before)
        entering = zone is Zone.BATTLEFIELD and obj.zone is not Zone.BATTLEFIELD
        resolving = entering and obj.zone is Zone.STACK
        if not resolving:
            self._unlink(obj.id)
        name, copying = obj.name, obj.copying
        if copying and not entering and (copying.own_name or obj.kind is Kind.CARD):
            name, copying = copying.own_name, None
        handed_over = zone in CONTROLLED and obj.zone not in CONTROLLED and obj.control_stated
        fresh = GameObject(
            id=obj.id,
            kind=Kind.TOKEN if entering and obj.kind is Kind.COPY else obj.kind,  # CR 608.3f
            name=name,
            zone=zone,
            owner=obj.owner,
            controller=obj.controller if resolving or handed_over else obj.owner,
            zone_changes=obj.zone_changes + 1,
            hidden=obj.hidden,
            timestamp=self.time,
            came_from=obj.zone,
            was_cast=resolving and obj.was_cast,
            copying=copying,
            choices=obj.choices if entering else (),
        )
        return self.add(changed(fresh, state))

    def _leave_zone(self, obj: GameObject, before: Position | None) -> None:
        self.endings = self.endings.insert(obj.ref, before or self.position(ago=1))
        if obj.zone is Zone.STACK:
            self.stack = tuple(id_ for id_ in self.stack if id_ != obj.id)
        elif obj.zone is Zone.LIBRARY:
            self.in_library[obj.owner].discard(obj.id)

    def _unlink(self, id_: str) -> None:
        for linked in self.exiled_with.pop(id_, ()):
            card = self.live.get(linked)
            if card and card.exiled_with == id_:
                self.update(card, exiled_with=None)
