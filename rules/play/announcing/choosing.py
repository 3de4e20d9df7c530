"""The alternative and additional costs that a spell is cast with (CR 601.2b)."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.abilities.game_rules import AdditionalCost, AlternativeCost, Can, PayWith
from rules.abilities.instructions import Cost
from rules.play.announcing.attempt import Attempt
from rules.reasons import Reason
from rules.ruling import Step
from rules.state import wording
from rules.state.rule_effects import InForce
from rules.text.casting_signals import Might
from rules.truth import Doubt, Truth, any_of

UNNAMED = ("alternative", "additional")


class Priced(NamedTuple):
    cost: Cost
    effect: InForce
    certain: Truth = True


@dataclass(slots=True)
class Chosen:
    alternative: Priced | None = None
    additional: list[Priced] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)


def _alternatives(attempt: Attempt) -> Iterator[tuple[str, Priced]]:
    for rule, effect, truth in attempt.under(AlternativeCost):
        yield rule.name or "alternative", Priced(rule.cost, effect, truth)
    for can, effect, truth in attempt.under(Can):
        if can.instead:
            yield can.name or "alternative", Priced(can.instead, effect, truth)


def _optional(attempt: Attempt) -> Iterator[tuple[str, Priced]]:
    for rule, effect, truth in attempt.under(AdditionalCost):
        name = {"multikicker": "kicker"}.get(rule.name or "", rule.name) or "additional"
        for _ in range(len(attempt.paying) if rule.repeats else rule.optional):
            yield name, Priced(rule.cost, effect, truth)


def chosen(attempt: Attempt) -> Chosen:
    found = Chosen()
    for rule, effect, truth in attempt.under(AdditionalCost):
        if not rule.optional and truth is not False:
            found.additional.append(Priced(rule.cost, effect, truth))
    alternatives, optional = list(_alternatives(attempt)), list(_optional(attempt))
    ways = {effect.keyword for _, effect, _ in attempt.under(PayWith)}
    ways |= {can.name for can, _, _ in attempt.under(Can) if not can.instead}
    asked = Counter("kicker" if each == "multikicker" else each for each in attempt.paying)
    instead: list[str] = []
    for name, times in asked.items():
        offered = [e for n, e in alternatives if n == name and e.certain is not False]
        extras = [e for n, e in optional if n == name and e.certain is not False]
        if offered:
            instead += [name] * times
            found.alternative = _one_of(offered, attempt, found.steps)
        elif len(extras) > times and len({each.cost for each in extras}) > 1:
            doubt = Doubt(f"{attempt.label} has more than one {name} cost.")
            found.additional.append(extras[0]._replace(certain=doubt))
        elif len(extras) >= times:
            found.additional += extras[:times]
        elif name not in ways and not (name == "fuse" and attempt.it.obj.fused):
            found.steps.append(_not_offered(name, attempt))
    if len(instead) > 1:
        text = f"Only one alternative cost can apply, not both {wording.listed(instead)}."
        found.steps.append(Step(Reason.ONE_ALTERNATIVE_COST, False, text, attempt.ids))
    return found


def _one_of(offered: list[Priced], attempt: Attempt, steps: list[Step]) -> Priced:
    first = next((each for each in offered if each.certain is True), offered[0])
    certain = first.certain
    if len({each.cost for each in offered}) > 1:
        certain = Doubt("There is more than one of that name to choose from.")
    if certain is not True:
        text = f"It isn't certain that {attempt.label} can be cast for that alternative cost."
        steps.append(Step(Reason.ALTERNATIVE_COST, certain, text, attempt.ids))
    return first


def _not_offered(name: str, attempt: Attempt) -> Step:
    """A keyword that the engine follows offers its cost only at times; any other may do so now."""
    card, possible = (
        attempt.card,
        [attempt.unread(Might.REPLACE_COST), attempt.unread(Might.PERMIT)],
    )
    if name not in UNNAMED:
        possible.append(card.has_keyword(name) is not False and _undefined(name, attempt))
    cost = wording.a(f"{name} cost")
    text = f"Nothing lets {attempt.player.id} pay {cost} for {attempt.label} just now."
    return Step(Reason.COST_CHOSEN, any_of(possible), text, attempt.ids)


def _undefined(name: str, attempt: Attempt) -> Truth:
    from_keyword = (
        each.rule
        for each in attempt.game.rule_effects
        if each.keyword == name and attempt.is_own(each)
    )
    if any(isinstance(e, AlternativeCost | AdditionalCost | Can) for e in from_keyword):
        return False
    return Doubt(f"The engine doesn't follow casting with {name}.")
