"""Whole editions in memory, for comparing and searching. A file's hash tells when one is stale."""

from datetime import date
from functools import lru_cache

from quiz.reference.changes import Comparison
from quiz.reference.levels import REFERENCE_DATE
from quiz.reference.models import Edition, RuleText
from rules import comprehensive
from rules.digests import digests


def in_full(edition: Edition) -> comprehensive.Edition:
    return _in_full(edition.sha256)


def compared(one: Edition, other: Edition) -> Comparison:
    """From the earlier to the later."""
    old, new = sorted((one, other), key=lambda edition: edition.effective)
    return _compared(old.sha256, new.sha256)


def baseline_for(edition: Edition) -> Edition | None:
    """The reference edition or, since Wizards may no longer serve it, the nearest to it."""

    def distance(other: Edition) -> int:
        return abs((other.effective - REFERENCE_DATE).days)

    return min(Edition.objects.exclude(pk=edition.pk), key=distance, default=None)


def numbers_in(edition: date) -> dict[str, str]:
    """The number that each digested rule has there, for those whose wording it has."""
    digested = {digest.sha256: number for number, digest in digests().items()}
    texts = RuleText.objects.filter(edition__effective=edition, fingerprint__in=digested)
    found = texts.values_list("fingerprint", "rule")
    # A few rules have the same words as another. The one that kept its number comes last, and wins.
    in_place_last = sorted(found, key=lambda row: digested[row[0]] == row[1])
    return {digested[fingerprint]: number for fingerprint, number in in_place_last}


@lru_cache(maxsize=3)
def _in_full(sha256: str) -> comprehensive.Edition:
    return Edition.objects.get(sha256=sha256).in_full()


@lru_cache(maxsize=3)
def _compared(old: str, new: str) -> Comparison:
    return Comparison(_in_full(old), _in_full(new))
