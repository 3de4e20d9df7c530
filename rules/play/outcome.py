"""How far the rules could be played, and why no further."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple, TypeAlias

from rules.game.events import Event
from rules.game.position import Position
from rules.reasons import Reason
from rules.ruling import Step

# Yes or no, a number, a word, the ids of what is chosen or ordered, or a division.
Answer: TypeAlias = bool | int | str | tuple[str, ...] | Mapping[str, int]


class Asking(StrEnum):
    """The kind of answer that a decision takes."""

    WHETHER = "whether"
    WORD = "word"  # one of the options or, with none, any word
    NUMBER = "number"  # from `least` to `most`
    PICK = "pick"  # from `least` to `most` of the options
    ORDER = "order"  # all of the options
    DIVIDE = "divide"  # `most` in all, and `least` or more to each that is given any


class Decision(NamedTuple):
    """Play goes on only with the next answer."""

    player: str
    text: str
    options: tuple[bool | int | str, ...]
    kind: Asking
    rule: Reason
    least: int = 1
    most: int = 1


class Unplayed(NamedTuple):
    """The engine can't play what comes next, or can't be sure of how it would go."""

    text: str


class Forbidden(NamedTuple):
    """An answer that the rules don't allow."""

    text: str
    rule: Reason


Stop: TypeAlias = Decision | Unplayed | Forbidden


class Outcome(NamedTuple):
    events: tuple[Event, ...]
    position: Position  # after them
    steps: tuple[Step, ...]
    stop: Stop | None  # None: it was played to its end


class StopError(Exception):
    """Ends play, and keeps what has happened so far."""

    def __init__(self, why: Stop) -> None:
        self.why = why


def unplayed(text: str) -> StopError:
    return StopError(Unplayed(text))


def not_yet(what: str) -> StopError:
    return unplayed(f"The engine doesn't play out {what}.")


def forbidden(rule: Reason, text: str) -> StopError:
    return StopError(Forbidden(text, rule))
