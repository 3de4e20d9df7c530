"""A record named on the command line."""

import sys
from pathlib import Path

from django.core.management.base import CommandError

from records import limits
from records.reading import decode

HELP = "a .mtgr record or excerpt; - for standard input"


def text_of(file: str) -> str:
    """Raises `RecordError` if it isn't text, or is too long."""
    try:
        with sys.stdin.buffer if file == "-" else Path(file).open("rb") as stream:
            data = stream.read(limits.BYTES + 1)
    except OSError as error:
        raise CommandError(f"{file} can't be read: {error.strerror}.") from error
    return decode(data)
