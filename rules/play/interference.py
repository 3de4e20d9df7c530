"""Whether some effect may replace, prevent or forbid an event that is about to happen.

Such effects aren't applied. Play stops at one, so that it never goes on to a wrong result.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from rules.abilities import events
from rules.abilities.ability import Keyword, Static
from rules.abilities.actions import Action
from rules.abilities.continuous import Until
from rules.abilities.game_rules import Cant, CantPrevent, Enters, Prevent, Replace, RuleEffect
from rules.abilities.instructions import Do, If, Instruction, Selection, Several, Some, Steps, Top
from rules.abilities.outline import steps_in
from rules.abilities.terms import ANYTHING, Bearing, Test, Unread
from rules.game.position import Resolution, Zone
from rules.state import inference, matching, plans
from rules.state.entity import Entity
from rules.state.game import Game
from rules.state.scope import Scope
from rules.truth import Doubt, Truth, both, negate

Meddling = Replace | Prevent | CantPrevent | Cant | Enters | Unread


class InForce(NamedTuple):
    rule: Meddling
    scope: Scope
    certain: Truth = True


class Proposal(NamedTuple):
    """An event that is about to happen, in the terms in which cards speak of events."""

    words: str  # "destroying Grizzly Bears"
    actions: tuple[Action, ...]
    who: tuple[Entity, ...] = ()  # with none, it may be anyone
    what: tuple[Entity, ...] = ()
    origin: Zone | None = None
    to: Zone | None = None


def meddling(step: Instruction) -> Meddling | None:
    """The effect on events that an instruction makes, or may make."""
    match step:
        case RuleEffect(Replace() | Prevent() | CantPrevent() | Cant() | Enters() as rule):
            return rule
        case Do(Action.REGENERATE, what=what):  # CR 701.19a
            return Replace(events.Does(Action.DESTROY, what=_at_most(what)), ())
        case Unread(_, bears_on) if Bearing.EVENTS in bears_on:
            return step
    return None


def _at_most(selection: Selection | None) -> Test:
    return ANYTHING if isinstance(selection, Some | Top | Several | None) else selection


def in_force(game: Game) -> Iterator[InForce]:
    game.budget.spend(len(game.present) + len(game.position.resolutions))
    for it in game.present:
        yield from statics(it, game)
    for resolution in game.position.resolutions:
        if game.position.find(resolution.ref) is None:
            yield from _left_behind(resolution, game)


def statics(it: Entity, game: Game) -> Iterator[InForce]:
    """CR 113.6: those of its static abilities that work where it is."""
    for held in it.abilities:
        ability = held.ability
        for each in ability.means if isinstance(ability, Keyword) else (ability,):
            if isinstance(each, Static) and (
                None in (each.zone, it.place) or each.zone is it.place
            ):
                yield from _as_long_as(each.steps, Scope.of(it, game), held.certain)


def _as_long_as(steps: Steps, scope: Scope, certain: Truth) -> Iterator[InForce]:
    for step in steps if certain is not False else ():
        if isinstance(step, If) and any(map(meddling, steps_in((step,)))):
            holds = matching.fits(step.condition, scope.source, scope)
            yield from _as_long_as(step.then, scope, both(certain, holds))
            yield from _as_long_as(step.otherwise, scope, both(certain, negate(holds)))
        elif rule := meddling(step):
            yield InForce(rule, scope, certain)


def _left_behind(resolution: Resolution, game: Game) -> Iterator[InForce]:
    """Whether a shield is used up or a condition held isn't followed, so none of it is sure."""
    position = game.position
    since = [step for began, step in position.steps if began > resolution.time]
    this_turn = resolution.time > position.turn.began and "cleanup" not in since

    def lasts(step: Instruction) -> bool:
        longer = isinstance(step, RuleEffect) and step.duration is not Until.END_OF_TURN
        return meddling(step) is not None and (this_turn or longer)

    obj = (position.last_seen(resolution.ref) or resolution.before).objects[resolution.ref.id]
    source = inference.printed_source(obj, game, resolution.before)
    printed = [*source.stackables(), *(inference.stated(obj, source) if obj.text else ())]
    if not any(lasts(s) for each in printed for part in each.parts for s in steps_in(part.steps)):
        return
    then = game.earlier(resolution.before, resolution.time)
    for reading in plans.readings(then, then.entities[obj.id], obj.choices):
        scope = replace(reading.scope, game=game)
        doubt = scope.unrecorded("whether its effect still applies")
        for part in (reading.plan.ability.main, *reading.plan.modes):
            rules = map(meddling, filter(lasts, steps_in(part.steps)))
            yield from (InForce(rule, scope, doubt) for rule in rules if rule)


def interference(proposal: Proposal, effects: tuple[InForce, ...], game: Game) -> Doubt | None:
    if game.overall_doubt is not None:
        return game.overall_doubt
    game.budget.spend(len(effects))
    for rule, scope, _ in effects:
        if isinstance(rule, Unread):
            return Doubt(f"{scope.unread(rule.words).text} It may bear on {proposal.words}.")
        if not isinstance(rule, Enters) and _may_be(rule.event, proposal, scope):
            return Doubt(
                f"An effect of {scope.source.label} may bear on {proposal.words}, and the engine"
                " doesn't apply such effects."
            )
    return None


def _may_be(kind: events.Event, proposal: Proposal, scope: Scope) -> bool:
    def may_fit(test: Test | None, parties: tuple[Entity, ...]) -> bool:
        if test is None or not parties:
            return True
        return any(matching.fits(test, it, scope) is not False for it in parties)

    match kind:
        case events.Moves(what, origin, to):
            between = origin in (None, proposal.origin) and to in (None, proposal.to)
            return proposal.to is not None and between and may_fit(what, proposal.what)
        case events.Does(action, who, what):
            named = action in proposal.actions
            return named and may_fit(who, proposal.who) and may_fit(what, proposal.what)
    return isinstance(kind, Unread)
