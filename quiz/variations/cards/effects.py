"""What instructions do, in the few terms by which a scenario chooses a card and speaks of it."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from quiz.variations.cards import inert
from rules.abilities import continuous, terms
from rules.abilities.ability import Ability, Keyword
from rules.abilities.actions import Action
from rules.abilities.continuous import CantBeCountered, Gain, GainControl, ModifyPT, Until
from rules.abilities.events import Does
from rules.abilities.game_rules import Cant, Prevent, RuleEffect
from rules.abilities.instructions import (
    Arrival,
    DealDamage,
    Do,
    If,
    Instruction,
    May,
    Move,
    PayMana,
    PutCounters,
    Some,
    Steps,
    Unless,
)
from rules.abilities.terms import AnyOf, Aspect, ChosenTrait, IsTarget, Referent, Trait
from rules.game.position import Zone

CHOSEN_COLOR = "protection from the color of your choice"


class Verb(StrEnum):
    DESTROY = "destroy"
    EXILE = "exile"
    BOUNCE = "bounce"
    FLICKER = "flicker"
    DAMAGE = "damage"
    TAP = "tap"
    UNTAP = "untap"
    RESIZE = "resize"
    GRANT = "grant"  # to its target
    GRANT_PERMANENTS = "grant-permanents"
    GRANT_PLAYER = "grant-player"
    PUT_COUNTER = "put-counter"
    COUNTER = "counter"
    CHANGE_TARGET = "change-target"
    NEW_TARGETS = "new-targets"
    SWEEP = "sweep"  # it reaches creatures without targeting them
    MINOR = "minor"  # a draw, some life or the like, which no question turns on
    OTHER = "other"  # it would complicate a response


@dataclass(frozen=True, slots=True)
class Effect:
    verb: Verb
    amount: int = 0  # or the change in power
    toughness: int = 0
    words: tuple[str, ...] = ()  # the keywords that it grants
    helps: bool | None = None  # its target; None if it does neither good nor harm, or both


_OTHER = Effect(Verb.OTHER)
_MINOR = Effect(Verb.MINOR)
_DONE_TO_A_TARGET = {
    Action.DESTROY: Effect(Verb.DESTROY, helps=False),
    Action.TAP: Effect(Verb.TAP, helps=False),
    Action.UNTAP: Effect(Verb.UNTAP, helps=True),
    Action.COUNTER: Effect(Verb.COUNTER),
    Action.CHANGE_TARGET: Effect(Verb.CHANGE_TARGET),
}
_MOVED_TO = {Zone.EXILE: Verb.EXILE, Zone.HAND: Verb.BOUNCE}
_MINOR_ACTIONS = (Action.DRAW, Action.GAIN_LIFE, Action.LOSE_LIFE, Action.SCRY, Action.SURVEIL)
_YOURS = (terms.every(terms.PERMANENT, terms.YOURS), terms.every(inert.ANY_CREATURE, terms.YOURS))
_ANY_PLANESWALKER = terms.every(terms.PERMANENT, Trait(Aspect.TYPE, "planeswalker"))
_ALL_DAMAGED = [
    terms.some(inert.ANY_CREATURE, also)
    for also in (inert.ANY_CREATURE, terms.Sort.PLAYER, _ANY_PLANESWALKER)
]


def effects_of(steps: Steps) -> tuple[Effect, ...]:
    """In order, but the minor ones come last."""
    found: list[Effect] = []
    for before, step in zip((None, *steps), steps, strict=False):
        if _returns(before, step):
            found[-1] = Effect(Verb.FLICKER)
        else:
            found += _of_step(step)
    return tuple(sorted(found, key=lambda each: each.verb is Verb.MINOR))


def resizing(power: int, toughness: int) -> Effect:
    helps = False if max(power, toughness) <= 0 else True if min(power, toughness) >= 0 else None
    return Effect(Verb.RESIZE, power, toughness, helps=helps)


def _returns(before: "Instruction | None", step: Instruction) -> bool:
    match before, step:
        case Move(IsTarget() as exiled, Zone.EXILE), Move(what, Zone.BATTLEFIELD, arrival=how):
            return what == exiled and how.but(controller=None) == Arrival()
    return False


def _of_step(step: Instruction) -> list[Effect]:
    match step:
        case _ if _sweeps(step):
            return [Effect(Verb.SWEEP)]
        case Do(action, Referent.YOU, IsTarget()) if action in _DONE_TO_A_TARGET:
            return [_DONE_TO_A_TARGET[action]]
        case Move(IsTarget() as what, to) if to in _MOVED_TO and step == Move(what, to):
            return [Effect(_MOVED_TO[to], helps=False)]
        case DealDamage(Referent.SELF, int(amount), IsTarget()):
            return [Effect(Verb.DAMAGE, amount, helps=False)]
        case PutCounters(("+1/+1",), int(amount), IsTarget(), divided=False):
            return [Effect(Verb.PUT_COUNTER if amount == 1 else Verb.OTHER, helps=True)]
        case Unless(_, (PayMana(amount=1),), (Do(Action.COUNTER, what=IsTarget()),)):
            return [Effect(Verb.COUNTER)]
        case May(Referent.YOU, (Do(Action.CHOOSE_NEW_TARGETS, what=IsTarget()),)):
            return [Effect(Verb.NEW_TARGETS)]
        case Do(action, Referent.YOU, None, int()) if action in _MINOR_ACTIONS:
            return [_MINOR]
        case If(_, (Do(Action.DRAW, Referent.YOU, None, 1),), ()):
            return [_MINOR]
        case RuleEffect(Cant(Does(Action.REGENERATE))):
            return [_MINOR]
        case RuleEffect(Prevent(Does(Action.DEAL_DAMAGE), None, False, ()), Until.END_OF_TURN):
            return [_MINOR]
        case RuleEffect(Cant(Does(Action.BLOCK, who, what))) if IsTarget(0) in (who, what):
            return [Effect(Verb.OTHER, helps=what == IsTarget(0))]
        case continuous.Effect(_, subject, changes, terms.ANYTHING, Until.END_OF_TURN):
            return [each for change in changes for each in _of_change(subject, change)]
    return [_OTHER]


def _sweeps(step: Instruction) -> bool:
    match step:
        case Do(Action.DESTROY, what=reached) | Move(reached, Zone.EXILE | Zone.HAND, until=None):
            return reached == inert.ANY_CREATURE
        case DealDamage(Referent.SELF, int(), reached):
            return reached in _ALL_DAMAGED
        case continuous.Effect(_, inert.ANY_CREATURE, (ModifyPT(int(), int(toughness)),)):
            return toughness < 0 and step.condition == terms.ANYTHING
        case Do(Action.SACRIFICE, Referent.OPPONENT | terms.Sort.PLAYER, chosen):
            return chosen == Some(inert.ANY_CREATURE)
    return False


def _of_change(subject: terms.Test, change: continuous.Change) -> Iterator[Effect]:
    match subject, change:
        case IsTarget(), ModifyPT(int(power), int(toughness)):
            yield resizing(power, toughness)
        case IsTarget(), GainControl(Referent.YOU):
            yield Effect(Verb.OTHER, helps=False)
        case _, Gain(abilities, False) if words := _keywords(abilities):
            for each in subject.tests if isinstance(subject, AnyOf) else (subject,):
                if isinstance(each, IsTarget):
                    yield Effect(Verb.GRANT, words=words, helps=True)
                elif each is Referent.YOU:
                    yield Effect(Verb.GRANT_PLAYER, words=words)
                else:
                    yield Effect(Verb.GRANT_PERMANENTS, words=words) if each in _YOURS else _OTHER
        case _, CantBeCountered() if terms.YOURS in terms.conjuncts(subject):
            yield _MINOR
        case _:
            yield _OTHER


def _keywords(abilities: tuple[Ability, ...]) -> tuple[str, ...]:
    """As a sentence would name them. Nothing, if a scenario can't grant one of them."""
    found: list[str] = []
    for ability in abilities:
        match ability:
            case Keyword("hexproof", quality=Trait(Aspect.COLOR, color)):
                again = bool(found) and found[-1].startswith("hexproof from")
                found.append(f"{found.pop() + ' and' if again else 'hexproof'} from {color}")
            case Keyword("protection", quality=ChosenTrait("color"), spares=None):
                found.append(CHOSEN_COLOR)
            case Keyword(name) if name != "ward" and (shield := inert.shield(ability)):
                found.append(shield)
            case Keyword(name) if name == "indestructible" or inert.is_for_combat(ability):
                found.append(name)
            case _:
                return ()
    return tuple(found)
