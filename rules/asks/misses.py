"""Effects that look as if they might apply to an object, and why they don't."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.abilities.continuous import Effect
from rules.abilities.terms import InZone, IsTarget, Referent, Test, conjuncts
from rules.abilities.value import parts
from rules.game.position import Ref, Zone
from rules.reasons import Reason
from rules.state import matching, wording
from rules.state.entity import Entity, statics_of
from rules.state.game import Game
from rules.state.layers import Active, applies
from rules.state.scope import Scope


class Miss(NamedTuple):
    reason: Reason
    why: str


def near_miss(active: Active, it: Entity) -> Miss | None:
    """Of an effect that doesn't apply to it, as things stand in the effect's layer."""
    if active.ability is None:
        return _of_resolved(active, it)
    effect, scope = active.effect, active.scope
    if applies(effect, it, scope) is True:
        if active.locked is not None:
            why = "What it affects was settled in an earlier layer, and this wasn't included."
            return Miss(Reason.EFFECT_CONTINUES, why)
        causes = (cause for held, cause in scope.source.lost if held.ability is active.ability)
        cause = next(causes, "another effect")
        why = f"{scope.source.label} has already lost that ability, because of {cause}."
        return Miss(Reason.ABILITY_LOST, why)
    if active.locked or active.exists() is not False:
        failed = [e for e in conjuncts(effect.subject) if matching.fits(e, it, scope) is False]
        if not failed:
            return Miss(Reason.NOT_AFFECTED, "Its condition isn't met in this layer.")
        if len(failed) == 1 and not isinstance(failed[0], Referent | InZone):
            facts = wording.why_not(failed[0], it, scope)
            return Miss(Reason.NOT_AFFECTED, f"{it.label} isn't one that it describes: {facts}.")
    return None


def _of_resolved(active: Active, it: Entity) -> Miss | None:
    locked = active.locked or {}
    if locked.get(it.ref) is False:
        return Miss(Reason.ILLEGAL_FOR_EFFECT, f"{it.label} was an illegal target for it.")
    if it.ref in locked:
        return Miss(Reason.EFFECT_ENDED, "It has ended, and doesn't begin again.")
    if any(ref.id == it.id for ref in locked):
        return Miss(Reason.NEW_OBJECT, f"{it.label} has changed zones since, and is a new object.")
    subject = active.effect.subject
    if _is_general(subject) and matching.fits(subject, it, active.scope) is True:
        why = f"What it affects was settled as it began, and {it.label} wasn't included then."
        return Miss(Reason.AFFECTED_SET_FIXED, why)
    return None


def _is_general(subject: Test) -> bool:
    targeted = any(isinstance(part, IsTarget) for part in parts(subject))
    return not targeted and len(conjuncts(subject)) > 1


def ended(it: Entity, game: Game) -> Iterator[tuple[Entity, Effect, Miss]]:
    """Effects that are no longer there at all, each with its source."""
    for obj, effect in game.lasting.ended:
        maker = obj.source or obj
        source = game.last_known(maker.ref)
        if source is None:
            continue
        if effect.subject is Referent.SELF:
            concerned = maker.ref == it.ref
        elif _is_general(effect.subject):
            concerned = applies(effect, it, Scope(game, source, obj.controller)) is True
        else:
            concerned = any(each.ref == it.ref for each in obj.targets)
        if concerned:
            yield source, effect, Miss(Reason.EFFECT_ENDED, "Its duration has run out.")
    for gone in game.present:
        obj = gone.obj
        just_left = (obj.arrived or 0) > game.position.turn.began and gone is not it
        if not (just_left and obj.came_from is Zone.BATTLEFIELD and gone.base.has_statics):
            continue
        source = game.last_known(Ref(obj.id, obj.zone_changes - 1)) or gone
        miss = Miss(Reason.SOURCE_GONE, f"{source.label} has left the battlefield.")
        for static in (each for held in source.abilities for each in statics_of(held.ability)):
            for effect in static.effects if static.zone is Zone.BATTLEFIELD else ():
                if applies(effect, it, Scope.of(source, game)) is True:
                    yield source, effect, miss
