"""The state of a game during a replay, from which each frozen `Position` is taken."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, TypeVar

from rpds import HashTrieMap, List

from records import limits
from records.errors import LineError, Problem, too_many
from records.naming import Names, same_name
from records.statements import Line, Obj, Who
from rules.game.position import GameObject, Hit, Kind, Player, Position, Ref, Resolution, Turn, Zone

T = TypeVar("T")

CONTROLLED = (Zone.BATTLEFIELD, Zone.STACK)  # CR 109.4
_FIELD = {name: index for index, name in enumerate(GameObject._fields)}


def changed(obj: GameObject, changes: dict[str, Any]) -> GameObject:
    """Like `_replace`, which is several times slower on so many fields."""
    values = list(obj)
    for name, value in changes.items():
        values[_FIELD[name]] = value
    return tuple.__new__(GameObject, values)


def appended(items: tuple[T, ...], item: T, things: str) -> tuple[T, ...]:
    if len(items) >= limits.ITEMS:
        raise too_many(things, limits.ITEMS)
    return (*items, item)


class Table:
    def __init__(self, players: Iterable[str], names: Names) -> None:
        self.names = names
        self.time = 0
        self.line = 0  # the number of the line being replayed
        self.players = {name: Player(name) for name in players}
        self.live: dict[str, GameObject] = {}
        self.stack: tuple[str, ...] = ()
        self.turns: tuple[Turn, ...] = ()
        self.steps: tuple[tuple[int, str], ...] = ()
        self.priority: str | None = None
        self.day_night: str | None = None
        self.incomplete: str | None = None
        self.omits_costs = False
        self.resolutions: List[Resolution] = List()
        self.damage: List[Hit] = List()
        self.endings: HashTrieMap[Ref, Position] = HashTrieMap()
        self._objects: HashTrieMap[str, GameObject] = HashTrieMap()  # `live`, but shareable

        self.gone: dict[str, GameObject] = {}  # ended ids and mana abilities, as last seen
        self.former_names: defaultdict[str, set[str]] = defaultdict(set)
        self.casters: dict[int, str] = {}  # by line, where an excerpt shows it only later
        self.mismatches: list[Problem] = []
        self.keyframes = 0
        self.last_cut = 0
        self.whole = True  # no cut or `incomplete` since the last keyframe
        self.patchy = False  # an `incomplete` since the last keyframe
        # So that no line has to look through every object.
        self.in_library: defaultdict[str | None, set[str]] = defaultdict(set)
        self.exiled_with: defaultdict[str, set[str]] = defaultdict(set)
        self.in_combat: set[str] = set()
        self.damaged: set[str] = set()

    def position(self, ago: int = 0) -> Position:
        return Position(
            time=self.time - ago,
            players=tuple(self.players.values()),
            objects=self._objects,
            stack=self.stack,
            turns=self.turns,
            steps=self.steps,
            priority=self.priority,
            day_night=self.day_night,
            incomplete=self.incomplete,
            omits_costs=self.omits_costs,
            resolutions=self.resolutions,
            damage=self.damage,
            endings=self.endings,
        )

    # Finding things.

    def known(self, id_: str) -> GameObject | None:
        return self.live.get(id_) or self.gone.get(id_)

    def any(self, obj: Obj) -> GameObject:
        """The object, even if its id has ended."""
        found = self.known(obj.id)
        if found is None:
            raise LineError(
                f"Expected {obj.id} to be introduced before it is used.",
                "Move its `new` line above this one.",
            )
        return found

    def get(self, obj: Obj) -> GameObject:
        found = self.live.get(obj.id)
        if found is None:
            self.any(obj)
            raise LineError(
                f"Expected an object that is still there, but {obj.id} has ended.",
                "After `cease`, `untracked` or a shuffle, it needs a new id.",
            )
        return found

    def ref(self, who: Who) -> Ref:
        return Ref(who) if isinstance(who, str) else self.any(who).ref

    def cause(self, line: Line) -> GameObject | None:
        return self.known(line.cause.value) if line.cause and line.cause.kind == "object" else None

    def check_name(self, obj: Obj) -> None:
        found = self.known(obj.id)
        if found is None or obj.name is None or obj.name == found.name:
            return
        names = self.former_names.get(obj.id, set()) | ({found.name} if found.name else set())
        if any(same_name(name, obj.name) for name in names):
            return
        if found.name is None and found.kind in (Kind.CARD, Kind.UNSTATED):
            if obj.id in self.live:  # its `identify` line was left out
                name = self.names.in_full(obj.name, self.line)
                self.update(found, kind=Kind.CARD, name=name, hidden=False)
            return
        name = f'"{found.name}"' if found.name else "no name"
        raise LineError(
            f'Expected {name} beside {obj.id}, but found "{obj.name}".',
            "Check the id and the spelling.",
        )

    # Gaps and disagreements.

    def may_have_moved(self, obj: GameObject) -> bool:
        """Whether lines about it may be missing."""
        return self.patchy or self.last_cut > obj.timestamp

    @property
    def exact(self) -> bool:
        """Whether the state follows from a keyframe, with nothing left out since."""
        return self.whole and self.keyframes > 0

    def compare(self, what: str, stated: object, replayed: object) -> None:
        if self.whole and stated != replayed:
            message = f"{what} is {stated} here, but {replayed} by the lines before."
            self.mismatches.append(Problem(self.line, message))

    # Changing things.

    def put(self, obj: GameObject) -> GameObject:
        self.live[obj.id] = obj
        self._objects = self._objects.insert(obj.id, obj)
        return obj

    def update(self, obj: GameObject, /, **changes: Any) -> GameObject:
        return self.put(changed(obj, changes))

    def learn_controller(self, obj: GameObject, player: str | None) -> GameObject:
        """A keyframe may have introduced it without one."""
        unknown = obj.controller is None and obj.zone in CONTROLLED and obj.id in self.live
        return self.update(obj, controller=player) if unknown else obj

    def update_player(self, name: str, /, **changes: Any) -> None:
        self.players[name] = self.players[name]._replace(**changes)

    def add(self, obj: GameObject) -> GameObject:
        """Put down an object, or the next life of one."""
        if obj.zone is Zone.STACK:
            if len(self.stack) >= limits.STACK:
                raise too_many("objects on the stack", limits.STACK)
            self.stack += (obj.id,)
        elif obj.zone is Zone.LIBRARY:
            self.in_library[obj.owner].add(obj.id)
        if obj.attacking:
            self.in_combat.add(obj.id)
        if obj.exiled_with:
            self.exiled_with[obj.exiled_with].add(obj.id)
        self.put(obj)
        if len(self.live) > limits.LIVE_OBJECTS:
            raise too_many("objects at once", limits.LIVE_OBJECTS)
        return obj

    def announce(self, obj: GameObject) -> None:
        """Keep this moment, at which its targets are judged."""
        self.update(obj, announced=self.position())

    def end(self, obj: GameObject, before: Position | None = None) -> None:
        self._end_life(obj, before)
        self.gone[obj.id] = self.live.pop(obj.id)
        self._objects = self._objects.remove(obj.id)

    def relocate(
        self, obj: GameObject, zone: Zone | None, before: Position | None = None, /, **state: Any
    ) -> GameObject:
        """Begin its next life, with only what CR 400.7 lets it keep."""
        self._end_life(obj, before)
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

    def _end_life(self, obj: GameObject, before: Position | None) -> None:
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


def label(obj: GameObject) -> str:
    return f'{obj.id} "{obj.name}"' if obj.name else obj.id
