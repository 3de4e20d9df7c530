"""Descriptions of objects and players, and the numbers in them, as typed values.

A condition ("as long as you control a Forest") is a description too: it just doesn't depend on
which object is being tested.
"""

from __future__ import annotations

from enum import StrEnum
from typing import TYPE_CHECKING, TypeAlias

from rules.abilities.actions import Action, TurnStep
from rules.abilities.value import Term, Value
from rules.game.position import Ref, Zone

if TYPE_CHECKING:
    from rules.abilities.events import Event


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


class Referent(Term):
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
    EARLIER = "a spell that was cast before it"
    BEARER = "the object that has the ability"
    EACH = "each object that an effect applies to, in turn"
    ACTOR = "the player who is following the instruction"
    EVENT_PLAYER = "the player in the event"
    THE_REST = "the cards that are left of those in view"
    THIS_ABILITY = "the ability itself"
    THE_MANA = "the mana that it added"


class Sort(Term):
    PLAYER = "a player"
    CARD = "a card"
    TOKEN = "a token"
    SPELL = "a spell"
    ABILITY = "an ability"
    ACTIVATED = "an activated ability"
    TRIGGERED = "a triggered ability"
    LOYALTY = "a loyalty ability"
    MANA_ABILITY = "a mana ability"


class Status(Term):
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


class Designation(Term):
    """What an object, a player or the game can become, besides its characteristics and status."""

    MONARCH = "the monarch"
    INITIATIVE = "the player with the initiative"
    CITYS_BLESSING = "a player with the city's blessing"
    DUNGEON_DONE = "a player who has completed a dungeon"
    COMMANDER = "a commander"
    RING_BEARER = "a Ring-bearer"
    MONSTROUS = "monstrous"
    RENOWNED = "renowned"
    SUSPECTED = "suspected"
    SADDLED = "saddled"
    PAIRED = "paired"
    PLOTTED = "plotted"
    FORETOLD = "foretold"
    PREPARED = "prepared"
    SOLVED = "solved"
    HARNESSED = "harnessed"
    KICKED = "kicked"
    DAY = "day"
    NIGHT = "night"


class Circumstance(Term):
    """A fact about the game, or about how the text being followed has gone so far."""

    DID = "whether that was done"  # CR 118.12
    WON_FLIP = "who won the flip"
    WON_CLASH = "who won the clash"
    SORCERY_TIMING = "whether a sorcery could be cast"
    INSTANT_TIMING = "whether an instant could be cast"
    NEW_SINCE_UPKEEP = "whether it came under its controller's control since their last upkeep"
    CASTABLE = "whether it could be cast"
    LATER_TURN = "whether that turn has ended"


class Relation(Term):
    """From an object or player to others."""

    CONTROLLER = "controller"
    OWNER = "owner"
    CONTROLS = "controls"
    OWNS = "owns"
    HOST = "host"
    ATTACHMENTS = "attachments"
    OWN_AURAS = "Auras of its own controller"
    TARGETS = "targets"
    ONLY_TARGET = "only target"
    SOURCE = "source"
    ABILITIES = "abilities on the stack"
    ATTACKS = "attacks"
    ATTACKERS = "attackers"
    BLOCKS = "blocks"
    BLOCKERS = "blockers"
    EXILED_WITH = "exiled with"
    PAIRED_WITH = "paired with"


class Measure(Term):
    POWER = "power"
    TOUGHNESS = "toughness"
    TOTAL_SIZE = "total power and toughness"
    MANA_VALUE = "mana value"
    COLORS = "number of colours"
    TARGETS = "number of targets"
    LIFE = "life total"
    POISON = "number of poison counters"
    HAND = "number of cards in hand"
    STARTING_LIFE = "starting life total"
    SPEED = "speed"
    PARTY = "party size"
    MANA_SPENT = "amount of mana spent to cast it"
    COLORS_SPENT = "number of colours of mana spent to cast it"


class Trait(Value, frozen=True):
    aspect: Aspect
    word: str


class ChosenTrait(Value, frozen=True):
    """Has the colour, type or name that was chosen; `kind` is the record's word for the choice."""

    kind: str


class Named(Value, frozen=True):
    name: str


class Shares(Value, frozen=True):
    aspect: Aspect
    other: Test


class InZone(Value, frozen=True):
    zone: Zone


class CameFrom(Value, frozen=True):
    zone: Zone
    as_a_spell: bool = False  # of a permanent, where the spell that it was came from


class IsTarget(Value, frozen=True):
    """Was chosen for that instance of the word "target" in the same ability."""

    index: int


class Related(Value, frozen=True):
    relation: Relation
    other: Test


class Compare(Value, frozen=True):
    left: Amount
    operator: str  # <, <=, =, >= or >
    right: Amount


class Paid(Value, frozen=True):
    """The optional cost of that name was paid for this spell, or for the one this permanent was."""

    cost: str


class Picked(Value, frozen=True):
    """Of two things that its controller could choose, this one rather than a colour."""

    word: str


class Designated(Value, frozen=True):
    """Has what its own ability with these words gives: monstrous, renowned, a Class's level."""

    words: str
    counter: str | None = None  # what that ability also puts on it


class Triggering(Value, frozen=True):
    """The object of that kind whose entering or leaving, or something else, triggered it."""

    kind: Test
    entering: bool | None  # the battlefield or, for a spell, the stack. None: something else
    second: bool = False  # it is the event's other party: what was blocked, damaged or targeting


class ThisWay(Value, frozen=True):
    """What the latest instruction or cost of that kind acted on, as last known (CR 608.2h)."""

    action: Action


class These(Value, frozen=True):
    """What a pronoun was found to mean as its text was followed, each as last known."""

    refs: tuple[Ref, ...]


class Remembered(Value, frozen=True):
    """In a delayed trigger, what this meant to the ability that made it (CR 603.7c)."""

    test: Test


class During(Value, frozen=True):
    step: TurnStep
    before: bool = False  # it is earlier in the turn than that step


class ManaSpent(Value, frozen=True):
    """At least these symbols' worth of mana was spent to cast the source."""

    symbols: str


class NextSpell(Value, frozen=True):
    kind: Test


class NthSpell(Value, frozen=True):
    """Of those of its kind cast this turn."""

    kind: Test
    number: int


class Damage(Value, frozen=True):
    """This turn it dealt damage to the other or, if not `dealt`, was dealt damage by the other."""

    other: Test
    dealt: bool
    combat: bool = False


class DamagedPlayer(Value, frozen=True):
    """ "That player", after a trigger condition about damage."""

    by: Test
    opponent: bool  # the condition can only be about an opponent


class TriggeringPlayer(Value, frozen=True):
    """ "That player", who controls the spell or ability of that kind which set a trigger off."""

    kind: Test


class TopOfLibrary(Value, frozen=True):
    """It is the top card of a library."""


class Itself(Value, frozen=True):
    """A test in which Referent.EACH is the object being tested: "in its controller's graveyard"."""

    test: Test


class Not(Value, frozen=True):
    test: Test


class AllOf(Value, frozen=True):
    tests: tuple[Test, ...]


class AnyOf(Value, frozen=True):
    tests: tuple[Test, ...]


class Together(Value, frozen=True):
    """A limit on several targets as a set. Each target passes it when taken alone."""

    words: str
    feature: Relation | Aspect | Measure
    same: bool = True  # they share the feature, or all differ in it
    total: Amount | None = None  # or their total is at most this


class Unrecorded(Value, frozen=True):
    """Understood, but about something that a record doesn't hold."""

    words: str


class Bearing(StrEnum):
    """What unread words might affect."""

    OBJECTS = "what objects are"
    TARGETS = "targets"
    COMBAT = "attacking and blocking"
    CASTING = "casting and activating"
    EVENTS = "what happens"


class Unread(Value, frozen=True):
    words: str
    bears_on: frozenset[Bearing] = frozenset(Bearing)  # within a value: whatever that bears on


class Stat(Value, frozen=True):
    measure: Measure
    of: Test | None = None  # None: of the object being tested. Of several: the greatest.
    least: bool = False


class Counters(Value, frozen=True):
    kind: str | None  # None: of any kind
    on: Test | None = None


class Count(Value, frozen=True):
    test: Test
    distinct: Aspect | None = None  # count their card types, colours or basic land types instead


class Casts(Value, frozen=True):
    """How many spells of that kind have been cast this turn."""

    kind: Test


class GivenUp(Value, frozen=True):
    """How many objects left that zone in the resolution that set up this reflexive trigger."""

    zone: Zone


class Instead(Value, frozen=True):
    condition: Test
    then: Amount
    otherwise: Amount


class Devotion(Value, frozen=True):
    colors: frozenset[str]


class ChosenNumber(Value, frozen=True):
    kind: str  # x or number


class Scaled(Value, frozen=True):
    amount: Amount
    times: int = 1
    plus: int = 0


class Half(Value, frozen=True):
    amount: Amount
    up: bool


class Sum(Value, frozen=True):
    amounts: tuple[Amount, ...]


class Total(Value, frozen=True):
    measure: Measure
    of: Test


class Times(Value, frozen=True):
    """How often it has happened or, with `total`, how much life or damage that came to."""

    event: Event
    total: bool = False
    period: str = "this turn"  # or "last turn", "this combat" or "ever"


class TimesPaid(Value, frozen=True):
    cost: str


class ThatMuch(Value, frozen=True):
    """The amount in the latest instruction of that kind or, with none, of any kind. Before any
    instruction has had one, it is the amount in the event or in the cost."""

    action: Action | None = None


Amount: TypeAlias = (
    int
    | Half
    | Sum
    | Total
    | Times
    | TimesPaid
    | ThatMuch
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
    Referent
    | Sort
    | Status
    | Designation
    | Circumstance
    | ThisWay
    | These
    | Remembered
    | During
    | ManaSpent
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
    | Triggering
    | NextSpell
    | NthSpell
    | Damage
    | DamagedPlayer
    | TriggeringPlayer
    | TopOfLibrary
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
YOURS = Related(Relation.CONTROLLER, Referent.YOU)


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


def owner_of(test: Test) -> Test:
    return every(Sort.PLAYER, Related(Relation.OWNS, test))


def controller_of(test: Test) -> Test:
    return every(Sort.PLAYER, Related(Relation.CONTROLS, test))


def exists(test: Test) -> Test:
    return Compare(Count(test), ">=", 1)


Place: TypeAlias = Zone | Sort  # the one Sort that is a place is PLAYER
_PLAYERS = frozenset(
    (
        Sort.PLAYER,
        Referent.YOU,
        Referent.OPPONENT,
        Referent.THE_OPPONENT,
        Referent.DEFENDING,
        Referent.ACTIVE,
        Referent.ACTOR,
        Referent.EVENT_PLAYER,
    )
)
EVERYWHERE: frozenset[Place] = frozenset((*Zone, Sort.PLAYER))


def places(test: Test) -> frozenset[Place]:
    """Where something that passes the test can be."""
    if isinstance(test, InZone):
        return frozenset((test.zone,))
    if test in _PLAYERS:
        return frozenset((Sort.PLAYER,))
    if isinstance(test, Triggering):
        return places(test.kind)
    if isinstance(test, TopOfLibrary):
        return frozenset((Zone.LIBRARY,))
    if isinstance(test, Remembered):
        return places(test.test)
    if isinstance(test, AllOf):
        return EVERYWHERE.intersection(*map(places, test.tests))
    if isinstance(test, AnyOf):
        return frozenset[Place]().union(*map(places, test.tests))
    return EVERYWHERE
