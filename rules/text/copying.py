"""The exceptions that a copy effect makes (CR 707.9)."""

import re
from dataclasses import dataclass

from rules.text import changes, plain, signals
from rules.text.abilities import Blur, Change
from rules.text.cursor import Context, Cursor
from rules.text.terms import Aspect

BY_KEYWORD = re.compile(r"(?im)^(Embalm|Eternalize|Offspring)\b")
# CR 702.128a, 702.129a, 702.175a.
_OF_KEYWORDS = {
    "Embalm": "it's white, it's a Zombie in addition to its other types, and it has no mana cost",
    "Eternalize": "it's a 4/4, it's black, it's a Zombie in addition to its other types, and it has"
    " no mana cost",
    "Offspring": "it's 1/1",
}
_CLAUSE = re.compile(r"(?i)\bcop(?:y|ies)\b[^.]*?,? except (?:that )?([^.]*)")
# Whatever unread words so much as name, they may change.
_NAMED = {
    Aspect.NAME: "name|mana cost",
    Aspect.COLOR: "color",
    Aspect.TYPE: "card type",
    Aspect.SUBTYPE: "type",
    Aspect.PT: "power|toughness",
}


@dataclass(slots=True)
class Exceptions:
    words: str
    changes: tuple[Change, ...] = ()
    own_name: bool = False
    own_color: bool = False  # CR 707.9c
    no_cost: bool = False
    blurred: frozenset[Aspect] = frozenset()


def exceptions(text: str, token: bool) -> Exceptions | None:
    """Those in the text of whatever made the copy."""
    if token and (keyword := BY_KEYWORD.search(text)):
        return _read(_OF_KEYWORDS[keyword[1].title()], [])
    for paragraph in text.split("\n"):
        quotes = [paragraph]
        if clause := _CLAUSE.search(plain.set_quotes_aside(paragraph, quotes)):
            return _read(clause[1], quotes)
    return None


def _read(words: str, quotes: list[str]) -> Exceptions:
    """The first of the quotes is the ability itself."""
    found = Exceptions(plain.readable(words))
    cursor = Cursor(words.replace("this ability", "§0"), Context(quotes=tuple(quotes)))
    while not cursor.done:
        cursor.take(",? ?and|,")
        if cursor.take("(?:its|his|her) name is ~"):
            found.own_name = True
            continue
        cursor.take("the (?:copy|tokens?)|it|they|he|she")
        if cursor.take("has no mana cost"):
            found.no_cost = True
        elif cursor.take(r"doesn't copy that \w+'s color"):
            found.own_color = True
        elif cursor.take("enters with [^,]*counters? on it(?: if [^,]*)?"):
            pass  # the record shows them
        elif (predicate := cursor.attempt(changes.predicate)) is not None:
            found.changes += predicate
        else:
            signalled = signals.possible_changes(f"it {words}")
            found.blurred = frozenset(
                {each.aspect for each in signalled if isinstance(each, Blur)}
                | {aspect for aspect, noun in _NAMED.items() if re.search(noun, cursor.rest)}
            )
            break
    return found
