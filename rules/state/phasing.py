"""Which permanents are phased out (CR 702.26). Records have no line for it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rules.abilities.continuous import PhaseOut, While
from rules.game.position import Zone
from rules.state import lasting, relations
from rules.state.entity import Entity
from rules.truth import Doubt, Truth, any_of, both, negate

if TYPE_CHECKING:
    from rules.state.game import Game


def phase_out(game: Game) -> None:
    position = game.position
    for active in game.lasting.actives:
        if PhaseOut() not in active.effect.changes:
            continue
        for it, truth in active.affected(game):
            if not isinstance(active.effect.duration, While):  # CR 702.26a: until its untap step
                truth = both(
                    truth, negate(lasting.turn_began(it.controller, active.time, position))
                )
            _mark(it, truth, game)
    if len(position.turns) > 1:
        for it in game.present:
            if it.obj.timestamp < position.turn.began and any(it.keywords("phasing")):
                doubt = Doubt(f"The record doesn't show whether {it.label} has phased out.", False)
                _mark(it, doubt, game)
    if game.lasting.actives:
        game.present = [it for it in game.present if it.phased_out is not True]


def _mark(it: Entity, truth: Truth, game: Game) -> None:
    """CR 702.26g: whatever is attached goes with it."""
    reached = [it]
    for each in reached:
        if each.place is Zone.BATTLEFIELD:
            each.phased_out = any_of((each.phased_out, truth))
            reached += (
                other for other in relations.attachments(each, game) if other not in reached
            )
