"""Who is in combat, and against whom (CR 506)."""

from rules.abilities.terms import Aspect
from rules.game.position import Zone
from rules.state.entity import Entity
from rules.state.game import Game
from rules.truth import Truth, all_of, any_of, negate


def is_there(it: Entity) -> Truth:
    """On the battlefield, and phased in."""
    return it.place is Zone.BATTLEFIELD and negate(it.phased_out)


def is_fighter(it: Entity) -> Truth:
    """CR 506.3, 506.4: only a creature attacks or blocks, and not one that is also a battle."""
    if it.place is not Zone.BATTLEFIELD:
        return False
    creature, battle = (it.has(each, Aspect.TYPE) for each in ("creature", "battle"))
    return all_of((is_there(it), creature, negate(battle)))


def stays_in_combat(it: Entity, game: Game) -> Truth:
    """CR 506.4, of one that was declared or put into combat. An effect may have made it change
    sides with no line to say so."""
    active, doubt = game.position.turn.player, it.doubts.get(Aspect.CONTROL)
    unsaid = None in (active, it.controller)
    same_side = unsaid or (it.controller == active) == bool(it.obj.attacking)
    side = same_side if doubt is None else doubt.leaning(same_side)
    return all_of((is_fighter(it), negate(it.left_combat), side))


def attacked_by(it: Entity, game: Game) -> Entity | None:
    """CR 506.4c: nothing, if what it attacked has changed zones or hands since."""
    attacked = game.entities.get(it.obj.attacking or "")
    if attacked is None or attacked.is_player:
        return attacked
    obj, since = attacked.obj, it.obj.last_attacked or it.obj.arrived or it.obj.timestamp
    changed = max(obj.arrived or 0, obj.last_changed_hands) > since
    return None if changed or defending_player(attacked, game) == it.controller else attacked


def can_be_attacked(it: Entity) -> Truth:
    """CR 506.3."""
    kinds = any_of(it.has(each, Aspect.TYPE) for each in ("planeswalker", "battle"))
    return it.is_player or all_of((is_there(it), kinds))


def defending_player(attacked: Entity, game: Game) -> str | None:
    """CR 508.5, 310.8d. None if the record doesn't show who protects a battle."""
    if "battle" not in attacked.traits:
        return attacked.controller
    if chosen := attacked.obj.chosen("player"):
        return str(chosen[-1])
    opponents = [each.id for each in game.players if each.id != attacked.controller]
    return opponents[0] if len(opponents) == 1 else None  # CR 310.11a
