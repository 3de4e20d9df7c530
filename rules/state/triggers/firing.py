"""Whether an ability triggers on one event, and how many times (CR 603.2)."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from rules.abilities.continuous import SilenceWard
from rules.abilities.events import Chapter, Does, Event, Holds, Moves, Trigger
from rules.abilities.game_rules import CantTrigger, TriggersAgain
from rules.abilities.instructions import May
from rules.abilities.terms import ANYTHING, Aspect, Test, Unread
from rules.reasons import Reason
from rules.state import matching, occurrences, values
from rules.state.entity import Entity
from rules.state.occurrences import Occurrence
from rules.state.scope import Scope
from rules.state.targeting import shields
from rules.state.triggers import moments, seeing, watching
from rules.state.triggers.moments import Instance, Moment
from rules.state.triggers.watching import Watcher
from rules.truth import Truth, all_of, any_of, both, negate

if TYPE_CHECKING:
    from rules.state.game import Game

_PLAIN = Trigger(())


class Check(NamedTuple):
    """An ability triggers once, or may, or nearly does."""

    watcher: Watcher
    parts: tuple[Occurrence, ...]  # what it triggers on
    truth: Truth
    reason: Reason = Reason.TRIGGERS  # why not, or why once more
    by: Entity | None = None  # what stops it, or has it trigger again

    @property
    def controller(self) -> str | None:
        """CR 603.3a."""
        delayed = self.watcher.delayed
        return delayed.scope.you if delayed else self.watcher.source.controller


def scope_of(watcher: Watcher, game: Game) -> Scope:
    if watcher.delayed:
        return watcher.delayed.scope_in(game)
    return Scope.of(watcher.source, game)


def checks(moment: Moment, delayed: list[Watcher]) -> Iterator[Check]:
    watchers = list(delayed)
    if moment.seen or moment.departed:
        watchers += _watching(moment, back=False)
    if any(map(seeing.may_be_looked_back_on, moment.seen)):
        watchers += _watching(moment, back=True)
    done: set[object] = set()
    for watcher in watchers:
        own = list(of_watcher(watcher, moment))
        for check in own:
            if _identity(check) not in done:
                yield from _modified(check, moment) if check.truth is not False else (check,)
        done.update(_identity(check) for check in own if check.truth is True)


def _identity(check: Check) -> object:
    """An ability that names two events triggers once on something that is both."""
    watcher, kind = check.watcher, check.watcher.watch.kind
    action = kind.action if isinstance(kind, Does) else kind if isinstance(kind, Chapter) else None
    parties = tuple((p.who and p.who.id, p.what and p.what.id) for p in check.parts)
    which = watcher.delayed and watcher.delayed.key
    return watcher.source.id, watcher.place, id(watcher.watch.ability), which, action, parties


def _watching(moment: Moment, back: bool) -> list[Watcher]:
    """CR 603.10."""
    game = moment.before if back else moment.after
    if not any(map(moment.shows, game.watched)):
        return []
    return [
        watcher
        for heading, filed in game.watchers.items()
        if moment.shows(heading)
        for watcher in filed
        if seeing.looks_back(watcher.watch.kind) is back
    ]


def _instances(watcher: Watcher, moment: Moment, scope: Scope) -> list[Instance]:
    found = moment.instances(watcher.watch.kind, scope)
    if watcher.delayed or watching.works(watcher):
        return found
    own = scope.source.id
    return [each for each in found if any(p.what and p.what.id == own for p in each.parts)]


def of_watcher(watcher: Watcher, moment: Moment) -> Iterator[Check]:
    kind, trigger = watcher.watch.kind, watcher.watch.ability.trigger or _PLAIN
    scope = scope_of(watcher, moment.before if seeing.looks_back(kind) else moment.after)
    found = _instances(watcher, moment, scope)
    if not found and watcher.certain is True and not watcher.watch.unread:
        yield from _near_miss(watcher, moment)
    for number, (parts, truth) in enumerate(found):
        check = Check(watcher, parts, truth)
        if watcher.lost_to is not None:
            yield check._replace(truth=False, reason=Reason.TRIGGER_LOST)
            continue
        now = replace(scope, game=moment.after, event=_as_named(parts, kind))
        check = _tested(check, now)
        if check.truth is not False:
            turn = _in_its_turn(watcher, moment, scope, found[:number])
            check = check._replace(truth=both(check.truth, turn))
            check = check._replace(reason=Reason.TRIGGER_LIMITED) if turn is False else check
        yield check._replace(parts=now.event or ())
        if watcher.delayed and not trigger.repeats and truth is True:  # CR 603.7b
            return


def _as_named(parts: tuple[Occurrence, ...], kind: Event) -> tuple[Occurrence, ...]:
    """ "That creature" is never one that the trigger's words leave out."""
    if isinstance(kind, Does) and kind.who is None:
        return tuple(each._replace(who=None, using=None) for each in parts)
    return parts


def _holds(test: Test, scope: Scope) -> Truth:
    return test == ANYTHING or matching.fits(test, scope.source, scope)


def _tested(check: Check, scope: Scope) -> Check:
    """Against all else that its ability asks for."""
    watcher, (ability, *_, unread) = check.watcher, check.watcher.watch
    trigger = ability.trigger or _PLAIN
    guessed = scope.unread(unread).leaning(False) if unread else True
    owned = watcher.delayed is not None or watcher.source.doubts.get(Aspect.CONTROL) is None
    whose = (owned and scope.you is not None) or scope.unrecorded("who controls it")
    truth = all_of((watcher.certain, check.truth, guessed, whose))
    for test, reason in (
        (ability.only_if, Reason.TRIGGER_LIMITED),
        (trigger.during, Reason.TRIGGER_LIMITED),
        (trigger.intervening, Reason.INTERVENING_IF),
    ):
        if (truth := both(truth, _holds(test, scope))) is False:
            return check._replace(truth=False, reason=reason)
    return check._replace(truth=truth)


def _in_its_turn(watcher: Watcher, moment: Moment, scope: Scope, along: list[Instance]) -> Truth:
    """Whether it is the first or the nth time this turn, if the ability asks for that."""
    ability, kind = watcher.watch.ability, watcher.watch.kind
    trigger = ability.trigger or _PLAIN
    nth = (kind.nth if isinstance(kind, Does) else None) or trigger.first_each_turn
    done_once = any(isinstance(each, May) and each.once_each_turn for each in ability.main.steps)
    if not (nth or trigger.once_each_turn or done_once):
        return True
    before = moment.batch.before
    start = before.turn.began
    if nth:
        kinds = (kind,) if isinstance(kind, Does) and kind.nth else trigger.events
        earlier = [each for one in kinds for each in moments.happened(one, scope, start, before)]
        if isinstance(kind, Does) and kind.nth:  # each player has their own second spell
            actor = _actor(moment.instances(kind, scope)[len(along)])
            earlier, along = ([e for e in them if _actor(e) == actor] for them in (earlier, along))
        count = moments.total([(1, each.truth) for each in (*earlier, *along)])
        return values.compare(count, "=", nth - 1)
    start = max(start, watcher.source.obj.arrived or 0) - 1
    earlier_checks = [
        _tested(Check(watcher, each.parts, each.truth), replace(scope, game=then, event=each.parts))
        for past in moments.between(scope.game, start, before)
        for one in trigger.events
        for each in past.instances(one, scope)
        for then in (past.after,)
    ]
    already = any_of(each.truth for each in earlier_checks)
    if trigger.once_each_turn:
        return negate(any_of((already, *(each.truth for each in along))))
    return already is False or scope.unrecorded("whether it has been used this turn")  # CR 603.2h


def _actor(instance: Instance) -> str | None:
    who = instance.parts[0].who
    return who.id if who else None


def _near_miss(watcher: Watcher, moment: Moment) -> Iterator[Check]:
    """Something of its kind happens, but not to what it watches."""
    kind = watcher.watch.kind
    own = moments.is_about_itself(kind)
    if not watching.works(watcher) or isinstance(kind, Chapter):
        return
    for it in moment.of_kind(kind, watcher.source.id if own else ""):
        if isinstance(kind, Moves):
            route = kind.origin in (None, it.origin) and kind.to in (None, it.to)
            if not route and not (own and kind.origin is it.origin):
                continue
        if it.certain is not False:
            yield Check(watcher, (it,), False, Reason.NOT_ITS_EVENT)
            return


def _caused(causes: tuple[Event, ...], check: Check, moment: Moment, scope: Scope) -> Truth:
    """Whether it triggers on one of those events. Being sacrificed isn't the same as dying."""
    own = check.watcher.watch.kind
    found: list[Truth] = [not causes]
    for cause in causes:
        for part in check.parts if isinstance(cause, Moves) == isinstance(own, Moves) else ():
            party = part.using or part.what or part.who
            same = (
                each
                for each in moment.of_kind(cause, party.id if party else "")
                if _is_same(each, part) and set(each.actions) >= set(part.actions)
            )
            found += (occurrences.matches(cause, each, scope) for each in same)
    return any_of(found)


def _is_same(one: Occurrence, other: Occurrence) -> bool:
    def ids(it: Occurrence) -> tuple[str | None, str | None]:
        actor = it.using or it.who
        return (actor.id if actor else None, it.what.id if it.what else None)

    (actor, what), (other_actor, other_what) = ids(one), ids(other)
    return what == other_what and other_actor in (None, actor)


def _modified(check: Check, moment: Moment) -> Iterator[Check]:
    """By effects that stop it from triggering, or have it trigger again (CR 603.2d)."""
    watcher = check.watcher
    source, ability = watcher.source, watcher.watch.ability
    game = moment.before if seeing.looks_back(watcher.watch.kind) else moment.after
    stops: list[tuple[Entity, Truth]] = []
    again: list[tuple[Entity, Truth]] = []
    if ability.keyword == "ward":
        found = shields.in_force(SilenceWard, source, game)
        stops += ((active.scope.source, truth) for _, active, truth in found)
    for each in game.trigger_rules:
        rule, scope = each.rule, each.scope
        if isinstance(rule, Unread):
            stops.append((scope.source, scope.unread(rule.words).leaning(False)))
        elif isinstance(rule, CantTrigger | TriggersAgain):
            own = not watcher.delayed and matching.fits(rule.source, source, scope)
            bound = both(each.certain, rule.source == ANYTHING or own)
            if bound is not False:
                bound = both(bound, _caused(rule.causes, check, moment, scope))
            if bound is not False:
                (stops if isinstance(rule, CantTrigger) else again).append((scope.source, bound))
    for stopper, truth in stops:
        if truth is True:
            yield check._replace(truth=False, reason=Reason.TRIGGER_STOPPED, by=stopper)
            return
        check = check._replace(truth=both(check.truth, negate(truth)))
    yield check
    for doubler, truth in again:
        yield Check(watcher, check.parts, both(check.truth, truth), Reason.TRIGGERS_AGAIN, doubler)


def state_check(watcher: Watcher, game: Game) -> Iterator[Check]:
    """CR 603.8."""
    kind = watcher.watch.kind
    assert isinstance(kind, Holds)
    scope = scope_of(watcher, game)
    truth = watcher.lost_to is None and _holds(kind.condition, scope)
    if truth is False:
        if watcher.lost_to is None and not watcher.watch.unread:
            yield Check(watcher, (), False, Reason.STATE_TRIGGER)
        return
    check = _tested(Check(watcher, (), truth), scope)
    yield check
    for each in game.trigger_rules if check.truth is not False else ():
        if isinstance(each.rule, TriggersAgain) and not each.rule.causes:
            bound = both(each.certain, matching.fits(each.rule.source, watcher.source, each.scope))
            if bound is not False:
                yield Check(
                    watcher, (), both(truth, bound), Reason.TRIGGERS_AGAIN, each.scope.source
                )


def reflexive_check(watcher: Watcher, game: Game) -> Check:
    """CR 603.12. Its event has happened, or it had not been set up."""
    return _tested(Check(watcher, (), True), scope_of(watcher, game))
