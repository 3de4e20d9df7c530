"""What the asks share: finding the object that a request is about."""

from rules.game.position import Kind, Zone
from rules.state import wording
from rules.state.entity import Entity
from rules.state.game import Game
from rules.state.plans import Reading
from rules.state.targeting import announcing

_CASTABLE_FROM = (Zone.HAND, Zone.GRAVEYARD, Zone.EXILE, Zone.COMMAND)


class RequestError(ValueError):
    """A request that makes no sense for its record."""


def is_on_stack(game: Game, object_id: str) -> bool:
    return game.entities[object_id].obj.zone is Zone.STACK


def is_or_could_be_on_stack(game: Game, object_id: str) -> bool:
    it = game.entities[object_id]
    card = it.obj.kind is Kind.CARD and not it.obj.hidden and "land" not in it.traits
    return is_on_stack(game, object_id) or (card and it.obj.zone in _CASTABLE_FROM)


def is_attachment(game: Game, object_id: str) -> bool:
    it = game.entities[object_id]
    return it.obj.zone is Zone.BATTLEFIELD and (bool(it.obj.attached_to) or "Aura" in it.traits)


def on_stack(game: Game, object_id: str) -> Entity:
    it = game.entities.get(object_id)
    if it is None or it.place is not Zone.STACK:
        where = f" It is {wording.place(it.place)}." if it and it.place else ""
        raise RequestError(f"{object_id} isn't on the stack at the end of the record.{where}")
    return it


def announcement(game: Game, object_id: str) -> list[Reading]:
    """The readings of an object's targets at the moment when they were chosen."""
    found = announcing.last_on_stack(game, object_id)
    if found is None:
        raise RequestError(
            f"{object_id} is never on the stack in this record, so it has no targets."
        )
    return announcing.as_announced(*found)
