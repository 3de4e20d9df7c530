"""Cards as printed, and the protocol through which they reach the engine."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from rules.caching import bounded

COLORS = {"W": "white", "U": "blue", "B": "black", "R": "red", "G": "green"}
FACE_SEPARATOR = " // "
_PAPER_FORMATS = ("vintage", "legacy", "commander")
_STRAIGHT = str.maketrans("‘’“”", "''\"\"")


def straighten(text: str) -> str:
    return text.translate(_STRAIGHT)


@bounded(8192, size=1_000_000)
def name_key(name: str) -> str:
    """What all the ways of typing one name share: no case, accents, curls or odd spacing."""
    if not name.isascii():
        letters = unicodedata.normalize("NFKD", straighten(name))
        name = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(name.casefold().replace("//", " // ").split())


def mana_value(cost: str, x: int = 0) -> int:
    """CR 202.3: a hybrid symbol counts as its larger half, a Phyrexian one as 1."""
    total = 0
    for symbol in re.findall(r"\{([^}]+)\}", cost):
        first = symbol.split("/")[0]
        total += int(first) if first.isdecimal() else x if first in ("X", "Y", "Z") else 1
    return total


@dataclass(frozen=True, slots=True)
class Face:
    name: str
    mana_cost: str = ""
    type_line: str = ""
    text: str | None = ""  # None: the data has only this face's name
    colors: frozenset[str] | None = frozenset()  # words, as in COLORS; None: not in the data
    power: str | None = None
    toughness: str | None = None
    loyalty: str | None = None  # or a battle's defense


@dataclass(frozen=True, slots=True)
class Card:
    name: str
    faces: tuple[Face, ...]
    layout: str = "normal"  # Scryfall's word
    paper: bool = True  # legal or banned on paper, so no un-card, plane or digital-only card
    summary: bool = False  # the text is our own statement, not Oracle text
    abridged: bool = False  # that statement leaves an ability out
    withdrawn: bool = False  # banned in every format, as for ante or offensive content

    def __hash__(self) -> int:  # cheaper than hashing every face
        return hash(self.name)

    def face(self, name: str | None) -> Face | None:
        """The face of that name; with no name, the front."""
        if name is None:
            return self.faces[0]
        key = name_key(name)
        return next((face for face in self.faces if name_key(face.name) == key), None)


class CardSource(Protocol):
    @property
    def complete(self) -> bool:
        """Whether this is the whole pool rather than the starter cards."""

    def get(self, name: str) -> Card | None:
        """The card of that full name or, failing that, face name; compared by `name_key`."""

    def names(self) -> Iterable[str]:
        """Every full name. Read only to suggest one for a misspelling."""


def from_scryfall(data: Mapping[str, Any]) -> Card:
    """Read one Scryfall card object. Raises KeyError or TypeError if it isn't one."""
    parts = data.get("card_faces") or [data]
    layout = data.get("layout", "normal")
    caveats = data.get("caveats", ())
    statuses = set(data.get("legalities", {}).values()) - {"not_legal"}
    # `digital` is said of a printing, and an old paper card may be listed by its online reprint.
    online_only = data.get("digital") and not any(
        data.get("legalities", {}).get(each, "not_legal") != "not_legal" for each in _PAPER_FORMATS
    )
    if layout == "reversible_card" and len({part["name"] for part in parts}) == 1:
        parts, layout = parts[:1], "normal"

    def colors(part: Mapping[str, Any], front: bool) -> frozenset[str] | None:
        if "colors" in part:
            letters = part["colors"]
        elif layout == "flip" or (front and layout != "split" and not part.get("mana_cost")):
            letters = data.get("colors", ())  # CR 710.1c: flipping keeps the colour
        elif not front and {"back_face_colors_unknown", "other_face_missing"} & set(caveats):
            return None
        elif re.search(r"^Devoid\b", part.get("oracle_text") or "", re.MULTILINE):
            letters = ()
        else:
            letters = part.get("color_indicator") or part.get("mana_cost") or ()
        return frozenset(COLORS[letter] for letter in letters if letter in COLORS)

    faces = tuple(
        Face(
            name=part["name"],
            mana_cost=part.get("mana_cost") or "",
            type_line=part.get("type_line") or "",
            text=(part.get("oracle_text") or "") if part.get("type_line") else None,
            colors=colors(part, front=index == 0),
            power=part.get("power"),
            toughness=part.get("toughness"),
            loyalty=part.get("loyalty") or part.get("defense"),
        )
        for index, part in enumerate(parts)
    )
    return Card(
        name=FACE_SEPARATOR.join(face.name for face in faces),
        faces=faces,
        layout=layout,
        paper=bool(statuses) and not online_only,
        withdrawn=statuses == {"banned"},
    )
