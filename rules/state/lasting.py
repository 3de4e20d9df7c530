"""The continuous effects that resolved spells and abilities have left behind (CR 611.2)."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

from rules.abilities import continuous, terms
from rules.abilities.continuous import Effect, Until, While
from rules.abilities.game_rules import Can
from rules.abilities.terms import ANYTHING, IsTarget
from rules.abilities.value import parts
from rules.characteristics import Layer
from rules.game.position import GameObject, Position, Ref, Resolution, Turn, Zone
from rules.state import beginnings, inference, matching, plans
from rules.state.budget import TOO_MUCH
from rules.state.entity import Entity
from rules.state.layers import Active, applies, layer_of
from rules.state.scope import Scope
from rules.truth import Doubt, Truth, all_of, any_of, both, negate

if TYPE_CHECKING:
    from rules.state.game import Game

# Resolutions with an effect in force. Each needs the game as it then was, with all those before it,
# so the work grows as the square. Past this the engine says at once that it can't tell.
MOST_FOLLOWED = 80
_RECENT_TURNS = 3  # whose ended effects are still worth a note
_EXCHANGES = (continuous.ExchangeControl, continuous.ExchangeText)
_NO_TURN = Turn(0, 0, None)
_IN_COMBAT = ("beginning-of-combat", "declare-attackers", "declare-blockers", "combat-damage")


class Resolved(NamedTuple):
    """A spell or ability as last seen on the stack, with every effect that it might have made."""

    obj: GameObject
    seen: Position
    possible: list[Effect] | Doubt


class Made(NamedTuple):
    """An effect as it was when it began."""

    effect: Effect
    scope: Scope
    affected: dict[Ref, Truth] | None  # None if it modifies the rules
    certain: Truth = True
    timestamp: int = 0  # if later than the start of its resolution


@dataclass(slots=True)
class Lasting:
    actives: list[Active] = field(default_factory=list)
    ended: list[tuple[GameObject, Effect]] = field(default_factory=list)  # with what made each
    doubt: Doubt | None = None


def lasting(game: Game, horizon: float) -> Lasting:
    """What is still in force of the effects that began before `horizon`."""
    position, result = game.position, Lasting()
    resolutions = _worth_reading(game)
    game.budget.spend(3 * len(resolutions))
    followed: list[tuple[Resolution, Resolved]] = []
    for resolution in resolutions:
        resolved = _resolved(resolution, game) if resolution.time < horizon else None
        if resolved is None:
            continue
        obj, possible = resolved.obj, resolved.possible
        this_turn = resolution.time > position.turn.began
        if isinstance(possible, Doubt):
            result.doubt = possible if this_turn else result.doubt
            continue
        alive = [
            e
            for e in possible
            if remains(e, resolution.time, obj.controller, position) is not False
        ]
        result.ended += ((obj, each) for each in possible if each not in alive)
        if alive or (this_turn and inference.is_inferred(obj)):
            followed.append((resolution, resolved))
    if len(followed) > MOST_FOLLOWED:
        game.budget.spend(10 * len(followed))
        return Lasting(doubt=TOO_MUCH)
    for resolution, (obj, seen, _) in followed:
        key = (resolution.time, seen.time if obj.begun is None else -len(obj.begun))
        if key not in game.history.made:
            game.history.made[key] = list(_made(resolution, obj, seen, game))
        game.budget.spend(10 * len(game.history.made[key]))
        for made in game.history.made[key]:
            result.actives += _in_force(made, resolution.time, game)
    result.actives += _unexplained_effects(game)
    return result


def _resolved(resolution: Resolution, game: Game) -> Resolved | None:
    seen, known = game.position.last_seen(resolution.ref), game.history.resolved
    if seen is None:
        return None
    if resolution.time not in known or known[resolution.time].seen is not seen:
        obj = seen.objects[resolution.ref.id]
        possible = inference.printed_effects(obj, game, resolution.before)
        known[resolution.time] = Resolved(obj, seen, possible)
    return known[resolution.time]


def _worth_reading(game: Game) -> list[Resolution]:
    """Oldest first. Of long ago, only those that may have left something, so that a ruling late
    in a game costs no more than an early one."""
    position, carried = game.position, game.history.carried

    def since(time: int) -> list[Resolution]:
        return list(takewhile(lambda each: each.time > time, position.resolutions))[::-1]

    def may_last(resolution: Resolution) -> bool:
        found = _resolved(resolution, game)
        if found is None or isinstance(found.possible, Doubt):
            return False
        return any(
            remains(each, resolution.time, found.obj.controller, then) is not False
            for each in found.possible
        )

    turns = position.turns[:-_RECENT_TURNS]
    cutoff = turns[-1].began if turns else 0
    if cutoff not in carried:
        then = position._replace(turns=turns, steps=())
        known = next(turn.began for turn in (*reversed(turns), _NO_TURN) if turn.began in carried)
        older = (*carried[known], *(each for each in since(known) if each.time <= cutoff))
        carried[cutoff] = tuple(filter(may_last, older))
    return [*carried[cutoff], *since(cutoff)]


def _in_force(made: Made, time: int, game: Game) -> Iterator[Active]:
    effect, scope = made.effect, made.scope
    lasts = remains(effect, time, scope.you, game.position)
    if lasts is False:
        return
    if made.affected is None:
        scope = replace(scope, game=game)
    # CR 400.7a, g: what changed a permanent spell goes on changing the permanent, and what let a
    # card be cast goes on applying to the spell.
    affected = made.affected and made.affected | {
        now.ref: truth
        for ref, truth in made.affected.items()
        if (now := game.position.find(Ref(ref.id, ref.zone_changes + 1)))
        and (
            (now.zone, now.came_from) == (Zone.BATTLEFIELD, Zone.STACK)
            or (now.zone is Zone.STACK and any(isinstance(each, Can) for each in parts(effect)))
        )
    }
    certain = both(made.certain, lasts)
    yield Active(effect, scope, max(time, made.timestamp), certain, locked=affected)


def settle_conditions(actives: list[Active], game: Game) -> None:
    """CR 611.2b. Judged from the recorded state, since the layers have yet to be applied."""
    phasings = [each for each in actives if continuous.PhaseOut() in each.effect.changes]
    for active in actives:
        duration = active.effect.duration
        if not isinstance(duration, While):
            continue
        then = active.scope
        source = game.find(then.source.ref)
        chosen = {
            index: tuple(now for each in found if (now := game.find(each.ref)))
            for index, found in then.chosen.items()
        }
        if source is None:
            source = Entity(then.source.obj._replace(tapped=False), then.source.base, Zone.ANTE)
        scope = replace(then, game=game, source=source, chosen=chosen)
        holds = matching.fits(duration.condition, source, scope)
        # Once it has ended it doesn't begin again, so it must have held at the worst moment too.
        worst = replace(scope, source=_at_its_worst(source, active.time))
        worst.chosen = {i: tuple(_at_its_worst(e, active.time) for e in chosen[i]) for i in chosen}
        held = matching.fits(duration.condition, worst.source, worst)
        game.budget.spend(len(phasings))
        vanished = any_of(
            phasing.covers(it)  # CR 702.26f
            for phasing in phasings
            if phasing.time > active.time and not duration.until
            for it in _tracked(duration, scope)
        )
        taken = terms.YOURS in parts(duration) and _was_taken(source, active, game)
        active.certain = all_of((active.certain, holds, held, negate(vanished), not taken))


def _was_taken(source: Entity, since: Active, game: Game) -> bool:
    """Whether another player's effect has gained control of it, which needs no `control` line."""
    you, gain = since.scope.you, continuous.GainControl()
    if terms.Referent.SELF not in parts(since.effect.duration):
        return False
    auras = (it for it in game.present if it.obj.attached_to == source.ref and it.controller != you)
    return (
        any(
            each.time > since.time and each.scope.you != you and each.covers(source) is True
            for each in game.lasting.actives
            if gain in each.effect.changes
        )
        or any(
            obj.timestamp > since.time and obj.controller != you and gain in effect.changes
            for obj, effect in game.lasting.ended
            if [each.ref for each in obj.targets] == [source.ref]
        )
        or any(gain in parts(tuple(held.ability for held in it.abilities)) for it in auras)
    )


def _at_its_worst(it: Entity, since: int) -> Entity:
    obj = it.obj
    if obj.last_untapped > since:
        obj = obj._replace(tapped=False)
    if obj.last_changed_hands > since:
        obj = obj._replace(controller=obj.former_controller)
    return Entity(obj, it.base, it.place)


def _tracked(duration: While, scope: Scope) -> Iterator[Entity]:
    for part in parts(duration.condition):
        if part is terms.Referent.SELF:
            yield scope.source
        elif isinstance(part, IsTarget):
            yield from scope.chosen.get(part.index, ())


def remains(effect: Effect, time: int, you: str | None, position: Position) -> Truth:
    """Whether the effect's duration has yet to run out."""
    if any(isinstance(change, continuous.PhaseOut) for change in effect.changes):
        return True  # it ends with each permanent's own untap step
    steps = [step for began, step in position.steps if began > time]
    this_turn = time > position.turn.began
    match effect.duration:
        case Until.END_OF_TURN:  # CR 514.2
            return this_turn and "cleanup" not in steps
        case Until.END_OF_COMBAT:  # CR 511.2
            return this_turn and all(step in (*_IN_COMBAT, "end-of-combat") for step in steps)
        case Until.YOUR_NEXT_TURN:
            return negate(turn_began(you, time, position))
        case Until.END_OF_YOUR_NEXT_TURN:
            earlier = position._replace(turns=position.turns[:-1])
            ending = position.turn.player == you and not this_turn and "cleanup" in steps
            return False if ending else negate(turn_began(you, time, earlier))
    return True


def turn_began(player: str | None, time: int, position: Position) -> Truth:
    """Whether a turn of that player's has begun since then."""
    turns = position.turns
    later = [index for index, turn in enumerate(turns) if turn.began > time]
    if any(turns[index].player == player for index in later):
        return True
    if later and (
        player is None or any(i and turns[i].number > turns[i - 1].number + 1 for i in later)
    ):
        return Doubt("The record leaves out turns in which an effect may have ended.")
    return False


def _made(resolution: Resolution, obj: GameObject, after: Position, game: Game) -> Iterator[Made]:
    if obj.begun is not None:
        for step, scope, time, _ in beginnings.begun(resolution, obj, game):
            if isinstance(step, Effect):
                found = _begin(step, replace(scope), True, {})
                yield from (each._replace(timestamp=time) for each in found)
        return
    before = game.earlier(resolution.before, resolution.time)
    actor = before.entities.get(obj.id)
    if actor is None:
        return
    readings = plans.readings(before, actor, obj.choices)
    if len(readings) > 1 and actor.obj.targets:  # CR 608.2b: it resolved, so one was legal
        readings = [
            e for e in readings if any_of(legal_targets(e).values()) is not False
        ] or readings
    arrived = frozenset(
        each.ref
        for each in after.objects.values()
        if each.zone is Zone.BATTLEFIELD and resolution.before.find(each.ref) is None
    )
    # Where the record allows several readings, an effect is sure only if they all have it.
    for reading in readings:
        for effect in reading.plan.effects:
            counted_last = _is_counted_last(effect, reading.plan)
            then = game.earlier(after, resolution.time) if effect.late or counted_last else before
            scope = replace(reading.scope, game=then, arrived=arrived, resolved=resolution.time)
            if counted_last:
                scope.source = then.find(scope.source.ref) or scope.source
                scope.chosen = {
                    index: tuple(then.find(it.ref) or it for it in targets)
                    for index, targets in scope.chosen.items()
                }
            certain: Truth = all_of(reading.plan.doubts)
            if any(effect not in other.plan.effects for other in readings):
                certain = scope.unrecorded("which ability or mode resolved")
            elif any(_split(other) != _split(reading) for other in readings):
                certain = scope.unrecorded("which target was for what")
            if isinstance(certain, Doubt):
                certain = certain.leaning(False)
            # A lone target was legal, or it had not resolved.
            legal = legal_targets(reading) if sum(map(len, reading.groups)) > 1 else {}
            yield from _begin(effect, scope, certain, legal)


def _is_counted_last(effect: Effect, plan: plans.Plan) -> bool:
    """CR 608.2h: its numbers are found only once the instructions before it have been followed."""
    sizes = (c for c in effect.changes if isinstance(c, continuous.SetPT | continuous.ModifyPT))
    if all(isinstance(each.power, int) and isinstance(each.toughness, int) for each in sizes):
        return False
    steps = [step for part in (plan.ability.main, *plan.modes) for step in part.steps]
    last = list(takewhile(lambda step: isinstance(step, Effect), reversed(steps)))
    return len(last) < len(steps) and effect in last


def legal_targets(reading: plans.Reading) -> dict[tuple[int, Ref], Truth]:
    from rules.state.targeting.checks import (
        still_legal,  # the checks are built on this module's results
    )

    return still_legal(reading)


def _split(reading: plans.Reading) -> list[list[Ref]]:
    return [[target.ref for target in group] for group in reading.groups if group]


def _begin(
    effect: Effect, scope: Scope, certain: Truth, legal: dict[tuple[int, Ref], Truth]
) -> Iterator[Made]:
    # CR 608.2b: illegal targets aren't affected.
    instances = {part.index for part in parts(effect.subject) if isinstance(part, IsTarget)}

    def is_legal(it: Entity) -> Truth:
        """For the instances of "target" that this effect is about, whatever it is for others."""
        found = [legal[index, it.ref] for index in instances if (index, it.ref) in legal]
        return not found or any_of(found)

    rules = tuple(
        change
        for change in effect.changes
        if layer_of(change) is Layer.RULES and not isinstance(change, continuous.PhaseOut)
    )
    fixed = tuple(change for change in effect.changes if change not in rules)
    named = effect.subject.tests if isinstance(effect.subject, terms.AnyOf) else ()
    particular = (
        instances
        or isinstance(effect.subject, terms.Referent | terms.These)
        or any(isinstance(each, terms.Triggering) for each in (effect.subject, *named))
    )
    if rules and not particular:
        scope.each = None
        holds = matching.fits(effect.condition, scope.source, scope)
        open_ended = effect.but(changes=rules, condition=ANYTHING)
        yield Made(open_ended, scope, None, both(certain, holds))
    changes = effect.changes if particular else fixed
    if changes:
        scope.game.budget.spend(len(scope.game.present))
        affected = {
            it.ref: both(truth, is_legal(it))
            for it in scope.game.present
            if (truth := applies(effect, it, scope)) is not False
        }
        if any(isinstance(each, _EXCHANGES) for each in changes):
            sides = ((scope.game.entities[ref.id], sure) for ref, sure in affected.items())
            scope.affected = tuple(each for each in sides if each[1] is not False)
        # CR 613.7b: it is made only once what it applies to has arrived.
        arrived = filter(None, map(scope.game.find, scope.arrived & affected.keys()))
        timestamp = max((it.obj.timestamp for it in arrived), default=0)
        yield Made(effect.but(changes=changes), scope, affected, certain, timestamp)


def _unexplained_effects(game: Game) -> Iterator[Active]:
    """An `effect` line whose spell or ability the record never showed resolving."""
    if not game.effect_objects:
        return
    shown = {resolution.ref for resolution in game.position.resolutions}
    for obj in game.effect_objects:
        if (obj.cause is not None and obj.cause.ref in shown) or not game.budget.may_read(obj.text):
            continue
        source = inference.printed_source(obj, game, game.position)
        scope = Scope(game, source, obj.controller, obj.choices)
        for effect in inference.outlasting_effects(obj, source):
            sure = obj.text is not None and effect.subject is terms.Referent.YOU
            doubt = scope.unrecorded("what its lasting effect applies to").leaning(False)
            subject = effect.subject
            if any(isinstance(part, IsTarget) for part in parts(subject)):
                subject = ANYTHING
            open_ended = effect.but(subject=subject, duration=Until.FOREVER)
            yield Active(open_ended, scope, obj.timestamp, True if sure else doubt)
