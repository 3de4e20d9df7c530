"""Continuous effects on what may happen, rather than on what objects are (CR 613.11, 614, 615).

They never lock in their objects (CR 611.2c), so each names them in its event.
"""

from __future__ import annotations

from typing import TypeAlias

from rules.abilities.continuous import Duration, Until
from rules.abilities.events import Event
from rules.abilities.instructions import Arrival, Cost, Instruction, Selection
from rules.abilities.terms import Amount, Test
from rules.abilities.value import Term, Value


class Cant(Value, frozen=True):
    event: Event
    unless_paid: Cost | None = None
    more_than: int = 0  # each turn or, of attacks and blocks, each combat
    unless_with: tuple[Test, int] | None = None  # so many such others also attack, or also block


class Must(Value, frozen=True):
    """If able (CR 508.1d, 509.1c). `by_all` asks it of every creature that could, not just one."""

    event: Event
    by_all: bool = False


class Goaded(Value, frozen=True):
    """By the effect's controller (CR 701.15b)."""

    what: Test


class Sway(Term):
    """What unread words may do about attacking or blocking."""

    FORBIDS = "a restriction"
    REQUIRES = "a requirement"
    PERMITS = "a permission"


class Can(Value, frozen=True):
    """A permission that the rules don't give."""

    event: Event
    instead: Cost | None = None  # of the mana cost
    additional: Cost | None = None
    times_each_turn: int | None = None
    any_mana: bool = False  # CR 609.4b
    manner: Arrival = Arrival()
    name: str | None = None  # the keyword that it comes from


class AsThough(Value, frozen=True):
    """CR 609.4: it may, as though it had the keyword or lacked it."""

    event: Event
    keyword: str
    has: bool


class Blockers(Value, frozen=True):
    """How many creatures may block each of these, if any do."""

    attacker: Test
    least: int = 1
    most: int | None = None


class Allowance(Term):
    BLOCKS = "creatures that it can block"
    LAND_PLAYS = "lands that they can play each turn"
    CREW = "power that it has for crewing"
    SADDLE = "power that it has for saddling"
    HAND_SIZE = "maximum hand size"


class Allow(Value, frozen=True):
    who: Test
    allowance: Allowance
    amount: Amount | None  # more, or fewer if below zero; None: there is no limit
    exactly: bool = False


class AssignDamage(Value, frozen=True):
    who: Test
    none: bool = False
    by_toughness: bool = False
    as_though_unblocked: bool = False  # if its controller wishes


class Revealed(Value, frozen=True):
    what: Selection
    to: Test


class CostChange(Value, frozen=True):
    """CR 601.2f."""

    event: Event
    mana: str
    more: bool
    amount: Amount = 1  # times
    keeps_one_mana: bool = False
    colored_only: bool = False  # it takes off no generic mana, despite CR 118.7c


class MinimumCost(Value, frozen=True):
    """It affects the total cost directly, after every other change (CR 601.2f)."""

    event: Event
    mana: int


class AdditionalCost(Value, frozen=True):
    """CR 118.8."""

    event: Event
    cost: Cost
    optional: bool = False
    repeats: bool = False
    name: str | None = None


class AlternativeCost(Value, frozen=True):
    """CR 118.9."""

    event: Event
    cost: Cost
    name: str | None = None


class PayWith(Value, frozen=True):
    """Each time that it is done pays for one mana, as with convoke."""

    event: Event
    step: Instruction
    colored: bool = False  # or one mana of that object's colour


class Enters(Value, frozen=True):
    """CR 614.1c, d: how it enters, and what is done as it does."""

    what: Test
    arrival: Arrival = Arrival()
    steps: tuple[Instruction, ...] = ()


class Replace(Value, frozen=True):
    """CR 614.1a, b. With no steps, the event is skipped."""

    event: Event
    steps: tuple[Instruction, ...]
    once: bool = False  # "the next time"
    amount: Amount | None = None  # "the next 2 damage": it is used up
    of_effects: bool = False  # "if an effect would" (CR 614.16)
    spares_first: bool = False  # not the first draw of that player's draw step


class Prevent(Value, frozen=True):
    """CR 615."""

    event: Event
    amount: Amount | None = None  # None: all
    shield: bool = False  # "the next": the amount is used up (CR 615.7), or all of one event
    then: tuple[Instruction, ...] = ()  # CR 615.5


class CantPrevent(Value, frozen=True):
    event: Event


class LifeFloor(Value, frozen=True):
    """Damage doesn't take their life total below this."""

    who: Test
    least: int


class NoLegendRule(Value, frozen=True):
    what: Test


class CounterLimit(Value, frozen=True):
    """Of its own source (CR 704.5r)."""

    kind: str
    most: int


class SpecialAction(Value, frozen=True):
    """CR 116."""

    cost: Cost
    steps: tuple[Instruction, ...]


class TriggersAgain(Value, frozen=True):
    """CR 603.2d."""

    source: Test
    causes: tuple[Event, ...] = ()  # any one of them; with none, whatever it triggers on


class CantTrigger(Value, frozen=True):
    source: Test
    causes: tuple[Event, ...]


class DeckRule(Term):
    """These bear on building a deck or on starting a game, never on play."""

    ANY_NUMBER = "a deck may have any number of it"
    COMMANDER = "it can be a commander"
    PARTNER = "it can be one of two commanders"
    OPENING_HAND = "it may begin the game on the battlefield"


Rule: TypeAlias = (
    Cant
    | Must
    | Goaded
    | Can
    | AsThough
    | Blockers
    | Allow
    | AssignDamage
    | Revealed
    | CostChange
    | MinimumCost
    | AdditionalCost
    | AlternativeCost
    | PayWith
    | Enters
    | Replace
    | Prevent
    | CantPrevent
    | LifeFloor
    | NoLegendRule
    | CounterLimit
    | SpecialAction
    | TriggersAgain
    | CantTrigger
    | DeckRule
)


class RuleEffect(Value, frozen=True):
    rule: Rule
    duration: Duration = Until.FOREVER
