"""Kinds of card that a track declares for its own concepts."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from hashlib import sha256
from typing import TypeVar

from quiz.variations.cards import inert
from quiz.variations.cards.profiles import Use
from rules.abilities.ability import Ability, Keyword, Modes, Requirement
from rules.abilities.terms import IsTarget
from rules.abilities.value import Value, parts
from rules.cards import Card
from rules.coverage import gaps
from rules.sources import starter_pool
from rules.state import printed
from rules.text import vocabulary

T = TypeVar("T")

_COUNTED = (Requirement, IsTarget, Modes)  # their numbers make another card of it


@dataclass(frozen=True)
class Printed:
    """A card's front face, as typed values."""

    card: Card

    @cached_property
    def traits(self) -> frozenset[str]:
        """Its types and supertypes in lower case, and its subtypes."""
        return printed.traits_of(self.card.faces[0].type_line)

    @cached_property
    def abilities(self) -> tuple[Ability, ...]:
        return printed.abilities_of(self.card.faces[0])

    @cached_property
    def keywords(self) -> frozenset[str]:
        return frozenset(each.name for each in self.abilities if isinstance(each, Keyword))

    @cached_property
    def is_read_whole(self) -> bool:
        return not self.card.abridged and not gaps(self.abilities)

    @cached_property
    def outline(self) -> object:
        """What two cards share if they differ only in their costs and numbers."""
        types = self.traits & (vocabulary.CARD_TYPES | {"legendary"})
        return types, frozenset(map(_outline, self.abilities))

    @property
    def special(self) -> tuple[Ability, ...]:
        """Its abilities but for combat keywords, flash and a plain mana ability."""
        return tuple(each for each in self.abilities if not inert.is_plain(each))

    def each(self, kind: type[T]) -> Iterator[T]:
        """Every value of that class in its abilities, however deep."""
        return (each for each in parts(self.abilities) if isinstance(each, kind))

    def number(self, kind: type[Value], field: str = "amount") -> int:
        """That field of the first value of that class, or 0 if it isn't a plain number."""
        found = getattr(next(self.each(kind), None), field, 0)
        return found if isinstance(found, int) else 0


def _outline(value: object, exact: bool = False) -> object:
    if isinstance(value, Value):
        fields = (each for each in value.__struct_fields__ if each not in ("words", "mana"))
        exact = exact or isinstance(value, _COUNTED)
        return type(value), *(_outline(getattr(value, each), exact) for each in fields)
    if isinstance(value, tuple):
        return tuple(_outline(each, exact) for each in value)
    return (value > 0) - (value < 0) if type(value) is int and not exact else value


@dataclass(frozen=True)
class Kind:
    """The cards that it names, and those that are read whole and pass its test."""

    key: str  # of its shelf, which two that are declared alike share
    names: tuple[str, ...] = ()
    test: Callable[[Printed], object] | None = field(default=None, compare=False)

    def __str__(self) -> str:
        return self.names[0] if self.names else self.key.partition(" ")[0]


def key_of(use: Use | Kind) -> str:
    return use.key if isinstance(use, Kind) else use.value


def _key(name: str, whole: object) -> str:
    return f"{name[:24]} {sha256(repr(whole).encode()).hexdigest()[:12]}"


def named(*names: str) -> Kind:
    """Just these. One that isn't a starter card is used only where it is loaded."""
    return Kind(_key("named", names), names)


def like(*names: str) -> Kind:
    """These starter cards, and any with the same types and abilities but for costs and numbers."""
    return Kind(_key("like", names), names, lambda card: card.outline in _outlines(names))


@cache
def _outlines(names: tuple[str, ...]) -> frozenset[object]:
    cards = {name: starter_pool().get(name) for name in names}
    if missing := [name for name, card in cards.items() if card is None]:
        raise LookupError(f"{missing[0]} isn't a starter card.")
    examples = (Printed(card) for card in cards.values() if card)
    return frozenset(each.outline for each in examples if each.is_read_whole)


def kind(test: Callable[[Printed], object]) -> Kind:
    """Decorates a test of a card's typed abilities."""
    return Kind(_key(test.__name__, (test.__module__, test.__qualname__)), test=test)
