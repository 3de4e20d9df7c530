"""What an object is (CR 109.3), and the layers in which effects change that (CR 613.1)."""

from enum import IntEnum
from typing import Any, NamedTuple, Self

EVERY_TYPE = "*"  # among subtypes, every creature type


class Layer(IntEnum):
    number: str
    title: str
    rule: str

    def __new__(cls, order: int, number: str, title: str, rule: str) -> Self:
        member = int.__new__(cls, order)
        member._value_ = order
        member.number, member.title, member.rule = number, title, rule
        return member

    START = 0, "", "To begin with", "613.1"
    COPY = 1, "1", "Copies and face-down", "613.1a"
    CONTROL = 2, "2", "Control", "613.1b"
    TEXT = 3, "3", "Text", "613.1c"
    TYPE = 4, "4", "Type", "613.1d"
    COLOR = 5, "5", "Colour", "613.1e"
    ABILITY = 6, "6", "Abilities", "613.1f"
    DEFINE_SIZE = 7, "7a", "Size defined", "613.4a"
    SET_SIZE = 8, "7b", "Size set", "613.4b"
    MODIFY_SIZE = 9, "7c", "Size modified", "613.4c"
    SWITCH_SIZE = 10, "7d", "Size switched", "613.4d"
    RULES = 11, "", "The rules", "613.11"


SIZE_LAYERS = frozenset((Layer.DEFINE_SIZE, Layer.SET_SIZE, Layer.MODIFY_SIZE, Layer.SWITCH_SIZE))


class Characteristics(NamedTuple):
    """With its controller. A field in `unsure` holds its value if the doubt has no bearing."""

    name: str | None
    controller: str | None
    supertypes: tuple[str, ...]
    types: tuple[str, ...]
    subtypes: tuple[str, ...]
    colors: tuple[str, ...]  # letters, in WUBRG order
    mana_value: int | None
    power: int | None
    toughness: int | None
    keywords: tuple[str, ...]
    abilities: tuple[str, ...]
    unsure: frozenset[str] = frozenset()

    @property
    def type_line(self) -> str:
        types = " ".join((*self.supertypes, *self.types)).title()
        subtypes = " ".join(self.subtypes).replace(EVERY_TYPE, "(every creature type)")
        return f"{types} — {subtypes}" if subtypes else types

    @property
    def size(self) -> str:
        """Empty for a noncreature, and with "?" for a number in doubt."""
        if self.power is None and "power" not in self.unsure:
            return ""
        numbers = {"power": self.power, "toughness": self.toughness}
        return "/".join("?" if key in self.unsure else str(n) for key, n in numbers.items())

    @property
    def summary(self) -> str:
        return f"{self.size} {self.type_line}".strip()

    def as_reply(self) -> dict[str, Any]:
        """The fields that are sure."""
        return {
            field: list(value) if isinstance(value, tuple) else value
            for field, value in self._asdict().items()
            if field != "unsure" and field not in self.unsure
        }
