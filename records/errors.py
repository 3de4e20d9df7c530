"""What is wrong with a record, line by line."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from records.replaying import Replay


class Problem(NamedTuple):
    line: int | None  # None: the record as a whole
    message: str  # what was expected
    suggestion: str = ""

    def __str__(self) -> str:
        text = f"{self.message} {self.suggestion}".strip()
        return text if self.line is None else f"Line {self.line}: {text}"


class RecordError(ValueError):
    """A record can't be read or replayed. A failed replay keeps what came before in `prefix`."""

    def __init__(self, problems: Iterable[Problem], prefix: Replay | None = None) -> None:
        self.problems = tuple(problems)
        self.prefix = prefix
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class LineError(Exception):
    """Raised inside this package by code that doesn't know which line it is working on."""

    def __init__(self, message: str, suggestion: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.suggestion = suggestion

    def at(self, line: int) -> Problem:
        return Problem(line, self.message, self.suggestion)


def too_many(things: str, limit: int) -> LineError:
    return LineError(f"Expected at most {limit:,} {things}.", "Use a shorter excerpt.")


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    from rapidfuzz import fuzz, process  # slow to import, and needed only for a mistake

    match = process.extractOne(
        word, list(choices), scorer=fuzz.ratio, processor=str.casefold, score_cutoff=70
    )
    return f"Did you mean `{match[0]}`?" if match else ""
