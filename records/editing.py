"""Small changes to an excerpt's text. The lines that a change doesn't touch stay as written."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any, TypeAlias

from records import statements as s
from records.errors import Problem, RecordError
from records.reading import read
from records.replaying import replay
from records.rewriting import caused_within, ids_in, rewritten
from records.writing import quote, write_line
from rules.cards import CardSource
from rules.game.position import GameObject, Zone

Change: TypeAlias = Callable[[s.Line], s.Line | None]  # for a game's lines, taken in order

_ANNOUNCING = (s.Choose, s.Targeting)


def sets_up(line: s.Line) -> bool:
    """Whether it could be part of laying out the board, before anything happens."""
    statement = line.statement
    if isinstance(statement, s.NewObject) and statement.kind != "copy":
        return statement.area.zone is not Zone.STACK
    if line.cause:
        return line.cause.kind == "unknown" and not isinstance(statement, s.ZoneChange | s.New)
    return isinstance(statement, s.TurnStart | s.StepStart)


def written(obj: GameObject) -> str:
    return f"{obj.id} {quote(obj.name)}" if obj.name else obj.id


class Excerpt:
    """One game that can be replayed, or `RecordError`. Each change returns the new text."""

    def __init__(self, text: str, cards: CardSource) -> None:
        games = read(text).games
        if len(games) > 1:
            message = f"Expected one game, but found {len(games)}."
            raise RecordError([Problem(None, message, "Keep only the one that you need.")])
        self.rows = text.replace("\r\n", "\n").replace("\r", "\n").rstrip().split("\n")
        self.game = games[0]
        self.lines = [line for line in games[0].lines if not line.variation]
        self.replay = replay(games[0], cards)
        self.end = self.replay.end
        self.ids = {id_ for line in self.lines for id_ in ids_in(line)}
        self.last = games[0].lines[-1].number if games[0].lines else len(self.rows)

    @property
    def unused_id(self) -> str:
        return f"#{max((int(id_[1:]) for id_ in self.ids), default=0) + 1}"

    def then(self, *rows: str) -> str:
        return self._inserted(self.last, rows)

    def up_to(self, line: int) -> str:
        return _joined(self.rows[:line])

    @cached_property
    def opening(self) -> int:
        """The last line of the opening board. A keyframe would undo whatever is put above it."""
        listed = [
            index for index, line in enumerate(self.lines) if type(line.statement) is s.PlayerEntry
        ]
        rest = self.lines[listed[-1] if listed else 0 :]
        events = (line for line in rest if not isinstance(line.statement, s.KeyframeEntry))
        first = next((line for line in events if not sets_up(line)), None)
        return first.number - 1 if first else self.last

    @property
    def has_events(self) -> bool:
        return self.opening < self.last

    def from_the_start(self, *rows: str) -> str:
        return self._inserted(self.opening, rows)

    def announcement(self, obj: GameObject, kind: type | None = None) -> list[s.Line]:
        """The `Choose` and `Targeting` lines of something on the stack, or those of one kind."""
        arrival = self._arrival(obj)
        return [
            line
            for line in self.lines
            if line.number >= arrival
            and isinstance(line.statement, _ANNOUNCING)
            and type(line.statement) is (kind or type(line.statement))
            and getattr(line.statement.subject, "id", None) == obj.id
        ]

    def announced(self, obj: GameObject) -> int:
        """The line that completes its announcement."""
        return max((line.number for line in self.announcement(obj)), default=self._arrival(obj))

    def reannounced(self, obj: GameObject, kind: type, rows: Sequence[str]) -> str:
        """Other choices or targets, made as it was cast, even if it has been responded to."""
        old = {line.number for line in self.announcement(obj, kind)}
        after = self._arrival(obj) if kind is s.Choose else self.announced(obj)
        after = max(old, default=after)
        kept = (row for number, row in enumerate(self.rows[:after], 1) if number not in old)
        return _joined((*kept, *rows, *self.rows[after:]))

    def opening_with(self, change: Change) -> str:
        """The opening board alone, changed."""
        rows: list[str | None] = list(self.rows[: self.opening])
        for line in self.lines:
            if line.number <= self.opening and (new := change(line)) != line:
                rows[line.number - 1] = new and f"{new.time or ''} {write_line(new)}".lstrip()
        return _joined(row for row in rows if row is not None)

    def _arrival(self, obj: GameObject) -> int:
        return next(line.number for line, then in self.replay.frames if then.find(obj.ref))

    def _inserted(self, count: int, rows: tuple[str, ...]) -> str:
        return _joined((*self.rows[:count], *rows, *self.rows[count:]))


def removing(id_: str, ids: set[str]) -> Change:
    """As if that one of the ids had never been, nor its abilities, its copies or its costs."""
    gone = {id_}

    def change(line: s.Line) -> s.Line | None:
        event, cause = line.statement, line.cause
        caused = cause and cause.kind in ("object", "cost") and cause.value in gone
        # What it moved stays moved, since later lines of the opening board may depend on that.
        moved = cause and cause.kind == "object" and isinstance(event, s.ZoneChange)
        if gone.isdisjoint(ids_in(line)) and (not caused or moved):
            return caused_within(line, ids - gone) if caused else line
        if isinstance(event, s.New):
            gone.add(event.id)
        return None

    return change


def giving(id_: str, player: str) -> Change:
    def change(part: Any) -> Any:
        if isinstance(part, s.NewObject) and part.id == id_:
            return part._replace(owner=player)
        if isinstance(part, s.NewAbility) and part.source.id == id_:
            return part._replace(controller=player)
        if isinstance(part, s.ObjectEntry) and part.subject.id == id_ and part.player:
            return part._replace(player=player)
        return part

    return lambda line: rewritten(line, change)


def swapping(id_: str, name: str) -> Change:
    """Another card in its place, without what was recorded of the old one's own nature."""
    same, abilities = {id_}, set[str]()

    def change(line: s.Line) -> s.Line | None:
        event: Any = line.statement
        if isinstance(event, s.NewObject) and event.original and event.original.id in same:
            same.add(event.id)
        if isinstance(event, s.NewAbility) and event.source.id in same:
            abilities.add(event.id)
        about = event.id if isinstance(event, s.New) else getattr(event[0], "id", None)
        if about in same | abilities and _is_of_the_old_card(event):
            return None
        if line.cause and line.cause.kind == "cost" and line.cause.value in same | abilities:
            return None
        if about in same:
            event = _as_another_card(event, name)
        elif about in abilities and hasattr(event, "text"):
            event = event._replace(text=None)
        return rewritten(line._replace(statement=event), rename)

    def rename(part: Any) -> Any:
        named = isinstance(part, s.Obj) and part.id in same and part.name
        return part._replace(name=name) if named else part

    return change


def _joined(rows: Iterable[str]) -> str:
    return "".join(f"{row}\n" for row in rows)


def _is_of_the_old_card(event: s.Statement) -> bool:
    if isinstance(event, s.Choose):
        return event.chosen.kind in ("mode", "cost", "x")
    if isinstance(event, s.Act):
        return event.verb == "transform"
    return isinstance(event, s.PtChange | s.TypesChange | s.CostChange)


def _as_another_card(event: Any, name: str) -> Any:
    changes = {"name": name, "meta": s.Meta(), "face": None, "fused": False}
    if hasattr(event, "enter"):
        changes["enter"] = event.enter._replace(face=None, types=None, pt=None)
    if isinstance(event, s.NewObject) and event.kind == "hidden":
        changes["kind"] = "card"
    return event._replace(**{key: value for key, value in changes.items() if key in event._fields})
