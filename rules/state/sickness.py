"""Summoning sickness (CR 302.6)."""

from rules.abilities.terms import Aspect
from rules.game import log
from rules.game.position import Position
from rules.state.entity import Entity
from rules.state.game import Game
from rules.truth import Truth, any_of


def _latest_turn(player: str | None, position: Position) -> int:
    """When their most recent turn began, or a turn that follows it if the record leaves it out."""
    turns, seats = position.turns, len(position.players)
    for index in reversed(range(len(turns))):
        turn = turns[index]
        skipped = turn.number - turns[index - 1].number - 1 if index else 0
        if turn.player == player or skipped >= seats - 1:
            return turn.began
    return 0


def is_new(it: Entity, game: Game) -> Truth:
    """Whether it hasn't been under its controller's control continuously since their most recent
    turn began. Haste is another matter."""
    position, obj = game.position, it.obj
    began = _latest_turn(it.controller, position)
    if max(obj.arrived or 0, obj.last_changed_hands) > began:
        return True
    # An effect may have changed its controller with no line to say so.
    entries = log.since(position, began)
    moments = [each.before for each in entries[:1]]
    moments += (each.before for each in position.resolutions if each.time > began)
    earlier = (game.earlier(each).find(it.ref) for each in moments if each.find(it.ref))
    return any_of(_changed_hands(then, it) for then in earlier if then)


def _changed_hands(then: Entity, now: Entity) -> Truth:
    changed = then.controller != now.controller
    doubt = then.doubts.get(Aspect.CONTROL)
    return changed if doubt is None else doubt.leaning(changed)
