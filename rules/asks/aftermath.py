"""What playing on has changed: as values that an answer can claim, and in a few words."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from rules.game import events as e
from rules.game.position import Kind, Player, Zone
from rules.ruling import Fact, Form
from rules.state import describing
from rules.state.entity import Entity
from rules.state.game import Game
from rules.state.wording import counted, listed, token_noun

_OF_A_PLAYER = ("life", "poison", "hand", "library", "drawn", "gained", "tokens")
VALUES = {
    **dict.fromkeys(("died", "left", "remaining", "exiled", "tapped", "losers"), Form.OBJECTS),
    **dict.fromkeys(_OF_A_PLAYER, Form.NUMBER),
    **dict.fromkeys(("dealt", "damage", "counters", "power", "toughness"), Form.NUMBER),
    "size": Form.SIZE,
    **dict.fromkeys(("zone", "name", "controller", "decider"), Form.TEXT),
    **dict.fromkeys(("types", "subtypes", "keywords"), Form.WORDS),
    "division": Form.DIVISION,  # of the damage that it dealt
    # Of an attacker with trample: the most that can get past its blockers, and how.
    "excess": Form.NUMBER,
    "trampling": Form.DIVISION,
}
_USUAL_COUNTERS = ("+1/+1", "-1/-1")
_WENT = {
    Zone.GRAVEYARD: "goes to the graveyard",
    Zone.EXILE: "is exiled",
    Zone.HAND: "goes to its owner's hand",
    Zone.LIBRARY: "goes to its owner's library",
}


class Aftermath:
    def __init__(self, start: Game, after: Game, events: Sequence[e.Event]) -> None:
        self.start, self.after, self.events = start, after, events
        self.hits = [each for each in events if isinstance(each, e.DealDamage)]
        self.players = list(zip(start.position.players, after.position.players, strict=True))

    @cached_property
    def moves(self) -> list[tuple[str, Zone | None, Zone]]:
        """Each with where it went from and to."""
        zones = {id_: obj.zone for id_, obj in self.start.position.objects.items()}
        found = []
        for event in self.events:
            if isinstance(event, e.Create):
                zones[event.id] = event.zone
            elif isinstance(event, e.ChangeZone):
                found.append((event.id, zones.get(event.id), event.to))
                zones[event.id] = event.to
        return found

    @cached_property
    def permanents(self) -> list[Entity]:
        return [it for it in self.after.present if it.place is Zone.BATTLEFIELD]

    @cached_property
    def tokens(self) -> list[Entity]:
        """Those that were made, and are still there."""
        new = (it for it in self.permanents if it.id not in self.start.position.objects)
        return [it for it in new if it.obj.kind is Kind.TOKEN]

    def _drawn(self, player: str) -> int:
        cards = self.after.position.objects
        draws = (it for it in self.events if isinstance(it, e.ChangeZone) and it.action == "draw")
        return sum(it.id in cards and cards[it.id].owner == player for it in draws)

    # As values.

    def facts(self) -> Iterator[tuple[str, Fact]]:
        """A set holds only what was there at the start, which is what a board offers to tap."""
        left = [(id_, to) for id_, origin, to in self.moves if origin is Zone.BATTLEFIELD]
        sets: dict[str, Iterable[str]] = {
            "died": (id_ for id_, to in left if to is Zone.GRAVEYARD),  # CR 700.4
            "left": (id_ for id_, _ in left),
            "remaining": (it.id for it in self.permanents),
            "exiled": (id_ for id_, _, to in self.moves if to is Zone.EXILE),
            "tapped": (it.id for it in self.permanents if it.obj.tapped),
            "losers": (now.name for _, now in self.players if now.left),
        }
        there = frozenset((*self.start.position.objects, *(was.name for was, _ in self.players)))
        yield from ((name, there.intersection(ids)) for name, ids in sets.items())
        for _, player in self.players:
            yield from ((f"{name} {player.name}", n) for name, n in self._of_player(player))
        for id_ in dict.fromkeys((*self.start.position.objects, *self.after.position.objects)):
            yield from self._of_object(id_)
        for it in self.permanents:
            yield from self._of_permanent(it)

    def _of_player(self, player: Player) -> Iterator[tuple[str, int]]:
        name, objects = player.name, self.after.position.objects.values()
        changes = (it for it in self.events if isinstance(it, e.ChangeLife) and it.player == name)
        yield "life", player.life_total
        yield "poison", player.poison
        yield "hand", sum(obj.zone is Zone.HAND and obj.owner == name for obj in objects)
        yield "drawn", self._drawn(name)
        yield "gained", sum(max(it.by, 0) for it in changes)
        yield "tokens", sum(it.controller == name for it in self.tokens)
        yield "dealt", sum(hit.amount for hit in self.hits if hit.to == name)
        if player.library is not None:
            yield "library", player.library

    def _of_object(self, id_: str) -> Iterator[tuple[str, Fact]]:
        it, shares = self.after.entities.get(id_), Counter[str]()
        if it is None or it.phased_out is True:
            yield f"zone {id_}", "phased-out" if it else "gone"
        elif it.obj.zone:
            yield f"zone {id_}", it.obj.zone.value
        yield f"dealt {id_}", sum(hit.amount for hit in self.hits if hit.to == id_)
        for hit in self.hits:
            shares[hit.to] += hit.amount if hit.source == id_ else 0
        if +shares:
            yield f"division {id_}", tuple(f"{to}: {n}" for to, n in sorted((+shares).items()))

    def _of_permanent(self, it: Entity) -> Iterator[tuple[str, Fact]]:
        now, was = describing.characteristics(it), self.start.position.objects.get(it.id, it.obj)
        for name, value in now.as_reply().items():
            if name in VALUES and value is not None:
                yield f"{name} {it.id}", frozenset(value) if isinstance(value, list) else value
        if now.size and "?" not in now.size:
            yield f"size {it.id}", now.size
        yield f"damage {it.id}", it.obj.damage
        yield f"counters {it.id}", sum(count for _, count, _ in it.obj.counters)
        for kind in (*_USUAL_COUNTERS, *(each[0] for each in (*was.counters, *it.obj.counters))):
            yield f"counters {it.id} {kind}", it.obj.count(kind)

    # In words.

    def told(self) -> list[str]:
        """The net result, a clause for each thing. What a judge was called about comes first."""
        clauses = [*self._failures(), *self._fates(), *self._arrivals(), *self._totals()]
        return [text if n == 1 else f"{text} (×{n})" for text, n in Counter(clauses).items()]

    def _failures(self) -> Iterator[str]:
        for event in self.events:
            if isinstance(event, e.Fizzle | e.Counter) and (
                it := self.start.entities.get(event.id)
            ):
                fate = "doesn't resolve" if isinstance(event, e.Fizzle) else "is countered"
                yield f"{it.label} {fate}"

    def _fates(self) -> Iterator[str]:
        last = {id_: to for id_, _, to in self.moves}
        for was in self.start.present:
            to, now = last.get(was.id), self.after.entities.get(was.id)
            if was.is_player or was.obj.hidden or was.place is Zone.STACK:
                continue
            if to is Zone.GRAVEYARD and was.place is Zone.BATTLEFIELD and "creature" in was.traits:
                yield f"{was.label} dies"
            elif to in _WENT and was.place is not Zone.LIBRARY:
                yield f"{was.label} {_WENT[to]}"
            elif now and now.phased_out is True:
                yield f"{was.label} phases out"
            elif now and not to and was.place is Zone.BATTLEFIELD:
                yield from self._changes(was, now)

    def _changes(self, was: Entity, now: Entity) -> Iterator[str]:
        old, new = describing.characteristics(was), describing.characteristics(now)
        said = []
        if now.obj.damage > was.obj.damage and new.size:
            said.append(f"survives as a {new.size} with {now.obj.damage} damage")
        elif (old.size, old.types) != (new.size, new.types):
            said.append(f"becomes {new.size if old.types == new.types else new.summary}")
        for kind in dict.fromkeys(each[0] for each in (*was.obj.counters, *now.obj.counters)):
            if (count := now.obj.count(kind)) != was.obj.count(kind):
                said.append(f"has {counted(count, f'{kind} counter')}")
        if gained := [word for word in new.keywords if word not in old.keywords]:
            said.append(f"gains {listed(gained)}")
        if lost := [word for word in old.keywords if word not in new.keywords]:
            said.append(f"loses {listed(lost)}")
        if new.controller != old.controller:
            said.append(f"comes under {new.controller}'s control")
        if now.obj.tapped != was.obj.tapped:
            said.append("becomes tapped" if now.obj.tapped else "untaps")
        if now.obj.attached_to != was.obj.attached_to:
            host = now.obj.attached_to and self.after.entities.get(now.obj.attached_to.id)
            said.append(f"is attached to {host.label}" if host else "becomes unattached")
        if said:
            yield f"{was.label} {listed(said)}"

    def _arrivals(self) -> Iterator[str]:
        for id_ in dict.fromkeys(id_ for id_, _, to in self.moves if to is Zone.BATTLEFIELD):
            it, was = self.after.entities.get(id_), self.start.entities.get(id_)
            if it and it.place is Zone.BATTLEFIELD:
                size = describing.characteristics(it).size
                verb = "leaves and returns" if was and was.place is it.place else "enters"
                yield f"{it.label} {verb}{' tapped' * it.obj.tapped}{size and f' as a {size}'}"
            elif was and was.place is Zone.STACK:
                yield f"{was.label} enters, and leaves again"
        made = Counter((it.controller, it.obj.name or "") for it in self.tokens)
        for (player, name), count in made.items():
            yield f"{player} gets {counted(count, token_noun(name))}"
        for id_ in self.after.position.stack:
            if id_ not in self.start.position.stack:
                yield f"{self.after.entities[id_].label} is on the stack"

    def _totals(self) -> Iterator[str]:
        for was, now in self.players:
            if now.life_total != was.life_total:
                yield f"{now.name} goes from {was.life_total} to {now.life_total} life"
            if now.poison != was.poison:
                yield f"{now.name} has {counted(now.poison, 'poison counter')}"
            if drawn := self._drawn(now.name):
                yield f"{now.name} draws {counted(drawn, 'card')}"
            if now.left and not was.left:
                yield f"{now.name} loses the game"
