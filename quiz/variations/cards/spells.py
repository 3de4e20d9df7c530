"""The uses of instants and sorceries."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from quiz.variations.cards import inert
from quiz.variations.cards.effects import Verb, effects_of
from quiz.variations.cards.profiles import Limit, Profile, Use
from rules.abilities import terms
from rules.abilities.ability import Ability, Instructions, Requirement, Stackable
from rules.abilities.actions import Action
from rules.abilities.continuous import CantBeCountered, TargetDespite
from rules.abilities.game_rules import CostChange
from rules.abilities.instructions import Cast, Copy, Create, DealDamage, Do, If, Instruction, Token
from rules.abilities.outline import steps_in
from rules.abilities.terms import AnyOf, Aspect, Compare, IsTarget, Measure, Referent, Sort, Trait
from rules.abilities.value import parts
from rules.game.position import Zone

# These may change how, when or at what a spell is cast.
_COMPLICATIONS = (
    *(terms.Paid, terms.ManaSpent, terms.CameFrom, terms.ChosenNumber),
    *(Copy, Cast, CostChange, TargetDespite),
)
_ON_CASTING = {terms.Bearing.CASTING, terms.Bearing.TARGETS}
_HURTS_A_PLAYER = (Action.DISCARD, Action.SACRIFICE, Action.LOSE_LIFE, Action.MILL, Action.REVEAL)
_FOR_ITS_CASTER = (Action.DRAW, Action.GAIN_LIFE, Action.SCRY, Action.SURVEIL, Action.INVESTIGATE)
_REMOVALS = (Verb.DESTROY, Verb.EXILE, Verb.BOUNCE)
_LIMITED = (Measure.POWER, Measure.TOUGHNESS, Measure.MANA_VALUE)
_INSTANT, _SORCERY = (Trait(Aspect.TYPE, word) for word in ("instant", "sorcery"))
_A_SPELL = {terms.InZone(Zone.STACK), Sort.SPELL}
_TRUE_OF_SORCERIES = {*_A_SPELL, terms.Not(terms.CREATURE), AnyOf((_INSTANT, _SORCERY))}
_TRUE_OF_TARGETED_SPELLS = {
    *_A_SPELL,
    AnyOf((Sort.SPELL, Sort.ABILITY)),
    Compare(terms.Stat(Measure.TARGETS), "=", 1),
}


def of_spell(base: Profile, abilities: Sequence[Ability], whole: bool) -> Profile | None:
    """Unless the text is `whole`, the spell can be cast but never shown resolving."""
    needed = [each for each in abilities if not inert.is_optional(each)]
    match [each for each in needed if not inert.is_uncounterable(each)]:
        case [Stackable("spell", main=main) as ability] if main.steps and _is_simply_cast(main):
            targets = targets_of(ability)
        case _:
            return None
    if targets is None:
        return None
    effects = effects_of(main.steps)
    uses = set(_of_targets(main))
    in_play = bool(targets and targets[0].places & {Zone.BATTLEFIELD, Sort.PLAYER})
    if in_play and effects[0].helps is not None:
        uses.add(Use.HELPFUL if effects[0].helps else Use.HARMFUL)
    if not targets and effects[0].verb is Verb.SWEEP:
        uses.add(Use.SWEEPER)
    limit = None
    if Use.AT_CREATURE in uses:
        if limit := _limit(targets[0].test):
            uses.add(Use.LIMITED)
        elif limit := _condition(main.steps[0]):
            uses.add(Use.CONDITIONAL)
    if "instant" in base.types:
        uses.add(Use.INSTANT)
    if len(needed) > 1:
        uses.add(Use.UNCOUNTERABLE)
    phrases = tuple(each.words for each in targets)
    spell = replace(base, uses=frozenset(uses), targets=phrases, effects=effects, limit=limit)
    if whole:
        uses.update(_as_response(spell, targets))
    return replace(spell, uses=frozenset(uses)) if uses - {Use.INSTANT} else None


def _is_simply_cast(main: Instructions) -> bool:
    for step in steps_in(main.steps):
        if isinstance(step, terms.Unread) and step.bears_on & _ON_CASTING:
            return False
    uncounterable_if = any(
        each.subject is Referent.SELF and CantBeCountered() in each.changes for each in main.effects
    )
    return not (uncounterable_if or any(isinstance(e, _COMPLICATIONS) for e in parts(main)))


def targets_of(ability: Stackable) -> tuple[Requirement, ...] | None:
    """None unless its targets are read whole and never vary."""
    main = ability.main
    unsure = terms.Unread | terms.Unrecorded
    varies = (
        ability.modes
        or main.unread
        or main.resolves_anyway
        # A requirement doesn't say who chooses it.
        or any(words in main.words for words in ("opponent's choice", "chosen at random"))
        or any(each.main.requirements for each in main.delayed)
        or any(each.only_if or each.per_player or each.together for each in main.requirements)
        or any(isinstance(part, unsure) for part in parts(main.requirements))
    )
    return None if varies else main.requirements


def is_single(target: Requirement) -> bool:
    return (target.least, target.most) == (1, 1)


def _of_targets(main: Instructions) -> Iterator[Use]:
    if not (targets := main.requirements):
        return
    first, single = targets[0], all(map(is_single, targets))
    if all(each.test == inert.ANY_CREATURE for each in targets):
        yield Use.CREATURES_ONLY
    # A question may tell a learner to count the word, so a keyword mustn't hide one.
    countable = main.words.lower().count("target") == len(targets)
    if len(targets) > 1:
        if single and countable:
            yield Use.SEVERAL_INSTANCES
            yield from [Use.ANOTHER] * any(each.differs_from for each in targets)
    elif first.divides is not None:
        yield Use.DIVIDED
    elif single:
        yield from [Use.AT_CREATURE] * _may_take_a_creature(first.test)
        yield from [Use.ANY_TARGET] * first.any_target
        yield from [Use.AT_PLAYER] * (Sort.PLAYER in first.places and _hurts(main.steps[0]))
    elif countable and first.places == {Zone.BATTLEFIELD} and _may_take_a_creature(first.test):
        two = first.least in (0, 1, 2) and first.most in (2, 3, 4, None)
        yield from [Use.TWO_AT_ONCE] * two
        yield from [Use.UP_TO] * (first.least == 0 and any(map(_needs_no_target, main.steps)))


def _hurts(step: Instruction) -> bool:
    match step:
        case Do(action, IsTarget()):
            return action in _HURTS_A_PLAYER
        case DealDamage(Referent.SELF, int(), IsTarget()):
            return True
    return False


def _needs_no_target(step: Instruction) -> bool:
    match step:
        case Do(action, Referent.YOU, None, int()):
            return action in _FOR_ITS_CASTER
        case Create(Token(), int(), Referent.YOU):
            return IsTarget(0) not in parts(step)
    return False


def _may_take_a_creature(test: terms.Test) -> bool:
    """Only a first sifting: whether a given creature fits is for the engine."""
    tests = terms.conjuncts(test)
    busy = any(isinstance(e, terms.Status | terms.Counters) or e is Sort.TOKEN for e in parts(test))
    if busy or Zone.BATTLEFIELD not in terms.places(test) or terms.Not(terms.CREATURE) in tests:
        return False
    typed = any(isinstance(e, Trait) and e.aspect in (Aspect.TYPE, Aspect.SUBTYPE) for e in tests)
    choices = (each.tests for each in tests if isinstance(each, AnyOf))
    return terms.CREATURE in tests or (
        not typed and all(any(map(_may_take_a_creature, each)) for each in choices)
    )


def _as_response(spell: Profile, targets: Sequence[Requirement]) -> Iterator[Use]:
    if Use.INSTANT not in spell.uses or spell.does(Verb.OTHER):
        return
    verb = spell.effects[0].verb
    if Use.AT_CREATURE in spell.uses:
        yield from [Use.REMOVAL] * (verb in _REMOVALS)
        yield from [Use.FLICKER] * (verb is Verb.FLICKER)
        shields = bool(spell.granted(Verb.GRANT))
        saves = shields or any("indestructible" in each.words for each in spell.effects)
        if Use.HELPFUL in spell.uses:
            yield from [Use.SHIELDS_CREATURE] * shields
            yield from [Use.PUMP] * (any(spell.boost) and not saves)
    elif not targets:
        yield from [Use.SHIELDS_CREATURE] * bool(spell.granted(Verb.GRANT_PERMANENTS))
        yield from [Use.SHIELDS_PLAYER] * bool(spell.granted(Verb.GRANT_PLAYER))
    elif len(targets) == 1 and is_single(targets[0]):
        tests = {*terms.conjuncts(targets[0].test)}
        if verb is Verb.COUNTER and tests <= {*_TRUE_OF_SORCERIES, _INSTANT}:
            yield Use.COUNTERSPELL
            yield from [Use.COUNTERS_SORCERIES] * (_INSTANT not in tests)
        elif tests <= _TRUE_OF_TARGETED_SPELLS:
            yield from [Use.CHANGES_TARGET] * (verb is Verb.CHANGE_TARGET)
            yield from [Use.CHOOSES_NEW_TARGETS] * (verb is Verb.NEW_TARGETS)


def _limit(test: terms.Test) -> Limit | None:
    for each in terms.conjuncts(test):
        match each:
            case Compare(terms.Stat(measure, None), "<=", int(most)) if measure in _LIMITED:
                return Limit(measure.value, most)
    return None


def _condition(step: Instruction) -> Limit | None:
    """Of a removal that tests its target only as it resolves."""
    match step:
        case If(Compare(terms.Count(test), ">=", 1), then, ()):
            tests = terms.conjuncts(test)
            removes = effects_of(then)[0].verb in (Verb.DESTROY, Verb.EXILE)
            return _limit(test) if removes and len(tests) == 2 and IsTarget(0) in tests else None
        case If(otherwise=(usual,)):  # another limit may apply instead, as with revolt
            return _condition(usual)
    return None
