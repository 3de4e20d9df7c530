"""What is played on a board, how that is told, and what is asked about it."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from random import Random
from typing import Any

from msgspec import convert

from quiz.bank.content import Claim, Request
from quiz.variations.boards import Board, Object
from quiz.variations.cards.profiles import Profile, Use
from quiz.variations.choosing import Player, Pool, Shared, Unsound
from records.requests import judge
from rules.abilities.ability import Stackable
from rules.abilities.continuous import Effect
from rules.abilities.terms import ChosenTrait
from rules.reasons import Reason
from rules.ruling import Verdict
from rules.state.wording import listed

__all__ = ["Asked", "Object", "Scenario", "names", "plain"]

# Ways to tell the same call. None says anything about the game that the others don't.
_OPENINGS = (
    "",
    "",
    "You are called to a table.",
    "{a} is playing {n}.",
    "{n} and {a} have a question.",
    "You are watching {a} play {n}.",
)
_IN_RESPONSE = ("In response, ", "With {} still on the stack, ", "Before {} resolves, ")
_LATER = ("Then ", "Next, ", "After that, ")
_AIMED = ("on", "targeting")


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


def names(things: Iterable[object]) -> str:
    """A list in which a name with a comma can't be read as two."""
    words = [*map(str, things)]
    if len(words) < 2 or not any("," in each for each in words):
        return listed(words)
    *first, last = words
    return f"{'; '.join(first)}; and {last}" if first[1:] else f"both {first[0]} and {last}"


class Scenario(Board):
    def __init__(self, pool: Pool, seed: str, shared: Shared) -> None:
        super().__init__(pool, seed, shared)
        self.requests: dict[str, Request] = {}
        self._stack: list[tuple[Object, Sequence[Object | Player]]] = []
        self._cast: list[Object] = []
        self._told: list[str] = []
        self._voice = Random(f"{seed} telling")
        a, n = self.players
        self.opening = self._voice.choice(_OPENINGS).format(a=a, n=n)
        self._aimed = self._voice.choice(_AIMED)

    @property
    def story(self) -> str:
        """What has been cast and resolved, and whatever else was told."""
        return " ".join(self._told)

    def tell(self, sentence: str) -> None:
        self._told.append(sentence)

    def cast(self, spell: Object, *targets: Object | Player, shares: Sequence[int] = ()) -> None:
        if Use.INSTANT not in spell.card.uses and (self._stack or spell.owner is not self.active):
            raise Unsound(f"{spell} can't be cast at this time.")
        self.write(spell, "cast from hand")
        aims = names(self._as_target(each, spell.owner) for each in targets)
        when = self._when(spell)
        how = f" {self._aimed} {aims}" * bool(targets)
        how += ", unkicked" * ("Kicker" in (self.printed(spell).card.faces[0].text or ""))
        self.tell(f"{when}{spell.owner} casts {spell}{how}.")
        self._stack.append((spell, targets))
        self._cast.append(spell)
        self.aim(spell, *targets, shares=shares)

    def _when(self, spell: Object) -> str:
        if not self._stack:
            return self._voice.choice(_LATER) if self._cast else ""
        if self._cast and self._cast[-1] not in (each for each, _ in self._stack):
            return "Still in response, " if self._cast[-1].owner is spell.owner else "Then "
        return self._voice.choice(_IN_RESPONSE).format(self._stack[-1][0])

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
            aims = names(self._as_target(each, source.owner) for each in targets)
            self.tell(f"{source.owner} activates {source}{f', aiming at {aims}' * bool(targets)}.")
        return ability

    def pay_for(self, ability: Object, source: Object) -> None:
        if source.card.taps:
            self.write(source, f"tap by cost:{ability.id}")

    def begin_resolving(self) -> tuple[Object, Sequence[Object | Player]]:
        spell, targets = self._stack.pop()
        self.write(spell, "resolve")
        return spell, targets

    def resolve(self, color: str = "", words: Sequence[str] = ()) -> None:
        """The spell on top of the stack, and no more. `color` is chosen if it asks for one.

        `words` are the color word that it replaces, and the new one.
        """
        spell, _ = self._stack.pop()
        chooses = bool(color) and any(self.printed(spell).each(ChosenTrait))
        reply = self._outcome("resolved", [color] * chooses)
        lines, gone = reply["lines"].splitlines(), f"{spell.ref} move stack ->"
        end = next((n for n, line in enumerate(lines, 1) if line.startswith(gone)), 0)
        if end and f"{spell.ref} resolve" in lines:
            entering = (" by rule:resolve", f" by {spell.id}", f" replacement {spell.id}")
            self._add([*lines[:end], *takewhile(lambda e: e.endswith(entering), lines[end:])])
        elif not end and (zone := self._zone_if_uneventful(spell)):
            self.write(spell, "resolve")
            for word in words:  # 608.2d
                self.write(spell, f"choose color {word}")
            self.write(spell, f"move stack -> {zone} by rule:resolve")
        else:
            raise Unsound(f"{spell} doesn't resolve. {reply['steps'][-1]['text']}")
        self._tell_resolved(spell)
        if chooses:
            self.tell(f"{spell.owner} chooses {color}.")

    def _zone_if_uneventful(self, spell: Object) -> str | None:
        """For a spell that only enters or begins effects. The concept writes its choices."""
        if {"instant", "sorcery"}.isdisjoint(spell.card.types):
            return None if "Aura" in self.printed(spell).traits else "battlefield"
        steps = (step for each in self.printed(spell).each(Stackable) for step in each.main.steps)
        return "graveyard" if all(isinstance(each, Effect) for each in steps) else None

    def play(self, spell: Object, creature: Object | None = None, color: str = "") -> None:
        """Cast and resolve a response, on the creature if it has a target."""
        aims = spell.card.targets or "Aura" in self.printed(spell).traits
        self.cast(spell, *([creature] if creature and aims else []))
        self.resolve(color)

    def advance(self, until: str = "resolved", decisions: Sequence[object] = ()) -> list[Object]:
        """Add what happens next as both players pass. Returns the tokens that it makes."""
        reply = self._outcome(until, decisions)
        if reply["verdict"] != "played":
            raise Unsound(f"It can't be played out. {reply['steps'][-1]['text']}")
        self._add(reply["lines"].splitlines())
        stack = reply["position"]["stack"]
        for spell, _ in reversed(self._stack):
            if spell.id not in stack and f"{spell.ref} resolve" in self._lines:
                self._tell_resolved(spell)
        self._stack = [each for each in self._stack if each[0].id in stack]
        owners = {each.name: each for each in self.players}
        made = re.findall(r'^new token (\S+) "(.*?)" owner "(.*?)"', reply["lines"], re.MULTILINE)
        return [Object(id_, Profile(name, frozenset()), owners[who]) for id_, name, who in made]

    def _outcome(self, until: str, decisions: Sequence[object]) -> dict[str, Any]:
        request = {"record": self.record, "ask": "outcome", "until": until}
        reply = judge(request | {"decisions": plain(list(decisions))}, self.pool.cards)
        if "error" in reply:
            raise Unsound(reply["error"])
        return reply

    def _add(self, lines: Sequence[str]) -> None:
        """Lines that the engine wrote."""
        self._lines += lines
        for line in lines:
            self._last_id = max([self._last_id, *map(int, re.findall(r"#([0-9]+)", line))])
            for player in self.players:
                if found := re.match(rf"{player.ref} life \S+ -> (\S+)", line):
                    self._life[player] = int(found[1])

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
