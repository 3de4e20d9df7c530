"""A `Ruling` arranged for reading: the verdict, what decided it, and the rest."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from django.utils.text import capfirst

from rules.characteristics import Layer
from rules.reasons import Reason
from rules.ruling import Outcome, Ruling, Step, Verdict

VERDICTS = {verdict: verdict.words for verdict in Verdict}
_SENTENCES_A_RULE = 4
_FATES = {Reason.LETHAL_DAMAGE, Reason.DEATHTOUCHED, Reason.NO_TOUGHNESS}
_ROWLESS = {
    Reason.CHANGELING,
    Reason.COPY_EXCEPTION,
    Reason.NONCREATURE_SIZE,
    Reason.PHASED_OUT,
    Reason.UNREAD,
}


class Ground(NamedTuple):
    """One deciding rule."""

    rule: str
    sentences: list[str]
    more: int  # left to the list of checks


class Run(NamedTuple):
    """Neighbouring steps that all passed, or of which none did."""

    folded: bool
    steps: list[Step]


def grounds(ruling: Ruling) -> list[Ground]:
    unsure = [step for step in ruling.steps if step.outcome is Outcome.UNKNOWN]
    steps = unsure if ruling.verdict is Verdict.UNKNOWN else ruling.deciding
    by_rule: dict[str, dict[str, None]] = {}
    for step in _as_it_ends(steps, ruling) or ruling.steps[-1:]:  # or else the conclusion
        by_rule.setdefault(step.rule, {})[step.text] = None
    return [
        Ground(rule, list(texts)[:_SENTENCES_A_RULE], max(len(texts) - _SENTENCES_A_RULE, 0))
        for rule, texts in by_rule.items()
    ]


def _as_it_ends(steps: Sequence[Step], ruling: Ruling) -> list[Step]:
    """A creature that survives one check may not survive the next, which is the one to tell."""
    last = {step.objects[:1]: step for step in ruling.steps if step.code in _FATES}
    return [last[step.objects[:1]] if step.code in _FATES else step for step in steps]


def through_the_layers(ruling: Ruling) -> Ground | None:
    """Each effect that applies, with what it leaves."""
    rows = (row for row in ruling.layers if row.applies is True and row.layer.number)
    told = [f"{capfirst(row.label)} (layer {row.layer.number}): {row.result}." for row in rows]
    return Ground(Layer.START.rule, told, 0) if told else None


def conclusion(ruling: Ruling) -> list[Step]:
    """What a table by layer ends with: the steps that none of its rows stands for."""
    return [step for step in ruling.steps[:-1] if step.code in _ROWLESS] + [ruling.steps[-1]]


def runs(ruling: Ruling) -> list[Run]:
    def routine(step: Step) -> bool:
        return step.outcome is Outcome.PASS and not step.exception

    return [Run(folded, list(steps)) for folded, steps in groupby(ruling.steps, routine)]
