"""Checking questions against the engine, the rules and the cards, and withholding the faulty."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date

from django.db import transaction

from quiz.bank.claims import CardsSeen, true_values
from quiz.bank.content import Form, QuestionContent
from quiz.bank.marking import KeptRuling, Marking
from quiz.bank.models import AnswerKey, Question, stored
from quiz.reference.cards import card_source
from quiz.reference.levels import DataLevel, data_level
from quiz.reference.wording import Wording, check_wording, loaded_edition
from records.log import title
from records.reading import read
from records.replaying import replay
from records.requests import rule_on
from rules.cards import CardSource
from rules.comparison import differences
from rules.position import Position
from rules.ruling import Outcome, Ruling, Verdict
from rules.sources import starter_pool

_WORDING_FAULTS = {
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
            if wording[number].is_fault
        )
    return Report(findings, data_level(), effective)


@transaction.atomic
def check_and_withhold() -> Report:
    """Give each sound question the engine's key, and take the key from each faulty one."""
    report = check()
    for finding in report.findings:
        question, key = finding.question, None
        if finding.marking and not finding.faults:
            data, digest = stored(finding.marking)
            key, _ = AnswerKey.objects.defer("data").get_or_create(
                version=question.version, digest=digest, defaults={"data": data}
            )
        if question.key_id != (key.pk if key else None):
            question.key = key
            question.save(update_fields=["key"])
    return report


def _examine(question: Question, source: CardSource) -> Finding:
    content, cards = question.current.content, CardsSeen(source)
    rulings: dict[str, Ruling] = {}
    try:
        played = replay(read(content.record).games[0], cards)
    except ValueError as error:
        return Finding(question, None, content.rules, [f"The record can't be read. {error}"])
    faults = [f"{card.name} isn't in the card data." for card in played.missing]
    faults += (f"The record contradicts itself. {problem}" for problem in played.mismatches)
    if content.viewpoint and not played.end.player(content.viewpoint):
        faults.append(f"The viewpoint, {content.viewpoint}, isn't a player in the record.")
    for name, request in content.requests.items():
        try:
            rulings[name] = rule_on(request.about(content.record), cards)
        except ValueError as error:
            faults.append(f'The request "{name}" can\'t be read. {error}')
            return Finding(question, None, content.rules, faults)
    right = true_values(content, rulings)
    # Where the engine can't tell, no claim holds, and saying so of each would only mislead.
    faults += list(_unknowns(rulings)) or _disagreements(content, right, rulings, played.end)
    faults += _card_faults(cards)
    deciding = (step.rule for ruling in rulings.values() for step in ruling.deciding)
    marking = Marking(
        right=tuple(right),
        rulings={name: KeptRuling.of(ruling) for name, ruling in rulings.items()},
        cards=tuple(card for _, card in sorted(cards.cards.items())),
    )
    return Finding(question, marking, tuple(dict.fromkeys((*content.rules, *deciding))), faults)


def _unknowns(rulings: Mapping[str, Ruling]) -> Iterator[str]:
    for name, ruling in rulings.items():
        if ruling.verdict is Verdict.UNKNOWN:
            unsure = (step for step in ruling.steps if step.outcome is Outcome.UNKNOWN)
            causes = dict.fromkeys(step.text for step in unsure)
            yield " ".join([f'The engine can\'t rule on the request "{name}".', *causes])


def _disagreements(
    content: QuestionContent, right: list[str], rulings: Mapping[str, Ruling], end: Position
) -> Iterator[str]:
    if content.form is Form.PICK:
        yield from _pick_disagreements(content, right, rulings, end)
        return
    for number, (value, option) in enumerate(content.by_value.items(), 1):
        if option.right != (value in right):
            found = "; ".join(_outline(each.request, rulings) for each in option.claims)
            marked, truth = ("right", "false") if option.right else ("wrong", "true")
            yield f"Option {number} is marked {marked}, but the engine finds it {truth} ({found})."


def _outline(name: str, rulings: Mapping[str, Ruling]) -> str:
    ruling = rulings[name]
    reasons = dict.fromkeys(step.code.value for step in ruling.deciding)
    return ", ".join([f"{name}: {ruling.verdict}", *reasons])


def _pick_disagreements(
    content: QuestionContent, right: list[str], rulings: Mapping[str, Ruling], end: Position
) -> Iterator[str]:
    (ruling,) = rulings.values()
    if (instances := len(ruling.options or ())) != 1:
        yield f'A pick question needs one instance of the word "target", not {instances}.'
        return
    expected = [value for value, option in content.by_value.items() if option.right]
    for value in dict.fromkeys((*content.by_value, *right)):
        obj = end.objects.get(value)
        name = f"{title(obj)} ({value})" if obj else value
        if not obj and not end.player(value):
            yield f"The option {value} isn't on the board."
        elif value in right and value not in expected:
            yield f"{name} isn't marked right, but the engine finds it a legal target."
        elif value in expected and value not in right:
            yield f"{name} is marked right, but the engine finds it an illegal target."


def _card_faults(cards: CardsSeen) -> Iterator[str]:
    for card in cards.cards.values():
        if not card.summary and (summary := starter_pool().get(card.name)):
            yield from (f"A starter card differs. {each}" for each in differences(summary, card))
