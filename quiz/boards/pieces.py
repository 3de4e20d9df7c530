"""One object as it is drawn: its frame, what it says, and the labels that lie on it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from quiz.boards.options import Action, Mark
from records.log import title
from rules.cards import COLORS, Card, CardSource, Face
from rules.game.position import Choice, GameObject, Kind, Position, Ref, Zone
from rules.overview import Overview
from rules.ruling import Ruling

_NO_CARD = (Kind.ABILITY, Kind.EFFECT, Kind.EMBLEM)
_REMINDER = re.compile(r" ?\([^()]*\)")
_CHOICES = {"x": "X = {}", "cost": "Paid: {}", "mode": "Mode: {}", "hidden": "A secret choice"}


class Label(NamedTuple):
    text: str
    kind: str = "plain"  # a CSS class


class Link(NamedTuple):
    """From something on the stack to one of its targets."""

    number: int
    name: str
    anchor: str | None  # None: it is no longer on the board
    note: str


@dataclass(slots=True, kw_only=True)
class Spot:
    """What a player and an object have in common: they can be targeted, picked and marked."""

    id: str
    anchor: str
    name: str
    labels: list[Label] = field(default_factory=list)
    granted: tuple[tuple[str, str], ...] = ()  # abilities, and where they came from
    lost: tuple[str, ...] = ()
    numbers: list[int] = field(default_factory=list)  # of the links that point here
    marks: list[Mark] = field(default_factory=list)
    pickable: bool = False
    picked: bool = False
    actions: Sequence[Action] = ()
    tap: Action | None = None
    active: bool = False  # the line just played is about it

    @property
    def described_by(self) -> str:
        """The ids of what a screen reader should say after its name."""
        parts = {
            "labels": self.labels or self.marks or self.granted or self.lost,
            "rules": isinstance(self, Piece),
        }
        return " ".join(f"{self.anchor}-{name}" for name, shown in parts.items() if shown)


@dataclass(slots=True, kw_only=True)
class Piece(Spot):
    frame: str = "colorless"  # a color, gold, land, colorless, back or blank
    colors: str = ""
    cost: str = ""
    type_line: str = ""
    text: str = ""
    size: str = ""  # power and toughness
    tapped: bool = False
    faded: bool = False
    token: bool = False
    faces: tuple[Face, ...] = ()  # as printed
    wording: str = ""  # whose words the text is
    whose: str = ""
    controller: str | None = None
    links: list[Link] = field(default_factory=list)
    layers: Ruling | None = None  # how it comes to be what it is
    attachments: list[Piece] = field(default_factory=list)

    @property
    def is_land(self) -> bool:
        return "Land" in self.type_line and "Creature" not in self.type_line


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def counter_label(kind: str, count: int) -> Label:
    return Label(f"{count} {kind}" if kind[:1].isalpha() else f"{count} × {kind}", "counter")


def name_of(ref: Ref, position: Position) -> str:
    """A player, or an object as it was in that life."""
    seen = position.last_seen(ref)
    return title(seen.objects[ref.id]) if seen else ref.id


def piece(
    obj: GameObject, anchor: str, position: Position, now: Overview | None, cards: CardSource
) -> Piece:
    drawn = Piece(
        id=obj.id,
        anchor=anchor,
        name=sentence_case(title(obj)),
        labels=_labels(obj, position),
        tapped=obj.tapped,
        token=obj.kind in (Kind.TOKEN, Kind.COPY),
        controller=obj.controller,
        whose=_whose(obj),
    )
    if obj.kind in _NO_CARD:
        _draw_ability(drawn, obj, cards)
    else:
        _draw_card(drawn, obj, now, cards)
    return drawn


def _draw_ability(drawn: Piece, obj: GameObject, cards: CardSource) -> None:
    source = obj.source
    card = cards.get(source.name) if source and source.name else None
    face = card.face(source.face) if card and source else None
    drawn.type_line = sentence_case(f"{obj.ability_kind or ''} {obj.kind}".strip())
    drawn.text = obj.text or ""
    drawn.frame = _frame(face.colors, face.type_line) if face else "blank"
    drawn.wording = "As the record words it." if obj.text else "The record doesn't give its text."
    if card and not obj.text:
        drawn.faces = card.faces
        drawn.wording += f" Its source is shown. {_wording(card)}"


def _draw_card(drawn: Piece, obj: GameObject, now: Overview | None, cards: CardSource) -> None:
    card = cards.get(obj.name) if obj.name else None
    face = (card.face(obj.face) or card.faces[0]) if card else Face("", colors=None)
    stated_types = " ".join(sorted(obj.types or ())).title()
    drawn.type_line = (now and now.type_line) or face.type_line or stated_types
    if card and card.layout == "split" and (obj.fused or obj.zone is not Zone.STACK):
        drawn.name = card.name
        halves = (f"{half.name} {half.mana_cost}: {half.text or ''}" for half in card.faces)
        face = replace(face, mana_cost="", text="\n".join(halves))
    drawn.cost = face.mana_cost
    drawn.text = _REMINDER.sub("", face.text or "").strip()  # the sheet has all of it
    colors = face.colors  # None if they aren't known, which is not the same as colorless
    if now and (now.colors or colors is not None):
        colors = frozenset(now.colors)
    drawn.frame = _frame(colors, drawn.type_line)
    if colors is not None:
        drawn.colors = " and ".join(each for each in COLORS.values() if each in colors)
        drawn.colors = drawn.colors or "colorless"
    if now and now.printed_size is not None:
        drawn.size = now.printed_size
    elif now and now.power is not None and now.toughness is not None:
        drawn.size = f"{now.power}/{now.toughness}"
    elif obj.pt:
        drawn.size = f"{obj.pt[0]}/{obj.pt[1]}"
    elif face.power and "Creature" in drawn.type_line:
        drawn.size = "?/?" if obj.zone is Zone.BATTLEFIELD else f"{face.power}/{face.toughness}"
    if card:
        drawn.faces, drawn.wording = card.faces, _wording(card)
    elif obj.name and not drawn.token:
        drawn.wording = "This card isn't in the card data."
    elif obj.hidden:
        drawn.name, drawn.frame = "Hidden card", "back"
    else:
        drawn.wording = "The record doesn't give its text."
    if now and now.face_down:
        drawn.name, drawn.frame, drawn.cost, drawn.text = "Face down", "back", "", ""
    if now and now.phased_out:
        drawn.faded = True
        drawn.labels.insert(0, Label("Phased out"))


def _frame(colors: frozenset[str] | None, type_line: str) -> str:
    if colors:
        return next(iter(colors)) if len(colors) == 1 else "gold"
    return "land" if "Land" in type_line else "blank" if colors is None else "colorless"


def _wording(card: Card) -> str:
    if not card.summary:
        return "Oracle text."
    return "Our summary, not Oracle text." + (" It leaves something out." if card.abridged else "")


def _whose(obj: GameObject) -> str:
    if obj.owner and obj.controller in (None, obj.owner):
        return f"{obj.owner}'s."
    owner = f"Owned by {obj.owner}" if obj.owner else "Owner not stated"
    return f"{owner}, controlled by {obj.controller}." if obj.controller else f"{owner}."


def _labels(obj: GameObject, position: Position) -> list[Label]:
    labels = []
    if obj.kind is Kind.TOKEN:
        labels.append(Label("Token copy" if obj.copying else "Token"))
    elif obj.copying and obj.copying.own_name:
        labels.append(Label(f"{obj.copying.own_name}, as a copy"))
    if obj.resolving:
        labels.append(Label("Resolving", "strong"))
    if obj.tapped:
        labels.append(Label("Tapped"))
    if obj.attacking:
        defender = position.objects.get(obj.attacking)
        labels.append(Label(f"Attacks {title(defender) if defender else obj.attacking}", "combat"))
    labels += (Label(f"Blocks {name_of(ref, position)}", "combat") for ref in obj.blocking)
    labels += (counter_label(kind, count) for kind, count, _ in obj.counters)
    if obj.damage:
        labels.append(Label(f"{obj.damage} damage", "damage"))
    if obj.attached_to:
        labels.append(Label(f"On {name_of(obj.attached_to, position)}"))
    if obj.exiled_with and (holder := position.objects.get(obj.exiled_with)):
        labels.append(Label(f"With {title(holder)}"))
    labels += (Label(f"Goaded by {player}") for player in obj.goaded_by)
    labels += (Label(_choice(choice, position)) for choice in obj.choices)
    return labels


def _choice(choice: Choice, position: Position) -> str:
    value = name_of(choice.value, position) if isinstance(choice.value, Ref) else choice.value
    chose = f"{choice.chooser} chose" if choice.chooser else "Chosen"
    wording = _CHOICES.get(choice.kind)
    return wording.format(value) if wording else f"{chose}: {value}"
