"""Whether cited rules still read as they did when their digests were written."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from enum import StrEnum

from quiz.reference.models import Edition, RuleText
from rules.digests import digests


class Wording(StrEnum):
    VERIFIED = "verified"
    NOT_VERIFIED = "not verified"  # no official text is loaded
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
    official: dict[str, set[str]] = defaultdict(set)
    texts = RuleText.objects.filter(edition__in=editions, rule__in=numbers)
    for number, fingerprint in texts.values_list("rule", "fingerprint"):
        official[number].add(fingerprint)

    def status(number: str) -> Wording:
        digest = digests().get(number)
        if digest is None or (editions and number not in official):
            return Wording.MISSING
        if not editions:
            return Wording.NOT_VERIFIED
        return Wording.VERIFIED if digest.sha256 in official[number] else Wording.CHANGED

    return {number: status(number) for number in numbers}
