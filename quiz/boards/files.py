"""A record's text, as it comes from the command line and goes to the database."""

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


def storable(text: str) -> str:
    """PostgreSQL can't hold a null, even in a line that the reader skips."""
    text = text.replace("\r\n", "\n").replace("\0", "\N{REPLACEMENT CHARACTER}")
    return f"{text.rstrip()}\n"
