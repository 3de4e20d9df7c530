"""The events that the format has no line for, as extension statements of our own."""

import json
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from msgspec.structs import astuple

from records import statements as s
from records.errors import LineError
from records.table import ReplayTable
from records.writing import quote
from rules.game import events as e
from rules.game.applying import perform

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


class Row(NamedTuple):
    """An event's fields are written in their order, and each has its reader here."""

    event: Callable[..., e.Event]
    fields: tuple[Callable[[Words], Any], ...]


_ROWS = {
    "failed_draw": Row(e.FailToDraw, (Words.player,)),
    "attach": Row(e.Attach, (Words.object, Words.player)),
}
_NAMES = {row.event: name for name, row in _ROWS.items()}


def statement(event: e.Event) -> s.Extension | None:
    """None for an event that has a line in the format."""
    name = _NAMES.get(type(event))
    if name is None or (isinstance(event, e.Attach) and event.host.startswith("#")):
        return None
    return s.Extension(_PREFIX + name, tuple(_written(astuple(event)[: len(_ROWS[name].fields)])))


def _written(values: tuple[object, ...]) -> Iterator[str]:
    for value in values:
        yield quote(value) if isinstance(value, str) else str(value)


def replay(table: ReplayTable, said: s.Extension, line: s.Line) -> None:
    """Those of other programs change nothing."""
    if said.name.startswith(_PREFIX) and (row := _ROWS.get(said.name.removeprefix(_PREFIX))):
        words = Words(table, said)
        perform(table, row.event(*(field(words) for field in row.fields)))
