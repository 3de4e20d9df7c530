"""Who is the monarch, and what is saddled or solved. It follows from what has resolved."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from rules.abilities.actions import Action
from rules.abilities.instructions import Designate, Do, Several, Some, Top
from rules.abilities.terms import Designation
from rules.game.position import GameObject, Position, Resolution, Zone
from rules.state import beginnings, makers, matching
from rules.state.entity import Entity
from rules.state.scope import Scope
from rules.truth import Truth

if TYPE_CHECKING:
    from rules.state.game import Game

# Only an instruction gives these, and nothing has them at the start of a game.
_GIVEN = (
    *(Designation.MONARCH, Designation.INITIATIVE, Designation.SADDLED, Designation.SOLVED),
    *(Designation.HARNESSED, Designation.SUSPECTED, Designation.RING_BEARER),
)
_BY_ACTION = {Action.SUSPECT: Designation.SUSPECTED, Action.BE_TEMPTED: Designation.RING_BEARER}
_ONE_AT_A_TIME = (Designation.MONARCH, Designation.INITIATIVE)  # CR 725.3, 726.3
_BLESSED_WITH = 10  # permanents (CR 702.131)


def giving(designation: Designation, game: Game) -> Iterator[tuple[Resolution, GameObject]]:
    """The resolutions that may have given it or taken it away, the latest first."""
    position = game.position
    game.budget.spend(len(position.resolutions))
    for resolution in position.resolutions:
        obj = (position.last_seen(resolution.ref) or resolution.before).objects[resolution.ref.id]
        said = makers.abilities(obj, game.cards)
        named = [each.designation for each in makers.find(said, Designate)]
        if designation in (*named, *(_BY_ACTION.get(e.action) for e in makers.find(said, Do))):
            yield resolution, obj


def has(designation: Designation, it: Entity, scope: Scope) -> Truth:
    game, unknown = scope.game, scope.unrecorded(f"what is {designation.value}")
    position = game.position
    if designation in (Designation.DAY, Designation.NIGHT) and position.day_night:
        return position.day_night == str(designation.value)
    if not game.history.complete:
        return unknown
    if designation is Designation.CITYS_BLESSING:
        return it.is_player and _permanents_ever(position, it.id) >= _BLESSED_WITH and unknown
    if designation not in _GIVEN:
        return unknown
    for resolution, obj in giving(designation, game):
        if obj.begun is None or (designation in _ONE_AT_A_TIME and _fought_over(resolution, game)):
            return unknown
        for step, then, time, _ in reversed(list(beginnings.begun(resolution, obj, game))):
            if not isinstance(step, Designate) or step.designation is not designation:
                continue
            if isinstance(step.what, Some | Top | Several):
                return unknown
            found = [each.ref for each, _ in matching.select(step.what, then)]
            over = step.this_turn and time < position.turn.began
            if it.ref in found or (found and designation in _ONE_AT_A_TIME):
                return it.ref in found and step.gains and not over
    return False


def _fought_over(resolution: Resolution, game: Game) -> bool:
    """CR 725.2: combat damage may have moved it since."""
    return any(each.last_damaged > resolution.time for each in game.position.players)


def _permanents_ever(position: Position, player: str) -> int:
    gone = (then.objects[ref.id] for ref, then in position.endings.items())
    objects = (*position.objects.values(), *gone)
    return sum(obj.zone is Zone.BATTLEFIELD and obj.controller == player for obj in objects)
