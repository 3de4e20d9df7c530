"""The mana in a cost, and its arithmetic (CR 118.7)."""

from __future__ import annotations

import re
from typing import NamedTuple

from rules.cards import mana_value

_ORDER = "CWUBRGS"


class Mana(NamedTuple):
    generic: int = 0
    symbols: tuple[str, ...] = ()  # the others, without braces

    @classmethod
    def of(cls, cost: str, x: int = 0) -> Mana:
        found = re.findall(r"\{([^}]+)\}", cost)
        generic = sum(int(each) for each in found if each.isdecimal()) + x * found.count("X")
        return cls(generic, tuple(e for e in found if not e.isdecimal() and e != "X"))

    def plus(self, other: Mana) -> Mana:
        return Mana(self.generic + other.generic, self.symbols + other.symbols)

    def times(self, count: int) -> Mana:
        return Mana(self.generic * count, self.symbols * count)

    def less(self, other: Mana, colored_only: bool = False) -> Mana:
        """CR 118.7a-d: what finds no mana of its own kind comes off the generic."""
        symbols, generic = list(self.symbols), other.generic
        for symbol in other.symbols:
            if symbol in symbols:
                symbols.remove(symbol)
            elif not colored_only:
                generic += 1
        return Mana(max(self.generic - generic, 0), tuple(symbols))

    @property
    def amount(self) -> int:
        return mana_value(str(self))

    @property
    def is_open(self) -> bool:
        """Whether the player has yet to say how a symbol will be paid (CR 601.2b)."""
        return any("/" in each for each in self.symbols)

    def __str__(self) -> str:
        def place(symbol: str) -> tuple[int, str]:
            return _ORDER.find(symbol.lstrip("2/")[:1]), symbol

        generic = [str(self.generic)] if self.generic or not self.symbols else []
        return "".join(f"{{{each}}}" for each in (*generic, *sorted(self.symbols, key=place)))
