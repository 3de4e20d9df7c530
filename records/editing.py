"""Small changes to an excerpt's text. The lines that a change doesn't touch stay as written."""

from collections.abc import Callable
from typing import Any

from records import statements as s
from records.errors import Problem, RecordError
from records.reading import read
from records.replaying import replay
from records.rewriting import caused_within, ids_in, rewritten
from records.writing import quote, write_line
from rules.cards import CardSource
from rules.position import GameObject, Zone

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
        self.lines = [line for line in games[0].lines if not line.variation]
        self.replay = replay(games[0], cards)
        self.end = self.replay.end
        self.ids = {id_ for line in self.lines for id_ in ids_in(line)}
        self._last = games[0].lines[-1].number if games[0].lines else len(self.rows)

    @property
    def unused_id(self) -> str:
        return f"#{max((int(id_[1:]) for id_ in self.ids), default=0) + 1}"

    def then(self, *rows: str) -> str:
        return self._inserted(self._last, rows)

    def from_the_start(self, *rows: str, after: tuple[str, ...] = ()) -> str:
        """Add to the opening board, but not before the objects in `after` are there."""
        settled = [
            index
            for index, (line, _) in enumerate(self.replay.frames)
            if isinstance(line.statement, s.KeyframeEntry)  # which would undo anything above it
            or (isinstance(line.statement, s.New) and line.statement.id in after)
        ]
        start = settled[-1] + 1 if settled else 0
        first = next((line for line in self.lines[start:] if not sets_up(line)), None)
        return self._inserted(first.number - 1 if first else self._last, rows)

    def announced(self, obj: GameObject, row: str) -> str:
        """Add a target or a choice where the spell was cast, even if it has been responded to."""
        if obj.resolving:
            return self.then(row)
        arrival = self._arrival(obj)
        own = (line.number for line in self.lines if _announces(line, obj.id, arrival))
        return self._inserted(max(own, default=arrival), (row,))

    def unannounced(self, obj: GameObject, kind: type) -> str:
        """Take back its `Targeting` or its `Choose` lines."""
        arrival = self._arrival(obj)
        return self._changed(
            lambda line: (
                None if type(line.statement) is kind and _announces(line, obj.id, arrival) else line
            )
        )

    def without(self, id_: str) -> str:
        """As if the object had never been, nor its abilities, its copies or what they caused."""
        gone = {id_}

        def change(line: s.Line) -> s.Line | None:
            event, cause = line.statement, line.cause
            caused = cause and cause.kind in ("object", "cost") and cause.value in gone
            # What it moved stays moved, since later lines may depend on that.
            if gone.isdisjoint(ids_in(line)) and (not caused or isinstance(event, s.ZoneChange)):
                return caused_within(line, self.ids - gone) if caused else line
            if isinstance(event, s.New):
                gone.add(event.id)
            return None

        return self._changed(change)

    def owned_by(self, id_: str, player: str) -> str:
        def change(part: Any) -> Any:
            if isinstance(part, s.NewObject) and part.id == id_:
                return part._replace(owner=player)
            if isinstance(part, s.NewAbility) and part.source.id == id_:
                return part._replace(controller=player)
            if isinstance(part, s.ObjectEntry) and part.subject.id == id_ and part.player:
                return part._replace(player=player)
            return part

        return self._changed(lambda line: rewritten(line, change))

    def swapped(self, id_: str, name: str) -> str:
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
            if about in same:
                event = _as_another_card(event, name)
            elif about in abilities and hasattr(event, "text"):
                event = event._replace(text=None)
            return rewritten(line._replace(statement=event), rename)

        def rename(part: Any) -> Any:
            named = isinstance(part, s.Obj) and part.id in same and part.name
            return part._replace(name=name) if named else part

        return self._changed(change)

    def _arrival(self, obj: GameObject) -> int:
        return next(line.number for line, then in self.replay.frames if then.find(obj.ref))

    def _inserted(self, count: int, rows: tuple[str, ...]) -> str:
        return "".join(f"{row}\n" for row in (*self.rows[:count], *rows, *self.rows[count:]))

    def _changed(self, change: Callable[[s.Line], s.Line | None]) -> str:
        rows: list[str | None] = list(self.rows)
        for line in self.lines:
            if (new := change(line)) != line:
                rows[line.number - 1] = new and f"{new.time or ''} {write_line(new)}".lstrip()
        return "".join(f"{row}\n" for row in rows if row is not None)


def _announces(line: s.Line, id_: str, since: int) -> bool:
    event = line.statement
    subject = event.subject if isinstance(event, _ANNOUNCING) else None
    return line.number >= since and isinstance(subject, s.Obj) and subject.id == id_


def _is_of_the_old_card(event: s.Statement) -> bool:
    if isinstance(event, s.Choose):
        return event.chosen.kind == "mode"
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
