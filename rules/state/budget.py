"""A bound on the work of one ruling, so that no position can keep the engine busy for long."""

from collections.abc import Iterator
from contextlib import contextmanager

from rules.truth import Doubt

# A unit is about one test of one object. The busiest real game takes a small part of this.
MOST_WORK = 400_000
DEEPEST = 25  # earlier moments that wait on still earlier ones
MOST_HINTS = 3  # unknown names whose spelling is looked for, each among all cards
TOO_MUCH = Doubt("This position has too many objects and effects for the engine to follow.")


class OverBudgetError(Exception):
    pass


class Budget:
    __slots__ = ("depth", "hints", "reading", "spent", "texts", "total")

    def __init__(self) -> None:
        self.depth = self.spent = self.reading = 0
        self.total = 0  # spent by all its tasks
        self.texts: set[str] = set()
        self.hints: dict[str, str] = {}

    def may_read(self, text: str | None) -> bool:
        """A record's own wordings of abilities count once each, and for the whole game."""
        if text and text not in self.texts:
            self.texts.add(text)
            self.reading += 2 * len(text) + len(text) ** 2 // 100
        return not text or self.reading <= MOST_WORK

    def spend(self, units: int) -> None:
        self.spent += units
        self.total += units
        if self.depth and (self.spent > MOST_WORK or self.depth > DEEPEST):
            raise OverBudgetError

    @contextmanager
    def task(self) -> Iterator[None]:
        """The outermost task starts afresh, and is abandoned quietly if it goes over."""
        if not self.depth:
            self.spent = 0
        self.depth += 1
        try:
            yield
        except OverBudgetError:
            if self.depth > 1:
                raise
        finally:
            self.depth -= 1
