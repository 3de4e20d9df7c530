"""Sorting cards by their uses, and by the kinds that tracks declare."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache

from quiz.variations.cards.kinds import Kind, Printed
from quiz.variations.cards.profiles import Profile, Use
from quiz.variations.cards.reading import is_ordinary, profile, profile_of_any
from quiz.variations.choosing import Pool
from rules.cards import Card, CardSource
from rules.sources import starter_pool
from rules.text import faces, plain

# Of a card's text, for it to be tested for a kind. A longer one would distract from a question's
# point, and reading them all would slow an import.
_LONGEST = 170


def sort(cards: Iterable[Card], uses: Collection[Use | Kind]) -> dict[Use | Kind, list[Profile]]:
    """Each shelf in order of name, without leaving the whole pool in the grammar's caches."""
    return _sort(map(Printed, cards), uses)


def _sort(
    cards: Iterable[Printed], uses: Collection[Use | Kind]
) -> dict[Use | Kind, list[Profile]]:
    shelves: dict[Use | Kind, list[Profile]] = {use: [] for use in uses}
    kinds = [each for each in uses if isinstance(each, Kind)]
    for number, printed in enumerate(cards, 1):
        card = printed.card
        found = profile(card) if len(kinds) < len(uses) else None
        # No prose reads well with “Nora’s The Lady of the Mountain”.
        if found and not card.name.startswith("The "):
            for use in found.uses & shelves.keys():
                shelves[use].append(found)
        for each in _kinds_of(printed, kinds):
            found = found or profile_of_any(printed)
            shelves[each].append(found)
        if number % 1000 == 0:
            plain.simplify.cache_clear()
            faces.read.cache_clear()
    return {use: sorted(shelf, key=lambda each: each.name) for use, shelf in shelves.items()}


def _kinds_of(printed: Printed, kinds: Collection[Kind]) -> Iterator[Kind]:
    card = printed.card
    is_short = len(card.faces[0].text or "") <= _LONGEST and not card.name.startswith("The ")
    tested = kinds and is_short and is_ordinary(card) and printed.is_read_whole
    for each in kinds:
        if card.name in each.names or (tested and each.test and each.test(printed)):
            yield each


def in_memory(cards: CardSource, names: Callable[[], Iterable[str]]) -> Pool:
    """It sorts the cards of those names when a shelf is first wanted, reading each once."""
    shelves: dict[Use | Kind, list[Profile]] = {}

    @cache
    def read(name: str) -> Printed | None:
        card = cards.get(name)
        return Printed(card) if card else None

    def shelf(use: Use | Kind) -> list[Profile]:
        if use not in shelves:
            wanted = {*use.names} if isinstance(use, Kind) else set()
            wanted.update(names() if isinstance(use, Use) or use.test else ())
            uses: Collection[Use | Kind] = [use] if isinstance(use, Kind) else [*Use]
            shelves.update(_sort(filter(None, map(read, wanted)), uses))
        return shelves[use]

    return Pool(cards, shelf)


@cache
def starter() -> Pool:
    return in_memory(starter_pool(), starter_pool().names)
