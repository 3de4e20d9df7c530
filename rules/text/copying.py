"""The exceptions that a copy effect makes (CR 707.9)."""

import re
from functools import partial

from rules.abilities.continuous import Blur, Exceptions
from rules.abilities.instructions import If
from rules.abilities.terms import Aspect, Unread
from rules.text import changes, counters, modifiers, plain, signals
from rules.text.cursor import Cursor

# Whatever unread words so much as name, they may change.
_NAMED = {
    Aspect.NAME: "name|mana cost",
    Aspect.COLOR: "color",
    Aspect.TYPE: "card type",
    Aspect.SUBTYPE: "type",
    Aspect.PT: "power|toughness",
}


def exceptions_after(cursor: Cursor) -> Exceptions | None:
    return _read(cursor) if cursor.take(",? ?except(?: that)?") else None


def _exception(found: Exceptions, cursor: Cursor) -> Exceptions | None:
    if cursor.take("(?:its|his|her) name is ~"):
        return found.but(own_name=True)
    cursor.take("the (?:copy|tokens?)|it|they|he|she")
    if cursor.take("has no mana cost"):
        return found.but(no_cost=True)
    if cursor.take("has this ability"):
        return found.but(this_ability=True)
    if cursor.take(r"doesn't copy that \w+'s color"):
        return found.but(own_color=True)
    if lots := cursor.attempt(counters.entering_with, after="enters with"):
        test = modifiers.condition(cursor)
        return found.but(steps=found.steps + ((If(test, lots),) if test else lots))
    changed = cursor.attempt(changes.predicate)
    return None if changed is None else found.but(changes=found.changes + changed)


def _read(cursor: Cursor) -> Exceptions:
    start, found = cursor.at, Exceptions("")
    while more := cursor.attempt(partial(_exception, found), after="(?:,? ?and|,)?"):
        found = more
    if not cursor.peek(r"$|\.|until|, then") and (rest := cursor.take(r"[^.]*?(?=\.|$| until)")):
        signalled = signals.possible_changes(f"it {cursor.text[start : cursor.at]}")
        blurred = {each.aspect for each in signalled if isinstance(each, Blur)}
        blurred |= {aspect for aspect, noun in _NAMED.items() if re.search(noun, rest[0])}
        found = found.but(unread=Unread(rest[0].strip(" ,")), blurred=frozenset(blurred))
    return found.but(words=plain.readable(cursor.text[start : cursor.at].strip()))
