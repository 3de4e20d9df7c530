"""An ability with one word in place of another, where it is used in that sense (CR 612.2)."""

import re
from enum import Enum
from typing import TypeVar, cast

from rules.abilities.ability import Ability, Keyword
from rules.abilities.continuous import Rename
from rules.abilities.terms import Named
from rules.abilities.value import Value, parts
from rules.text import vocabulary

T = TypeVar("T")
_WORD = re.compile(r"\b([Nn]on-?)?([A-Za-z]+?)(walk)?\b")


def kind_of(word: str) -> str | None:
    """In the terms of `ReplaceWord`."""
    if word in vocabulary.COLORS:
        return "color word"
    if word in vocabulary.BASIC_LAND_TYPES:
        return "basic land type"
    return "creature type" if word.istitle() and vocabulary.type_of(word) == "creature" else None


def in_words(words: str, old: str, new: str) -> str:
    def replaced(match: re.Match[str]) -> str:
        prefix, word, walk = match[1] or "", match[2], match[3] or ""
        if old in vocabulary.COLORS or walk:
            if word.lower() == old.lower():
                return prefix + (new.title() if word.istitle() else new.lower()) + walk
        elif old in (word, vocabulary.singular(word)):
            return prefix + (new if word == old or new.endswith("s") else f"{new}s")
        return match[0]

    return _WORD.sub(replaced, words)


def mentions(ability: Ability, word: str) -> bool:
    """In its own words or those that it quotes. What a keyword stands for isn't text."""
    found = (ability,) if isinstance(ability, Keyword) else parts(ability)
    texts = (getattr(each, "words", "") for each in found)
    return any(in_words(text, word, "") != text for text in texts)


def in_ability(ability: Ability, old: str, new: str) -> Ability:
    return _replaced(ability, old, new) if mentions(ability, old) else ability


def _replaced(value: T, old: str, new: str) -> T:
    result: object = value
    if isinstance(value, Named | Rename) or (
        isinstance(value, Keyword) and not mentions(value, old)
    ):
        pass
    elif isinstance(value, str) and not isinstance(value, Enum):
        result = in_words(value, old, new)
    elif isinstance(value, tuple | frozenset):
        result = type(value)(_replaced(each, old, new) for each in value)
    elif isinstance(value, Value):
        fields = (getattr(value, name) for name in value.__struct_fields__)
        result = type(value)(*(_replaced(each, old, new) for each in fields))
    return cast(T, result)
