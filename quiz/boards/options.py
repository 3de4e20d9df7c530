"""What a page can ask of a board."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple


class Mark(StrEnum):
    """The value is what the mark says."""

    PICKED = "Your pick"
    LEGAL = "Legal"
    ILLEGAL = "Illegal"
    CONCERNED = "In the ruling"


@dataclass(frozen=True, slots=True)
class Pick:
    """Makes objects and players checkboxes of the form that encloses the board.

    Each checkbox's value is an id or a player's name.
    """

    name: str = "pick"
    selected: Collection[str] = ()
    among: Collection[str] | None = None  # None: every player and object, which betrays nothing


class Action(NamedTuple):
    label: str
    value: str


@dataclass(frozen=True, slots=True)
class Buttons:
    """Lets the board submit a form that is elsewhere on the page, with a value for `do`."""

    form: str  # its id
    on_sheet: Mapping[str, Sequence[Action]] = field(default_factory=dict)  # under a card's text
    on_tap: Mapping[str, Action] = field(default_factory=dict)  # in place of opening its text
