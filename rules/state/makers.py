"""What the spell or ability that made, copied or moved an object says about it."""

from typing import TypeVar, cast

from rules.abilities.ability import Ability
from rules.abilities.terms import Unread
from rules.abilities.value import parts
from rules.caching import bounded
from rules.cards import CardSource
from rules.game.position import GameObject
from rules.state import printed
from rules.text import faces, plain

T = TypeVar("T")


def abilities(maker: GameObject | None, cards: CardSource) -> tuple[Ability, ...]:
    """As the record words it or, failing that, all of its source's."""
    source = maker and (maker.source or maker)
    card = cards.get(source.name) if source and source.name else None
    face = card and source and card.face(source.face)
    if maker and maker.text:
        text = plain.simplify(maker.text, face.name if face else None)
        return faces.read(text, spell=not text.startswith(("When", "At "))).abilities
    return printed.abilities_of(face) if face else ()


@bounded(1024, size=2_000_000)
def _found(said: tuple[Ability, ...], kind: type) -> tuple[object, ...]:
    return tuple(each for each in parts(said) if isinstance(each, kind))


def find(said: tuple[Ability, ...], kind: type[T]) -> list[T]:
    return [each for each in _found(said, cast(type, kind)) if isinstance(each, kind)]


def unread(said: tuple[Ability, ...]) -> str:
    return " ".join(each.words for each in find(said, Unread))
