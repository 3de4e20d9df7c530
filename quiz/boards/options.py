"""What a page can ask of a board."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum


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
