"""Writing a scenario's record: the board, what is played, and what is asked about it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from quiz.bank.content import Claim, Request
from quiz.variations.cards.effects import CHOSEN_COLOR, Effect, Verb
from quiz.variations.cards.profiles import Profile, Use
from quiz.variations.casting import Casting, Miscast, Player, Pool, name_of
from rules.game.position import Zone
from rules.reasons import Reason
from rules.ruling import Verdict

_SHUFFLED_IDS = 16
_MOST_LANDS = 8  # that the turn's number allows for; a deck that needs more has other sources
_LEAVES = {
    Verb.DESTROY: ("battlefield -> graveyard as destroy",),
    Verb.EXILE: ("battlefield -> exile",),
    Verb.BOUNCE: ("battlefield -> hand",),
    Verb.FLICKER: ("battlefield -> exile", "exile -> battlefield"),
}
_ENTERS_WITH = {"planeswalker": "loyalty", "battle": "defense"}


@dataclass(frozen=True, slots=True)
class Piece:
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


@dataclass(frozen=True, slots=True)
class Asked:
    """A request of the question. Calling it makes a claim about the ruling."""

    name: str
    request: Request

    def __call__(self, verdict: Verdict, reason: Reason | None = None, **more: Any) -> Claim:
        return Claim(self.name, verdict, reason, **more)


class Stage(Casting):
    def __init__(self, pool: Pool, seed: str, fits: dict[str, bool]) -> None:
        super().__init__(pool, seed, fits)
        self.requests: dict[str, Request] = {}
        # A card's id and place on the board mustn't tell what part it plays.
        self._ids = self.random.sample(range(1, _SHUFFLED_IDS + 1), _SHUFFLED_IDS)
        self._last_id = _SHUFFLED_IDS
        self._life = {player: self.random.randint(8, 19) for player in self.drawn}
        self._opening = [f"{each.ref} life 20 -> {life} by ?" for each, life in self._life.items()]
        self._spare_turns = self.random.randint(0, 3)
        self._board: dict[int, str] = {}
        self._lines: list[str] = []
        self._stack: list[tuple[Piece, Sequence[Piece | Player]]] = []
        self._cast: list[Piece] = []
        for player in self.drawn:
            for _ in range(self.random.randint(0, 2)):
                number = self._ids.pop()
                self._board[number] = f"new hidden #{number} owner {player.ref} in hand"

    @property
    def record(self) -> str:
        turn = 2 * max(4, *map(_mana_needed, self.drawn.values())) + self._spare_turns
        board = (line for _, line in sorted(self._board.items()))
        start = (f"turn {turn} {self.active.ref}", "precombat-main")
        return "\n".join((*self._opening, *start, *board, *self._lines, ""))

    def put(self, owner: Player, card: Profile, zone: Zone = Zone.BATTLEFIELD) -> Piece:
        """Where it is as the scenario begins."""
        number = self._ids.pop()
        piece = Piece(f"#{number}", card, owner)
        self._board[number] = f"new card {piece.ref} owner {owner.ref} in {zone.value}"
        for kind in card.types:
            if kind in _ENTERS_WITH and zone is Zone.BATTLEFIELD:
                self._write(piece, f'counters "{_ENTERS_WITH[kind]}" 0 -> {card.toughness} by ?')
        return piece

    def hold(self, owner: Player, card: Profile) -> Piece:
        return self.put(owner, card, Zone.HAND)

    def bystanders(self) -> None:
        for player in self.drawn:
            creatures = [Use.PLAIN_CREATURE] * self.one_of(0, 1, 1, 2)
            for use in creatures + [Use.ARTIFACT] * self.one_of(0, 0, 0, 1):
                self.put(player, self.draw(player, use))

    def attach(self, piece: Piece, host: Piece, cause: str = "?") -> None:
        self._write(piece, f"attach {host.ref} by {cause}")

    def cast(self, spell: Piece, *targets: Piece | Player, shares: Sequence[int] = ()) -> None:
        if Use.INSTANT not in spell.card.uses and (self._stack or spell.owner is not self.active):
            raise Miscast(f"{spell} can't be cast at this time.")
        self._write(spell, "cast from hand")
        self._stack.append((spell, targets))
        self._cast.append(spell)
        self.aim(spell, *targets, shares=shares)

    def aim(self, actor: Piece, *targets: Piece | Player, shares: Sequence[int] = ()) -> None:
        for index, target in enumerate(targets):
            share = f" amount {shares[index]}" if shares else ""
            self._write(actor, f"target {target.ref}{share}")

    def ability(self, source: Piece, kind: str, *targets: Piece) -> Piece:
        """Put the source's one ability on the stack. `kind` is activated or triggered."""
        ability = Piece(self._new_id(), source.card, source.owner, is_ability=True)
        words = source.card.ability.replace("~", str(source))
        self._lines.append(
            f'new ability {ability.id} {kind} of {source.ref} "{words}"'
            f" controller {source.owner.ref} in stack"
        )
        self._stack.append((ability, targets))
        self.aim(ability, *targets)
        return ability

    def pay_for(self, ability: Piece, source: Piece) -> None:
        if source.card.taps:
            self._write(source, f"tap by cost:{ability.id}")

    def begin_resolving(self) -> tuple[Piece, Sequence[Piece | Player]]:
        spell, targets = self._stack.pop()
        self._write(spell, "resolve")
        return spell, targets

    def resolve(self, color: str = "") -> None:
        """The spell on top of the stack. `color` is chosen if it asks for one."""
        spell, targets = self.begin_resolving()
        hosts = [each for each in targets if isinstance(each, Piece)]
        if {"instant", "sorcery"}.isdisjoint(spell.card.types):
            self._write(spell, "move stack -> battlefield by rule:resolve")
            for host in hosts:
                self.attach(spell, host, "rule:resolve")
            return
        for effect in spell.card.effects:
            self._do(effect, spell, hosts, color)
        self._write(spell, "move stack -> graveyard by rule:resolve")

    def play(self, spell: Piece, creature: Piece | None = None, color: str = "") -> None:
        """Cast and resolve a response, on the creature if it has a target."""
        self.cast(spell, *([creature] if creature and spell.card.targets else []))
        self.resolve(color)

    def dies(self, creature: Piece) -> None:
        self._write(creature, "move battlefield -> graveyard by rule:sba")

    def supposing(self, *plays: Callable[[], object]) -> str:
        """The lines that these plays would add. The scenario is left as it was."""
        lines, stack, cast, life = self._lines, self._stack, self._cast, self._life
        self._lines, self._stack, self._cast, self._life = [], [*stack], [*cast], {**life}
        last_id = self._last_id
        for play in plays:
            play()
        supposed = "\n".join((*self._lines, ""))
        self._lines, self._stack, self._cast, self._life = lines, stack, cast, life
        self._last_id = last_id
        return supposed

    def ask(self, ask: Any, about: Piece, label: str = "", **more: Any) -> Asked:
        name = f"request-{len(self.requests) + 1}"
        self.requests[name] = Request(label or str(about), ask, about.id, **more)
        return Asked(name, self.requests[name])

    def ask_casting(self, spell: Piece, label: str, *targets: Piece, ask: str = "choice") -> Asked:
        return self.ask(ask, spell, label, then=self.supposing(lambda: self.cast(spell, *targets)))

    def ask_aiming(self, actor: Piece, target: Piece) -> Asked:
        then = self.supposing(lambda: self.aim(actor, target))
        return self.ask("choice", actor, f"{actor} on {target}", then=then)

    def ask_activating(self, source: Piece, target: Piece) -> Asked:
        ability = Piece(f"#{self._last_id + 1}", source.card, source.owner, is_ability=True)
        then = self.supposing(lambda: self.ability(source, "activated", target))
        return self.ask("choice", ability, then=then)

    def _write(self, about: Piece | Player, words: str) -> None:
        self._lines.append(f"{about.ref} {words}")

    def _new_id(self) -> str:
        self._last_id += 1
        return f"#{self._last_id}"

    def _do(self, effect: Effect, spell: Piece, targets: Sequence[Piece], color: str) -> None:
        player, by = spell.owner, f"by {spell.id}"
        match effect.verb:
            case verb if verb in _LEAVES:
                for move in _LEAVES[verb]:
                    self._write(targets[0], f"move {move} {by}")
            case Verb.PUT_COUNTER:
                self._write(targets[0], f'counters "+1/+1" 0 -> 1 {by}')
            case Verb.GRANT | Verb.GRANT_PERMANENTS if CHOSEN_COLOR in effect.words:
                if not color:
                    raise Miscast(f"{spell} needs a color.")
                self._write(spell, f"choose color {color}")
            case Verb.DRAW:
                theirs = (each.card.colors for each in self._cast if each.owner is not player)
                if not effect.words or any(c in effect.words for colors in theirs for c in colors):
                    drawn = self._new_id()
                    self._lines.append(f"new hidden {drawn} owner {player.ref} in library")
                    self._lines.append(f"{drawn} move library -> hand as draw {by}")
            case Verb.GAIN_LIFE | Verb.LOSE_LIFE:
                old = self._life[player]
                self._life[player] += (
                    effect.amount if effect.verb is Verb.GAIN_LIFE else -effect.amount
                )
                self._write(player, f"life {old} -> {self._life[player]} {by}")
            case Verb.RESIZE | Verb.GRANT | Verb.GRANT_PERMANENTS | Verb.GRANT_PLAYER:
                pass  # the engine reads these from the card
            case Verb.UNSEEN | Verb.UNTAP:
                pass  # a response is never played on a tapped creature of its own side
            case _:
                raise Miscast(f"{spell} does something that a scenario can't show.")


def _mana_needed(cards: Sequence[Profile]) -> int:
    """For the dearest card, or for the two dearest instants and sorceries in one turn."""
    spells = sorted(card.mana_value for card in cards if {"instant", "sorcery"} & {*card.types})
    return max([min(sum(spells[-2:]), _MOST_LANDS), *(card.mana_value for card in cards)])
