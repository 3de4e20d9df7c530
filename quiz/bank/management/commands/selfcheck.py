from typing import Any

from django.core.management.base import CommandError, CommandParser

from quiz.bank.selfcheck import check, check_and_withhold
from quiz.reference.wording import EditionNotLoaded
from quiz.site.commands import FizzleCommand, wrapped


class Command(FizzleCommand):
    help = "Check every question against the engine, the rules and the cards"

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--edition",
            metavar="DATE",
            help="check the rules' wording against this loaded edition alone, and withhold nothing",
        )

    def handle(self, *, edition: str | None, **options: Any) -> None:
        try:
            report = check(edition) if edition else check_and_withhold()
        except EditionNotLoaded as error:
            raise CommandError(error, returncode=2) from error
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
