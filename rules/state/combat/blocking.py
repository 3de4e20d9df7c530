"""What bears on one defending player's declaration of blockers (CR 509.1, 802.4)."""

from collections.abc import Callable, Iterator, Sequence
from math import inf

from rules.abilities.actions import Action
from rules.abilities.events import Does
from rules.abilities.game_rules import Allow, Allowance, Blockers, Must, Sway
from rules.abilities.terms import Aspect
from rules.reasons import Reason
from rules.ruling import Step
from rules.state import measuring, wording
from rules.state.combat import fighting
from rules.state.combat.constraints import Constraints, Demand, Limit
from rules.state.combat.declared import Pair
from rules.state.combat.searching import Tally
from rules.state.entity import Entity
from rules.state.game import Game
from rules.state.rule_effects import InForce
from rules.state.targeting import shields
from rules.truth import Doubt, Truth, all_of, both, negate


def attackers(game: Game) -> dict[str | None, list[Entity]]:
    """By their defending player; None if the record doesn't show who that is."""
    found: dict[str | None, list[Entity]] = {}
    for it in game.present:
        if it.obj.attacking and fighting.stays_in_combat(it, game) is not False:
            opponents = [each.id for each in game.players if each.id != it.controller]
            attacked = game.entities.get(it.obj.attacking)
            if len(opponents) == 1:  # CR 506.4c: even if what it attacked has gone
                defender: str | None = opponents[0]
            else:
                defender = fighting.defending_player(attacked, game) if attacked else None
            found.setdefault(defender, []).append(it)
    return found


class Blocking(Constraints):
    action = Action.BLOCK
    restriction = Reason.BLOCK_RESTRICTION
    requirement = Reason.BLOCK_REQUIREMENT
    cost = Reason.BLOCK_COST

    def __init__(self, game: Game, player: str, attackers: Sequence[Entity]) -> None:
        super().__init__(game, player, attackers)
        for it in self.creatures:
            self.tests[it.id] += self._readiness(it)
        for attacker in attackers:
            self._protection(attacker)
            if isinstance(doubt := fighting.stays_in_combat(attacker, game), Doubt):
                self.tests[attacker.id].append(Step(Reason.LEFT_COMBAT, doubt, "", (attacker.id,)))
        effects = self.effects_against(player)
        self.add_effects(effects, attackers)
        for effect in effects:
            match effect.rule:
                case Blockers() as rule:
                    self._number_of_blockers(effect, rule)
                case Must(Does(Action.BECOME_BLOCKED) as event):
                    self._must_be_blocked(effect, event)
                case Allow(allowance=Allowance.BLOCKS) as rule:
                    self._more_blocks(effect, rule)

    def why_not(self, pair: Pair) -> Step:
        """Of a pair that isn't even a candidate."""
        blocker, attacker = map(self.name, pair)
        if self.game.entities.get(pair[0]) in self.creatures:
            text = (
                f"{attacker} isn't attacking {self.player}, a planeswalker of theirs or a battle"
                f" that they protect, so {blocker} can't block it."
            )
        else:
            text = f"{blocker} isn't a creature that a defending player controls."
        return Step(Reason.CAN_BLOCK, False, text, pair)

    def _readiness(self, it: Entity) -> Iterator[Step]:
        """CR 509.1a."""
        ids, name = (it.id,), self.name(it.id)
        if isinstance(fit := both(fighting.is_fighter(it), self.controls(it)), Doubt):
            yield Step(Reason.CAN_BLOCK, fit, f"{name} may not be {self.player}'s creature.", ids)
        if it.obj.tapped:
            allowed = negate(self.unless_excused(True))
            yield Step(Reason.CAN_BLOCK, allowed, f"{name} is tapped, so it can't block.", ids)

    def _protection(self, attacker: Entity) -> None:
        """CR 702.16f."""
        if (blur := attacker.doubts.get(Aspect.SHIELD)) is not None:
            text = f"{attacker.label} may have protection."
            self.tests[attacker.id].append(
                Step(Reason.UNREAD, blur.leaning(True), text, (attacker.id,))
            )
        for keyword, held in attacker.keywords("protection"):
            has = shields.has_it(keyword, held, attacker, self.game)
            for it in self.creatures:
                stops = both(
                    held.certain, shields.has_quality(keyword, held, attacker, it, self.game)
                )
                result = "which doesn't stop" if stops is False else "so it can't be blocked by"
                pair, text = (it.id, attacker.id), f"{has}, {result} {self.name(it.id)}."
                step = Step(Reason.PROTECTION_BLOCKING, negate(stops), text, pair, stops is False)
                self.tests[pair].append(step)

    def _number_of_blockers(self, effect: InForce, rule: Blockers) -> None:
        def worded(attacker: str) -> Callable[[int], str]:
            return lambda n: f"{self.name(attacker)} is blocked by {wording.counted(n, 'creature')}"

        for attacker, truth in self.fitting(rule.attacker, effect, self.others):
            pairs = frozenset((it.id, attacker.id) for it in self.creatures)
            tally = Tally(pairs, pairs, rule.least, inf if rule.most is None else rule.most)
            certain = self.unless_excused(both(effect.certain, truth))
            reason, id_ = self.reason(effect), attacker.id
            self.limits.append(Limit(tally, certain, reason, effect, id_, worded(id_)))

    def _more_blocks(self, effect: InForce, rule: Allow) -> None:
        for it, truth in self.fitting(rule.who, effect, self.creatures):
            more = (
                inf if rule.amount is None else measuring.value(rule.amount, it, effect.scope) or 0
            )
            certain = both(effect.certain, truth)
            if not isinstance(more, int | float):
                certain, more = more.doubt, inf
            surely, at_most = self.capacity.get(it.id, (1, 1))
            self.capacity[it.id] = (surely + (more if certain is True else 0), at_most + more)
            if isinstance(certain, Doubt):
                self.unread.setdefault(Sway.PERMITS, certain)

    def require(self, effect: InForce, event: Does, covered: dict[Pair, Truth]) -> None:
        """To block certain attackers is a requirement for each of them."""
        if event.what is None:
            super().require(effect, event, covered)
        else:
            for pair, truth in covered.items():
                self.demand(effect, {pair: truth}, particular=True)

    def _must_be_blocked(self, effect: InForce, event: Does) -> None:
        def worded(attacker: str) -> Callable[[], str]:
            return lambda: f"{self.says(effect)}, which requires a block of {self.name(attacker)}"

        for attacker, truth in self.fitting(event.who, effect, self.others):
            blockers = self.fitting(event.what, effect, self.creatures)
            pairs = frozenset((it.id, attacker.id) for it, _ in blockers)
            certain = all_of((effect.certain, truth, *(fit for _, fit in blockers)))
            objects = (attacker.id, effect.scope.source.id)
            self.demands.append(
                Demand(pairs, certain, worded(attacker.id), objects, self.requirement)
            )
