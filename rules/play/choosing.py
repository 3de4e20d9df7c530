"""The choices that an instruction has a player make (CR 608.2d)."""

from collections.abc import Sequence

from rules.abilities import instructions as i
from rules.abilities.actions import Action
from rules.abilities.terms import Referent
from rules.cards import COLORS
from rules.game import events as e
from rules.game.position import Choice
from rules.play.outcome import forbidden, not_yet
from rules.play.selecting import Following, these
from rules.reasons import Reason
from rules.state.entity import Entity
from rules.text import vocabulary

_RULE = Reason.CHOICE_ON_RESOLUTION
_GREATEST_NUMBER = 1_000_000
_TYPES = {
    "card": vocabulary.CARD_TYPES,
    "permanent": vocabulary.PERMANENT_TYPES,
    "basic land": vocabulary.BASIC_LAND_TYPES,
    "land": vocabulary.SUBTYPES["land"],
}


def word(now: Following, what: str, words: Sequence[str], player: Entity | None = None) -> str:
    name = (player or now.you).id
    text = f"Which {what} does {name} choose for {now.actor.label}?"
    return now.play.ask.word(name, text, _RULE, words)


def number(now: Following, what: str, least: int, most: int, player: Entity) -> int:
    text = f"{what} does {player.id} choose for {now.actor.label}?"
    return now.play.ask.number(player.id, text, _RULE, least, most)


def _value(step: i.Choose, now: Following, player: Entity) -> str | int:
    among = step.among if isinstance(step.among, tuple) else ()
    match step.kind:
        case "color":
            return word(now, "colour", among or tuple(COLORS.values()), player)
        case "number":
            return number(now, "Which number", 0, _GREATEST_NUMBER, player)
        case "type" if among and among[0] in _TYPES:
            return word(now, f"{among[0]} type", sorted(_TYPES[among[0]]), player)
        case "type":
            chosen = word(now, "creature type", (), player).strip()
            chosen = chosen[0].upper() + chosen[1:]
            if vocabulary.type_of(chosen) != "creature":
                raise forbidden(_RULE, f"{chosen} isn't a creature type.")
            return chosen
        case "name":
            return word(now, "card name", (), player)
    return word(now, step.kind, among, player)


def _note(now: Following, player: Entity, kind: str, value: str | int | Entity) -> None:
    play, actor = now.play, now.actor
    named = value.label if isinstance(value, Entity) else value
    play.say(_RULE, f"{player.id} chooses {named} for {actor.label}.", player.id, actor.id)
    if play.position.find(actor.ref):
        chosen = (
            (value.id if value.is_player else value.ref) if isinstance(value, Entity) else value
        )
        chooser = None if player.id == actor.controller else player.id
        play.happen([e.Choose(actor.id, Choice(kind, chosen, chooser))])


def choose(step: i.Choose, now: Following) -> bool:
    """A colour, a type, a number or a word."""
    players = now.players(step.who)
    if len(players) > 1:
        raise not_yet(f"each player's choosing a {step.kind}")
    for player in players:
        _note(now, player, step.kind, _value(step, now, player))
    return bool(players)


def choose_among(step: i.Do, now: Following) -> bool:
    """Objects or players."""
    chosen = now.each_with(step)
    if isinstance(step.what, i.Some):
        for player, it in chosen:
            _note(now, player, "player" if it.is_player else "object", it)
    now.meant[Referent.CHOSEN] = these(it for _, it in chosen)
    now.remember(Action.CHOOSE, (it for _, it in chosen))
    return bool(chosen)


def choose_x(now: Following, player: Entity) -> None:
    """CR 107.3f."""
    _note(now, player, "x", number(now, "Which value of X", 0, _GREATEST_NUMBER, player))
