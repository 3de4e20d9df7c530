"""What the lab remembers between taps."""

from typing import Any, Literal

import msgspec
from msgspec import Struct

# Far more than a ruling needs, and few enough that a tap stays quick.
MOST_LINES = 1_000
MOST_CHARACTERS = 100_000
MOST_OBJECTS = 200

Verb = Literal["aim", "attach", "change", "swap", "resolve", "retarget"]

EMPTY_TABLE = """\
"Anya" life 20 -> 20 by ?
"Nico" life 20 -> 20 by ?
turn 3 "Anya"
precombat-main
"""


class Asking(Struct, frozen=True, omit_defaults=True):
    """A request to the engine, less its record."""

    ask: str
    object: str
    how: str | None = None
    to: tuple[str, ...] | None = None
    amounts: tuple[int | None, ...] | None = None

    @property
    def request(self) -> dict[str, Any]:
        return dict(msgspec.to_builtins(self))


class Doing(Struct, frozen=True, omit_defaults=True):
    """Something begun that needs another tap."""

    verb: Verb
    subject: str  # an id, or a player's name
    early: bool = False  # the fact holds from the start, and not just from now
    answers: tuple[
        bool | int | str | tuple[str, ...], ...
    ] = ()  # to the decisions of a resolution, so far


class State(Struct, frozen=True, omit_defaults=True):
    record: str = EMPTY_TABLE
    asking: Asking | None = None  # None: whatever is most worth asking
    doing: Doing | None = None
    viewpoint: str | None = None
    note: str = ""  # the last change, as a sentence
    about: str = ""  # and the object that it was to
    before: str | None = None  # the record that "what if" compares with
    changes: tuple[str, ...] = ()  # the notes since then
