"""Whether something that happens, or would, is of the kind that a card speaks of."""

from __future__ import annotations

from typing import NamedTuple

from rules.abilities.actions import Action, TurnStep
from rules.abilities.events import Becomes, Begins, Chapter, Does, Event, Moves
from rules.abilities.terms import ANYTHING, Designation, Test, Unread
from rules.game.position import Ref, Zone
from rules.state import matching, measuring, values
from rules.state.entity import Entity
from rules.state.scope import Scope
from rules.truth import Truth, both

# By whether it is combat damage.
DAMAGE = {
    True: (Action.DEAL_DAMAGE, Action.DEAL_COMBAT_DAMAGE),
    False: (Action.DEAL_DAMAGE, Action.DEAL_NONCOMBAT_DAMAGE),
}


class Occurrence(NamedTuple):
    """One thing that happens to one object or player, with its parties as `Does` has them."""

    actions: tuple[Action, ...] = ()
    who: Entity | None = None
    what: Entity | None = None
    origin: Zone | None = None
    to: Zone | None = None  # of a zone change
    amount: int | None = None
    counter: str | None = None
    steps: tuple[TurnStep, ...] = ()  # that begin; `who` is the active player
    using: Entity | None = None  # the creature that a player attacks with
    certain: Truth = True
    designation: Designation | None = None  # that `what`, or the game, gets
    became: Ref | None = None  # the new object that a zone change makes of `what`


def matches(kind: Event, it: Occurrence, scope: Scope) -> Truth:
    """Taken alone: `at_least`, `nth` and `alone` depend on what else happens."""
    truth: Truth = False
    match kind:
        case Moves(what, origin, to):
            if it.to is not None and origin in (None, it.origin) and to in (None, it.to):
                truth = _party(what, it.what, scope)
        case Does(action) if action in it.actions:
            truth = _does(kind, it, scope)
        case Begins(step, whose) if step in it.steps:
            truth = _party(whose, it.who, scope) if it.who else _anyones(whose, scope)
        case Becomes(what, designation) if designation is it.designation:
            truth = _party(what, it.what, scope)
        case Chapter(number) if Action.PUT_COUNTERS in it.actions and it.counter == "lore":
            if it.what and it.what.ref == scope.source.ref:  # CR 714.2b
                count = it.what.obj.count("lore")
                truth = count - (it.amount or 0) < number <= count
        case Unread(words):
            truth = scope.unread(words).leaning(False)
    return truth if truth is False else both(it.certain, truth)


def _anyones(whose: Test, scope: Scope) -> Truth:
    return whose == ANYTHING or scope.unrecorded("whose turn it is")


def _party(test: Test | None, party: Entity | None, scope: Scope) -> Truth:
    if test is None or test == ANYTHING:
        return True
    return party is not None and matching.fits(test, party, scope)


def _does(kind: Does, it: Occurrence, scope: Scope) -> Truth:
    if kind.counter is not None and kind.counter != it.counter:
        return False
    truth: Truth = True
    for test, party in ((kind.who, it.who), (kind.what, it.what), (kind.using, it.using)):
        if (truth := both(truth, _party(test, party, scope))) is False:
            return False
    if kind.amount is None:
        return truth
    if kind.action is Action.GAIN_LEVEL:
        return both(truth, it.amount == kind.amount)
    if it.amount is None:
        return both(truth, scope.unrecorded("how much that was"))
    least = measuring.value(kind.amount, scope.source, scope) or 0
    return both(truth, values.compare(it.amount, ">=", least))
