"""Everything that can be tapped in one state of the lab."""

from collections.abc import Iterator
from functools import cached_property
from textwrap import shorten

from msgspec.structs import replace

from quiz.boards.options import Buttons
from quiz.boards.pieces import sentence_case
from quiz.lab import announcing, asking, comparing, deciding, facts, playing
from quiz.lab.announcing import Announcing
from quiz.lab.bench import Bench, Group, Offer, begin, stop, worded
from quiz.lab.deciding import Deciding
from quiz.lab.finder import castable_faces
from quiz.lab.state import State
from records.log import STEP_NAMES
from rules.cards import COLORS
from rules.game.position import GameObject, Kind, Zone
from rules.play import vouching
from rules.play.choices import has_a_chosen_color, usable

FORM = "moves"
_COUNTERS = ("+1/+1", "-1/-1", "hexproof", "flying")
_NEWCOMERS = ("Noor", "Nils")
_MOST_PLAYERS = 4
_STEPS = ("upkeep", "precombat-main", "beginning-of-combat", "end")
_MOVABLE_FROM = (*facts.PLACES, Zone.LIBRARY, Zone.COMMAND)


class Menus:
    def __init__(self, bench: Bench) -> None:
        self.bench, self.doing = bench, bench.state.doing
        self.verb = self.doing.verb if self.doing else None
        self.subject = self.doing.subject if self.doing else ""
        self.name = sentence_case(bench.label(self.subject))
        self.is_waiting = self.verb in ("aim", "attach", "decide")  # for one kind of tap alone
        self.aiming = Announcing(bench, self.subject) if self.verb == "aim" else None
        played = bench.waiting
        self.deciding = (
            Deciding(bench, played, played.decision) if played and played.decision else None
        )

    def offers(self) -> Iterator[Offer]:
        yield from (*self.taps.values(), self.close, *self.what_if)
        for group in (*self.choices, *self.panel):
            yield from group.offers
        yield from self.dock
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
        players = () if self.is_waiting else bench.players
        return {each: Offer(f"Change {each}", begin, ("change", each)) for each in players}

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
            yield from self._combat(obj)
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
        if obj.kind is Kind.CARD and "land" in self.bench.game.entities[obj.id].traits:
            yield Offer("Play it", facts.play_land, (obj.id,))

    def _abilities(self, obj: GameObject, *, triggered: bool = False) -> Iterator[Offer]:
        source = self.bench.game.entities[obj.id]
        for index, ability in enumerate(usable(source)):
            if (ability.kind == "triggered") == triggered:
                words = shorten(worded(ability.words, source), 70, placeholder="…")
                verb = "Trigger" if triggered else "Activate"
                yield Offer(f"{verb}: {words}", announcing.use, (obj.id, index))

    # The dock, which stays in view.

    @property
    def prompt(self) -> str:
        if self.aiming:
            return self.aiming.prompt
        if self.verb == "attach":
            return f"Tap what {self.name} is attached to."
        if self.deciding:
            return self.deciding.decision.text
        if self.verb == "stuck":
            return self.bench.state.note
        if self.bench.state.before == self.bench.state.record:
            return "What if…? Tap a card to swap it or change it."
        if (obj := self.bench.resolving) and not self._is_about_a_change:
            state, name = self.bench.state, sentence_case(self.bench.name(obj.id))
            so_far = state.note if state.about == obj.id or state.last else f"{name} is resolving."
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
        if self.deciding:
            return [self.deciding.group]
        return [Group("", list(deciding.by_hand(self.bench, self.subject)))] * (
            self.verb == "stuck"
        )

    @cached_property
    def dock(self) -> list[Offer]:
        bench = self.bench
        if self.aiming:
            return self.aiming.buttons()
        if self.verb == "attach":
            return [Offer("Leave it", stop)]
        if self.verb in ("decide", "stuck"):
            more = len(bench.state.plan) > (self.verb == "decide")
            return [Offer("Stop here" if more else "Not yet", playing.give_up)]
        if bench.resolving:
            return [Offer("Finish", deciding.finish, primary=True)]
        if bench.state.plan:
            return [
                Offer("Go on", playing.go_on, primary=True),
                Offer("Stop here", playing.give_up),
            ]
        return list(self._plays())

    def _plays(self) -> Iterator[Offer]:
        """The next thing that the rules do and, if there is more to come, all of it."""
        bench, until = self.bench, asking.how_far(self.bench)
        first = bench.played("priority")
        unsettled = bool(first.events or first.decision)
        if unsettled and until != "priority":
            yield Offer("Next step", playing.play, ("priority",))
        elif bench.stack:
            label = f"Resolve {bench.name(bench.stack[0].id)}"
            yield Offer(label, playing.play, ("resolved",), primary=True)
        if unsettled or len(bench.stack) > 1 or until not in ("priority", "empty-stack"):
            is_first = unsettled or not bench.stack
            yield Offer("Play it out", playing.play, (until,), primary=is_first)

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
        newcomer = next((each for each in _NEWCOMERS if each not in bench.players), None)
        if newcomer and len(bench.players) < _MOST_PLAYERS and not bench.excerpt.game.tags:
            table.append(Offer("Add a player", facts.seat, (newcomer,)))
        yield Group("The game", table)
        steps_ahead = () if bench.resolving else _STEPS
        offers = [Offer(STEP_NAMES[it].capitalize(), playing.play, (it,)) for it in steps_ahead]
        yield Group("Play on to the next", offers)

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
            yield from self._of_permanent(obj)
        elif obj.zone is Zone.STACK:
            may = not obj.resolving and vouching.countering(bench.game, id_, bench.why)
            offers = [Offer("Counter it", deciding.counter, (id_,))] if may else []
            offers += (Offer(f"{p} copies it", announcing.copy, (id_, p)) for p in bench.players)
            yield Group("On the stack", offers)
        elif obj.zone in _MOVABLE_FROM:
            yield Group("Use it from there", [*self._casts(obj), *self._abilities(obj)])
        if obj.zone in _MOVABLE_FROM:
            yield Group(
                "If the engine misses a trigger", list(self._abilities(obj, triggered=True))
            )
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
        if "creature" in it.traits and not obj.attacking and not obj.blocking:
            move = facts.attack if it.controller == bench.end.turn.player else facts.block
            for whom, label in facts.opposing(bench, it.controller).items():
                yield Offer(label, move, (obj.id, whom))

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
