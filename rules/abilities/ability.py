"""The kinds of ability (CR 113.3), with their targets and modes."""

from __future__ import annotations

from functools import cached_property
from typing import TypeAlias

from rules.abilities.continuous import Effect
from rules.abilities.events import Trigger
from rules.abilities.game_rules import CostChange
from rules.abilities.instructions import Cost, Instruction
from rules.abilities.outline import effects_in, steps_in
from rules.abilities.terms import ANYTHING, Amount, Place, Test, Together, Unread
from rules.abilities.value import Value
from rules.game.position import Zone


class Requirement(Value, frozen=True):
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


class Instructions(Value, frozen=True, dict=True):
    """What a spell, an ability or one mode says to do."""

    words: str = ""
    requirements: tuple[Requirement, ...] = ()
    steps: tuple[Instruction, ...] = ()
    unread: tuple[Unread, ...] = ()  # uses of the word "target" that weren't understood
    resolves_anyway: bool = False  # it says so, even if its targets become illegal
    weight: int = 1  # a mode's pawprints (CR 700.2i)
    cost: Cost | None = None  # of choosing this mode (CR 700.2h)

    @cached_property
    def effects(self) -> tuple[Effect, ...]:
        return tuple(effects_in(self.steps))

    @cached_property
    def delayed(self) -> tuple[Stackable, ...]:
        """The delayed and reflexive triggers that it sets up, which choose their own targets."""
        return tuple(each for each in steps_in(self.steps) if isinstance(each, Stackable))


class Modes(Value, frozen=True):
    options: tuple[Instructions, ...]
    least: int
    most: int
    repeat: bool = False
    # Other numbers of modes that are allowed if a condition holds, as with entwine.
    wider: tuple[Test, int, int] | None = None
    different_players: bool = False
    unchosen: str | None = None  # only a mode that it hasn't chosen "ever", or "this turn"
    random: bool = False


class Stackable(Value, frozen=True):
    """A spell's own ability, or an activated or triggered one."""

    kind: str  # spell, or the record's word: activated, triggered or loyalty
    words: str
    main: Instructions = Instructions()
    modes: Modes | None = None
    keyword: str | None = None  # the keyword that stands for it (CR 115.1e)
    trigger: Trigger | None = None
    cost: Cost | None = None
    cost_changes: tuple[tuple[Test, CostChange], ...] = ()  # its own, each with its condition
    only_if: Test = ANYTHING  # it can be activated, or can trigger (CR 602.5)
    anyone: bool = False  # any player may activate it (CR 602.1b)

    @property
    def is_reflexive(self) -> bool:
        """CR 603.12."""
        return bool(self.trigger and self.trigger.reflexive)

    @property
    def parts(self) -> tuple[Instructions, ...]:
        return (self.main, *(self.modes.options if self.modes else ()))


class Static(Value, frozen=True, dict=True):
    words: str
    steps: tuple[Instruction, ...]
    zone: Zone | None = Zone.BATTLEFIELD  # where it works; None for everywhere (CR 113.6a)

    @cached_property
    def effects(self) -> tuple[Effect, ...]:
        return tuple(effects_in(self.steps))


class Keyword(Value, frozen=True):
    name: str
    words: str
    # Whom hexproof or protection stops, or what an Aura may enchant. None: no quality is stated.
    quality: Test | None = None
    from_player: bool = False  # CR 702.16k
    spares: Test | None = None  # attachments that this protection doesn't remove (CR 702.16n)
    # Nothing, for a keyword that the rules themselves look for, such as trample.
    means: tuple[Stackable | Static, ...] = ()
    number: Amount | None = None
    cost: Cost | None = None


Ability: TypeAlias = Keyword | Static | Stackable
