"""The record of a variation, and the objects that are there as it begins."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from quiz.variations.cards.kinds import Kind, Printed
from quiz.variations.cards.profiles import Profile, Use
from quiz.variations.choosing import Chooser, Player, Pool, Shared, Test, Unsound, name_of
from rules.game.position import Zone

_SHUFFLED_IDS = 24
_MOST_LANDS = 8  # that the turn's number allows for; a deck that needs more has other sources
_LIBRARY = 40
_ENTERS_WITH = {"planeswalker": "loyalty", "battle": "defense"}

# A card, or what to choose one by: several uses are all required, the rarest first.
Wanted: TypeAlias = Profile | Use | Kind | tuple[Use | Kind, *tuple[Use, ...]]


@dataclass(frozen=True, slots=True)
class Object:
    """A card in the scenario, or an ability of it on the stack."""

    id: str
    card: Profile
    owner: Player
    is_ability: bool = False

    @property
    def ref(self) -> str:
        return self.id if self.is_ability else f'{self.id} "{self.card.name}"'

    @property
    def whose(self) -> str:
        return f"{self.owner}’s {self}"

    def seen_by(self, player: Player) -> str:
        return f"{player.their} own {self}" if player is self.owner else self.whose

    def __str__(self) -> str:
        name = name_of(self.card)
        return f"the ability of {name}" if self.is_ability else name


class Board(Chooser):
    def __init__(self, pool: Pool, seed: str, shared: Shared) -> None:
        super().__init__(pool, seed, shared)
        # A card's id and place on the board mustn't tell what part it plays.
        self._ids = self.random.sample(range(1, _SHUFFLED_IDS + 1), _SHUFFLED_IDS)
        self._last_id = _SHUFFLED_IDS
        self._life = {player: self.random.randint(8, 19) for player in self.chosen}
        self._opening = {**self._life}
        self._counters: dict[tuple[str, str], int] = {}
        self._spare_turns = self.random.randint(0, 3)
        self._board: dict[int, str] = {}
        self._lines: list[str] = []
        self.objects: list[Object] = []
        self.step = "precombat-main"  # in which it begins
        self._libraries: dict[Player, int] = {}
        self._unseen: dict[Player, list[int]] = {each: [] for each in self.players}
        for player in self.players:
            self.hand(player, self.random.randint(0, 2))

    @property
    def record(self) -> str:
        turn = 2 * max(4, *map(_mana_needed, self.chosen.values())) + self._spare_turns
        lines = [f"{each.ref} life 20 -> {life} by ?" for each, life in self._opening.items()]
        lines.append(f"turn {turn} {self.active.ref}")
        if self._libraries:  # only a keyframe can tell their sizes
            lines.append("keyframe")
            for each, life in self._opening.items():
                size = self._libraries.get(each, _LIBRARY)
                lines.append(f"player {each.ref} life {life} poison 0 library {size}")
        unseen = {
            number: f"new hidden #{number} owner {owner.ref} in hand"
            for owner, numbers in self._unseen.items()
            for number in numbers
        }
        board = (line for _, line in sorted((self._board | unseen).items()))
        return "\n".join((*lines, self.step, *board, *self._lines, ""))

    def put(
        self,
        owner: Player,
        card: Wanted = Use.PLAIN_CREATURE,
        zone: Zone = Zone.BATTLEFIELD,
        *,
        where: Test | None = None,
        tapped: bool = False,
        last: bool = False,
    ) -> Object:
        """Where it is as the scenario begins. Timestamps are shuffled, unless it comes `last`."""
        number = self._ids.pop()
        it = Object(f"#{number}", self._card(owner, card, where), owner)
        line = f"new card {it.ref} owner {owner.ref} in {zone.value}{' tapped' * tapped}"
        if last:
            self._lines.append(line)
        else:
            self._board[number] = line
        for kind in it.card.types:
            if kind in _ENTERS_WITH and zone is Zone.BATTLEFIELD:
                self.counters(it, _ENTERS_WITH[kind], it.card.toughness)
        self.objects.append(it)
        return it

    def hold(self, owner: Player, card: Wanted, *, where: Test | None = None) -> Object:
        return self.put(owner, card, Zone.HAND, where=where)

    def _card(self, owner: Player, card: Wanted, where: Test | None) -> Profile:
        if isinstance(card, Profile):
            return card
        return self.choose(owner, *card if isinstance(card, tuple) else (card,), where=where)

    def printed(self, it: Object | Profile) -> Printed:
        card = self.pool.cards.get(it.name if isinstance(it, Profile) else it.card.name)
        assert card
        return Printed(card)

    def life(self, player: Player, total: int | None = None) -> int:
        """Its life total. A `total` sets the one that it begins with."""
        if total is not None:
            self._life[player] = self._opening[player] = total
        return self._life[player]

    def counters(self, it: Object | Player, kind: str, number: int) -> None:
        old = self._counters.get((it.id, kind), 0)
        self._counters[it.id, kind] = number
        self.write(it, f'counters "{kind}" {old} -> {number} by ?')

    def library(self, owner: Player, size: int) -> None:
        """How many cards it has as the scenario begins."""
        self._libraries[owner] = size

    def hand(self, owner: Player, size: int) -> None:
        """How many unseen cards it has, besides those that the scenario shows."""
        while len(self._unseen[owner]) < size:
            self._unseen[owner].append(self._ids.pop())
        del self._unseen[owner][size:]

    def attack(self, *creatures: Object) -> None:
        self.write("declare-attackers")
        for each in creatures:
            if "vigilance" not in self.printed(each).keywords:
                self.write(each, "tap by rule:declare-attackers")
            self.write(each, "attack", self.nonactive)

    def require(self, condition: object) -> None:
        """Other cards are chosen unless it holds."""
        if not condition:
            raise Unsound("The cards don't suit each other.")

    def creature(
        self,
        owner: Player,
        use: Use | Kind = Use.PLAIN_CREATURE,
        *,
        target_of: Sequence[Object] = (),
        where: Test | None = None,
    ) -> Object:
        """One that fits those spells' targets, and that an opponent's would be worth casting on."""
        theirs = [each.card for each in target_of if each.owner is not owner]

        def suits(card: Profile) -> bool:
            at_risk = use is not Use.PLAIN_CREATURE or all(each.threatens(card) for each in theirs)
            return at_risk and (not where or bool(where(card)))

        def check(card: Profile) -> bool:
            return all(self.fits(card, each.card, own=each.owner is owner) for each in target_of)

        return self.put(owner, self.choose(owner, use, where=suits, check=check))

    def spell_for(
        self, owner: Player, use: Use | Kind, *also: Use, on: Object, where: Test | None = None
    ) -> Object:
        """A card in hand whose target that permanent fits."""

        def check(spell: Profile) -> bool:
            return self.fits(on.card, spell, own=on.owner is owner)

        return self.hold(owner, self.choose(owner, use, *also, where=where, check=check))

    def bystanders(self) -> None:
        for player in self.chosen:
            creatures = [Use.PLAIN_CREATURE] * self.one_of(0, 1, 1, 2)
            for use in creatures + [Use.ARTIFACT] * self.one_of(0, 0, 0, 1):
                self.put(player, self.choose(player, use))

    def attach(self, it: Object, host: Object, cause: str = "?") -> None:
        self.write(it, f"attach {host.ref} by {cause}")

    def write(self, *words: Object | Player | str) -> None:
        """Any line of a record."""
        self._lines.append(" ".join(each if isinstance(each, str) else each.ref for each in words))

    def new_id(self) -> str:
        self._last_id += 1
        return f"#{self._last_id}"


def _mana_needed(cards: Sequence[Profile]) -> int:
    """For the dearest card, or for the two dearest instants and sorceries in one turn."""
    spells = sorted(card.mana_value for card in cards if {"instant", "sorcery"} & {*card.types})
    return max([min(sum(spells[-2:]), _MOST_LANDS), *(card.mana_value for card in cards)])
