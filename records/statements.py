"""What the lines of a record say. `None` is a part that is left out or, for a name or text, `?`."""

from typing import Literal, NamedTuple, TypeAlias

from rules.game.events import Cause as Cause
from rules.game.position import Depth as Depth
from rules.game.position import Zone
from rules.state.timing import STEPS as STEPS

# Parts of statements.


class Obj(NamedTuple):
    id: str
    name: str | None = None


Who: TypeAlias = Obj | str  # a string is a player
Types: TypeAlias = tuple[str, ...]  # empty for `?`
PT: TypeAlias = tuple[int, int] | Literal["none", "?"]
Counts: TypeAlias = tuple[tuple[str, int], ...]


class Area(NamedTuple):
    zone: Zone
    label: str | None = None  # outside the game, such as "sideboard"


class Enter(NamedTuple):
    face: str | None = None
    tapped: bool = False
    attacking: Who | None = None
    types: Types | None = None
    pt: PT | None = None


class Meta(NamedTuple):
    printing: tuple[str, str] | None = None  # set and number
    sources: tuple[str, ...] = ()


class Chosen(NamedTuple):
    kind: str
    value: str | int | Obj | None  # a symbol and its payment are one string: "{W/P} life"


class Aim(NamedTuple):
    who: Who
    amount: int | None = None


class Notes(NamedTuple):
    codes: tuple[int, ...] = ()  # $N
    comment: str | None = None  # in braces
    remark: str | None = None  # after a semicolon


# Structure.


class Marker(NamedTuple):
    """A line of one word: pregame, keyframe, stack, day, night, game-draw, a bracket or a cut."""

    word: str


class Deck(NamedTuple):
    player: str
    name: str | None
    unknown: bool


class DeckEntry(NamedTuple):
    part: str  # main or side
    copies: int
    name: str | None
    source: str | None


class TurnStart(NamedTuple):
    number: int
    player: str


class StepStart(NamedTuple):
    step: str


class Incomplete(NamedTuple):
    reason: str


class Extension(NamedTuple):
    name: str
    words: tuple[str, ...]  # as written, strings with their quotes


# New objects.


class NewObject(NamedTuple):
    id: str
    kind: str  # card, hidden, token or copy
    name: str | None
    owner: str
    area: Area
    depth: Depth | None = None
    enter: Enter = Enter()
    meta: Meta = Meta()
    original: Obj | None = None


class NewAbility(NamedTuple):
    id: str
    kind: str
    source: Obj
    text: str | None
    controller: str
    from_effect: str | None = None


class NewAbilityCopy(NamedTuple):
    id: str
    original: Obj
    controller: str


class NewEffect(NamedTuple):
    id: str
    source: Obj
    text: str | None
    controller: str


class NewEmblem(NamedTuple):
    id: str
    text: str | None
    owner: str


# Events.


class Play(NamedTuple):
    subject: Obj
    origin: Area
    enter: Enter


class Cast(NamedTuple):
    subject: Obj
    origin: Area
    face: str | None
    fused: bool


class Move(NamedTuple):
    subject: Obj
    origin: Area
    destination: Area
    action: str | None
    depth: Depth | None
    enter: Enter
    exiled_with: str | None


class Choose(NamedTuple):
    subject: Who
    chosen: Chosen


class Targeting(NamedTuple):
    subject: Obj
    aim: Aim


class Act(NamedTuple):
    """An object's event that is a verb and at most one other party: `tap`, `attach #2`."""

    subject: Obj
    verb: str
    other: Who | None = None


class Special(NamedTuple):
    subject: Obj
    action: str


class Counters(NamedTuple):
    subject: Who
    kind: str
    old: int
    new: int


class PtChange(NamedTuple):
    subject: Obj
    old: PT
    new: PT


class TypesChange(NamedTuple):
    subject: Obj
    old: Types
    new: Types


class CostChange(NamedTuple):
    subject: Obj
    old: str
    new: str


class Identify(NamedTuple):
    subject: Obj
    name: str | None
    meta: Meta


class Damage(NamedTuple):
    subject: Obj
    recipient: Who
    amount: int
    prevented: bool


class PlayerAct(NamedTuple):
    """`pass`, `shuffle`, `concede` and the like; `choose first` has the other player."""

    player: str
    verb: str
    other: str | None = None


class Total(NamedTuple):
    player: str
    which: str  # life or poison
    old: int
    new: int


class Mana(NamedTuple):
    player: str
    verb: str  # add, pay or lose-mana
    symbols: str
    restricted: bool = False
    restriction: str | None = None


class Search(NamedTuple):
    player: str
    area: Area
    whose: str | None


class Priority(NamedTuple):
    player: str
    clocks: tuple[tuple[str, str], ...] = ()


class Roll(NamedTuple):
    player: str
    sides: int | None
    result: int


# Entries of keyframes and stack snapshots.


class PlayerEntry(NamedTuple):
    player: str
    life: int
    poison: int
    library: int
    counters: Counts
    clock: str | None


class RoundClock(NamedTuple):
    time: str


class ObjectEntry(NamedTuple):
    subject: Obj
    area: Area
    player: str | None  # the controller on the battlefield and of an emblem, else the owner
    enter: Enter
    attached: str | None
    exiled_with: str | None
    adventure: str | None
    companion: bool
    goaded: tuple[str, ...]
    counters: Counts
    depth: Depth | None
    emblem: bool
    text: str | None


class EffectEntry(NamedTuple):
    subject: Obj
    source: Obj
    text: str | None
    controller: str


class StackEntry(NamedTuple):
    subject: Obj
    controller: str
    items: tuple[Chosen | Aim, ...]
    face: str | None = None
    fused: bool = False
    kind: str | None = None  # of an ability, as are the next two
    source: Obj | None = None
    text: str | None = None


New: TypeAlias = NewObject | NewAbility | NewAbilityCopy | NewEffect | NewEmblem
ZoneChange: TypeAlias = Play | Cast | Move
Change: TypeAlias = Counters | PtChange | TypesChange | CostChange
ObjectEvent: TypeAlias = (
    ZoneChange | Change | Choose | Targeting | Act | Special | Identify | Damage
)
PlayerEvent: TypeAlias = PlayerAct | Total | Mana | Search | Priority | Roll
KeyframeEntry: TypeAlias = PlayerEntry | RoundClock | ObjectEntry | EffectEntry
Structure: TypeAlias = Marker | Deck | DeckEntry | TurnStart | StepStart | Incomplete | Extension
Statement: TypeAlias = Structure | New | ObjectEvent | PlayerEvent | KeyframeEntry | StackEntry

CUT = "..."


class Line(NamedTuple):
    number: int  # in the file, from 1
    text: str  # as written
    time: str | None
    variation: int  # how many variations it is inside; a bracket is inside its own
    statement: Statement
    cause: Cause | None
    notes: Notes
    objects: tuple[Obj, ...]  # those that the statement uses, apart from one that it introduces
    players: tuple[str, ...]  # those that the line names

    def marks(self, word: str) -> bool:
        return type(self.statement) is Marker and self.statement.word == word


class Game(NamedTuple):
    """A whole game or an excerpt."""

    tags: dict[str, str]
    lines: tuple[Line, ...]
    result: str | None
    first_line: int = 1  # of its tags, if it has any


class Record(NamedTuple):
    games: tuple[Game, ...]
