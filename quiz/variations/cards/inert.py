"""Abilities that can't matter in a main phase in which nobody attacks or uses them."""

from rules.abilities import terms
from rules.abilities.ability import Ability, Keyword, Requirement, Stackable, Static
from rules.abilities.actions import Action
from rules.abilities.continuous import CantBeCountered, Effect, Gain, Lose, PhaseOut, TargetDespite
from rules.abilities.events import Does, Event, Moves, Trigger
from rules.abilities.functioning import is_mana_ability
from rules.abilities.game_rules import AlternativeCost, Cant, CostChange, Enters, RuleEffect
from rules.abilities.instructions import (
    AddMana,
    Arrival,
    Cost,
    DealDamage,
    Do,
    If,
    Instruction,
    May,
    Move,
    PayMana,
    Search,
)
from rules.abilities.outline import steps_in
from rules.abilities.terms import Aspect, Referent, Trait
from rules.abilities.value import parts
from rules.coverage import gaps
from rules.game.position import Zone

ANY_CREATURE = terms.every(terms.PERMANENT, terms.CREATURE)
SHIELDS = ("hexproof", "shroud", "protection", "ward")
ENTERS = Trigger((Moves(Referent.SELF, to=Zone.BATTLEFIELD),))

_COMBAT_KEYWORDS = {
    *("flying", "reach", "first strike", "double strike", "vigilance", "trample", "haste"),
    *("deathtouch", "lifelink", "menace", "defender", "fear", "intimidate", "shadow", "skulk"),
    *("horsemanship", "flanking", "exalted", "bushido"),
    *("plainswalk", "islandwalk", "swampwalk", "mountainwalk", "forestwalk"),
}
# Other ways to pay for a card or to use it, none of which has to be taken.
_OPTIONAL_KEYWORDS = {
    *("flashback", "madness", "foretell", "plot", "miracle", "transmute", "retrace", "jump-start"),
    *("convoke", "delve", "improvise", "affinity", "devoid"),
}
_IN_COMBAT = (Action.ATTACK, Action.BLOCK, Action.BECOME_BLOCKED, Action.DEAL_COMBAT_DAMAGE)
# These leave nothing on the board that a scenario would have to show in a later turn.
_TRACELESS = {
    *(Action.DRAW, Action.DISCARD, Action.MILL, Action.SCRY, Action.SURVEIL, Action.SHUFFLE),
    *(Action.LOOK, Action.REVEAL, Action.GAIN_LIFE, Action.LOSE_LIFE),
    *(Action.DESTROY, Action.FIGHT, Action.TAP, Action.UNTAP),
}
_TAP = Cost(steps=(Do(Action.TAP, what=Referent.SELF),), symbol=Action.TAP)
_ENTERS_TAPPED = (RuleEffect(Enters(Referent.SELF, Arrival(tapped=True))),)
_PLAIN_STATICS = [
    (RuleEffect(Cant(Does(Action.BLOCK, who=Referent.SELF))),),
    (RuleEffect(Cant(Does(Action.BLOCK, what=Referent.SELF))),),
]


def shield(ability: Ability) -> str:
    """Such as "shroud", "ward {2}" or "protection from red"; empty for any other kind."""
    match ability:
        case Keyword("hexproof" | "shroud" as name, quality=None):
            return name
        case Keyword("protection", quality=Trait(Aspect.COLOR, color), spares=None):
            return f"protection from {color}"
        case Keyword("ward", cost=Cost(mana, ())) if mana and "X" not in mana:
            return f"ward {mana}"
    return ""


def has_targets(value: object) -> bool:
    return any(isinstance(each, Requirement) for each in parts(value))


def is_for_combat(ability: Ability) -> bool:
    return isinstance(ability, Keyword) and ability.name in _COMBAT_KEYWORDS


def is_plain(ability: Ability) -> bool:
    """It does nothing as its card is cast, enters, leaves or is targeted."""
    match ability:
        case Keyword(name):
            return is_for_combat(ability) or name in ("flash", "devoid", "changeling")
        case Static(_, steps):
            return steps in _PLAIN_STATICS
    match ability.main.steps:
        case (AddMana(options, 1) as step,) if step == AddMana(options):
            unlimited = ability.only_if == terms.ANYTHING
            return is_mana_ability(ability) and ability.cost == _TAP and unlimited
    return False


def is_optional(ability: Ability) -> bool:
    """It offers another way, or a cheaper one, to cast or use its card."""
    if isinstance(ability, Keyword):
        return ability.name in _OPTIONAL_KEYWORDS or ability.name.endswith("cycling")
    steps = steps_in(ability.steps) if isinstance(ability, Static) else ()
    rules = [each for each in steps if not isinstance(each, If)]
    if not rules or not all(map(_is_a_discount, rules)):
        return False
    return not gaps(ability) and terms.Relation.TARGETS not in parts(ability)


def _is_a_discount(step: Instruction) -> bool:
    match step:
        case RuleEffect(AlternativeCost(event) | CostChange(event, more=False)):
            return event == Does(Action.CAST, what=Referent.SELF)
    return False


def is_uncounterable(ability: Ability) -> bool:
    match ability:
        case Static(_, (Effect(_, Referent.SELF, changes, terms.ANYTHING),)):
            return changes == (CantBeCountered(),)
    return False


def acts_on_entering(ability: Ability) -> bool:
    if isinstance(ability, Stackable):
        return bool(ability.trigger and ability.trigger.events == ENTERS.events)
    return isinstance(ability, Static) and ability.steps == _ENTERS_TAPPED


def is_at_rest(ability: Ability) -> bool:
    """It does nothing on a permanent that has been there since an earlier turn."""
    if is_plain(ability) or is_optional(ability) or is_uncounterable(ability):
        return True
    if not isinstance(ability, Stackable):
        return acts_on_entering(ability)
    # A loyalty ability is known by its cost, whatever it goes on to say.
    unread = ability.kind != "loyalty" and gaps(ability)
    if unread or ability.anyone or any(map(_distracts, parts(ability))):
        return False
    if acts_on_entering(ability):
        return all(_is_traceless(s) for each in ability.parts for s in steps_in(each.steps))
    return ability.trigger is None or all(map(_is_in_combat, ability.trigger.events))


def _is_in_combat(event: Event) -> bool:
    return isinstance(event, Does) and event.action in _IN_COMBAT and event.who is Referent.SELF


def _is_traceless(step: Instruction) -> bool:
    match step:
        case Do(action, what=what):
            return action in _TRACELESS and what is not Referent.SELF
        case Move(what, Zone.HAND | Zone.LIBRARY | Zone.GRAVEYARD):
            return Referent.SELF not in parts(what) and terms.PERMANENT not in parts(what)
    return isinstance(step, DealDamage | Search | PayMana | May | If)


def _distracts(part: object) -> bool:
    """A learner might take it to bear on what can be targeted."""
    match part:
        case Keyword(word) | Trait(Aspect.KEYWORD, word):
            return word in SHIELDS
        case Lose(keywords):
            return bool(keywords and keywords.intersection(SHIELDS))
        case Gain(abilities):
            return not all(isinstance(each, Keyword) for each in abilities)
    return isinstance(part, PhaseOut | TargetDespite | terms.Designated)
