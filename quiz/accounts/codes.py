"""Random codes that survive being read aloud, written down and typed on a phone."""

import unicodedata
from textwrap import wrap

from django.utils.crypto import get_random_string

_ALPHABET = "23456789ABCDEFGHJKMNPQRSTVWXYZ"  # nothing that looks like 0 or 1


def draw(length: int) -> str:
    return get_random_string(length, _ALPHABET)


def printed(code: str) -> str:
    return "-".join(wrap(code, 4))


def as_typed(text: str) -> str:
    """The code, whatever the case, spaces and dashes."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text))).upper()
