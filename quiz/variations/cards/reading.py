"""From a card to its profile."""

from collections.abc import Iterable, Iterator

from quiz.variations.cards.inert import SHIELDS
from quiz.variations.cards.permanents import of_permanent
from quiz.variations.cards.profiles import Profile
from quiz.variations.cards.spells import of_spell
from rules.cards import COLORS, Card, mana_value
from rules.state import printed
from rules.text import faces, plain, vocabulary

_DEAREST = 7  # a mana value; dearer cards would need an unlikely game
# Of the digital game, and of variants that a tournament judge doesn't meet.
_ELSEWHERE = ("conjure", "perpetual", "draft", "sticker", "{tk}", "attraction")
_ON_A_USEFUL_SPELL = ("target", "all creatures", "each creature", "sacrifices", *SHIELDS)


def profiles(cards: Iterable[Card]) -> Iterator[Profile]:
    """Of all those that have one, without leaving the whole pool in the grammar's caches."""
    for number, card in enumerate(cards, 1):
        if found := profile(card):
            yield found
        if number % 1000 == 0:
            plain.simplify.cache_clear()
            faces.read.cache_clear()


def profile(card: Card) -> Profile | None:
    """None unless every word on the card is understood, or can't matter in its uses."""
    face = card.faces[0]
    traits = printed.traits_of(face.type_line)
    one_faced = card.layout == "normal" or "battle" in traits
    playable = card.paper and not card.withdrawn
    if not (playable and one_faced) or face.text is None or face.colors is None:
        return None
    is_spell = printed.is_spell(face)
    sizes = (face.power or "0", face.toughness or face.loyalty or "0")
    castable = "land" in traits or (face.mana_cost and "X" not in face.mana_cost)
    odd = "world" in traits or (is_spell and "legendary" in traits)
    if odd or '"' in card.name or card.name.startswith("A-"):
        return None
    if not castable or not all(map(str.isdecimal, sizes)):
        return None
    base = Profile(
        name=card.name,
        uses=frozenset(),
        colors=tuple(color for color in COLORS.values() if color in face.colors),
        types=tuple(sorted(traits & vocabulary.CARD_TYPES)),
        mana_value=mana_value(face.mana_cost),
        power=int(sizes[0]),
        toughness=int(sizes[1]),
    )
    dies = traits & {"creature", "planeswalker", "battle"} and not base.toughness
    if dies or base.mana_value > _DEAREST or {"land", "creature"} <= traits:
        return None
    if not _is_worth_reading(printed.simplified(face), traits, is_spell):
        return None
    abilities = printed.abilities_of(face)
    if not is_spell:
        return None if card.abridged else of_permanent(base, abilities, traits)
    return of_spell(base, abilities, whole=not card.abridged)


def _is_worth_reading(text: str, traits: frozenset[str], is_spell: bool) -> bool:
    """Spares an import the grammar's time on most cards. It only ever turns a card away."""
    if any(word in text.lower() for word in _ELSEWHERE):
        return False
    if is_spell:
        return "•" not in text and any(word in text.lower() for word in _ON_A_USEFUL_SPELL)
    sentences = [line for line in text.split("\n") if line.rstrip().endswith((".", '"'))]
    if any(s.startswith(("At ", "Whenever ")) and "Whenever ~" not in s for s in sentences):
        return False
    if "creature" not in traits or any(word in text.lower() for word in (*SHIELDS, " get -")):
        return True
    special = [each for each in sentences if not ("Add " in each or "~ can't b" in each)]
    return not special or (len(special) == 1 and "target" in special[0])
