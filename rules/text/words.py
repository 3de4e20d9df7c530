"""The single words of a description: "nonblack", "attacking", "Goblin", "card"."""

import re
from typing import NamedTuple

from rules.abilities.terms import (
    ANYTHING,
    Aspect,
    Compare,
    Counters,
    Designated,
    Designation,
    InZone,
    Measure,
    Not,
    Referent,
    Related,
    Relation,
    Sort,
    Stat,
    Status,
    Test,
    Trait,
    Unrecorded,
    every,
    some,
)
from rules.game.position import Zone
from rules.text import vocabulary
from rules.text.cursor import Cursor


class Word(NamedTuple):
    text: str  # singular
    test: Test
    noun: bool
    plural: bool = False


def subtype(word: str) -> Trait:
    return Trait(Aspect.SUBTYPE, word)


def card_type(word: str) -> Trait:
    return Trait(Aspect.TYPE, word)


_COLOR_COUNT = Stat(Measure.COLORS)
_ENCHANTED = Related(Relation.ATTACHMENTS, subtype("Aura"))
_EQUIPPED = Related(Relation.ATTACHMENTS, subtype("Equipment"))
_HAS_COUNTER = Compare(Counters(None), ">=", 1)

ADJECTIVES: dict[str, Test] = {
    **{color: Trait(Aspect.COLOR, color) for color in vocabulary.COLORS},
    **{word: Trait(Aspect.SUPERTYPE, word) for word in vocabulary.SUPERTYPES},
    "colorless": Compare(_COLOR_COUNT, "=", 0),
    "colored": Compare(_COLOR_COUNT, ">=", 1),
    "monocolored": Compare(_COLOR_COUNT, "=", 1),
    "multicolored": Compare(_COLOR_COUNT, ">=", 2),
    "historic": some(card_type("artifact"), Trait(Aspect.SUPERTYPE, "legendary"), subtype("Saga")),
    "tapped": Status.TAPPED,
    "untapped": Not(Status.TAPPED),
    "attacking": Status.ATTACKING,
    "blocking": Status.BLOCKING,
    "blocked": Status.BLOCKED,
    "unblocked": Status.UNBLOCKED,
    "face-down": Status.FACE_DOWN,
    "face-up": Not(Status.FACE_DOWN),
    "transformed": Status.TRANSFORMED,
    "goaded": Status.GOADED,
    "enchanted": _ENCHANTED,
    "equipped": _EQUIPPED,
    # CR 700.9: only its controller's Auras count, and whose an Aura is can differ.
    "modified": some(_HAS_COUNTER, _EQUIPPED, Related(Relation.OWN_AURAS, ANYTHING)),
    "exiled": InZone(Zone.EXILE),
    "suspended": every(
        InZone(Zone.EXILE), Trait(Aspect.KEYWORD, "suspend"), Compare(Counters("time"), ">=", 1)
    ),
    "monstrous": Designated("monstrosity", "+1/+1"),  # CR 701.37a
    "renowned": Designated("renown", "+1/+1"),  # CR 702.112a
    "activated": Sort.ACTIVATED,
    "triggered": Sort.TRIGGERED,
    "loyalty": Sort.LOYALTY,
    **{
        word: Designation(word)
        for word in (
            "suspected",
            "saddled",
            "kicked",
            "paired",
            "foretold",
            "plotted",
            "prepared",
            "solved",
        )
    },
    "unpaired": Not(Designation.PAIRED),
    "stickered": Unrecorded("what is stickered"),
}
NOUNS: dict[str, Test] = {
    **{word: card_type(word) for word in vocabulary.CARD_TYPES},
    "permanent": some(*map(card_type, sorted(vocabulary.PERMANENT_TYPES))),
    "card": Sort.CARD,
    "token": Sort.TOKEN,
    "spell": every(InZone(Zone.STACK), Sort.SPELL),
    "ability": every(InZone(Zone.STACK), Sort.ABILITY),
    "source": ANYTHING,
    "player": Sort.PLAYER,
    "opponent": every(Sort.PLAYER, Referent.OPPONENT),
    "outlaw": some(*map(subtype, sorted(vocabulary.OUTLAWS))),
    "commander": Designation.COMMANDER,
}
# Capitals that only begin a sentence, or that are part of a longer name.
_NOT_A_SUBTYPE = re.compile(
    r"(?:A|An|The|All|Each|Other|Another|Any|That|Those|These|This|They|Their|It|Its|You|Your|If"
    r"|Then|Otherwise|Instead|Also|Both|He|She|His|Her|No|Target|Until|There|Damage|Combat"
    r"|Ring-bearers?|X|Y)"
    r"|\w+ed|\w+(?<!l)ing|[\w-]+-[a-z]+"
)


def is_known(word: str) -> bool:
    return _common(word.lower()) is not None


def _common(text: str) -> Word | None:
    if text in ADJECTIVES:
        return Word(text, ADJECTIVES[text], noun=False)
    base = vocabulary.singular(text)
    if base in NOUNS:
        return Word(base, NOUNS[base], noun=True, plural=base != text)
    if text.startswith("non") and (inner := _common(text[3:].removeprefix("-"))):
        return Word(text, Not(inner.test), noun=False)
    return None


def word(cursor: Cursor) -> Word | None:
    if match := cursor.take(r"(\d{1,3})/(\d{1,3})"):
        power, toughness = Stat(Measure.POWER), Stat(Measure.TOUGHNESS)
        size = every(Compare(power, "=", int(match[1])), Compare(toughness, "=", int(match[2])))
        return Word(match[0].strip(), size, noun=False)
    match = cursor.peek(r"(Time Lords?|Urza's|[A-Za-z][\w-]*(?:'(?!s\b)\w+)?)")
    if not match:
        return None
    text = match[1]
    found = _common(text[0].lower() + text[1:])
    if not found and (proper := re.fullmatch(r"([Nn]on-)?([A-Z].*)", text)):
        if _NOT_A_SUBTYPE.fullmatch(proper[2]):
            return None
        base = vocabulary.singular(proper[2])
        test = Not(subtype(base)) if proper[1] else subtype(base)
        found = Word(base, test, noun=not proper[1], plural=base != proper[2])
    if found:
        cursor.at = match.end()
    return found
