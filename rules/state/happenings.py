"""What a record shows to have happened this turn: the spells cast, and the damage dealt."""

from rules.abilities import terms
from rules.abilities.terms import Referent, Test
from rules.game.position import Ref, Zone
from rules.state import matching, triggering
from rules.state.entity import Entity
from rules.state.scope import Scope
from rules.truth import Truth, all_of, any_of, negate


def casts(kind: Test, scope: Scope, since: int = 0) -> list[tuple[Entity, Truth]]:
    """This turn's spells of that kind, each as it is on the stack or last was."""
    game = scope.game
    position = game.position
    game.budget.spend(len(position.endings))
    since = max(since, position.turn.began)
    ended = (then.objects[ref.id] for ref, then in position.endings.items())
    spells = sorted(
        (obj.arrived, obj.ref)
        for obj in (*map(position.objects.__getitem__, position.stack), *ended)
        if obj.zone is Zone.STACK and obj.was_cast and obj.arrived and obj.arrived > since
    )
    known = filter(None, (game.last_known(ref) for _, ref in spells))
    return [(it, fit) for it in known if (fit := matching.fits(kind, it, scope)) is not False]


def is_next(test: terms.NextSpell, it: Entity, scope: Scope) -> Truth:
    """Whether it is the first of its kind to be cast since the effect began."""
    if it.place is not Zone.STACK:
        return False
    found = casts(test.kind, scope, scope.resolved)
    for index, (spell, truth) in enumerate(found):
        if spell.ref == it.ref:
            return all_of((truth, *(negate(earlier) for _, earlier in found[:index])))
    return False


def is_nth(test: terms.NthSpell, it: Entity, scope: Scope) -> Truth:
    if it.place is not Zone.STACK:
        return False
    found = casts(test.kind, scope)
    place = next((n for n, (spell, _) in enumerate(found, 1) if spell.ref == it.ref), None)
    sure = all_of(truth for _, truth in found[:place])
    return place is not None and (place == test.number if sure is True else sure)


def _is(test: Test, ref: Ref, scope: Scope) -> Truth:
    source = scope.source.obj
    if test is Referent.SELF and source.came_from is Zone.BATTLEFIELD and ref.id == source.id:
        # A record may give a sacrifice before its ability.
        return source.zone_changes - ref.zone_changes in (0, 1)
    it = scope.game.last_known(ref)
    return it is not None and matching.fits(test, it, scope)


def damage(test: terms.Damage, it: Entity, scope: Scope) -> Truth:
    scope.game.budget.spend(len(scope.game.position.damage))
    found = []
    for each in scope.game.position.damage:
        own, other = (each.source, each.to) if test.dealt else (each.to, each.source)
        if own == it.ref and not (test.combat and each.combat is False):
            unsure = test.combat and each.combat is None
            kind = scope.unrecorded("whether that was combat damage") if unsure else True
            found.append(all_of((kind, _is(test.other, other, scope))))
    return any_of(found)


def was_damaged(test: terms.DamagedPlayer, it: Entity, scope: Scope) -> Truth:
    """Whether it is the player to whom the damage that set a trigger off was dealt."""
    players = scope.game.players
    if not it.is_player or (test.opponent and len(players) <= 2):
        return matching.fits(Referent.OPPONENT, it, scope)
    if (known := triggering.is_its_player(it, scope)) is not None:
        return known
    hit = terms.Damage(test.by, dealt=False)
    hurt = [each for each in players if damage(hit, each, scope) is not False]
    if hurt == [it] or (hurt and it not in hurt):
        return hurt == [it]
    opposed = matching.fits(Referent.OPPONENT, it, scope) if test.opponent else True
    return all_of((opposed, scope.unrecorded("which player is meant")))


def given_up(zone: Zone, scope: Scope) -> int:
    """How many objects left the zone as this trigger was set up (CR 603.12), if that is shown."""
    position = scope.game.position
    parent = next((each for each in position.resolutions if each.time < scope.time), None)
    after = parent and position.last_seen(parent.ref)
    if not parent or not after:
        return 0
    maker = after.objects[parent.ref.id]
    if (maker.source or maker).id != scope.source.id:
        return 0
    scope.game.budget.spend(len(after.endings))
    return sum(
        then.time >= parent.time and then.objects[ref.id].zone is zone
        for ref, then in after.endings.items()
    )
