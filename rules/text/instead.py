"""Replacement and prevention effects (CR 614, 615): "If a creature would die, exile it instead".

A step that restates the event with another amount or recipient is the same event, modified.
"""

import re
from collections.abc import Callable

from rules.abilities.actions import Action
from rules.abilities.continuous import Effect, Until
from rules.abilities.events import Does, Event, Moves
from rules.abilities.game_rules import (
    Prevent,
    Replace,
    Rule,
    RuleEffect,
)
from rules.abilities.instructions import (
    DealDamage,
    Do,
    If,
    Instruction,
    May,
    Move,
    Repeat,
    Some,
    Steps,
)
from rules.abilities.outline import revised
from rules.abilities.terms import (
    ANYTHING,
    Amount,
    Aspect,
    Compare,
    Count,
    Half,
    Not,
    Referent,
    Scaled,
    Sort,
    Status,
    Sum,
    Test,
    ThatMuch,
    Trait,
    Triggering,
    every,
    exists,
    some,
)
from rules.abilities.value import swapped
from rules.game.position import Zone
from rules.text import (
    amounts,
    conditions,
    creating,
    damage,
    events,
    modifiers,
    nouns,
    pronouns,
    selections,
)
from rules.text.cursor import Context, Cursor, Match, Table, whole
from rules.text.safeguards import SOURCE, STATEMENTS
from rules.text.vocabulary import COLOR, COUNTER_KIND, DAMAGE, NUMBER, number

_DAMAGE = (Action.DEAL_DAMAGE, Action.DEAL_COMBAT_DAMAGE, Action.DEAL_NONCOMBAT_DAMAGE)
_COUNTED = (Action.CREATE, Action.PUT_COUNTERS)
_SOME_COUNTERS = rf"one or more (?:({COUNTER_KIND}) )?counters"
_FIRST_DRAW = "except the first one (?:you|they) draw in each of (?:your|their) draw steps"
_NO_LIBRARY = Compare(
    Count(every(Sort.CARD, selections.zone_of(Zone.LIBRARY, Referent.YOU))), "=", 0
)


# What would happen.


def _effect_puts(match: Match, cursor: Cursor) -> events.Events | None:
    on = events.party(cursor)
    return (Does(Action.PUT_COUNTERS, None, on.test, 1, counter=match[1]),) if on else None


def _you_put(match: Match, cursor: Cursor) -> events.Events | None:
    on = events.party(cursor)
    if not on or not cursor.take("or on yourself"):
        return None
    holder = some(on.test, Referent.YOU)
    return (Does(Action.PUT_COUNTERS, Referent.YOU, holder, 1, counter=match[1]),)


def _to_you_and_yours(_: Match, cursor: Cursor) -> events.Events | None:
    by = events.party(cursor)
    kind = cursor.take(f"would deal {DAMAGE} to you and/or")
    to = nouns.group(cursor) if kind else None
    if not by or not kind or not to:
        return None
    return (Does(damage.action(kind[1]), by.test, some(Referent.YOU, to)),)


def _you_get(match: Match, _: Cursor) -> events.Events:
    kind = "energy" if "{E}" in match[0] else match[1]
    return (Does(Action.PUT_COUNTERS, None, Referent.YOU, 1, counter=kind),)


_WOULD: Table[events.Events] = (
    (f"an effect would put {_SOME_COUNTERS} on", _effect_puts),
    ("(?=[^,]* to you and/or)", _to_you_and_yours),
    (
        rf"an? ({COLOR}) or ({COLOR}) permanent, spell, or card not on the battlefield would be"
        " put into a graveyard",
        lambda m, c: (
            Moves(some(*(Trait(Aspect.COLOR, e) for e in m.groups())), None, Zone.GRAVEYARD),
        ),
    ),
    (f"you would put {_SOME_COUNTERS} on", _you_put),
    (rf"you would get (?:{_SOME_COUNTERS}|one or more \{{E\}})", _you_get),
    (
        "one or more tokens would be created(?=,)",
        lambda m, c: (Does(Action.CREATE, None, Sort.TOKEN, 1),),
    ),
)


def _would(cursor: Cursor) -> events.Events | None:
    found = cursor.first(_WOULD) or events.event(cursor)
    match found:
        case (Moves(what, to=Zone.BATTLEFIELD) as entering,) if cursor.take("and it wasn't cast"):
            return (entering.but(what=every(what, Not(Status.CAST))),)
    return found


def _speak_of(event: Event, context: Context) -> None:
    """In "it deals double that damage to it", the subject is the source whatever else is named."""
    if isinstance(event, Does) and event.action in _DAMAGE:
        context.doer = context.source = Referent.SELF if event.who is Referent.SELF else SOURCE
        context.recipient = Triggering(event.what or ANYTHING, None, second=True)
        if event.who in (None, ANYTHING) and event.what is Referent.SELF:
            context.it = Referent.SELF


def opening(cursor: Cursor) -> Callable[[Steps], Steps] | None:
    """CR 614.1a. What it returns makes the effect, given the steps that follow the comma."""
    context = cursor.context
    once = cursor.take("if|(the next time)")
    found = _would(cursor) if once and cursor.peek("[^.]*? would") else None
    words = cursor.text[once.end() - 1 : cursor.at] if once else ""
    if not once or not found or " would " not in words:
        return None
    but_first = bool(cursor.take(_FIRST_DRAW))
    until = Until.END_OF_TURN if cursor.take("this turn") else Until.FOREVER
    during: Test | None = (
        _NO_LIBRARY if cursor.take("while your library has no cards in it") else None
    )
    during = during or cursor.attempt(conditions.single, after="while") or conditions.timing(cursor)
    if not cursor.peek(","):
        return None
    pronouns.after_events(found, context)
    _speak_of(found[0], context)
    context.replaced = found[0]
    rule = Replace(found[0], (), bool(once[1]), None, "an effect would put" in words, but_first)

    def wrap(steps: Steps) -> Steps:
        context.replaced = None
        rules: list[Rule] = [rule.but(event=each, steps=_doing(steps)) for each in found]
        match steps:
            case (RuleEffect(Prevent(_, part)), *more):
                rules = [Prevent(each, part, rule.once, tuple(more)) for each in found]
        effects = tuple(RuleEffect(each, until) for each in rules)
        made = modifiers.of_a_chosen_source(effects) if "of your choice" in words else effects
        return (If(during, made),) if during else made

    return wrap


# What happens instead.


def _doing(steps: Steps) -> Steps:
    return tuple(each for each in steps if each != _NOTHING)


_NOTHING = If(ANYTHING, ())  # stands for a clause that skips the event (CR 614.10)


def _rounded(cursor: Cursor) -> Amount | None:
    way = cursor.take("(?:instead)?, rounded (up|down)(?:,(?= to| instead))?")
    return Half(ThatMuch(), way[1] == "up") if way else None


def _more_damage(_: Match, cursor: Cursor) -> Amount | None:
    cursor.take("an amount of damage equal to")
    more = amounts.amount(cursor)
    return None if more is None else Sum((ThatMuch(), more))


def _damage(cursor: Cursor) -> Amount | None:
    count = amounts.amount(cursor)
    return amounts.adjusted(cursor, count) if count is not None and cursor.take("damage") else None


_HOW_MUCH: Table[Amount] = (
    ("(?:double|twice) that(?: much)? damage", lambda m, c: Scaled(ThatMuch(), 2)),
    ("triple that damage", lambda m, c: Scaled(ThatMuch(), 3)),
    ("half that damage", lambda m, c: _rounded(c)),
    ("that much damage plus(?= X| an amount)", _more_damage),
    ("that damage", lambda m, c: ThatMuch()),
    ("", lambda m, c: _damage(c)),
)
_THE_SAME = (
    r"that (?:permanent|creature|player|planeswalker|opponent)(?: or (?:player|permanent))?(?!')"
    "|it|them"
)


def _deals(_: Match, cursor: Cursor) -> Steps | None:
    event, same = cursor.context.replaced, cursor.context.recipient
    count = cursor.first(_HOW_MUCH)
    if not isinstance(event, Does) or event.action not in _DAMAGE or count is None:
        return None
    other = cursor.take(f"(?:instead )?to(?! (?:{_THE_SAME})\\b)")
    to = selections.recipients(cursor) if other else same
    cursor.take(f"to (?:{_THE_SAME})")
    return (DealDamage(SOURCE, count, to),) if to else None


def _prevents(part: Callable[[Match, Cursor], Amount | None]) -> Callable[..., Steps | None]:
    def read(match: Match, cursor: Cursor) -> Steps | None:
        event, amount = cursor.context.replaced, part(match, cursor)
        return (RuleEffect(Prevent(event, amount)),) if event and amount is not None else None

    return read


def _again(event: Event | None, count: Amount | None) -> Steps | None:
    if not isinstance(event, Does) or event.action not in _COUNTED or count is None:
        return None
    return (Do(event.action, what=Triggering(event.what or ANYTHING, None), amount=count),)


_COUNTERS = rf"(?:of (?:each of )?those (?:kinds of )?counters|(?:{COUNTER_KIND}) counters|\{{E\}})"
_ON_IT = r"(?:are put )?on (?:it|them|that [a-z]+(?: or player)?)"


def _so_many(_: Match, cursor: Cursor) -> Steps | None:
    """The same counters or tokens, but more or fewer."""
    half = cursor.take("half that many")
    count = ThatMuch() if half else amounts.amount(cursor)
    if count is None or not cursor.take(rf"of those tokens(?: are created)?|{_COUNTERS}"):
        return None
    count = amounts.adjusted(cursor, count)
    cursor.take(_ON_IT)
    return _again(cursor.context.replaced, _rounded(cursor) if half else count)


def _other_tokens(match: Match, cursor: Cursor) -> Steps | None:
    event = cursor.context.replaced
    if not isinstance(event, Does) or event.action is not Action.CREATE or not event.who:
        return None
    made = creating.create(cursor, event.who)
    if not made or not (cursor.take("are created") or "create" in match[0]):
        return None
    return (*(_again(event, ThatMuch()) or ()), *made) if "plus" in match[0] else made


_RESULTS: Table[Steps] = (
    ("(?:it|that (?:source|spell|creature)) deals", _deals),
    (
        "(?:it|that damage) is dealt to",
        lambda m, c: (to := selections.recipients(c)) and (DealDamage(SOURCE, ThatMuch(), to),),
    ),
    ("prevent half that damage", _prevents(lambda m, c: _rounded(c))),
    (
        rf"prevent all but ({NUMBER}) of that damage",
        _prevents(lambda m, c: Scaled(ThatMuch(), plus=-number(m[1]))),
    ),
    (
        rf"prevent ({NUMBER}) damage that (?:spell|source) would deal to (?:{_THE_SAME})",
        _prevents(lambda m, c: number(m[1])),
    ),
    ("(?:(?:it|you|they) )?(?:creates?|puts?|get)|", _so_many),
    ("(?:create )?those tokens plus|(?=that many)", _other_tokens),
    ("you may skip that draw", lambda m, c: (May(Referent.YOU, ()),)),
    (
        "(?:you |that player )?(?:skips? that draw|gains? no life)",
        lambda m, c: (_NOTHING,),
    ),
)


def clause(cursor: Cursor) -> Steps | None:
    found = cursor.first(_RESULTS) if cursor.context.replaced else None
    return found or cursor.first(STATEMENTS)


# Later sentences.


def if_prevented(sentence: str, context: Context) -> tuple[Test | None, str]:
    """The condition in "If damage is prevented this way", and the rest of the sentence."""
    said = re.fullmatch(r"If damage(?: from (an? [^,]+))? is prevented this way, (.+)", sentence)
    kind = whole(damage.source, said[1], context) if said and said[1] else ANYTHING
    if not said or not kind or not context.source:
        return None, sentence
    return every(Compare(ThatMuch(), ">=", 1), exists(every(context.source, kind))), said[2]


def continued(steps: Steps, more: Steps, sentence: str, context: Context) -> Steps | None:
    """The last sentence's steps, if this one says what else its effect does (CR 615.5)."""
    lasts = any(
        isinstance(each, Effect | RuleEffect) and each.duration is Until.FOREVER for each in more
    )
    if "prevented this way" not in sentence and (lasts or not context.static):
        return None

    def extended(step: Instruction) -> Instruction:
        match step:
            case RuleEffect(Prevent(then=then) as rule):
                return step.but(rule=rule.but(then=_followed_by(then, more)))
            case RuleEffect(Replace(Moves(Referent.SELF), then) as own):  # it has yet to arrive
                said = swapped(more, Referent.ARRIVED, Referent.SELF)
                return step.but(rule=own.but(steps=_followed_by(then, said)))
            case RuleEffect(Replace(steps=then) as other):
                return step.but(rule=other.but(steps=_followed_by(then, more)))
        return step

    found = revised(steps, extended)
    return None if found == steps else found


def _followed_by(steps: Steps, more: Steps) -> Steps:
    match steps[-1:], more:
        case [If(test, then, ())], [If(other, otherwise, ())] if other == Not(test):
            return (*steps[:-1], If(test, then, otherwise))
        case _, [Repeat(times, (Move(Some(_, 1, 1) as one) as move,))]:  # they go together
            return (*steps, move.but(what=one.but(least=times, most=times)))
    return (*steps, *more)
