"""The cards in use, sorted by role: the loaded ones once at import, the starter ones on demand."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path

import msgspec
from django.db import transaction

from quiz.reference.cards import card_source, loaded_cards
from quiz.reference.models import CardImport
from quiz.variations.casting import Pool
from quiz.variations.models import Shelf
from rules.cards import Card, name_key
from rules.roles.profiles import Profile, Role
from rules.roles.reading import profiles
from rules.sources import starter_pool

# What a card's profile depends on, within the package `rules`.
_READERS = ("roles/*.py", "text/*.py", "data/starter.toml")


def pool() -> Pool:
    """Costs two queries. Ask again for each request, as for `card_source`."""
    stamp = Shelf.objects.values_list("stamp", flat=True).first()
    return Pool(card_source(), _stored(stamp).get if stamp else starter().shelf)


@cache
def starter() -> Pool:
    cards = starter_pool()
    return Pool(cards, sort(filter(None, map(cards.get, cards.names()))).__getitem__)


def sort(cards: Iterable[Card]) -> dict[Role, list[Profile]]:
    shelves: dict[Role, list[Profile]] = {role: [] for role in Role}
    for each in sorted(profiles(cards), key=lambda each: each.name):
        # No prose reads well with “Nora’s The Lady of the Mountain”.
        for role in () if each.name.startswith("The ") else each.roles:
            shelves[role].append(each)
    return shelves


def restock() -> None:
    """Sort the loaded cards again, if they or the code that reads them have changed."""
    loaded_at = CardImport.objects.values_list("loaded_at", flat=True).last()
    if loaded_at is None:
        return
    digest, package = hashlib.sha256(loaded_at.isoformat().encode()), Path(str(files("rules")))
    for path in sorted(path for pattern in _READERS for path in package.glob(pattern)):
        digest.update(path.read_bytes())
    if Shelf.objects.filter(stamp=digest.hexdigest()).exists():
        return
    shelves = sort(_cards_in_use())
    with transaction.atomic():
        Shelf.objects.all().delete()
        for role, shelf in shelves.items():
            data = msgspec.json.encode(shelf, order="deterministic").decode()
            Shelf.objects.create(role=role.value, profiles=data, stamp=digest.hexdigest())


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
        self._shelves: dict[Role, Sequence[Profile]] = {}
        self._profiles: dict[str, Profile] = {}

    def get(self, role: Role) -> Sequence[Profile]:
        if role not in self._shelves:
            data = Shelf.objects.filter(role=role.value).values_list("profiles", flat=True).first()
            read = msgspec.json.decode(data or "[]", type=list[Profile])
            self._shelves[role] = [self._profiles.setdefault(each.name, each) for each in read]
        return self._shelves[role]


@lru_cache(maxsize=1)
def _stored(stamp: str) -> _StoredShelves:
    return _StoredShelves()
