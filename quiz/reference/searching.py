"""Finding words in the rules and the glossary. It is done here so that both databases agree."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from quiz.reference import book, editions
from quiz.reference.models import Edition
from rules.cards import name_key, straighten
from rules.comprehensive import ancestors, is_heading

LONGEST_QUERY = 200


@dataclass(frozen=True, slots=True)
class Entry:
    number: str  # empty for a glossary entry
    title: str  # a term, or the heading that a rule is under
    text: str

    @property
    def is_term(self) -> bool:
        return not self.number


@dataclass(frozen=True, slots=True)
class Search:
    """Each word must start a word of the entry, and so must a phrase in quotation marks."""

    parts: tuple[str, ...]

    @classmethod
    def of(cls, typed: str) -> "Search":
        found = re.findall(r'"([^"]*)"|([^\s"]+)', straighten(typed[:LONGEST_QUERY]))
        parts = (name_key(phrase or word).strip(".,;:?!()'") for phrase, word in found)
        return cls(tuple(dict.fromkeys(filter(None, parts))))

    @property
    def together(self) -> str:
        return " ".join(self.parts)

    def fits(self, words: str) -> bool:
        """`words` are folded as by `name_key`."""
        present = bool(self.parts) and all(part in words for part in self.parts)
        return present and all(_pattern(part).search(words) for part in self.parts)

    def results(self, edition: Edition | None) -> list[Entry]:
        """Titles first, then the words together as they were typed, then the book's order."""
        together = self.together
        found = [
            ((title != together, together not in title, together not in words), entry)
            for entry, title, words in _index(edition.sha256 if edition else None)
            if self.fits(words)
        ]
        return [entry for _, entry in sorted(found, key=lambda pair: pair[0])]

    def marked(self, text: str) -> Iterator[tuple[bool, str]]:
        """The text in pieces, each with whether it was looked for."""
        longest_first = sorted(self.parts, key=len, reverse=True)
        wanted = "|".join(_pattern(part).pattern for part in longest_first)
        end = 0
        for match in re.finditer(wanted, straighten(text), re.IGNORECASE):
            yield False, text[end : match.start()]
            yield True, text[match.start() : (end := match.end())]
        yield False, text[end:]


def _pattern(part: str) -> re.Pattern[str]:
    return re.compile((r"\b" if part[0].isalnum() else "") + re.escape(part))


@lru_cache(maxsize=1)
def _index(sha256: str | None) -> list[tuple[Entry, str, str]]:
    fold = name_key.__wrapped__  # past its cache, which is for card names
    return [
        (each, fold(each.title), fold(f"{each.title} {each.text}")) for each in _entries(sha256)
    ]


def _entries(sha256: str | None) -> Iterator[Entry]:
    if sha256 is None:
        yield from (Entry(each.number, each.title, each.text) for each in book.built_in())
        return
    edition = editions.in_full(Edition.objects.get(sha256=sha256))
    yield from (Entry("", term, definition) for term, definition in edition.glossary.items())
    headings = {n: rule.text for n, rule in edition.rules.items() if is_heading(n, rule.text)}
    for number, rule in edition.rules.items():
        if number not in headings:
            above = [headings[each] for each in ancestors(number) if each in headings]
            examples = (f"Example: {example}" for example in rule.examples)
            yield Entry(number, "".join(above[-1:]), "\n".join([rule.text, *examples]))
