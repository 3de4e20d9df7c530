"""How far the rules could be played, and why no further."""

from typing import NamedTuple, TypeAlias

from rules.game.events import Event
from rules.game.position import Position

# Yes or no, a number, a colour, or the ids of what is chosen.
Answer: TypeAlias = bool | int | str | tuple[str, ...]


class Decision(NamedTuple):
    """Play goes on only with one of the options as the next answer."""

    player: str
    text: str
    options: tuple[Answer, ...]


class Unplayed(NamedTuple):
    """The engine can't play what comes next, or can't be sure of how it would go."""

    text: str
    retargets: tuple[str, ...] = ()  # what comes next is a change of these objects' targets


class Outcome(NamedTuple):
    events: tuple[Event, ...]
    position: Position  # after them
    notes: tuple[str, ...]  # what is so, though no event shows it
    stop: Decision | Unplayed | None  # None: it was played to its end


class StopError(Exception):
    """Ends play, and keeps what has happened so far."""

    def __init__(self, why: Decision | Unplayed) -> None:
        self.why = why


def unplayed(text: str) -> StopError:
    return StopError(Unplayed(text))


def not_yet(what: str) -> StopError:
    return unplayed(f"The engine doesn't play out {what}.")
