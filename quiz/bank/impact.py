"""What another edition changes, and which questions and engine checks cite those rules."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date

from quiz.bank.models import Question
from quiz.bank.selfcheck import Finding
from quiz.reference import editions
from quiz.reference.changes import Change, Comparison, Kind
from quiz.reference.levels import REFERENCE_DATE
from quiz.reference.models import Edition
from quiz.reference.wording import Wording, check_wording
from rules.comprehensive import ancestors, is_heading, sort_key
from rules.reasons import Reason


@dataclass(frozen=True, slots=True)
class Citers:
    questions: list[Question]
    checks: list[Reason]

    @classmethod
    def of(cls, numbers: Collection[str], findings: Sequence[Finding]) -> "Citers":
        questions = [each.question for each in findings if any(n in numbers for n in each.cited)]
        return cls(questions, [reason for reason in Reason if reason.rule in numbers])

    def __bool__(self) -> bool:
        return bool(self.questions or self.checks)


@dataclass(frozen=True, slots=True)
class Mismatch:
    """A cited rule that differs from its digest's hash, where there is no text to show how."""

    number: str
    fate: str  # completes "Rule N ..."
    citers: Citers


@dataclass(frozen=True, slots=True)
class Impact:
    edition: date
    baseline: date | None  # what it was compared with
    changes: list[tuple[Change, Citers]]
    mismatches: list[Mismatch]

    @property
    def cited(self) -> list[tuple[Change, Citers]]:
        return [(change, citers) for change, citers in self.changes if citers]

    @property
    def uncited(self) -> list[Change]:
        return [change for change, citers in self.changes if not citers]

    @property
    def summary(self) -> str:
        if self.edition == REFERENCE_DATE:
            return f"{self.edition} is the reference edition, which every citation here is to."
        if self.baseline is None:
            return (
                f"No other edition is loaded, so the rules of {self.edition} were compared only "
                f"with the hashes of the cited rules of {REFERENCE_DATE}."
            )
        old, new = sorted((self.baseline, self.edition))
        counts = Counter(change.kind for change, _ in self.changes)
        tally = ", ".join(f"{counts[kind]:,} {kind}" for kind in Kind)
        return f"Rules from {old} to {new}: {tally}. Cited here: {len(self.cited)}."


def impact_of(edition: Edition, findings: Sequence[Finding]) -> Impact:
    if edition.effective == REFERENCE_DATE:
        return Impact(edition.effective, None, [], [])
    baseline, changes, shown = editions.baseline_for(edition), [], set[str]()
    if baseline:
        comparison = editions.compared(baseline, edition)
        cited_as = {there: ours for ours, there in editions.numbers_in(baseline.effective).items()}
        for change in comparison.changes:
            there = _touched(change, comparison, baseline.effective)
            ours = {cited_as[number] for number in there if number in cited_as}
            changes.append((change, Citers.of(ours, findings)))
            shown |= ours
    cited = {reason.rule for reason in Reason}.union(*(each.cited for each in findings))
    mismatches = _mismatches(cited - shown, edition.effective, findings)
    return Impact(edition.effective, baseline.effective if baseline else None, changes, mismatches)


def _touched(change: Change, comparison: Comparison, baseline: date) -> set[str]:
    """The rule and the headings over it, whose wording it is part of, by the baseline's numbers."""
    ours, theirs, back = change.old, change.new, comparison.predecessors
    text = comparison.old
    if comparison.new.effective == baseline:
        ours, theirs, back, text = theirs, ours, comparison.successors, comparison.new
    above = set(ancestors(ours.number) if ours else ())
    above |= {back[n] for n in (ancestors(theirs.number) if theirs else ()) if n in back}
    headings = {n for n in above & text.rules.keys() if is_heading(n, text.rules[n].text)}
    return headings | ({ours.number} if ours else set())


def _mismatches(cited: set[str], edition: date, findings: Sequence[Finding]) -> list[Mismatch]:
    moved = editions.numbers_in(edition)
    fates = {Wording.CHANGED: "is worded differently", Wording.MISSING: "isn’t there"}
    return [
        Mismatch(n, fates.get(wording) or f"is numbered {moved[n]}", Citers.of([n], findings))
        for n, wording in check_wording(sorted(cited, key=sort_key), edition).items()
        if wording is not Wording.VERIFIED
    ]
