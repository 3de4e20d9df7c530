"""Numbers: "3", "X", "the number of Elves you control", "~'s power"."""

from rules.abilities.actions import Action
from rules.abilities.events import Does
from rules.abilities.terms import (
    Amount,
    Aspect,
    CameFrom,
    ChosenNumber,
    Compare,
    Count,
    Counters,
    Designation,
    Devotion,
    Half,
    Measure,
    Not,
    Referent,
    Scaled,
    Stat,
    Sum,
    Test,
    ThatMuch,
    Times,
    TimesPaid,
    Total,
    Trait,
    conjuncts,
    every,
    some,
)
from rules.game.position import Zone
from rules.text import conditions, nouns, references, vocabulary
from rules.text.cursor import Cursor, Match, Table
from rules.text.vocabulary import COLOR, EXTREME, MEASURE, NUMBER, number

COUNTER = rf"(?:({vocabulary.COUNTER_KIND}) )?counters?"
_ATTACHABLE = {
    Trait(Aspect.TYPE, "enchantment"),
    *(Trait(Aspect.SUBTYPE, word) for word in ("Aura", "Equipment")),
}


def counted(cursor: Cursor) -> Amount | None:
    """What follows "the number of" or "for each"."""
    if (found := cursor.first(_COUNTED)) is not None:
        return found
    if match := cursor.take(rf"{COUNTER} (on|among)"):
        holder = references.particular(cursor) or nouns.group(cursor)
        return Counters(match[1], holder) if holder else None
    kinds = {"card type": Aspect.TYPE, "color": Aspect.COLOR, "basic land type": Aspect.SUBTYPE}
    among = cursor.take(f"({'|'.join(kinds)})s? among")
    distinct = kinds[among[1]] if among else None
    other = cursor.take("other")
    test = nouns.group(cursor)
    if not test:
        return None
    context = cursor.context
    than = Referent.EACH if context.it is Referent.EACH else context.other
    if than is Referent.HOST and not _ATTACHABLE.isdisjoint(conjuncts(test)):
        than = Referent.SELF  # on an Aura, "each other enchantment"
    found = Count(every(test, Not(than)) if other else test, distinct)
    if happened := cursor.attempt(lambda c: conditions.happened_to(c, found.test)):
        return happened
    if cursor.take("beyond the first"):
        return Scaled(found, plus=-1)
    more = cursor.attempt(counted, after="and (?:for )?each")
    return found if more is None else Sum((found, more))


def _on_player(match: Match, cursor: Cursor) -> Amount | None:
    who = references.player(cursor)
    return Counters(match[1], who) if who and cursor.take("has|have") else None


def _life_changed(match: Match, _: Cursor) -> Amount:
    action = Action.GAIN_LIFE if match[2] == "gained" else Action.LOSE_LIFE
    return Times(Does(action, Referent.YOU if match[1] else Referent.OPPONENT), total=True)


_FROM_COMMAND = every(Designation.COMMANDER, CameFrom(Zone.COMMAND))
_COUNTED: Table[Amount] = (
    ("opponents? you have|your opponents(?![ '])", lambda m, c: Count(Referent.OPPONENT)),
    ("creatures? in your party", lambda m, c: Stat(Measure.PARTY, Referent.YOU)),
    ("times? (?:~|it) was kicked", lambda m, c: TimesPaid("kicker")),
    (
        "times? (?:~|it) has mutated",
        lambda m, c: Times(Does(Action.MUTATE, Referent.SELF), period="ever"),
    ),
    (r"times? its (\w+) cost was paid", lambda m, c: TimesPaid(m[1])),
    (
        "colors? of mana spent to cast (?:~|it)",
        lambda m, c: Stat(Measure.COLORS_SPENT, Referent.SELF),
    ),
    (
        "targets? beyond the first",
        lambda m, c: Scaled(Stat(Measure.TARGETS, Referent.SELF), plus=-1),
    ),
    (
        "times? you've cast (?:your|a) commander from the command zone this game",
        lambda m, c: Times(Does(Action.CAST, Referent.YOU, _FROM_COMMAND), period="ever"),
    ),
    ("1 life (you)(?:'ve)? (gained|lost) this turn", _life_changed),
    ("its colors|colors? it (?:is|has)", lambda m, c: Stat(Measure.COLORS, c.context.it)),
    ("1 (?:life lost|damage (?:dealt|prevented)) this way", lambda m, c: ThatMuch()),
    (rf"{COUNTER} removed (?:from ~ )?this way", lambda m, c: ThatMuch(Action.REMOVE_COUNTERS)),
    ("(experience|poison|rad) counters?", _on_player),
    (r"\{E\} paid this way", lambda m, c: ThatMuch(Action.REMOVE_COUNTERS)),
)


def _of_object(match: Match, cursor: Cursor) -> Amount | None:
    cursor.at = match.start()
    holder = references.particular(cursor)
    measure = cursor.take(rf"'s ({MEASURE}|life total)")
    return Stat(Measure(measure[1]), holder) if holder and measure else None


def _extreme(match: Match, cursor: Cursor) -> Amount | None:
    among = references.plural(cursor) or nouns.group(cursor)
    return Stat(Measure(match[2]), among, match[1] in ("least", "lowest")) if among else None


def _scaled(cursor: Cursor, times: int = 1, plus: int = 0) -> Amount | None:
    inner = amount(cursor)
    return None if inner is None else Scaled(inner, times, plus)


def _measure_of(match: Match, cursor: Cursor) -> Amount | None:
    holder = references.particular(cursor)
    return Stat(Measure(match[1]), holder) if holder else None


def _total(match: Match, cursor: Cursor) -> Amount | None:
    among = references.plural(cursor) or nouns.group(cursor)
    return Total(Measure(match[1]), among) if among else None


def _half(_: Match, cursor: Cursor) -> Amount | None:
    own_life = cursor.take("(your|their) life(?! total)")
    whose = Referent.YOU if own_life and own_life[1] == "your" else cursor.context.player
    whole = Stat(Measure.LIFE, whose) if own_life else amount(cursor)
    rounded = cursor.take(", rounded (up|down)(?:,(?= [a-z]+ ))?")
    return Half(whole, rounded[1] == "up") if whole is not None and rounded else None


def _spent(_: Match, cursor: Cursor) -> Amount | None:
    spell = references.particular(cursor)
    return Stat(Measure.MANA_SPENT, spell) if spell else None


def life(cursor: Cursor, count: Amount | None) -> Amount | None:
    """The word "life" after an amount, unless the amount has said it: "half your life"."""
    if count is None or not (cursor.take("life") or isinstance(count, Half)):
        return None
    return adjusted(cursor, count)


def adjusted(cursor: Cursor, count: Amount) -> Amount:
    """With what may follow its noun: "that much damage plus 1"."""
    match = cursor.take(rf"(plus|minus) ({NUMBER})(?! for each)")
    return (
        Scaled(count, plus=number(match[2]) * (1 if match[1] == "plus" else -1)) if match else count
    )


_AMOUNTS: Table[Amount] = (
    (rf"({NUMBER}) minus", lambda m, c: _scaled(c, times=-1, plus=number(m[1]))),
    (rf"({NUMBER}) plus", lambda m, c: _scaled(c, plus=number(m[1]))),
    ("twice", lambda m, c: _scaled(c, times=2)),
    (rf"({NUMBER}) times(?= the| that| X)", lambda m, c: _scaled(c, times=number(m[1]))),
    ("half", _half),
    (NUMBER, lambda m, c: number(m[0].strip())),
    ("X", lambda m, c: c.context.x),
    ("the chosen number", lambda m, c: ChosenNumber("number")),
    ("that many", lambda m, c: c.context.many),
    ("that much|that number|that damage|that amount|the result", lambda m, c: ThatMuch()),
    ("the (?:total )?(?:amount of )?life lost this way", lambda m, c: ThatMuch(Action.LOSE_LIFE)),
    (
        "the (?:amount of )?damage (?:dealt|prevented) this way",
        lambda m, c: ThatMuch(Action.DEAL_DAMAGE),
    ),
    (
        "the (?:total )?(?:amount of )?life (?:(you)(?:'ve)?|your opponents(?: have)?) (gained"
        "|lost) this turn",
        _life_changed,
    ),
    ("the amount of mana spent to cast", _spent),
    (r"the amount of \{E\} paid this way", lambda m, c: ThatMuch(Action.REMOVE_COUNTERS)),
    ("your speed", lambda m, c: Stat(Measure.SPEED, Referent.YOU)),
    ("your starting life total", lambda m, c: Stat(Measure.STARTING_LIFE, Referent.YOU)),
    (rf"the total ({MEASURE}) of", _total),
    ("~'s loyalty", lambda m, c: Counters("loyalty", Referent.SELF)),
    ("your life total", lambda m, c: Stat(Measure.LIFE, Referent.YOU)),
    (
        rf"your devotion to ({COLOR})(?: and ({COLOR}))?",
        lambda m, c: Devotion(frozenset(filter(None, m.groups()))),
    ),
    ("the (?:total )?number of", lambda m, c: counted(c)),
    (f"{EXTREME} among", _extreme),
    (rf"the ({MEASURE}) of", _measure_of),
    (rf"(?:its|his|her) ({MEASURE})", lambda m, c: Stat(Measure(m[1]), c.context.it)),
    (rf"(?:\S+ ){{0,3}}?\S+'s (?:{MEASURE}|life total)", _of_object),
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
    if found is None:
        return None
    more = cursor.attempt(amount, after="plus(?= the| its| ~)")
    return adjusted(cursor, found) if more is None else Sum((found, more))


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
