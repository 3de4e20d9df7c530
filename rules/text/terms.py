"""Descriptions of objects and players, and the numbers in them, as typed values.

A condition ("as long as you control a Forest") is a description too: it just doesn't depend on
which object is being tested.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, fields, is_dataclass
from enum import Enum, StrEnum
from typing import TypeAlias, TypeVar, cast

from rules.position import Zone

T = TypeVar("T")


class Aspect(StrEnum):
    """What can be known or blurred about an object, each apart from the others."""

    NAME = "name"  # and mana cost
    TYPE = "card types"
    SUBTYPE = "subtypes"
    SUPERTYPE = "supertypes"
    COLOR = "colour"
    KEYWORD = "abilities"
    SHIELD = "what may target it"
    WARD = "ward"
    PT = "power and toughness"
    CONTROL = "control"
    COUNTERING = "whether it can be countered"
    ATTACHING = "what may be attached to it"


class _Term(Enum):
    __hash__ = object.__hash__  # Enum's own is slow, and these are looked up for every test


class Role(_Term):
    """Someone or something that a text points at."""

    SELF = "itself"
    HOST = "what it is attached to"
    YOU = "its controller"
    OPPONENT = "an opponent"
    THE_OPPONENT = "the opponent in question"
    DEFENDING = "the defending player"
    ACTIVE = "the active player"
    CHOSEN = "the chosen one"
    ARRIVED = "what it put onto the battlefield"
    ATTACHED_EARLIER = "something attached no later than it was"
    BEARER = "the object that has the ability"
    EACH = "each object that an effect applies to, in turn"


class Sort(_Term):
    PLAYER = "a player"
    CARD = "a card"
    TOKEN = "a token"
    SPELL = "a spell"
    ABILITY = "an ability"
    ACTIVATED = "an activated ability"
    TRIGGERED = "a triggered ability"
    LOYALTY = "a loyalty ability"


class Status(_Term):
    TAPPED = "tapped"
    ATTACKING = "attacking"
    BLOCKING = "blocking"
    BLOCKED = "blocked"
    UNBLOCKED = "unblocked"
    FACE_DOWN = "face down"
    TRANSFORMED = "transformed"
    GOADED = "goaded"
    ENTERED = "new to its zone this turn"
    ATTACKED = "one that attacked this turn"
    HAS_BLOCKED = "one that blocked this turn"
    DAMAGED = "one that was dealt damage this turn"
    DEALT_DAMAGE = "one that dealt damage this turn"
    HAS_DEALT_DAMAGE = "one that has dealt damage"
    CAST = "one that was cast"
    X_IN_COST = "one with {X} in its mana cost"
    NO_ABILITIES = "without abilities"


class Relation(_Term):
    """From an object or player to others."""

    CONTROLLER = "controller"
    OWNER = "owner"
    CONTROLS = "controls"
    HOST = "host"
    ATTACHMENTS = "attachments"
    OWN_AURAS = "Auras of its own controller"
    TARGETS = "targets"
    ONLY_TARGET = "only target"
    SOURCE = "source"
    ABILITIES = "abilities on the stack"
    ATTACKS = "attacks"
    BLOCKS = "blocks"
    BLOCKERS = "blockers"
    EXILED_WITH = "exiled with"


class Measure(_Term):
    POWER = "power"
    TOUGHNESS = "toughness"
    TOTAL_SIZE = "total power and toughness"
    MANA_VALUE = "mana value"
    COLORS = "number of colours"
    TARGETS = "number of targets"
    LIFE = "life total"
    POISON = "number of poison counters"


@dataclass(frozen=True, slots=True)
class Trait:
    aspect: Aspect
    word: str


@dataclass(frozen=True, slots=True)
class ChosenTrait:
    """Has the colour, type or name that was chosen; `kind` is the record's word for the choice."""

    kind: str


@dataclass(frozen=True, slots=True)
class Named:
    name: str


@dataclass(frozen=True, slots=True)
class Shares:
    aspect: Aspect
    other: Test


@dataclass(frozen=True, slots=True)
class InZone:
    zone: Zone


@dataclass(frozen=True, slots=True)
class CameFrom:
    zone: Zone


@dataclass(frozen=True, slots=True)
class IsTarget:
    """Was chosen for that instance of the word "target" in the same ability."""

    index: int


@dataclass(frozen=True, slots=True)
class Related:
    relation: Relation
    other: Test


@dataclass(frozen=True, slots=True)
class Compare:
    left: Amount
    operator: str  # <, <=, =, >= or >
    right: Amount


@dataclass(frozen=True, slots=True)
class Paid:
    """The optional cost of that name was paid for this spell, or for the one this permanent was."""

    cost: str


@dataclass(frozen=True, slots=True)
class Picked:
    """Of two things that its controller could choose, this one rather than a colour."""

    word: str


@dataclass(frozen=True, slots=True)
class Designated:
    """Has what its own ability with these words gives: monstrous, renowned, a Class's level."""

    words: str
    counter: str | None = None  # what that ability also puts on it


@dataclass(frozen=True, slots=True)
class SetOff:
    """The object of that kind whose entering or leaving, or something else, triggered it."""

    kind: Test
    entering: bool | None  # the battlefield or, for a spell, the stack. None: something else


@dataclass(frozen=True, slots=True)
class NextSpell:
    kind: Test


@dataclass(frozen=True, slots=True)
class Damage:
    """This turn it dealt damage to the other or, if not `dealt`, was dealt damage by the other."""

    other: Test
    dealt: bool
    combat: bool = False


@dataclass(frozen=True, slots=True)
class Victim:
    """ "That player", after a trigger condition about damage."""

    by: Test
    opponent: bool  # the condition can only be about an opponent


@dataclass(frozen=True, slots=True)
class Culprit:
    """ "That player", who controls the spell or ability of that kind which set a trigger off."""

    kind: Test


@dataclass(frozen=True, slots=True)
class Itself:
    """A test in which Role.EACH is the object being tested: "in its controller's graveyard"."""

    test: Test


@dataclass(frozen=True, slots=True)
class Not:
    test: Test


@dataclass(frozen=True, slots=True)
class AllOf:
    tests: tuple[Test, ...]


@dataclass(frozen=True, slots=True)
class AnyOf:
    tests: tuple[Test, ...]


@dataclass(frozen=True, slots=True)
class Together:
    """A limit on several targets as a set. Each target passes it when taken alone."""

    words: str
    feature: Relation | Aspect | Measure
    same: bool = True  # they share the feature, or all differ in it
    total: Amount | None = None  # or their total is at most this


@dataclass(frozen=True, slots=True)
class Unrecorded:
    """Understood, but about something that a record doesn't hold."""

    words: str


@dataclass(frozen=True, slots=True)
class Unread:
    words: str


@dataclass(frozen=True, slots=True)
class Stat:
    measure: Measure
    of: Test | None = None  # None: of the object being tested. Of several: the greatest.
    least: bool = False


@dataclass(frozen=True, slots=True)
class Counters:
    kind: str | None  # None: of any kind
    on: Test | None = None


@dataclass(frozen=True, slots=True)
class Count:
    test: Test
    distinct: Aspect | None = None  # count their card types, colours or basic land types instead


@dataclass(frozen=True, slots=True)
class Casts:
    """How many spells of that kind have been cast this turn."""

    kind: Test


@dataclass(frozen=True, slots=True)
class GivenUp:
    """How many objects left that zone in the resolution that set up this reflexive trigger."""

    zone: Zone


@dataclass(frozen=True, slots=True)
class Instead:
    condition: Test
    then: Amount
    otherwise: Amount


@dataclass(frozen=True, slots=True)
class Devotion:
    colors: frozenset[str]


@dataclass(frozen=True, slots=True)
class ChosenNumber:
    kind: str  # x or number


@dataclass(frozen=True, slots=True)
class Scaled:
    amount: Amount
    times: int = 1
    plus: int = 0


Amount: TypeAlias = (
    int
    | Stat
    | Counters
    | Count
    | Casts
    | GivenUp
    | Instead
    | Devotion
    | ChosenNumber
    | Scaled
    | Unrecorded
    | Unread
)
Test: TypeAlias = (
    Role
    | Sort
    | Status
    | Trait
    | ChosenTrait
    | Named
    | Shares
    | InZone
    | CameFrom
    | IsTarget
    | Related
    | Compare
    | Paid
    | Picked
    | Designated
    | SetOff
    | NextSpell
    | Damage
    | Victim
    | Culprit
    | Itself
    | Not
    | AllOf
    | AnyOf
    | Together
    | Unrecorded
    | Unread
)

ANYTHING = AllOf(())
X = ChosenNumber("x")
PERMANENT = InZone(Zone.BATTLEFIELD)
CREATURE = Trait(Aspect.TYPE, "creature")
YOURS = Related(Relation.CONTROLLER, Role.YOU)


def conjuncts(test: Test) -> tuple[Test, ...]:
    return test.tests if isinstance(test, AllOf) else (test,)


def every(*tests: Test) -> Test:
    flat = tuple(dict.fromkeys(part for test in tests for part in conjuncts(test)))
    return flat[0] if len(flat) == 1 else AllOf(flat) if flat else ANYTHING


def some(*tests: Test) -> Test:
    """What all the alternatives share is tested once, and first."""
    options = [conjuncts(test) for test in dict.fromkeys(tests)]
    if len(options) == 1:
        return tests[0]
    shared = [part for part in options[0] if all(part in option for option in options)]
    rest = (every(*(part for part in option if part not in shared)) for option in options)
    return every(*shared, AnyOf(tuple(rest)))


def controller_of(test: Test) -> Test:
    return every(Sort.PLAYER, Related(Relation.CONTROLS, test))


def exists(test: Test) -> Test:
    return Compare(Count(test), ">=", 1)


def parts(value: object) -> Iterator[object]:
    """A typed value and everything inside it."""
    yield value
    if isinstance(value, tuple | frozenset):
        for each in value:
            yield from parts(each)
    elif is_dataclass(value):
        for field in fields(value):
            yield from parts(getattr(value, field.name))


def swapped(value: T, old: object, new: object) -> T:
    """A typed value with one of its parts replaced throughout."""
    result: object = value
    if value == old:
        result = new
    elif isinstance(value, tuple):
        result = tuple(swapped(each, old, new) for each in value)
    elif is_dataclass(value) and not isinstance(value, type):
        result = type(value)(*(swapped(getattr(value, f.name), old, new) for f in fields(value)))
    return cast(T, result)


Place: TypeAlias = Zone | Sort  # the one Sort that is a place is PLAYER
_PLAYER_ROLES = (Role.YOU, Role.OPPONENT, Role.THE_OPPONENT, Role.DEFENDING, Role.ACTIVE)
EVERYWHERE: frozenset[Place] = frozenset((*Zone, Sort.PLAYER))


def places(test: Test) -> frozenset[Place]:
    """Where something that passes the test can be."""
    if isinstance(test, InZone):
        return frozenset((test.zone,))
    if test is Sort.PLAYER or test in _PLAYER_ROLES:
        return frozenset((Sort.PLAYER,))
    if isinstance(test, SetOff):
        return places(test.kind)
    if isinstance(test, AllOf):
        return EVERYWHERE.intersection(*map(places, test.tests))
    if isinstance(test, AnyOf):
        return frozenset[Place]().union(*map(places, test.tests))
    return EVERYWHERE
