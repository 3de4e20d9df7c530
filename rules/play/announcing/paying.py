"""Whether the costs other than mana can be paid (CR 118.3)."""

from collections.abc import Iterator
from itertools import combinations, islice, product
from typing import NamedTuple

from rules.abilities import terms
from rules.abilities.actions import Action
from rules.abilities.events import Does
from rules.abilities.game_rules import Allow, Allowance, Cant
from rules.abilities.instructions import (
    Choose,
    Cost,
    Do,
    Either,
    Instruction,
    Move,
    PayMana,
    PutCounters,
    RemoveCounters,
    Selection,
    Several,
    Some,
    Steps,
    Top,
)
from rules.abilities.terms import CREATURE, PERMANENT, YOURS, Aspect, Referent, Status, Test, every
from rules.game.position import Zone
from rules.play.announcing.attempt import Attempt
from rules.play.announcing.mana import Mana
from rules.reasons import Reason
from rules.ruling import Step
from rules.state import matching, measuring, values, wording
from rules.state.entity import Entity
from rules.text import casting_signals
from rules.truth import Doubt, Truth, all_of, any_of, both, negate

_OWN = terms.Related(terms.Relation.OWNER, Referent.YOU)
_IN_HAND = every(terms.InZone(Zone.HAND), _OWN)
_IN_GRAVEYARD = every(terms.InZone(Zone.GRAVEYARD), _OWN)
_CONTROLLED = every(PERMANENT, YOURS)
# What an action asks of the objects that it is paid with, and its verb.
_PAID_WITH: dict[Action, tuple[Test, str]] = {
    Action.SACRIFICE: (_CONTROLLED, "sacrifice"),  # CR 701.21a
    Action.DISCARD: (_IN_HAND, "discard"),
    Action.TAP: (terms.Not(Status.TAPPED), "tap"),
    Action.UNTAP: (Status.TAPPED, "untap"),
    Action.REVEAL: (terms.ANYTHING, "reveal"),
    Action.EXERT: (terms.ANYTHING, "exert"),
    Action.UNATTACH: (terms.Related(terms.Relation.HOST, terms.ANYTHING), "unattach"),
}
_LEAVING = ("sacrifice", "discard", "exile", "return")
_MOST_WAYS = 16


class Need(NamedTuple):
    """So many of some objects. One object can't be tapped twice, or leave its zone twice."""

    verb: str
    number: int
    among: dict[str, Truth]
    itself: bool = False


class Finding(NamedTuple):
    able: Truth
    text: str


def _with_choices(steps: Steps) -> list[Steps]:
    options = (each.options if isinstance(each, Either) else ((each,),) for each in steps)
    return [sum(way, ()) for way in islice(product(*options), _MOST_WAYS)]


def _best(cost: Cost, attempt: Attempt) -> Steps:
    """Of "sacrifice a creature or pay {3}", the first that can be paid, without mana if so."""
    ways = sorted(_with_choices(cost.steps), key=lambda way: any(map(_is_mana, way)))
    if len(ways) == 1:
        return ways[0]
    able = [all_of(each.able for each in _tests(way, attempt)) for way in ways]
    return next((way for way, can in zip(ways, able, strict=True) if can is not False), ways[0])


def _is_mana(step: Instruction) -> bool:
    return isinstance(step, PayMana) or (isinstance(step, Do) and step.action is Action.WATERBEND)


def mana_in(cost: Cost, attempt: Attempt) -> Mana | Doubt:
    total = Mana.of(cost.mana, attempt.x)
    for step in filter(_is_mana, _best(cost, attempt)):
        assert isinstance(step, PayMana | Do)
        times = attempt.number(step.amount, attempt.scope)
        if not isinstance(times, int):
            return times.doubt
        each = Mana.of(step.symbols, attempt.x) if isinstance(step, PayMana) else Mana(1)
        total = total.plus(each.times(times))
    return total


def payable(costs: list[Cost], attempt: Attempt) -> Iterator[Step]:
    steps = tuple(step for cost in costs for step in _best(cost, attempt))
    for able, text in _tests(steps, attempt):
        yield Step(Reason.COST_PAYABLE, able, text, attempt.ids)
    if any(isinstance(each, Either) for cost in costs for each in cost.steps):
        text = "A cost offers a choice. It is taken as paid without mana, if it can be."
        yield Step(Reason.COST_CHOSEN, None, text, attempt.ids)


def _tests(steps: Steps, attempt: Attempt) -> Iterator[Finding]:
    found = [each for step in steps for each in _asked(step, attempt)]
    needs = [each for each in found if isinstance(each, Need)]
    alone = [_alone(each, attempt) for each in needs]
    yield from (each for each in found if isinstance(each, Finding))
    yield from alone
    if all_of(each.able for each in alone) is not False:
        for verbs in (("tap",), _LEAVING):
            rivals = [each for each in needs if each.verb in verbs]
            groups = (g for n in range(2, 5) for g in combinations(rivals[:6], n))
            if (able := all_of(map(_enough, groups))) is not True:
                yield Finding(able, "One object can't pay for two parts of the cost.")


def _enough(needs: tuple[Need, ...]) -> Truth:
    wanted = sum(each.number for each in needs)
    ids = dict.fromkeys(id_ for each in needs for id_ in each.among)
    among = [any_of(each.among.get(id_, False) for each in needs) for id_ in ids]
    sure = sum(each is True for each in among) >= wanted
    return sure or (len(among) >= wanted and all_of(among))


def _alone(need: Need, attempt: Attempt) -> Finding:
    able, player = _enough((need,)), attempt.player.id
    if need.itself:
        can = "can't" if able is False else "can"
        state = {"tap": " It is tapped already.", "untap": " It is untapped already."}
        why = state.get(need.verb, "") if able is False else ""
        return Finding(able, f"{player} {can} {need.verb} {attempt.card.label} as its cost.{why}")
    names = [attempt.after.entities[each].label for each in islice(need.among, 6)]
    has = f"can choose from {wording.listed(names)}" if names else "has none that would do"
    wanted = wording.counted(
        need.number, "card" if need.verb in ("discard", "reveal") else "object"
    )
    return Finding(able, f"The cost has {player} {need.verb} {wanted}, and {player} {has}.")


def _forbidden(action: Action | None, it: Entity | None, attempt: Attempt) -> Truth:
    """CR 101.2."""
    found = []
    for effect in attempt.effects:
        match effect.rule:
            case Cant(Does(forbids, who, what)) if forbids is action:
                parties = ((who, attempt.player), (what, it))
                fit = (matching.fits(t, e, effect.scope) for t, e in parties if t and e)
                found.append(all_of((effect.certain, *fit)))
    return any_of(found)


def _life_is_barred(attempt: Attempt) -> Truth:
    """CR 119.8."""
    actions = (Action.PAY_LIFE, Action.LOSE_LIFE)
    unread = (
        each.scope.unread(each.rule.words).leaning(False)
        for each in attempt.effects
        if isinstance(each.rule, terms.Unread) and casting_signals.may_fix_life(each.rule.words)
    )
    return any_of((*(_forbidden(each, None, attempt) for each in actions), *unread))


def _needs(
    what: Selection, also: Test, verb: str, attempt: Attempt, action: Action | None = None
) -> Iterator[Need | Finding]:
    if isinstance(what, Several):
        for each in what.selections:
            yield from _needs(each, also, verb, attempt, action)
        return
    if isinstance(what, Top):
        yield _in_library(what.amount, attempt)
        return
    test = what.test if isinstance(what, Some) else what
    itself = not isinstance(what, Some) and Referent.SELF in terms.conjuncts(test)
    if not (itself or isinstance(what, Some) or test is Referent.HOST):
        return  # all of something, even if that is nothing
    among: dict[str, Truth] = {
        it.id: truth
        for it, fits in matching.select(every(test, also), attempt.scope)
        if (truth := both(fits, negate(_forbidden(action, it, attempt)))) is not False
    }
    count = attempt.number(what.least, attempt.scope) if isinstance(what, Some) else 1
    if not isinstance(count, int):
        yield Finding(count.doubt, f"It isn't certain how many there are to {verb}.")
    elif isinstance(what, Some) and what.total:
        yield _total(what.total, among, attempt)
    elif count:
        yield Need(verb, count, among, itself)
        if count > 1 and any(isinstance(each, terms.Together) for each in terms.conjuncts(test)):
            yield Finding(Doubt("The engine doesn't test that."), "They must go together.")


def _total(
    wanted: tuple[terms.Measure, terms.Amount], among: dict[str, Truth], attempt: Attempt
) -> Finding:
    (measure, least), scope = wanted, attempt.scope
    total: values.Value = 0
    for id_, truth in among.items():
        value = measuring.stat(measure, attempt.after.entities[id_], scope) or 0
        value = max(value, 0) if isinstance(value, int) else value
        total = values.add(
            total, values.either(0, value, truth) if isinstance(truth, Doubt) else value
        )
    able = values.compare(total, ">=", attempt.number(least, scope))
    crews = (e.rule for e in attempt.effects if isinstance(e.rule, Allow))
    if able is False and any(e.allowance in (Allowance.CREW, Allowance.SADDLE) for e in crews):
        able = Doubt("The engine doesn't count extra power for crewing.")
    enough = "too little" if able is False else "enough"
    return Finding(able, f"What could pay the cost has {enough} {measure.value} in all.")


def _has(held: int, wanted: terms.Amount, what: str, holder: str, attempt: Attempt) -> Finding:
    number = attempt.number(wanted, attempt.scope)
    able = values.compare(max(held, 0), ">=", number)
    shown = number if isinstance(number, int) else "some"
    return Finding(able, f"The cost takes {shown} {what}, and {holder} has {held}.")


def _in_library(wanted: terms.Amount, attempt: Attempt) -> Finding:
    player = attempt.game.position.player(attempt.player.id)
    if player is None or player.library is None:
        return Finding(True, "The library is taken to have enough cards for the cost.")
    return _has(player.library, wanted, "from the library", "it", attempt)


def _counters(step: RemoveCounters, attempt: Attempt) -> Finding:
    def count(it: Entity) -> int:
        player = attempt.game.position.player(it.id)
        held = player.counters if player else [each[:2] for each in it.obj.counters]
        return sum(number for kind, number in held if step.kind in (kind, None))

    test = step.on.test if isinstance(step.on, Some) else step.on
    if isinstance(test, Top | Several):
        return Finding(Doubt("The engine doesn't test that."), "The cost removes counters.")
    holders = [it for it, fits in matching.select(test, attempt.scope) if fits is not False]
    counts = [count(each) for each in holders] or [0]
    held = max(counts) if isinstance(step.on, Some) and step.on.most == 1 else sum(counts)
    holder = holders[0].label if len(holders) == 1 else "what could pay it"
    kind = f"of the {step.kind} counters" if step.kind else "of the counters"
    return _has(held, 0 if step.up_to else step.amount or 0, kind, holder, attempt)


def _asked(step: Instruction, attempt: Attempt) -> Iterator[Need | Finding]:
    player = attempt.game.position.player(attempt.player.id)
    assert player
    match step:
        case Do(action, what=what) if what and action in _PAID_WITH:
            yield from _needs(what, *_PAID_WITH[action], attempt, action)
        case Move(what, to):
            yield from _needs(
                what, terms.ANYTHING, "exile" if to is Zone.EXILE else "return", attempt
            )
        case RemoveCounters():
            yield _counters(step, attempt)
        case PutCounters(on=on):
            yield from _needs(on, terms.ANYTHING, "put counters on", attempt, Action.PUT_COUNTERS)
        case Do(Action.PAY_LIFE, amount=amount):  # CR 119.4
            yield _has(player.life_total, amount, "life", player.name, attempt)
            barred = attempt.number(amount, attempt.scope) != 0 and _life_is_barred(attempt)
            if barred is not False:
                yield Finding(negate(barred), "Life that can't be lost can't be paid.")
        case Do(Action.MILL, amount=amount):  # CR 701.17b
            yield _in_library(amount, attempt)
        case Do(Action.BEHOLD, what=Some(test) as what):  # CR 701.4a
            kind = every(*(each for each in terms.conjuncts(test) if each != PERMANENT))
            either = terms.some(_CONTROLLED, _IN_HAND)
            yield from _needs(what.but(test=kind), either, "behold", attempt)
        case Do(Action.BLIGHT):  # CR 701.68
            yield from _needs(Some(CREATURE), _CONTROLLED, "put counters on", attempt)
        case Do(Action.COLLECT_EVIDENCE, amount=amount):  # CR 701.59a
            cards = Some(_IN_GRAVEYARD, 0, None, total=(terms.Measure.MANA_VALUE, amount))
            yield from _needs(cards, terms.ANYTHING, "exile", attempt)
        case Do(Action.FORAGE):  # CR 701.61a
            food = Do(Action.SACRIFICE, what=Some(terms.Trait(Aspect.SUBTYPE, "Food")))
            ways = Either(Referent.YOU, ((Move(Some(_IN_GRAVEYARD, 3, 3), Zone.EXILE),), (food,)))
            yield from _asked(_best(Cost(steps=(ways,)), attempt)[0], attempt)
        case Choose() | PayMana() | Do(Action.WATERBEND):
            pass
        case terms.Unread(words):
            yield Finding(attempt.scope.unread(words), "A part of the cost may be unpayable.")
        case _:
            yield Finding(Doubt("The engine doesn't test it."), "A part of the cost is unusual.")
