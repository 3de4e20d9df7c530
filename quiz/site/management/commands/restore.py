from pathlib import Path
from typing import Any

from django.apps import apps
from django.contrib.auth import get_user_model
from django.core.management.base import CommandError, CommandParser
from django.db import connection, transaction
from django.db.models import Model

from quiz.common import database
from quiz.common.commands import FizzleCommand
from quiz.reference.loading import Delivery, save
from quiz.site import backups
from quiz.site.setup import bring_up_to_date

_FILLED_BY_SET_UP = {"auth", "bank", "contenttypes", "reference", "variations"}  # or by an import


class Command(FizzleCommand):
    help = "Load a backup into a site that nobody has used yet."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="made by `fizzle backup`")
        parser.add_argument(
            "--force",
            action="store_true",
            help="replace what users have stored here, after backing it up",
        )

    def handle(self, *args: Any, file: Path, force: bool, **options: Any) -> None:
        try:
            made_at = backups.heading_of(file).made_at
            if not database.claim():
                raise backups.BackupError(
                    "A server or another command is using this database. Stop it first."
                )
            with (
                database.one_at_a_time(),
                connection.constraint_checks_disabled(),
                transaction.atomic(),
            ):
                replaced = _set_aside(force)
                official = Delivery.of_database()
                backups.replace_database(file)
                bring_up_to_date()
                save(official)
                connection.check_constraints()
        except backups.BackupError as error:
            raise CommandError(f"{error} Nothing was changed.") from error
        accounts = get_user_model().objects.count()
        self.stdout.write(
            f"Restored the backup of {made_at:%Y-%m-%d %H:%M} UTC, "
            f"with {accounts:,} account{'' if accounts == 1 else 's'}."
        )
        if replaced:
            self.stdout.write(f"What was here before is in {replaced}")


def _set_aside(force: bool) -> Path | None:
    if not any(model._base_manager.exists() for model in _users_models()):
        return None
    if not force:
        raise backups.BackupError("People have stored work on this site. --force replaces it.")
    return backups.write_before("restore")


def _users_models() -> list[type[Model]]:
    return [
        model
        for model in apps.get_models()
        if model._meta.app_label not in _FILLED_BY_SET_UP
        and model._meta.label not in backups.DERIVED
    ]
