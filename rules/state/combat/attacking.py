"""What bears on a declaration of attackers (CR 508.1)."""

from collections.abc import Iterator, Sequence
from functools import partial

from rules.abilities.actions import Action
from rules.abilities.events import Does
from rules.abilities.game_rules import AsThough, Goaded
from rules.abilities.instructions import Do
from rules.reasons import Reason
from rules.ruling import Step
from rules.state import sickness, wording
from rules.state.combat import fighting
from rules.state.combat.constraints import Constraints, Demand
from rules.state.combat.declared import Pair
from rules.state.entity import Entity
from rules.state.game import Game
from rules.state.rule_effects import InForce
from rules.truth import Doubt, Truth, any_of, both, negate


class Attacking(Constraints):
    action = Action.ATTACK
    restriction = Reason.ATTACK_RESTRICTION
    requirement = Reason.ATTACK_REQUIREMENT
    cost = Reason.ATTACK_COST

    def __init__(self, game: Game, player: str) -> None:
        open_to_attack: dict[str | None, list[Entity]] = {}
        doubts: dict[str, Truth] = {}
        for it in (*game.players, *(each for each in game.present if not each.is_player)):
            attackable = fighting.can_be_attacked(it)
            defender = player if attackable is False else fighting.defending_player(it, game)
            if defender is None:
                attackable = Doubt(f"The record doesn't say who protects or controls {it.label}.")
            if defender != player:
                open_to_attack.setdefault(defender, []).append(it)
                doubts[it.id] = attackable
        super().__init__(game, player, [it for each in open_to_attack.values() for it in each])
        for id_, truth in doubts.items():
            if truth is not True:
                self.tests[id_].append(Step(Reason.ATTACKED, truth, "", (id_,)))
        self._required: dict[tuple[object, ...], tuple[InForce, Does, dict[Pair, Truth]]] = {}
        for defender, others in open_to_attack.items():
            self.add_effects(self.effects_against(defender), others)
        for effect, event, covered in self._required.values():
            super().require(effect, event, covered)
        for it in self.creatures:
            self.tests[it.id] += self._readiness(it)
        self._goad()

    def require(self, effect: InForce, event: Does, covered: dict[Pair, Truth]) -> None:
        """It is one requirement however many players could be attacked."""
        alike = (effect.scope.source.id, effect.began, id(effect.rule), id(effect.giver))
        for copy in range(len(self._required) + 1):  # an object may have the same ability twice
            known = self._required.setdefault((*alike, copy), (effect, event, {}))[2]
            if known.keys().isdisjoint(covered):
                known.update(covered)
                return

    def why_not(self, pair: Pair) -> Step:
        """Of a pair that isn't even a candidate."""
        creature, attacked = pair
        it = self.game.entities.get(creature)
        if it in self.creatures:
            text = (
                f"{self.name(attacked)} can't be attacked by {self.player}: only an opponent can,"
                " or a planeswalker that one controls, or a battle that one protects."
            )
            return Step(Reason.ATTACKED, False, text, pair)
        text = f"{self.name(creature)} isn't a creature that the active player controls."
        return Step(Reason.CAN_ATTACK, False, text, (creature,))

    def _readiness(self, it: Entity) -> Iterator[Step]:
        """CR 508.1a."""
        ids, name = (it.id,), self.name(it.id)
        if isinstance(fit := both(fighting.is_fighter(it), self.controls(it)), Doubt):
            yield Step(Reason.CAN_ATTACK, fit, f"{name} may not be {self.player}'s creature.", ids)
        if it.obj.tapped:
            yield Step(Reason.CAN_ATTACK, False, f"{name} is tapped, so it can't attack.", ids)
        new = sickness.is_new(it, self.game)
        if new is False:
            return
        haste = it.has_keyword("haste")
        permitted = any_of(
            both(effect.certain, truth)
            for effect in self.game.in_force
            if isinstance(rule := effect.rule, AsThough) and rule.keyword == "haste"
            if isinstance(rule.event, Does) and rule.event.action is Action.ATTACK
            for _, truth in self.fitting(rule.event.who, effect, (it,))
        )
        sick = self.unless_excused(both(new, negate(any_of((haste, permitted)))))
        fact = f"{self.player} hasn't controlled {name} continuously since the turn began"
        if haste is True:
            held = next(held for _, held in it.keywords("haste") if held.certain is True)
            text = f"{fact}, but it has {wording.with_origin(held, it, 'haste')}."
            yield Step(Reason.HASTE, True, text, ids, exception=True)
        elif permitted is True:
            text = f"{fact}, but an effect lets it attack as though it had haste."
            yield Step(Reason.AS_THOUGH, True, text, ids, exception=True)
        else:
            text = f"{fact}, and it has no haste." if sick is True else f"{name} may be too new."
            yield Step(Reason.SUMMONING_SICK, negate(sick), text, ids)

    def _goad(self) -> None:
        """CR 701.15b-d: two requirements for each player who has goaded it."""
        goads: dict[tuple[str, str | None], Truth] = {
            (it.id, player): True for it in self.creatures for player in it.obj.goaded_by
        }
        for effect in self.game.in_force:
            match effect.rule:
                case Goaded(what) | Do(Action.GOAD, what=what):
                    for it, truth in self.fitting(what, effect, self.creatures):
                        key = (it.id, effect.scope.you)
                        goads[key] = any_of((goads.get(key, False), both(effect.certain, truth)))
        for (creature, player), certain in goads.items():
            rivals = [each for each in self.others if each.is_player and each.id != player]
            self._require_of_goaded(creature, player, certain, self.others, "")
            self._require_of_goaded(creature, player, certain, rivals, " some other player")

    def _require_of_goaded(
        self, creature: str, by: str | None, certain: Truth, any_one: Sequence[Entity], whom: str
    ) -> None:
        words = "{} has goaded {}, which requires it to attack{}"
        text = partial(words.format, by, self.name(creature), whom)
        pairs = frozenset((creature, each.id) for each in any_one)
        self.demands.append(Demand(pairs, certain, text, (creature,), Reason.GOADED))
