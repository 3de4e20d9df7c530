"""The Comprehensive Rules as data: one edition, read from the text file that Wizards publishes."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date
from itertools import groupby

from rules.cards import straighten

# A chapter (1), a section (115), a rule (115.7) or a subrule (115.7a, 704.5aa).
NUMBER = re.compile(r"[1-9]|([1-9][0-9]{2})(?:\.([0-9]{1,3})([a-z]{0,2}))?")
# Published editions stray: "119.1d. In", "606.5 If", "901.4.All".
_NUMBERED_LINE = re.compile(
    r"([1-9][0-9]{2}\.[0-9]{1,3}[a-z]{0,2})(?:\.\s*|\s+)(\S.*)|([1-9]|[1-9][0-9]{2})\.\s+(\S.*)"
)
_EFFECTIVE = re.compile(r"These rules are effective as of\s+(\w+)\s+(\d{1,2}),?\s+(\d{4})")
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()  # noqa: SIM905
_EXAMPLE = "Example:"


class RulesFileError(ValueError):
    """The file isn't a whole edition of the Comprehensive Rules."""


@dataclass(frozen=True, slots=True)
class Rule:
    number: str
    text: str  # one paragraph a line
    examples: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Edition:
    effective: date
    sha256: str  # of the file: Wizards has reissued an edition under one date
    rules: Mapping[str, Rule]  # in the book's order, with chapters and sections
    glossary: Mapping[str, str]

    def fingerprints(self) -> dict[str, str]:
        """The SHA-256 of each rule's wording. A heading's covers its subrules.

        Examples, spacing and the curl of quotation marks are no part of the wording.
        """
        wording = {number: [rule.text] for number, rule in self.rules.items()}
        for number, rule in self.rules.items():
            for above in ancestors(number):
                if above in self.rules and is_heading(above, self.rules[above].text):
                    wording[above] += number, rule.text
        return {
            number: hashlib.sha256(
                " ".join(straighten(" ".join(parts)).split()).encode()
            ).hexdigest()
            for number, parts in wording.items()
        }


def rule_number(typed: str) -> str | None:
    """The number in what someone typed ("CR 115.7A."), or None if it isn't one."""
    number = re.sub(r"^(?:cr|rule)\s*", "", typed.strip().lower()).removesuffix(".")
    return number if NUMBER.fullmatch(number) else None


def sort_key(number: str) -> int:
    """A number's place in the book: 115.9 comes before 115.10, and 704.5z before 704.5aa."""
    match = NUMBER.fullmatch(number)
    if match is None:
        raise ValueError(f"{number!r} isn't a rule number")
    section, rule, letters = match.groups("")
    if not section:
        return int(number) * 100 * 10**6 - 1
    subrule = 0
    for letter in letters:
        subrule = subrule * 26 + ord(letter) - ord("a") + 1
    return int(section) * 10**6 + int(rule or 0) * 1000 + subrule


def ancestors(number: str) -> list[str]:
    """What a rule is part of, outermost first: 1, 115 and 115.7 for 115.7a."""
    levels = [number[0], number[:3], number.rstrip("abcdefghijklmnopqrstuvwxyz")]
    return [level for level in dict.fromkeys(levels) if level != number]


def is_heading(number: str, text: str) -> bool:
    """Whether the text is only a title, as in "702.11. Hexproof"."""
    return "." not in number or (number[-1].isdigit() and not re.search(r"[.:]", text))


def read_edition(data: bytes) -> Edition:
    """Read a published file. Raises RulesFileError if it is something else, or cut off."""
    if not data:
        raise RulesFileError("it is empty")
    lines = [line.strip() for line in _decode(data).splitlines()]
    effective = _effective_date(lines)
    # The contents list ends with these two titles, which come again after the last rule.
    try:
        body = lines.index("Credits") + 1
        glossary = lines.index("Glossary", body)
        credits = lines.index("Credits", glossary)
    except ValueError:
        raise RulesFileError("it is cut off: it ends before the glossary and credits") from None
    rules = _rules(lines[body:glossary])
    if not rules:
        raise RulesFileError("it holds no numbered rules")
    for entry in filter(None, map(_numbered, lines[:body])):
        if entry.number not in rules:
            raise RulesFileError(f"part of it is missing: its contents list {entry.number}")
    terms = dict(_glossary(lines[glossary + 1 : credits]))
    return Edition(effective, hashlib.sha256(data).hexdigest(), rules, terms)


def _decode(data: bytes) -> str:
    from charset_normalizer import from_bytes  # only an import of rules needs it

    text = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if text is None:
        raise RulesFileError("it isn't text, or is damaged; the rules must be Wizards' .txt file")
    return str(text)


def _effective_date(lines: Iterable[str]) -> date:
    match = next(filter(None, map(_EFFECTIVE.match, lines)), None)
    if match is None:
        raise RulesFileError("it is neither the Comprehensive Rules as text nor Scryfall's cards")
    month, day, year = match.groups()
    try:
        return date(int(year), _MONTHS.index(month[:3].lower()) + 1, int(day))
    except ValueError:
        raise RulesFileError(f"its effective date can't be read: {month} {day}, {year}") from None


def _numbered(line: str) -> Rule | None:
    match = _NUMBERED_LINE.fullmatch(line)
    return match and Rule(match[1] or match[3], match[2] or match[4])


def _rules(lines: Iterable[str]) -> dict[str, Rule]:
    rules: dict[str, Rule] = {}
    rule = None
    for line in filter(None, lines):
        if (numbered := _numbered(line)) and numbered.number not in rules:
            rule = numbered
        elif rule is None:
            continue
        elif line.startswith(_EXAMPLE):
            rule = replace(rule, examples=(*rule.examples, line.removeprefix(_EXAMPLE).strip()))
        elif rule.examples and not numbered:
            rule = replace(rule, examples=(*rule.examples[:-1], f"{rule.examples[-1]}\n{line}"))
        else:  # a further paragraph, or a number misprinted as an earlier one
            rule = replace(rule, text=f"{rule.text}\n{line}")
        rules[rule.number] = rule
    return rules


def _glossary(lines: Iterable[str]) -> Iterator[tuple[str, str]]:
    for filled, block in groupby(lines, key=bool):
        if filled:
            term, *definition = block
            yield term, "\n".join(definition)
