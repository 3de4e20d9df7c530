"""Whether one object or player is a legal target for one instance of the word "target"."""

from collections.abc import Iterator
from dataclasses import replace

from rules.abilities.ability import Requirement
from rules.abilities.terms import Related, Relation, Sort, conjuncts
from rules.game.position import Kind, Ref, Zone
from rules.reasons import Reason
from rules.ruling import Step, fold
from rules.state import matching, relations, wording
from rules.state.entity import Entity
from rules.state.plans import Reading
from rules.state.scope import Scope
from rules.state.targeting import origins, shields
from rules.truth import Doubt, Truth, any_of, both, negate


def candidate(it: Entity, wanted: Requirement, actor: Entity, scope: Scope) -> list[Step]:
    """Every test of something that is in the game now."""
    objects = (it.id, actor.id)
    if it.place is Zone.OUTSIDE and it.obj.zone in wanted.places:
        return [Step(Reason.LEFT_GAME, False, f"{it.label} left the game with its owner.", objects)]
    if it.place not in wanted.places and it.place is not None:
        reason = Reason.ANY_TARGET if wanted.any_target else Reason.ZONE
        return [Step(reason, False, lambda: _elsewhere(it, wanted, scope), objects)]
    if it is actor:
        text = f"On the stack, {actor.label} can't be its own target."
        return [Step(Reason.ITSELF, False, text, (it.id,))]
    scope.game.budget.spend(2 + 4 * len(it.abilities))
    test = wanted.test
    if wanted.rechecked and scope.recheck and any(t.ref == it.ref for t in actor.obj.targets):
        test = wanted.rechecked
    fit = matching.fits(test, it, scope)
    if it.base.unknown is not None and isinstance(fit, Doubt):
        fit = fit.leaning(True)
    reason = Reason.ANY_TARGET if wanted.any_target else Reason.DESCRIPTION
    steps = [Step(reason, fit, lambda: _described(it, wanted, fit, scope), objects)]
    if it.phased_out is not False:
        has = "has" if it.phased_out is True else "may have"
        text = f"{it.label} {has} phased out, and so counts as not existing."
        steps.append(Step(Reason.PHASED_OUT, negate(it.phased_out), text, objects))
        if it.obj.attached_to and it.phased_out is True:
            text = "An Aura or Equipment phases out along with what it is attached to."
            steps.append(Step(Reason.PHASED_OUT_INDIRECTLY, None, text, objects))
    if it.abilities or it.doubts or scope.game.rules:
        steps += shields.shields(it, actor, scope)
    return steps


def _elsewhere(it: Entity, wanted: Requirement, scope: Scope) -> str:
    name = wording.name(it, scope.game)
    if wanted.any_target:
        reach = "only players, and creatures, planeswalkers and battles on the battlefield"
        return f"{name} is {wording.place(it.place)}, and “{wanted.words}” reaches {reach}."
    if it.is_player:
        return f"{name} is a player, and “{wanted.words}” doesn't take players."
    zones = sorted(wording.place(zone) for zone in wanted.places if zone is not Sort.PLAYER)
    reach = f"only reaches what is {wording.listed(zones, 'or')}" if zones else "means a player"
    return f"{name} is {wording.place(it.place)}, and “{wanted.words}” {reach}."


def _described(it: Entity, wanted: Requirement, fit: Truth, scope: Scope) -> str:
    name = wording.name(it, scope.game)
    if fit is False:
        text = f"{name} doesn't fit “{wanted.words}”: {wording.why_not(wanted.test, it, scope)}."
        if wanted.any_target and not {"creature", "planeswalker", "battle"} & it.traits:
            text += " Only a creature, player, planeswalker or battle does."
        return text
    if fit is True:
        return f"{name} is {wording.kind(it)}, and fits “{wanted.words}”."
    return f"{name} may or may not fit “{wanted.words}”."


def label(ref: Ref, scope: Scope) -> str:
    known = scope.game.last_known(ref)
    return wording.name(known, scope.game) if known else ref.id


def _departed(ref: Ref, actor: Entity, scope: Scope) -> Step:
    game = scope.game
    if game.position.player(ref.id):
        return Step(Reason.LEFT_GAME, False, f"{ref.id} has left the game.", (ref.id, actor.id))

    def text() -> str:
        before, now = game.last_known(ref), game.entities.get(ref.id)
        zone = before.place if before else None
        left = f"{label(ref, scope)} has left {'its zone' if zone is None else f'the {zone.value}'}"
        if now and now.place is zone:
            return f"{left} and come back. It is a new object, not the one that was targeted."
        where = f" It is now a new object {wording.place(now.place)}." if now and now.place else ""
        return f"{left} since it was targeted.{where}"

    return Step(Reason.NEW_OBJECT, False, text, (ref.id, actor.id))


def _for_its_player(
    it: Entity, was: Ref, wanted: Requirement, actor: Entity, scope: Scope
) -> Iterator[Step]:
    """A target chosen "for each opponent" goes on having to be that very player's."""
    holder = wanted.together[-1].feature
    if not any(isinstance(p, Related) and p.relation is holder for p in conjuncts(wanted.test)):
        return
    assert isinstance(holder, Relation)
    then = scope.game.earlier(actor.obj.announced or scope.game.position)
    first = then.last_known(was)
    ties = relations.related(holder, first, then) if first else ()
    same = any_of(
        both(sure, still if now is None or who is None or now.id == who.id else False)
        for who, sure in ties
        for now, still in relations.related(holder, it, scope.game)
    )
    whom = wording.listed((who.id for who, _ in ties if who), "or") or "one player"
    verb = "is" if same is True else "isn't" if same is False else "may not be"
    text = f"This target was chosen for {whom}, who {verb} {it.label}'s {holder.value}."
    yield Step(Reason.DESCRIPTION, same, text, (it.id, actor.id))


def target(
    ref: Ref, wanted: Requirement, actor: Entity, scope: Scope, in_place_of: Ref | None = None
) -> list[Step]:
    """Every test of a chosen target, which may be gone by now, with notes on near misses."""
    game = scope.game
    it = game.find(ref)
    if it is None:
        return [_departed(ref, actor, scope)]
    steps = candidate(it, wanted, actor, scope)
    if wanted.per_player is not None and scope.recheck:
        steps += _for_its_player(it, in_place_of or ref, wanted, actor, scope)
    if it.place in wanted.places:
        steps += origins.notes(it, wanted.test, scope)
    if fold(steps) is True:
        if sum(step.result is not None for step in steps) == 1:
            text = f"No hexproof, shroud, protection or other effect shields {it.label}."
            steps.append(Step(Reason.UNSHIELDED, True, text, (it.id,)))
        steps += shields.near_misses(it, game)
        if it.place is Zone.BATTLEFIELD and it.has_keyword("ward") is True:
            text = f"{it.label} has ward, but ward is a trigger and doesn't make a target illegal."
            steps.append(Step(Reason.WARD, True, text, (it.id,), exception=True))
    return steps


def source_note(actor: Entity, scope: Scope) -> Iterator[Step]:
    """CR 113.7a."""
    source = scope.source
    if actor.obj.kind is Kind.ABILITY and actor.obj.source and not scope.game.find(source.ref):
        text = (
            f"{source.label} has left, but its ability exists without it. The source counts as it"
            f" was last known: {wording.colors(source)}, {wording.kind(source)}."
        )
        yield Step(Reason.LAST_KNOWN_SOURCE, None, text, (actor.id, source.id), exception=True)


def still_legal(reading: Reading) -> dict[tuple[int, Ref], Truth]:
    """For each instance of "target" and each of its targets, its legality as it resolved."""
    found: dict[tuple[int, Ref], list[Truth]] = {}
    scope = replace(reading.scope, recheck=True)
    for slot, group in zip(reading.plan.slots, reading.groups, strict=True):
        for each in group:
            steps = target(each.ref, slot.requirement, reading.actor, scope)
            found.setdefault((slot.requirement.index, each.ref), []).append(fold(steps))
    return {key: any_of(truths) for key, truths in found.items()}
