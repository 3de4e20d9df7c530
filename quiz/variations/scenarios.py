"""Writing a scenario's record: the board, what is played, and what is asked about it."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from msgspec import convert

from quiz.bank.content import Claim, Request
from quiz.variations.cards.effects import Effect, Verb, effects_of
from quiz.variations.cards.kinds import Kind, Printed
from quiz.variations.cards.profiles import Profile, Use
from quiz.variations.choosing import Chooser, Player, Pool, Shared, Test, Unsound, name_of
from records.requests import judge
from rules.abilities import continuous
from rules.abilities.ability import Stackable
from rules.abilities.terms import ChosenTrait
from rules.game.position import Zone
from rules.reasons import Reason
from rules.ruling import Verdict
from rules.state.wording import listed

_SHUFFLED_IDS = 24
_MOST_LANDS = 8  # that the turn's number allows for; a deck that needs more has other sources
_LEAVES = {
    Verb.DESTROY: ("battlefield -> graveyard as destroy",),
    Verb.EXILE: ("battlefield -> exile",),
    Verb.BOUNCE: ("battlefield -> hand",),
    Verb.FLICKER: ("battlefield -> exile", "exile -> battlefield"),
}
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


@dataclass(frozen=True, slots=True)
class Asked:
    """A request of the question. Calling it makes a claim about the ruling."""

    name: str
    request: Request

    def __call__(
        self, verdict: Verdict | None = None, reason: Reason | None = None, **more: Any
    ) -> Claim:
        return Claim(self.name, verdict, reason, **plain(more))


def plain(value: Any) -> Any:
    """With ids in place of objects and players, as a request or a claim has them."""
    if isinstance(value, Object | Player):
        return value.id
    if isinstance(value, Mapping):
        return {plain(key): plain(each) for key, each in value.items()}
    return type(value)(map(plain, value)) if isinstance(value, list | tuple) else value


class Scenario(Chooser):
    def __init__(self, pool: Pool, seed: str, shared: Shared) -> None:
        super().__init__(pool, seed, shared)
        self.requests: dict[str, Request] = {}
        # A card's id and place on the board mustn't tell what part it plays.
        self._ids = self.random.sample(range(1, _SHUFFLED_IDS + 1), _SHUFFLED_IDS)
        self._last_id = _SHUFFLED_IDS
        self._life = {player: self.random.randint(8, 19) for player in self.chosen}
        self._opening = {**self._life}
        self._counters: dict[tuple[str, str], int] = {}
        self._spare_turns = self.random.randint(0, 3)
        self._board: dict[int, str] = {}
        self._lines: list[str] = []
        self._stack: list[tuple[Object, Sequence[Object | Player]]] = []
        self._cast: list[Object] = []
        self._told: list[str] = []
        self.objects: list[Object] = []
        self.step = "precombat-main"  # in which it begins
        for player in self.chosen:
            for _ in range(self.random.randint(0, 2)):
                number = self._ids.pop()
                self._board[number] = f"new hidden #{number} owner {player.ref} in hand"

    @property
    def record(self) -> str:
        turn = 2 * max(4, *map(_mana_needed, self.chosen.values())) + self._spare_turns
        board = (line for _, line in sorted(self._board.items()))
        start = (f"turn {turn} {self.active.ref}", self.step)
        lives = (f"{each.ref} life 20 -> {life} by ?" for each, life in self._opening.items())
        return "\n".join((*lives, *start, *board, *self._lines, ""))

    @property
    def story(self) -> str:
        """What has been cast and resolved, and whatever else was told."""
        return " ".join(self._told)

    def tell(self, sentence: str) -> None:
        self._told.append(sentence)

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

    def printed(self, it: Object) -> Printed:
        card = self.pool.cards.get(it.card.name)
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
        """Unseen cards, so that it has some to draw."""
        for place in range(1, size + 1):
            self.write(f"new hidden {self.new_id()} owner {owner.ref} in library top {place}")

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

    def cast(self, spell: Object, *targets: Object | Player, shares: Sequence[int] = ()) -> None:
        if Use.INSTANT not in spell.card.uses and (self._stack or spell.owner is not self.active):
            raise Unsound(f"{spell} can't be cast at this time.")
        self.write(spell, "cast from hand")
        aims = listed(self._as_target(each, spell.owner) for each in targets)
        when = "In response " if self._stack else "Then " if self._cast else ""
        if self._stack and self._cast and self._cast[-1] not in (each for each, _ in self._stack):
            when = "Still in response, " if self._cast[-1].owner is spell.owner else "Then "
        self.tell(f"{when}{spell.owner} casts {spell}{f' on {aims}' if targets else ''}.")
        self._stack.append((spell, targets))
        self._cast.append(spell)
        self.aim(spell, *targets, shares=shares)

    def aim(self, actor: Object, *targets: Object | Player, shares: Sequence[int] = ()) -> None:
        for index, target in enumerate(targets):
            share = f" amount {shares[index]}" if shares else ""
            self.write(actor, f"target {target.ref}{share}")

    def ability(self, source: Object, kind: str, *targets: Object) -> Object:
        """Put the source's one ability on the stack. `kind` is activated or triggered."""
        ability = Object(self.new_id(), source.card, source.owner, is_ability=True)
        words = source.card.ability.replace("~", str(source))
        self._lines.append(
            f'new ability {ability.id} {kind} of {source.ref} "{words}"'
            f" controller {source.owner.ref} in stack"
        )
        self._stack.append((ability, targets))
        self.aim(ability, *targets)
        if kind == "activated":
            aims = listed(self._as_target(each, source.owner) for each in targets)
            self.tell(f"{source.owner} activates {source}{f', aiming at {aims}' * bool(targets)}.")
        return ability

    def pay_for(self, ability: Object, source: Object) -> None:
        if source.card.taps:
            self.write(source, f"tap by cost:{ability.id}")

    def begin_resolving(self) -> tuple[Object, Sequence[Object | Player]]:
        spell, targets = self._stack.pop()
        self.write(spell, "resolve")
        return spell, targets

    def resolve(self, color: str = "") -> None:
        """The spell on top of the stack. `color` is chosen if it asks for one."""
        spell, targets = self.begin_resolving()
        self._tell_resolved(spell)
        hosts = [each for each in targets if isinstance(each, Object)]
        if {"instant", "sorcery"}.isdisjoint(spell.card.types):
            self.write(spell, "move stack -> battlefield by rule:resolve")
            for host in hosts:
                self.attach(spell, host, "rule:resolve")
            return
        steps = next(e for e in self.printed(spell).each(Stackable) if e.kind == "spell").main.steps
        # The engine reads lasting effects from the card, so they need no line.
        shown = tuple(each for each in steps if not isinstance(each, continuous.Effect))
        if any(self.printed(spell).each(ChosenTrait)):
            if not color:
                raise Unsound(f"{spell} needs a color.")
            self.tell(f"{spell.owner} chooses {color}.")
            self.write(spell, f"choose color {color}")
        for effect in effects_of(shown):
            self._do(effect, spell, hosts)
        self.write(spell, "move stack -> graveyard by rule:resolve")

    def play(self, spell: Object, creature: Object | None = None, color: str = "") -> None:
        """Cast and resolve a response, on the creature if it has a target."""
        aims = spell.card.targets or "Aura" in self.printed(spell).traits
        self.cast(spell, *([creature] if creature and aims else []))
        self.resolve(color)

    def advance(self, until: str = "resolved", decisions: Sequence[object] = ()) -> None:
        """Add what the engine says happens next, as both players pass."""
        request = {"record": self.record, "ask": "outcome", "until": until}
        reply = judge(request | {"decisions": plain(list(decisions))}, self.pool.cards)
        if reply.get("verdict") != "played":
            raise Unsound(f"It can't be played out: {reply.get('error') or reply['steps'][-1]}")
        lines = reply["lines"]
        self._lines += lines.splitlines() if isinstance(lines, str) else lines
        position = reply["position"]
        for spell, _ in reversed(self._stack):
            if spell.id not in position["stack"]:
                self._tell_resolved(spell)
        self._stack = [each for each in self._stack if each[0].id in position["stack"]]
        self._life = {each: position["players"][each.name]["life"] for each in self.players}
        self._last_id = max(self._last_id, *map(int, re.findall(r"#([0-9]+)", self.record)))

    def _as_target(self, it: Object | Player, by: Player) -> str:
        is_new = isinstance(it, Object) and str(it) not in self.story
        return it.seen_by(by) if isinstance(it, Object) and is_new else str(it)

    def _tell_resolved(self, spell: Object) -> None:
        if self._told and f"{spell.owner} casts {spell}" in self._told[-1]:
            self._told[-1] = self._told[-1].replace(" casts ", " resolves ", 1)
        else:
            self.tell(f"{str(spell)[0].upper()}{str(spell)[1:]} resolves.")

    def dies(self, creature: Object) -> None:
        self.write(creature, "move battlefield -> graveyard by rule:sba")

    def supposing(self, *plays: Callable[[], object]) -> str:
        """The lines that these plays would add. The scenario is left as it was."""
        lines, stack, cast, life = self._lines, self._stack, self._cast, self._life
        self._lines, self._stack, self._cast, self._life = [], [*stack], [*cast], {**life}
        last_id, told, self._told = self._last_id, self._told, []
        for play in plays:
            play()
        supposed = "\n".join((*self._lines, ""))
        self._lines, self._stack, self._cast, self._life = lines, stack, cast, life
        self._last_id, self._told = last_id, told
        return supposed

    def ask(self, ask: str, about: Object | str = "", label: str = "", **fields: object) -> Asked:
        """`about` is an object, or "each". The fields are its ask's, and `then`."""
        name = f"request-{len(self.requests) + 1}"
        label = label or (str(about) if isinstance(about, Object) else "The ruling")
        table = {"label": label, "ask": ask} | ({"object": plain(about)} if about else {})
        self.requests[name] = convert(Request.gathered(table | plain(fields)), Request)
        return Asked(name, self.requests[name])

    def ask_casting(
        self, spell: Object, label: str, *targets: Object, ask: str = "choice"
    ) -> Asked:
        return self.ask(ask, spell, label, then=self.supposing(lambda: self.cast(spell, *targets)))

    def ask_activating(self, source: Object, target: Object) -> Asked:
        ability = Object(f"#{self._last_id + 1}", source.card, source.owner, is_ability=True)
        then = self.supposing(lambda: self.ability(source, "activated", target))
        return self.ask("choice", ability, then=then)

    def write(self, *words: Object | Player | str) -> None:
        """Any line of a record."""
        self._lines.append(" ".join(each if isinstance(each, str) else each.ref for each in words))

    def new_id(self) -> str:
        self._last_id += 1
        return f"#{self._last_id}"

    def _do(self, effect: Effect, spell: Object, targets: Sequence[Object]) -> None:
        player, by = spell.owner, f"by {spell.id}"
        match effect.verb:
            case verb if verb in _LEAVES:
                for move in _LEAVES[verb]:
                    self.write(targets[0], f"move {move} {by}")
            case Verb.PUT_COUNTER:
                self.write(targets[0], f'counters "+1/+1" 0 -> 1 {by}')
            case Verb.DRAW:
                theirs = (each.card.colors for each in self._cast if each.owner is not player)
                if not effect.words or any(c in effect.words for colors in theirs for c in colors):
                    drawn = self.new_id()
                    self._lines.append(f"new hidden {drawn} owner {player.ref} in library")
                    self._lines.append(f"{drawn} move library -> hand as draw {by}")
            case Verb.GAIN_LIFE | Verb.LOSE_LIFE:
                old = self._life[player]
                self._life[player] += (
                    effect.amount if effect.verb is Verb.GAIN_LIFE else -effect.amount
                )
                self.write(player, f"life {old} -> {self._life[player]} {by}")
            case Verb.UNSEEN | Verb.UNTAP:
                pass  # a response is never played on a tapped creature of its own side
            case _:
                raise Unsound(f"{spell} does something that a scenario can't show.")


def _mana_needed(cards: Sequence[Profile]) -> int:
    """For the dearest card, or for the two dearest instants and sorceries in one turn."""
    spells = sorted(card.mana_value for card in cards if {"instant", "sorcery"} & {*card.types})
    return max([min(sum(spells[-2:]), _MOST_LANDS), *(card.mana_value for card in cards)])
