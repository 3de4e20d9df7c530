"""Which object set a trigger off. A record doesn't say, but may show only one that could have."""

from dataclasses import replace

from rules.abilities.terms import Referent, Triggering, TriggeringPlayer, places
from rules.game.position import GameObject, Kind, Position, Ref, Zone
from rules.state import happenings, matching, printed
from rules.state.entity import Entity
from rules.state.scope import Scope
from rules.truth import Doubt, Truth, both


def _doubt(scope: Scope) -> Doubt:
    return scope.unrecorded("which object set it off")


def _movers(position: Position, entering: bool, triggered: int) -> list[Ref]:
    """CR 603.3: it triggered during the last resolution before it, or since."""
    began = (each.time for each in position.resolutions if each.time < triggered)
    since = max(next(began, 0), position.turn.began)
    ended = [(then.objects[ref.id], then.time) for ref, then in position.endings.items()]
    if entering:
        lives = (*position.objects.values(), *(obj for obj, _ in ended))
        times = [(obj, obj.arrived or 0) for obj in lives]
    else:
        times = [(obj, time + 1) for obj, time in ended]
    return sorted(
        o.ref for o, at in times if o.zone is Zone.BATTLEFIELD and since <= at < triggered and at
    )


def _cast_by_an_effect(spell: Entity, scope: Scope) -> bool:
    position = scope.game.position
    latest = next((each for each in position.resolutions if each.time < scope.time), None)
    seen = latest and position.last_seen(latest.ref)
    return bool(spell.obj.cause or (seen and seen.time >= spell.obj.timestamp))


def candidates(test: Triggering, scope: Scope) -> list[tuple[Entity, Truth]]:
    """Each as it is now, or as last known. Where none is shown, it may be anything."""
    game = scope.game
    if test.entering and places(test.kind) == {Zone.STACK}:
        # CR 601.2i, 603.3: it follows its spell onto the stack, unless an effect had several cast.
        cast = [e for e in happenings.casts(test.kind, scope) if e[0].obj.timestamp < scope.time]
        if cast and (len(cast) == 1 or not _cast_by_an_effect(cast[-1][0], scope)):
            return cast[-1:]
    elif test.entering is not None:
        game.budget.spend(len(game.position.endings) + len(game.entities))
        moved = filter(
            None, map(game.last_known, _movers(game.position, test.entering, scope.time))
        )
        found: list[tuple[Entity, Truth]] = [
            (it, t) for it in moved if (t := matching.fits(test.kind, it, scope)) is not False
        ]
        if found:
            return found if len(found) == 1 else [(it, _doubt(scope)) for it, _ in found]
    unseen = Entity(GameObject("it", Kind.CARD), printed.unknown(_doubt(scope)), None)
    return [(it, _doubt(scope)) for it, _ in (*matching.select(test.kind, scope), (unseen, True))]


def triggered_it(test: Triggering, it: Entity, scope: Scope) -> Truth:
    fit = matching.fits(test.kind, it, scope)
    if fit is False or test.entering is None:
        return both(fit, _doubt(scope))
    return next((truth for each, truth in candidates(test, scope) if each.ref == it.ref), False)


def is_triggering_player(test: TriggeringPlayer, it: Entity, scope: Scope) -> Truth:
    """What set it off was on the stack, under it, when it was put there."""
    game, opposed = scope.game, matching.fits(Referent.OPPONENT, it, scope)
    if opposed is False or len(game.players) <= 2:
        return opposed
    stack = map(game.position.objects.__getitem__, game.position.stack)
    announced = next((each.announced for each in stack if each.timestamp == scope.time), None)
    then = replace(scope, game=game.earlier(announced or game.position))
    game.budget.spend(len(then.game.position.stack))
    controllers = {
        each.controller
        for each in map(then.game.entities.__getitem__, then.game.position.stack)
        if each.obj.timestamp < scope.time
        and each.controller != scope.you
        and matching.fits(test.kind, each, then) is not False
    }
    if (
        controllers
        and None not in controllers
        and (len(controllers) == 1 or it.id not in controllers)
    ):
        return it.id in controllers
    return both(opposed, scope.unrecorded("which opponent is meant"))
