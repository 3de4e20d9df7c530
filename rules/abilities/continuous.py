"""Continuous effects on objects and players (CR 611, 613)."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeAlias

from rules.abilities.terms import ANYTHING, Amount, Aspect, Referent, Test, Unread
from rules.abilities.value import Term, Value

if TYPE_CHECKING:
    from rules.abilities.ability import Ability
    from rules.abilities.instructions import Instruction

# Changes to characteristics, in the order of their layers.


class Exceptions(Value, frozen=True):
    """What a copy effect changes about its copy (CR 707.9)."""

    words: str
    changes: tuple[Change, ...] = ()
    own_name: bool = False
    own_color: bool = False  # CR 707.9c
    no_cost: bool = False
    this_ability: bool = False  # the copy has the ability that made it one
    steps: tuple[Instruction, ...] = ()  # CR 707.9e
    unread: Unread | None = None
    blurred: frozenset[Aspect] = frozenset()


class BecomeCopy(Value, frozen=True):
    """The record's own line says of which. Without that line, nothing about it is known."""

    original: Test = ANYTHING
    exceptions: Exceptions | None = None


class TurnFace(Value, frozen=True):
    up: bool


class GainControl(Value, frozen=True):
    player: Test = Referent.YOU


class ExchangeControl(Value, frozen=True):
    """Of the two permanents that are its subjects (CR 701.12b)."""


class ExchangeText(Value, frozen=True):
    """The text boxes of its two subjects (CR 612.5)."""


class ReplaceWord(Value, frozen=True):
    """One word of any of these kinds by another, as chosen (CR 612.2)."""

    kinds: tuple[str, ...]  # "color word", "basic land type" or "creature type"


class Rename(Value, frozen=True):
    name: str


class ChangeTraits(Value, frozen=True):
    """Types, subtypes, supertypes or colours: `add` replaces the old ones unless `keep`."""

    aspect: Aspect
    add: frozenset[str] = frozenset()
    keep: bool = True
    remove: frozenset[str] = frozenset()
    chosen: str | None = None  # also adds what was chosen of this kind


class Gain(Value, frozen=True):
    abilities: tuple[Ability, ...]
    one_of: bool = False  # "your choice of"


class Lose(Value, frozen=True):
    keywords: frozenset[str] | None = None  # None: all abilities
    for_good: bool = False  # "and can't have or gain"


class SetPT(Value, frozen=True):
    power: Amount | None
    toughness: Amount | None


class ModifyPT(Value, frozen=True):
    power: Amount
    toughness: Amount


class SwitchPT(Value, frozen=True):
    pass


class PhaseOut(Value, frozen=True):
    pass


class LeaveCombat(Value, frozen=True):
    pass


class Blur(Value, frozen=True):
    """Unread words that may change this much."""

    aspect: Aspect
    words: str


# Changes to the rules (CR 613.11). Their subjects are never locked in (CR 611.2c).


class CantBeTargeted(Value, frozen=True):
    by: Test
    words: str
    only_as_cast: bool = False  # so it isn't checked again


class TargetDespite(Value, frozen=True):
    keyword: str
    by: Test


class MustTarget(Value, frozen=True):
    """The subject is what must be chosen; `by` describes the spells and abilities bound."""

    by: Test
    words: str


class CantBeCountered(Value, frozen=True):
    by: Test = ANYTHING


class SilenceWard(Value, frozen=True):
    pass


class CantBeAttached(Value, frozen=True):
    by: Test


class AttachedOnlyTo(Value, frozen=True):
    host: Test


RuleChange: TypeAlias = (
    CantBeTargeted
    | TargetDespite
    | MustTarget
    | CantBeCountered
    | SilenceWard
    | CantBeAttached
    | AttachedOnlyTo
)
Change: TypeAlias = (
    BecomeCopy
    | TurnFace
    | GainControl
    | ExchangeControl
    | ExchangeText
    | ReplaceWord
    | Rename
    | ChangeTraits
    | Gain
    | Lose
    | SetPT
    | ModifyPT
    | SwitchPT
    | PhaseOut
    | LeaveCombat
    | Blur
    | RuleChange
)


class Until(Term):
    END_OF_TURN = "until end of turn"
    END_OF_COMBAT = "until end of combat"
    YOUR_NEXT_TURN = "until its controller's next turn"
    END_OF_YOUR_NEXT_TURN = "until the end of its controller's next turn"
    NEXT_UNTAP = "until the end of the next untap step of the player whom it concerns"
    FOR_GOOD = "for the rest of the game"
    FOREVER = "for good"  # no duration is stated


class While(Value, frozen=True):
    """For as long as (CR 611.2b)."""

    condition: Test
    until: bool = False  # worded as "until" some event, so phasing out doesn't end it


Duration: TypeAlias = Until | While


class Effect(Value, frozen=True):
    words: str
    subject: Test
    changes: tuple[Change, ...]
    condition: Test = ANYTHING  # asked of each object affected
    duration: Duration = Until.FOREVER
    late: bool = False  # it begins after its ability has moved or made something
