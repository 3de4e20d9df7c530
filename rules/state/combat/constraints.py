"""The restrictions and requirements on a declaration, from the effects in force."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from rules.abilities.actions import Action
from rules.abilities.events import Does
from rules.abilities.game_rules import AsThough, Cant, Must, Sway
from rules.abilities.instructions import Do, Selection, Several, Some, Top
from rules.abilities.terms import ANYTHING, CREATURE, PERMANENT, Aspect, Not, Test, Unread
from rules.abilities.value import swapped
from rules.reasons import Reason
from rules.ruling import Step
from rules.state import matching, rule_effects, wording
from rules.state.combat import fighting
from rules.state.combat.declared import Pair
from rules.state.combat.searching import Pairs, Tally
from rules.state.entity import Entity
from rules.state.game import Game
from rules.state.rule_effects import InForce
from rules.text import signals
from rules.text.plain import readable
from rules.truth import Doubt, Truth, all_of, any_of, both, negate

_KEYWORDS = {
    "defender": Reason.DEFENDER,
    "fear": Reason.FEAR,
    "flying": Reason.FLYING,
    "horsemanship": Reason.HORSEMANSHIP,
    "intimidate": Reason.INTIMIDATE,
    "menace": Reason.MENACE,
    "shadow": Reason.SHADOW,
    "skulk": Reason.SKULK,
}


class Limit(NamedTuple):
    """A restriction on the declaration as a whole."""

    tally: Tally
    certain: Truth
    reason: Reason
    effect: InForce
    about: str  # an id
    counted: Callable[[int], str]  # so many creatures, as a clause


class Demand(NamedTuple):
    """One requirement, which any one of its pairs obeys."""

    pairs: Pairs
    certain: Truth
    wording: Callable[[], str]
    objects: tuple[str, ...]
    reason: Reason


class Constraints:
    """What attacking and blocking share. A subclass says what each adds."""

    action: Action
    restriction: Reason
    requirement: Reason
    cost: Reason

    def __init__(self, game: Game, player: str | None, others: Sequence[Entity]) -> None:
        """`player` declares, and `others` are what could be attacked or blocked."""
        self.game, self.player, self.others = game, player, others
        self.verb = self.action.name.lower()
        self.creatures = [
            it
            for it in game.present
            if all_of((fighting.is_fighter(it), self.controls(it))) is not False
        ]
        game.budget.spend(len(self.creatures) * len(others))
        self.pairs = frozenset((it.id, other.id) for it in self.creatures for other in others)
        # The tests of a creature, of what it may be declared against, and of the two together.
        self.tests: defaultdict[str | Pair, list[Step]] = defaultdict(list)
        self.costs: defaultdict[Pair, list[InForce]] = defaultdict(list)
        self.capacity: dict[str, tuple[float, float]] = {}  # surely, and at most
        self.limits: list[Limit] = []
        self.demands: list[Demand] = []
        self.unread = dict(self._unread())
        for it in (*self.creatures, *filter(lambda each: each.obj.attacking, others)):
            if (blur := it.doubts.get(Aspect.KEYWORD)) is not None:
                text = f"{it.label} may have an ability that bears on it."
                self.tests[it.id].append(Step(Reason.UNREAD, blur.leaning(True), text, (it.id,)))

    def controls(self, it: Entity) -> Truth:
        doubt = it.doubts.get(Aspect.CONTROL)
        controls = it.controller == self.player
        if it.controller is None:
            return Doubt(f"The record doesn't say who controls {it.label}.")
        return controls if doubt is None else doubt.leaning(controls)

    def _unread(self) -> Iterator[tuple[Sway, Doubt]]:
        if (doubt := self.game.overall_doubt) is not None:
            yield from ((sway, doubt) for sway in Sway)
        for each in self.game.in_force:
            if isinstance(each.rule, Unread):
                sways = signals.sways(each.rule.words, self.action)
                yield from ((sway, each.scope.unread(each.rule.words)) for sway in sways)

    def name(self, id_: str) -> str:
        it = self.game.entities.get(id_)
        return wording.name(it, self.game) if it else id_

    def steps(self, pair: Pair) -> list[Step]:
        return [step for key in (*pair, pair) for step in self.tests.get(key, ())]

    def unless_excused(self, forbids: Truth) -> Truth:
        """Unread words may be a permission."""
        doubt = self.unread.get(Sway.PERMITS)
        return forbids if doubt is None else both(forbids, doubt.leaning(True))

    # The effects.

    def effects_against(self, defender: str | None) -> list[InForce]:
        """CR 508.5: with that player as the defending player."""
        self.game.budget.spend(len(self.game.rule_effects))
        return list(
            rule_effects.settled(
                each._replace(scope=replace(each.scope, defending=defender))
                for each in self.game.rule_effects
                if not isinstance(each.rule, Unread)
            )
        )

    def fitting(
        self, test: Selection | None, effect: InForce, among: Iterable[Entity]
    ) -> list[tuple[Entity, Truth]]:
        among = list(among)
        self.game.budget.spend(len(among))
        if isinstance(test, Some | Top | Several):
            return [(it, effect.scope.unrecorded("what was chosen")) for it in among]
        fits = ((it, test is None or matching.fits(test, it, effect.scope)) for it in among)
        return [(it, truth) for it, truth in fits if truth is not False]

    def covered(self, event: Does, effect: InForce, others: Sequence[Entity]) -> dict[Pair, Truth]:
        """The pairs that the event of an effect describes."""
        against = self.fitting(event.what, effect, others)
        creatures = self.fitting(event.who, effect, self.creatures) if against else []
        self.game.budget.spend(len(creatures) * len(against))
        return {
            (it.id, other.id): all_of((effect.certain, truth, fit))
            for it, truth in creatures
            for other, fit in against
        }

    def add_effects(self, effects: Sequence[InForce], others: Sequence[Entity]) -> None:
        permissions = [each for each in effects if isinstance(each.rule, AsThough)]
        for effect in effects:
            match effect.rule:
                case Cant(Does(self.action) as event) as rule:
                    covered = self.covered(event, effect, others)
                    if rule.unless_paid:
                        self._charge(effect, covered)
                    elif rule.more_than or event.alone or rule.unless_with:
                        self._limit(effect, rule, event, covered)
                    else:
                        self._forbid(effect, event, covered, others, permissions)
                case Must(Does(self.action) as event):
                    self.require(effect, event, self.covered(event, effect, others))
                case Do(Action.DETAIN, what=what):
                    for it, truth in self.fitting(what, effect, self.creatures):
                        text = f"{effect.scope.source.label} has detained {it.label}."
                        allowed = negate(both(effect.certain, truth))
                        self.tests[it.id].append(Step(Reason.DETAINED, allowed, text, (it.id,)))

    def says(self, effect: InForce) -> str:
        source = effect.scope.source
        name, giver = wording.name(source, self.game), effect.giver
        itself = "this creature" if "creature" in source.traits else source.label
        said = readable(effect.words.replace("~", itself)).rstrip(".")
        if effect.began:
            return f"{source.label} has resolved (“{said}”)"
        if giver and giver.source.ref == source.ref and not giver.origin:
            giver = None
        said = said[0].lower() + said[1:] if effect.keyword else f"“{said}”"
        origin = f" (from {giver.origin or giver.source.label})" if giver else ""
        return f"{name} {'has' if effect.keyword or giver else 'says'} {said}{origin}"

    def reason(self, effect: InForce) -> Reason:
        keyword = effect.keyword or ""
        return (
            Reason.LANDWALK
            if keyword.endswith("walk")
            else _KEYWORDS.get(keyword, self.restriction)
        )

    # Restrictions.

    def _forbid(
        self,
        effect: InForce,
        event: Does,
        covered: dict[Pair, Truth],
        others: Sequence[Entity],
        permissions: Sequence[InForce],
    ) -> None:
        source = effect.scope.source
        for pair, truth in covered.items():
            excused, by = self.as_though(effect.keyword, source.id, pair, permissions)
            allowed = negate(self.unless_excused(both(truth, negate(excused))))
            reason = Reason.AS_THOUGH if excused is True else self.reason(effect)
            text = self._forbidding(effect, event, pair, allowed is False, by)
            self.tests[pair].append(
                Step(reason, allowed, text, (*pair, source.id), allowed is True)
            )
        if effect.keyword and event.who and event.who != event.what and source in others:
            for it in self.creatures:  # an evasion ability that it gets past
                if (pair := (it.id, source.id)) not in covered:
                    text = self._getting_past(effect, event.who, it)
                    self.tests[pair].append(Step(self.reason(effect), True, text, pair, True))

    def _forbidding(
        self, effect: InForce, event: Does, pair: Pair, sure: bool, excuse: InForce | None
    ) -> Callable[[], str]:
        def text() -> str:
            creature, other = map(self.name, pair)
            does = f"{self.verb} {other}" if event.what else self.verb
            if excuse:
                return f"{self.says(effect)}, but {creature} may {does}: {self.says(excuse)}."
            if not sure:
                return f"{self.says(effect)}, which may mean that {creature} can't {does}."
            why = ""
            if effect.keyword and event.who and effect.scope.source.id != pair[0]:
                it = self.game.entities[pair[0]]
                if matching.fits(event.who, it, effect.scope) is True:
                    why = f": {wording.why_not(Not(_telling(event.who)), it, effect.scope)}"
            return f"{self.says(effect)}, so {creature} can't {does}{why}."

        return text

    def _getting_past(self, effect: InForce, stopped: Test, it: Entity) -> Callable[[], str]:
        return lambda: (
            f"{self.says(effect)}, but that doesn't stop {self.name(it.id)}:"
            f" {wording.why_not(_telling(stopped), it, effect.scope)}."
        )

    def as_though(
        self, keyword: str | None, bearer: str, pair: Pair, permissions: Sequence[InForce]
    ) -> tuple[Truth, InForce | None]:
        """CR 609.4: whether a permission gets the pair past a keyword of one of the two."""
        found: list[tuple[Truth, InForce]] = []
        for effect in permissions if keyword else ():
            match effect.rule:
                case AsThough(Does(self.action, who, what), named, has):
                    named = "flying" if has and named == "reach" else named
                    walks = named == "landwalk" and (keyword or "").endswith("walk")
                    # To act as though it had a keyword does nothing about its own.
                    if (named == keyword or walks) and not (has and bearer == pair[0]):
                        fits = (
                            test is None
                            or matching.fits(test, self.game.entities[id_], effect.scope)
                            for test, id_ in zip((who, what), pair, strict=True)
                        )
                        found.append((both(effect.certain, all_of(fits)), effect))
        return any_of(t for t, _ in found), next((each for t, each in found if t is True), None)

    def _charge(self, effect: InForce, covered: dict[Pair, Truth]) -> None:
        for pair, truth in covered.items():
            self.costs[pair].append(effect._replace(certain=truth))

    def _limit(self, effect: InForce, rule: Cant, event: Does, covered: dict[Pair, Truth]) -> None:
        source = effect.scope.source.id
        if rule.more_than:
            if covered:
                tally = Tally(frozenset(covered), frozenset(covered), most=rule.more_than)
                certain = self.unless_excused(all_of(covered.values()))
                self.limits.append(
                    Limit(tally, certain, self.restriction, effect, source, _declared)
                )
            return
        for creature, own in by_creature(covered).items():
            company, least, certain = self.pairs, 2, all_of(own.values())  # CR 506.5
            if rule.unless_with:
                test, least = rule.unless_with
                fit = {it.id: t for it, t in self.fitting(test, effect, self.creatures)}
                fit.pop(creature, None)
                company = frozenset(pair for pair in self.pairs if pair[0] in fit)
                if isinstance(doubt := all_of(fit.values()), Doubt):
                    self.unread[Sway.FORBIDS] = doubt
            tally = Tally(frozenset(own), company, least)
            reason = Reason.ALONE if event.alone else self.restriction
            words = _declared if event.alone else _such_declared
            self.limits.append(
                Limit(tally, self.unless_excused(certain), reason, effect, creature, words)
            )

    # Requirements.

    def require(self, effect: InForce, event: Does, covered: dict[Pair, Truth]) -> None:
        """One for each creature that it binds."""
        for own in by_creature(covered).values():
            self.demand(effect, own, event.what is not None)

    def demand(self, effect: InForce, pairs: dict[Pair, Truth], particular: bool) -> None:
        creature, other = next(iter(pairs))

        def text() -> str:
            whom = f" {self.name(other)}" if particular and len(pairs) == 1 else ""
            return f"{self.says(effect)}, which requires {self.name(creature)} to {self.verb}{whom}"

        objects, certain = (creature, effect.scope.source.id), all_of(pairs.values())
        self.demands.append(Demand(frozenset(pairs), certain, text, objects, self.requirement))


def by_creature(pairs: dict[Pair, Truth]) -> dict[str, dict[Pair, Truth]]:
    found: dict[str, dict[Pair, Truth]] = {}
    for pair, truth in pairs.items():
        found.setdefault(pair[0], {})[pair] = truth
    return found


def _telling(test: Test) -> Test:
    """Without what goes without saying of a blocker."""
    return swapped(swapped(test, PERMANENT, ANYTHING), CREATURE, ANYTHING)


def _declared(count: int, noun: str = "creature") -> str:
    return f"{wording.counted(count, noun)} {'is' if count == 1 else 'are'} declared"


def _such_declared(count: int) -> str:
    return _declared(count, "such creature")
