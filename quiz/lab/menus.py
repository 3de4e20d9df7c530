"""Everything that can be tapped in one state of the lab."""

from collections.abc import Iterator
from functools import cached_property
from textwrap import shorten

from msgspec.structs import replace

from quiz.boards.options import Buttons
from quiz.boards.pieces import sentence_case
from quiz.lab import announcing, asking, comparing, facts, resolving
from quiz.lab.announcing import Aiming
from quiz.lab.bench import Bench, Group, Offer, begin, stop
from quiz.lab.choices import has_a_chosen_color, targets, triggers_on_entering, usable, worded
from quiz.lab.finder import castable_faces
from quiz.lab.state import State
from rules.cards import COLORS
from rules.game.position import GameObject, Kind, Zone

FORM = "moves"
_COUNTERS = ("+1/+1", "-1/-1", "hexproof", "flying")
_NEWCOMERS = ("Noor", "Nils")
_MOST_PLAYERS = 4
_MOVABLE_FROM = (*facts.PLACES, Zone.LIBRARY, Zone.COMMAND)


class Menus:
    def __init__(self, bench: Bench) -> None:
        self.bench, self.doing = bench, bench.state.doing
        self.verb = self.doing.verb if self.doing else None
        self.subject = self.doing.subject if self.doing else ""
        self.name = sentence_case(bench.label(self.subject))
        self.is_waiting = self.verb in ("aim", "attach")  # for a tap on the board
        self.aiming = Aiming(bench, self.subject) if self.verb == "aim" else None
        self.unresolved = resolving.waiting_for(bench)

    def offers(self) -> Iterator[Offer]:
        yield from (*self.taps.values(), *self.dock, *self.what_if, self.close)
        for group in (*self.choices, *self.panel):
            yield from group.offers
        for sheet in self.sheets.values():
            yield from sheet

    @property
    def close(self) -> Offer:
        return Offer("Close", stop)

    # The board.

    @property
    def buttons(self) -> Buttons:
        sheets = {id_: [offer.action for offer in offers] for id_, offers in self.sheets.items()}
        return Buttons(FORM, sheets, {id_: offer.action for id_, offer in self.taps.items()})

    @cached_property
    def taps(self) -> dict[str, Offer]:
        bench = self.bench
        if self.aiming:
            return self.aiming.taps()
        if self.doing and self.verb == "attach":
            return {
                host: Offer(f"Attach to {bench.label(host)}", facts.attach, (self.subject, host))
                for host in facts.hosts(bench, self.subject, self.doing.early)
            }
        return {each: Offer(f"Change {each}", begin, ("change", each)) for each in bench.players}

    @cached_property
    def sheets(self) -> dict[str, list[Offer]]:
        if self.is_waiting:
            return {}
        return {obj.id: list(self._sheet(obj)) for obj in self.bench.end.in_order()}

    def _sheet(self, obj: GameObject) -> Iterator[Offer]:
        bench, id_ = self.bench, obj.id
        if obj.kind in (Kind.EFFECT, Kind.EMBLEM):
            yield Offer("Remove it", facts.remove, (id_,))
            return
        if obj.zone is Zone.HAND:
            yield from self._casts(obj)
        elif obj.zone is Zone.BATTLEFIELD:
            yield from self._abilities(obj)
        elif obj.zone is Zone.STACK and not obj.resolving:
            yield Offer("Other targets", announcing.retarget, (id_,))
        if first := next(iter(asking.asks_about(bench, id_)), None):
            yield Offer(asking.QUESTIONS[first].format("it"), asking.put, (first, id_))
        if obj.kind is Kind.CARD:
            yield Offer("Name it…" if obj.hidden else "Swap it…", begin, ("swap", id_))
        # The choice of targets is in the past, so only a fact that held then can bear on it.
        chosen = bench.state.asking
        early = bool(chosen and chosen.ask in ("choice", "ward") and self._may_be_early(obj))
        yield Offer("Move or change…", begin, ("change", id_, early))

    def _casts(self, obj: GameObject) -> Iterator[Offer]:
        card = self.bench.cards.get(obj.name) if obj.name else None
        faces = castable_faces(card) if card else [None] if obj.name else []
        for face in faces if obj.kind is Kind.CARD else ():
            name = face or self.bench.name(obj.id)
            label = f"Cast {name}" if len(faces) > 1 else "Cast it"
            yield Offer(label, announcing.cast, (obj.id, face))

    def _abilities(self, obj: GameObject) -> Iterator[Offer]:
        source = self.bench.game.entities[obj.id]
        for index, ability in enumerate(usable(source)):
            verb = "Trigger" if ability.kind == "triggered" else "Activate"
            words = shorten(worded(ability.words, source), 70, placeholder="…")
            yield Offer(f"{verb}: {words}", announcing.use, (obj.id, index))

    # The dock, which stays in view.

    @property
    def prompt(self) -> str:
        if self.aiming:
            return self.aiming.prompt
        if self.verb == "attach":
            return f"Tap what {self.name} is attached to."
        if self.unresolved:
            return self.unresolved.text
        if self.bench.state.before == self.bench.state.record:
            return "What if…? Tap a card to swap it or change it."
        if (obj := self.bench.resolving) and not self._is_about_a_change:
            state, name = self.bench.state, sentence_case(self.bench.name(obj.id))
            so_far = state.note if state.about == obj.id else f"{name} is resolving."
            return f"{so_far} Carry out the rest yourself, then finish."
        return ""

    @property
    def _is_about_a_change(self) -> bool:
        """Then what is resolving is doing its job, and the dock needn't take up room for it."""
        asked = self.bench.state.asking
        return asked is not None and asked.ask == "change"

    @cached_property
    def choices(self) -> list[Group]:
        if self.aiming:
            return list(self.aiming.groups())
        offers = resolving.offers(self.bench, self.unresolved)
        return [Group("", [*offers, *self._arrival_triggers()])]

    def _arrival_triggers(self) -> Iterator[Offer]:
        obj = self.bench.end.objects.get(self.bench.state.about)
        if obj and obj.zone is Zone.BATTLEFIELD and obj.came_from and not self.doing:
            source = self.bench.game.entities[obj.id]
            for index, ability in enumerate(usable(source)):
                if triggers_on_entering(ability) and targets(ability):
                    label = f"Put {self.bench.name(obj.id)}’s trigger on the stack"
                    yield Offer(label, announcing.use, (obj.id, index))

    @cached_property
    def dock(self) -> list[Offer]:
        bench = self.bench
        if self.aiming:
            return self.aiming.buttons()
        if self.verb == "attach":
            return [Offer("Leave it", stop)]
        if self.unresolved:
            return [Offer("Not yet", stop)]
        if bench.resolving:
            return [Offer("Finish", resolving.finish, primary=True)]
        return [
            Offer(f"Resolve {bench.name(obj.id)}", resolving.resolve, (obj.id,), primary=True)
            for obj in bench.stack[:1]
        ]

    @property
    def what_if(self) -> list[Offer]:
        state = self.bench.state
        if state.before is None:
            return [Offer("What if…?", comparing.compare_from_here)]
        back = [Offer("Put it back", comparing.put_back)] if state.before != state.record else []
        return [*back, Offer("Stop comparing", comparing.stop_comparing)]

    # The panel for changing one object or player.

    @cached_property
    def panel(self) -> list[Group]:
        if self.verb != "change":
            return []
        obj = self.bench.end.objects.get(self.subject)
        groups = self._of_object(obj) if obj else self._of_player(self.subject)
        return [group for group in groups if group.offers]

    def _of_player(self, name: str) -> Iterator[Group]:
        bench = self.bench
        steps = (-5, -1, 1, 5)
        yield Group("Life", [Offer(f"{n:+}", facts.gain_life, (name, n)) for n in steps])
        yield Group("Give a token", [Offer(t, facts.add_token, (t, name)) for t in facts.TOKENS])
        table = [Offer(f"Sit in {name}’s seat", _sit, (name,))]
        if not bench.stack:
            table.append(Offer(f"Go to {name}’s next turn", facts.next_turn, (name,)))
        newcomer = next((each for each in _NEWCOMERS if each not in bench.players), None)
        if newcomer and len(bench.players) < _MOST_PLAYERS and not bench.excerpt.game.tags:
            table.append(Offer("Add a player", facts.seat, (newcomer,)))
        yield Group("The game", table)

    def _of_object(self, obj: GameObject) -> Iterator[Group]:
        bench, id_ = self.bench, obj.id
        if obj.zone in _MOVABLE_FROM or (obj.resolving and obj.kind is Kind.CARD):
            zones = (
                zone for zone in facts.PLACES if zone is not obj.zone and self._fits(obj, zone)
            )
            moves = [Offer(zone.capitalize(), facts.move, (id_, zone)) for zone in zones]
            if obj.zone is Zone.BATTLEFIELD:
                moves.append(Offer("Exile and back", facts.flicker, (id_,)))
            yield Group("Move it now to", moves)
        if obj.zone is Zone.BATTLEFIELD:
            yield Group("Combat", list(self._combat(obj)))
            yield from self._of_permanent(obj)
        elif obj.zone is Zone.STACK:
            offers = [] if obj.resolving else [Offer("Counter it", resolving.counter, (id_,))]
            offers += (Offer(f"{p} copies it", announcing.copy, (id_, p)) for p in bench.players)
            yield Group("On the stack", offers)
        elif obj.zone in _MOVABLE_FROM:
            yield Group("Use it from there", [*self._casts(obj), *self._abilities(obj)])
        others = (
            each
            for each in bench.players
            if each != obj.owner and obj.kind in (Kind.CARD, Kind.TOKEN)
        )
        rewrites = [Offer(f"It was {each}’s", facts.give, (id_, each)) for each in others]
        yield Group("All along", [*rewrites, Offer("It was never there", facts.remove, (id_,))])

    def _fits(self, obj: GameObject, zone: Zone) -> bool:
        traits = self.bench.game.entities[obj.id].traits
        return zone is not Zone.BATTLEFIELD or not traits & {"instant", "sorcery"}

    def _may_be_early(self, obj: GameObject) -> bool:
        bench = self.bench
        permanent = obj.zone is Zone.BATTLEFIELD
        return permanent and bench.excerpt.has_events and bool(facts.was_there(bench, obj.id))

    def _combat(self, obj: GameObject) -> Iterator[Offer]:
        bench, it = self.bench, self.bench.game.entities[obj.id]
        if "creature" not in it.traits or obj.attacking or obj.blocking or bench.stack:
            return
        if it.controller == bench.end.turn.player and bench.end.step != "declare-blockers":
            opponents = (each for each in bench.players if each != it.controller)
            yield from (Offer(f"Attack {p}", facts.attack, (obj.id, p)) for p in opponents)
        for other in bench.end.in_order():
            if other.attacking and other.attacking == it.controller:
                yield Offer(f"Block {bench.label(other.id)}", facts.block, (obj.id, other.id))

    def _of_permanent(self, now: GameObject) -> Iterator[Group]:
        bench, id_, early = self.bench, now.id, bool(self.doing and self.doing.early)
        if self._may_be_early(now):
            times = {"From now": False, "From the start": True}
            offers = [Offer(k, begin, ("change", id_, v), v == early) for k, v in times.items()]
            yield Group("The facts below hold", offers)
        obj, it = facts.subject(bench, id_), bench.game.entities[id_]
        card = bench.cards.get(obj.name) if obj.name else None
        verb = "untap" if obj.tapped else "tap"
        offers = [Offer(f"{verb.capitalize()}ped", facts.tap, (id_, verb))]
        others = (each for each in bench.players if each != obj.controller)
        offers += (Offer(f"{each} controls it", facts.control, (id_, each)) for each in others)
        if obj.attached_to or it.traits & {"Aura", "Equipment", "Fortification"}:
            offers.append(Offer("Attach it to…", begin, ("attach", id_, early)))
        if obj.attached_to:
            offers.append(Offer("Unattached", facts.unattach, (id_,)))
        if card and card.layout == "transform":
            offers.append(Offer("Transformed", facts.transform, (id_,)))
        yield Group("State", offers)
        held = [kind for kind, _, _ in obj.counters]
        kinds = dict.fromkeys((*_COUNTERS, *held))
        yield Group("Add a counter", [Offer(k, facts.count, (id_, k, 1)) for k in kinds])
        less = [Offer(f"{k} (has {obj.count(k)})", facts.count, (id_, k, -1)) for k in held]
        yield Group("Remove a counter", less)
        if has_a_chosen_color(it) and not now.chosen("color"):
            colors = [Offer(c.capitalize(), facts.choose_color, (id_, c)) for c in COLORS.values()]
            yield Group("Its chosen colour", colors)


def _sit(bench: Bench, name: str) -> State:
    return replace(bench.state, viewpoint=name, doing=None)
