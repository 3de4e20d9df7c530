"""Abilities, their targets and their continuous effects, as typed values."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from typing import TypeAlias

from rules.position import Zone
from rules.text.terms import ANYTHING, Amount, Aspect, Place, Test, Together, Unread


@dataclass(frozen=True, slots=True)
class Requirement:
    """One instance of the word "target"."""

    index: int  # its place among all those of its ability
    words: str
    test: Test
    places: frozenset[Place]
    least: Amount = 1
    most: Amount | None = 1  # None: any number
    any_target: bool = False  # CR 115.4
    differs_from: tuple[int, ...] = ()  # "another target"
    together: tuple[Together, ...] = ()
    divides: Amount | None = None
    per_player: Test | None = None  # the count is for each such player
    only_if: Test | None = None  # an optional cost brings it in, or replaces it (CR 601.2c)
    rechecked: Test | None = None  # what is left of `test` if the rest holds only "as you activate"


# Changes to characteristics, in the order of their layers.


@dataclass(frozen=True, slots=True)
class BecomeCopy:
    """The record's own line says of what. Without that line, nothing about it is known."""


@dataclass(frozen=True, slots=True)
class TurnFace:
    up: bool


@dataclass(frozen=True, slots=True)
class GainControl:
    pass


@dataclass(frozen=True, slots=True)
class Rename:
    name: str


@dataclass(frozen=True, slots=True)
class ChangeTraits:
    """Types, subtypes, supertypes or colours: `add` replaces the old ones unless `keep`."""

    aspect: Aspect
    add: frozenset[str] = frozenset()
    keep: bool = True
    remove: frozenset[str] = frozenset()
    chosen: str | None = None  # also adds what was chosen of this kind


@dataclass(frozen=True, slots=True)
class Gain:
    abilities: tuple[Ability, ...]
    one_of: bool = False  # "your choice of"


@dataclass(frozen=True, slots=True)
class Lose:
    keywords: frozenset[str] | None = None  # None: all abilities
    for_good: bool = False  # "and can't have or gain"


@dataclass(frozen=True, slots=True)
class SetPT:
    power: Amount | None
    toughness: Amount | None


@dataclass(frozen=True, slots=True)
class ModifyPT:
    power: Amount
    toughness: Amount


@dataclass(frozen=True, slots=True)
class SwitchPT:
    pass


@dataclass(frozen=True, slots=True)
class PhaseOut:
    pass


@dataclass(frozen=True, slots=True)
class LeaveCombat:
    pass


@dataclass(frozen=True, slots=True)
class Blur:
    """Unread words that may change this much."""

    aspect: Aspect
    words: str


# Changes to the rules (CR 613.11). Their subjects are never locked in (CR 611.2c).


@dataclass(frozen=True, slots=True)
class CantBeTargeted:
    by: Test
    words: str
    only_as_cast: bool = False  # so it isn't checked again


@dataclass(frozen=True, slots=True)
class TargetDespite:
    keyword: str
    by: Test


@dataclass(frozen=True, slots=True)
class MustTarget:
    """The subject is what must be chosen; `by` describes the spells and abilities bound."""

    by: Test
    words: str


@dataclass(frozen=True, slots=True)
class CantBeCountered:
    by: Test = ANYTHING


@dataclass(frozen=True, slots=True)
class SilenceWard:
    pass


@dataclass(frozen=True, slots=True)
class CantBeAttached:
    by: Test


@dataclass(frozen=True, slots=True)
class AttachedOnlyTo:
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


class Until(Enum):
    END_OF_TURN = "until end of turn"
    END_OF_COMBAT = "until end of combat"
    YOUR_NEXT_TURN = "until its controller's next turn"
    END_OF_YOUR_NEXT_TURN = "until the end of its controller's next turn"
    FOREVER = "for good"


@dataclass(frozen=True, slots=True)
class While:
    """For as long as (CR 611.2b)."""

    condition: Test
    until: bool = False  # worded as "until" some event, so phasing out doesn't end it


Duration: TypeAlias = Until | While


@dataclass(frozen=True, slots=True)
class Effect:
    words: str
    subject: Test
    changes: tuple[Change, ...]
    condition: Test = ANYTHING  # asked of each object affected
    duration: Duration = Until.FOREVER
    late: bool = False  # it begins after its ability has moved or made something


@dataclass(frozen=True, slots=True)
class Instructions:
    """What a spell, an ability or one mode says to do."""

    words: str = ""
    requirements: tuple[Requirement, ...] = ()
    effects: tuple[Effect, ...] = ()
    unread: tuple[Unread, ...] = ()  # uses of the word "target" that weren't understood
    delayed: tuple[Stackable, ...] = ()  # delayed and reflexive triggers that it sets up
    resolves_anyway: bool = False  # it says so, even if its targets become illegal
    weight: int = 1  # a mode's pawprints (CR 700.2i)


@dataclass(frozen=True, slots=True)
class Modes:
    options: tuple[Instructions, ...]
    least: int
    most: int
    repeat: bool = False
    # Other numbers of modes that are allowed if a condition holds, as with entwine.
    wider: tuple[Test, int, int] | None = None
    different_players: bool = False


@dataclass(frozen=True, slots=True)
class Stackable:
    """A spell's own ability, or an activated or triggered one."""

    kind: str  # spell, or the record's word: activated, triggered or loyalty
    words: str
    main: Instructions = Instructions()
    modes: Modes | None = None
    keyword: str | None = None  # the keyword that stands for it (CR 115.1e)

    @property
    def parts(self) -> tuple[Instructions, ...]:
        return (self.main, *(self.modes.options if self.modes else ()))


@dataclass(frozen=True, slots=True)
class Static:
    words: str
    effects: tuple[Effect, ...]
    zone: Zone | None = Zone.BATTLEFIELD  # where it works; None for everywhere (CR 113.6a)


@dataclass(frozen=True, slots=True)
class Keyword:
    name: str
    words: str
    # Whom hexproof or protection stops, or what an Aura may enchant. None: no quality is stated.
    quality: Test | None = None
    from_player: bool = False  # CR 702.16k
    spares: Test | None = None  # attachments that this protection doesn't remove (CR 702.16n)
    means: tuple[Stackable | Static, ...] = ()


Ability: TypeAlias = Keyword | Static | Stackable
