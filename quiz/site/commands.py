"""What the product's commands share."""

from typing import Any

from django.core.management.base import BaseCommand, CommandParser


class FizzleCommand(BaseCommand):
    """Starts quickly and keeps Django's own options out of its help.

    The first line of `help` is shown by `fizzle --help`. For bad input, raise CommandError.
    The database is already set up when `handle` runs.
    """

    requires_system_checks = []
    suppressed_base_arguments = {
        "--force-color",
        "--no-color",
        "--pythonpath",
        "--settings",
        "--traceback",
        "--verbosity",
        "--version",
    }

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        return super().create_parser("fizzle", subcommand, **kwargs)
