"""The uses of permanents. Each has at most one ability that isn't inert."""

from collections.abc import Sequence
from dataclasses import replace

from quiz.variations.cards import inert
from quiz.variations.cards.effects import Verb, effects_of, resizing
from quiz.variations.cards.profiles import Profile, Use
from quiz.variations.cards.spells import is_single, targets_of
from rules.abilities import terms
from rules.abilities.ability import Ability, Keyword, Stackable, Static
from rules.abilities.actions import Action
from rules.abilities.continuous import Effect, Gain, ModifyPT
from rules.abilities.events import Does
from rules.abilities.game_rules import Cant, RuleEffect
from rules.abilities.instructions import Choose, Cost, Do, If, May, Move, Unless
from rules.abilities.terms import IsTarget, Referent, Related, Relation, every
from rules.abilities.value import parts
from rules.coverage import gaps
from rules.game.position import Zone

_AT_REST = (Use.PLANESWALKER, Use.BATTLE, Use.LAND, Use.ARTIFACT, Use.ENCHANTMENT)
_NOT_ITSELF = terms.Not(Referent.SELF)
_YOUR_CREATURES = {*terms.conjuncts(inert.ANY_CREATURE), terms.YOURS}
_THEIR_CREATURES = (
    inert.ANY_CREATURE,
    every(inert.ANY_CREATURE, _NOT_ITSELF),
    every(inert.ANY_CREATURE, Related(Relation.CONTROLLER, Referent.OPPONENT)),
)
_YOUR_DEAD = {terms.Sort.CARD, terms.InZone(Zone.GRAVEYARD), Related(Relation.OWNER, Referent.YOU)}
_SACRIFICE = Do(Action.SACRIFICE, what=Referent.SELF)
_COSTS = (_SACRIFICE, Do(Action.TAP, what=Referent.SELF))
_UNBLOCKABLE = RuleEffect(Cant(Does(Action.BLOCK, what=Referent.HOST)))
_RESTRICTIONS = (
    RuleEffect(Cant(Does(Action.ATTACK, who=Referent.HOST))),
    RuleEffect(Cant(Does(Action.BLOCK, who=Referent.HOST))),
    RuleEffect(Cant(Does(Action.UNTAP_IN_UNTAP_STEP, what=Referent.HOST))),
)


def of_permanent(
    base: Profile, abilities: Sequence[Ability], subtypes: frozenset[str]
) -> Profile | None:
    live = [each for each in abilities if not inert.is_at_rest(each)]
    special = [each for each in abilities if not inert.is_plain(each)]
    only = special[0] if len(special) == 1 and isinstance(special[0], Stackable) else None
    is_creature = "creature" in base.types
    if subtypes & {"Aura", "Equipment"}:
        return None if is_creature else _attachment(base, abilities, live)
    if is_creature:
        if not special:
            return _with(base, Use.PLAIN_CREATURE)
        if only and (use := _on_entering(only)):
            return _for_ability(base, use, only)
        if len(live) == 1 and (shield := inert.shield(live[0])):
            return replace(_with(base, Use(shield.split()[0])), shield=shield)
    match [each for each in live if not _is_anthem(each)]:
        case [Static(_, (Effect(_, whom, (ModifyPT(int(power), int(toughness)),)) as effect,))] if (
            whom in _THEIR_CREATURES and effect.condition == terms.ANYTHING
        ):
            if toughness >= 0 or power > 0 or (is_creature and whom == inert.ANY_CREATURE):
                return None
            return replace(_with(base, Use.LOWERS_TOUGHNESS), effects=(resizing(power, toughness),))
    if live:
        return None
    # Only where no other ability could be taken for the one that is meant.
    if only and "land" not in base.types and _harms_when_activated(only):
        found = _for_ability(base, Use.ACTIVATED, only)
        return replace(found, effects=effects_of(only.main.steps))
    use = next((use for use in _AT_REST if use.value in base.types), None)
    odd = subtypes & {"Vehicle", "Saga", "Class", "Spacecraft"} or is_creature
    return _with(base, use) if use and not odd else None


def _with(base: Profile, *uses: Use) -> Profile:
    return replace(base, uses=frozenset(uses))


def _for_ability(base: Profile, use: Use, ability: Stackable) -> Profile:
    cost = ability.cost or Cost()
    return replace(
        _with(base, use),
        ability=ability.words,
        targets=tuple(each.words for each in ability.main.requirements),
        taps=cost.symbol is Action.TAP,
        sacrifices=_SACRIFICE in cost.steps,
    )


def _is_anthem(ability: Ability) -> bool:
    match ability:
        case Static(_, (Effect(_, whom, (ModifyPT(int(power), int(toughness)),), terms.ANYTHING),)):
            yours = {*terms.conjuncts(whom)} - {_NOT_ITSELF} == _YOUR_CREATURES
            return yours and min(power, toughness) >= 0
    return False


def _harms_when_activated(ability: Stackable) -> bool:
    cost, free = ability.cost, ability.only_if == terms.ANYTHING and not ability.cost_changes
    if ability.kind != "activated" or not (cost and free) or "X" in cost.mana:
        return False
    match targets_of(ability), effects_of(ability.main.steps):
        case (target,), (effect,) if is_single(target) and {*cost.steps} <= {*_COSTS}:
            harms = effect.helps is False and effect.verb is not Verb.OTHER
            return harms and (target.any_target or target.test == inert.ANY_CREATURE)
    return False


def _on_entering(ability: Stackable) -> Use | None:
    targets, steps = targets_of(ability) or (), ability.main.steps
    if ability.trigger != inert.ENTERS or len(targets) != 1 or not is_single(targets[0]):
        return None
    if targets[0].test == inert.ANY_CREATURE:
        hedged = any(isinstance(e, If | Unless | Choose | Stackable) for e in parts(steps))
        return None if hedged or gaps(ability) else Use.ETB_AT_CREATURE
    match steps:
        case (May(Referent.YOU, (step,)),) | (step,) if isinstance(step, Move):
            # The concept counts on any creature card of its controller's being a legal target.
            kinds = {*terms.conjuncts(targets[0].test)} ^ _YOUR_DEAD
            fits = all(
                terms.CREATURE in (each.tests if isinstance(each, terms.AnyOf) else (each,))
                for each in kinds
            )
            if fits and step.what == IsTarget(0) and step.to in (Zone.HAND, Zone.LIBRARY):
                return Use.ETB_AT_GRAVEYARD
    return None


def _on_its_host(ability: Ability) -> list[object]:
    """What it does to the creature that it is attached to. Nothing, unless all of it is simple."""
    found: list[object] = []
    for step in ability.steps if isinstance(ability, Static) else ():
        match step:
            case Effect(_, Referent.HOST, changes, terms.ANYTHING):
                found += changes
            case _:
                found.append(step)
    return found if all(map(_is_simple, found)) else []


def _is_simple(change: object) -> bool:
    match change:
        case ModifyPT(int(), int()):
            return True
        case Gain(abilities, False):
            return all(map(inert.is_for_combat, abilities))
    return change in (_UNBLOCKABLE, *_RESTRICTIONS)


def _attachment(base: Profile, abilities: Sequence[Ability], live: list[Ability]) -> Profile | None:
    changes = [change for each in live for change in _on_its_host(each)]
    rest = [each for each in live if not _on_its_host(each)]
    if not changes or len(rest) != 1 or any(inert.has_targets(e) for e in {*abilities} - {*rest}):
        return None
    power = toughness = 0
    for change in changes:
        match change:
            case ModifyPT(int(more_power), int(more_toughness)):
                power, toughness = power + more_power, toughness + more_toughness
    base = replace(base, effects=(resizing(power, toughness),))
    match rest[0]:
        case Keyword("equip", words, means=(Stackable() as equip,), cost=Cost(mana, ())):
            any_of_yours = {*terms.conjuncts(equip.main.requirements[0].test)} == _YOUR_CREATURES
            simple = any_of_yours and "X" not in mana and not (equip.cost_changes or gaps(equip))
            return replace(_with(base, Use.EQUIPMENT), ability=words) if simple else None
        case Keyword("enchant", quality=inert.ANY_CREATURE):
            uses = [Use.AURA, *[Use.ETB] * any(map(inert.acts_on_entering, abilities))]
            if min(power, toughness) >= 0 and not any(e in _RESTRICTIONS for e in changes):
                uses.append(Use.HELPFUL)
            elif max(power, toughness) <= 0:
                uses.append(Use.HARMFUL)
            return _with(base, *uses)
    return None
