"""What can happen in a game. Objects are named by id and players by name, as they are just then."""

from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct

from rules.game.position import Choice, Depth, GameObject, Kind, Ref, Target, Zone


class Cause(NamedTuple):
    """`value` is an object's id, a player, or a short name for the rule, such as "sba"."""

    kind: Literal["object", "cost", "player", "rule", "source", "unknown"]
    value: str = ""
    replacements: tuple[str, ...] = ()  # the objects whose replacement effects changed the event


UNKNOWN = Cause("unknown")
RESOLVING = Cause("rule", "resolve")
FIZZLING = Cause("rule", "fizzle")
STATE_BASED = Cause("rule", "sba")
COMBAT_DAMAGE = Cause("rule", "combat-damage")


class Entry(NamedTuple):
    """How an object arrives in a zone. Its types and size are given only if they were seen."""

    face: str | None = None
    tapped: bool = False
    attacking: str | None = None
    types: frozenset[str] | None = None
    pt: tuple[int, int] | None = None


class _Event(Struct, frozen=True, kw_only=True):
    cause: Cause | None = None


# The turn.


class BeginTurn(_Event, frozen=True):
    number: int
    player: str | None  # None, and the number 0, for the pregame


class BeginStep(_Event, frozen=True):
    step: str


class BecomeDayOrNight(_Event, frozen=True):
    which: str


class GetPriority(_Event, frozen=True):
    player: str


class Pass(_Event, frozen=True):
    player: str


# New objects.


class Create(_Event, frozen=True):
    """A token or a copy is made, or a card comes into view."""

    id: str
    kind: Kind
    name: str | None
    owner: str
    zone: Zone
    entry: Entry = Entry()
    hidden: bool = False
    original: GameObject | None = None  # what it is a copy of, as last known
    depth: Depth | None = None  # in a library
    made_as: tuple[int, ...] = ()  # as on `GameObject`


class CreateAbility(_Event, frozen=True):
    id: str
    kind: str  # activated, triggered, loyalty or mana
    source: str
    text: str | None
    controller: str
    from_effect: str | None = None


class CopyAbility(_Event, frozen=True):
    id: str
    original: str
    controller: str


class CreateEffect(_Event, frozen=True):
    id: str
    source: str
    text: str | None
    controller: str


class CreateEmblem(_Event, frozen=True):
    id: str
    text: str | None
    owner: str


# Zones and the stack.


class ChangeZone(_Event, frozen=True):
    id: str
    to: Zone
    action: str | None = None  # draw, discard, sacrifice, destroy or mill
    entry: Entry = Entry()
    exiled_with: str | None = None
    depth: Depth | None = None  # in a library


class PlayLand(_Event, frozen=True):
    id: str
    entry: Entry = Entry()


class Cast(_Event, frozen=True):
    id: str
    face: str | None = None
    fused: bool = False
    player: str | None = None  # None: its owner, or whoever was just given control of it


class Choose(_Event, frozen=True):
    id: str
    choice: Choice


class ChooseTarget(_Event, frozen=True):
    id: str
    target: Target


class Resolve(_Event, frozen=True):
    """It begins to, and stays on the stack until it has finished (CR 608.2n)."""

    id: str


class ClearTargets(_Event, frozen=True):
    """Its targets are being changed, and the next that are chosen take their place."""

    id: str


class Follow(_Event, frozen=True):
    """It is about to resolve, and will have no lasting effect but those that `Begin`."""

    id: str


Meaning: TypeAlias = int | tuple[Ref, ...]


class Begin(_Event, frozen=True):
    """One of its lasting effects, counted from 1, with what each pronoun in that means."""

    id: str
    step: int
    meant: tuple[tuple[str, Meaning], ...] = ()


class Fizzle(_Event, frozen=True):
    """Every target is illegal (CR 608.2b). Its leaving the stack is the next event."""

    id: str


class Counter(_Event, frozen=True):
    """CR 701.6a. Its leaving the stack is the next event."""

    id: str


class Cease(_Event, frozen=True):
    id: str


# Permanents.


class Tap(_Event, frozen=True):
    id: str


class Untap(_Event, frozen=True):
    id: str


class Attach(_Event, frozen=True):
    id: str
    host: str


class Unattach(_Event, frozen=True):
    id: str


class GainControl(_Event, frozen=True):
    id: str
    player: str


class Transform(_Event, frozen=True):
    id: str


class BecomeCopy(_Event, frozen=True):
    id: str
    original: str


class Goad(_Event, frozen=True):
    id: str


class EndGoad(_Event, frozen=True):
    id: str
    player: str


class Attack(_Event, frozen=True):
    id: str
    defender: str


class Block(_Event, frozen=True):
    id: str
    attacker: str


class DealDamage(_Event, frozen=True):
    """A loss of life or of counters that results from it is an event of its own (CR 120.3)."""

    source: str
    to: str
    amount: int


class PreventDamage(_Event, frozen=True):
    source: str
    to: str
    amount: int


class RemoveDamage(_Event, frozen=True):
    """It is healed, or it took the form of counters and was never marked (CR 120.3c, d)."""

    id: str
    amount: int


class LeaveCombat(_Event, frozen=True):
    """CR 506.4."""

    id: str


class UseUp(_Event, frozen=True):
    """So much of a shield, or the one use of an effect for "the next time" (CR 614.3)."""

    maker: str  # the spell or ability
    on: str  # the object or player that it was applied to
    amount: int


class ChangeCounters(_Event, frozen=True):
    on: str  # an object or a player
    kind: str
    by: int


# Players.


class ChangeLife(_Event, frozen=True):
    player: str
    by: int


class ChangePoison(_Event, frozen=True):
    player: str
    by: int


class AddMana(_Event, frozen=True):
    player: str
    mana: str  # a letter for each


class RemoveMana(_Event, frozen=True):
    """It is spent, if the cause is a cost, or else lost."""

    player: str
    mana: str


class Shuffle(_Event, frozen=True):
    player: str


class FailToDraw(_Event, frozen=True):
    """CR 121.4."""

    player: str


class Lose(_Event, frozen=True):
    player: str


TurnEvent: TypeAlias = BeginTurn | BeginStep | BecomeDayOrNight | GetPriority | Pass
Creation: TypeAlias = Create | CreateAbility | CopyAbility | CreateEffect | CreateEmblem
StackEvent: TypeAlias = Cast | Choose | ChooseTarget | Resolve | Fizzle | Counter | Cease
CombatEvent: TypeAlias = Goad | EndGoad | Attack | Block
PermanentEvent: TypeAlias = Tap | Untap | Attach | Unattach | GainControl | Transform | BecomeCopy
PlayerEvent: TypeAlias = (
    ChangeLife | ChangePoison | AddMana | RemoveMana | Shuffle | Lose | FailToDraw
)
Event: TypeAlias = (
    TurnEvent
    | Creation
    | ChangeZone
    | PlayLand
    | StackEvent
    | ClearTargets
    | Follow
    | Begin
    | PermanentEvent
    | CombatEvent
    | DealDamage
    | PreventDamage
    | RemoveDamage
    | LeaveCombat
    | UseUp
    | ChangeCounters
    | PlayerEvent
)
