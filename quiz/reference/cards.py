"""The database as a CardSource."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import cached_property, lru_cache

from quiz.reference import models
from rules.caching import bounded
from rules.cards import Card, CardSource, name_key
from rules.sources import WHOLE_POOL, starter_pool

_CACHED_CARDS = 2048
_CACHED_BYTES = 2_000_000


def card_source() -> CardSource:
    """The loaded cards, with the starter pool behind them. Costs one query.

    Ask again for each request: an import by any process replaces the source and its cache.
    """
    latest = models.CardImport.objects.values_list("loaded_at", "total").last()
    return _source(*latest) if latest else starter_pool()


def loaded_cards() -> Iterator[Card]:
    """Every card in the database, a few at a time."""
    return (row.for_engine() for row in models.Card.objects.order_by("key").iterator())


@lru_cache(maxsize=1)
def _source(loaded_at: datetime, total: int) -> CardSource:
    return DatabaseCards(complete=total >= WHOLE_POOL)


class DatabaseCards:
    """Reads a card at a time, and remembers the latest few."""

    def __init__(self, *, complete: bool) -> None:
        self.complete = complete
        self._keys: set[str] | None = None
        self._find = bounded(_CACHED_CARDS, _CACHED_BYTES, lambda c: len(repr(c)))(self._look_up)

    def _look_up(self, key: str) -> Card | None:
        """The first name that isn't there loads every key, so that no other costs a query."""
        if self._keys is not None and key not in self._keys:
            return starter_pool().get(key)
        card = _find(key)
        if card is None and self._keys is None:
            tables = (models.Card.objects, models.FaceName.objects)
            self._keys = {each for rows in tables for each in rows.values_list("key", flat=True)}
        return card

    def get(self, name: str) -> Card | None:
        # No card has a name like that, and a database may refuse to look for one.
        key = name_key(name)
        return self._find(key) if len(key) < 300 and key.isprintable() else None

    def names(self) -> Iterable[str]:
        return self._names

    @cached_property
    def _names(self) -> tuple[str, ...]:
        loaded = models.Card.objects.values_list("name", flat=True)
        return tuple(sorted({*loaded, *starter_pool().names()}))


def _find(key: str) -> Card | None:
    if row := models.Card.objects.filter(key=key).first():
        return row.for_engine()
    starter = starter_pool().get(key)
    if starter and name_key(starter.name) == key:
        return starter
    by_face = models.Card.objects.filter(face_names__key=key).order_by("face_names__rank", "key")
    row = by_face.first()
    return row.for_engine() if row else starter
