"""Effects on events that have a wording of their own: "Damage can't", "enter as a copy of"."""

from rules.abilities.actions import Action
from rules.abilities.continuous import BecomeCopy, Until
from rules.abilities.events import Does, Moves
from rules.abilities.game_rules import (
    Cant,
    CantPrevent,
    CounterLimit,
    Enters,
    LifeFloor,
    NoLegendRule,
    Replace,
    Rule,
    RuleEffect,
)
from rules.abilities.instructions import (
    DealDamage,
    Steps,
)
from rules.abilities.terms import (
    ANYTHING,
    CREATURE,
    PERMANENT,
    Referent,
    Scaled,
    Sort,
    ThatMuch,
    ThisWay,
    Triggering,
    every,
)
from rules.game.position import Zone
from rules.text import (
    damage,
    nouns,
    references,
    selections,
)
from rules.text.cursor import Cursor, Match, Table
from rules.text.vocabulary import COUNTER_KIND, DAMAGE, NUMBER, number

SOURCE = Triggering(ANYTHING, None)  # of the damage


def _rule(rule: Rule | None, this_turn: object = None) -> Steps | None:
    until = Until.END_OF_TURN if this_turn else Until.FOREVER
    return (RuleEffect(rule, until),) if rule else None


def _no_counters_on(match: Match, cursor: Cursor) -> Steps | None:
    on = selections.as_test(selections.recipients(cursor))
    return on and _rule(Cant(Does(Action.PUT_COUNTERS, None, on)))


def _gets_no_counters(match: Match, _: Cursor) -> Steps | None:
    who = Referent.YOU if match[1] else Sort.PLAYER
    return _rule(Cant(Does(Action.PUT_COUNTERS, None, who, counter=match[2])))


def _cant_enter(match: Match, cursor: Cursor) -> Steps | None:
    cards = selections.described(Cursor(match[1], cursor.context), ANYTHING, group=True)
    origins = (Zone.GRAVEYARD, *[Zone.LIBRARY] * bool(match[2]))
    rules = (Cant(Moves(cards, each, Zone.BATTLEFIELD)) for each in origins if cards)
    return tuple(map(RuleEffect, rules)) or None


def _unpreventable(match: Match, cursor: Cursor) -> Steps | None:
    by = damage.source(cursor)
    if not by or not cursor.take("can't be prevented"):
        return None
    return _rule(CantPrevent(Does(damage.action(match[1] and match[1].lower()), by, ANYTHING)))


def _doubled(_: Match, cursor: Cursor) -> Steps | None:
    by = damage.source(cursor)
    again = DealDamage(SOURCE, Scaled(ThatMuch(), 2), Triggering(ANYTHING, None, second=True))
    if not by or not cursor.take("would deal"):
        return None
    return _rule(Replace(Does(Action.DEAL_DAMAGE, by, ANYTHING), (again,)))


def _no_legend_rule(_: Match, cursor: Cursor) -> Steps | None:
    if not any("legend rule" in each for each in cursor.context.quotes):
        return None
    what = nouns.group(cursor) if cursor.take("to") else PERMANENT
    return what and _rule(NoLegendRule(what))


def _as_copies(_: Match, cursor: Cursor) -> Steps | None:
    what = nouns.group(cursor)
    original = cursor.attempt(references.particular, after="enter as a copy of")
    if not what or not original:
        return None
    return _rule(Enters(what, steps=(cursor.effect(Referent.ARRIVED, (BecomeCopy(original),)),)))


_HURT = every(CREATURE, ThisWay(Action.DEAL_DAMAGE))
STATEMENTS: Table[Steps] = (
    (
        rf"damage that would reduce your life total to less than ({NUMBER}) reduces it to \1"
        " instead",
        lambda m, c: _rule(LifeFloor(Referent.YOU, number(m[1]))),
    ),
    ("[Cc]ounters can't be put on", _no_counters_on),
    (rf"(?:(you)|players) can't get (?:({COUNTER_KIND}) )?counters", _gets_no_counters),
    (
        rf"~ can't have more than ({NUMBER}) ({COUNTER_KIND}) counters on it",
        lambda m, c: _rule(CounterLimit(m[2], number(m[1]))),
    ),
    (r"(\w+ cards) in graveyards( and libraries)? can't enter the battlefield", _cant_enter),
    (f"{DAMAGE} that would be dealt by", _unpreventable),
    ("double all damage(?: that)?", _doubled),
    (r"the §\d+ doesn't apply", _no_legend_rule),
    ("(?=[^.,]* enter as a copy of (?:~|enchanted))", _as_copies),
    (
        "(?:a creature|creatures) dealt damage this way can't be regenerated this turn",
        lambda m, c: _rule(Cant(Does(Action.REGENERATE, None, _HURT)), this_turn=True),
    ),
)
