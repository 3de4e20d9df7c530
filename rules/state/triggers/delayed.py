"""The delayed and reflexive triggers that are waiting for their events (CR 603.7, 603.12).

An `effect` line shows that one was set up. Without that line, it follows from what resolved.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from rules.abilities import terms
from rules.abilities.ability import Ability, Instructions, Keyword, Stackable, Static
from rules.abilities.actions import Action
from rules.abilities.events import Begins, Does, Event, Holds, Trigger
from rules.abilities.game_rules import Enters, Replace, RuleEffect
from rules.abilities.instructions import Do, If, Later, May, Move, PayMana, Steps
from rules.abilities.outline import branches, steps_in
from rules.abilities.terms import ANYTHING, Circumstance, Referent, Test, Unread, every
from rules.abilities.value import parts
from rules.caching import bounded
from rules.game import events as e
from rules.game import log
from rules.game.position import GameObject, Kind, Position, Ref, Resolution, Zone
from rules.state import inference, matching, plans, timing
from rules.state.scope import Scope
from rules.state.triggers import moments, remembering, seeing, watching
from rules.state.triggers.moments import Moment
from rules.state.triggers.remembering import Resolved
from rules.state.triggers.watching import Watcher
from rules.text import unread_triggers
from rules.truth import Truth, all_of, any_of, both, negate

if TYPE_CHECKING:
    from rules.state.game import Game


class Delayed(NamedTuple):
    key: tuple[int, int]  # when it was set up, and its place among those set up then
    ability: Stackable  # with what it remembers put in place of its pronouns (CR 603.7c)
    scope: Scope  # of what set it up (CR 603.7d, e)
    moved: dict[Ref, Ref]  # by that
    certain: Truth = True
    effect: str | None = None  # the id in its `effect` line

    def scope_in(self, game: Game) -> Scope:
        ref = self.scope.source.ref
        now = self.moved.get(ref, ref)
        permanent = self.scope.source.place is Zone.STACK and game.last_known(now)
        if permanent and permanent.place is Zone.BATTLEFIELD:
            ref = now
        source = game.last_known(ref) or self.scope.source
        return Scope(game, source, self.scope.you, self.scope.choices, (now,))

    @property
    def trigger(self) -> Trigger:
        return self.ability.trigger or Trigger(())


def as_ability(step: Later | Stackable | Unread) -> Stackable:
    if isinstance(step, Later):
        main = Instructions(step.words, steps=step.steps)
        return Stackable("triggered", step.words, main, trigger=step.trigger)
    if isinstance(step, Unread):
        this_turn = unread_triggers.is_for_this_turn(step.words)
        return Stackable("triggered", step.words, trigger=Trigger((step,), this_turn=this_turn))
    return step


def _set_up_by(
    steps: Steps, given: Test = ANYTHING
) -> Iterator[tuple[Later | Stackable | Unread, Test, Steps]]:
    """Each with what must be so for it to be set up, and the steps that come before it."""
    for place, step in enumerate(steps):
        if isinstance(step, Later | Stackable) or (
            isinstance(step, Unread) and unread_triggers.may_set_one_up(step.words)
        ):
            yield step, given, steps[:place]
        elif isinstance(step, RuleEffect):
            match step.rule:
                case Enters(Referent.SELF, steps=inner) | Replace(Does(Action.RESOLVE), inner):
                    yield from _set_up_by(inner, given)
        else:
            for inner, condition in branches(step):
                yield from _set_up_by(inner, every(given, condition))


def _own_steps(ability: Ability) -> Steps:
    """Of its static abilities, which may set one up as it resolves or enters (CR 603.7f)."""
    each = ability.means if isinstance(ability, Keyword) else (ability,)
    return tuple(step for one in each if isinstance(one, Static) for step in one.steps)


@bounded(4096, size=4_000_000)
def _may_set_up(ability: Ability) -> bool:
    return any(
        isinstance(part, Later)
        or (isinstance(part, Instructions) and next(_set_up_by(part.steps), None) is not None)
        for part in parts(ability)
    )


def _is_worth_reading(resolution: Resolution, obj: GameObject, game: Game) -> bool:
    source = inference.printed_source(obj, game, resolution.before)
    said = inference.stated(obj, source) if obj.text and game.budget.may_read(obj.text) else ()
    return any(map(_may_set_up, (*(held.ability for held in source.abilities), *said)))


def _effect_lines(resolution: Resolution, game: Game) -> Iterator[GameObject]:
    """One that a replacement effect sets up may come just after the spell has left the stack."""
    entries = log.since(game.position, resolution.time)
    game.budget.spend(len(entries) // 10)
    for entry in entries:
        match entry.event:
            case e.CreateEffect(id_, text=text):
                yield GameObject(id_, Kind.EFFECT, text=text, timestamp=entry.time)
            case e.Resolve() | e.GetPriority() | e.BeginStep() | e.BeginTurn():
                return


def _of_resolution(resolution: Resolution, ended: Position, game: Game) -> Iterator[Delayed]:
    obj = ended.objects[resolution.ref.id]
    if not _is_worth_reading(resolution, obj, game):
        return
    before = game.earlier(resolution.before, resolution.time)
    readings = plans.readings(before, before.entities[obj.id], obj.choices)
    lines = list(_effect_lines(resolution, game))
    for number, reading in enumerate(readings):
        done = Resolved.of(resolution, reading, ended, game)
        plan, own = reading.plan, reading.actor.abilities
        steps = tuple(step for part in (plan.ability.main, *plan.modes) for step in part.steps)
        standing = _set_up_by(tuple(step for held in own for step in _own_steps(held.ability)))
        found = [
            *_set_up_by(steps),
            *(each for each in standing if not isinstance(each[0], Unread)),
        ]
        which = len(readings) == 1 or done.scope.unrecorded("which ability or mode resolved")
        for place, (step, given, earlier) in enumerate(found):
            ability = done.closed(as_ability(step), everything=isinstance(step, Later))
            made = Delayed((ended.time + 1, 100 * number + place), ability, done.scope, done.moved)
            stated = [
                line
                for line in lines
                if (len(found) == 1 and not line.text)
                or inference.says(line, ability, done.scope.source)
            ]
            for line in stated:
                yield made._replace(key=(line.timestamp, 0), effect=line.id, certain=which)
            if not stated and (obj.begun is None or not isinstance(step, Stackable)):
                certain = all_of(
                    (which, _was_reached(given, done), _was_done(ability, earlier, done))
                )
                if certain is not False:
                    yield made._replace(certain=certain)


def _was_reached(given: Test, done: Resolved) -> Truth:
    if Circumstance.DID in terms.conjuncts(given) and not done.seen and not done.paid:
        return False
    return matching.fits(done.closed_test(given), done.scope.source, done.scope)


def _was_done(ability: Stackable, earlier: Steps, done: Resolved) -> Truth:
    """CR 603.12: what a reflexive trigger asks for is in the lines of its resolution."""
    match ability.trigger:
        case Trigger((Holds(Circumstance.DID),), reflexive=True) if earlier:
            last, omits_costs = earlier[-1], done.scope.game.position.omits_costs
            asked = list(steps_in(last.steps if isinstance(last, May) else (last,)))
            if any(isinstance(each, PayMana) for each in asked) and not omits_costs:
                return done.paid
            shown = [
                each.action
                for each in asked
                if isinstance(each, Do) and each.action in remembering.SHOWN
            ]
            shown += (
                Action.EXILE if each.to is Zone.EXILE else Action.MOVE
                for each in asked
                if isinstance(each, Move)
            )
            if shown:
                return bool(done.acted_on(shown[0]))
            if not isinstance(last, May | If):
                return True
            return bool(done.seen) and done.scope.unrecorded("whether that was done").leaning(False)
        case Trigger((Holds(condition),), reflexive=True):
            return matching.fits(condition, done.scope.source, done.scope)
        case Trigger((Unread(words), *_), reflexive=True):
            return done.scope.unread(words).leaning(False)
        case Trigger(reflexive=True):
            return done.scope.unrecorded("whether that was done").leaning(False)
    return True


def _of_line(line: GameObject, game: Game) -> Iterator[Delayed]:
    """One that was set up outside any resolution that the record shows."""
    source = line.source and game.last_known(line.source.ref)
    source = source or inference.printed_source(line, game, game.position)
    scope = Scope(game, source, line.controller, source.obj.choices)
    printed = tuple(held.ability for held in source.base.abilities)
    steps: list[Later | Stackable] = [part for part in parts(printed) if isinstance(part, Later)]
    steps += [
        one for each in parts(printed) if isinstance(each, Instructions) for one in each.delayed
    ]
    found = [as_ability(each) for each in dict.fromkeys(steps)]
    said = [each for each in found if inference.says(line, each, source)]
    sure = len(said) == 1 or scope.unrecorded("what its effect is").leaning(False)
    for place, ability in enumerate(said or found):
        closed = remembering.forgotten(ability)
        yield Delayed((line.timestamp, place), closed, scope, {}, sure, line.id)


def set_up(game: Game) -> list[Delayed]:
    """All that the game has had, though they may have triggered or run out."""
    position, known = game.position, game.history.delayed
    found: list[Delayed] = []
    game.budget.spend(len(position.resolutions))
    for resolution in reversed(list(position.resolutions)):
        if ended := position.endings.get(resolution.ref):
            if resolution.time not in known:
                known[resolution.time] = tuple(_of_resolution(resolution, ended, game))
            found += known[resolution.time]
    explained = {each.effect for each in found}
    for line in game.effect_objects:
        under_way = any(position.objects[id_].resolving for id_ in position.stack)
        if line.id not in explained and not under_way and game.budget.may_read(line.text):
            found += _of_line(line, game)
    return found


def watchers(all_set_up: list[Delayed], moment: Moment) -> Iterator[Watcher]:
    """Those that are waiting as it happens."""
    before = moment.batch.before
    for each in all_set_up:
        time, trigger = each.key[0], each.trigger
        if trigger.reflexive or time > before.time:
            continue
        if each.effect and each.effect not in before.objects:
            continue
        ended = time < before.turn.began or (
            before.step == "cleanup" and time < before.steps[-1][0]
        )
        if trigger.this_turn and ended:
            continue
        for watch in watching.of_trigger(each.ability):
            if moment.shows(seeing.heading(watch.kind)):
                fresh = trigger.repeats or negate(_is_spent(each, watch.kind, moment))
                if (certain := both(each.certain, fresh)) is not False:
                    yield Watcher(each.scope_in(moment.after).source, watch, certain, delayed=each)


def reflexive(all_set_up: list[Delayed], moment: Moment) -> Iterator[Watcher]:
    """Those that trigger as they are set up."""
    for each in all_set_up:
        if (
            each.trigger.reflexive
            and moment.batch.time <= each.key[0] <= moment.batch.entries[-1].time
        ):
            watch = watching.Watch(each.ability, Holds(ANYTHING), frozenset(), False)
            yield Watcher(each.scope_in(moment.game).source, watch, each.certain, delayed=each)


def _is_spent(delayed: Delayed, kind: Event, moment: Moment) -> Truth:
    """CR 603.7b."""
    time, before = delayed.key[0], moment.batch.before
    scope = delayed.scope_in(moment.after)
    if isinstance(kind, Begins):
        return _has_come(kind, time, moment, scope)
    kinds = (each.kind for each in watching.of_trigger(delayed.ability) if not each.unread)
    return any_of(it.truth for one in kinds for it in moments.happened(one, scope, time, before))


def _has_come(kind: Begins, since: int, moment: Moment, scope: Scope) -> Truth:
    """Whether such a step has begun in between, though an excerpt may pass over it."""
    position = moment.batch.before
    then = next(each.before for each in position.log if each.time <= since)
    order = list(timing.STEPS)
    places = [n for n, word in enumerate(order) if kind.step in seeing.steps_begun(word)]
    now = moment.batch.after.step or order[0]
    found: list[Truth] = []
    for turn in (then.turn, *(each for each in position.turns if each.began > since)):
        first = order.index(then.step) + 1 if turn == then.turn and then.step else 0
        first = (
            max(first, order.index("precombat-main") + 1)
            if turn == then.turn and not then.step
            else first
        )
        last = order.index(now) if turn == position.turn else len(order)
        shown = turn == position.turn and any(
            t > since and word == now for t, word in position.steps
        )
        player = scope.game.entities.get(turn.player or "")
        if shown or any(first <= place < last for place in places):
            found.append(
                kind.whose == ANYTHING
                or (player is not None and matching.fits(kind.whose, player, scope))
            )
    return any_of(found)
