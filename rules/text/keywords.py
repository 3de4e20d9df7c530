"""Keyword abilities, with their qualities and with what they stand for."""

import re
from collections.abc import Iterator
from functools import partial

from rules.abilities.ability import Ability, Instructions, Keyword, Stackable, Static
from rules.abilities.game_rules import (
    AdditionalCost,
    AlternativeCost,
    Can,
    PayWith,
    RuleEffect,
    SpecialAction,
)
from rules.abilities.instructions import If, Instruction
from rules.abilities.outline import revised
from rules.abilities.terms import (
    ANYTHING,
    Aspect,
    ChosenNumber,
    ChosenTrait,
    Compare,
    Measure,
    Not,
    Picked,
    Referent,
    Related,
    Relation,
    Shares,
    Sort,
    Stat,
    Test,
    Unread,
    X,
    every,
    places,
    some,
)
from rules.caching import bounded
from rules.text import (
    amounts,
    casting,
    costs,
    faces,
    meanings,
    nouns,
    qualifiers,
    references,
    signals,
    vocabulary,
)
from rules.text.cursor import Context, Cursor, Match, Table, whole
from rules.text.vocabulary import MANA, NAME

_COLORED = Compare(Stat(Measure.COLORS), ">=", 1)
_NAMED_RULES = (AdditionalCost, AlternativeCost, Can)


def _as_command(cost: str) -> str:
    items = (each.rstrip(".") for each in costs.items(cost))
    return " and ".join(f"pay {e}" if e.startswith("{") else e[0].lower() + e[1:] for e in items)


def _named(name: str, step: Instruction) -> Instruction:
    """So that "if its flashback cost was paid" can find it."""
    if isinstance(step, RuleEffect) and isinstance(step.rule, _NAMED_RULES):
        return step.but(rule=step.rule.but(name=name))
    return step


def _stands_for(line: str, name: str, words: str) -> Iterator[Stackable | Static]:
    label, _, rest = line.partition(": ")
    if label == "Pays":
        [step] = costs.read(rest, Context()).steps
        rule = PayWith(casting.CASTS_THIS, step, colored=name == "convoke")
        yield Static(words, (RuleEffect(rule),), None)
        return
    for ability in faces.read(rest if label == "Special" else line).abilities:
        if isinstance(ability, Stackable) and label == "Special" and ability.cost:
            action = RuleEffect(SpecialAction(ability.cost, ability.main.steps))
            yield Static(words, (If(ability.only_if, (action,)),), None)
        elif isinstance(ability, Stackable):
            yield ability.but(words=words, keyword=name)
        elif isinstance(ability, Static):
            yield ability.but(steps=revised(ability.steps, partial(_named, name)))


@bounded(2048, size=500_000)
def plain(name: str, words: str = "", number: str = "", cost: str = "", kind: str = "") -> Keyword:
    """A keyword with what it stands for, given whichever of the three it takes."""
    words = words or name
    found = Keyword(name, words, number=X if number == "X" else int(number) if number else None)
    if cost:
        found = found.but(cost=costs.read(cost.rstrip("."), Context()))
    if name in meanings.BUILT_IN:
        return found
    family = "landwalk" if name.endswith("walk") else name
    family = "typecycling" if name.endswith("cycling") and name != "cycling" else family
    terms = {
        "N": number,
        "COST": cost.rstrip("."),
        "PAY": _as_command(cost) if cost else "",
        "KIND": kind,
    }
    text = meanings.MEANINGS.get(family, "")
    needed = re.findall(r"\b(?:N|COST|PAY|KIND)\b", text)
    if not text or not all(terms[each] for each in needed):
        return found.but(means=_undefined(name, words))
    text = re.sub(r"\b(?:N|COST|PAY|KIND)\b", lambda match: terms[match[0]], text)
    return found.but(means=tuple(a for e in text.split("\n") for a in _stands_for(e, name, words)))


def _undefined(name: str, words: str) -> tuple[Stackable | Static, ...]:
    unread = Instructions(steps=(Unread(words),))
    if name in vocabulary.ACTIVATED_KEYWORDS or name.endswith("cycling"):
        return (Stackable("activated", words, unread, keyword=name),)
    if name in vocabulary.TRIGGERED_KEYWORDS:
        return (Stackable("triggered", words, unread, keyword=name),)
    return (Static(words, unread.steps),)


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
    ("(?:each of )?its colors", lambda m, c: Shares(Aspect.COLOR, Referent.BEARER)),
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


def _lower(words: str) -> str:
    return words.strip()[0].lower() + words.strip()[1:]


def _equip(match: Match, _: Cursor) -> tuple[Ability, ...]:
    """CR 702.6c, e: "Equip Knight" narrows the target, and "equip planeswalker" changes it."""
    quality = (match[1] or "").strip()
    if not re.search("creature|planeswalker", quality):
        quality = f"{quality} creature".strip()
    return (plain("equip", match[0].strip(), cost=match[2], kind=quality),)


def _of_lands(match: Match, _: Cursor) -> tuple[Ability, ...]:
    """ "Basic landcycling", "snow swampwalk"."""
    kind = f"{match[1].lower()} {match[2] if match[2] == 'land' else match[2].title()}"
    return (plain(match[2] + match[3], _lower(match[0]), cost=match[4] or "", kind=kind),)


def _with_kind(match: Match, _: Cursor) -> tuple[Ability, ...]:
    kind = " ".join(map(vocabulary.singular, match[2].split()))
    name = match[1].lower().split()[0]
    return (plain(name, _lower(match[0]), kind=kind),)


def _kickers(match: Match, _: Cursor) -> tuple[Ability, ...]:
    """CR 702.33b."""
    return tuple(plain("kicker", f"kicker {cost}", cost=cost) for cost in match.groups())


_COST = rf"(?: |—)({MANA}(?: or {MANA})?(?!\{{|, [A-Z]\w+ )|(?<=—)[^.]+)"
_ITEMS: Table[tuple[Ability, ...]] = (
    ("([Pp]rotection|[Hh]exproof) from", _shields),
    (r"§(\d+)", _quoted),
    (rf"[Ee]quip( [\w ,-]+?)?{_COST}", _equip),
    (rf"Kicker ({MANA}) and/or ({MANA})", _kickers),
    (r"([Aa]ffinity for|Champion an?) ((?:\w+ )??\w+)(?=$|[.,;])", _with_kind),
    (rf"Partner with ({NAME})", lambda m, c: (plain("partner with", _lower(m[0]), kind=m[1]),)),
    (r"Partner—[A-Za-z &]+|Friends forever", lambda m, c: (plain("partner", _lower(m[0])),)),
    (rf"Prototype ({MANA}) — \d+/\d+", lambda m, c: (plain("prototype", _lower(m[0]), cost=m[1]),)),
    (
        r"([Bb]asic|[Nn]onbasic|[Ll]egendary|[Ss]now|[Aa]rtifact) ([a-z]+)(walk"
        rf"|cycling)(?:{_COST})?",
        _of_lands,
    ),
)


def _item(cursor: Cursor) -> tuple[Ability, ...] | None:
    if found := cursor.first(_ITEMS):
        return found
    start = cursor.at
    name = vocabulary.keyword_at(cursor.rest.lstrip())
    if not name:
        return None
    cursor.at = cursor.text.lower().index(name, start) + len(name)
    if cursor.peek("from|counters?"):
        cursor.at = start
        return None
    terms = _TERMS.match(cursor.text, cursor.at)
    assert terms
    cursor.at = terms.end()
    kind = name.removesuffix("walk").removesuffix("cycling")
    kind = kind if kind == "land" else kind.title()
    return (
        plain(name, _lower(cursor.text[start : cursor.at]), terms[1] or "", terms[2] or "", kind),
    )


_TERMS = re.compile(rf"(?: (\d{{1,4}}|X)\b(?!/))?(?:{_COST})?")


def ability_list(cursor: Cursor) -> tuple[Ability, ...] | None:
    """ "Flying, ward {2}, and protection from red", as a grant states it."""
    found = _item(cursor)
    while found is not None:
        more = cursor.attempt(_item, after=",? ?and|[,;]|(?=§)")
        if more is None:
            break
        found += more
    return found


def counter(kind: str) -> tuple[Ability, ...]:
    """What a keyword counter gives."""
    return line(kind, Context()) or ()


def alternatives(cursor: Cursor) -> tuple[Ability, ...] | None:
    found: tuple[Ability, ...] = ()
    while more := cursor.attempt(_item, after=",? ?or|," if found else ""):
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
    first = vocabulary.keyword_at(text)
    if first and found is None and first in vocabulary.SHIELDS:
        return (Keyword(first, text, quality=Unread(text)),)
    rest = Static(text, (signals.unread(cursor.rest.strip(" .,")),))
    if found and re.match(r"[.,]", cursor.rest) and not faces.bears(cursor.rest):
        return (*found, rest)
    if found and isinstance(last := found[-1], Keyword):
        if last.name in vocabulary.SHIELDS and "." not in text:
            return (*found[:-1], last.but(words=text, quality=Unread(text)))
        if "." not in text and ":" not in text and not faces.bears(cursor.rest):
            means = _undefined(last.name, last.words + cursor.rest)
            return (*found[:-1], last.but(words=last.words + cursor.rest, means=means))
    return None
