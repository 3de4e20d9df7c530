"""What to tell someone whose card isn't in the data."""

from functools import lru_cache

from rapidfuzz import fuzz, process

from rules.cards import FACE_SEPARATOR, CardSource, name_key

_CLOSE_ENOUGH = 82


def _front(name: str) -> str:
    return name_key.__wrapped__(name.split(FACE_SEPARATOR)[0])  # all of them would flood its cache


@lru_cache(maxsize=1)
def _fronts(names: tuple[str, ...]) -> list[str]:
    return list(map(_front, names))


def advice(name: str, cards: CardSource) -> str:
    """A likely spelling, and how to load every card if only the starter pool is there."""
    names = tuple(cards.names())
    fronts = _fronts(names)
    match = process.extractOne(_front(name), fronts, scorer=fuzz.ratio, score_cutoff=_CLOSE_ENOUGH)
    hints = [f'Did you mean "{names[match[2]]}"?'] if match else []
    if not cards.complete:
        hints.append("Only the starter cards are loaded; `fizzle data sync` loads all cards.")
    return " ".join(hints)
