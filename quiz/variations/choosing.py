"""Choosing the players and cards of one scenario."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from math import inf
from random import Random
from typing import TypeVar

from quiz.variations.cards.kinds import Kind, key_of
from quiz.variations.cards.profiles import Profile, Use
from records.requests import rule_on
from rules.cards import FACE_SEPARATOR, CardSource
from rules.reasons import Reason

T = TypeVar("T")
Test = Callable[[Profile], object]

_GLANCE = 64  # cards of a long shelf, which are usually enough to choose from
_MOST_CHECKS = 8  # of candidates for one part, since each costs a ruling


class Unsound(Exception):
    """These cards make no sound question. Others may."""


@dataclass(frozen=True, slots=True)
class Pool:
    cards: CardSource
    shelf: Callable[[Use | Kind], Sequence[Profile]]  # in order of name


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    they: str
    their: str

    @property
    def id(self) -> str:
        return self.name

    @property
    def ref(self) -> str:
        return f'"{self.name}"'

    def __str__(self) -> str:
        return self.name


def _players(women: str, men: str) -> list[Player]:
    return [Player(name, "she", "her") for name in women.split()] + [
        Player(name, "he", "his") for name in men.split()
    ]


# As in judges' exams, the active player's name starts with A and the other's with N.
_ACTIVE = _players("Abby Ada Aiko Alba Alice Amara Anika Asha", "Aaron Abel Amir Andre Anton Arlo")
_NONACTIVE = _players("Nadia Naomi Nell Nia Nina Nora", "Nabil Nate Ned Nestor Nico Nils Noah Nuno")


def name_of(card: Profile) -> str:
    return card.name.partition(FACE_SEPARATOR)[0]


@dataclass(frozen=True, slots=True)
class Shared:
    """What near twins have in common."""

    chosen: dict[str, Profile] = field(default_factory=dict)
    fits: dict[str, bool] = field(default_factory=dict)


class Chooser:
    """Where near twins want the same kind of card, they get the same card."""

    def __init__(self, pool: Pool, seed: str, shared: Shared) -> None:
        self.random = Random(seed)
        self.active = self.random.choice(_ACTIVE)
        self.nonactive = self.random.choice(_NONACTIVE)
        self.players = (self.active, self.nonactive)
        self.chosen: dict[Player, list[Profile]] = {self.active: [], self.nonactive: []}
        self.pool = pool
        self._seed, self._shared = seed, shared
        self._times = Counter[str]()

    def one_of(self, *choices: T) -> T:
        return self.random.choice(choices)

    def choose(
        self,
        player: Player,
        use: Use | Kind,
        *also: Use,
        where: Test | None = None,
        check: Test | None = None,
    ) -> Profile:
        """A card that hasn't been chosen yet. Name the rarest use first; `check` may be slow."""
        taken = {card.name for cards in self.chosen.values() for card in cards}
        wanted = frozenset(also)
        key = f"{key_of(use)} {also}"
        self._times[key] += 1
        key += str(self._times[key])

        def suitable(cards: Sequence[Profile]) -> list[Profile]:
            free = (card for card in cards if wanted <= card.uses and card.name not in taken)
            return list(filter(where, free))

        def candidates() -> Iterator[Profile]:
            if twins := self._shared.chosen.get(key):
                yield from suitable([twins])
            random, shelf = Random(f"{self._seed} {key}"), self.pool.shelf(use)
            cards = suitable(random.sample(shelf, _GLANCE)) if len(shelf) > _GLANCE else []
            if len(cards) < _MOST_CHECKS:
                cards = suitable(shelf)
            # Where there is plenty to choose from, a player's cards look like one deck.
            sample = random.sample(cards, min(len(cards), _MOST_CHECKS))
            colors = {color for card in self.chosen[player] for color in card.colors}
            choosy = 1 + len(cards) // 5
            # Of a few that suit it equally, the most played comes first.
            sample[:choosy] = sorted(
                sample[:choosy],
                key=lambda card: (max(2, len(colors.union(card.colors))), card.rank or inf),
            )
            # Its twin may have a card in another place, where this one will want it too.
            yield from sorted(sample, key=lambda card: card in self._shared.chosen.values())

        found = next((card for card in candidates() if not check or check(card)), None)
        if found is None:
            raise Unsound(f"No card is left that is like {use} and suits the rest.")
        self.chosen[player].append(found)
        self._shared.chosen.setdefault(key, found)
        return found

    def fits(self, card: Profile, spell: Profile, *, own: bool) -> bool:
        """Hexproof and the like are left aside."""
        if not spell.targets or Use.CREATURES_ONLY in spell.uses:
            return True
        record = (
            f'new card #1 "{card.name}" owner "PlayerA" in battlefield\n'
            f'new card #2 "{spell.name}" owner "{"PlayerA" if own else "PlayerB"}" in hand'
        )
        if record not in self._shared.fits:
            ruling = rule_on({"record": record, "ask": "options", "object": "#2"}, self.pool.cards)
            tests = (each for each in ruling.steps if each.objects[:1] == ("#1",))
            self._shared.fits[record] = any(
                test.code in (Reason.DESCRIPTION, Reason.ANY_TARGET) and test.result is True
                for test in tests
            )
        return self._shared.fits[record]
