"""The mana in the total cost, as a sum (CR 601.2f)."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from rules.abilities import terms
from rules.abilities.events import Does
from rules.abilities.game_rules import CostChange, MinimumCost
from rules.abilities.instructions import Cost
from rules.abilities.terms import Referent
from rules.abilities.value import parts
from rules.play.announcing import paying
from rules.play.announcing.attempt import Attempt, origin, quoted
from rules.play.announcing.choosing import Chosen, Priced
from rules.play.announcing.mana import Mana
from rules.reasons import Reason
from rules.ruling import Step
from rules.state import matching, values
from rules.state.rule_effects import InForce
from rules.text import casting_signals
from rules.text.casting_signals import Might
from rules.truth import Doubt, Truth, both

_MOST_SYMBOLS = 200


@dataclass(slots=True)
class Total:
    attempt: Attempt
    mana: Mana = field(default_factory=Mana)
    sum: str = ""
    steps: list[Step] = field(default_factory=list)
    sure: bool = True

    def say(self, reason: Reason, text: str, effect: InForce | None = None) -> None:
        ids = (*self.attempt.ids, *([effect.scope.source.id] if effect else ()))
        self.steps.append(Step(reason, None, text, tuple(dict.fromkeys(ids)), bool(effect)))

    def doubt(self, truth: Truth, text: str) -> None:
        if isinstance(truth, Doubt):
            self.sure = False
            self.steps.append(Step(Reason.TOTAL_COST, truth.leaning(True), text, self.attempt.ids))

    def add(self, more: Mana) -> None:
        self.mana, self.sum = self.mana.plus(more), f"{self.sum} + {more}"


def total(attempt: Attempt, chosen: Chosen) -> Total:
    found = Total(attempt)
    _start(found, chosen.alternative)
    for each in chosen.additional:
        more = paying.mana_in(each.cost, attempt)
        found.doubt(each.certain, f"{quoted(each.effect)} may add a cost.")
        if isinstance(more, Doubt):
            found.doubt(more, "An additional cost may include mana.")
        elif more != Mana():
            found.add(more)
            name = each.effect.keyword or "additional"
            found.say(Reason.ADDITIONAL_COST, f"Its {name} cost adds {more}.", each.effect)
    if any(each.cost for each in attempt.parts):  # CR 700.2h
        found.doubt(Doubt("Each mode has a cost of its own."), "The cost depends on the modes.")
    # Increases come first. The player orders the reductions, and does best with limited ones first.
    changes = sorted(_changes(found), key=lambda e: (not e[0].more, not e[0].keeps_one_mana))
    for change, effect, times in changes:
        _change(found, change, effect, times)
    found.doubt(attempt.unread(Might.REPRICE), "Something else may change the cost.")
    for rule, effect, applies in attempt.under(MinimumCost):
        _at_least(found, rule.mana, effect, applies)
    if found.sure:
        worked = "" if found.sum == str(found.mana) else f"{found.sum}, which is "
        text = f"The mana in the total cost is {worked}{found.mana}."
        found.steps.append(Step(Reason.TOTAL_COST, True, text, attempt.ids, bool(worked)))
    return found


def _start(total: Total, alternative: Priced | None) -> None:
    attempt, label = total.attempt, total.attempt.label
    ability = attempt.ability
    cost = ability.cost if ability else alternative.cost if alternative else None
    printed = cost.mana if cost else attempt.it.base.mana_cost
    mana = paying.mana_in(cost, attempt) if cost else Mana.of(printed, attempt.x)
    if isinstance(mana, Doubt):
        total.doubt(mana, "Its cost may include more mana.")
    else:
        total.mana, total.sum = mana, str(mana)
    if alternative:
        name = alternative.effect.keyword
        what = f"Its {name} cost" if name else f"Because of {quoted(alternative.effect)}, the cost"
        text = f"{what} takes the place of its mana cost, so the sum starts from {total.mana}."
        total.say(Reason.ALTERNATIVE_COST, text, alternative.effect)
        if attempt.x and "{X}" in attempt.it.base.mana_cost and _has_no_x(alternative.cost):
            text = f"That cost has no X in it, so X must be 0, and can't be {attempt.x}."
            total.steps.append(Step(Reason.X_IS_ZERO, False, text, attempt.ids))
    elif not ability:
        if (doubt := attempt.it.doubts.get(terms.Aspect.NAME)) is not None:
            total.doubt(doubt, "Its mana cost is in doubt.")
        if not printed and total.sure:
            text = f"{label} has no mana cost, and that can't be paid."
            total.steps.append(Step(Reason.UNPAYABLE_COST, False, text, attempt.ids))
            total.sure = False
    if "{X}" in printed:
        total.say(Reason.X_CHOSEN, f"With X as {attempt.x}, {printed} is {total.mana}.")
        if any(casting_signals.limits_x(each.words) for each in attempt.parts):
            total.doubt(Doubt(f"The text of {label} limits X."), "X may have to be another number.")


def _has_no_x(cost: Cost) -> bool:
    open_ = (each == terms.X or isinstance(each, terms.Unread) for each in parts(cost))
    return "{X}" not in cost.mana and not any(open_)


def _changes(total: Total) -> Iterator[tuple[CostChange, InForce, int]]:
    attempt = total.attempt
    found = list(attempt.under(CostChange))
    for test, change in attempt.ability.cost_changes if attempt.ability else ():
        scope = attempt.scope
        own = InForce(change, scope, words="its own ability")
        found.append((change, own, matching.fits(test, attempt.it, scope)))
    for change, effect, applies in found:
        assert isinstance(change.event, Does)
        what = change.event.what or terms.ANYTHING
        if applies is False:
            if Referent.SELF not in terms.conjuncts(what):
                why = attempt.why_not(what, effect.scope)
                text = f"{origin(effect)} doesn't change the cost{why and ': '}{why}."
                total.say(Reason.TOTAL_COST, text, effect)
            continue
        times = attempt.number(change.amount, effect.scope)
        if isinstance(times, values.Span):
            applies = both(applies, times.doubt)
        elif times * len(Mana.of(change.mana).symbols) > _MOST_SYMBOLS:
            applies = Doubt("That is more mana symbols than the engine writes out.")
        if applies is True and isinstance(times, int):
            yield change, effect, max(times, 0)
        else:
            total.doubt(applies, f"{origin(effect)} may change the cost.")


def _change(total: Total, change: CostChange, effect: InForce, times: int) -> None:
    by, before = Mana.of(change.mana).times(times), total.mana
    who = quoted(effect) if effect.keyword else origin(effect)
    if total.attempt.is_own(effect) and not effect.keyword:
        who = "Its own ability"
    if change.more:
        total.add(by)
        total.say(Reason.COST_INCREASE, f"{who} adds {by}.", effect)
        return
    beyond = by.generic > before.generic and any(e.startswith("2/") for e in before.symbols)
    if by.is_open or beyond or (by.symbols and before.is_open):  # CR 118.7e, 601.2b
        doubt = Doubt("That depends on how a hybrid or Phyrexian symbol is paid.")
        total.doubt(doubt, f"{who} reduces the cost.")
    after = before.less(by, change.colored_only)
    kept = change.keeps_one_mana and before.amount and not after.amount
    total.mana, total.sum = Mana(1) if kept else after, f"{total.sum} − {by}"
    if kept:
        total.say(Reason.COST_REDUCTION, f"{who} takes off {by}, but leaves one mana.", effect)
    elif before.amount - after.amount < by.amount and not by.symbols:
        left = f"only {{{before.generic}}}" if before.generic else "no"
        text = f"{who} would take off {by}, but there is {left} generic mana to take off."
        total.say(Reason.GENERIC_ONLY, text, effect)
    else:
        total.say(Reason.COST_REDUCTION, f"{who} takes off {by}.", effect)


def _at_least(total: Total, least: int, effect: InForce, applies: Truth) -> None:
    short = least - total.mana.amount
    if applies is False:
        return
    if short <= 0:
        text = f"{origin(effect)} is applied last, when the cost is already {least} or more."
    else:
        total.doubt(applies, f"{origin(effect)} may raise the cost.")
        text = f"{origin(effect)} is applied last, and raises {total.mana} to {least} mana."
        total.add(Mana(short))
    total.say(Reason.MINIMUM_COST, text, effect)
