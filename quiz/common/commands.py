"""What the product's commands share."""

import shutil
import sys
import textwrap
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


def wrapped(text: str, hang: int = 0) -> str:
    """A paragraph fitted to the terminal. In a pipe it stays on one line, for grep."""
    if not sys.stdout.isatty():
        return text
    width = max(min(shutil.get_terminal_size().columns, 100), hang + 20)
    return textwrap.fill(text, width, subsequent_indent=" " * hang)
