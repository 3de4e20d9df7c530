"""From a card to its profile."""

from dataclasses import replace

from quiz.variations.cards.effects import Effect, effects_of, resizing
from quiz.variations.cards.inert import SHIELDS
from quiz.variations.cards.kinds import Printed
from quiz.variations.cards.permanents import of_permanent
from quiz.variations.cards.profiles import Profile, Use
from quiz.variations.cards.spells import of_spell
from rules.abilities.ability import Stackable
from rules.abilities.continuous import ModifyPT
from rules.cards import COLORS, Card, mana_value
from rules.state import printed
from rules.text import vocabulary

_DEAREST = 7  # a mana value; dearer cards would need an unlikely game
# Of the digital game, and of variants that a tournament judge doesn't meet.
_ELSEWHERE = ("conjure", "perpetual", "draft", "sticker", "{tk}", "attraction")
_ON_A_USEFUL_SPELL = ("target", "all creatures", "each creature", "sacrifices", *SHIELDS)


def profile(card: Card) -> Profile | None:
    """None unless every word on the card is understood, or can't matter in its uses."""
    if not is_ordinary(card):
        return None
    face, base = card.faces[0], _facts(card)
    traits, is_spell = printed.traits_of(face.type_line), printed.is_spell(face)
    sized = all(each.isdecimal() for each in (face.power, face.toughness, face.loyalty) if each)
    dies = traits & {"creature", "planeswalker", "battle"} and not base.toughness
    if dies or not sized or {"land", "creature"} <= traits:
        return None
    if not _is_worth_reading(printed.simplified(face), traits, is_spell):
        return None
    abilities = printed.abilities_of(face)
    if not is_spell:
        return None if card.abridged else of_permanent(base, abilities, traits)
    return of_spell(base, abilities, whole=not card.abridged)


def profile_of_any(card: Printed) -> Profile:
    """For a card of a track's own kind, whatever its text."""
    if found := profile(card.card):
        return found
    main = card.abilities[-1] if card.abilities else None
    stackable = next(card.each(Stackable), None)
    boost = next(card.each(ModifyPT), None)
    effects: tuple[Effect, ...] = ()
    if isinstance(main, Stackable) and main.kind == "spell":
        effects = effects_of(main.main.steps)
    elif boost and isinstance(boost.power, int) and isinstance(boost.toughness, int):
        effects = (resizing(boost.power, boost.toughness),)
    return replace(
        _facts(card.card),
        uses=frozenset([Use.INSTANT] * ("instant" in card.traits or "flash" in card.keywords)),
        ability=stackable.words if stackable else "",
        targets=tuple(each.words for each in stackable.main.requirements) if stackable else (),
        effects=effects,
    )


def is_ordinary(card: Card) -> bool:
    """A judge might meet it, and a scenario can show it without saying more."""
    face = card.faces[0]
    traits = printed.traits_of(face.type_line)
    one_faced = card.layout == "normal" or "battle" in traits
    if not (card.paper and one_faced) or card.withdrawn or face.text is None or face.colors is None:
        return False
    castable = "land" in traits or (face.mana_cost and "X" not in face.mana_cost)
    odd = "world" in traits or (printed.is_spell(face) and "legendary" in traits)
    if odd or not castable or '"' in card.name or card.name.startswith("A-"):
        return False
    foreign = any(word in face.text.lower() for word in _ELSEWHERE)
    return not foreign and mana_value(face.mana_cost) <= _DEAREST


def _facts(card: Card) -> Profile:
    face = card.faces[0]
    power, toughness = face.power or "", face.toughness or face.loyalty or ""
    return Profile(
        name=card.name,
        uses=frozenset(),
        colors=tuple(color for color in COLORS.values() if color in (face.colors or ())),
        types=tuple(sorted(printed.traits_of(face.type_line) & vocabulary.CARD_TYPES)),
        mana_value=mana_value(face.mana_cost),
        power=int(power) if power.isdecimal() else 0,
        toughness=int(toughness) if toughness.isdecimal() else 0,
    )


def _is_worth_reading(text: str, traits: frozenset[str], is_spell: bool) -> bool:
    """Spares an import the grammar's time on most cards. It only ever turns a card away."""
    if is_spell:
        return "•" not in text and any(word in text.lower() for word in _ON_A_USEFUL_SPELL)
    sentences = [line for line in text.split("\n") if line.rstrip().endswith((".", '"'))]
    if any(s.startswith(("At ", "Whenever ")) and "Whenever ~" not in s for s in sentences):
        return False
    if "creature" not in traits or any(word in text.lower() for word in (*SHIELDS, " get -")):
        return True
    special = [each for each in sentences if not ("Add " in each or "~ can't b" in each)]
    return not special or (len(special) == 1 and "target" in special[0])
