"""Kinds of event. Triggers, replacement effects and restrictions all say which in these terms."""

from __future__ import annotations

from typing import TypeAlias

from rules.abilities.actions import Action, TurnStep
from rules.abilities.terms import ANYTHING, Amount, Designation, Test, Unread
from rules.abilities.value import Value
from rules.game.position import Zone


class Moves(Value, frozen=True):
    """A zone change. `what` is tested where the rules look at it (CR 603.6, 603.10a)."""

    what: Test
    origin: Zone | None = None  # None: anywhere
    to: Zone | None = None
    at_least: int | None = None  # "one or more": once for all that move together


class Does(Value, frozen=True):
    """None stands for a party that the words leave out, so that it doesn't multiply triggers."""

    action: Action
    who: Test | None = None  # the player or object that acts; of damage, its source
    what: Test | None = None  # whom or what it acts on
    at_least: int | None = None  # once for all that happen together, if there are this many
    amount: Amount | None = None  # the least life, damage or mana that counts
    using: Test | None = None  # the creatures that a player attacks with
    counter: str | None = None
    nth: int | None = None  # only the first, second or third such event of a turn
    alone: bool = False  # CR 506.5


class Begins(Value, frozen=True):
    step: TurnStep
    whose: Test = ANYTHING  # the active player


class Becomes(Value, frozen=True):
    what: Test
    designation: Designation
    change: bool = False  # only from its opposite, as day from night


class Chapter(Value, frozen=True):
    """CR 714.2b."""

    number: int


class Holds(Value, frozen=True):
    """A state trigger's condition (CR 603.8), or a reflexive trigger's (CR 603.12)."""

    condition: Test


Event: TypeAlias = Moves | Does | Begins | Becomes | Chapter | Holds | Unread


class Trigger(Value, frozen=True):
    events: tuple[Event, ...]  # any one of them
    during: Test = ANYTHING  # a part of the trigger condition, so it isn't checked again
    intervening: Test = ANYTHING  # CR 603.4
    first_each_turn: bool = False  # "for the first time each turn"
    once_each_turn: bool = False  # "triggers only once each turn"
    reflexive: bool = False  # CR 603.12
    # Of a delayed trigger (CR 603.7b).
    repeats: bool = False
    this_turn: bool = False

    @property
    def has_condition(self) -> bool:
        return self.intervening != ANYTHING
