"""Dealing and preventing damage (CR 120, 615)."""

from rules.abilities.actions import Action
from rules.abilities.continuous import Until
from rules.abilities.events import Does
from rules.abilities.game_rules import Prevent, RuleEffect
from rules.abilities.instructions import DealDamage, Do, Selection, Some, Steps
from rules.abilities.terms import ANYTHING, Amount, Referent, Scaled, Test, ThatMuch, every
from rules.text import amounts, nouns, selections
from rules.text.cursor import Cursor
from rules.text.vocabulary import DAMAGE


def action(kind: str | None) -> Action:
    """For what `DAMAGE` caught."""
    if not kind:
        return Action.DEAL_DAMAGE
    return Action.DEAL_COMBAT_DAMAGE if kind == "combat " else Action.DEAL_NONCOMBAT_DAMAGE


def _how_much(cursor: Cursor) -> Amount | None:
    if times := cursor.take("(?:(double|twice)|(triple)) that(?: much)? damage"):
        return Scaled(ThatMuch(), 2 if times[1] else 3)
    if cursor.take("(?:an amount of )?damage"):
        equal = cursor.attempt(amounts.amount, after="equal to")
        return selections.PENDING if equal is None else equal
    if cursor.take("that damage"):
        return ThatMuch()
    count = amounts.amount(cursor)
    return None if count is None or not cursor.take("damage") else amounts.adjusted(cursor, count)


def _lot(cursor: Cursor, source: Selection) -> DealDamage | None:
    count = _how_much(cursor)
    divided = cursor.take("divided as you choose among")
    if divided or cursor.take("(?:instead )?to"):
        # A source that damages itself says "itself".
        other = source is cursor.context.it is Referent.SELF and cursor.take("it(?! and|')")
        to = cursor.context.that if other else selections.recipients(cursor)
    else:
        to = cursor.context.recipient
    if count is None or not to:
        return None
    return DealDamage(source, count, to, bool(divided))


def deal(cursor: Cursor, source: Selection) -> Steps | None:
    found: list[DealDamage] = []
    while lot := cursor.attempt(lambda c: _lot(c, source), after=",? ?and|," if found else ""):
        found.append(lot.but(with_the_last=bool(found)))
    return tuple(found) or None


def source(cursor: Cursor) -> Test | None:
    """CR 609.7. A source that is to be chosen is Referent.CHOSEN, once it has been."""
    start = cursor.at
    found = selections.as_test(selections.recipients(cursor))
    chosen = "of your choice" in cursor.text[start : cursor.at]
    return every(found, Referent.CHOSEN) if found and chosen else found


def choosing(test: Test | None) -> Steps:
    """The choice of a source, if one is called for."""
    kinds = nouns.without(test, Referent.CHOSEN) if test else None
    return (Do(Action.CHOOSE, what=Some(kinds)),) if kinds and kinds != test else ()


def dealt(cursor: Cursor, kind: Action) -> tuple[list[Does], Until] | None:
    """What follows "damage": "that would be dealt to you this turn by creatures"."""
    by = to = None
    both_ways = None
    until = Until.FOREVER
    if not cursor.take("that would be dealt"):
        cursor.take("that")
        by = source(cursor)
        if not by or not cursor.take("would deal"):
            return None
    while True:
        if cursor.take("this turn"):
            until = Until.END_OF_TURN
        elif cursor.take("to and dealt by"):
            by = both_ways = source(cursor)
        elif not to and (found := cursor.attempt(selections.recipients, after="to")):
            to = selections.as_test(found)
            if not to:
                return None
        elif by or not (by := cursor.attempt(source, after="by")):
            break
    if both_ways:
        return [Does(kind, by, ANYTHING), Does(kind, ANYTHING, by)], until
    return [Does(kind, by or ANYTHING, to or ANYTHING)], until


def prevent(cursor: Cursor, _: Selection) -> Steps | None:
    if (event := cursor.context.replaced) and cursor.peek(r"(?:\w+ of )?(?:that|the) damage"):
        part = cursor.attempt(amounts.amount) if cursor.peek(r"\w+ of") else None
        cursor.take("(?:of )?(?:that|the) damage")
        return (RuleEffect(Prevent(event, part)),)
    shield = cursor.take("the next")
    count = amounts.amount(cursor) if shield else None
    if count is None and not cursor.take("all"):
        return None
    kind = cursor.take(DAMAGE)
    found = kind and dealt(cursor, action(kind[1]))
    if not found:
        return None
    events, until = found
    effects = (RuleEffect(Prevent(each, count, bool(shield)), until) for each in events)
    return (*choosing(events[0].who), *effects)
