"""Changing the parts of a line, wherever in its statement they are."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeVar, cast

from records import statements as s
from rules.cards import CardSource

T = TypeVar("T")

_PLAYER_FIELDS = {
    *("player", "players", "owner", "controller", "whose", "adventure", "goaded"),
    *("subject", "other", "who", "recipient", "attacking"),
}
_FREE_FIELDS = {"text", "reason", "restriction", "label"}
# Clients give these names to players, and in free text they are the game's own words.
_COMMON_NOUNS = ("player", "opponent", "you")


def rewritten(value: T, change: Callable[[Any], Any]) -> T:
    """The value with `change` applied to each named tuple in it, innermost first."""
    if not isinstance(value, tuple):
        return value
    parts = [rewritten(part, change) for part in value]
    result: Any = change(type(value)(*parts)) if hasattr(value, "_fields") else tuple(parts)
    return cast(T, result)


def ids_in(line: s.Line) -> set[str]:
    """Those that its statement uses or introduces."""
    new = [line.statement.id] if isinstance(line.statement, s.New) else []
    return {*(obj.id for obj in line.objects), *new}


def caused_within(line: s.Line, ids: Collection[str]) -> s.Line:
    """The line, without a cause that isn't one of these objects."""
    cause = line.cause
    if cause is None:
        return line
    if cause.kind in ("object", "cost") and cause.value not in ids:
        return line._replace(cause=None if type(line.statement) is s.Cast else s.Cause("unknown"))
    kept = tuple(id_ for id_ in cause.replacements if id_ in ids)
    return line._replace(cause=cause._replace(replacements=kept))


class Renamer:
    """Gives players new names in a game's lines, taken in order, and in their free text."""

    def __init__(self, names: Mapping[str, str], cards: CardSource) -> None:
        self.names, self.cards = names, cards
        personal = [name for name in names if name.lower() not in _COMMON_NOUNS]
        self.personal = sorted(personal, key=len, reverse=True)
        either = "|".join(f"({re.escape(name)})" for name in self.personal) or "(?!)"
        self.pattern = re.compile(rf"(?<![^\W_])(?:{either})(?![^\W_])", re.IGNORECASE)
        self.tokens: set[str] = set()
        self.current: s.Line | None = None

    def line(self, line: s.Line) -> s.Line:
        if isinstance(line.statement, s.NewObject) and line.statement.kind == "token":
            self.tokens.add(line.statement.id)
        self.current = line
        return rewritten(line._replace(text="", time=None, notes=s.Notes()), self._part)

    def _part(self, part: Any) -> Any:
        match part:
            case s.Meta():
                return s.Meta()
            case s.Cause("player", name) | s.Chosen("player", str(name)):
                return part._replace(value=self.names.get(name, name))
            case s.Chosen(_, str(text)):
                return part._replace(value=self._free(text))
            case s.Obj(id_, str(name)) | s.NewObject(id_, _, str(name)) if id_ in self.tokens:
                part = part._replace(name=name if self.cards.get(name) else self._free(name, False))
        changes: dict[str, Any] = {}
        for field, value in zip(part._fields, part, strict=True):
            if field in _PLAYER_FIELDS and type(value) is str:
                changes[field] = self.names.get(value, value)
            elif field in _PLAYER_FIELDS and type(value) is tuple:
                changes[field] = tuple(self.names.get(each, each) for each in value)
            elif field in _FREE_FIELDS and value:
                changes[field] = self._free(value)
        return part._replace(**changes) if changes else part

    def _free(self, text: str, may_quote: bool = True) -> str:
        def replacement(found: re.Match[str]) -> str:
            if may_quote and self._is_printed(found[0]):
                return found[0]
            return self.names[self.personal[(found.lastindex or 1) - 1]]

        return self.pattern.sub(replacement, text)

    def _is_printed(self, word: str) -> bool:
        """A player may be named for a card, or for any word on one."""
        objects = self.current.objects if self.current else ()
        cards = (self.cards.get(obj.name) for obj in objects if obj.name)
        printed = " ".join(f"{f.name} {f.text}" for card in cards if card for f in card.faces)
        return word in (found[0] for found in self.pattern.finditer(printed))
