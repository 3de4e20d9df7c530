"""From a card to its profile."""

import re
from collections.abc import Iterable, Iterator

from rules.cards import COLORS, Card, mana_value
from rules.roles.permanents import of_permanent
from rules.roles.profiles import Profile
from rules.roles.spells import of_spell
from rules.state import printed
from rules.text import faces, plain, vocabulary

_DEAREST = 7  # a mana value; dearer cards would need an unlikely game
# Words from the digital game and from variants that a tournament judge doesn't meet.
_ELSEWHERE = re.compile(r"(?i)perpetual|conjure|\bseeks?\b|\bdraft|sticker|\{TK\}|attraction|boon")


def profiles(cards: Iterable[Card]) -> Iterator[Profile]:
    """Of all those that have one, without leaving the whole pool in the grammar's caches."""
    for number, card in enumerate(cards, 1):
        if found := profile(card):
            yield found
        if number % 1000 == 0:
            plain.simplify.cache_clear()
            faces.read.cache_clear()


def profile(card: Card) -> Profile | None:
    """None unless every word on the card is understood, or can't matter in its roles."""
    face = card.faces[0]
    traits = printed.traits_of(face.type_line)
    one_faced = card.layout == "normal" or "battle" in traits
    playable = card.paper and not card.withdrawn
    if not (playable and one_faced) or face.text is None or face.colors is None:
        return None
    is_spell = printed.is_spell(face)
    sizes = (face.power or "0", face.toughness or face.loyalty or "0")
    castable = "land" in traits or (face.mana_cost and "X" not in face.mana_cost)
    odd = "world" in traits or (is_spell and "legendary" in traits) or _ELSEWHERE.search(face.text)
    if odd or '"' in card.name or card.name.startswith("A-"):
        return None
    if not castable or not all(map(str.isdecimal, sizes)):
        return None
    base = Profile(
        name=card.name,
        roles=frozenset(),
        colors=tuple(color for color in COLORS.values() if color in face.colors),
        types=tuple(sorted(traits & vocabulary.CARD_TYPES)),
        mana_value=mana_value(face.mana_cost),
        power=int(sizes[0]),
        toughness=int(sizes[1]),
    )
    dies = traits & {"creature", "planeswalker", "battle"} and not base.toughness
    if dies or base.mana_value > _DEAREST or {"land", "creature"} <= traits:
        return None
    text = printed.simplified(face)
    if not is_spell:
        return None if card.abridged else of_permanent(base, text, traits)
    return of_spell(base, text, whole=not card.abridged)
