"""Numbers: "3", "X", "the number of Elves you control", "~'s power"."""

from rules.text import nouns, references, vocabulary
from rules.text.cursor import Cursor, Match, Table
from rules.text.terms import (
    Amount,
    Aspect,
    ChosenNumber,
    Compare,
    Count,
    Counters,
    Devotion,
    Measure,
    Not,
    Role,
    Scaled,
    Stat,
    Test,
    Unrecorded,
    every,
    some,
)
from rules.text.vocabulary import EXTREME, MEASURE, NUMBER, number

COUNTER = r"(?:([+-]\d/[+-]\d|[a-z]+(?: strike)?) )?counters?"
COLOR = vocabulary.either(vocabulary.COLORS)


def counted(cursor: Cursor) -> Amount | None:
    """What follows "the number of" or "for each"."""
    if match := cursor.take(rf"{COUNTER} (on|among)"):
        holder = references.particular(cursor) if match[2] == "on" else nouns.group(cursor)
        return Counters(match[1], holder) if holder else None
    kinds = {"card type": Aspect.TYPE, "color": Aspect.COLOR, "basic land type": Aspect.SUBTYPE}
    among = cursor.take(f"({'|'.join(kinds)})s? among")
    distinct = kinds[among[1]] if among else None
    other = cursor.take("other")
    test = nouns.group(cursor)
    if not test:
        return None
    context = cursor.context
    than = Role.EACH if context.it is Role.EACH else context.other
    return Count(every(test, Not(than)) if other else test, distinct)


def _of_object(match: Match, cursor: Cursor) -> Amount | None:
    cursor.at = match.start()
    holder = references.particular(cursor)
    measure = cursor.take(rf"'s ({MEASURE})")
    return Stat(Measure(measure[1]), holder) if holder and measure else None


def _extreme(match: Match, cursor: Cursor) -> Amount | None:
    among = nouns.group(cursor)
    return Stat(Measure(match[2]), among, match[1] in ("least", "lowest")) if among else None


def _scaled(cursor: Cursor, times: int = 1, plus: int = 0) -> Amount | None:
    inner = amount(cursor)
    return None if inner is None else Scaled(inner, times, plus)


def _measure_of(match: Match, cursor: Cursor) -> Amount | None:
    holder = references.particular(cursor)
    return Stat(Measure(match[1]), holder) if holder else None


_AMOUNTS: Table[Amount] = (
    (rf"({NUMBER}) plus", lambda m, c: _scaled(c, plus=number(m[1]))),
    ("twice", lambda m, c: _scaled(c, times=2)),
    (NUMBER, lambda m, c: number(m[0].strip())),
    ("X", lambda m, c: c.context.x),
    ("the chosen number", lambda m, c: ChosenNumber("number")),
    ("that many|that much|that number|that damage", lambda m, c: Unrecorded("how many that is")),
    (
        "the amount of life (?:you|you've) (?:gained|lost) this turn"
        "|the (?:amount of mana|number of colors of mana) spent to cast (?:~|it)"
        "|the number of times ~ (?:has mutated|was kicked)",
        lambda m, c: Unrecorded(m[0].strip()),
    ),
    ("~'s loyalty", lambda m, c: Counters("loyalty", Role.SELF)),
    ("the number of opponents you have", lambda m, c: Count(Role.OPPONENT)),
    ("your life total", lambda m, c: Stat(Measure.LIFE, Role.YOU)),
    (
        rf"your devotion to ({COLOR})(?: and ({COLOR}))?",
        lambda m, c: Devotion(frozenset(filter(None, m.groups()))),
    ),
    ("the (?:total )?number of", lambda m, c: counted(c)),
    (f"{EXTREME} among", _extreme),
    (rf"the ({MEASURE}) of", _measure_of),
    (rf"(?:its|his|her) ({MEASURE})", lambda m, c: Stat(Measure(m[1]), c.context.it)),
    (rf"(?:\S+ ){{0,2}}\S+'s (?:{MEASURE})", _of_object),
)
_OPERATORS = {
    "less than or equal to": "<=",
    "greater than or equal to": ">=",
    "equal to or less than": "<=",
    "equal to or greater than": ">=",
    "less than": "<",
    "fewer than": "<",
    "greater than": ">",
    "more than": ">",
    "equal to": "=",
    "exactly": "=",
    "at least": ">=",
}


def amount(cursor: Cursor) -> Amount | None:
    found = cursor.first(_AMOUNTS)
    if found is not None and (match := cursor.take(rf"(plus|minus) ({NUMBER})")):
        return Scaled(found, plus=number(match[2]) * (1 if match[1] == "plus" else -1))
    return found


def bound(cursor: Cursor) -> list[tuple[str, Amount]] | None:
    """ "3 or less", "less than ~'s power", "1 or 2": any one of these comparisons will do."""
    words = cursor.take("|".join(_OPERATORS))
    right = amount(cursor)
    if right is None:
        return None
    if words:
        return [(_OPERATORS[words[0].strip()], right)]
    if match := cursor.take("or (less|fewer|greater|more)"):
        return [("<=" if match[1] in ("less", "fewer") else ">=", right)]
    others = cursor.take(r"(?:, \d)*,? ?or \d")
    more = [int(digit) for digit in others[0] if digit.isdigit()] if others else []
    return [("=", value) for value in (right, *more)]


def compared(cursor: Cursor, left: Amount) -> Test | None:
    bounds = bound(cursor)
    return some(*(Compare(left, *each) for each in bounds)) if bounds else None
