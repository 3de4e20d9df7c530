"""What a record shows of an object's status and of its past: tapped, attacking, new this turn."""

from collections.abc import Callable

from rules.abilities import terms
from rules.abilities.continuous import GainControl
from rules.abilities.terms import Aspect, Status
from rules.game.position import Kind, Ref, Zone
from rules.state import inference
from rules.state.entity import Entity
from rules.state.scope import Scope
from rules.truth import Doubt, Truth, all_of, any_of, negate


def designated(test: terms.Designated, it: Entity, scope: Scope) -> Truth:
    """Records have no line for a designation, so it follows from the ability that gives it."""
    abilities = (each.before.objects.get(each.ref.id) for each in scope.game.position.resolutions)
    scope.game.budget.spend(len(scope.game.position.resolutions))
    gives = [
        [test.words in words.lower() for words in inference.wordings(each, it)]
        for each in abilities
        if each and each.source and each.source.ref == it.ref
    ]
    if any(each and all(each) for each in gives):
        return True
    seen_from_the_start = it.obj.arrived is not None and not any(map(any, gives))
    if seen_from_the_start or (test.counter and not it.obj.count(test.counter)):
        return False
    return Doubt(
        f"The record doesn't show whether {it.label}'s “{test.words}” has resolved.", False
    )


def _this_turn(time: int | None, scope: Scope) -> bool:
    return time is not None and time > scope.game.position.turn.began


def _entered(it: Entity, scope: Scope) -> Truth:
    obj = it.obj
    unseen = obj.arrived is None and not scope.game.history.complete
    if unseen and obj.timestamp > scope.game.position.turn.began:
        doubt = Doubt(lambda: f"The record doesn't show when {it.label} got where it is.")
        return doubt.leaning(False)
    return _this_turn(obj.arrived, scope)


def new_since_upkeep(it: Entity, scope: Scope) -> Truth:
    """CR 702.30a, as it is asked in an upkeep."""
    obj, position = it.obj, scope.game.position
    came = max(obj.arrived or 0, obj.last_changed_hands)
    since = [each for each in position.turns if each.began > came]
    own = [each for each in since if each.player == it.controller]
    ended = (change for _, effect in scope.game.lasting.ended for change in effect.changes)
    borrowed = it.controller != obj.controller or any(isinstance(c, GainControl) for c in ended)
    if len(own) > 1 and not borrowed:
        return False
    unbroken = since and since[-1].number - since[0].number < len(since)
    if came and unbroken and len(own) == 1:
        return True
    return scope.unrecorded(terms.Circumstance.NEW_SINCE_UPKEEP.value)


def came_from(test: terms.CameFrom, it: Entity, scope: Scope) -> Truth:
    obj = it.obj
    if test.as_a_spell and obj.zone is Zone.BATTLEFIELD and obj.came_from is Zone.STACK:
        then = scope.game.position.last_seen(Ref(obj.id, obj.zone_changes - 1))
        obj = then.objects[obj.id] if then else obj
    if obj.arrived is None:
        return Doubt(lambda: f"The record doesn't show where {it.label} came from.", False)
    return obj.came_from is test.zone


def _in_combat(it: Entity, recorded: bool) -> Truth:
    """CR 506.4: a record has no line for being removed from combat."""
    creature = recorded and it.has("creature", Aspect.TYPE) is not False
    return creature and negate(it.left_combat)


def _unblocked(it: Entity, scope: Scope) -> Truth:
    """CR 509.1h: not until blockers have been declared."""
    declared = scope.game.position.step in ("declare-blockers", "combat-damage", "end-of-combat")
    return _in_combat(it, declared and it.obj.attacking is not None and not it.obj.blocked)


def _no_abilities(it: Entity, _: Scope) -> Truth:
    blur = it.doubts.get(Aspect.KEYWORD)
    held = [each.certain for each in it.abilities]
    return negate(any_of(held if blur is None else [*held, blur.leaning(False)]))


def _was_cast(it: Entity, _: Scope) -> Truth:
    obj = it.obj
    if not obj.was_cast and obj.kind is Kind.CARD and (obj.arrived is None or obj.stack_unseen):
        return it.place is Zone.STACK or Doubt(lambda: f"{it.label} may or may not have been cast.")
    return obj.was_cast


def _transformed(it: Entity, _: Scope) -> bool:
    obj = it.obj
    return bool(obj.face and obj.name and not obj.name.startswith(obj.face))


TESTS: dict[Status, Callable[[Entity, Scope], Truth]] = {
    Status.TAPPED: lambda it, _: it.obj.tapped,
    Status.ATTACKING: lambda it, _: _in_combat(it, it.obj.attacking is not None),
    Status.BLOCKING: lambda it, _: _in_combat(it, bool(it.obj.blocking)),
    Status.BLOCKED: lambda it, _: _in_combat(it, it.obj.attacking is not None and it.obj.blocked),
    Status.UNBLOCKED: _unblocked,
    Status.FACE_DOWN: lambda it, _: (
        it.base.face_down if it.base.unknown is None else it.base.unknown.leaning(False)
    ),
    Status.TRANSFORMED: _transformed,
    Status.GOADED: lambda it, _: bool(it.obj.goaded_by),
    Status.ENTERED: _entered,
    Status.ATTACKED: lambda it, scope: _this_turn(it.obj.last_attacked, scope),
    Status.HAS_BLOCKED: lambda it, scope: _this_turn(it.obj.last_blocked, scope),
    Status.DAMAGED: lambda it, scope: _this_turn(it.obj.last_damaged, scope),
    Status.DEALT_DAMAGE: lambda it, scope: _this_turn(it.obj.last_dealt_damage, scope),
    Status.HAS_DEALT_DAMAGE: lambda it, _: it.obj.last_dealt_damage > 0,
    Status.CAST: _was_cast,
    Status.X_IN_COST: lambda it, _: all_of(
        ("{X}" in it.base.mana_cost,) if it.base.unknown is None else (it.base.unknown,)
    ),
    Status.NO_ABILITIES: _no_abilities,
}
