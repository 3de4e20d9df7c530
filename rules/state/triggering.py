"""What "that creature", "that player" and "that much" mean to an ability that has triggered."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from rules.abilities.actions import Action
from rules.abilities.terms import Referent, Sort, ThisWay, Triggering, places
from rules.game.position import GameObject, Kind, Ref, Zone
from rules.state import matching, printed
from rules.state.entity import Entity
from rules.state.scope import Scope
from rules.truth import Doubt, Truth, both

if TYPE_CHECKING:
    from rules.state.occurrences import Occurrence
    from rules.state.triggers.firing import Check

    Event = tuple[Occurrence, ...]


def _doubt(scope: Scope) -> Doubt:
    return scope.unrecorded("which object set it off")


def _checks(scope: Scope) -> tuple[Check, ...]:
    """The triggerings that its ability may be. In a game that is taken as shown, abilities that
    are alike went on the stack in the order of their events."""
    from rules.state.triggers import waiting  # which is built on the tests that this module serves

    found = waiting.of_ability(scope.game, scope.time) if scope.time else None
    if found is None:
        return ()
    alike = all(e.watcher.watch.ability == found.check.watcher.watch.ability for e in found.others)
    return (
        (found.check,) if alike and scope.game.history.complete else found.others or (found.check,)
    )


def check_of(scope: Scope) -> Check | None:
    found = _checks(scope)
    return found[0] if len(found) == 1 else None


def _events(scope: Scope) -> list[Event]:
    """More than one, if the record doesn't show which it was."""
    if scope.event is not None:
        return [scope.event]
    found = _checks(scope)
    return [] if any(each.watcher.watch.unread for each in found) else [e.parts for e in found]


def _party(test: Triggering, it: Occurrence, scope: Scope) -> Entity | None:
    if test.second:
        return it.what
    players = places(test.kind) == {Sort.PLAYER}
    found = [p for p in (it.who, it.using, it.what) if p and p.is_player == players]
    if len(found) <= 1:
        return found[0] if found else it.what
    return next((p for p in found if matching.fits(test.kind, p, scope) is not False), found[0])


def _agreed(options: list[list[Entity]], scope: Scope) -> list[tuple[Entity, Truth]]:
    """Each as it is now, or as last known (CR 608.2h)."""
    refs = [{it.ref for it in each} for each in options]
    found = {it.ref: it for each in options for it in each}
    return [
        (scope.game.last_known(ref) or it, all(ref in each for each in refs) or _doubt(scope))
        for ref, it in found.items()
    ]


def candidates(test: Triggering, scope: Scope) -> list[tuple[Entity, Truth]]:
    """Where the record shows none, it may be anything."""
    options = [[p for it in each if (p := _party(test, it, scope))] for each in _events(scope)]
    if options and all(options):
        return _agreed(options, scope)
    unseen = Entity(GameObject("it", Kind.CARD), printed.unknown(_doubt(scope)), None)
    return [(it, _doubt(scope)) for it, _ in (*matching.select(test.kind, scope), (unseen, True))]


def triggered_it(test: Triggering, it: Entity, scope: Scope) -> Truth:
    if not _events(scope):
        return both(matching.fits(test.kind, it, scope), _doubt(scope))
    moved = became(scope)
    found = candidates(test, scope)
    return next(
        (truth for each, truth in found if it.ref in (each.ref, moved.get(each.ref))), False
    )


def became(scope: Scope) -> dict[Ref, Ref]:
    """The new objects that it can find, by those that they were (CR 400.7e, 603.6, 603.7c)."""
    check = check_of(scope) if scope.event is None else None
    found = dict(check.watcher.delayed.moved) if check and check.watcher.delayed else {}
    for it in check.parts if check else scope.event or ():
        if it.what and it.became and it.what.ref != it.became and it.to is not Zone.LIBRARY:
            found[it.what.ref] = it.became
    return found


def former_host(scope: Scope) -> Entity | None:
    """What its source was attached to, if the ability triggered on that leaving (CR 603.6e)."""
    if scope.event is None and not scope.time:
        return None
    host = scope.source.obj.attached_to
    if host is None or scope.game.find(host):
        return None
    events = _events(scope)
    left = (it.what for it in events[0]) if len(events) == 1 else ()
    return next((it for it in left if it and it.ref == host), None)


def is_its_player(it: Entity, scope: Scope, of_the_stack: bool = False) -> Truth | None:
    """ "That player". None: the record doesn't show the event."""

    def player(event: Occurrence) -> str | None:
        parties = [each for each in (event.who, event.what) if each]
        named = [] if of_the_stack else [each.id for each in parties if each.is_player]
        others = [each for each in named if each != scope.you]
        return next(iter((*others, *named)), parties[-1].controller if parties else None)

    options = [{player(each) for each in event} for event in _events(scope)]
    if not options or any(None in each or not each for each in options):
        return None
    found = {it.id in each for each in options}
    return found.pop() if len(found) == 1 else scope.unrecorded("which player is meant")


def is_triggering_player(it: Entity, scope: Scope) -> Truth:
    """Who controls the spell or ability that set it off."""
    if (known := is_its_player(it, scope, of_the_stack=True)) is not None:
        return known
    opposed = matching.fits(Referent.OPPONENT, it, scope)
    if len(scope.game.players) <= 2:
        return opposed
    return both(opposed, scope.unrecorded("which opponent is meant"))


def that_much(action: Action | None, scope: Scope) -> int | None:
    """The life, damage or counters in its event or, with none, how many things were in it."""
    amounts = {
        sum(1 if it.amount is None else it.amount for it in event)
        if event and (action is None or action in event[0].actions)
        else None
        for event in _events(scope)
    }
    return amounts.pop() if len(amounts) == 1 else None


def this_way(test: ThisWay, it: Entity, scope: Scope) -> Truth | None:
    """Of the event in hand: "if it was discarded this way"."""
    event = scope.event or next(iter(_events(scope) if scope.game.history.complete else ()), ())
    own = [each for each in event if each.what and each.what.id == it.id and each.to]
    named = [test.action in each.actions for each in own]
    return any(named) if named and test.action is Action.DISCARD else None


def scope_for(check: Check, scope: Scope) -> Scope:
    """With the source as it was when the ability triggered, not what has its id by now."""
    game, watcher = scope.game, check.watcher
    if watcher.delayed:
        own = watcher.delayed.scope_in(game)
        choices = (*own.choices, *scope.choices[len(scope.source.obj.choices) :])
        return replace(scope, source=own.source, selves=own.selves, choices=choices)
    ref = watcher.source.ref
    source = game.last_known(ref) or watcher.source
    choices = (*source.obj.choices, *scope.choices[len(scope.source.obj.choices) :])
    moved = (it.became for it in check.parts if it.what and it.what.ref == ref and it.became)
    selves = tuple(moved)
    if source.obj.attached_to and any(it.origin is Zone.BATTLEFIELD for it in check.parts):
        selves += (Ref(ref.id, ref.zone_changes + 1),)  # CR 603.6e
        source = watcher.source
    return replace(scope, source=source, selves=selves, choices=choices)
