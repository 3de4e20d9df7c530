"""Cards sorted by use: the loaded ones once at import, the starter ones on demand."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path

import msgspec
from django.db import transaction

from quiz.reference.cards import card_source, loaded_cards
from quiz.reference.models import CardImport, Listing
from quiz.variations.cards.kinds import Kind, key_of
from quiz.variations.cards.profiles import Profile, Use
from quiz.variations.choosing import Pool
from quiz.variations.concepts import KINDS
from quiz.variations.models import Shelf
from quiz.variations.sorting import sort, starter
from rules.cards import Card, name_key
from rules.sources import starter_pool

# What a card's profile depends on, by package.
_READERS = {
    "rules": ("abilities/*.py", "text/*.py", "data/starter/*.toml"),
    "quiz.variations": ("cards/*.py", "sorting.py"),
    "quiz.tracks": ("*/concepts.py", "*/concepts/*.py"),
}


def pool() -> Pool:
    """Costs two queries. Ask again for each request, as for `card_source`."""
    stamp = Shelf.objects.values_list("stamp", flat=True).first()
    # Shelves that other code has sorted may be in another form, so they wait for `restock`.
    current = stamp and stamp.startswith(_code_stamp())
    return Pool(card_source(), _stored(stamp).get if current else starter().shelf)


@cache
def _code_stamp() -> str:
    digest = hashlib.sha256()
    for package, patterns in _READERS.items():
        for pattern in patterns:
            for path in sorted(Path(str(files(package))).glob(pattern)):
                digest.update(path.read_bytes())
    return digest.hexdigest()[:24]


def restock(announce: Callable[[], object] | None = None) -> None:
    """Sort the loaded cards again, if they or the code that reads them have changed."""
    loaded_at = CardImport.objects.values_list("loaded_at", flat=True).last()
    if loaded_at is None:
        return
    stamp = f"{_code_stamp()} {loaded_at.isoformat()}"
    if Shelf.objects.filter(stamp=stamp).exists():
        return
    if announce:
        announce()
    shelves = sort(_cards_in_use(), (*Use, *KINDS))
    ranks = dict(Listing.objects.exclude(rank=None).values_list("key", "rank"))
    with transaction.atomic():
        Shelf.objects.all().delete()
        for use, shelf in shelves.items():
            ranked = [replace(each, rank=ranks.get(name_key(each.name))) for each in shelf]
            data = msgspec.json.encode(ranked, order="deterministic").decode()
            Shelf.objects.create(use=key_of(use), profiles=data, stamp=stamp)


def _cards_in_use() -> Iterator[Card]:
    cards = starter_pool()
    unloaded = {name_key(name): name for name in cards.names()}
    for card in loaded_cards():
        unloaded.pop(name_key(card.name), None)
        yield card
    yield from filter(None, map(cards.get, unloaded.values()))


class _StoredShelves:
    """Reads a shelf when it is first wanted. A card on several shelves is kept once."""

    def __init__(self) -> None:
        self._shelves: dict[Use | Kind, Sequence[Profile]] = {}
        self._profiles: dict[str, Profile] = {}

    def get(self, use: Use | Kind) -> Sequence[Profile]:
        if use not in self._shelves:
            data = Shelf.objects.filter(use=key_of(use)).values_list("profiles", flat=True).first()
            read = msgspec.json.decode(data, type=list[Profile]) if data else starter().shelf(use)
            self._shelves[use] = [self._profiles.setdefault(each.name, each) for each in read]
        return self._shelves[use]


@lru_cache(maxsize=1)
def _stored(stamp: str) -> _StoredShelves:
    return _StoredShelves()
