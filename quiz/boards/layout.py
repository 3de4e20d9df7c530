"""A position laid out as a table: who sits where, and which zone each piece lies in."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from quiz.boards.fights import Fight, take_fights
from quiz.boards.options import Buttons, Mark, Pick
from quiz.boards.pieces import (
    Label,
    Link,
    Piece,
    Spot,
    counter_label,
    name_of,
    piece,
    sentence_case,
)
from records.log import STEP_NAMES
from records.requests import ask
from rules.cards import CardSource
from rules.game.position import GameObject, Kind, Player, Position, Ref, Zone
from rules.overview import as_printed, overview
from rules.state.game import Game

_FEW = 3  # a pile this small is open even when nothing points into it
_MOST_TRACED = 30  # permanents: the layers are applied anew for each
_PILES: dict[Zone | None, str] = {
    Zone.HAND: "Hand",
    Zone.GRAVEYARD: "Graveyard",
    Zone.EXILE: "Exile",
    Zone.COMMAND: "Command zone",
    Zone.LIBRARY: "Known in library",
    Zone.ANTE: "Ante",
    Zone.OUTSIDE: "Outside the game",
}


@dataclass(slots=True)
class Pile:
    title: str
    pieces: list[Piece]
    open: bool
    compact: bool  # names only


@dataclass(slots=True, kw_only=True)
class Seat(Spot):
    life: int | None
    library: int | None
    note: str
    permanents: list[Piece] = field(default_factory=list)
    lands: list[Piece] = field(default_factory=list)
    piles: list[Pile] = field(default_factory=list)


@dataclass(slots=True)
class Table:
    moment: str
    opponents: list[Seat]
    you: Seat
    stack: list[Piece]  # top first
    fights: list[Fight]
    unplaced: list[Pile]  # what an excerpt doesn't place
    offered: frozenset[str]  # those that have a checkbox
    as_printed: bool
    crowded: bool  # too much so to show the layers that were asked for


@dataclass(frozen=True, slots=True)
class View:
    """How to look at a position. `present` explains the fields."""

    key: str
    viewpoint: str
    marks: Mapping[Mark, Collection[str]]
    pick: Pick | None
    badges: bool
    active: Collection[str]
    buttons: Buttons | None = None
    layers: bool = False
    as_printed: bool = False


def lay_out(position: Position, cards: CardSource, view: View) -> Table:
    return _Layout(position, cards, view).table()


def _listed(abilities: list[str]) -> str:
    """A label is narrow, so "hexproof from blue, hexproof from black" says "hexproof" once."""
    return re.sub(r"(\w+) (from \w+), \1 (?=from \w+(,|$))", r"\1 \2 and ", ", ".join(abilities))


class _Layout:
    def __init__(self, position: Position, cards: CardSource, view: View) -> None:
        self.position, self.cards, self.view = position, cards, view
        self.now = (as_printed if view.as_printed else overview)(position, cards)
        self.objects = list(position.in_order())
        self.seats = {each.name: self.seat(each, n) for n, each in enumerate(position.players)}
        self.pieces = {
            obj.id: piece(obj, f"{view.key}-o{obj.id[1:]}", position, self.now.get(obj.id), cards)
            for obj in self.objects
        }
        self.spots: dict[str, Spot] = {**self.seats, **self.pieces}

    def table(self) -> Table:
        for spot in self.spots.values():
            self.decorate(spot)
        stack = [self.position.objects[id_] for id_ in reversed(self.position.stack)]
        self.link(stack)
        unplaced = self.place()
        traced = [o for o in self.objects if self.view.layers and o.zone is Zone.BATTLEFIELD]
        crowded = len(traced) > _MOST_TRACED
        if traced and not crowded:
            self.trace(traced)
        names = list(self.seats)
        index = names.index(self.view.viewpoint)
        you = self.seats[self.view.viewpoint]
        opponents = [self.seats[name] for name in names[index + 1 :] + names[:index]]
        # With more players, the middle of the table wouldn't show whose each creature is.
        duel = len(opponents) == 1
        return Table(
            moment=self.moment(),
            opponents=opponents,
            you=you,
            fights=take_fights(self.position, opponents[0].permanents, you.permanents)
            if duel
            else [],
            stack=[self.pieces[obj.id] for obj in stack],
            unplaced=unplaced,
            offered=frozenset(spot.id for spot in self.spots.values() if spot.pickable),
            as_printed=self.view.as_printed,
            crowded=crowded,
        )

    def trace(self, permanents: list[GameObject]) -> None:
        game = Game(self.position, self.cards)
        for obj in permanents:
            self.pieces[obj.id].layers = ask(game, {"ask": "characteristics", "object": obj.id})

    def moment(self) -> str:
        position, turn = self.position, self.position.turn
        parts = (
            f"Turn {turn.number}, {turn.player}" if turn.player else None,
            STEP_NAMES.get(position.step or ""),
            position.day_night,
        )
        return sentence_case(" · ".join(filter(None, parts)))

    def seat(self, player: Player, number: int) -> Seat:
        counters = (("poison", player.poison), *player.counters)
        labels = [counter_label(kind, count) for kind, count in counters if count]
        if player.mana:
            labels.append(Label("Mana " + "".join(f"{{{letter}}}" for letter in player.mana)))
        if player.left:
            labels.append(Label("Out of the game", "combat"))
        notes = {
            "active player": player.name == self.position.turn.player,
            "has priority": player.name == self.position.priority,
        }
        return Seat(
            id=player.name,
            anchor=f"{self.view.key}-p{number}",
            name=player.name,
            labels=labels,
            life=player.life,
            library=player.library,
            note=", ".join(note for note, holds in notes.items() if holds),
        )

    def decorate(self, spot: Spot) -> None:
        view, pick = self.view, self.view.pick
        spot.marks = [mark for mark in Mark if spot.id in view.marks.get(mark, ())]
        spot.active = spot.id in view.active
        if view.buttons:
            spot.actions = view.buttons.on_sheet.get(spot.id, ())
            spot.tap = view.buttons.on_tap.get(spot.id)
        if view.badges and (now := self.now.get(spot.id)):
            by_origin: defaultdict[str, list[str]] = defaultdict(list)
            for ability, origin in now.granted:
                by_origin[origin].append(ability)
            spot.granted = tuple((_listed(each), origin) for origin, each in by_origin.items())
            spot.lost = tuple(ability.replace("~", spot.name) for ability in now.lost)
        if pick:
            obj = self.position.objects.get(spot.id)
            tangible = obj is None or not (obj.hidden or obj.kind in (Kind.EFFECT, Kind.EMBLEM))
            spot.pickable = tangible if pick.among is None else spot.id in pick.among
            spot.picked = spot.pickable and spot.id in pick.selected

    def link(self, stack: list[GameObject]) -> None:
        """Number from the bottom, so that a response doesn't renumber what is under it."""
        numbers: dict[str, int] = {}
        for obj in reversed(stack):
            for ref, amount in obj.targets:
                number = numbers.setdefault(ref.id, len(numbers) + 1)
                spot = self.spots.get(ref.id)
                notes = [] if amount is None else [f"for {amount}"]
                # Whether a card is still the object targeted is often the question itself.
                if self.view.badges and self.has_moved(ref):
                    notes.append("has changed zones since" if spot else "gone")
                    spot = None
                if spot and number not in spot.numbers:
                    spot.numbers.append(number)
                anchor = spot.anchor if spot else None
                link = Link(number, name_of(ref, self.position), anchor, ", ".join(notes))
                self.pieces[obj.id].links.append(link)

    def has_moved(self, ref: Ref) -> bool:
        return ref.id not in self.seats and self.position.find(ref) is None

    def controller(self, obj: GameObject) -> str | None:
        now = self.now.get(obj.id)
        return (now.controller if now else None) or obj.controller

    def host(self, obj: GameObject) -> GameObject | None:
        """The permanent that it is drawn under: one that isn't itself tucked away."""
        host = self.position.find(obj.attached_to) if obj.attached_to else None
        return host if host and host.zone is Zone.BATTLEFIELD and not host.attached_to else None

    def place(self) -> list[Pile]:
        """Put each piece in its seat, and return the piles that belong to none."""
        piles: defaultdict[tuple[str | None, str], list[Piece]] = defaultdict(list)
        for obj in self.objects:
            drawn = self.pieces[obj.id]
            if obj.zone is Zone.BATTLEFIELD:
                self.place_permanent(obj, piles[None, "Battlefield, controller not stated"])
            elif obj.kind is Kind.EFFECT:
                piles[obj.controller, "Effects"].append(drawn)
            elif obj.zone is None:
                piles[None, "Zone not stated"].append(drawn)
            elif obj.zone is not Zone.STACK and not (obj.hidden and obj.zone is Zone.LIBRARY):
                unowned = "" if obj.owner else ", owner not stated"
                piles[obj.owner, _PILES[obj.zone] + unowned].append(drawn)
        order = [*_PILES.values(), "Effects"]
        for seat in self.seats.values():
            seat.piles = [
                self.pile(title, piles[seat.id, title], seat.id == self.view.viewpoint)
                for title in order
                if piles[seat.id, title]
            ]
        return [
            Pile(title, pieces, open=True, compact=False)
            for (owner, title), pieces in piles.items()
            if owner is None and pieces
        ]

    def place_permanent(self, obj: GameObject, unplaced: list[Piece]) -> None:
        drawn, controller = self.pieces[obj.id], self.controller(obj)
        if host := self.host(obj):
            self.pieces[host.id].attachments.append(drawn)
            if controller and controller != self.controller(host):
                drawn.labels.append(Label(f"{controller}'s"))
            return
        if controller and obj.owner and controller != obj.owner:
            drawn.labels.append(Label(f"{obj.owner} owns it"))
        if seat := self.seats.get(controller or ""):
            (seat.lands if drawn.is_land else seat.permanents).append(drawn)
        else:
            unplaced.append(drawn)

    def pile(self, title: str, pieces: list[Piece], yours: bool) -> Pile:
        hand = title == _PILES[Zone.HAND]
        matters = any(each.numbers or each.marks or each.pickable or each.active for each in pieces)
        matters |= any(each.tap or each.actions for each in pieces)
        small = len(pieces) <= _FEW and title != _PILES[Zone.LIBRARY]
        compact = not hand or len(pieces) > _FEW
        return Pile(title, pieces, open=matters or small or (hand and yours), compact=compact)
