"""Putting a spell or ability on the stack, and choosing its modes, costs and targets."""

from collections.abc import Iterator
from functools import cached_property

from msgspec.structs import replace

from quiz.lab import facts
from quiz.lab.bench import Bench, Group, Offer, stop
from quiz.lab.choices import announcement, usable, worded
from quiz.lab.state import Doing, State
from records import statements as s
from records.editing import written
from records.requests import ask
from records.writing import quote, write_line
from rules.abilities.ability import Modes
from rules.abilities.actions import Action
from rules.abilities.instructions import FREE, Do
from rules.abilities.terms import Referent
from rules.game.events import Cause
from rules.game.position import Kind, Zone
from rules.state.game import Game

_MOST_X = 30
_PAID_WITH_ITSELF = {Action.SACRIFICE: Zone.BATTLEFIELD, Action.DISCARD: Zone.HAND}


class Aiming:
    """A spell or ability as it was announced, which may be before the end of the record."""

    def __init__(self, bench: Bench, id_: str) -> None:
        self.bench, self.id = bench, id_
        self.obj, self.name = bench.end.objects[id_], bench.name(id_)
        self.then = bench.excerpt.replay.at(bench.excerpt.announced(self.obj))
        self.game = Game(self.then, bench.cards)
        self.announcement = announcement(self.game, id_)
        self.targets = () if self.obj.targets_inherited else self.obj.targets
        self.slot = self.announcement.slot_of(len(self.targets))  # the one that the next tap is for

    @property
    def undivided(self) -> int | None:
        total = self.announcement.to_divide
        return None if total is None else total - sum(each.amount or 0 for each in self.targets)

    @property
    def is_complete(self) -> bool:
        needed = self.announcement
        if needed.needs_modes or needed.unread or (needed.has_x and not self.obj.chosen("x")):
            return False
        if needed.divides:
            return self.undivided is not None and self.undivided <= 0 and bool(self.targets)
        may_add = needed.costs or (needed.modes and needed.modes.most > needed.modes.least)
        return self.slot is None and (bool(self.targets) or not may_add)

    @property
    def prompt(self) -> str:
        if self.announcement.needs_modes:
            return f"Choose the modes of {self.name}."
        if self.announcement.has_x and not self.obj.chosen("x"):
            return f"Choose X for {self.name}."
        if self.announcement.divides:
            left = "" if self.undivided is None else f" {self.undivided} left."
            return f"Divide {self.name}: tap a target once for each point.{left}"
        if self.slot is not None:
            words = self.announcement.slots[self.slot].requirement.words
            return f"Tap a target for {self.name}: “{worded(words, self.game.entities[self.id])}”."
        if self.announcement.unread:
            return f"Tap the targets of {self.name}, if it has any."
        return f"Make any choices for {self.name}."

    @cached_property
    def candidates(self) -> list[str]:
        """Illegal ones too: what happens then is worth asking."""
        objects = (obj for obj in self.then.in_order() if obj.id in self.bench.end.objects)
        tangible = (
            o.id for o in objects if not o.hidden and o.kind not in (Kind.EFFECT, Kind.EMBLEM)
        )
        return [*self.bench.players, *tangible]

    @property
    def legal(self) -> tuple[str, ...]:
        index = 0 if self.announcement.divides and self.slot is None else self.slot
        if index is None or self.announcement.needs_modes:
            return ()
        ruling = ask(self.game, {"ask": "options", "object": self.id})
        options = ruling.options or ()
        return options[index] if index < len(options) and not ruling.otherwise else ()

    def taps(self) -> dict[str, Offer]:
        label = self.bench.label
        return {id_: Offer(f"Target {label(id_)}", aim, (self.id, id_)) for id_ in self.candidates}

    def groups(self) -> Iterator[Group]:
        def toggle(label: str, kind: str, value: str) -> Offer:
            return Offer(label, choose, (self.id, kind, value), value in self.obj.chosen(kind))

        if modes := self.announcement.modes:
            source = self.game.source_of(self.game.entities[self.id])
            texts = (worded(mode.words, source) for mode in modes.options)
            offers = [toggle(text, "mode", text) for text in texts]
            # Once they are all chosen, the board needs the room.
            full = len(self.obj.chosen("mode")) >= _most(modes)
            yield Group("Modes", [each for each in offers if each.pressed or not full] or offers)
        if costs := self.announcement.costs:
            yield Group("Pay for", [toggle(cost.capitalize(), "cost", cost) for cost in costs])
        if self.announcement.has_x:
            x = next((each for each in self.obj.chosen("x") if isinstance(each, int)), None)
            first = min(max((x or 0) - 2, 0), _MOST_X)
            numbers = range(first, first + 5)
            yield Group("X", [Offer(str(n), choose, (self.id, "x", n), n == x) for n in numbers])

    def buttons(self) -> list[Offer]:
        again = [Offer("Clear targets", retarget, (self.id,))] if self.targets else []
        enough = len(self.targets) >= sum(slot.least for slot in self.announcement.slots)
        return [Offer("Done", stop, primary=enough and not self.announcement.needs_modes), *again]


def _most(modes: Modes) -> int:
    return max(modes.most, modes.wider[2] if modes.wider else 0)


def _announcing(bench: Bench, state: State, id_: str) -> State:
    """Go on to its choices and targets, if any are left to make."""
    doing = None if Aiming(bench.then(state), id_).is_complete else Doing("aim", id_)
    return replace(state, doing=doing, asking=state.asking if state.before else None)


def cast(bench: Bench, id_: str, face: str | None) -> State:
    obj = bench.end.objects[id_]
    row = f"{written(obj)} cast from {obj.zone}{f' face {quote(face)}' if face else ''}"
    note = f"{obj.owner or 'Its owner'} casts {face or bench.name(id_)}."
    return _announcing(bench, bench.did(bench.excerpt.then(row), note, id_), id_)


def add_and_cast(bench: Bench, name: str, player: str, face: str | None) -> State:
    held = facts.add(bench, name, player, Zone.HAND)
    return cast(bench.then(replace(bench.state, record=held.record)), held.about, face)


def use(bench: Bench, source_id: str, index: int) -> State:
    source, id_ = bench.game.entities[source_id], bench.excerpt.unused_id
    ability, obj = usable(source)[index], source.obj
    player = source.controller or bench.players[0]
    text = quote(worded(ability.words, source))
    rows = [
        f"new ability {id_} {ability.kind} of {written(obj)} {text} "
        f"controller {quote(player)} in stack"
    ]
    cost = ability.cost or FREE
    if cost.symbol is Action.TAP and obj.zone is Zone.BATTLEFIELD and not obj.tapped:
        rows.append(f"{written(obj)} tap by cost:{id_}")
    for action, zone in _PAID_WITH_ITSELF.items():
        if Do(action, what=Referent.SELF) in cost.steps and obj.zone is zone:
            paid = Cause("cost", id_)
            rows += facts.leaving(bench, obj.id, Zone.GRAVEYARD, paid, action.name.lower())
    name = bench.name(source_id)
    note = f"{name} triggers." if ability.kind == "triggered" else f"{player} activates {name}."
    return _announcing(bench, bench.did(bench.excerpt.then(*rows), note, id_), id_)


def copy(bench: Bench, id_: str, player: str) -> State:
    obj, new = bench.end.objects[id_], bench.excerpt.unused_id
    whose = f"{quote(obj.name)} owner" if obj.name else "controller"
    row = f"new copy {new} of {written(obj)} {whose} {quote(player)} in stack by {bench.cause}"
    return bench.did(bench.excerpt.then(row), f"{player} copies {bench.name(id_)}.", new)


def aim(bench: Bench, id_: str, who: str) -> State:
    aiming = Aiming(bench, id_)
    chosen = [(each.ref.id, each.amount) for each in aiming.targets]
    if aiming.announcement.divides:
        shares = dict(chosen)
        chosen = list((shares | {who: (shares.get(who) or 0) + 1}).items())
    else:
        chosen.append((who, None))
    rows = [
        f"{written(aiming.obj)} target "
        + (written(obj) if (obj := aiming.then.objects.get(each)) else quote(each))
        + ("" if amount is None else f" amount {amount}")
        for each, amount in chosen
    ]
    record = bench.excerpt.reannounced(aiming.obj, s.Targeting, rows)
    note = f"{aiming.name} targets {bench.name(who)}."
    return _announcing(bench, bench.did(record, note, id_), id_)


def retarget(bench: Bench, id_: str) -> State:
    obj = bench.end.objects[id_]
    record = bench.excerpt.reannounced(obj, s.Targeting, ())
    return replace(bench.state, record=record, note="", doing=Doing("aim", id_))


def choose(bench: Bench, id_: str, kind: str, value: str | int) -> State:
    """Make a choice or, if it is made already, take it back."""
    aiming = Aiming(bench, id_)
    values = [each for each in aiming.obj.chosen(kind) if isinstance(each, str)]
    modes = aiming.announcement.modes if kind == "mode" else None
    most = _most(modes) if modes else len(values) + 1
    if value in values and not (modes and modes.repeat and len(values) < most):
        texts, note = [quote(each) for each in values if each != value], f"no longer has “{value}”"
    elif isinstance(value, str):
        texts, note = [quote(each) for each in (*values, value)[-most:]], f"has “{value}”"
    else:
        texts, note = [str(value)], f"has X = {value}"
    rows = [
        write_line(line)
        for line in bench.excerpt.announcement(aiming.obj, s.Choose)
        if isinstance(line.statement, s.Choose) and line.statement.chosen.kind != kind
    ]
    rows += (f"{written(aiming.obj)} choose {kind} {text}" for text in texts)
    record = bench.excerpt.reannounced(aiming.obj, s.Choose, rows)
    return bench.did(record, f"{aiming.name} {note.replace('.”', '”')}.", id_, Doing("aim", id_))
