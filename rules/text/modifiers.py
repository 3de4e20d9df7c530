"""What may follow a verb's own words: a duration, a condition, "for each", "equal to"."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from rules.abilities.actions import Action
from rules.abilities.continuous import (
    BecomeCopy,
    Change,
    Duration,
    Effect,
    Gain,
    ModifyPT,
    Until,
    While,
)
from rules.abilities.events import Does, Trigger
from rules.abilities.game_rules import (
    Allow,
    AssignDamage,
    AsThough,
    Can,
    Cant,
    CostChange,
    Enters,
    RuleEffect,
)
from rules.abilities.instructions import (
    Cast,
    Create,
    DealDamage,
    Do,
    Either,
    If,
    Instruction,
    Later,
    May,
    Repeat,
    Selection,
    Some,
    Steps,
    Unless,
)
from rules.abilities.outline import revised
from rules.abilities.terms import (
    PERMANENT,
    Amount,
    Itself,
    Not,
    Referent,
    Scaled,
    Sort,
    Test,
    Unread,
    X,
    every,
    exists,
)
from rules.abilities.value import parts, swapped
from rules.text import (
    amounts,
    casting,
    changes,
    conditions,
    copying,
    costs,
    events,
    selections,
    signals,
    verbs,
)
from rules.text.cursor import Context, Cursor, Table
from rules.text.vocabulary import FINITE_VERB, IF, MODIFIER, NUMBER, number

if TYPE_CHECKING:
    from rules.text.sentences import Sentence

_ENDS = r"$|[.;]|,(?! where X is| except)|and|then|or"

_EVERYONE = (Sort.PLAYER, Referent.OPPONENT)
_PERMISSIONS = (Can, AsThough, Allow, AssignDamage)
_DURATIONS: Table[Duration] = (
    ("until end of turn(?!, or)|this turn(?! and next)", lambda m, c: Until.END_OF_TURN),
    ("until end of combat(?! on)|this combat", lambda m, c: Until.END_OF_COMBAT),
    ("until your next turn", lambda m, c: Until.YOUR_NEXT_TURN),
    ("until the end of your next turn", lambda m, c: Until.END_OF_YOUR_NEXT_TURN),
    ("for the rest of the game", lambda m, c: Until.FOR_GOOD),
    (
        "until ~ leaves the battlefield",
        lambda m, c: While(exists(every(Referent.SELF, PERMANENT)), until=True),
    ),
    ("for as long as", lambda m, c: While(_test(c))),
    ("until [^,.]+|this turn and next turn", lambda m, c: While(Unread(m[0].strip()))),
)


def duration(cursor: Cursor) -> Duration | None:
    return cursor.first(_DURATIONS)


def lasting(steps: Steps, how_long: Duration, permits: bool = True) -> Steps | None:
    """None if there is nothing in them that could last."""

    def last(step: Instruction) -> Instruction:
        step = casting.permission(step) if permits else step
        if isinstance(step, Effect | RuleEffect) and step.duration is Until.FOREVER:
            return step.but(duration=how_long)
        return step

    found = revised(steps, last)
    return None if found == steps else found


def _test(cursor: Cursor) -> Test:
    """A condition or, if it can't be read whole, its words."""
    start = cursor.at
    found = conditions.joined(cursor)
    if found and cursor.peek(rf"$|[.,]|instead|and (?:{FINITE_VERB}|\w+ (?:\w+ )?{IF})"):
        return found
    cursor.at = start
    words = cursor.take(signals.CONDITION)
    return conditions.condition(words[0].strip() if words else "", cursor.context)


def condition(cursor: Cursor) -> Test | None:
    word = cursor.take(IF)
    if not word:
        return conditions.timing(cursor)
    start, test = cursor.at, _test(cursor)
    if cursor.text[start:].lstrip().startswith(("you control enchanted ", "you control equipped ")):
        cursor.context.speak_of(Referent.HOST)
    return Not(test) if "unless" in word[0] else test


def optional(who: Selection, steps: Steps, context: Context) -> Steps:
    """A permission needs no "may" of its own: nobody has to use one."""
    if all(isinstance(each, RuleEffect) and each.rule.__class__ in _PERMISSIONS for each in steps):
        return steps
    match steps:
        case (If(test, inner, ()),):
            return (If(test, optional(who, inner, context)),)
        case (Later(trigger, inner, words),):
            return (Later(trigger, optional(who, inner, replace(context, static=False)), words),)
    found = May(who, steps)
    return (casting.permission(found) if context.static else found,)


def of_a_chosen_source(effects: tuple[RuleEffect, ...]) -> Steps:
    """CR 609.7a."""
    source = next((each.who for each in parts(effects) if isinstance(each, Does)), None)
    if not source:
        return effects
    chosen = swapped(effects, source, every(source, Referent.CHOSEN))
    return (Do(Action.CHOOSE, what=Some(source)), *chosen)


def limit(sentence: Sentence, first: int, test: Test, subject: Test | None) -> None:
    """A condition after a verb reaches back as far as the last one that has its own."""
    steps = sentence.steps
    start = len(steps) - 1
    while start > first and not isinstance(steps[start - 1], If):
        start -= 1
    if subject is None or not isinstance(steps[-1], Effect | RuleEffect | Unread):
        start = len(steps) - 1
    limited = tuple(steps[start:])
    if subject and Referent.EACH in parts(test) and all(isinstance(e, RuleEffect) for e in limited):
        steps[start:] = swapped(limited, subject, every(subject, Itself(test)))
    else:
        steps[start:] = [If(test, limited)]


def _multiplied(amount: Amount, each: Amount) -> Amount:
    if not isinstance(amount, int):
        return Unread("for each")
    return each if amount == 1 else amount and Scaled(each, amount)


def _for_each(step: Instruction, each: Amount) -> Instruction:
    def bonus(change: Change) -> Change:
        if not isinstance(change, ModifyPT):
            return change
        return ModifyPT(_multiplied(change.power, each), _multiplied(change.toughness, each))

    match step:
        case Effect() if any(isinstance(change, ModifyPT) for change in step.changes):
            return step.but(changes=tuple(map(bonus, step.changes)))
        case RuleEffect(CostChange() as rule):
            return step.but(rule=rule.but(amount=_multiplied(rule.amount, each)))
        case RuleEffect(Enters(arrival=how) as rule) if how.counters:
            more = tuple(lot.but(amount=_multiplied(lot.amount, each)) for lot in how.counters)
            return step.but(rule=rule.but(arrival=how.but(counters=more)))
        case Do(what=Some(least=least) as what):
            times = _multiplied(least, each)
            return step.but(what=what.but(least=times, most=times))
        case Do(Action.INVESTIGATE):
            return Repeat(each, (step,))
    if (amount := getattr(step, "amount", None)) is not None and not getattr(step, "what", None):
        return step.but(amount=_multiplied(amount, each))
    return Repeat(each, (step,))


def _amount(cursor: Cursor, read: Callable[[Cursor], Amount | None]) -> Amount:
    start = cursor.at
    found = read(cursor)
    if found is not None and cursor.peek(rf"{_ENDS}|,|{MODIFIER}|as you (?:cast|activate)"):
        return found
    cursor.at = start
    rest = cursor.take(r".+?(?=$|\.|, then| until | and (?:has|have|gains?|can't|is|its)\b)")
    return Unread(rest[0].strip() if rest else "")


def _unless_paid(sentence: Sentence, count: int) -> bool:
    """CR 118.12a."""
    cursor, context, start = sentence.cursor, sentence.cursor.context, sentence.cursor.at
    attacker = cursor.take("unless (?:their|its) controller(?= pays)") if context.static else None
    who: Selection | None = Referent.ACTOR if attacker else None
    who = who or cursor.attempt(selections.players, after="unless")
    outer = context.player
    context.player = outer if who is Referent.YOU else Referent.ACTOR
    payment = verbs.phrase(cursor, who) if who else None
    other = who and payment and cursor.attempt(lambda c: verbs.phrase(c, who), after="or")
    while who and payment and (more := cursor.attempt(lambda c: verbs.phrase(c, who), after="and")):
        payment += more
    context.player = outer
    if not who or not payment:
        cursor.at = start
        return False
    if other:
        payment = (Either(who, (payment, other)),)
    last = tuple(sentence.steps[-count:])
    if all(isinstance(each, RuleEffect) and isinstance(each.rule, Cant) for each in last):
        cursor.take(r"for each (?:of those creatures|creature they control that's attacking you)")
        cost = costs.of(payment)
        sentence.steps[-count:] = (e.but(rule=e.rule.but(unless_paid=cost)) for e in last)  # type: ignore[union-attr]
        return True
    if cursor.take("for each"):
        payment = (*payment[:-1], _for_each(payment[-1], _amount(cursor, amounts.counted)))
    sentence.steps[-count:] = [Unless(who, payment, last)]
    return True


def _copy_except(sentence: Sentence) -> bool:
    """ "Becomes a copy of it until end of turn, except it has flying"."""
    last = sentence.steps[-1]
    copy = next((each for each in parts(last) if isinstance(each, BecomeCopy)), None)
    exceptions = copy and copying.exceptions_after(sentence.cursor)
    if copy and exceptions:
        sentence.steps[-1] = swapped(last, copy, copy.but(exceptions=exceptions))
    return bool(exceptions)


def _of_amounts(sentence: Sentence, count: int) -> bool:
    cursor, steps = sentence.cursor, sentence.steps
    if cursor.take("for each(?: of)?"):
        steps[-1] = _for_each(steps[-1], _amount(cursor, amounts.counted))
    elif selections.PENDING in parts(tuple(steps[-count:])) and cursor.take("equal to"):
        amount = _amount(cursor, amounts.amount)
        steps[-count:] = swapped(tuple(steps[-count:]), selections.PENDING, amount)
    elif cursor.take(", where X is"):
        cursor.context.x = _amount(cursor, amounts.amount)
        cursor.take("as you (?:cast ~|activate this ability)")
        steps[:] = swapped(tuple(steps), X, cursor.context.x)
    elif times := cursor.take(rf"twice|({NUMBER}|X) times"):
        often = 2 if not times[1] else cursor.context.x if times[1] == "X" else number(times[1])
        steps[-count:] = [Repeat(often, tuple(steps[-count:]))]
    else:
        return False
    return True


def read(
    sentence: Sentence, count: int, subject: Test | None, first: int, before_pronouns: bool = False
) -> None:
    """Whatever follows the verb that gave the last `count` steps. An amount comes before its
    verb's object has become "it": "deals damage to a creature equal to its power"."""
    cursor, steps = sentence.cursor, sentence.steps
    if before_pronouns:
        last = steps[-1]
        by_a_spell = cursor.context.spell and getattr(last, "source", None) is Referent.SELF
        no_object = isinstance(last, Create) or (isinstance(last, Do) and not last.what)
        if isinstance(last, DealDamage) and last.to in _EVERYONE:
            cursor.context.player = every(Sort.PLAYER, Referent.EACH)
        if no_object or (isinstance(last, DealDamage) and not by_a_spell):
            _of_amounts(sentence, count)
        return
    while steps and not cursor.done and not cursor.peek(_ENDS):
        start, size = cursor.at, len(steps)
        if how_long := duration(cursor):
            if isinstance(steps[-1], Cast):  # only ever after "may"
                steps[-1] = casting.permission(May(steps[-1].who, (steps[-1],)))
            if found := lasting(tuple(steps), how_long, permits=False):
                steps[:] = found
                continue
            cursor.at = start
        if _of_amounts(sentence, count) or _unless_paid(sentence, count):
            pass
        elif test := condition(cursor):
            sentence.stated = test
            if not cursor.text.startswith(" as long as", start) and not cursor.text.startswith(
                " during", start
            ):
                first = len(steps) - count
            if count > 1:
                steps[-count:] = (
                    [If(test, tuple(steps[-count:]))] if subject is None else steps[-count:]
                )
            if count == 1 or subject is not None:
                limit(sentence, first, test, subject)
        elif cursor.take(
            "instead(?: of (?:putting it (?:anywhere else|into (?:its owner's|a|your) graveyard)))?"
        ):
            sentence.instead = True
        elif _copy_except(sentence):
            pass
        elif moment := cursor.attempt(events.moment, after="at"):
            steps[-count:] = [Later(Trigger(moment), tuple(steps[-count:]), cursor.context.shown)]
        else:
            limited = len(steps)
            words = sentence.skip(subject, trailing=True)
            steps[limited - count : limited] = [
                If(Unread(words), tuple(steps[limited - count : limited]))
            ]
            return
        count = max(1, count - (size - len(steps)))
    if subject and steps:
        _more_grants(sentence, subject)


def _more_grants(sentence: Sentence, subject: Test) -> None:
    """After "has vigilance if it's white": ", hexproof if it's blue"."""
    cursor = sentence.cursor
    while isinstance(sentence.steps[-1], If) and any(
        isinstance(each, Gain) for each in parts(sentence.steps[-1])
    ):
        start = cursor.at
        found = cursor.attempt(changes.grants, after=",? ?and|,")
        test = condition(cursor) if found else None
        if not found or not test:
            cursor.at = start
            if cursor.peek(r",? ?(?:and |or )?from"):  # more protection, from other colours
                words = cursor.take("[^.]*")
                unread = Unread(words[0].strip(" ,") if words else "")
                blurs = signals.changes_in(cursor.text, cursor.context.quotes)
                sentence.steps += (unread, cursor.effect(subject, blurs).but(condition=unread))
            return
        sentence.steps.append(If(test, (cursor.effect(subject, found),)))
