"""The game during a replay, with what a record may have left out or got wrong."""

from collections import defaultdict
from collections.abc import Iterable, Sized

from records import limits
from records.errors import LineError, Problem, too_many
from records.naming import Names, same_name
from records.statements import Obj, Who
from rules.game.position import GameObject, Kind, Player, Position, Ref, Zone
from rules.game.table import CONTROLLED, Table


def needs_room(items: Sized, things: str) -> None:
    if len(items) >= limits.ITEMS:
        raise too_many(things, limits.ITEMS)


class ReplayTable(Table):
    def __init__(self, players: Iterable[str], names: Names) -> None:
        super().__init__(Position(players=tuple(map(Player, players))))
        self.names = names
        self.line = 0  # the number of the line being replayed
        self.former_names: defaultdict[str, set[str]] = defaultdict(set)
        self.casters: dict[int, str] = {}  # by line, where an excerpt shows it only later
        self.mismatches: list[Problem] = []
        self.keyframes = 0
        self.last_cut = 0
        self.whole = True  # no cut or `incomplete` since the last keyframe
        self.patchy = False  # an `incomplete` since the last keyframe

    # Finding things.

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

    def learn_controller(self, obj: GameObject, player: str | None) -> GameObject:
        """A keyframe may have introduced it without one."""
        unknown = obj.controller is None and obj.zone in CONTROLLED and obj.id in self.live
        return self.update(obj, controller=player) if unknown else obj

    def add(self, obj: GameObject) -> GameObject:
        if obj.zone is Zone.STACK and len(self.stack) >= limits.STACK:
            raise too_many("objects on the stack", limits.STACK)
        super().add(obj)
        if len(self.live) > limits.LIVE_OBJECTS:
            raise too_many("objects at once", limits.LIVE_OBJECTS)
        return obj


def label(obj: GameObject) -> str:
    return f'{obj.id} "{obj.name}"' if obj.name else obj.id
