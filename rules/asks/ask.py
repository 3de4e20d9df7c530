"""What the rest of the program knows of a question that the engine answers."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import NamedTuple

from rules.ruling import Form, Ruling, Verdict
from rules.state.game import Game


class Field(NamedTuple):
    """A part of a request besides `record`, `ask` and `object`."""

    name: str
    what: str
    kind: type[object] = str  # str, int, or object for a player's answer
    many: bool = False  # a list of them
    required: bool = False
    choices: tuple[str, ...] = ()


class Ask(NamedTuple):
    name: str
    question: str  # with a place for the object's name
    # First the one that holds where nothing has any bearing, then its opposite, then any others.
    verdicts: tuple[Verdict, ...]
    rule: Callable[..., Ruling]  # takes the game, the object's id, and its fields by name
    about: Callable[[Game, str], bool]  # whether it is worth offering for that object just now
    of_the_past: bool = False  # it has a meaning for what was on the stack earlier
    of_the_ended: bool = False  # a request may even name what has ceased to exist
    takes_object: bool = True  # if not, its rule is given None for the id
    fields: tuple[Field, ...] = ()
    values: Mapping[str, Form] = MappingProxyType({})  # what `Ruling.values` may hold

    def kind_of(self, value: str) -> Form | None:
        """A value may go on to name what it is about, as in "life Anya"."""
        return self.values.get(value.partition(" ")[0])
