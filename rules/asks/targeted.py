"""Is it targeted? (CR 115.1, 115.6, 115.10)"""

from rules.abilities.terms import Aspect
from rules.asks import common
from rules.asks.ask import Ask
from rules.game.position import Zone
from rules.reasons import Reason
from rules.ruling import Ruling, Step, Verdict
from rules.state import plans, wording
from rules.state.entity import Entity
from rules.state.game import Game
from rules.state.plans import Reading
from rules.state.targeting import announcing, checks, concluding
from rules.truth import Truth, negate


def targeted(game: Game, object_id: str) -> Ruling:
    it = game.entities.get(object_id)
    if it is not None and it.place is Zone.BATTLEFIELD:
        return _permanent(it)
    found = announcing.last_on_stack(game, object_id)
    chosen = True
    if found is None:
        assert it is not None
        cast = game.casting(it, None)
        found, chosen = (cast, cast.entities[object_id]), False
    then, actor = found
    if chosen and actor.obj.targets:
        readings = plans.readings(then, actor, actor.obj.choices)
    else:
        chosen = chosen and not actor.obj.stack_unseen
        readings = _without_targets(then, actor, chosen)
    return concluding.agreed([_judge(each, chosen) for each in readings], actor)


def _permanent(it: Entity) -> Ruling:
    if it.has("Aura", Aspect.SUBTYPE) is True:
        text = (
            f"{it.label} is on the battlefield. Only an Aura spell targets; the permanent doesn't."
        )
        step = Step(Reason.AURA_PERMANENT, None, text, (it.id,), exception=True)
    else:
        text = f"{it.label} is a permanent. Only spells and abilities have targets."
        step = Step(Reason.PERMANENT, None, text, (it.id,), exception=True)
    return Ruling(Verdict.UNTARGETED, (step,))


def _without_targets(game: Game, actor: Entity, chosen: bool) -> list[Reading]:
    """With no `target` line to go by, every ability that it may be has a say."""
    readings = plans.readings(game, actor, actor.obj.choices)
    scope = readings[0].scope
    abilities = plans.abilities(actor, scope)
    if chosen or not isinstance(abilities, list):
        return readings
    return [
        Reading(plan, ((),) * len(plan.slots), actor, scope)
        for ability in abilities
        for plan in plans.plans(ability, scope)
    ]


def _judge(reading: Reading, chosen: bool) -> Ruling:
    plan, actor, scope = reading.plan, reading.actor, reading.scope
    steps = list(announcing.requirements(plan, actor, scope))
    targets = actor.obj.targets
    truth: Truth = bool(plan.slots) and (bool(targets) or any(slot.least for slot in plan.slots))
    if targets and plan.slots:
        names = wording.listed(checks.label(each.ref, scope) for each in targets)
        optional = not any(slot.least for slot in plan.slots)
        reason = Reason.ZERO_TARGETS if optional else Reason.HAS_TARGETS
        text = f"{actor.label} has {wording.counted(len(targets), 'target')}: {names}."
        steps.append(Step(reason, True, text, (actor.id, *(each.ref.id for each in targets)), True))
    elif plan.slots and truth is False and not (plan.doubts and not plan.ability.words):
        text = f"{actor.label} allows zero targets and none was chosen, so it isn't targeted."
        if not chosen:
            truth = scope.unrecorded("whether any target is chosen").leaning(False)
            text = f"{actor.label} allows zero targets, so it is targeted only if one is chosen."
        steps.append(Step(Reason.ZERO_TARGETS, negate(truth), text, (actor.id,), exception=True))
    if plan.doubts and truth is False:
        truth = plan.doubts[0].leaning(False)
    return concluding.conclude(steps, truth, Verdict.TARGETED, Verdict.UNTARGETED)


ASK = Ask(
    "targeted",
    "Is {} targeted?",
    (Verdict.TARGETED, Verdict.UNTARGETED),
    targeted,
    about=lambda game, id_: (
        common.is_or_could_be_on_stack(game, id_) or common.is_attachment(game, id_)
    ),
    of_the_past=True,
    of_the_ended=True,
)
