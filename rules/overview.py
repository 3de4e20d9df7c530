"""Current characteristics in plain words, for a board to show."""

from dataclasses import dataclass

from rules.abilities.ability import Keyword
from rules.abilities.continuous import CantBeCountered, CantBeTargeted
from rules.abilities.terms import Aspect, Measure
from rules.cards import COLORS, CardSource
from rules.game.position import Position
from rules.state import measuring, values
from rules.state.entity import Entity, Held
from rules.state.game import Game
from rules.state.scope import Scope
from rules.state.targeting import shields
from rules.text.plain import readable
from rules.text.vocabulary import EVERY_CREATURE_TYPE
from rules.truth import presumed

_TYPE_ORDER = ("kindred", "enchantment", "artifact", "land", "creature", "planeswalker", "battle")


@dataclass(frozen=True, slots=True)
class Overview:
    name: str | None
    type_line: str
    colors: tuple[str, ...]
    power: int | None  # None if it has none, or if that isn't known
    toughness: int | None
    controller: str | None
    granted: tuple[tuple[str, str], ...]  # each ability that it has from elsewhere, and whence
    lost: tuple[str, ...]
    phased_out: bool
    face_down: bool
    printed_size: str | None = None  # only from `as_printed`; it may hold a "*"


def overview(position: Position, cards: CardSource) -> dict[str, Overview]:
    """By id or player name. What is only in doubt is shown as it would be without the doubt."""
    game = Game(position, cards)
    return {key: _of(it, game) for key, it in game.entities.items()}


def as_printed(position: Position, cards: CardSource) -> dict[str, Overview]:
    """The objects before any layer applies (CR 613.1), and with the record's controllers."""
    game = Game(position, cards)
    return {key: _printed(it, cards) for key, it in game.entities.items() if not it.is_player}


def _printed(it: Entity, cards: CardSource) -> Overview:
    obj, hidden = it.obj, it.base.face_down
    card = cards.get(obj.name) if obj.name else None
    face = (card.face(obj.face) or card.faces[0]) if card else None
    if hidden:
        type_line, colors, size = "Face down", frozenset[str](), ""
    elif face:
        type_line, colors = face.type_line, face.colors or frozenset()
        size = f"{face.power}/{face.toughness}" if face.power else ""
    else:  # a token has what the effect that made it gave it
        colors = it.base.traits
        types = " ".join(each for each in _TYPE_ORDER if each in it.base.traits).title()
        type_line = it.base.type_line or types
        numbers = [n for n in (it.base.power, it.base.toughness) if isinstance(n, int)]
        size = "{}/{}".format(*numbers) if len(numbers) == 2 else ""
    return Overview(
        name=obj.name,
        type_line=type_line,
        colors=tuple(color for color in COLORS.values() if color in colors),
        power=None,
        toughness=None,
        controller=None,
        granted=(),
        lost=(),
        phased_out=it.phased_out is True,
        face_down=hidden,
        printed_size=size,
    )


def _type_line(it: Entity) -> str:
    types = sorted(
        it.words(Aspect.TYPE), key=lambda t: _TYPE_ORDER.index(t) if t in _TYPE_ORDER else 9
    )
    printed = it.base.type_line
    subtypes = [word for word in it.words(Aspect.SUBTYPE) if word != EVERY_CREATURE_TYPE]
    subtypes.sort(key=lambda word: printed.find(word) if word in printed else len(printed))
    line = " ".join((*it.words(Aspect.SUPERTYPE), *types)).title()
    return f"{line} — {' '.join(subtypes)}" if subtypes else line


def _words(held: Held, it: Entity) -> str:
    ability = held.ability
    return (
        shields.as_chosen(ability, held, it)
        if isinstance(ability, Keyword)
        else readable(ability.words)
    )


def _of(it: Entity, game: Game) -> Overview:
    scope = Scope.of(it, game)
    sizes = (measuring.stat(measure, it, scope) for measure in (Measure.POWER, Measure.TOUGHNESS))
    power, toughness = map(values.presumed, sizes)
    granted = [
        (_words(held, it), held.giver.origin or held.giver.source.label)
        for held in it.abilities
        if held.giver is not None and presumed(held.certain)
    ]
    for kind in (CantBeTargeted, CantBeCountered):
        granted += (
            (getattr(change, "words", "can't be countered"), active.scope.source.label)
            for change, active, covers in shields.in_force(kind, it, game)
            if presumed(covers) and active.scope.source is not it
        )
    return Overview(
        name=it.id if it.is_player else " // ".join(it.base.names) or None,
        type_line=_type_line(it),
        colors=tuple(color for color in COLORS.values() if color in it.traits),
        power=power,
        toughness=toughness,
        controller=it.controller,
        granted=tuple(dict.fromkeys(granted)),
        lost=tuple(dict.fromkeys(_words(held, it) for held, _ in it.lost if held.ability.words)),
        phased_out=it.phased_out is True,
        face_down=it.base.face_down,
    )
