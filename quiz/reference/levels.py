"""Which data the site is showing: the built-in summaries, or official text."""

from dataclasses import dataclass
from datetime import date

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from quiz.reference.models import CardImport, Edition
from rules.ruling import REFERENCE_EDITION
from rules.sources import WHOLE_POOL

REFERENCE_DATE = date.fromisoformat(REFERENCE_EDITION)


@dataclass(frozen=True, slots=True)
class DataLevel:
    editions: tuple[date, ...]  # newest first
    cards: int  # with Oracle text
    reference: date = REFERENCE_DATE

    @property
    def edition(self) -> date | None:
        """The edition to read: the reference edition if it is loaded, or else the newest."""
        if self.reference in self.editions:
            return self.reference
        return next(iter(self.editions), None)

    @property
    def other_editions(self) -> list[date]:
        return [edition for edition in self.editions if edition != self.reference]

    @property
    def all_cards(self) -> bool:
        return self.cards >= WHOLE_POOL


def data_level() -> DataLevel:
    editions = tuple(Edition.objects.values_list("effective", flat=True))
    return DataLevel(editions, CardImport.objects.values_list("total", flat=True).last() or 0)


def context(request: HttpRequest) -> dict[str, object]:
    """Lazy, so that a fragment with no footer costs no query."""
    return {"data_level": SimpleLazyObject(data_level)}
