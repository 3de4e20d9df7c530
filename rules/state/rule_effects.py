"""The effects on what may happen that are in force: restrictions, requirements, permissions, cost
changes, and replacement and prevention effects (CR 613.11, 614, 615).

They come from static abilities, and from spells and abilities that have resolved.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from rules.abilities.ability import Keyword, Stackable, Static
from rules.abilities.actions import Action
from rules.abilities.continuous import Duration, Effect, Until
from rules.abilities.events import Does
from rules.abilities.game_rules import Cant, CantPrevent, Rule, RuleEffect
from rules.abilities.instructions import Do, Either, If, May, Repeat, Steps, Unless
from rules.abilities.terms import ANYTHING, Circumstance, IsTarget, Not, Test, Unread, every
from rules.abilities.value import parts, swapped
from rules.game.position import GameObject, Kind, Position, Resolution, Zone
from rules.state import beginnings, inference, lasting, matching, plans
from rules.state.entity import Entity
from rules.state.layers import Active
from rules.state.scope import Scope
from rules.text import signals
from rules.truth import Doubt, Truth, all_of, both, negate

if TYPE_CHECKING:
    from rules.state.game import Game

Said: TypeAlias = Rule | Do | Unread


class InForce(NamedTuple):
    rule: Said
    scope: Scope
    certain: Truth = True
    words: str = ""  # of the ability that it comes from
    keyword: str | None = None  # that stands for it
    giver: Scope | None = None  # of the static ability, if that isn't its source's own
    condition: Test = ANYTHING  # "as long as", if that isn't yet a part of `certain`
    began: int = 0  # when its spell or ability began to resolve; 0 for a static ability
    duration: Duration = Until.FOREVER


def in_force(game: Game) -> tuple[InForce, ...]:
    """For `Game.in_force`. Whether a shield has been used up is for its user to tell."""
    return tuple(settled(game.rule_effects))


def settled(effects: Iterable[InForce]) -> Iterator[InForce]:
    """Those whose conditions hold just now, or may."""
    for each in effects:
        if each.condition is not ANYTHING:
            holds = matching.fits(each.condition, each.scope.source, each.scope)
            each = each._replace(certain=both(each.certain, holds), condition=ANYTHING)
        if each.certain is not False:
            yield each


def rule_effects(game: Game) -> tuple[InForce, ...]:
    """For `Game.rule_effects`: with the conditions of static abilities still to be tested."""
    position = game.position
    game.budget.spend(len(game.present) + len(position.resolutions))
    found = [each for it in game.present if it.abilities for each in statics(it, game)]
    durations = game.history.rule_durations  # most resolutions are known to have left nothing
    for resolution in reversed(list(position.resolutions)):
        if resolution.time < game.horizon and durations.get(resolution.time, True):
            obj = position.find(resolution.ref)
            found += _begun(resolution, obj, game) if obj else _left_behind(resolution, game)
    return (*found, *_unexplained(game))


def statics(it: Entity, game: Game) -> Iterator[InForce]:
    """CR 113.6: those of its static abilities that work where it is. Conditions are untested."""
    for held in it.abilities:
        ability = held.ability
        keyword = ability.name if isinstance(ability, Keyword) else None
        for each in ability.means if isinstance(ability, Keyword) else (ability,):
            if not isinstance(each, Static):
                continue
            certain = both(held.certain, _works(each, it))
            for rule, condition, _ in _said(each.steps) if certain is not False else ():
                scope = Scope.of(it, game)
                yield InForce(rule, scope, certain, ability.words, keyword, held.giver, condition)


def _works(static: Static, it: Entity) -> Truth:
    if static.zone in (None, it.place) or it.obj.kind is Kind.EMBLEM:
        return negate(it.phased_out)
    return it.place is None and Doubt(f"The record doesn't say where {it.label} is.", False)


def _said(steps: Steps, given: Test = ANYTHING) -> Iterator[tuple[Said, Test, Duration]]:
    """Each with what must be so for it to be made, and how long it then lasts."""
    for step in steps:
        match step:
            case RuleEffect(rule, duration):
                yield rule, given, duration
            case Do(action) if action in beginnings.LASTING_ACTIONS:
                yield step, given, beginnings.LASTING_ACTIONS[action]
            case Unread():
                yield step, given, Until.FOREVER
            case If(condition, then, otherwise):
                yield from _said(then, every(given, condition))
                yield from _said(otherwise, every(given, Not(condition)))
            case May() | Unless() | Repeat():
                yield from _said(step.steps, every(given, Circumstance.DID))
            case Either(_, options):
                for option in options:
                    yield from _said(option, every(given, Circumstance.DID))


def _outlasting(steps: Steps) -> Iterator[tuple[Said, Test, Duration]]:
    """What is still in force once they have been followed."""
    for rule, given, duration in _said(steps):
        match rule:
            case Unread(words):
                if how_long := signals.how_long(words):
                    yield rule, given, how_long
            case CantPrevent() | Cant(Does(Action.REGENERATE)) if duration is Until.FOREVER:
                pass  # it is about what the same resolution does
            case _:
                yield rule, given, duration


def _steps(abilities: Iterable[Stackable]) -> Steps:
    return tuple(step for each in abilities for part in each.parts for step in part.steps)


def _printed(obj: GameObject, source: Entity) -> Steps:
    return _steps((*source.stackables(), *(inference.stated(obj, source) if obj.text else ())))


def _timed(duration: Duration) -> Effect:
    return Effect("", ANYTHING, (), duration=duration)


def _left_behind(resolution: Resolution, game: Game) -> Iterator[InForce]:
    position, known, time = game.position, game.history.rule_durations, resolution.time
    after = position.last_seen(resolution.ref) or resolution.before
    obj = after.objects[resolution.ref.id]
    if time not in known:
        source = inference.printed_source(obj, game, resolution.before)
        steps = _printed(obj, source) if game.budget.may_read(obj.text) else ()
        known[time] = frozenset(duration for _, _, duration in _outlasting(steps))
    remains = {d: lasting.remains(_timed(d), time, obj.controller, position) for d in known[time]}
    if all(each is False for each in remains.values()):
        return
    if time not in game.history.rules_made:
        game.history.rules_made[time] = tuple(_made(resolution, obj, after, game))
    for made in game.history.rules_made[time]:
        then = made.scope
        active = Active(_timed(made.duration), then, time, remains.get(made.duration, True))
        lasting.settle_conditions([active], game)
        if (certain := both(made.certain, active.certain)) is not False:
            source = game.find(then.source.ref) or then.source
            if source.obj.attached_to != then.source.obj.attached_to:  # it meant the host it had
                source = then.source
            chosen = {n: tuple(game.find(e.ref) or e for e in it) for n, it in then.chosen.items()}
            scope = replace(then, game=game, source=source, chosen=chosen)
            yield made._replace(scope=scope, certain=certain)


def _begun(
    resolution: Resolution, obj: GameObject, game: Game, ended: bool = False
) -> Iterator[InForce]:
    """Those that are stated. Until it has `ended`, also those about what it is itself doing."""
    for step, scope, _, ability in beginnings.begun(resolution, obj, game):
        for rule, _, duration in (_outlasting if ended else _said)((step,)):
            made = InForce(rule, scope, True, ability.words, ability.keyword)
            yield made._replace(began=resolution.time, duration=duration)


def _made(
    resolution: Resolution, obj: GameObject, after: Position, game: Game
) -> Iterator[InForce]:
    if obj.begun is not None:
        yield from _begun(resolution, obj, game, ended=True)
        return
    before = game.earlier(resolution.before, resolution.time)
    actor = before.entities.get(obj.id)
    readings = plans.readings(before, actor, obj.choices) if actor else []
    arrived = frozenset(
        each.ref
        for each in after.objects.values()
        if each.zone is Zone.BATTLEFIELD and resolution.before.find(each.ref) is None
    )
    for reading in readings:
        plan, scope = (
            reading.plan,
            replace(reading.scope, arrived=arrived, resolved=resolution.time),
        )
        sure = [*plan.doubts, *_drop_illegal_targets(reading, scope)]
        if any((each.plan, each.groups) != (plan, reading.groups) for each in readings):
            sure.append(scope.unrecorded("which ability, mode or target is which").leaning(False))
        for part in (plan.ability.main, *plan.modes):
            for rule, given, duration in _outlasting(part.steps):
                certain = all_of((*sure, matching.fits(given, scope.source, scope)))
                if certain is not False:
                    words = part.words or plan.ability.words
                    made = InForce(rule, scope, certain, words, plan.ability.keyword)
                    yield made._replace(began=resolution.time, duration=duration)


def _drop_illegal_targets(reading: plans.Reading, scope: Scope) -> list[Doubt]:
    """CR 608.2b. A lone target was legal, or it had not resolved. Gives the doubts that remain."""
    legal = lasting.legal_targets(reading) if sum(map(len, reading.groups)) > 1 else {}
    scope.chosen = {
        index: tuple(it for it in group if legal.get((index, it.ref)) is not False)
        for index, group in scope.chosen.items()
    }
    return [each for each in legal.values() if isinstance(each, Doubt)]


def _unexplained(game: Game) -> Iterator[InForce]:
    """An `effect` line whose spell or ability the record never showed resolving."""
    shown = {each.ref for each in game.position.resolutions} if game.effect_objects else ()
    for obj in game.effect_objects:
        if (obj.cause is not None and obj.cause.ref in shown) or not game.budget.may_read(obj.text):
            continue
        source = inference.printed_source(obj, game, game.position)
        scope = Scope(game, source, obj.controller, obj.choices)
        doubt = scope.unrecorded("what its lasting effect applies to").leaning(False)
        for rule, _, _ in _outlasting(_printed(obj, source)):
            for target in [part for part in parts(rule) if isinstance(part, IsTarget)]:
                rule = swapped(rule, target, ANYTHING)
            yield InForce(rule, scope, doubt, obj.text or "", began=obj.timestamp)
