"""Checking questions against the engine, the rules and the cards, and withholding the faulty."""

from dataclasses import dataclass
from datetime import date

from django.db import transaction

from quiz.bank.examining import examine
from quiz.bank.marking import Marking
from quiz.bank.models import Question
from quiz.bank.storing import faults_of, set_key
from quiz.reference.cards import card_source
from quiz.reference.levels import DataLevel, data_level
from quiz.reference.wording import Wording, check_wording, loaded_edition
from rules.cards import CardSource

_WORDING_FAULTS = {
    Wording.RENUMBERED: "Rule {} has another number in that edition.",
    Wording.CHANGED: "Rule {} no longer reads as it did when the question was written.",
    Wording.MISSING: "Rule {} is missing from the official text or from the built-in digests.",
}


@dataclass(frozen=True, slots=True)
class Finding:
    question: Question
    marking: Marking | None  # None if the engine couldn't rule
    cited: tuple[str, ...]
    faults: list[str]


@dataclass(frozen=True, slots=True)
class Report:
    findings: list[Finding]
    level: DataLevel
    edition: date | None  # the one asked for

    @property
    def faulty(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.faults]

    @property
    def summary(self) -> str:
        total, faulty = len(self.findings), len(self.faulty)
        return f"{total - faulty} of {total} questions pass."

    @property
    def scope(self) -> list[str]:
        """What the questions were and weren't checked against."""
        cited = len({number for finding in self.findings for number in finding.cited})
        editions = ", ".join(map(str, [self.edition] if self.edition else self.level.editions))
        return [
            f"The wording of {cited} cited rules was checked against the text of {editions}."
            if editions
            else "The wording of the cited rules wasn't verified: no official text is loaded.",
            "The starter cards were compared with the Oracle text that is loaded."
            if self.level.cards
            else "The starter cards weren't compared with Oracle text: none is loaded.",
        ]


def check(edition: str | None = None) -> Report:
    """Changes nothing. Raises EditionNotLoaded."""
    effective = loaded_edition(edition).effective if edition else None
    cards = card_source()
    questions = Question.objects.in_tracks().select_related("version")
    findings = [_examine(question, cards) for question in questions]
    wording = check_wording({number for each in findings for number in each.cited}, effective)
    for finding in findings:
        finding.faults.extend(
            _WORDING_FAULTS[wording[number]].format(number)
            for number in finding.cited
            # A new number withholds nothing: the rule's page says where its words have gone.
            if wording[number].is_fault or (edition and wording[number] is Wording.RENUMBERED)
        )
    return Report(findings, data_level(), effective)


@transaction.atomic
def check_and_withhold() -> Report:
    """Give each sound question the engine's key, and take the key from each faulty one."""
    report = check()
    for finding in report.findings:
        set_key(finding.question, None if finding.faults else finding.marking)
    return report


def withhold_and_tell() -> list[str]:
    """For whoever has just loaded other rules or cards."""
    return [
        f"Withheld from study: {finding.question.slug}. {' '.join(finding.faults)}"
        for finding in check_and_withhold().faulty
    ]


def _examine(question: Question, source: CardSource) -> Finding:
    found = examine(question.current.content, source)
    held = ["This site’s operator has withheld it."] if question.held_back else []
    return Finding(question, found.marking, found.cited, [*faults_of(question, found), *held])
