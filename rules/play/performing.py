"""A proposal that no effect changes any further, as its events and its step."""

from collections.abc import Callable, Iterable

from rules.abilities.actions import Action
from rules.game import events as e
from rules.play import changes, damage, zones
from rules.play.playing import Play
from rules.play.proposals import Proposal

_PERFORMED: dict[Action, Callable[[Play, Proposal], Iterable[e.Event]]] = {
    Action.DEAL_DAMAGE: damage.events,
    Action.DRAW: zones.draw,
    Action.SHUFFLE: zones.shuffle,
    Action.TAP: changes.tap,
    Action.UNTAP: changes.tap,
    Action.TRANSFORM: changes.transform,
    Action.ATTACH: changes.attach,
    Action.PUT_COUNTERS: changes.counters,
    Action.REMOVE_COUNTERS: changes.counters,
    Action.GAIN_LIFE: changes.life,
    Action.LOSE_LIFE: changes.life,
    Action.PAY_LIFE: changes.life,
    Action.WIN: changes.win,
    Action.LOSE: changes.lose,
}


def events(play: Play, proposal: Proposal) -> Iterable[e.Event]:
    """An action such as scrying has none of its own: whoever proposed it goes on to do it."""
    if performed := _PERFORMED.get(proposal.action):
        return performed(play, proposal)
    return zones.move(play, proposal) if proposal.to else ()
