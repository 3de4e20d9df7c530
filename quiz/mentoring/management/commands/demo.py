import json
from typing import Any

from django.core.management.base import CommandError, CommandParser

from quiz.bank.models import Question
from quiz.common.commands import FizzleCommand
from quiz.mentoring.sample import make_sample, real_users

_FEWEST_QUESTIONS = 10
_WHO = {"mentor": "The mentor", "candidate": "A candidate", "outsider": "Another group's mentor"}


class Command(FizzleCommand):
    help = (
        "Make a sample group with results, and print logins for it\n\n"
        "Its people and their answers are made up. Each run adds a new group and new accounts."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--json", action="store_true", help="print the logins as JSON")
        parser.add_argument("--force", action="store_true", help="even if there are real users")

    def handle(self, *args: Any, force: bool, **options: Any) -> None:
        if not force and real_users().exists():
            raise CommandError(
                "This database has real users. Set FIZZLE_HOME to an empty folder for the demo, "
                "or pass --force to add it here."
            )
        if Question.objects.for_study().count() < _FEWEST_QUESTIONS:
            raise CommandError("Too many questions are withheld. `fizzle selfcheck` says why.")
        logins = make_sample()
        if options["json"]:
            self.stdout.write(json.dumps({who: each._asdict() for who, each in logins.items()}))
            return
        self.stdout.write(
            "The sample class is ready. Run `fizzle serve`, log in, and open Groups.\n\n"
        )
        self.stdout.write(f"{'':<24}{'Username':<18}Password")
        for who, (username, password) in logins.items():
            self.stdout.write(f"{_WHO[who]:<24}{username:<18}{password}")
