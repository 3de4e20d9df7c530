"""Who and what an object is tied to: its controller, its host, its targets, its blockers."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, TypeAlias

from rules.abilities.terms import Aspect, Relation, Sort, places
from rules.game.position import Ref, Zone
from rules.state.entity import Entity
from rules.truth import Doubt, Truth, any_of, negate

if TYPE_CHECKING:
    from rules.state.game import Game

# None stands for someone or something that the record doesn't name.
Ties: TypeAlias = Sequence[tuple[Entity | None, Truth]]


def _sure(entities: Iterable[Entity | None]) -> Ties:
    return [(each, True) for each in entities if each is not None and each.phased_out is not True]


def _in_combat(it: Entity, others: Iterable[Entity | None]) -> Ties:
    found = (each for each, _ in _sure(others) if each)
    return [(each, negate(any_of((it.left_combat, each.left_combat)))) for each in found]


def _player(name: str | None, it: Entity, game: Game, verb: str) -> Ties:
    if name and name not in game.entities and (loser := game.position.player(name)):
        return ((Entity.player(loser), True),)  # the table stays as it was when the game ended
    if name is None or name not in game.entities:
        return ((None, Doubt(lambda: f"The record doesn't say who {verb} {it.label}.")),)
    return ((game.entities[name], True),)


def controllers(it: Entity, game: Game) -> Ties:
    if it.doubts and (doubt := it.doubts.get(Aspect.CONTROL)) is not None:
        return [(each, doubt.leaning(each.id == it.controller)) for each in game.players]
    return _player(it.controller, it, game, "controls")


def host_ref(it: Entity, game: Game) -> Ref | None:
    """An Aura spell enters attached to its target (CR 608.3c), with or without a line to say so."""
    obj = it.obj
    stated = obj.attached_to or obj.unattached
    if stated or "Aura" not in it.base.traits or obj.timestamp != obj.arrived:
        return obj.attached_to
    spell = Ref(obj.id, obj.zone_changes - 1)
    before = game.position.last_seen(spell) if obj.came_from is Zone.STACK else None
    targets = before.objects[obj.id].targets if before else ()
    return targets[0].ref if targets else None


def enchants_players(it: Entity) -> bool:
    qualities = (keyword.quality for keyword, _ in it.keywords("enchant"))
    return any(quality and places(quality) == {Sort.PLAYER} for quality in qualities)


def hosts(it: Entity, game: Game) -> Ties:
    if ref := host_ref(it, game):
        return _sure([game.find(ref)])
    if it.place is Zone.BATTLEFIELD and not it.obj.unattached and enchants_players(it):
        if chosen := it.obj.chosen("player"):
            return _player(str(chosen[-1]), it, game, "is enchanted by")
        return ((None, Doubt(lambda: f"The record doesn't say whom {it.label} enchants.")),)
    return ()


def attachments(it: Entity, game: Game) -> list[Entity]:
    return game.attached.get(it.ref, [])


def _targets(it: Entity, game: Game) -> Ties:
    """CR 115.9b: a target that has left its zone is ignored."""
    if it.obj.stack_unseen and not it.obj.targets:
        return ((None, Doubt(lambda: f"The record doesn't show what {it.label} targets.")),)
    return _sure(game.find(target.ref) for target in it.obj.targets)


def related(relation: Relation, it: Entity, game: Game) -> Ties:
    obj = it.obj
    match relation:
        case Relation.CONTROLLER:
            return controllers(it, game)
        case Relation.OWNER:
            return () if it.is_player else _player(obj.owner, it, game, "owns")
        case Relation.CONTROLS | Relation.OWNS:
            raise AssertionError("it is followed from the object to the player")
        case Relation.ABILITIES:
            stack = _sure(map(game.entities.get, game.position.stack))
            return [(each, True) for each, _ in stack if each and game.source_of(each) is it]
        case Relation.HOST:
            return hosts(it, game)
        case Relation.ATTACHMENTS:
            return _sure(attachments(it, game))
        case Relation.OWN_AURAS:
            own = (each for each in attachments(it, game) if each.controller == it.controller)
            return [(each, each.has("Aura", Aspect.SUBTYPE)) for each in own]
        case Relation.TARGETS:
            return _targets(it, game)
        case Relation.ONLY_TARGET:  # CR 115.9c
            return _targets(it, game) if len({each.ref for each in obj.targets}) <= 1 else ()
        case Relation.SOURCE:
            return ((game.source_of(it), True),)
        case Relation.ATTACKS:
            return _in_combat(it, [game.entities.get(obj.attacking or "")])
        case Relation.BLOCKS:
            return _in_combat(it, map(game.find, obj.blocking))
        case Relation.BLOCKERS:
            game.budget.spend(len(game.present))
            return _in_combat(it, (each for each in game.present if it.ref in each.obj.blocking))
        case Relation.PAIRED_WITH | Relation.ATTACKERS:
            doubt = Doubt(
                lambda: f"The record doesn't show {it.label}'s “{relation.value}”.", False
            )
            return ((None, doubt),)
        case Relation.EXILED_WITH:
            if obj.exiled_with:
                return _sure([game.entities.get(obj.exiled_with)])
            doubt = Doubt(
                lambda: f"The record doesn't show what {it.label} was exiled with.", False
            )
            return ((None, doubt),)
