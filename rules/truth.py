"""Yes, no or unknown. An unknown carries its cause, so that a step can name it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True, slots=True)
class Doubt:
    cause: str | Callable[[], str]  # a sentence that names the card and the words
    otherwise: bool = True  # the answer if those words have no bearing

    @property
    def text(self) -> str:
        return self.cause if isinstance(self.cause, str) else self.cause()

    def leaning(self, otherwise: bool) -> Doubt:
        return self if otherwise == self.otherwise else Doubt(self.cause, otherwise)

    def __bool__(self) -> bool:
        raise TypeError("a doubt is neither true nor false")


Truth: TypeAlias = bool | Doubt


def presumed(truth: Truth) -> bool:
    return truth.otherwise if isinstance(truth, Doubt) else truth


def negate(truth: Truth) -> Truth:
    return truth.leaning(not truth.otherwise) if isinstance(truth, Doubt) else not truth


def all_of(truths: Iterable[Truth]) -> Truth:
    """A sure no beats an unknown."""
    result: Truth = True
    for truth in truths:
        if truth is False:
            return False
        if truth is not True and (result is True or (presumed(result) and not truth.otherwise)):
            result = truth
    return result


def any_of(truths: Iterable[Truth]) -> Truth:
    """A sure yes beats an unknown."""
    result: Truth = False
    for truth in truths:
        if truth is True:
            return True
        if truth is not False and (result is False or (truth.otherwise and not presumed(result))):
            result = truth
    return result


def both(first: Truth, second: Truth) -> Truth:
    return second if first is True else all_of((first, second))
