"""Whether cited rules still read as they did when their digests were written."""

from collections.abc import Iterable
from datetime import date
from enum import StrEnum

from django.db.models import Q

from quiz.reference.models import Edition, RuleText
from rules.digests import digests


class Wording(StrEnum):
    VERIFIED = "verified"
    NOT_VERIFIED = "not verified"  # no official text is loaded
    RENUMBERED = "renumbered"  # the same words, under another number
    CHANGED = "wording changed"
    MISSING = "missing"  # from the official text, or it has no digest

    @property
    def is_fault(self) -> bool:
        return self in (Wording.CHANGED, Wording.MISSING)


class EditionNotLoaded(ValueError):
    """The message says which editions are."""


def loaded_edition(effective: date | str) -> Edition:
    """The edition of that date, which may be as someone typed it."""
    editions = {str(edition): edition for edition in Edition.objects.all()}
    if edition := editions.get(str(effective).strip()):
        return edition
    loaded = (
        f"Loaded: {', '.join(editions)}."
        if editions
        else "No official text is; `fizzle data sync` or `fizzle data import FILE` loads it."
    )
    raise EditionNotLoaded(f'No edition dated "{effective}" is loaded. {loaded}')


def check_wording(numbers: Iterable[str], edition: date | str | None = None) -> dict[str, Wording]:
    """Each rule against one edition or, with none given, against any that is loaded.

    Wizards serves only its current edition, so a match in any counts as the reference wording.
    Raises EditionNotLoaded.
    """
    numbers = list(numbers)
    editions = [loaded_edition(edition)] if edition else list(Edition.objects.all())
    stamps = [digests()[number].sha256 for number in numbers if number in digests()]
    texts = RuleText.objects.filter(Q(rule__in=numbers) | Q(fingerprint__in=stamps))
    official = set(texts.filter(edition__in=editions).values_list("rule", "fingerprint"))
    numbered, worded = {number for number, _ in official}, {stamp for _, stamp in official}

    def status(number: str) -> Wording:
        digest = digests().get(number)
        if digest is None:
            return Wording.MISSING
        if not editions:
            return Wording.NOT_VERIFIED
        if digest.sha256 in worded:
            return Wording.VERIFIED if (number, digest.sha256) in official else Wording.RENUMBERED
        return Wording.CHANGED if number in numbered else Wording.MISSING

    return {number: status(number) for number in numbers}
