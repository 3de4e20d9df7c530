"""What became of each rule between two editions. A rule is known by its words, not its number."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from enum import StrEnum
from typing import Literal, NamedTuple

from rapidfuzz import fuzz, process

from rules.cards import straighten
from rules.comprehensive import Edition, Rule, ancestors, sort_key

# How alike two wordings must be, out of 100, to be one rule's: in the same place, or anywhere.
_ALIKE_IN_PLACE, _ALIKE_ANYWHERE = 55, 80
_REFERENCE = re.compile(r"\b[1-9][0-9]{2}(?:\.[0-9]+[a-z]*)?\b")


class Kind(StrEnum):
    ADDED = "added"
    REMOVED = "removed"
    REWORDED = "reworded"  # and perhaps renumbered too
    RENUMBERED = "renumbered"


class Run(NamedTuple):
    """Some words of a diff. The tag is HTML's for them."""

    tag: Literal["", "del", "ins"]
    words: str


@dataclass(frozen=True, slots=True)
class Change:
    old: Rule | None
    new: Rule | None

    @property
    def kind(self) -> Kind:
        if not (self.old and self.new):
            return Kind.ADDED if self.new else Kind.REMOVED
        return Kind.RENUMBERED if _words(self.old) == _words(self.new) else Kind.REWORDED

    @property
    def numbers(self) -> list[str]:
        """The old and the new, or the only one."""
        return list(dict.fromkeys(rule.number for rule in (self.old, self.new) if rule))

    @property
    def diff(self) -> list[Run]:
        old, new = (rule.text.split() if rule else [] for rule in (self.old, self.new))
        matcher = SequenceMatcher(None, _words(self.old), _words(self.new), autojunk=False)
        runs = []
        for step, old_start, old_end, new_start, new_end in matcher.get_opcodes():
            if step in ("delete", "replace"):
                runs.append(Run("del", " ".join(old[old_start:old_end])))
            if step != "delete":
                runs.append(Run("" if step == "equal" else "ins", " ".join(new[new_start:new_end])))
        return runs


class Comparison:
    def __init__(self, old: Edition, new: Edition) -> None:
        self.old, self.new = old, new
        self.successors = _Pairing(old, new).pairs  # each surviving rule's new number, by its old
        self.predecessors = {after: before for before, after in self.successors.items()}
        self.changes = sorted(self._find(), key=lambda change: sort_key(change.numbers[-1]))

    def changes_within(self, number: str) -> list[Change]:
        """To that rule of the old edition and its subrules, and any subrule that it gained."""

        def within(rule: Rule | None, number: str | None) -> bool:
            return rule is not None and number in (rule.number, *ancestors(rule.number))

        after = self.successors.get(number)
        return [c for c in self.changes if within(c.old, number) or within(c.new, after)]

    def _find(self) -> Iterator[Change]:
        for number, old in self.old.rules.items():
            new = self.new.rules.get(self.successors.get(number, ""))
            if new != old and not (new and new.number == number and _words(new) == _words(old)):
                yield Change(old, new)
        added = self.new.rules.keys() - self.predecessors.keys()
        yield from (Change(None, self.new.rules[number]) for number in added)


def _words(rule: Rule | None) -> list[str]:
    """Spacing and the curl of quotation marks are no part of the wording, as in a fingerprint."""
    return straighten(rule.text).split() if rule else []


class _Pairing:
    """The surest evidence is used first, and each step sees only the rules still unpaired."""

    def __init__(self, old: Edition, new: Edition) -> None:
        self.old, self.new = _gists(old), _gists(new)
        self.pairs: dict[str, str] = {}
        self._pair_unique_wordings()
        # From the top down, so that a subrule is looked for under what its rule became.
        for depth in range(4):
            level = [number for number in self.old if len(ancestors(number)) == depth]
            self._pair_best(self._siblings_alike(level))
            self._pair_best(self._alike_anywhere(level))

    def _pair(self, old: str, new: str) -> None:
        self.pairs[old] = new
        del self.old[old], self.new[new]

    def _pair_unique_wordings(self) -> None:
        before, after = Counter(self.old.values()), Counter(self.new.values())
        places = {gist: number for number, gist in self.new.items()}
        for number, gist in list(self.old.items()):
            if before[gist] == after[gist] == 1:
                self._pair(number, places[gist])

    def _pair_best(self, candidates: Iterator[tuple[float, str, str]]) -> None:
        """Of equally good matches, one that keeps its number comes first."""
        for _, old, new in sorted(candidates, key=lambda each: (-each[0], each[1] != each[2])):
            if old in self.old and new in self.new:
                self._pair(old, new)

    def _siblings_alike(self, level: list[str]) -> Iterator[tuple[float, str, str]]:
        families: dict[str, list[str]] = {}
        for number in self.new:
            families.setdefault(_parent(number), []).append(number)
        for old in level:
            parent = _parent(old)
            for new in families.get(self.pairs.get(parent, parent), ()):
                score = fuzz.ratio(self.old[old], self.new[new])
                # A rule that grew or shrank is still that rule, and so is a retitled section.
                kept = fuzz.token_set_ratio(self.old[old], self.new[new]) >= _ALIKE_ANYWHERE
                retitled = old == new and "." not in old
                if score >= _ALIKE_IN_PLACE or kept or retitled:
                    yield score, old, new

    def _alike_anywhere(self, level: list[str]) -> Iterator[tuple[float, str, str]]:
        for old in filter(self.old.__contains__, level):
            found = process.extract(
                self.old[old], self.new, scorer=fuzz.ratio, score_cutoff=_ALIKE_ANYWHERE
            )
            yield from ((score, old, new) for _, score, new in found)


def _gists(edition: Edition) -> dict[str, str]:
    """Each rule's words without the numbers of other rules, which shift from year to year."""
    return {n: _REFERENCE.sub("#", " ".join(_words(rule))) for n, rule in edition.rules.items()}


def _parent(number: str) -> str:
    return "".join(ancestors(number)[-1:])
