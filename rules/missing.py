"""What to tell someone whose card isn't in the data."""

from rapidfuzz import fuzz, process

from rules.cards import FACE_SEPARATOR, CardSource, name_key

_CLOSE_ENOUGH = 82


def advice(name: str, cards: CardSource) -> str:
    """A likely spelling, and how to load every card if only the starter pool is there."""
    fronts = {full: full.split(FACE_SEPARATOR)[0] for full in cards.names()}
    match = process.extractOne(
        name.split(FACE_SEPARATOR)[0],
        fronts,
        scorer=fuzz.ratio,
        processor=name_key,
        score_cutoff=_CLOSE_ENOUGH,
    )
    hints = [f'Did you mean "{match[2]}"?'] if match else []
    if not cards.complete:
        hints.append("Only the starter cards are loaded; `fizzle data sync` loads all cards.")
    return " ".join(hints)
