"""From which zone an activated or triggered ability works (CR 113.6), and if it uses the stack."""

from rules.abilities.ability import Stackable
from rules.abilities.actions import Action
from rules.abilities.events import Does, Event, Moves
from rules.abilities.instructions import AddMana, Do
from rules.abilities.outline import steps_in
from rules.abilities.terms import AllOf, InZone, Referent, conjuncts
from rules.abilities.value import parts
from rules.game.position import Zone


def is_mana_ability(ability: Stackable) -> bool:
    """CR 605.1a, b."""
    adds = any(isinstance(each, AddMana) for each in steps_in(ability.main.steps))
    kinds = ability.trigger.events if ability.trigger else ()
    of_mana = any(isinstance(each, Does) and each.action is Action.TAP_FOR_MANA for each in kinds)
    return adds and (ability.kind == "activated" or of_mana) and not ability.main.requirements


def stated_zones(ability: Stackable) -> set[Zone]:
    """Where its cost, its condition or its effect says that its source is (CR 113.6j, m)."""
    said = (ability.cost, ability.trigger, ability.main.steps)
    placed = (e for e in parts(said) if isinstance(e, AllOf) and Referent.SELF in e.tests)
    zones = {part.zone for each in placed for part in each.tests if isinstance(part, InZone)}
    discarded = ability.cost and Do(Action.DISCARD, what=Referent.SELF) in ability.cost.steps
    return zones | {Zone.HAND} if discarded else zones


def _happens_elsewhere(event: Event) -> bool:
    match event:
        case Does(Action.CAST | Action.CYCLE | Action.DISCARD, what=Referent.SELF):
            return True
        case Moves(what, origin, to) if Referent.SELF in conjuncts(what):
            return to is not Zone.BATTLEFIELD and (to is not None or origin is not Zone.BATTLEFIELD)
    return False


def is_off_the_battlefield(ability: Stackable) -> bool:
    """Whether its source can't be a permanent by the time that it is on the stack."""
    if ability.trigger and all(map(_happens_elsewhere, ability.trigger.events)):
        return True
    return bool(stated_zones(ability) - {Zone.BATTLEFIELD})
