"""The events that the format has no line for, as extension statements of our own."""

import json
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from msgspec.structs import astuple

from records import statements as s
from records.errors import LineError
from records.table import ReplayTable, needs_room
from records.writing import quote
from rules.game import events as e
from rules.game.applying import perform
from rules.game.position import Ref
from rules.game.table import Table

_PREFIX = "FIZZLE_"


class Words:
    """What follows the statement's name, read from left to right."""

    def __init__(self, table: ReplayTable, said: s.Extension) -> None:
        self.table, self.name, self.left = table, said.name, list(reversed(said.words))

    def _take(self, what: str, fits: Callable[[str], bool]) -> str:
        if not self.left or not fits(self.left[-1]):
            raise LineError(f"Expected {what} in {self.name}.", "Or leave the line out.")
        return self.left.pop()

    def text(self) -> str:
        return str(json.loads(self._take("quoted text", lambda word: word[0] == '"'), strict=False))

    def number(self) -> int:
        return int(self._take("a number", lambda word: word.isdecimal() and len(word) < 10))

    def player(self) -> str:
        if (name := self.text()) not in self.table.players:
            raise LineError(f"Expected a player in {self.name}.", "Check the spelling.")
        return name

    def object(self) -> str:
        return self.table.get(s.Obj(self.text())).id

    def numbers(self) -> tuple[int, ...]:
        return tuple(self.number() for _ in range(len(self.left)))

    def meanings(self) -> tuple[tuple[str, e.Meaning], ...]:
        """A word and then a number, or any ids. A number after an id counts zone changes back."""
        found: list[tuple[str, e.Meaning]] = []
        while self.left:
            word, refs = self._take("a word", lambda word: word[0].isalpha()), []
            while self.left and self.left[-1][0] == '"':
                name = self.text()
                ref = self.table.ref(name if name in self.table.players else s.Obj(name))
                ago = self.number() if self.left and self.left[-1].isdecimal() else 0
                refs.append(ref._replace(zone_changes=ref.zone_changes - ago))
            counted = not refs and self.left and self.left[-1].isdecimal()
            found.append((word, self.number() if counted else tuple(refs)))
        return tuple(found)


class Row(NamedTuple):
    """An event's fields are written in their order, and each has its reader here."""

    event: Callable[..., e.Event]
    fields: tuple[Callable[[Words], Any], ...]


_TOKEN = f"{_PREFIX}token"
_ROWS = {
    "retarget": Row(e.ClearTargets, (Words.object,)),
    "follow": Row(e.Follow, (Words.object,)),
    "begin": Row(e.Begin, (Words.object, Words.number, Words.meanings)),
    "failed_draw": Row(e.FailToDraw, (Words.player,)),
    "remove_damage": Row(e.RemoveDamage, (Words.object, Words.number)),
    "leave_combat": Row(e.LeaveCombat, (Words.object,)),
    "use_up": Row(e.UseUp, (Words.text, Words.text, Words.number)),
    "attach": Row(e.Attach, (Words.object, Words.player)),
}
_NAMES = {row.event: name for name, row in _ROWS.items()}


def statement(table: Table, event: e.Event) -> s.Extension | None:
    """None for an event that has a line in the format."""
    name = _NAMES.get(type(event))
    if name is None or (isinstance(event, e.Attach) and event.host.startswith("#")):
        return None
    return s.Extension(
        _PREFIX + name, tuple(_written(table, astuple(event)[: len(_ROWS[name].fields)]))
    )


def _written(table: Table, values: tuple[object, ...]) -> Iterator[str]:
    for value in values:
        match value:
            case Ref(id_, zone_changes):
                ago = table.ref_of(id_).zone_changes - zone_changes
                yield from (quote(id_), str(ago)) if ago else (quote(id_),)
            case (str(word), int() | tuple() as meaning):
                yield from (word, *_written(table, (meaning,)))
            case tuple():
                yield from _written(table, value)
            case _:
                yield quote(value) if isinstance(value, str) else str(value)


def made_as(token: e.Create) -> s.Extension:
    return s.Extension(_TOKEN, (quote(token.id), *map(str, token.made_as)))


def replay(table: ReplayTable, said: s.Extension, line: s.Line) -> None:
    """Those of other programs change nothing."""
    words = Words(table, said)
    if said.name == _TOKEN:
        table.update(table.live[words.object()], made_as=words.numbers()[:3])
    elif said.name.startswith(_PREFIX) and (row := _ROWS.get(said.name.removeprefix(_PREFIX))):
        event = row.event(*(field(words) for field in row.fields))
        if isinstance(event, e.Begin):
            needs_room(table.live[event.id].begun or (), "effects of one resolution")
        perform(table, event)
