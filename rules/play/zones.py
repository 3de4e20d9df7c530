"""The actions that move an object. Each gives its events, or none if it can't be done."""

from collections.abc import Iterator

from rules.abilities.actions import Action
from rules.abilities.terms import Aspect
from rules.game import events as e
from rules.game.position import GameObject, Kind, Zone
from rules.play.interference import Proposal
from rules.play.outcome import not_yet, unplayed
from rules.play.playing import Play
from rules.ruling import fold
from rules.state.countering import counterable
from rules.state.entity import Entity

_NAMED = (Action.DESTROY, Action.DISCARD, Action.SACRIFICE)
_MOST_DRAWN = 20


def departure(obj: GameObject, to: Zone, cause: e.Cause, action: str | None = None) -> e.Event:
    """An ability that leaves the stack goes nowhere (CR 608.2n, 701.6a)."""
    if obj.kind is Kind.ABILITY:
        return e.Cease(obj.id, cause=cause)
    return e.ChangeZone(obj.id, to, action, cause=cause)


def parties(play: Play, it: Entity) -> tuple[Entity, ...]:
    """Cards say both "if it would die" and "if you would sacrifice it"."""
    return (it, *(each for each in play.game.players if it.controller in (each.id, None)))


def move(
    play: Play, it: Entity, to: Zone, cause: e.Cause, action: Action = Action.MOVE
) -> Iterator[e.Event]:
    """To any zone but the battlefield."""
    origin = it.obj.zone
    if origin is None:
        raise unplayed(f"The record doesn't say which zone {it.label} is in.")
    if to is Zone.LIBRARY:
        raise not_yet("putting a card into a library")
    if (origin, to) == (Zone.BATTLEFIELD, Zone.GRAVEYARD) and it.obj.count("finality"):
        raise not_yet("finality counters")  # CR 122.1h
    actions = (action, Action.EXILE if to is Zone.EXILE else Action.MOVE)
    words = f"where {it.label} goes"
    if it.obj.kind is not Kind.ABILITY:
        play.propose(Proposal(words, actions, parties(play, it), (it,), origin, to))
    yield departure(it.obj, to, cause, action.name.lower() if action in _NAMED else None)


def destroy(play: Play, it: Entity, cause: e.Cause) -> Iterator[e.Event]:
    if play.sure(it.has_keyword("indestructible")):  # CR 702.12b
        play.note(f"{it.label} is indestructible, so it isn't destroyed.")
    elif it.obj.count("shield") and cause != e.STATE_BASED:  # CR 122.1c
        raise not_yet("shield counters")
    else:
        yield from move(play, it, Zone.GRAVEYARD, cause, Action.DESTROY)


def counter(play: Play, it: Entity, by: Entity, cause: e.Cause) -> Iterator[e.Event]:
    """CR 701.6a."""
    spell = None if by.obj.kind is Kind.ABILITY else by
    if play.sure(fold(counterable(it, spell, play.game))):
        yield e.Counter(it.id, cause=cause)
        yield from move(play, it, Zone.GRAVEYARD, cause, Action.COUNTER)
    else:
        play.note(f"{it.label} can't be countered.")


def from_library(
    play: Play, player: Entity, count: int, action: Action, cause: e.Cause
) -> Iterator[e.Event]:
    """Draw cards that nobody has seen (CR 121.1), or put them into the graveyard."""
    position, drawn = play.position, action is Action.DRAW
    if not count:
        return
    cards = (obj for obj in position.objects.values() if obj.zone is Zone.LIBRARY)
    if any(obj.owner in (player.id, None) for obj in cards):
        raise unplayed(f"The engine doesn't know which card is on top of {player.id}'s library.")
    size = next(each.library for each in position.players if each.name == player.id)
    if size is not None and count > size:
        raise not_yet("running out of cards in a library")
    if count > _MOST_DRAWN:
        raise not_yet(f"taking more than {_MOST_DRAWN} cards from a library")
    to = Zone.HAND if drawn else Zone.GRAVEYARD
    words = f"{player.id}'s {action.name.lower()}"
    play.propose(Proposal(words, (action,), (player,), (), Zone.LIBRARY, to))
    for _ in range(count):
        id_ = play.new_id()
        yield e.Create(id_, Kind.CARD, None, player.id, Zone.LIBRARY, hidden=True)
        yield e.ChangeZone(id_, to, "draw" if drawn else None, cause=cause)


def is_permanent(play: Play, it: Entity) -> bool:
    """Whether it could be on the battlefield (CR 110.4, 304.4, 307.4)."""
    if it.obj.kind is Kind.ABILITY or not it.traits:
        return False
    return not any(play.sure(it.has(word, Aspect.TYPE)) for word in ("instant", "sorcery"))
