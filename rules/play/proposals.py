"""An event that is about to happen, in the terms in which cards speak of events."""

from typing import NamedTuple

from rules.abilities.actions import Action
from rules.abilities.instructions import Arrival
from rules.game import events as e
from rules.game.position import Depth, Zone
from rules.state.entity import Entity
from rules.state.scope import Scope


class Proposal(NamedTuple):
    """Effects may forbid or rewrite it (`interference`) before it is performed (`performing`)."""

    action: Action
    what: Entity | None = None  # the object or player that it acts on
    who: Entity | None = None  # the player who does it; of damage, its source
    cause: e.Cause = e.UNKNOWN
    amount: int = 1
    to: Zone | None = None  # where `what` goes, if it is a zone change
    counter: str | None = None
    arrival: Arrival = Arrival()
    scope: Scope | None = None  # of the instruction, in which `arrival` is read
    host: Entity | None = None  # what it is attached to, or enters attached to
    depth: Depth | None = None  # in a library
    exiled_with: str | None = None
    token: e.Create | None = None  # a pattern, whose id is to be filled in

    @property
    def it(self) -> Entity:
        assert self.what
        return self.what

    @property
    def doer(self) -> Entity:
        assert self.who
        return self.who
