"""The names that a record writes, matched to cards and to each other."""

from records.errors import LineError
from rules.caching import bounded
from rules.cards import FACE_SEPARATOR, CardSource, name_key


@bounded(4096, size=500_000)
def _keys(name: str) -> tuple[str, ...]:
    return tuple(name_key(name).split(FACE_SEPARATOR))


def same_name(first: str, second: str) -> bool:
    """Whether they are one name, perhaps with one of them giving only a face."""
    one, other = sorted((_keys(first), _keys(second)), key=len)
    return one == other or (len(one) == 1 and one[0] in other)


def face_of(name: str | None, face: str | None, written: str | None = None) -> str | None:
    """The face in use as the card spells it, or None for the front.

    With no `face`, a line that calls the card by its second face alone means that face.
    """
    wanted = face or written
    if name is None or wanted is None or wanted == name:
        return face if name is None else None
    faces = name.split(FACE_SEPARATOR)
    for index, each in enumerate(faces):
        if _keys(each) == _keys(wanted):
            return each if index else None
    if face and len(faces) > 1:
        raise LineError(
            f'Expected a face of "{name}", but found "{face}".',
            f'Write `face "{faces[1]}"`, or leave it out for the front.',
        )
    return face


class Names:
    """Looks each card up once, and remembers the ones that the data lacks."""

    def __init__(self, cards: CardSource | None) -> None:
        self._cards = cards
        self._full: dict[str, str] = {}
        self.missing: dict[str, int] = {}  # with the first line that names each

    def in_full(self, name: str | None, line: int) -> str | None:
        if name is None or self._cards is None:
            return name
        if name not in self._full:
            card = self._cards.get(name)
            self._full[name] = card.name if card else name
            if card is None:
                self.missing[name] = line
        return self._full[name]
