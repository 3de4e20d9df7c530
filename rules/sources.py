"""Card sources that need no database: the starter pool, a Scryfall file, and a plain list."""

import pickle
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from os import PathLike
from pathlib import Path
from typing import Any

from rules import built_in
from rules.cards import COLORS, Card, CardSource, Face, name_key
from rules.scryfall import read_cards

# No file says that it is the whole pool, but the game has had more cards than this since 2022.
WHOLE_POOL = 25_000


def standing(card: Card) -> tuple[bool, bool, bool]:
    """Of two cards with one name, the higher is kept; on a tie, the later."""
    whole = all(face.text is not None for face in card.faces)
    return card.paper, card.layout != "reversible_card", whole


def face_claims(card: Card) -> Iterable[tuple[str, int]]:
    """Each face's key and its rank among faces of that name: fronts first, then paper cards."""
    if len(card.faces) > 1:
        for index, face in enumerate(card.faces):
            yield name_key(face.name), 2 * index + (not card.paper)


class _Names:
    """Which card a typed name means."""

    def __init__(self) -> None:
        self.full: dict[str, str] = {}
        self._standings: dict[str, tuple[bool, ...]] = {}
        self._faces: dict[str, tuple[int, str]] = {}

    def add(self, card: Card) -> str | None:
        """The card's key, or None if a better card has its name."""
        key = name_key(card.name)
        if standing(card) < self._standings.get(key, ()):
            return None
        self.full[key], self._standings[key] = card.name, standing(card)
        for face, rank in face_claims(card):
            self._faces[face] = min((rank, key), self._faces.get(face, (rank, key)))
        return key

    def find(self, name: str) -> str | None:
        key = name_key(name)
        return key if key in self.full else self._faces[key][1] if key in self._faces else None


class CardList:
    """Cards held in memory."""

    def __init__(self, cards: Iterable[Card]) -> None:
        self._names = _Names()
        self._cards = {key: card for card in cards if (key := self._names.add(card))}

    @property
    def complete(self) -> bool:
        return len(self._cards) >= WHOLE_POOL

    def get(self, name: str) -> Card | None:
        key = self._names.find(name)
        return self._cards[key] if key else None

    def names(self) -> Iterable[str]:
        return self._names.full.values()


class CardFile:
    """A Scryfall file: JSON Lines or an array, gzipped or not. Raises CardFileError if damaged.

    The file is read once. A gzip stream can't be entered in the middle, so each card is kept
    packed and is unpacked when asked for.
    """

    def __init__(self, path: str | PathLike[str]) -> None:
        self._names = _Names()
        with Path(path).open("rb") as file:
            self._packed = {
                key: pickle.dumps(card)
                for card in read_cards(file)
                if (key := self._names.add(card))
            }
        self._unpack = lru_cache(maxsize=2048)(pickle.loads)

    @property
    def complete(self) -> bool:
        return len(self._packed) >= WHOLE_POOL

    def get(self, name: str) -> Card | None:
        key = self._names.find(name)
        return self._unpack(self._packed[key]) if key else None

    def names(self) -> Iterable[str]:
        return self._names.full.values()


@cache
def starter_pool() -> CardSource:
    """The built-in cards, which carry our own statement of their abilities."""
    entries = built_in.entries("starter")
    return CardList(_starter_card(name, **entry) for name, entry in entries.items())


def _starter_card(
    name: str,
    *,
    layout: str = "normal",
    abridged: bool = False,
    faces: Iterable[Mapping[str, Any]] = (),
    **only_face: Any,
) -> Card:
    parts = faces or [{"name": name, **only_face}]
    built = tuple(_starter_face(**part) for part in parts)
    return Card(name, built, layout, summary=True, abridged=abridged)


def _starter_face(*, colors: Iterable[str] | None = None, **facts: Any) -> Face:
    if colors is None:
        colors = (word for letter, word in COLORS.items() if letter in facts.get("mana_cost", ""))
    return Face(colors=frozenset(colors), **facts)
