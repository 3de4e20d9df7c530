"""Whether a declaration obeys every restriction, and as many requirements as it could."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import inf

from rules.abilities.actions import Action
from rules.abilities.game_rules import Sway
from rules.reasons import Reason
from rules.ruling import Step, fold
from rules.state import wording
from rules.state.combat.attacking import Attacking
from rules.state.combat.blocking import Blocking
from rules.state.combat.constraints import Demand
from rules.state.combat.declared import Pair
from rules.state.combat.searching import Problem, improvements
from rules.truth import Doubt, Truth, all_of, negate

_MOST_SHOWN = 12  # requirements
_NOT_RESTRICTIONS = (Reason.CAN_ATTACK, Reason.SUMMONING_SICK, Reason.ATTACKED, Reason.CAN_BLOCK)


class Judging:
    def __init__(self, rules: Attacking | Blocking, declared: Sequence[Pair]) -> None:
        self.rules, self.declared = rules, declared
        self.budget = rules.game.budget
        self.attack = rules.action is Action.ATTACK

    def steps(self) -> list[Step]:
        steps = list(self._restrictions())
        if fold(steps) is False:
            if all(step.code is not self.rules.restriction for step in steps) and any(
                step.result is False and step.code not in _NOT_RESTRICTIONS for step in steps
            ):
                text = "A declaration that breaks any restriction is illegal."
                steps.append(Step(self.rules.restriction, None, text))
            return steps
        if self.declared and fold(steps) is True:
            text = f"{self.told(self.declared)}. That breaks no restriction."
            creatures = tuple(dict.fromkeys(creature for creature, _ in self.declared))
            steps.append(Step(self.rules.restriction, True, text, creatures))
        return [*steps, *self._requirements()]

    def told(self, pairs: Sequence[Pair]) -> str:
        name, verb = self.rules.name, self.rules.verb
        against: dict[str, list[str]] = {}
        for creature, other in pairs:
            against.setdefault(other, []).append(name(creature))
        return "; ".join(
            f"{wording.listed(names)} {verb}{'s' * (len(names) == 1)} {name(other)}"
            for other, names in against.items()
        )

    # CR 508.1a-c, 509.1a-b.

    def _restrictions(self) -> Iterator[Step]:
        rules, declared = self.rules, self.declared
        tests = (
            step
            for pair in declared
            for step in (rules.steps(pair) if pair in rules.pairs else [rules.why_not(pair)])
        )
        yield from {id(step): step for step in tests}.values()
        for creature, count in Counter(creature for creature, _ in declared).items():
            if count > 1:
                yield self._several(creature, count)
        for limit in rules.limits:
            if not limit.tally.when.isdisjoint(declared):
                kept = limit.tally.allows(declared) or negate(limit.certain)
                counted = limit.counted(limit.tally.count(declared))
                text = f"{rules.says(limit.effect)}, and {counted}."
                yield Step(limit.reason, kept, text, (limit.about,), exception=kept is True)
        for pair in declared:
            for effect in rules.costs.get(pair, ()):
                text = f"{rules.says(effect)}. That is taken as paid for {rules.name(pair[0])}."
                yield Step(rules.cost, None, text, (pair[0], effect.scope.source.id))
        if declared and (doubt := rules.unread.get(Sway.FORBIDS)) is not None:
            yield Step(Reason.UNREAD, doubt.leaning(True), "There may be another restriction.")

    def _several(self, creature: str, count: int) -> Step:
        name = self.rules.name(creature)
        if self.attack:
            text = f"{name} can attack only one player, planeswalker or battle."
            return Step(Reason.ATTACKED, False, text, (creature,))
        surely, _ = self.rules.capacity.get(creature, (1, 1))
        allowed = count <= surely or negate(self.rules.unless_excused(True))
        most = "any number" if surely == inf else int(surely)
        text = f"{name} blocks {count} creatures, and can block {most}."
        return Step(Reason.CAN_BLOCK, allowed, text, (creature,), exception=allowed is True)

    # CR 508.1d, 509.1c.

    def problem(self, lenient: bool, paying: Sequence[Pair]) -> Problem:
        """With every doubt settled for the declaration if `lenient`, or else against it. No cost
        is paid but those of `paying`."""
        rules = self.rules
        paid = {
            (pair[0], each.scope.source.id) for pair in paying for each in rules.costs.get(pair, ())
        }

        def is_open(pair: Pair) -> bool:
            costs = (
                negate(each.certain)
                for each in rules.costs.get(pair, ())
                if (pair[0], each.scope.source.id) not in paid
            )
            allowed = all_of((fold(rules.steps(pair)), *costs))
            return allowed is True if lenient else allowed is not False

        self.budget.spend(len(rules.pairs))
        return Problem(
            frozenset(filter(is_open, rules.pairs) if rules.demands or not lenient else ()),
            {creature: each[0 if lenient else 1] for creature, each in rules.capacity.items()},
            [each.tally for each in rules.limits if lenient or each.certain is True],
            [
                each.pairs
                for each in rules.demands
                if each.certain is True or lenient != each.pairs.isdisjoint(self.declared)
            ],
        )

    def _better(self, problem: Problem) -> tuple[Pair, ...] | None:
        return next(improvements(problem, problem.obeyed(self.declared), self.budget), None)

    def doubts(self) -> Iterator[Doubt]:
        rules = self.rules
        truths: list[Truth | None] = [
            *(each.certain for each in rules.demands),
            *(each.certain for each in rules.limits),
            *(step.result for steps in rules.tests.values() for step in steps),
            *(each.certain for costs in rules.costs.values() for each in costs),
            *rules.unread.values(),
        ]
        return (each for each in truths if isinstance(each, Doubt))

    def _requirements(self) -> Iterator[Step]:
        rules, declared = self.rules, self.declared
        unobeyed = [each for each in rules.demands if each.pairs.isdisjoint(declared)]
        better, complies = self._comparison() if unobeyed else (None, True)
        if (
            complies is False
            and (doubt := rules.unread.get(Sway.REQUIRES)) is not None
            and declared
        ):
            complies = doubt.leaning(False)
        shown = sorted(rules.demands, key=lambda each: not each.pairs.isdisjoint(declared))
        for each in shown[:_MOST_SHOWN]:
            text = f"{each.wording()} if able{'' if each.certain is True else ', if it applies'}."
            if declared:
                text += f" That {'is not' if each.pairs.isdisjoint(declared) else 'is'} obeyed."
            yield Step(each.reason, None, text, each.objects)
        yield from self._excuses(unobeyed[:_MOST_SHOWN])
        yield self._conclusion(better, complies, len(rules.demands) - len(unobeyed))
        if (
            complies is True
            and (doubt := rules.unread.get(Sway.REQUIRES)) is not None
            and rules.pairs
        ):
            yield Step(Reason.UNREAD, doubt.leaning(True), "There may be another requirement.")

    def _comparison(self) -> tuple[tuple[Pair, ...] | None, Truth]:
        """A declaration that obeys more, or may, and whether there is none."""
        better = self._better(self.problem(False, self.declared))
        doubt = next(self.doubts(), None)
        if better is None or doubt is None:
            return better, better is None
        sure = self._better(self.problem(True, self.declared))
        if sure is None or Sway.FORBIDS in self.rules.unread:
            return sure or better, doubt.leaning(sure is None)
        return sure, False

    def _excuses(self, unobeyed: Sequence[Demand]) -> Iterator[Step]:
        """What stands in the way of the requirements that aren't obeyed."""
        rules = self.rules
        found: dict[str, Step] = {}
        for pairs in (each.pairs for each in unobeyed):
            for limit in rules.limits[:_MOST_SHOWN]:
                if limit.certain is True and (bound := limit.tally.when & pairs):
                    text = f"{rules.says(limit.effect)}, and no requirement overrides that."
                    found[text] = Step(limit.reason, None, text, (min(bound)[0], limit.about))
            for pair in sorted(pairs)[:3]:
                for step in rules.steps(pair):
                    if step.result is False:
                        found[step.text] = step._replace(result=None, exception=True)
                for effect in rules.costs.get(pair, ()):
                    text = f"{rules.says(effect)}. Nobody has to pay that to obey a requirement."
                    ids = (pair[0], effect.scope.source.id)
                    found[text] = Step(rules.cost, None, text, ids, exception=True)
        return iter(found.values())

    def _conclusion(self, better: tuple[Pair, ...] | None, complies: Truth, obeyed: int) -> Step:
        rules = self.rules
        if not rules.demands:
            text = f"Nothing requires a creature of {rules.player}'s to {rules.verb}."
            if Sway.REQUIRES in rules.unread:
                text = f"Nothing that is read requires a creature to {rules.verb}."
            return Step(rules.requirement, True, text)
        it = "This declaration" if self.declared else f"Declaring no {rules.verb}ers"
        count = f"{it} obeys {wording.counted(obeyed, 'requirement')}"
        if better is None:
            text = f"{count}, which is as many as have to be obeyed."
            return Step(rules.requirement, True, text, exception=obeyed < len(rules.demands))
        more = sum(not each.pairs.isdisjoint(better) for each in rules.demands)
        verb = "would" if complies is False else "might"
        text = (
            f"{count}, but this {verb} obey {more} and break no restriction: {self.told(better)}."
        )
        creatures = tuple(dict.fromkeys(creature for creature, _ in (*better, *self.declared)))
        return Step(rules.requirement, complies, text, creatures)
