"""What a spell or ability required as it was put on the stack (CR 601.2b, c)."""

from collections.abc import Iterator

from rules.abilities.ability import Stackable
from rules.abilities.terms import Paid
from rules.abilities.value import parts
from rules.game.position import Kind, Ref, Zone
from rules.reasons import Reason
from rules.ruling import Step
from rules.state import matching, plans, wording
from rules.state.entity import Entity
from rules.state.game import Game
from rules.state.plans import Plan, Reading
from rules.state.scope import Scope


def last_on_stack(game: Game, object_id: str) -> tuple[Game, Entity] | None:
    """The object as it is on the stack, or as it last was."""
    position = game.position
    now = position.objects.get(object_id)
    counts = [now.zone_changes] if now else []
    if now is None or now.zone is not Zone.STACK:
        counts = sorted(
            (ref.zone_changes for ref in position.endings if ref.id == object_id), reverse=True
        )
    for count in counts:
        seen = position.last_seen(Ref(object_id, count))
        if seen and seen.objects[object_id].zone is Zone.STACK:
            then = game.earlier(seen)
            return then, then.entities[object_id]
    return None


def as_announced(then: Game, actor: Entity) -> list[Reading]:
    """The readings of its targets at the moment when they were chosen."""
    choices, announced = actor.obj.choices, actor.obj.announced
    if announced is not None and announced.time != then.position.time:
        # Its modes and costs count even if the record lists them after its targets.
        stated = announced.objects[actor.id]._replace(
            choices=choices, loyalty_paid=actor.obj.loyalty_paid
        )
        then = then.earlier(announced._replace(objects=announced.objects.insert(actor.id, stated)))
    return plans.readings(then, then.entities[actor.id], choices)


_KINDS = {"spell": Reason.SPELL_TARGETS, "triggered": Reason.TRIGGERED_TARGETS}
_WHEN = {"spell": "as it is cast", "triggered": "as it is put on the stack"}


def requirements(plan: Plan, actor: Entity, scope: Scope) -> Iterator[Step]:
    """Notes on what the spell or ability requires, and why."""
    ability, ids = plan.ability, (actor.id,)
    for doubt in plan.doubts:
        yield Step(Reason.UNREAD, doubt, f"It isn't certain what {actor.label} targets.", ids)
    if plan.doubts and not ability.words:
        return
    if scope.choices:
        yield from _costs(plan, actor, scope)
    if ability.modes and scope.values("mode"):
        yield Step(Reason.MODES, None, f"Only the chosen modes of {actor.label} have targets.", ids)
    if ability.is_reflexive:
        text = f"{actor.label} is a trigger of its own, apart from what set it up."
        yield Step(Reason.REFLEXIVE_TRIGGER, None, text, ids)
    if not plan.slots:
        yield from _no_targets(ability, actor)
        return

    def phrases() -> str:
        return wording.listed(f"“{slot.requirement.words}”" for slot in plan.slots)

    if ability.keyword == "enchant":
        text = f"{actor.label} is an Aura spell, so it has a target though it doesn't say “target”."
        yield Step(Reason.AURA_SPELL_TARGETS, None, text, ids)
        yield Step(Reason.ENCHANT, None, lambda: f"Its {phrases()} says what that may be.", ids)
        return
    if ability.keyword:
        keyword = ability.keyword.capitalize()
        yield Step(Reason.KEYWORD_TARGETS, None, lambda: f"{keyword} targets by its own rule.", ids)
        if reason := {"equip": Reason.EQUIP, "mutate": Reason.MUTATE}.get(ability.keyword):
            yield Step(reason, None, lambda: f"{keyword} needs {phrases()}.", ids)
            return
    when = _WHEN.get(ability.kind, "as it is activated")
    reason = _KINDS.get(ability.kind, Reason.ACTIVATED_TARGETS)
    open_modes = ability.modes and len(plan.modes) > 1 and not scope.values("mode")
    needs = "has modes that between them need" if open_modes else "needs"
    yield Step(reason, None, lambda: f"{actor.label} {needs} {phrases()}, chosen {when}.", ids)


def _targets(ability: Stackable) -> bool:
    return any(part.requirements or any(map(_targets, part.delayed)) for part in ability.parts)


def _no_targets(ability: Stackable, actor: Entity) -> Iterator[Step]:
    name, ids = actor.label, (actor.id,)
    later = [each for part in ability.parts for each in part.delayed if _targets(each)]
    text = f"{name} doesn't say “target”. What it only chooses or affects isn't a target."
    if later:
        reason = Reason.REFLEXIVE_TRIGGER if later[0].is_reflexive else Reason.LATER_TRIGGER
        yield Step(reason, None, "It sets up a trigger, which will choose its own targets.", ids)
        text = f"Apart from that trigger, {name} doesn't say “target”."
    elif ability.modes or _targets(ability):
        text = f"As it was cast or chosen, no part of {name} says “target”."
    elif ability.kind == "spell" and any(map(_targets, actor.stackables())):
        text = f"{name} has an ability that says “target”, but the spell itself has no target."
    yield Step(Reason.NO_TARGET_WORD, None, text, ids, exception=True)


def _costs(plan: Plan, actor: Entity, scope: Scope) -> Iterator[Step]:
    if actor.obj.kind is Kind.ABILITY:
        return
    conditions = [each.only_if for part in plan.ability.parts for each in part.requirements]
    costs = {part.cost for part in parts(tuple(conditions)) if isinstance(part, Paid)}
    notes = {
        "overload": (Reason.OVERLOAD, "was overloaded, so it says “each” in place of “target”"),
        "bestow": (Reason.BESTOW, "was cast with bestow, so it is an Aura spell"),
    } | {
        cost: (
            Reason.KICKER if cost == "kicker" else Reason.OPTIONAL_COST,
            f"had its {cost} cost paid, which changes the targets that it needs",
        )
        for cost in sorted(costs)
    }
    for cost, (reason, words) in notes.items():
        if matching.fits(Paid(cost), actor, scope) is True:
            yield Step(reason, None, f"{actor.label} {words}.", (actor.id,), exception=True)
