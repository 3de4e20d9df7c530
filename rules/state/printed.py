"""A card's own characteristics, for the face or halves in use."""

import re

from rules.abilities.ability import Ability, Keyword
from rules.abilities.terms import Aspect
from rules.caching import bounded
from rules.cards import COLORS, Card, Face, mana_value, straighten
from rules.state.entity import CHARACTERISTICS, Copiable, Doubts, Held, statics_of
from rules.state.values import Span, Value
from rules.text import faces, plain, vocabulary
from rules.truth import Doubt

# Costs that change what a card is while it is a spell, and perhaps afterwards.
RESHAPING_COSTS = frozenset({"overload", "cleave", "prototype", "bestow"})


def with_abilities(base: Copiable, abilities: tuple[Ability, ...]) -> Copiable:
    held = (*base.abilities, *map(Held, abilities))
    traits = base.traits
    if any(isinstance(each, Keyword) and each.name == "changeling" for each in abilities):
        traits |= {vocabulary.EVERY_CREATURE_TYPE}  # CR 702.73a
    statics = any(statics_of(each.ability) for each in held)
    return base._replace(abilities=held, traits=traits, has_statics=statics)


def unknown(doubt: Doubt, names: tuple[str, ...] = ()) -> Copiable:
    number = Span(doubt)
    doubts: Doubts = dict.fromkeys((*CHARACTERISTICS, Aspect.NAME), doubt)
    return Copiable(names, power=number, toughness=number, doubts=doubts, unknown=doubt)


def doubted(
    base: Copiable, doubt: Doubt, aspects: tuple[Aspect, ...] = (*CHARACTERISTICS, Aspect.NAME)
) -> Copiable:
    """It has no abilities but its own, and perhaps not those."""
    held = tuple(each._replace(certain=doubt) for each in base.abilities)
    if Aspect.TYPE in aspects:
        base = base._replace(power=Span(doubt), toughness=Span(doubt))
    return base._replace(abilities=held, doubts={**base.doubts, **dict.fromkeys(aspects, doubt)})


def traits_of(type_line: str) -> frozenset[str]:
    types, _, subtypes = straighten(type_line).partition("—")
    words = types.lower().replace("tribal", "kindred").split()
    known = (word for word in words if word in vocabulary.CARD_TYPES | vocabulary.SUPERTYPES)
    return frozenset((*known, *re.findall(r"Time Lord|\S+", subtypes)))


def simplified(face: Face, costs: frozenset[str] = frozenset()) -> str:
    text = plain.simplify(face.text or "", face.name, face.type_line)
    text = plain.without_brackets(text, cleaved="cleave" in costs)
    return plain.overloaded(text) if "overload" in costs and "Overload" in text else text


def is_spell(face: Face) -> bool:
    return "Instant" in face.type_line or "Sorcery" in face.type_line


def abilities_of(face: Face, costs: frozenset[str] = frozenset()) -> tuple[Ability, ...]:
    return faces.read(simplified(face, costs), is_spell(face)).abilities


def _size(printed: str | None, face: Face) -> Value | None:
    if printed is None:
        return None
    if re.fullmatch(r"[+-]?[0-9]+", printed):
        return int(printed)
    doubt = Doubt(f"The engine can't tell what {printed} stands for on {face.name}.")
    rest = re.search(r"[0-9]+", printed)
    return Span(doubt, presumed=int(rest[0]) if rest else 0)


@bounded(256, size=500_000)
def of_face(face: Face, costs: frozenset[str] = frozenset()) -> Copiable:
    if face.text is None:
        return unknown(Doubt(f"The card data has no text for {face.name}."), (face.name,))
    cost, colors = face.mana_cost, face.colors
    power, toughness = face.power, face.toughness
    prototype = plain.prototype(face.text) if "prototype" in costs else None
    if prototype:  # CR 718.3b
        cost, power, toughness = prototype
        colors = frozenset(COLORS[letter] for letter in cost if letter in COLORS)
    base = Copiable(
        names=(face.name,),
        traits=traits_of(face.type_line) | (colors or frozenset()),
        mana_cost=cost,
        mana_value=mana_value(cost),
        power=_size(power, face),
        toughness=_size(toughness, face),
        type_line=face.type_line,
    )
    if colors is None:
        doubt = Doubt(f"The card data has no colours for {face.name}.")
        base = base._replace(doubts={Aspect.COLOR: doubt})
    base = with_abilities(base, abilities_of(face, costs))
    if power is not None and (text := plain.as_a_creature(face.text)):
        base = with_abilities(base, faces.read(text).abilities)
    if "bestow" in costs and any(
        getattr(e.ability, "name", "") == "bestow" for e in base.abilities
    ):  # CR 702.103b
        kept = base.traits & (vocabulary.COLORS | vocabulary.SUPERTYPES)
        base = base._replace(traits=kept | {"enchantment", "Aura"})
        base = with_abilities(base, faces.read("Enchant creature").abilities)
    return base


def _combined(card: Card, costs: frozenset[str]) -> Copiable:
    """CR 709.4: both halves of a split card."""
    halves = [of_face(face, costs) for face in card.faces]
    names = tuple(face.name for face in card.faces)
    if missing := next((half for half in halves if half.unknown is not None), None):
        return missing._replace(names=names)
    cost = "".join(half.mana_cost for half in halves)
    traits = frozenset[str]().union(*(half.traits for half in halves))
    text = "\n".join(simplified(face, costs) for face in card.faces)
    abilities = faces.read(text, is_spell(card.faces[0])).abilities
    return with_abilities(Copiable(names, traits, (), cost, mana_value(cost)), abilities)


@bounded(4096, size=3_000_000)
def printed(
    card: Card, face: str | None, whole: bool = False, costs: frozenset[str] = frozenset()
) -> Copiable:
    """`whole` is for a split card that is fused, or off the stack."""
    if whole and card.layout == "split":
        return _combined(card, costs)
    shown = card.face(face)
    if shown is None:
        return unknown(Doubt(f"{card.name} has no face named {face}."))
    base = of_face(shown, costs)
    front = card.faces[0]
    if shown is not front and card.layout == "transform":  # CR 202.3b
        base = base._replace(mana_value=mana_value(front.mana_cost))
    if shown is not front and card.layout == "flip":  # CR 710.1c
        base = base._replace(mana_cost=front.mana_cost, mana_value=mana_value(front.mana_cost))
    if card.layout == "meld" and not shown.mana_cost and "land" not in base.traits:  # CR 202.3c
        doubt = Doubt(f"The card data doesn't give the mana value of the melded {card.name}.")
        base = base._replace(mana_value=Span(doubt, 0))
    return base
