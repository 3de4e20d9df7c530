"""The engine's work on one question, in a form that can be stored and shown again unchanged."""

from collections.abc import Mapping
from typing import Self

from msgspec import Struct

from rules.cards import Card
from rules.reasons import Reason
from rules.ruling import Outcome, Ruling, Step, Verdict
from rules.truth import Doubt, Truth

_RESULTS: Mapping[Outcome, Truth | None] = {
    Outcome.PASS: True,
    Outcome.FAIL: False,
    Outcome.NOTE: None,
    Outcome.UNKNOWN: Doubt(""),  # its words are already in the step's text
}


class KeptStep(Struct, frozen=True):
    code: Reason
    outcome: Outcome
    text: str
    objects: tuple[str, ...]
    exception: bool


class KeptRuling(Struct, frozen=True):
    verdict: Verdict
    steps: tuple[KeptStep, ...]
    illegal: tuple[str, ...] | None
    options: tuple[tuple[str, ...], ...] | None

    @classmethod
    def of(cls, ruling: Ruling) -> Self:
        steps = tuple(
            KeptStep(step.code, step.outcome, step.text, step.objects, step.exception)
            for step in ruling.steps
        )
        return cls(ruling.verdict, steps, ruling.illegal, ruling.options)

    def restored(self) -> Ruling:
        steps = tuple(
            Step(step.code, _RESULTS[step.outcome], step.text, step.objects, step.exception)
            for step in self.steps
        )
        return Ruling(self.verdict, steps, self.illegal, self.options)


class Marking(Struct, frozen=True):
    right: tuple[str, ...]  # the values of a right answer
    rulings: dict[str, KeptRuling]  # by request
    cards: tuple[Card, ...]  # as the engine read them
