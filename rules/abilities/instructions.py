"""What a cost or a resolving spell or ability has players do (CR 118, 608.2c, 610)."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeAlias

from rules.abilities.actions import Action
from rules.abilities.events import Event, Trigger
from rules.abilities.terms import ANYTHING, Amount, Designation, Measure, Referent, Test, Unread
from rules.abilities.value import Term, Value
from rules.game.position import Zone

if TYPE_CHECKING:
    from rules.abilities.ability import Stackable
    from rules.abilities.continuous import Change, Effect, Exceptions
    from rules.abilities.game_rules import RuleEffect


class Some(Value, frozen=True):
    """So many of what fits, chosen by whoever follows the instruction."""

    test: Test
    least: Amount = 1
    most: Amount | None = 1  # None: any number
    random: bool = False
    total: tuple[Measure, Amount] | None = None  # they must add up to at least this


class Top(Value, frozen=True):
    """Cards from one end of a library: so many, or as far as the last that `until` asks for."""

    amount: Amount
    whose: Test
    until: Test | None = None
    bottom: bool = False


class Several(Value, frozen=True):
    selections: tuple[Selection, ...]


# A description by itself stands for everything that fits it.
Selection: TypeAlias = Test | Some | Top | Several


class Do(Value, frozen=True):
    """An action that needs no more said of it than this. With no `what`, `amount` is how many."""

    action: Action
    who: Selection = Referent.YOU
    what: Selection | None = None
    amount: Amount = 1
    to: Selection | None = None  # what it is attached to


class Copy(Value, frozen=True):
    """Of a spell, an ability or a card (CR 707.10, 707.12)."""

    what: Selection
    who: Selection = Referent.YOU
    exceptions: Exceptions | None = None


class Spot(Term):
    TOP = "top"
    BOTTOM = "bottom"
    TOP_OR_BOTTOM = "top or bottom"
    SHUFFLED = "shuffled in"


class PutCounters(Value, frozen=True):
    kinds: tuple[str, ...]  # one of them, as chosen. With none, each kind that `like` has
    amount: Amount
    on: Selection
    who: Selection = Referent.YOU
    divided: bool = False
    like: Test | None = None


class RemoveCounters(Value, frozen=True):
    kind: str | None  # None: of any kind
    amount: Amount | None  # None: all
    on: Selection
    who: Selection = Referent.YOU
    up_to: bool = False
    onto: Selection | None = None  # they are moved (CR 122.5)


class Arrival(Value, frozen=True):
    """How an object enters its new zone."""

    tapped: bool = False
    attacking: bool = False
    transformed: bool = False
    face_down: bool = False
    controller: Test | None = None  # None: whoever puts it there (CR 110.2a)
    attached_to: Selection | None = None
    counters: tuple[PutCounters, ...] = ()


class Move(Value, frozen=True):
    what: Selection
    to: Zone
    who: Selection = Referent.YOU
    arrival: Arrival = Arrival()
    spot: Spot | int | None = None  # in a library; a number counts from the top
    random_order: bool = False
    until: Event | None = None  # CR 610.3


class Search(Value, frozen=True):
    zones: Test  # the cards that are looked through
    what: Selection
    who: Selection = Referent.YOU


class DealDamage(Value, frozen=True):
    source: Selection
    amount: Amount
    to: Selection
    divided: bool = False
    with_the_last: bool = False  # one verb orders both, so they are dealt at once


class Token(Value, frozen=True):
    """CR 111.3. With a name and nothing else, it is predefined (CR 111.10)."""

    characteristics: tuple[Change, ...] = ()
    name: str | None = None


class TokenCopy(Value, frozen=True):
    original: Selection
    exceptions: Exceptions | None = None


class Create(Value, frozen=True):
    token: Token | TokenCopy
    amount: Amount = 1
    who: Selection = Referent.YOU
    arrival: Arrival = Arrival()


class GetEmblem(Value, frozen=True):
    abilities: tuple[Change, ...]
    who: Selection = Referent.YOU


class AddMana(Value, frozen=True):
    """`amount` lots of one of the options or, if `mixed`, of any of them each time."""

    options: tuple[str, ...]
    amount: Amount = 1
    who: Selection = Referent.YOU
    mixed: bool = False
    only: Test | None = None  # only the colours of these, or the types that they could produce
    chosen_color: bool = False  # the colour chosen earlier is an option too
    spent_on: tuple[Event, ...] | None = None  # CR 106.6; None: anything
    not_spent_on: Event | None = None
    rider: Effect | None = None  # on a spell that it is spent on (CR 106.6)
    kept: str | None = None  # "turn" or "combat": it doesn't empty until the end of that


class PayMana(Value, frozen=True):
    symbols: str
    amount: Amount = 1  # times
    who: Selection = Referent.YOU


class Choose(Value, frozen=True):
    """Something other than an object or a player; `kind` is the record's word for it."""

    kind: str
    among: Test | tuple[str, ...] = ANYTHING
    who: Selection = Referent.YOU


class Cast(Value, frozen=True):
    """As the instruction is followed (CR 608.2g)."""

    what: Selection
    who: Selection = Referent.YOU
    action: Action = Action.CAST  # or PLAY
    instead: Cost | None = None  # of its mana cost


class Designate(Value, frozen=True):
    what: Selection
    designation: Designation
    gains: bool = True
    this_turn: bool = False


class Cost(Value, frozen=True):
    """Mana, and everything else in its printed order."""

    mana: str = ""
    steps: tuple[Instruction, ...] = ()
    symbol: Action | None = None  # {T} or {Q}, which CR 302.6 limits
    loyalty: Amount | None = None  # CR 606.4


class If(Value, frozen=True):
    """In a static ability, "as long as"."""

    condition: Test
    then: tuple[Instruction, ...]
    otherwise: tuple[Instruction, ...] = ()


class May(Value, frozen=True):
    who: Selection
    steps: tuple[Instruction, ...]
    once_each_turn: bool = False


class Unless(Value, frozen=True):
    """CR 118.12a."""

    who: Selection
    payment: tuple[Instruction, ...]
    steps: tuple[Instruction, ...]


class Either(Value, frozen=True):
    who: Selection
    options: tuple[tuple[Instruction, ...], ...]


class Repeat(Value, frozen=True):
    """So many times, or once for each object or player, which is then Referent.EACH."""

    times: Amount
    steps: tuple[Instruction, ...]


class Later(Value, frozen=True):
    """A delayed trigger that chooses no targets, but acts on what its maker was speaking of."""

    trigger: Trigger
    steps: tuple[Instruction, ...]
    words: str = ""  # the sentence that sets it up


Instruction: TypeAlias = (
    "Do | Copy | Move | Search | DealDamage | PutCounters | RemoveCounters | Create | GetEmblem |"
    " AddMana"
    "| PayMana | Choose | Cast | Designate | If | May | Unless | Either | Repeat | Later"
    "| Stackable | Effect | RuleEffect | Unread"
)
Steps: TypeAlias = tuple["Instruction", ...]
FREE = Cost()
