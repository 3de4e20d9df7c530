from collections.abc import Iterator
from typing import Any

from django.core.management.base import CommandError, CommandParser

from quiz.bank.impact import Citers, Impact, impact_of
from quiz.bank.selfcheck import check, check_and_withhold
from quiz.common.commands import FizzleCommand, wrapped
from quiz.reference.changes import Change, Kind
from quiz.reference.wording import EditionNotLoaded, loaded_edition

_MARKS = {"": "%s", "del": "[-%s-]", "ins": "{+%s+}"}  # as in `git diff --word-diff`


class Command(FizzleCommand):
    help = "Check every question against the engine, the rules and the cards"

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--edition",
            metavar="DATE",
            help="show what this loaded edition changes and who cites it, and withhold nothing",
        )

    def handle(self, *, edition: str | None, **options: Any) -> None:
        try:
            report = check(edition) if edition else check_and_withhold()
        except EditionNotLoaded as error:
            raise CommandError(error, returncode=2) from error
        if edition:
            for line in _described(impact_of(loaded_edition(edition), report.findings)):
                self.stdout.write(wrapped(line, hang=6))
        for finding in report.findings:
            self.stdout.write(f"{'FAULT' if finding.faults else 'ok':<6}{finding.question.slug}")
            for fault in finding.faults:
                self.stdout.write(wrapped(f"      - {fault}", hang=8))
        self.stdout.write("")
        for line in (*report.scope, report.summary):
            self.stdout.write(wrapped(line))
        if report.faulty:
            count = len(report.faulty)
            result = f"at fault under {report.edition}" if edition else "withheld from study"
            raise CommandError(f"{count} question{' is' if count == 1 else 's are'} {result}.")


def _described(impact: Impact) -> Iterator[str]:
    """What is cited comes last, where it is still on the screen."""
    for change in impact.uncited:
        yield from _change(change)
    for change, citers in impact.cited:
        yield from (*_change(change), *_citers(citers))
    for each in impact.mismatches:
        yield from (f"Rule {each.number} {each.fate}.", *_citers(each.citers))
    yield from (impact.summary, "")


def _change(change: Change) -> Iterator[str]:
    yield f"{change.kind.capitalize()}: {' -> '.join(change.numbers)}"
    if change.kind is not Kind.RENUMBERED:
        yield "      " + " ".join(_MARKS[run.tag] % run.words for run in change.diff)


def _citers(citers: Citers) -> Iterator[str]:
    if citers.questions:
        yield f"      Cited by the questions: {', '.join(q.slug for q in citers.questions)}"
    if citers.checks:
        yield f"      Cited by the engine's checks: {', '.join(citers.checks)}"
