"""Adding and paying mana (CR 106), and paying life and energy."""

import re

from rules.abilities.actions import Action
from rules.abilities.instructions import AddMana, Do, PayMana, RemoveCounters, Selection, Steps
from rules.abilities.terms import Designation, Referent, Related, Relation, Test, X, every
from rules.text import amounts, references, selections
from rules.text.cursor import Cursor, Match, Table
from rules.text.vocabulary import MANA

_COLORS = ("{W}", "{U}", "{B}", "{R}", "{G}")
_COMMANDERS = every(Designation.COMMANDER, Related(Relation.OWNER, Referent.YOU))


def _listed(words: str) -> tuple[str, ...]:
    return tuple(re.findall(MANA, words))


def _could_produce(match: Match, cursor: Cursor) -> AddMana | None:
    lands: Test | None = references.one(cursor)
    options = _COLORS if match[1] == "color" else (*_COLORS, "{C}")
    return AddMana(options, only=lands) if lands and cursor.take("could produce") else None


_KINDS: Table[AddMana] = (
    (
        "of any color in your commander's color identity",
        lambda m, c: AddMana(_COLORS, only=_COMMANDERS),
    ),
    ("of any (color|type) that", _could_produce),
    (
        "of any color among",
        lambda m, c: (
            (among := selections.described(c, None, True)) and AddMana(_COLORS, only=among)
        ),
    ),
    ("of any (?:one )?color", lambda m, c: AddMana(_COLORS)),
    ("of (?:the chosen|that) color", lambda m, c: AddMana((), chosen_color=True)),
    ("in any combination of colors", lambda m, c: AddMana(_COLORS, mixed=True)),
    (
        rf"in any combination of {MANA}(?:(?:,? and/or|,) {MANA})+",
        lambda m, c: AddMana(_listed(m[0]), mixed=True),
    ),
)


def add(cursor: Cursor, who: Selection) -> Steps | None:
    cursor.take("an additional")
    if listed := cursor.take(rf"{MANA}(?:(?:, {MANA})*,? or {MANA})?"):
        chosen = cursor.take("or one mana of the chosen color")
        return (AddMana(_listed(listed[0]), 1, who, chosen_color=bool(chosen)),)
    count = selections.quantity(cursor)
    if count is None:
        return None
    if symbols := cursor.take(MANA):
        return (AddMana(_listed(symbols[0]), count, who),)
    found = cursor.first(_KINDS) if cursor.take("mana") else None
    return (found.but(amount=count, who=who),) if found else None


def _payment(cursor: Cursor, who: Selection) -> Steps | None:
    if energy := cursor.take(r"(?:\{E\})+"):
        return (RemoveCounters("energy", energy[0].count("E"), who, who),)
    if symbols := cursor.take(MANA):
        x = cursor.context.x
        if symbols[0].strip() == "{X}":  # so that "where X is" can fill it in
            return (PayMana("{1}", x, who),)
        return (PayMana(symbols[0].strip(), 1, who),) if x == X or "X" not in symbols[0] else None
    count = selections.PENDING if cursor.peek("life") else amounts.amount(cursor)
    if count is not None and cursor.take(r"\{E\}"):
        return (RemoveCounters("energy", count, who, who),)
    count = amounts.life(cursor, count)
    return None if count is None else (Do(Action.PAY_LIFE, who, amount=count),)


def pay(cursor: Cursor, who: Selection) -> Steps | None:
    found: Steps = ()
    while more := cursor.attempt(lambda c: _payment(c, who), after="and" if found else ""):
        found += more
    return found or None
