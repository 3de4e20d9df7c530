from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from quiz.common import database
from quiz.common.commands import FizzleCommand
from quiz.site import backups
from quiz.site.setup import set_up


class Command(FizzleCommand):
    help = "Save everything that users stored to a file. The site can keep running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="such as fizzle.jsonl.gz")

    def handle(self, *args: Any, file: Path, **options: Any) -> str:
        applied = database.migrations().applied_migrations
        # An older database is saved as it is, since that is the point of saving it.
        if not applied or database.unknown(applied):
            set_up()
        try:
            _protect(file)
            backups.write(file.resolve())
        except backups.BackupError as error:
            raise CommandError(error) from error
        return f"Backed up to {file}."


def _protect(file: Path) -> None:
    """Only an earlier backup or an empty file is ever replaced."""
    try:
        if file.exists() and not file.is_file():
            raise CommandError(f"{file} isn't a file. Name one, such as fizzle.jsonl.gz.")
        if file.exists() and file.stat().st_size:
            backups.heading_of(file)
    except backups.BackupError as error:
        raise CommandError(f"{error} It was left as it is: choose another name.") from error
    except OSError as error:
        raise CommandError(f"{file} can't be written: {error.strerror}.") from error
