"""A place in a sentence, with what its pronouns stand for."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import TypeAlias, TypeVar

from rules.abilities.continuous import Change, Effect
from rules.abilities.events import Event
from rules.abilities.instructions import Selection, Token, TokenCopy
from rules.abilities.terms import (
    PERMANENT,
    Amount,
    IsTarget,
    Referent,
    Sort,
    Test,
    ThatMuch,
    ThisWay,
    Triggering,
    Unrecorded,
    X,
    every,
)

T = TypeVar("T")
Match: TypeAlias = re.Match[str]
# No card comes near these, and what goes past them is left unread.
DEEPEST = 12  # phrases within phrases
LONGEST_LIST = 24
LONGEST_SENTENCE = 600


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    # Compiled on first use: most rulings need only a few of the grammar's patterns.
    return re.compile(rf" ?(?:{pattern})(?:(?![\w/-])|(?<!\S))")


_TOKEN = re.compile(r"\\.|\[[^\]]*\]|[()|]")
_GROUP = re.compile(r"\((?:\?:)?(?!\?)")
_LITERAL = re.compile(r"(?:\[(\w)(\w)\](?![?*{]))?((?:[\w~@§',](?![?*{]))*)")


@cache
def _starts(pattern: str) -> tuple[str, ...]:
    """One of these begins every match, so that a pattern isn't compiled until it could fit."""
    depth, bars, closed = 0, [-1], 0
    for token in _TOKEN.finditer(pattern):
        depth += (token[0] == "(") - (token[0] == ")")
        if not depth and token[0] == "|":
            bars.append(token.start())
        elif not depth and token[0] == ")":
            closed = closed or token.start()
    if len(bars) > 1:
        options = (pattern[a + 1 : b] for a, b in zip(bars, (*bars[1:], None), strict=True))
        return tuple({start for option in options for start in _starts(option)})
    if group := _GROUP.match(pattern):
        inside = _starts(pattern[group.end() : closed])
        after = pattern[closed + 1 :]
        return inside + _starts(after[1:]) if after.startswith(("?", "*")) else inside
    literal = _LITERAL.match(pattern)
    assert literal
    return (literal[1] + literal[3], literal[2] + literal[3]) if literal[1] else (literal[3],)


@dataclass(slots=True)
class Context:
    it: Test = Referent.SELF
    other: Test = Referent.SELF  # what "other" and "another" are other than
    that: Test = field(default=every(PERMANENT, Unrecorded("which object is meant")))
    player: Test = field(default=every(Sort.PLAYER, Unrecorded("which player is meant")))
    doer: Test = Referent.SELF  # "it" as a subject, which is never a card that was only seen
    card: Test | None = None  # "that card", if it isn't `that`
    parties: tuple[Test, ...] = ()  # the objects in its event, for "that spell" and the like
    token: Token | TokenCopy | None = None  # "those tokens"
    pile: Test | None = None  # the cards in "from among them"
    subject: Test = Referent.SELF  # of the predicate being read
    before_subject: Test = Referent.SELF  # what "it" meant until then
    dealer: Selection = Referent.SELF  # of the last damage
    recipient: Selection | None = None  # of the last damage
    replaced: Event | None = None  # in a replacement effect
    source: Test | None = None  # of the damage that one replaces or prevents
    players: Mapping[int, Test] = field(default_factory=dict)  # "that player", after each target
    x: Amount = X
    many: Amount = field(default=ThatMuch())
    next_target: int = 0
    spell: bool = False
    static: bool = False
    shown: str = ""  # the sentence, as a step should quote it
    condition: Test | None = None  # the last sentence's, for "otherwise"
    exiled: bool = False  # this ability has exiled something
    moved: bool = False  # something has been put onto the battlefield
    player_targets: frozenset[int] = frozenset()
    ability_targets: frozenset[int] = frozenset()
    depth: int = 0  # of delayed triggers within one another
    nesting: int = 0  # of sentences read within sentences, as costs are
    after: str = ""  # the next sentence, which may add "It's still a land."
    quotes: tuple[str, ...] = ()  # the quoted abilities that §0, §1 and so on stand for

    def speak_of(self, subject: Test) -> None:
        if isinstance(subject, IsTarget) and subject.index in self.player_targets:
            return
        if isinstance(subject, IsTarget | Triggering) or subject in (
            Referent.HOST,
            Referent.ARRIVED,
        ):
            self.it = self.that = self.other = self.doer = subject
        elif subject is Referent.SELF:
            self.it = self.doer = subject
            self.other = self.other if self.spell else subject  # a spell isn't among permanents

    def name(self, what: Test) -> None:
        """It was the object of a verb."""
        if what is not Referent.SELF:
            self.it = self.that = self.card = what
            self.doer = self.doer if isinstance(what, ThisWay) else what
            self.other = what if self.spell and isinstance(what, IsTarget) else self.other
        elif not self.spell:
            self.it = self.doer = what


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
        text, at = self.text, self.at
        if not text.startswith(_starts(pattern), at + text.startswith(" ", at)):
            return None
        return _compiled(pattern).match(text, at)

    def take(self, pattern: str) -> Match | None:
        """Move past these whole words, if they come next."""
        match = self.peek(pattern)
        if match:
            self.at = match.end()
        return match

    def effect(self, subject: Test, changes: tuple[Change, ...]) -> Effect:
        return Effect(self.context.shown, subject, changes, late=self.context.moved)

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
