"""How much of the card pool the grammar reads, and what it most often can't."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from rules.abilities.ability import Ability, Instructions, Keyword, Requirement, Stackable
from rules.abilities.continuous import Blur
from rules.abilities.terms import Unread, Unrecorded
from rules.abilities.value import parts
from rules.cards import Card
from rules.state import printed

_SHOWN = 25


@dataclass(slots=True)
class Share:
    hits: int = 0
    total: int = 0

    def count(self, hit: bool) -> None:
        self.hits += hit
        self.total += 1

    @property
    def ratio(self) -> float:
        return self.hits / max(self.total, 1)

    def __str__(self) -> str:
        return f"{self.hits:,} of {self.total:,} ({self.ratio:.1%})"


def gaps(value: object) -> set[str]:
    """The words in it that no typed value stands for. `Unrecorded` and `Blur` hold only words."""
    return {each.words for each in parts(value) if isinstance(each, Unread | Unrecorded | Blur)}


def _kind(ability: Ability) -> str:
    if isinstance(ability, Stackable):
        return ability.kind
    return "keyword" if isinstance(ability, Keyword) else "static"


def _target_phrases(abilities: Iterable[Ability]) -> Iterator[object]:
    for each in parts(tuple(abilities)):
        if isinstance(each, Requirement):
            yield each
        elif isinstance(each, Instructions):
            yield from each.unread
        elif isinstance(each, Keyword) and each.name == "enchant":
            yield each.quality


@dataclass(slots=True)
class Coverage:
    """Of paper cards. A card counts only if everything on all its faces does."""

    cards: Share = field(default_factory=Share)
    targets: Share = field(default_factory=Share)
    abilities: defaultdict[str, Share] = field(default_factory=lambda: defaultdict(Share))
    unread: Counter[str] = field(default_factory=Counter)

    def add(self, card: Card) -> None:
        abilities = [each for face in card.faces for each in printed.abilities_of(face)]
        unread: set[str] = set()
        for ability in abilities:
            found = gaps(ability)
            self.abilities[_kind(ability)].count(not found)
            unread |= found
        self.cards.count(not unread and all(face.text is not None for face in card.faces))
        self.unread.update(unread)
        if phrases := tuple(_target_phrases(abilities)):
            self.targets.count(not any(isinstance(each, Unread) for each in parts(phrases)))

    def commonest(self) -> list[tuple[str, int]]:
        return sorted(self.unread.items(), key=lambda each: (-each[1], each[0]))[:_SHOWN]

    def as_json(self) -> dict[str, Any]:
        return {
            "cards": self.cards.total,
            "cards_read_whole": self.cards.ratio,
            "abilities_read_whole": {kind: e.ratio for kind, e in sorted(self.abilities.items())},
            "target_phrases_read": self.targets.ratio,
            "unread": [{"words": words, "cards": count} for words, count in self.commonest()],
        }

    def __str__(self) -> str:
        return "\n".join(
            (
                f"Paper cards read whole: {self.cards}",
                f"Of those that target, with every target phrase read: {self.targets}",
                "",
                "Abilities read whole",
                *(f"  {kind:10} {share}" for kind, share in sorted(self.abilities.items())),
                "",
                "Commonest unread words, by cards",
                *(f"  {count:4}  {words[:90]}" for words, count in self.commonest()),
            )
        )


def measure(cards: Iterable[Card]) -> Coverage:
    coverage = Coverage()
    for card in cards:
        if card.paper:
            coverage.add(card)
    return coverage
