"""The value of a number in a text. None: the object has no such number (CR 208.3)."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import product
from math import inf

from rules.abilities import terms
from rules.abilities.actions import Action
from rules.abilities.events import Does
from rules.abilities.terms import Amount, Aspect, Measure
from rules.cards import COLORS, mana_value
from rules.game.position import Zone
from rules.state import happenings, matching, triggering, values
from rules.state.entity import Entity
from rules.state.scope import Scope
from rules.state.values import Span, Value
from rules.text import vocabulary
from rules.truth import Doubt, Truth, any_of, both, presumed

_KINDS = {
    Aspect.COLOR: vocabulary.COLORS,
    Aspect.TYPE: vocabulary.CARD_TYPES,
    Aspect.SUBTYPE: vocabulary.BASIC_LAND_TYPES,
}


def value(amount: Amount, it: Entity, scope: Scope) -> Value | None:
    match amount:
        case int():
            return amount
        case terms.Stat(measure, None):
            return stat(measure, it, scope)
        case terms.Stat():
            return _extreme(amount, scope)
        case terms.Counters(kind, None):
            return _counters(it, kind)
        case terms.Counters(kind, on):
            assert on
            return _total(
                [(_counters(each, kind), truth) for each, truth in matching.select(on, scope)]
            )
        case terms.Count():
            return _count(amount, scope)
        case terms.Casts(kind):
            return _total([(1, truth) for _, truth in happenings.casts(kind, scope)])
        case terms.GivenUp(zone):
            return happenings.given_up(zone, scope) or Span(scope.unrecorded("how many that is"), 0)
        case terms.Instead(condition, then, otherwise):
            holds = matching.fits(condition, it, scope)
            if isinstance(holds, Doubt):
                without, with_it = (value(each, it, scope) or 0 for each in (otherwise, then))
                return values.either(without, with_it, holds)
            return value(then if holds else otherwise, it, scope)
        case terms.Devotion(colors):
            yours = matching.select(terms.every(terms.PERMANENT, terms.YOURS), scope)
            return _total([(_devotion(each, colors), truth) for each, truth in yours])
        case terms.ChosenNumber(kind):
            chosen = scope.values(kind)
            if chosen and isinstance(chosen[-1], int):
                return chosen[-1]
            return Span(scope.unrecorded("what X is" if kind == "x" else "the chosen number"), 0)
        case terms.Scaled(inner, factor, plus):
            found = value(inner, it, scope)
            return None if found is None else values.add(values.times(found, factor), plus)
        case terms.Sum(amounts):
            return _total([(value(each, it, scope) or 0, True) for each in amounts])
        case terms.Total(measure, of):
            among = matching.select(of, scope)
            return _total([(stat(measure, each, scope) or 0, truth) for each, truth in among])
        case terms.Half(inner, up):
            whole = value(inner, it, scope) or 0
            return (whole + up) // 2 if isinstance(whole, int) else Span(whole.doubt)
        case terms.Times(Does(Action.CAST, who, what, nth=None), False, "this turn"):
            caster = terms.Related(terms.Relation.CONTROLLER, who or terms.ANYTHING)
            return value(terms.Casts(terms.every(caster, what or terms.ANYTHING)), it, scope)
        case terms.Times():
            from rules.state.triggers import moments  # which is built on this module

            return moments.times(amount, scope)
        case terms.TimesPaid(cost):
            paid = matching.fits(terms.Paid(cost), it, scope) is not False
            return Span(scope.unrecorded(f"how often its {cost} cost was paid"), 0) if paid else 0
        case terms.ThatMuch(action):
            much = triggering.that_much(action, scope)
            return Span(scope.unrecorded("how many that is"), 0) if much is None else much
        case terms.Unrecorded(words):
            return Span(scope.unrecorded(words), 0)
        case terms.Unread(words):
            return Span(scope.unread(words))


def stat(measure: Measure, it: Entity, scope: Scope) -> Value | None:
    obj = it.obj
    match measure:
        case Measure.POWER | Measure.TOUGHNESS:
            creature = it.place is not Zone.BATTLEFIELD or it.has("creature", Aspect.TYPE)
            found = it.power if measure is Measure.POWER else it.toughness
            if isinstance(creature, Doubt):
                return Span(creature, presumed=values.presumed(found))
            return found if creature else None
        case Measure.TOTAL_SIZE:
            power, toughness = (
                stat(each, it, scope) for each in (Measure.POWER, Measure.TOUGHNESS)
            )
            return None if power is None or toughness is None else values.add(power, toughness)
        case Measure.MANA_VALUE:
            return mana_value_of(it)
        case Measure.COLORS:
            return _total([(1, it.has(color, Aspect.COLOR)) for color in vocabulary.COLORS])
        case Measure.TARGETS:  # CR 115.9a
            if obj.stack_unseen and not obj.targets:
                return Span(Doubt(lambda: f"The record doesn't show what {it.label} targets."), 0)
            return len(obj.targets)
        case Measure.HAND if scope.game.history.complete:
            held = (each for each in scope.game.present if each.place is Zone.HAND)
            return sum(each.obj.owner == it.id for each in held) if it.is_player else None
        case Measure.PARTY:
            return _party(it, scope)
        case Measure.LIFE | Measure.POISON:
            pass
        case _:
            return Span(scope.unrecorded(f"{it.label}'s {measure.value}"), 0)
    player = scope.game.position.player(it.id)
    if player is None:
        return None
    if measure is Measure.POISON:
        return player.poison
    if player.life is None:
        return Span(Doubt(f"The record doesn't give {it.id}'s life total."))
    return player.life


def _party(player: Entity, scope: Scope) -> Value:
    """CR 700.8b: each creature fills one role at most, in whichever way fills the most."""
    theirs = terms.every(terms.PERMANENT, terms.CREATURE, terms.YOURS)
    creatures = list(matching.select(theirs, replace(scope, you=player.id)))
    able = [
        {it.id: both(truth, it.has(role, Aspect.SUBTYPE)) for it, truth in creatures}
        for role in ("Cleric", "Rogue", "Warrior", "Wizard")
    ]
    if doubts := [each for role in able for each in role.values() if isinstance(each, Doubt)]:
        return Span(doubts[0], 0, len(able))
    choices = ([None, *[id_ for id_, can in role.items() if can][: len(able)]] for role in able)
    return max(len(set(filter(None, party))) for party in product(*choices))


def mana_value_of(it: Entity) -> Value | None:
    """CR 202.3e: X counts only on the stack."""
    base = it.base
    if it.is_player:
        return None
    if (doubt := it.doubts.get(Aspect.NAME)) is not None:
        return Span(doubt, 0, inf, values.presumed(base.mana_value))
    if it.place is not Zone.STACK or "{X}" not in base.mana_cost:
        return base.mana_value
    chosen = it.obj.chosen("x")
    if chosen and isinstance(chosen[-1], int):
        return mana_value(base.mana_cost, chosen[-1])
    doubt = Doubt(lambda: f"The record doesn't show what X is for {it.label}.")
    return Span(doubt, mana_value(base.mana_cost))


def _counters(it: Entity, kind: str | None) -> int:
    return it.obj.count(kind) if kind else sum(count for _, count, _ in it.obj.counters)


def _devotion(it: Entity, colors: frozenset[str]) -> Value:
    """CR 700.5."""
    if (doubt := it.doubts.get(Aspect.NAME)) is not None:
        return Span(doubt, 0, inf, 0)
    symbols = re.findall(r"\{([^}]+)\}", it.base.mana_cost)
    return sum(any(COLORS.get(letter) in colors for letter in symbol) for symbol in symbols)


def _total(addends: list[tuple[Value, Truth]]) -> Value:
    total: Value = 0
    for addend, truth in addends:
        if truth is not False:
            total = values.add(total, addend if truth is True else values.either(0, addend, truth))
    return total


def _count(count: terms.Count, scope: Scope) -> Value:
    found = list(matching.select(count.test, scope))
    aspect = count.distinct
    limits = [each for each in terms.conjuncts(count.test) if isinstance(each, terms.Together)]
    if limits and len(found) > 1:
        return Span(scope.unread(limits[0].words), 0, len(found))
    if aspect is None:
        total = _total([(1, truth) for _, truth in found])
    else:
        words = _KINDS[aspect]
        among = (any_of(both(t, it.has(word, aspect)) for it, t in found) for word in sorted(words))
        total = _total([(1, truth) for truth in among])
    where = terms.places(count.test)
    unlisted = {Zone.LIBRARY} if scope.game.history.complete else {Zone.HAND, Zone.LIBRARY}
    if where <= {Zone.HAND, Zone.LIBRARY} and where & unlisted:  # a record needn't list them
        total = values.add(
            total, Span(scope.unrecorded("all the cards that are hidden"), 0, inf, 0)
        )
    return total


def _extreme(amount: terms.Stat, scope: Scope) -> Value | None:
    assert amount.of
    found = [
        (measured, truth)
        for each, truth in matching.select(amount.of, scope)
        if (measured := stat(amount.measure, each, scope)) is not None
    ]
    if len(found) == 1 and found[0][1] is True:
        return found[0][0]
    doubts = [each.doubt for each, _ in found if isinstance(each, Span)]
    doubts += [truth for _, truth in found if isinstance(truth, Doubt)]
    known = [values.presumed(each) or 0 for each, truth in found if presumed(truth)]
    extreme = (min if amount.least else max)(known, default=0)
    return Span(doubts[0], presumed=extreme) if doubts else extreme
