"""The engine's work on one question, in a form that can be stored and shown again unchanged."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import Self

from msgspec import Struct
from msgspec.structs import asdict

from quiz.bank.headlines import headline
from rules.cards import Card
from rules.characteristics import Characteristics, Layer
from rules.reasons import Reason
from rules.ruling import LayerRow, Outcome, Ruling, Step, Verdict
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


class KeptRow(Struct, frozen=True):
    layer: Layer
    source: str
    label: str
    words: str
    why: str
    reason: Reason
    applies: bool | None  # None if in doubt
    after: Characteristics
    result: str

    @classmethod
    def of(cls, row: LayerRow) -> Self:
        fields = row._asdict()
        fields["applies"] = None if isinstance(row.applies, Doubt) else row.applies
        return cls(**fields)

    def restored(self) -> LayerRow:
        fields = asdict(self)
        fields["applies"] = Doubt("") if self.applies is None else self.applies
        return LayerRow(**fields)


class KeptRuling(Struct, frozen=True, omit_defaults=True):
    verdict: Verdict
    steps: tuple[KeptStep, ...]
    illegal: tuple[str, ...] | None
    options: tuple[tuple[str, ...], ...] | None
    otherwise: Verdict | None = None
    characteristics: Characteristics | None = None
    layers: tuple[KeptRow, ...] = ()
    headline: str = ""  # if what it tells is in none of the fields above

    @classmethod
    def of(cls, ruling: Ruling, name: Callable[[str], str]) -> Self:
        is_plain = ruling.options is not None or ruling.characteristics is not None
        words = "" if is_plain else headline(ruling, name)
        # An outcome has its own way to tell which of its notes mattered.
        telling = {id(step) for step in ruling.deciding if step.result is None}
        steps = tuple(
            KeptStep(
                step.code,
                step.outcome,
                step.text,
                step.objects,
                step.exception or id(step) in telling,
            )
            for step in ruling.steps
        )
        return cls(
            ruling.verdict,
            steps,
            ruling.illegal,
            ruling.options,
            ruling.otherwise,
            ruling.characteristics,
            tuple(map(KeptRow.of, ruling.layers)),
            "" if words == ruling.verdict.words else words,
        )

    def restored(self) -> Ruling:
        steps = tuple(
            Step(step.code, _RESULTS[step.outcome], step.text, step.objects, step.exception)
            for step in self.steps
        )
        return Ruling(
            self.verdict,
            steps,
            self.illegal,
            self.options,
            self.otherwise,
            characteristics=self.characteristics,
            layers=tuple(row.restored() for row in self.layers),
        )


class Keyed(StrEnum):
    """Whose answer the key is."""

    ENGINE = "engine"
    OVERRIDDEN = "overridden"  # the author's, against the engine's
    MENTOR = "mentor"  # the author's, where the engine can't tell
    UNCHECKED = "unchecked"  # the author's, and the engine wasn't asked


class Marking(Struct, frozen=True, omit_defaults=True):
    right: tuple[str, ...]  # the values of a right answer
    rulings: dict[str, KeptRuling]  # by request
    cards: tuple[Card, ...]  # as the engine read them
    keyed: Keyed = Keyed.ENGINE
    engine: tuple[str, ...] = ()  # the engine's own answer, if it was overridden

    @property
    def is_authors(self) -> bool:
        return self.keyed is not Keyed.ENGINE
