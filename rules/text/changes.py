"""What a sentence says of its subject: "gets +1/+1", "has hexproof", "is a blue Frog"."""

import re
from typing import TypeAlias

from rules.abilities.continuous import (
    AttachedOnlyTo,
    BecomeCopy,
    CantBeAttached,
    CantBeCountered,
    CantBeTargeted,
    Change,
    ChangeTraits,
    Gain,
    Lose,
    ModifyPT,
    PhaseOut,
    Rename,
    SetPT,
    TargetDespite,
)
from rules.abilities.terms import (
    ANYTHING,
    Amount,
    Aspect,
    Not,
    Referent,
    Related,
    Relation,
    Scaled,
    Sort,
    Test,
    Trait,
    Unread,
    every,
    some,
)
from rules.text import amounts, copying, keywords, nouns, references, selections, vocabulary, words
from rules.text.cursor import Cursor, Match, Table
from rules.text.vocabulary import COLOR, EVERY_CREATURE_TYPE, KEYWORD

Changes: TypeAlias = tuple[Change, ...]
_SIZE = r"(\d{1,4}|X)/(\d{1,4}|X)"
_AMOUNT_ENDS = r"$|[.,]|until|and|for as long|as long|instead|if"


def _value(digits: str, cursor: Cursor) -> Amount:
    return cursor.context.x if digits == "X" else int(digits)


def any_amount(cursor: Cursor, counting: bool = False) -> Amount:
    """An amount or, if it can't be read whole, its words: either way only a number is at stake."""
    start = cursor.at
    found = cursor.attempt(amounts.counted if counting else amounts.amount)
    if found is not None and cursor.peek(_AMOUNT_ENDS):
        return found
    cursor.at = start
    rest = cursor.take(r".+?(?=$|\.| until | and (?:has|have|gains?|can't|is|its toughness)\b)")
    return Unread(rest[0].strip() if rest else "")


def _modify(match: Match, cursor: Cursor) -> Changes:
    each = any_amount(cursor, counting=True) if cursor.take("for (?:each(?: of)?|every)") else None

    def scaled(sign: str, digits: str) -> Amount:
        times = -1 if sign == "-" else 1
        if digits == "X":
            return Scaled(cursor.context.x, times) if each is None else Unread(match[0])
        times *= int(digits)
        return times if each is None or not times else Scaled(each, times)

    return (ModifyPT(scaled(match[1], match[2]), scaled(match[3], match[4])),)


def _both_equal(_: Match, cursor: Cursor) -> Changes:
    value = any_amount(cursor)
    return (SetPT(value, value),)


_BASE: Table[Changes] = (
    (f"base power and toughness {_SIZE}", lambda m, c: (SetPT(_value(m[1], c), _value(m[2], c)),)),
    ("(?:base )?power and (?:base )?toughness each equal to", _both_equal),
    (r"base power (\d+)", lambda m, c: (SetPT(int(m[1]), None),)),
    (r"base toughness (\d+)", lambda m, c: (SetPT(None, int(m[1])),)),
)


def _granted(cursor: Cursor) -> Changes | None:
    if cursor.take("your choice of"):
        options = keywords.alternatives(cursor)
        return (Gain(options, one_of=True),) if options else None
    if cursor.take("all creature types"):
        return (ChangeTraits(Aspect.SUBTYPE, frozenset({EVERY_CREATURE_TYPE})),)
    if size := cursor.first(_BASE):
        return size
    abilities = keywords.ability_list(cursor)
    return None if abilities is None else (Gain(abilities),)


def grants(cursor: Cursor) -> Changes | None:
    found: Changes = ()
    while more := cursor.attempt(_granted, after=",? ?and|," if found else ""):
        found += more
    return found or None


_ALL_ABILITIES = (
    "all other card types and abilities|all (?:other )?abilities(?! except)"
    "(?:, card types, and creature types| and card types)?"
)


def _lose(verb: Match, cursor: Cursor) -> Changes | None:
    if cursor.take(_ALL_ABILITIES):
        return (Lose(),)
    if re.search(r"(?:\bis|'s|becomes) an? ", cursor.text[: verb.start()]) and cursor.take(
        "all other card types(?: and creature types)?"
    ):
        return ()  # `become` has replaced them
    if match := cursor.take("all (creature|land) types( and abilities)?"):
        types = ChangeTraits(Aspect.SUBTYPE, remove=frozenset({match[1]}))
        return (types, Lose()) if match[2] else (types,)
    listed = cursor.take(rf"(?:{KEYWORD})(?:(?:,? and|,? or|,) (?:{KEYWORD}))*(?! from)")
    if not listed or (" or " in listed[0] and "can't" not in verb[0]):
        return None
    return (Lose(frozenset(re.findall(rf"\b(?:{KEYWORD})\b", listed[0])), "can't" in verb[0]),)


_CHOSEN: Table[tuple[Aspect, str]] = (
    (
        "the color(?: or colors)? of your choice|the chosen color|that color",
        lambda m, c: (Aspect.COLOR, "color"),
    ),
    (
        "the (?:creature|basic land) type of your choice|the chosen (?:creature )?type|that type",
        lambda m, c: (Aspect.SUBTYPE, "type"),
    ),
)
_EVERY: Table[Trait | frozenset[str]] = (
    (
        "every creature type|all creature types",
        lambda m, c: Trait(Aspect.SUBTYPE, EVERY_CREATURE_TYPE),
    ),
    ("every basic land type", lambda m, c: vocabulary.BASIC_LAND_TYPES),
    ("all colors", lambda m, c: vocabulary.COLORS),
)
_IN_ADDITION = (
    r",? ?in addition to (?:its|their|his|her) other (colors and|colors)? ?(?:(?:creature |land"
    r" )?types"
    r"|(?<=colors))"
)
_MORE_TRAITS = (
    rf"(?:,? ?and|,)(?= (?:{COLOR}|legendary)\b)|,(?= (?!and )[a-z]+ [A-Z])"
    r"|(?:,? ?and|,)(?= [A-Z]\w+(?:$|[.,]|(?: lands?)? in addition| until))"
)
_STILL = r"(?:that's|that are|that is) still(?: an?)? (?:land|planeswalker|enchantment|artifact)s?"


def _traits(cursor: Cursor) -> dict[Aspect, set[str]]:
    found: dict[Aspect, set[str]] = {}
    while True:
        start = cursor.at
        if found:
            cursor.take(_MORE_TRAITS)
        many = cursor.first(_EVERY)
        word = None if many else words.word(cursor)
        test = many or (word and word.test)
        if isinstance(test, frozenset):
            aspect = Aspect.COLOR if test is vocabulary.COLORS else Aspect.SUBTYPE
            found.setdefault(aspect, set()).update(test)
        elif isinstance(test, Trait):
            found.setdefault(test.aspect, set()).add(test.word)
        elif word and word.text == "colorless":
            found.setdefault(Aspect.COLOR, set())
        else:
            cursor.at = start
            return found


def become(cursor: Cursor, token: bool = False) -> Changes | None:
    """ "A 3/3 green Elk creature with trample". CR 205.1a, b say which old types are kept."""
    cursor.take("also")
    cursor.take("an?")
    chosen = cursor.first(_CHOSEN)
    traits = {} if chosen else _traits(cursor)
    size = cursor.take(_SIZE)
    for aspect, found in _traits(cursor).items():
        traits.setdefault(aspect, set()).update(found)
    if not (chosen or traits or size) or (token and not cursor.take("tokens?")):
        return None
    changes: list[Change] = []
    if size:
        changes.append(SetPT(_value(size[1], cursor), _value(size[2], cursor)))
    addition = cursor.take(_IN_ADDITION)
    named = cursor.take(vocabulary.NAMED)
    changes += cursor.attempt(grants, after="with") or ()
    if named := named or cursor.take(vocabulary.NAMED):
        changes.append(Rename(named[1]))
    addition = addition or cursor.take(_IN_ADDITION)
    still = cursor.take(_STILL) or re.search(r"(?:'s|'re) still (?:an? )?\w+", cursor.context.after)
    types = traits.get(Aspect.TYPE, set())
    replaces = re.search("loses all other [\\w, ]*card types", cursor.rest)
    keep = bool(still) or ({"artifact", "creature"} <= types and not replaces)
    keep_types = keep or bool(addition and addition[0].endswith("types"))
    if chosen:
        traits[chosen[0]] = set()
    for aspect, found in traits.items():
        kept = {
            Aspect.COLOR: bool(addition and addition[1]),
            Aspect.SUPERTYPE: True,
            # An artifact creature that is given creature types loses only its old ones.
            Aspect.SUBTYPE: bool(still or (keep_types and addition))
            or EVERY_CREATURE_TYPE in found,
        }.get(aspect, keep_types)
        choice = chosen[1] if chosen and chosen[0] is aspect else None
        changes.append(ChangeTraits(aspect, frozenset(found), kept, chosen=choice))
    return tuple(sorted(changes, key=lambda change: getattr(change, "aspect", "") != Aspect.TYPE))


def _is_not(_: Match, cursor: Cursor) -> Changes | None:
    cursor.take("an?")
    traits = _traits(cursor)
    changes = (ChangeTraits(aspect, remove=frozenset(found)) for aspect, found in traits.items())
    return tuple(changes) or None


def _controlled(cursor: Cursor) -> Test:
    if who := cursor.attempt(references.player, after="controlled by"):
        return Related(Relation.CONTROLLER, who)
    start = cursor.at
    who = references.player(cursor)
    if who and cursor.take("controls?"):
        return Related(Relation.CONTROLLER, who)
    cursor.at = start
    return ANYTHING


def _spells_or_abilities(cursor: Cursor) -> Test | None:
    """ "Blue or black spells", "spells or abilities your opponents control" and the like."""
    options: list[Test] = []
    last: Test = ANYTHING
    while match := cursor.take(
        (r"(?:or|and) " if options else "")
        + r"((?:(?!abilities)[\w-]+,? ){0,4}?)(spells|abilities)"
    ):
        sort: Test = Sort.SPELL if match[2] == "spells" else Sort.ABILITY
        quality = Cursor(match[1], cursor.context)
        described = nouns.quality(quality) or ANYTHING
        if not quality.done:
            return None
        last = _controlled(cursor)
        if source := cursor.take(r"from ((?:[\w-]+ ){1,3})sources"):
            of_source = nouns.quality(Cursor(source[1], cursor.context))
            if not of_source:
                return None
            described = Related(Relation.SOURCE, of_source)
            last = every(last, _controlled(cursor))
        options.append(every(sort, described))
    return every(some(*options), last) if options else None


def _cant_be_targeted(match: Match, cursor: Cursor) -> Changes | None:
    by = _spells_or_abilities(cursor)
    said = f"can't be the target of {cursor.text[match.end() : cursor.at].strip()}"
    return (CantBeTargeted(by, said),) if by else None


def _despite(_: Match, cursor: Cursor) -> Changes | None:
    by = _spells_or_abilities(cursor)
    ignored = cursor.take("as though (?:it|they) didn't have (hexproof|shroud)")
    return (TargetDespite(ignored[1], by),) if by and ignored else None


def _cant_be_countered(_: Match, cursor: Cursor) -> Changes:
    return (CantBeCountered(cursor.attempt(_spells_or_abilities, after="by") or ANYTHING),)


def _cant_be_attached(match: Match, _: Cursor) -> Changes:
    kind = words.subtype("Aura" if match[1] == "enchanted" else "Equipment")
    return (CantBeAttached(every(kind, Not(Referent.SELF)) if match[2] else kind),)


def _attached_only(_: Match, cursor: Cursor) -> Changes | None:
    host = references.one(cursor)
    return (AttachedOnlyTo(host),) if host else None


def _copy(_: Match, cursor: Cursor) -> Changes | None:
    original = selections.as_test(selections.object_(cursor))
    return (BecomeCopy(original, copying.exceptions_after(cursor)),) if original else None


_PREDICATES: Table[Changes] = (
    ("can be attached only to", _attached_only),
    (r"gets? (?:an additional )?([+-])(\d{1,4}|X)/([+-])(\d{1,4}|X)", _modify),
    ("(?:gains?|has|have)(?! control)", lambda m, c: grants(c)),
    ("loses?|can't have(?: or gain)?", _lose),
    ("becomes? (?:a copy|copies) of", _copy),
    ("(?:isn't|aren't|(?:is|are|'s|'re) (?:not|no longer))", _is_not),
    (
        r"(?:is|are|'s|'re) still (?:an? )?(?:[A-Z]\w+ )?(?:land|planeswalker|enchantment"
        r"|artifact)s?",
        lambda m, c: (),
    ),
    ("becomes?|is|are|'s|'re", lambda m, c: become(c)),
    ("can't be the targets? of", _cant_be_targeted),
    ("can be the targets? of", _despite),
    ("can't be countered", _cant_be_countered),
    ("can't be (enchanted|equipped)( by other Auras)?", _cant_be_attached),
    ("phases? out", lambda m, c: (PhaseOut(),)),
)


def predicate(cursor: Cursor) -> Changes | None:
    return cursor.first(_PREDICATES)


def defined_size(cursor: Cursor) -> SetPT | None:
    """What follows "~'s" in a characteristic-defining ability (CR 604.3)."""
    if cursor.take("(?:base )?power and (?:base )?toughness (?:are each|each becomes?) equal to"):
        value = any_amount(cursor)
        return SetPT(value, value)
    match = cursor.take("(power|toughness) is equal to")
    if not match:
        return None
    value = any_amount(cursor)
    if match[1] == "toughness":
        return SetPT(None, value)
    if more := cursor.take(r",? ?and its toughness is equal to (that number plus 1)?"):
        return SetPT(value, Scaled(value, plus=1) if more[1] else any_amount(cursor))
    return SetPT(value, None)
