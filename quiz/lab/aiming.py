"""The modes, costs and targets that a spell or ability has, and those that it still needs."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from msgspec.structs import replace

from quiz.lab.bench import Bench, worded
from records import statements as s
from records.editing import written
from records.requests import ask
from records.transcribing import transcribe
from records.writing import quote
from rules.abilities.ability import Stackable
from rules.game import events as e
from rules.game.position import Kind
from rules.play import vouching
from rules.play.choices import announcement, usable
from rules.state.entity import Entity


class Aiming:
    """A spell or ability as it was announced, which may be before the end of the record."""

    def __init__(self, bench: Bench, id_: str) -> None:
        self.bench, self.id = bench, id_
        self.obj, self.name = bench.end.objects[id_], bench.name(id_)
        self.game = bench.game_at(bench.excerpt.announced(self.obj))
        self.then = self.game.position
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


def targeting(aiming: Aiming, chosen: Iterable[tuple[str, int | None]]) -> str:
    """The record, with these as its targets and their shares."""
    rows = [
        f"{written(aiming.obj)} target "
        + (written(obj) if (obj := aiming.then.objects.get(each)) else quote(each))
        + ("" if amount is None else f" amount {amount}")
        for each, amount in chosen
    ]
    return aiming.bench.excerpt.reannounced(aiming.obj, s.Targeting, rows)


def refitted(bench: Bench, id_: str) -> Bench:
    """With as many of another card's targets as this one has room for."""
    aiming = Aiming(bench, id_)
    needed, old = aiming.announcement, [(each.ref.id, each.amount) for each in aiming.targets]
    if needed.unread or (needed.divides and aiming.undivided == 0):
        return bench
    room = 0 if needed.divides else sum(slot.most for slot in needed.slots)
    kept = [(who, None) for place, (who, _) in enumerate(old) if place < room]
    return (
        bench if kept == old else bench.then(replace(bench.state, record=targeting(aiming, kept)))
    )


def activation(bench: Bench, source: Entity, ability: Stackable, id_: str) -> list[str]:
    """The lines that put an ability on the stack, and pay for it."""
    words, player = worded(ability.words, source), source.controller or bench.players[0]
    new = e.CreateAbility(id_, ability.kind, source.id, words, player)
    return transcribe(bench.end, (new, *vouching.paying(bench.game, source, ability, id_)))


def reactivated(bench: Bench, lines: Sequence[s.Line]) -> list[str] | None:
    """For an ability whose source was swapped, the new card's first. None for any other lines."""
    first = lines[0].statement
    if not isinstance(first, s.NewAbility) or first.text is not None:
        return None
    source, triggered = bench.game.entities[first.source.id], first.kind == "triggered"
    if source.base.unknown is not None:
        return None
    ability = next((it for it in usable(source) if (it.kind == "triggered") == triggered), None)
    if ability is None:
        return []
    new, *costs = activation(bench, source, ability, first.id)
    return [new, *(line.text for line in lines if type(line.statement) is s.Targeting), *costs]
