"""The check of its targets as a spell or ability begins to resolve (CR 608.2b, 608.3b)."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.abilities.terms import Paid
from rules.game.position import Kind, Zone
from rules.reasons import Reason
from rules.ruling import Ruling, Step, Verdict, fold
from rules.state import countering, matching, plans, triggering, wording
from rules.state.entity import Entity
from rules.state.game import Game
from rules.state.plans import Reading
from rules.state.scope import Scope
from rules.state.targeting import announcing, checks, choosing, concluding, together
from rules.state.targeting.fizzling import Fizzled
from rules.truth import Doubt, Truth, any_of, presumed


def recheck(game: Game, actor: Entity) -> Ruling:
    readings = as_chosen(game, actor)
    ruling = concluding.agreed([_judge(each) for each in readings], actor)
    if isinstance(ruling, Fizzled) and any(it.plan.ability != ruling.ability for it in readings):
        return replace(ruling, ability=None)
    return ruling


def as_chosen(game: Game, actor: Entity) -> list[Reading]:
    """The readings under which its targets were best chosen, brought up to the present.

    The number of targets was fixed then (CR 601.2c), so it isn't counted again.
    """
    scope = plans.scope_of(game, actor, actor.obj.choices)
    if _chose_nothing(actor, scope):
        return plans.readings(game, actor, actor.obj.choices)
    readings = announcing.as_announced(game, actor)
    if len(readings) > 1:
        ranks = [choosing.judge(each).verdict is Verdict.ILLEGAL for each in readings]
        readings = [each for each, rank in zip(readings, ranks, strict=True) if rank == min(ranks)]
    scope.recheck = True
    return [
        plans.bind(each.plan, each.groups, actor, scope)._replace(fits=each.fits)
        for each in readings
    ]


def _chose_nothing(actor: Entity, scope: Scope) -> bool:
    """Of a trigger that is known, and has no mode or target: its announcement doesn't matter."""
    plain = actor.obj.ability_kind == "triggered" and not actor.obj.targets
    check = triggering.check_of(scope) if plain and scope.game.history.complete else None
    ability = check and not check.watcher.watch.unread and check.watcher.watch.ability
    return bool(ability and not (ability.modes or ability.main.requirements or ability.main.unread))


def _verdict(legal: Sequence[bool], reading: Reading) -> Verdict:
    if all(legal):
        return Verdict.RESOLVES
    if any(legal) or reading.plan.ability.main.resolves_anyway:
        return Verdict.PARTIAL
    stays_a_creature = any(
        matching.fits(Paid(cost), reading.actor, reading.scope) is True
        for cost in ("bestow", "mutate")
    )
    as_creature = stays_a_creature and reading.actor.obj.kind is not Kind.ABILITY
    return Verdict.RESOLVES_AS_CREATURE if as_creature else Verdict.FIZZLES


def _unsure_of_targets(reading: Reading) -> Doubt | None:
    plan, scope, obj = reading.plan, reading.scope, reading.actor.obj
    if plan.doubts:
        return plan.doubts[0]
    if not reading.fits or (obj.stack_unseen and plan.slots and not obj.targets):
        return scope.unrecorded("a number of targets that fits its text")
    return None


def _judge(reading: Reading) -> Ruling:
    actor, scope = reading.actor, reading.scope
    targets = actor.obj.targets
    steps = [_opening(reading), *checks.source_note(actor, scope)]
    doubt = _unsure_of_targets(reading)
    pairs = [
        (slot.requirement, each)
        for slot, group in zip(reading.plan.slots, reading.groups, strict=True)
        for each in group
    ]
    if doubt is not None and not reading.fits:
        pairs = [(plans.ANY_REQUIREMENT, each) for each in targets]
    legal: list[Truth] = []
    for wanted, each in pairs:
        tests = checks.target(each.ref, wanted, actor, scope)
        steps += tests
        legal.append(fold(tests))
    all_gone = bool(legal) and all(truth is False for truth in legal)
    for limit in together.limits(reading):
        if limit.result is not True:  # the rules don't say which of the targets is then illegal
            doubt = Doubt("The engine doesn't rule on targets that no longer go together.")
    verdict = _verdict([presumed(truth) for truth in legal], reading)
    illegal = tuple(
        dict.fromkeys(t.ref.id for (_, t), ok in zip(pairs, legal, strict=True) if ok is False)
    )
    if doubt is not None and not (
        all_gone and (reading.fits or len(targets) > len(reading.plan.slots))
    ):
        steps.append(Step(Reason.UNREAD, doubt, "Its targets can't all be rechecked.", (actor.id,)))
        legal.append(doubt)
    if any(isinstance(truth, Doubt) for truth in legal):
        return Ruling(Verdict.UNKNOWN, tuple(steps), illegal, otherwise=verdict)
    steps += _closing(verdict, reading)
    if verdict is Verdict.FIZZLES:
        return Fizzled(verdict, tuple(steps), illegal, ability=reading.plan.ability)
    return Ruling(verdict, tuple(steps), illegal)


def _opening(reading: Reading) -> Step:
    actor, targets = reading.actor, reading.actor.obj.targets
    if not targets:
        reason = Reason.ZERO_TARGETS if reading.plan.slots else Reason.RECHECK
        return Step(
            reason, None, f"{actor.label} has no target that could be illegal.", (actor.id,), True
        )

    def text() -> str:
        names = wording.listed(checks.label(each.ref, reading.scope) for each in targets)
        return f"{actor.label} rechecks its {wording.counted(len(targets), 'target')}, {names}."

    return Step(Reason.RECHECK, None, text, (actor.id, *(each.ref.id for each in targets)))


def _closing(verdict: Verdict, reading: Reading) -> Iterator[Step]:
    actor, game = reading.actor, reading.scope.game
    ids, name = (actor.id,), actor.label
    if verdict is Verdict.RESOLVES:
        legal = "Every target is still legal, so " if actor.obj.targets else ""
        yield Step(Reason.RECHECK, True, f"{legal}{name} resolves.", ids)
        for each in actor.obj.targets:
            it = game.find(each.ref)
            if (
                it
                and it.place is Zone.STACK
                and fold(countering.counterable(it, actor, game)) is False
            ):
                text = f"{it.label} can't be countered, but that doesn't make it an illegal target."
                yield Step(Reason.CANT_BE_COUNTERED, None, text, (it.id,), exception=True)
    elif verdict is Verdict.PARTIAL and reading.plan.ability.main.resolves_anyway:
        text = f"{name} says that it resolves even so. It doesn't affect an illegal target."
        yield Step(Reason.RESOLVES_ANYWAY, True, text, ids)
    elif verdict is Verdict.PARTIAL:
        text = f"At least one target is still legal, so {name} resolves. Its parts don't"
        yield Step(
            Reason.SOME_TARGETS_ILLEGAL,
            True,
            f"{text} affect a target that is illegal for them.",
            ids,
        )
    elif verdict is Verdict.RESOLVES_AS_CREATURE:
        text = f"Its target is illegal, so {name} resolves as a creature spell instead."
        yield Step(Reason.RESOLVES_AS_CREATURE, True, text, ids)
    else:
        text = f"Every target is illegal, so {name} doesn't resolve. It isn't countered."
        yield Step(Reason.NO_LEGAL_TARGET, False, text, ids)
        if (
            any_of(step.result is False for step in countering.counterable(actor, None, game))
            is True
        ):
            text = f"{name} can't be countered, but not resolving isn't being countered."
            yield Step(Reason.NOT_COUNTERED, None, text, ids, exception=True)
