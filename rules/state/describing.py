"""An entity's characteristics as plain values, and the doubts about them."""

from rules.abilities.ability import Ability, Keyword
from rules.abilities.terms import Aspect
from rules.cards import COLORS
from rules.characteristics import EVERY_TYPE, Characteristics
from rules.game.position import Zone
from rules.state import measuring, values
from rules.state.entity import Entity
from rules.state.values import Span
from rules.text import plain, vocabulary
from rules.truth import Doubt, presumed

# The order of a type line.
_TYPES = ("kindred", "enchantment", "artifact", "land", "planeswalker", "battle", "creature")
_MANA = {"Plains": "W", "Island": "U", "Swamp": "B", "Mountain": "R", "Forest": "G"}


def characteristics(it: Entity) -> Characteristics:
    held = [each.ability for each in it.abilities if presumed(each.certain)]
    sized = _has_size(it)
    return Characteristics(
        name=" // ".join(it.base.names) or None,
        controller=it.controller,
        supertypes=tuple(it.words(Aspect.SUPERTYPE)),
        types=tuple(sorted(it.words(Aspect.TYPE), key=lambda w: w in _TYPES and _TYPES.index(w))),
        subtypes=_subtypes(it),
        colors=tuple(letter for letter, color in COLORS.items() if color in it.traits),
        mana_value=values.presumed(measuring.mana_value_of(it)),
        power=(values.presumed(it.power) or 0) if sized else None,  # CR 208.5
        toughness=(values.presumed(it.toughness) or 0) if sized else None,
        keywords=tuple(dict.fromkeys(_keyword(each) for each in held if isinstance(each, Keyword))),
        abilities=(*(words_of(each) for each in held if each.words), *mana_abilities(it)),
        unsure=frozenset(doubts(it)),
    )


def words_of(ability: Ability) -> str:
    words = plain.readable(ability.words)
    return words[:1].upper() + words[1:]


def mana_abilities(it: Entity) -> list[str]:
    """CR 305.6: those of its basic land types, which only layer 6 can take away."""
    if "land" not in it.traits or presumed(it.lost_all):
        return []
    return [f"{{T}}: Add {{{mana}}}." for kind, mana in _MANA.items() if kind in it.traits]


def _keyword(keyword: Keyword) -> str:
    """CR 702.11d: "hexproof from" isn't hexproof."""
    partial = keyword.name == "hexproof" and keyword.quality is not None
    return "hexproof from" if partial else keyword.name


def _has_size(it: Entity) -> bool:
    """CR 208.3."""
    printed = it.place is not Zone.BATTLEFIELD and it.base.power is not None
    return printed or "creature" in it.traits


def _subtypes(it: Entity) -> tuple[str, ...]:
    line = it.base.type_line
    words = sorted(it.words(Aspect.SUBTYPE), key=lambda word: f"{line} {word}".index(word))
    if vocabulary.EVERY_CREATURE_TYPE in words:
        return (*(word for word in words if vocabulary.type_of(word) != "creature"), EVERY_TYPE)
    return tuple(words)


def doubts(it: Entity) -> dict[str, Doubt]:
    """For each field of its characteristics that is in doubt, why."""
    blurs = [it.doubts.get(aspect) for aspect in (Aspect.KEYWORD, Aspect.SHIELD, Aspect.WARD)]
    sure = {each.ability for each in it.abilities if each.certain is True}
    unsure = [each for each in it.abilities if each.ability not in sure]
    creature = it.has("creature", Aspect.TYPE)
    sized = _has_size(it)
    stripped = "land" in it.traits and it.lost_all
    causes: dict[str, list[object]] = {
        "name": [it.doubts.get(Aspect.NAME)],
        "controller": [it.doubts.get(Aspect.CONTROL), it.controller or _no_controller(it)],
        "supertypes": [it.doubt_about(Aspect.SUPERTYPE)],
        "types": [it.doubt_about(Aspect.TYPE)],
        "subtypes": [it.doubt_about(Aspect.SUBTYPE)],
        "colors": [it.doubt_about(Aspect.COLOR)],
        "mana_value": [measuring.mana_value_of(it)],
        "power": [creature, sized and it.power],
        "toughness": [creature, sized and it.toughness],
        "keywords": [*blurs, *(e.certain for e in unsure if isinstance(e.ability, Keyword))],
        "abilities": [
            *blurs,
            *(each.certain for each in unsure),
            stripped,
            "land" in it.traits and it.doubt_about(Aspect.SUBTYPE),
        ],
    }
    return {
        field: cause.doubt if isinstance(cause, Span) else cause
        for field, found in causes.items()
        for cause in reversed(found)
        if isinstance(cause, Doubt | Span)
    }


def _no_controller(it: Entity) -> Doubt:
    return Doubt(lambda: f"The record doesn't say who controls {it.label}.")
