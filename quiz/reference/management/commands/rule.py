from collections.abc import Iterator
from typing import Any

from django.core.management.base import CommandError, CommandParser

from quiz.common.commands import FizzleCommand, wrapped
from quiz.reference import book, notices
from quiz.reference.levels import REFERENCE_DATE, data_level
from quiz.reference.wording import EditionNotLoaded, loaded_edition
from rules.comprehensive import rule_number


class Command(FizzleCommand):
    help = "Print a rule, with its subrules and examples."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("number", metavar="NUMBER", help="such as 115.7a, 702.11 or 115")
        parser.add_argument("--edition", metavar="DATE", help="a loaded edition, as YYYY-MM-DD")

    def handle(self, *args: Any, number: str, edition: str | None, **options: Any) -> str:
        wanted = rule_number(number)
        if wanted is None:
            raise CommandError(f'"{number}" isn\'t a rule number. They look like 115.7a.')
        passage = _look_up(wanted, edition)
        parts = book.parts(passage)
        paragraphs = [text for each in (passage, *parts) for text in _words(each)]
        return "\n\n".join(map(wrapped, [*paragraphs, *_source(passage, parts)]))


def _look_up(number: str, date: str | None) -> book.Passage:
    level = data_level()
    if date == str(REFERENCE_DATE) and not level.editions:
        date = None  # the digests are of that edition
    try:
        edition = loaded_edition(date) if date else None
    except EditionNotLoaded as error:
        raise CommandError(error) from error
    if passage := book.look_up(number, edition):
        return passage
    if edition:
        raise CommandError(f"The {edition} edition has no rule {number}.")
    if level.editions:
        raise CommandError(f"No loaded edition has a rule {number}.")
    raise CommandError(
        f"There is no built-in digest of {number}. `fizzle data sync` loads the official text."
    )


def _words(passage: book.Passage) -> Iterator[str]:
    first, *rest = passage.text.splitlines()
    title = "" if passage.edition else f"{passage.title}: "
    yield f"{passage.number} {title}{first}"
    yield from rest
    yield from (f"Example: {example}" for example in passage.examples)


def _source(passage: book.Passage, parts: list[book.Passage]) -> Iterator[str]:
    if passage.edition is None:
        yield f"(Our digest of the {REFERENCE_DATE} edition, not the official wording.)"
        return
    yield f"(Comprehensive Rules of {passage.edition}.)"
    if moved := notices.renumbered(passage):
        yield f"What rulings cite as {passage.number} is {moved.number} in {moved.edition}."
    elif passage.differs:
        yield f"This wording differs from the {REFERENCE_DATE} edition, which rulings follow."
    if newer := notices.newer_wording(passage, parts):
        yield f"The {newer.edition} edition differs here."
