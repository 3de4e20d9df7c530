"""The top of a library: drawing, and the cards that an instruction takes from there."""

from rules.abilities.actions import Action
from rules.game import events as e
from rules.game import libraries
from rules.play import interference, zones
from rules.play.outcome import unplayed
from rules.play.playing import Play
from rules.play.proposals import Proposal
from rules.state.entity import Entity


def _within_bounds(count: int) -> int:
    if count > zones.MOST_AT_ONCE:
        raise unplayed(f"{count} cards of a library are too many for the engine to follow.")
    return count


def top(play: Play, player: Entity, count: int) -> list[Entity]:
    """From the top down, or as many as there are. Those not shown yet become hidden cards."""
    size = libraries.size(play.position, player.id)
    depths = range(1, _within_bounds(count if size is None else min(count, size)) + 1)
    ids = [zones.card_at(play, player.id, depth) for depth in depths]
    unseen = {n: zones.unseen(play, player.id, n) for n in depths if ids[n - 1] is None}
    play.happen(unseen.values())
    return [play.game.entities[ids[n - 1] or unseen[n].id] for n in depths]


def draw(play: Play, player: Entity, count: int, cause: e.Cause) -> int:
    """CR 121.2: one at a time. How many draws happened."""
    size = libraries.size(play.position, player.id)
    drawn, count = 0, interference.how_many(play, Action.DRAW, player, count, cause)
    for _ in range(_within_bounds(count if size is None else min(count, size + 20))):
        drawer = play.game.entities[player.id]
        done = interference.happen(play, [Proposal(Action.DRAW, who=drawer, cause=cause)])
        drawn += sum(each.action is Action.DRAW for each in done)
    return drawn
