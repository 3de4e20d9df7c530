"""What the lab remembers between taps."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, Self

import msgspec
from msgspec import Struct

from quiz.bank.content import Given, Request
from records.scripting import Script
from rules.play.outcome import Answer

# Far more than a ruling needs, and few enough that a tap stays quick.
MOST_LINES = 1_000
MOST_CHARACTERS = 100_000
MOST_OBJECTS = 200

Verb = Literal["aim", "attach", "change", "swap", "decide", "stuck"]

EMPTY_TABLE = """\
"Anya" life 20 -> 20 by ?
"Nico" life 20 -> 20 by ?
turn 3 "Anya"
precombat-main
"""


class Asking(Struct, frozen=True, omit_defaults=True):
    """A request to the engine, less its record."""

    ask: str
    object: str = ""
    how: str | None = None
    to: tuple[str, ...] | None = None
    amounts: tuple[int | None, ...] | None = None
    given: dict[str, Given] = {}  # its ask's other fields
    line: int | None = None  # the last of the record that it is about, if not all of it

    @property
    def request(self) -> dict[str, Any]:
        fields = dict(msgspec.to_builtins(self))
        fields.pop("line", None)
        given: dict[str, Any] = fields.pop("given", {})
        return fields | given

    @classmethod
    def of(cls, request: Mapping[str, Any]) -> Self:
        """Raises `msgspec.ValidationError`."""
        fields = Request.gathered(request)
        if face := fields.pop("face", None):
            fields["given"] = fields.get("given", {}) | {"face": face}
        return msgspec.convert(fields, cls)

    @classmethod
    def outcome(cls, until: str, answers: Sequence[Answer] = (), line: int | None = None) -> Self:
        decisions = {"decisions": msgspec.json.decode(msgspec.json.encode(answers))}
        return cls("outcome", given={"until": until} | (decisions if answers else {}), line=line)


class Doing(Struct, frozen=True, omit_defaults=True):
    """Something begun that needs another tap."""

    verb: Verb
    subject: str  # an id or a player's name; where play has stopped, how far it was to go
    early: bool = False  # the fact holds from the start, and not just from now
    answers: tuple[Answer, ...] = ()  # to the decisions on the way there, so far
    picked: tuple[str | int, ...] = ()  # the first parts of the next answer

    @property
    def holds_up_play(self) -> bool:
        return self.verb in ("aim", "decide", "stuck")


class State(Struct, frozen=True, omit_defaults=True):
    record: str = EMPTY_TABLE
    asking: Asking | None = None  # None: whatever is most worth asking
    doing: Doing | None = None
    viewpoint: str | None = None
    note: str = ""  # the last change, as a sentence
    about: str = ""  # and the object that it was to
    before: str | None = None  # the record that "what if" compares with
    changes: tuple[str, ...] = ()  # the notes since then
    plan: Script = ()  # what is still to be played
    reserved: int = 0  # the highest id that it may use
    decided: dict[str, Answer] = {}  # the latest answers, by the decisions' words
    last: Asking | None = None  # what was just played, if nothing has changed since
