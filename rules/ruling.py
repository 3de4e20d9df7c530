"""What the engine returns: a verdict, and the steps from which it was folded."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple, Self, TypeAlias

from rules.characteristics import Characteristics, Layer
from rules.reasons import Reason
from rules.truth import Doubt, Truth, all_of

REFERENCE_EDITION = "2026-06-19"
_LOWER_CASE = ("the ", "ability #", "object #", "card #", "token #", "copy #")


class Verdict(StrEnum):
    words: str  # as a headline

    def __new__(cls, code: str, words: str = "") -> Self:
        member = str.__new__(cls, code)
        member._value_ = code
        member.words = words
        return member

    POSSIBLE = "possible", "It has the targets it needs"
    IMPOSSIBLE = "impossible", "Its targets can't be chosen"
    TARGETED = "targeted", "It is targeted"
    UNTARGETED = "untargeted", "It isn't targeted"
    LEGAL = "legal", "That is legal"
    ILLEGAL = "illegal", "That isn't legal"
    NO_TRIGGER = "no-trigger", "Nothing triggers"
    TRIGGERED = "triggered", "Something triggers"
    COUNTERS_UNLESS_PAID = "counters-unless-paid", "Ward counters it unless the cost is paid"
    CANNOT_COUNTER = "cannot-counter", "Ward triggers, but can't counter it"
    RESOLVES = "resolves", "It resolves"
    PARTIAL = "partial", "It resolves, but not for every target"
    FIZZLES = "fizzles", "It doesn't resolve"
    RESOLVES_AS_CREATURE = "resolves-as-creature", "It resolves as a creature"
    STAYS = "stays", "It stays attached"
    FALLS_OFF = "falls-off", "It doesn't stay attached"
    DETERMINED = "determined", "Its characteristics are determined"
    PLAYED = "played", "It plays out"
    DECISION = "decision", "A player has a decision to make"
    UNKNOWN = "unknown", "The engine can't tell"


class Form(StrEnum):
    """The kinds of value that a ruling can carry, and that an answer can therefore claim."""

    NUMBER = "number"  # an int
    SIZE = "size"  # "4/4"
    COST = "cost"  # "{2}{R}"
    TEXT = "text"  # a name
    ORDER = "order"  # a tuple of ids
    DIVISION = "division"  # a tuple of shares, such as "#5: 2"
    OBJECTS = "objects"  # a frozenset of ids and players
    WORDS = "words"  # a frozenset of types, colours or keywords


Fact: TypeAlias = int | str | tuple[str, ...] | frozenset[str]


class Outcome(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    NOTE = "note"
    UNKNOWN = "unknown"


def _outcome(truth: Truth) -> Outcome:
    if isinstance(truth, Doubt):
        return Outcome.UNKNOWN
    return Outcome.PASS if truth else Outcome.FAIL


class Step(NamedTuple):
    """One test that ran, or a note on the way."""

    code: Reason
    result: Truth | None  # None for a note
    wording: str | Callable[[], str]  # a function, so that a step is worded only when shown
    objects: tuple[str, ...] = ()  # ids and player names; the one being tested comes first
    exception: bool = False  # it looked as if it might go the other way

    @property
    def rule(self) -> str:
        return self.code.rule

    @property
    def outcome(self) -> Outcome:
        return Outcome.NOTE if self.result is None else _outcome(self.result)

    @property
    def text(self) -> str:
        text = self.wording if isinstance(self.wording, str) else self.wording()
        if isinstance(self.result, Doubt):
            text = f"{text} {self.result.text}".strip()
        # Only our own words are capitalised: a player's name stays as it was given.
        return text[0].upper() + text[1:] if text.startswith(_LOWER_CASE) else text


def fold(steps: Iterable[Step]) -> Truth:
    """Whether every test passed."""
    return all_of(step.result for step in steps if step.result is not None)


class LayerRow(NamedTuple):
    """One effect in its place among the layers, and the object after it."""

    layer: Layer
    source: str  # an id
    label: str
    words: str
    why: str  # it applies in that place or, if it doesn't apply, why not
    reason: Reason
    applies: Truth
    after: Characteristics
    result: str  # the part of `after` that this layer is about

    @property
    def outcome(self) -> Outcome:
        return _outcome(self.applies)


@dataclass(frozen=True, slots=True)
class Ruling:
    verdict: Verdict
    steps: tuple[Step, ...]
    illegal: tuple[str, ...] | None = None
    options: tuple[tuple[str, ...], ...] | None = None
    otherwise: Verdict | None = None  # with an unknown verdict
    facts: Mapping[str, Fact] = field(default_factory=dict)  # read them through `values`
    characteristics: Characteristics | None = None
    layers: tuple[LayerRow, ...] = ()

    @property
    def values(self) -> dict[str, Fact]:
        """What it is sure of besides its verdict, under the names in its ask's `values`."""
        found = dict(self.facts)
        if self.verdict is not Verdict.UNKNOWN:
            if self.illegal is not None:
                found["illegal"] = frozenset(self.illegal)
            if self.options and len(self.options) == 1:
                found["options"] = frozenset(self.options[0])
        return found

    @property
    def rules_cited(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(step.rule for step in self.steps))

    @property
    def deciding(self) -> tuple[Step, ...]:
        """The failures or, where nothing fails, the exceptions that mattered."""
        failures = tuple(step for step in self.steps if step.result is False)
        return failures or tuple(step for step in self.steps if step.exception)

    def as_reply(self) -> dict[str, Any]:
        reply: dict[str, Any] = {"verdict": self.verdict.value}
        otherwise = {"otherwise": self.otherwise.value} if self.otherwise else {}
        reply |= otherwise
        if self.illegal is not None:
            reply["illegal"] = list(self.illegal)
        if self.options is not None:
            reply["options"] = [list(each) for each in self.options]
        if self.characteristics is not None:
            reply["characteristics"] = self.characteristics.as_reply()
        deciding = {id(step) for step in self.deciding}
        reply["cr"] = REFERENCE_EDITION
        reply["steps"] = [
            {
                "rule": step.rule,
                "outcome": step.outcome.value,
                "code": step.code.value,
                "objects": list(step.objects),
                "deciding": id(step) in deciding,
                "text": step.text,
            }
            | (otherwise if step.outcome is Outcome.UNKNOWN else {})
            for step in self.steps
        ]
        return reply
