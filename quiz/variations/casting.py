"""Choosing the players and cards of one scenario."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import TypeVar

from quiz.variations.cards.profiles import Profile, Use
from records.requests import rule_on
from rules.cards import FACE_SEPARATOR, CardSource
from rules.reasons import Reason

T = TypeVar("T")
Test = Callable[[Profile], object]

_GLANCE = 64  # cards of a long shelf, which are usually enough to choose from
_MOST_CHECKS = 8  # of candidates for one part, since each costs a ruling


class Miscast(Exception):
    """These cards make no sound question. Others may."""


@dataclass(frozen=True, slots=True)
class Pool:
    cards: CardSource
    shelf: Callable[[Use], Sequence[Profile]]  # in order of name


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


class Casting:
    """Near twins are cast from the same seed, so a scene makes the same draws for either."""

    def __init__(self, pool: Pool, seed: str, fits: dict[str, bool]) -> None:
        self.random = Random(seed)
        self.active = self.random.choice(_ACTIVE)
        self.nonactive = self.random.choice(_NONACTIVE)
        self.drawn: dict[Player, list[Profile]] = {self.active: [], self.nonactive: []}
        self._pool = pool
        self._fits = fits  # shared with its twin

    def one_of(self, *choices: T) -> T:
        return self.random.choice(choices)

    def draw(
        self,
        player: Player,
        use: Use,
        *also: Use,
        where: Test | None = None,
        check: Test | None = None,
    ) -> Profile:
        """A card that hasn't been drawn yet. Name the rarest use first; `check` may be slow."""
        taken = {card.name for cards in self.drawn.values() for card in cards}
        wanted = frozenset(also)

        def suitable(cards: Sequence[Profile]) -> list[Profile]:
            free = (card for card in cards if wanted <= card.uses and card.name not in taken)
            return list(filter(where, free))

        shelf = self._pool.shelf(use)
        cards = suitable(self.random.sample(shelf, _GLANCE)) if len(shelf) > _GLANCE else []
        if len(cards) < _MOST_CHECKS:
            cards = suitable(shelf)
        # Where there is plenty to choose from, a player's cards look like one deck.
        sample = self.random.sample(cards, min(len(cards), _MOST_CHECKS))
        colors = {color for card in self.drawn[player] for color in card.colors}
        choosy = 1 + len(cards) // 5
        sample[:choosy] = sorted(
            sample[:choosy], key=lambda card: max(2, len(colors.union(card.colors)))
        )
        found = next((card for card in sample if not check or check(card)), None)
        if found is None:
            raise Miscast(f"No card is left to serve as {use}.")
        self.drawn[player].append(found)
        return found

    def creature(
        self,
        player: Player,
        use: Use = Use.PLAIN_CREATURE,
        *,
        theirs: Sequence[Profile] = (),
        own: Sequence[Profile] = (),
        where: Test | None = None,
    ) -> Profile:
        """One that fits the target's description in the opponent's spells and the player's own."""

        def suits(card: Profile) -> bool:
            at_risk = use is not Use.PLAIN_CREATURE or all(each.threatens(card) for each in theirs)
            return at_risk and (not where or bool(where(card)))

        def check(card: Profile) -> bool:
            return all(self.fits(card, spell, own=False) for spell in theirs) and all(
                self.fits(card, spell, own=True) for spell in own
            )

        return self.draw(player, use, where=suits if theirs else where, check=check)

    def fits(self, card: Profile, spell: Profile, *, own: bool) -> bool:
        """Hexproof and the like are left aside."""
        if not spell.targets or Use.CREATURES_ONLY in spell.uses:
            return True
        record = (
            f'new card #1 "{card.name}" owner "PlayerA" in battlefield\n'
            f'new card #2 "{spell.name}" owner "{"PlayerA" if own else "PlayerB"}" in hand'
        )
        if record not in self._fits:
            ruling = rule_on({"record": record, "ask": "options", "object": "#2"}, self._pool.cards)
            tests = (each for each in ruling.steps if each.objects[:1] == ("#1",))
            self._fits[record] = any(
                test.code in (Reason.DESCRIPTION, Reason.ANY_TARGET) and test.result is True
                for test in tests
            )
        return self._fits[record]
