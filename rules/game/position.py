"""A frozen moment of a game: what a record states, before any card text is read.

Objects are named by id ("#11") and players by name, so one string can stand for either.
Time is a count that rises with every event or line; it serves as the timestamps of CR 613.7.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from rpds import HashTrieMap, List

if TYPE_CHECKING:
    from rules.game.events import Event

STARTING_LIFE = 20  # CR 103.4


class Zone(StrEnum):
    LIBRARY = "library"
    HAND = "hand"
    GRAVEYARD = "graveyard"
    BATTLEFIELD = "battlefield"
    STACK = "stack"
    EXILE = "exile"
    COMMAND = "command"
    ANTE = "ante"
    OUTSIDE = "outside"


class Kind(StrEnum):
    CARD = "card"
    TOKEN = "token"  # also a copy that is on the battlefield
    COPY = "copy"  # of a card or spell; a copy of an ability is an ability
    ABILITY = "ability"
    EFFECT = "effect"
    EMBLEM = "emblem"
    UNSTATED = "unstated"  # a bare id that an excerpt uses without saying what it is


class Ref(NamedTuple):
    """A player, or an object between two zone changes, each of which makes it new (CR 400.7)."""

    id: str
    zone_changes: int = 0


class Target(NamedTuple):
    ref: Ref
    amount: int | None = None


class Choice(NamedTuple):
    """`kind` is the record's word (mode, cost, x, color, object, player and so on)."""

    kind: str
    value: str | int | Ref | None  # a Ref for an object, a name for a player
    chooser: str | None = None  # None: the object's controller


class Copying(NamedTuple):
    """How an object came to be a copy; the copy effect may have made exceptions (CR 707.9)."""

    original: GameObject  # as it was when copied
    own_name: str | None  # for `become-copy`, the name that it returns to


class GameObject(NamedTuple):
    """`None` means that the record doesn't say, unless a comment says otherwise."""

    id: str
    kind: Kind
    name: str | None = None  # in full: "Front // Back"
    zone: Zone | None = None  # effects and mana abilities are in no zone
    owner: str | None = None
    controller: str | None = None  # off the battlefield and the stack, the owner
    zone_changes: int = 0
    hidden: bool = False
    timestamp: int = 0  # when it was introduced, changed zone, was attached or transformed
    arrived: int | None = None  # when it was seen to enter this zone; None if introduced there
    came_from: Zone | None = None
    was_cast: bool = False  # a spell, or the permanent that it became

    face: str | None = None  # None: the front
    fused: bool = False
    tapped: bool = False
    counters: tuple[tuple[str, int, int], ...] = ()  # kind, count above 0, when one was last added
    attached_to: Ref | None = None
    unattached: bool = False  # it was seen to come off, so the lack of a host is no gap
    paid_for: bool = False  # a cost of the permanent itself was paid, as to unlock a door
    exiled_with: str | None = None
    goaded_by: tuple[str, ...] = ()
    copying: Copying | None = None
    # Which of the tokens in its maker's text it is, and its size, where the text leaves that open.
    made_as: tuple[int, ...] = ()
    # The spell or ability that made this token, copy, effect or emblem, or that put this card in
    # its zone or made it a copy, as it was then.
    cause: GameObject | None = None

    # What the record states is believed; the times tell whether an effect came after it.
    types: frozenset[str] | None = None  # lower case
    types_stated: int = 0
    pt: tuple[int, int] | None = None
    pt_stated: int = 0
    control_stated: int = 0  # its last `control` line or keyframe entry in this zone

    # Choices stay on a permanent that a spell becomes, and on a land chosen for as it is played.
    choices: tuple[Choice, ...] = ()
    targets: tuple[Target, ...] = ()  # on the stack only
    # The position just after its last `target` line or, with none, after it was put on the stack.
    # In that position this field holds the one before, or None.
    announced: Position | None = None
    targets_inherited: bool = False  # a copy with no `target` line of its own yet
    stack_unseen: bool = False  # an excerpt shows it on the stack, but not how it got there
    resolving: bool = False
    begun: tuple[Logged, ...] | None = None  # its lasting effects, if each is stated

    # Abilities, effects and emblems.
    ability_kind: str | None = None  # activated, triggered, loyalty or mana
    text: str | None = None
    # Its source as it was when this was created. A source that its own cost or trigger moved is
    # already a new object: `Position.last_seen` finds the one before.
    source: GameObject | None = None
    from_effect: str | None = None
    loyalty_paid: int | None = None  # the change in loyalty that its cost made

    # Combat ends with the end of combat step, a change of control or a zone change (CR 506.4).
    attacking: str | None = None  # whom or what
    blocking: tuple[Ref, ...] = ()
    blocked: bool = False
    damage: int = 0  # marked this turn
    # When it last did or suffered each in this zone; 0 if never.
    last_attacked: int = 0
    last_blocked: int = 0
    last_damaged: int = 0
    last_dealt_damage: int = 0
    last_untapped: int = 0
    last_changed_hands: int = 0
    former_controller: str | None = None  # before that

    @property
    def ref(self) -> Ref:
        return tuple.__new__(Ref, (self.id, self.zone_changes))  # quicker, and it is asked often

    def count(self, counter: str) -> int:
        return next((number for kind, number, _ in self.counters if kind == counter), 0)

    def chosen(self, kind: str) -> list[str | int | Ref | None]:
        return [choice.value for choice in self.choices if choice.kind == kind]

    def __repr__(self) -> str:  # the default would print the whole history
        return f"<{self.kind} {self.id} {self.name!r} in {self.zone}>"


class Depth(NamedTuple):
    """A place in a library."""

    end: str  # top or bottom
    number: int | None  # from 1; None for a random order


class Slot(NamedTuple):
    """A place in a library, and the card that is there if the record shows it."""

    id: str | None
    sure: bool = True  # False: it and its neighbours are in a random order


class Player(NamedTuple):
    name: str
    life: int | None = None
    poison: int = 0
    library: int | None = None
    counters: tuple[tuple[str, int], ...] = ()
    mana: str = ""  # the pool, as letters
    left: bool = False  # lost or conceded
    last_damaged: int = 0
    top: tuple[Slot, ...] = ()  # of their library, from the top down
    bottom: tuple[Slot, ...] = ()  # from the bottom up
    failed_draw: int = 0  # when they last tried to draw from an empty library (CR 121.4)

    @property
    def life_total(self) -> int:
        return STARTING_LIFE if self.life is None else self.life

    def count(self, counter: str) -> int:
        return dict(self.counters).get(counter, 0)


class Turn(NamedTuple):
    began: int
    number: int  # 0 for the pregame
    player: str | None


class Resolution(NamedTuple):
    """A spell or ability that began to resolve: at its `resolve` line or, where an excerpt has
    none, as it left the stack `by rule:resolve`."""

    ref: Ref
    time: int
    before: Position  # it is on the stack here; `Position.last_seen` has its later choices


class Hit(NamedTuple):
    source: Ref
    to: Ref
    combat: bool | None  # None: the record doesn't give the cause


@dataclass(slots=True, unsafe_hash=True)
class Logged:
    """An event that has happened."""

    time: int
    event: Event = field(compare=False)
    before: Position = field(compare=False)
    # When those that happened at once with it began. None: a record doesn't say which did.
    batch: int | None = field(default=None, compare=False)


class Position(NamedTuple):
    time: int = 0
    players: tuple[Player, ...] = ()  # all of them from the first line on, in seat order
    objects: HashTrieMap[str, GameObject] = HashTrieMap()  # live ones, but no mana abilities
    stack: tuple[str, ...] = ()  # bottom first
    turns: tuple[Turn, ...] = ()  # those that the record shows, the current one last
    steps: tuple[tuple[int, str], ...] = ()  # of this turn: when each began, and the record's word
    priority: str | None = None
    day_night: str | None = None
    incomplete: str | None = None  # the reason, if such a line came earlier in this turn
    omits_costs: bool = False  # the record says that it leaves them out, wholly or in part
    resolutions: List[Resolution] = List()  # the latest first
    damage: List[Hit] = List()  # of this turn
    # For each object that has moved or ended, the position just before (CR 113.7a).
    endings: HashTrieMap[Ref, Position] = HashTrieMap()
    log: List[Logged] = List()  # the latest first

    @property
    def turn(self) -> Turn:
        return self.turns[-1] if self.turns else Turn(0, 0, None)

    @property
    def step(self) -> str | None:
        return self.steps[-1][1] if self.steps else None

    def in_order(self) -> Iterator[GameObject]:
        """The live objects by id."""
        objects = {each.id: each for each in self.objects.values()}
        return map(objects.__getitem__, sorted(sorted(objects), key=len))

    def turn_order(self) -> dict[str | None, int]:
        """Each player with their place, from the active player on (CR 101.4)."""
        seats = [each.name for each in self.players]
        first = seats.index(self.turn.player) if self.turn.player in seats else 0
        return {name: place for place, name in enumerate(seats[first:] + seats[:first])}

    def player(self, name: str) -> Player | None:
        return next((player for player in self.players if player.name == name), None)

    def find(self, ref: Ref) -> GameObject | None:
        """The object, if it hasn't changed zones since."""
        found = self.objects.get(ref.id)
        return found if found is not None and found.zone_changes == ref.zone_changes else None

    def last_seen(self, ref: Ref) -> Position | None:
        """The latest position that has that very object."""
        return self if self.find(ref) else self.endings.get(ref)

    def __repr__(self) -> str:
        return f"<position at {self.time}: {len(self.objects)} objects>"
