"""What the engine returns: a verdict, and the steps from which it was folded."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from rules.reasons import Reason
from rules.truth import Doubt, Truth, all_of

REFERENCE_EDITION = "2026-06-19"
_LOWER_CASE = ("the ", "ability #", "object #", "card #", "token #", "copy #")


class Verdict(StrEnum):
    POSSIBLE = "possible"
    IMPOSSIBLE = "impossible"
    TARGETED = "targeted"
    UNTARGETED = "untargeted"
    LEGAL = "legal"
    ILLEGAL = "illegal"
    NO_TRIGGER = "no-trigger"
    COUNTERS_UNLESS_PAID = "counters-unless-paid"
    CANNOT_COUNTER = "cannot-counter"
    RESOLVES = "resolves"
    PARTIAL = "partial"
    FIZZLES = "fizzles"
    RESOLVES_AS_CREATURE = "resolves-as-creature"
    STAYS = "stays"
    FALLS_OFF = "falls-off"
    UNKNOWN = "unknown"


class Outcome(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    NOTE = "note"
    UNKNOWN = "unknown"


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
        if isinstance(self.result, Doubt):
            return Outcome.UNKNOWN
        return (
            Outcome.NOTE if self.result is None else Outcome.PASS if self.result else Outcome.FAIL
        )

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


@dataclass(frozen=True, slots=True)
class Ruling:
    verdict: Verdict
    steps: tuple[Step, ...]
    illegal: tuple[str, ...] | None = None
    options: tuple[tuple[str, ...], ...] | None = None
    otherwise: Verdict | None = None  # with an unknown verdict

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
