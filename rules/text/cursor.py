"""A place in a sentence, with what its pronouns stand for."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import TypeAlias, TypeVar

from rules.text.terms import PERMANENT, Amount, IsTarget, Role, Sort, Test, Unrecorded, X, every

T = TypeVar("T")
Match: TypeAlias = re.Match[str]
# No card comes near these, and what goes past them is left unread.
DEEPEST = 12  # phrases within phrases
LONGEST_LIST = 24
LONGEST_SENTENCE = 600


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    # Compiled on first use: most rulings need only a few of the grammar's patterns.
    return re.compile(rf" ?(?:{pattern})(?![\w/-])")


@dataclass(slots=True)
class Context:
    it: Test = Role.SELF
    other: Test = Role.SELF  # what "other" and "another" are other than
    that: Test = field(default=every(PERMANENT, Unrecorded("which object is meant")))
    player: Test = field(default=every(Sort.PLAYER, Unrecorded("which player is meant")))
    x: Amount = X
    many: Amount = field(default=Unrecorded("how many that is"))  # for "that many" targets
    next_target: int = 0
    spell: bool = False
    condition: Test | None = None  # the last sentence's, for "otherwise"
    moved: bool = False  # something has been put onto the battlefield
    player_targets: frozenset[int] = frozenset()
    ability_targets: frozenset[int] = frozenset()
    depth: int = 0  # of delayed triggers within one another
    after: str = ""  # the next sentence, which may add "It's still a land."
    quotes: tuple[str, ...] = ()  # the quoted abilities that §0, §1 and so on stand for

    def speak_of(self, subject: Test) -> None:
        if isinstance(subject, IsTarget) and subject.index in self.player_targets:
            return
        if isinstance(subject, IsTarget) or subject in (Role.HOST, Role.ARRIVED):
            self.it = self.that = self.other = subject
        elif subject is Role.SELF:
            self.it = self.other = subject


@dataclass(slots=True)
class Cursor:
    text: str
    context: Context
    at: int = 0
    depth: int = 0

    @property
    def rest(self) -> str:
        return self.text[self.at :]

    @property
    def done(self) -> bool:
        return not self.rest.strip(" .")

    def peek(self, pattern: str) -> Match | None:
        return _compiled(pattern).match(self.text, self.at)

    def take(self, pattern: str) -> Match | None:
        """Move past these whole words, if they come next."""
        match = _compiled(pattern).match(self.text, self.at)
        if match:
            self.at = match.end()
        return match

    def attempt(self, read: Callable[["Cursor"], T | None], after: str = "") -> T | None:
        """Read something, perhaps after the given words; on failure, consume nothing."""
        start = self.at
        result = read(self) if not after or self.take(after) else None
        if result is None:
            self.at = start
        return result

    def first(self, table: "Table[T]") -> T | None:
        """Apply the first production that matches and whose own reading succeeds."""
        start = self.at
        for pattern, build in table if self.depth < DEEPEST else ():
            if match := self.take(pattern):
                self.depth += 1
                result = build(match, self)
                self.depth -= 1
                if result is not None:
                    return result
                self.at = start
        return None


Table: TypeAlias = Sequence[tuple[str, Callable[[Match, Cursor], T | None]]]


def whole(read: Callable[[Cursor], T | None], text: str, context: Context) -> T | None:
    """Read all of the text, or none of it."""
    cursor = Cursor(text, context)
    result = read(cursor)
    return result if cursor.done else None
