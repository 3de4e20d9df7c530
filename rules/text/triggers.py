"""The trigger condition of a triggered ability, and its intervening "if" (CR 603)."""

from __future__ import annotations

import re

from rules.abilities.actions import Action
from rules.abilities.events import Holds, Trigger
from rules.abilities.terms import Bearing, Circumstance, Referent, Test, Unread, every
from rules.abilities.value import swapped
from rules.text import conditions, events, pronouns, signals, targets
from rules.text.cursor import Context, Cursor

# Of a condition that can't be read: a comma ends it unless it is inside a list.
_END = re.compile(
    r", (?!(?:non[\w-]+|[\w'/-]+(?: [\w'-]+){0,3}, (?:[\w' -]{1,24}, ){0,3}(?:and/or|or|and) "
    r"(?!then|you\b|it\b|draw|put)|(?:and/or|or|and) ))|, (?=(?:if|you|target|it|destroy|exile"
    r"|return|tap|untap|draw|put|create|choose|counter|~|each|another target|up to|scry|that)\b)"
    r"|(?:(?<= enters)|(?<= dies)|(?<= attacks)|(?<=turn)|(?<=step)|(?<=upkeep)), (?=non"
    r"|[A-Z]|search)"
)


def _state(cursor: Cursor) -> events.Events | None:
    if cursor.take("(?:you|they) do"):
        return (Holds(Circumstance.DID),)
    test = conditions.single(cursor)
    return (Holds(test),) if test else None


def _events(cursor: Cursor, again: bool) -> events.Events | None:
    if cursor.take("[Aa]t"):
        return events.moment(cursor)
    if not cursor.take("[Ww]hen(?:ever)?") and not again:
        return None
    return cursor.attempt(events.event) or cursor.attempt(_state)


def condition(cursor: Cursor) -> Trigger | None:
    found = _events(cursor, again=False)
    if not found:
        return None
    while more := cursor.attempt(lambda c: _events(c, again=True), after=",? ?(?:and|or)"):
        found += more
    if cursor.take("except the first one (?:they|you) draw in each of (?:their|your) draw steps"):
        found = swapped(found, Action.DRAW, Action.DRAW_EXTRA)
    trigger = Trigger(found)
    while True:
        if cursor.take("for the first time each turn"):
            trigger = trigger.but(first_each_turn=True)
        elif cursor.take("this turn"):
            trigger = trigger.but(this_turn=True)
        elif during := conditions.timing(cursor) or cursor.attempt(_while):
            trigger = trigger.but(during=every(trigger.during, during))
        else:
            return trigger


def _while(cursor: Cursor) -> Test | None:
    if cursor.take("while(?= saddled)"):
        return (
            conditions.condition("~ is saddled", cursor.context) if cursor.take("saddled") else None
        )
    return cursor.attempt(conditions.single, after="while")


def split(text: str, context: Context) -> tuple[Trigger, str, str]:
    """The trigger, its words and the effect's. The context learns what the trigger is about."""
    cursor = Cursor(text, context)
    trigger = condition(cursor)
    if trigger and cursor.peek(",|$"):
        words, effect = text[: cursor.at], text[cursor.at + 2 :]
    else:
        comma = _END.search(text)
        words, effect = (text[: comma.start()], text[comma.end() :]) if comma else (text, "")
        trigger = Trigger((Unread(words, frozenset({Bearing.EVENTS})),))
    if re.search(r"(?i)^when \w+ (?:\w+ )?do(?:es)?$|^when .* this way$", words):
        trigger = trigger.but(reflexive=True)
    pronouns.after_events(trigger.events, context)
    if context.depth:
        trigger = trigger.but(repeats=bool(re.match("(?i)whenever|at the beginning of each", text)))
    clause = re.match(rf"if ({signals.CONDITION}), ", effect)
    if clause and not targets.has_instance(clause[0]):
        trigger = trigger.but(intervening=conditions.condition(clause[1], context))
        pronouns.after_condition(clause[1], context)
        effect = effect[clause.end() :]
    if context.it is not Referent.SELF and re.match(r"(?:\w+ ){0,4}~", effect):
        context.other = Referent.SELF
    return trigger, words, effect
