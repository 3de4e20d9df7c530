"""The base of every typed value, and ways to look inside one."""

from collections.abc import Iterator
from enum import Enum
from typing import TYPE_CHECKING, Any, Literal, Self, TypeVar, cast

from msgspec import Struct
from msgspec.structs import astuple, replace

T = TypeVar("T")


class Value(Struct, frozen=True, cache_hash=True):
    """Not a dataclass: defining a hundred of those would slow every start."""

    if TYPE_CHECKING:  # so that `value and other` is known to be `other`

        def __bool__(self) -> Literal[True]: ...

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)


class Term(Enum):
    __hash__ = object.__hash__  # Enum's own is slow, and these are looked up for every test


def parts(value: object) -> Iterator[object]:
    """A typed value and everything inside it."""
    waiting = [value]
    while waiting:
        each = waiting.pop()
        yield each
        if isinstance(each, Value):
            waiting += reversed(astuple(each))
        elif isinstance(each, tuple):
            waiting += reversed(each)


def swapped(value: T, old: object, new: object) -> T:
    """A typed value with one of its parts replaced throughout."""
    result: object = value
    if value == old:
        result = new
    elif isinstance(value, tuple):
        result = tuple(swapped(each, old, new) for each in value)
    elif isinstance(value, Value):
        result = type(value)(*(swapped(each, old, new) for each in astuple(value)))
    return cast(T, result)
