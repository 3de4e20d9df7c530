"""How much of the card pool the grammar reads, and what it most often can't."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from rules.abilities.ability import Ability, Instructions, Keyword, Requirement
from rules.abilities.continuous import Blur, Effect
from rules.abilities.terms import Triggering, Unread, Unrecorded
from rules.abilities.value import parts
from rules.cards import Card
from rules.state import printed, tokens
from rules.text import faces, keywords, targets

_SHIELD = re.compile(r"(?i)\b(?:hexproof|shroud|protection|ward)\b")
_SHOWN = 25


@dataclass(slots=True)
class Share:
    hits: int = 0
    total: int = 0

    def count(self, hit: bool) -> None:
        self.hits += hit
        self.total += 1

    def __str__(self) -> str:
        return f"{self.hits:,} of {self.total:,} ({self.hits / max(self.total, 1):.1%})"


@dataclass(slots=True)
class Coverage:
    """Of paper cards. A card counts only if everything of that kind on all its faces does."""

    targets_read: Share = field(default_factory=Share)
    targets_evaluable: Share = field(default_factory=Share)
    shields_understood: Share = field(default_factory=Share)
    abilities_understood: Share = field(default_factory=Share)
    unread_targets: Counter[str] = field(default_factory=Counter)
    unread_effects: Counter[str] = field(default_factory=Counter)

    def add(self, card: Card) -> None:
        abilities = [each for face in card.faces for each in printed.abilities_of(face)]
        texts = [printed.simplified(face) for face in card.faces]
        found = list(parts(tuple(abilities)))
        phrases = tuple(_target_phrases(found))
        if phrases or any(map(targets.has_instance, texts)):
            inside = list(parts(phrases))
            unread = {each.words for each in inside if isinstance(each, Unread)}
            read = bool(phrases) and not unread
            self.targets_read.count(read)
            self.targets_evaluable.count(read and not any(map(_is_unrecorded, inside)))
            self.unread_targets.update(unread)
        if any(_SHIELD.search(text) for text in texts):
            about: list[object] = [
                each
                for each in found
                if isinstance(each, Effect | Keyword) and _SHIELD.search(each.words)
            ]
            about = about or [each for text in texts for each in _made_by(text)]
            self.shields_understood.count(bool(about) and not any(map(_unread_in, about)))
        for ability in filter(_bears, abilities):
            self.abilities_understood.count(not _unread_in(ability))
        effects = (each for each in found if isinstance(each, Effect))
        self.unread_effects.update({words for each in effects for words in _unread_in(each)})


def _is_unrecorded(part: object) -> bool:
    return isinstance(part, Unrecorded) or (isinstance(part, Triggering) and part.entering is None)


def _target_phrases(found: Iterable[object]) -> Iterator[object]:
    for each in found:
        if isinstance(each, Requirement):
            yield each
        elif isinstance(each, Instructions):
            yield from each.unread
        elif isinstance(each, Keyword) and each.name == "enchant":
            yield each.quality


def _made_by(text: str) -> Iterator[object]:
    """The shields of the tokens, emblems and counters that a text makes."""
    made = [held.ability for token in tokens.described_in(text) for held in token.abilities]
    for emblem in re.findall(r'emblem with "([^"]+)"', text):
        made += faces.read(emblem).abilities
    made += (each for kind in re.findall(r"(\w+) counter", text) for each in keywords.counter(kind))
    return (each for each in made if _SHIELD.search(each.words))


def _bears(ability: Ability) -> bool:
    return any(
        isinstance(part, Requirement | Effect | Unread)
        or (isinstance(part, Keyword) and _SHIELD.match(part.name))
        for part in parts(ability)
    )


def _unread_in(value: object) -> set[str]:
    return {part.words for part in parts(value) if isinstance(part, Unread | Blur)}


def measure(cards: Iterable[Card]) -> Coverage:
    coverage = Coverage()
    for card in cards:
        if card.paper:
            coverage.add(card)
    return coverage


def report(cards: Iterable[Card]) -> str:
    found = measure(cards)
    lines = [
        "Paper cards whose text targets",
        f"  every target phrase read:       {found.targets_read}",
        f"  and decidable from a record:    {found.targets_evaluable}",
        "Paper cards that name hexproof, shroud, protection or ward",
        f"  understood:                     {found.shields_understood}",
        "Abilities that target, shield or change characteristics",
        f"  understood whole:               {found.abilities_understood}",
    ]
    for title, phrases in (
        ("target phrases", found.unread_targets),
        ("effects", found.unread_effects),
    ):
        lines += ["", f"Commonest unread words in {title}, by cards"]
        ranked = sorted(phrases.items(), key=lambda each: (-each[1], each[0]))
        lines += (f"  {count:4}  {words[:90]}" for words, count in ranked[:_SHOWN])
    return "\n".join(lines)
