"""Keyword abilities, with their qualities and with what those that matter here stand for."""

import re
from dataclasses import replace

from rules.text import amounts, faces, nouns, qualifiers, references, vocabulary
from rules.text.abilities import Ability, Keyword, Stackable, Static
from rules.text.cursor import Context, Cursor, Match, Table, whole
from rules.text.terms import (
    ANYTHING,
    Aspect,
    ChosenNumber,
    ChosenTrait,
    Compare,
    Measure,
    Not,
    Picked,
    Related,
    Relation,
    Role,
    Shares,
    Sort,
    Stat,
    Test,
    Unread,
    every,
    places,
    some,
)
from rules.text.vocabulary import KEYWORD

_COSTS = r"(?:\{[^}]{1,5}\})+"
_COLORED = Compare(Stat(Measure.COLORS), ">=", 1)

# Our own short statement of what each stands for (CR 702); N is its number or quality.
_MEANINGS = {
    "equip": "Cost: Attach ~ to target N you control.",
    "fortify": "Cost: Attach ~ to target land you control.",
    "reconfigure": "Cost: Attach ~ to another target creature you control.\nCost: Unattach ~.\n"
    "As long as ~ is attached to a permanent, ~ isn't a creature.",
    "reinforce": "Cost: Put counters on target creature.",
    "scavenge": "Cost: Put counters on target creature.",
    "crew": "Cost: ~ becomes an artifact creature until end of turn.",
    "modular": "When ~ dies, put its counters on target artifact creature.",
    "soulshift": "When ~ dies, return target Spirit card with mana value N or less from your "
    "graveyard to your hand.",
    "provoke": "When ~ attacks, untap target creature defending player controls.",
    "haunt": "When ~ dies, choose target creature.",
    "mentor": "When ~ attacks, choose target attacking creature with lesser power.",
    "partner with": "When ~ enters, target player may search.",
    "backup": "When ~ enters, put counters on target creature.",
    "prowess": "When you cast a spell, ~ gets +1/+1 until end of turn.",
    "bushido": "When ~ blocks, ~ gets +N/+N until end of turn.",
    "exalted": "When a creature you control attacks alone, it gets +1/+1 until end of turn.",
    "battle cry": "When ~ attacks, other attacking creatures get +1/+0 until end of turn.",
    "flanking": "When a creature blocking ~ blocks, it gets -1/-1 until end of turn.",
    **dict.fromkeys(
        ("rampage", "melee", "enlist", "frenzy"),
        "When ~ attacks, ~ gets +1/+0 for each bonus until end of turn.",
    ),
    "unearth": "Cost: Return ~ to the battlefield. It gains haste.",
    "living metal": "During your turn, ~ is an artifact creature in addition to its other types.",
    "impending": "As long as its impending cost was paid and ~ has a time counter on it, "
    "~ isn't a creature.",
    "riot": "As long as ~ has no +1/+1 counters on it, ~ has haste.",
    "dash": "As long as its dash cost was paid, ~ has haste.",
    "blitz": "As long as its blitz cost was paid, ~ has haste.",
}


def _meaning(name: str, words: str, value: str) -> tuple[Stackable | Static, ...]:
    base = "cycling" if name.endswith("cycling") else name
    found: list[Stackable | Static] = []
    if name in _MEANINGS:
        text = re.sub(r"\bN\b", lambda _: value, _MEANINGS[name])
        for ability in faces.read(text).abilities:
            if isinstance(ability, Stackable):
                found.append(replace(ability, words=words, keyword=name))
            elif isinstance(ability, Static):
                found.append(ability)
    if not any(isinstance(each, Stackable) for each in found):
        if base in vocabulary.ACTIVATED_KEYWORDS:
            found.append(Stackable("activated", words, keyword=name))
        elif base in vocabulary.TRIGGERED_KEYWORDS:
            found.append(Stackable("triggered", words, keyword=name))
    return tuple(found)


def plain(name: str, words: str = "", value: str = "X") -> Keyword:
    return Keyword(name, words or name, means=_meaning(name, words or name, value))


def _colors_of(_: Match, cursor: Cursor) -> Test | None:
    other = references.particular(cursor) or nouns.group(cursor)
    return other and Shares(Aspect.COLOR, other)


def _each_of(_: Match, cursor: Cursor) -> Test | None:
    other = references.particular(cursor)
    return Shares(Aspect.COLOR, other) if other and cursor.take("'s colors") else None


_QUALITIES: Table[Test] = (
    ("everything", lambda m, c: ANYTHING),
    ("each color(?! that| with| among)|all colors", lambda m, c: _COLORED),
    (
        "the color of (?:your|its controller's|their) choice|the (?:last )?chosen color|that color",
        lambda m, c: ChosenTrait("color"),
    ),
    ("the chosen (?:card )?type|the card type of your choice", lambda m, c: ChosenTrait("type")),
    ("the chosen (?:card )?name", lambda m, c: ChosenTrait("name")),
    ("(?:each of )?its colors", lambda m, c: Shares(Aspect.COLOR, Role.BEARER)),
    ("(?:each color among|the colors of)", _colors_of),
    ("each of", _each_of),
    ("mana value", lambda m, c: amounts.compared(c, Stat(Measure.MANA_VALUE))),
    ("(odd|even) mana values", lambda m, c: qualifiers.parity(m[1])),
    ("each mana value of the chosen quality", lambda m, c: qualifiers.chosen_parity()),
    (
        "each mana value other than the chosen number",
        lambda m, c: Not(Compare(Stat(Measure.MANA_VALUE), "=", ChosenNumber("number"))),
    ),
    ("activated and triggered abilities", lambda m, c: Sort.ABILITY),
)


def _quality(cursor: Cursor, name: str) -> Keyword | None:
    start = cursor.at
    test = cursor.first(_QUALITIES)
    who = None
    if not test:
        cursor.take("each of")
        who = references.player(cursor)
        if not who or places(who) != {Sort.PLAYER}:
            cursor.at, who = start, None
            test = nouns.quality(cursor)
    test = Related(Relation.CONTROLLER, who) if who else test
    if not test:
        return None
    words = f"{name} from {cursor.text[start : cursor.at].strip()}"
    return Keyword(name, words, quality=test, from_player=bool(who))


def _shields(match: Match, cursor: Cursor) -> tuple[Ability, ...] | None:
    """CR 702.11f, 702.16g: "from A and from B" is two abilities."""
    name = match[1].lower()
    found: list[Ability] = []
    link = ""
    while shield := cursor.attempt(lambda c: _quality(c, name), after=link):
        found.append(shield)
        link = ",? ?and from|, from|,(?: and)?(?= (?:artifact|creature|enchantment)s(?:,|$))"
    if not found:
        return None
    if other := cursor.attempt(lambda c: _quality(c, name), after="or from"):
        first = found.pop()  # one or the other, as the player chooses
        assert isinstance(first, Keyword) and first.quality and other.quality
        picked = Picked(vocabulary.singular(first.words.split()[-1]))
        either = some(every(first.quality, picked), every(other.quality, Not(picked)))
        found.append(Keyword(name, f"{first.words} or {other.words}", quality=either))
    return tuple(found)


def _quoted(match: Match, cursor: Cursor) -> tuple[Ability, ...] | None:
    quotes = cursor.context.quotes
    return faces.read(quotes[int(match[1])]).abilities if int(match[1]) < len(quotes) else None


def _equip(match: Match, _: Cursor) -> tuple[Ability, ...]:
    """CR 702.6c, e: "Equip Knight" narrows the target, and "equip planeswalker" changes it."""
    quality = (match[1] or "").strip()
    if not re.search("creature|planeswalker", quality):
        quality = f"{quality} creature".strip()
    return (plain("equip", match[0].strip(), quality),)


def _simple(match: Match, _: Cursor) -> tuple[Ability, ...]:
    words = match[0].strip()
    return (plain(match[1].lower(), words[0].lower() + words[1:], match[2] or "X"),)


_ITEMS: Table[tuple[Ability, ...]] = (
    ("([Pp]rotection|[Hh]exproof) from", _shields),
    (r"§(\d+)", _quoted),
    (rf"[Ee]quip( [\w ,-]+?)?(?: {_COSTS}(?: or {_COSTS})?|—[^.]+)", _equip),
    (
        rf"((?i:{KEYWORD}))(?! from| counter)(?: (\d+|X))?(?:[ —]{_COSTS}|—[^.]+)?",
        _simple,
    ),
)


def ability_list(cursor: Cursor) -> tuple[Ability, ...] | None:
    """ "Flying, ward {2}, and protection from red", as a grant states it."""
    found = cursor.first(_ITEMS)
    while found is not None:
        more = cursor.attempt(lambda c: c.first(_ITEMS), after=",? ?and|[,;]|(?=§)")
        if more is None:
            break
        found += more
    return found


def counter(kind: str) -> tuple[Ability, ...]:
    """What a keyword counter gives."""
    return line(kind, Context()) or ()


def alternatives(cursor: Cursor) -> tuple[Ability, ...] | None:
    found: tuple[Ability, ...] = ()
    while more := cursor.attempt(lambda c: c.first(_ITEMS), after=",? ?or|," if found else ""):
        found += more
    return found or None


def line(text: str, context: Context) -> tuple[Ability, ...] | None:
    """A paragraph that is nothing but keywords."""
    if text.startswith("Enchant "):
        words = text.removeprefix("Enchant ").rstrip(".")
        test = whole(nouns.noun_phrase, words, context) or Unread(words)
        return (Keyword("enchant", f"enchant {words}", quality=test),)
    cursor = Cursor(text, context)
    found = ability_list(cursor)
    if found is not None and cursor.done:
        return found
    # Keywords with terms of their own: "Splice onto Arcane {1}", "Equip {2}. Activate only once."
    first = re.match(rf"(?i:{KEYWORD})(?![\w-])", text)
    if first and found is None and first[0].lower() in vocabulary.SHIELDS:
        return (Keyword(first[0].lower(), text, quality=Unread(text)),)
    if found and re.match(r"[.,]", cursor.rest) and not faces.bears(cursor.rest):
        return found
    if found and isinstance(last := found[-1], Keyword):
        if last.name in vocabulary.SHIELDS and "." not in text:
            return (*found[:-1], replace(last, words=text, quality=Unread(text)))
        if "." not in text and ":" not in text and not faces.bears(cursor.rest):
            return (*found[:-1], replace(last, words=last.words + cursor.rest))
    return None
