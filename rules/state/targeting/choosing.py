"""Whether targets were a legal choice, in number and in kind (CR 601.2c, d)."""

from collections.abc import Iterator
from math import inf

from rules.abilities.continuous import MustTarget
from rules.game.position import Target
from rules.reasons import Reason
from rules.ruling import Ruling, Step, Verdict, fold
from rules.state import matching, measuring, plans, values, wording
from rules.state.entity import Entity
from rules.state.plans import Reading
from rules.state.targeting import announcing, checks, concluding, copies, shields, together
from rules.truth import Truth, all_of, any_of, negate


def judge(reading: Reading) -> Ruling:
    plan, actor, scope = reading.plan, reading.actor, reading.scope
    steps = [*announcing.requirements(plan, actor, scope), *_modes(reading), *_number(reading)]
    original = copies.original_targets(reading)
    steps += _each_player(reading) if original is None else copies.decisions(reading, original)
    steps += checks.source_note(actor, scope)
    illegal = []
    kept = copies.kept(reading, original or ())
    for slot, group, unchanged in zip(plan.slots, reading.groups, kept, strict=True):
        for each in {each.ref: each for each in group}.values():
            tests = checks.target(each.ref, slot.requirement, actor, scope)
            if each in unchanged and fold(tests) is not True:
                tests = [copies.may_keep(each, reading)]
            steps += tests
            illegal += [each.ref.id] if fold(tests) is False else []
    repeats = list(together.repeats(reading))
    illegal += (step.objects[0] for step in repeats if step.result is False)
    changed = tuple(
        () if k == group else group for k, group in zip(kept, reading.groups, strict=True)
    )
    steps += (*repeats, *together.limits(reading._replace(groups=changed)))
    steps += (*_division(reading), *_must_target(reading))
    truth = fold(steps)
    if plan.doubts and not reading.fits:
        truth = plan.doubts[0]
    return concluding.conclude(steps, truth, Verdict.LEGAL, Verdict.ILLEGAL, illegal)


def _modes(reading: Reading) -> Iterator[Step]:
    allowed = reading.plan.modes_allowed
    if allowed is not True:
        may = "can't" if allowed is False else "may or may not"
        text = f"{reading.actor.label} {may} have that choice of modes."
        yield Step(Reason.MODE_CHOICE, allowed, text, (reading.actor.id,))


def _number(reading: Reading) -> Iterator[Step]:
    actor, slots = reading.actor, reading.plan.slots
    chosen = len(actor.obj.targets)
    least, most = sum(slot.least for slot in slots), sum(slot.most for slot in slots)
    needs = wording.counted(least, "target")
    if most != least:
        needs = f"at least {needs}" if most == inf else f"from {least} to {int(most)} targets"
        if not least and most != inf:
            needs = f"up to {wording.counted(int(most), 'target')}"
        needs = "any number of targets" if (least, most) == (0, inf) else needs
    if any(slot.requirement.per_player is not None for slot in slots):
        needs += ", counted player by player"
    right: Truth = reading.fits
    if not chosen and actor.obj.stack_unseen and slots:
        right = reading.scope.unrecorded("which targets were chosen")
    for slot, group in zip(slots, reading.groups, strict=True):
        # One target is within "up to" any number but zero, and none is always within it.
        if slot.doubt is not None and (group or slot.requirement.least != 0) and right is True:
            right = slot.doubt.leaning(True)
    had = wording.counted(chosen, "target")
    if right is False:
        given = f"{'only ' * (chosen < least)}{had.rpartition(' ')[0]}" if chosen else "none"
        text = f"{actor.label} calls for {needs}, but was given {given}."
    elif right is True and most == least:
        text = f"{actor.label} has the {had} that it calls for."
    else:
        text = f"{actor.label} has {had}. It calls for {needs}."
    if slots or chosen:
        yield Step(Reason.TARGET_COUNT, right, text, (actor.id,))
    if slots and not chosen and right is True:
        text = f"{actor.label} may be given zero targets."
        yield Step(Reason.ZERO_TARGETS, True, text, (actor.id,), exception=True)


def _each_player(reading: Reading) -> Iterator[Step]:
    """CR 601.2c: "for each opponent" needs a target for every one who has something legal."""
    actor, scope = reading.actor, reading.scope
    for slot, group in zip(reading.plan.slots, reading.groups, strict=True):
        wanted = slot.requirement
        if wanted.per_player is None or slot.least or wanted.least == 0:
            continue
        chosen = [it for each in group if (it := scope.game.find(each.ref))]
        for it in scope.game.present:
            unserved = (together.within(e, (it, c), scope) for e in wanted.together for c in chosen)
            missed = all_of((fold(checks.candidate(it, wanted, actor, scope)), all_of(unserved)))
            if missed is not False:
                text = f"It needs a target for each player who has one, such as {it.label}."
                yield Step(Reason.TARGET_COUNT, negate(missed), text, (actor.id, it.id))
                break


def _division(reading: Reading) -> Iterator[Step]:
    """CR 601.2d: the whole amount is divided, and each target gets at least 1."""
    scope = reading.scope
    for slot, group in zip(reading.plan.slots, reading.groups, strict=True):
        if slot.requirement.divides is None or not group:
            continue
        total = measuring.value(slot.requirement.divides, scope.source, scope) or 0
        shares = [each.amount for each in group if each.amount is not None]
        for each in group:
            if each.amount == 0:
                text = (
                    f"{checks.label(each.ref, scope)} gets 0, but each target must get at least 1."
                )
                yield Step(Reason.DIVISION, False, text, (each.ref.id,))
        whole = len(shares) == len(group)
        given = sum(shares) + len(group) - len(shares)
        amount = f"the {total}" if isinstance(total, int) else "the amount"
        text = (
            f"The shares come to {'' if whole else 'at least '}{given}, of {amount} to be divided."
        )
        adds_up = values.compare(given, "=" if whole else "<=", total)
        yield Step(Reason.DIVISION, adds_up, text, (reading.actor.id,))


def _could_take(it: Entity, reading: Reading) -> Truth:
    """Whether it could have been chosen in place of any one of the targets."""
    found = []
    for number, (slot, group) in enumerate(zip(reading.plan.slots, reading.groups, strict=True)):
        for index in range(len(group)):
            swapped = (*group[:index], Target(it.ref), *group[index + 1 :])
            groups = (*reading.groups[:number], swapped, *reading.groups[number + 1 :])
            other = plans.bind(reading.plan, groups, reading.actor, reading.scope)
            tests = checks.candidate(it, slot.requirement, reading.actor, other.scope)
            found.append(fold((*tests, *together.limits(other))))
    return any_of(found)


def _must_target(reading: Reading) -> Iterator[Step]:
    """CR 601.2c: obey an effect that says what must be chosen, if that is possible."""
    actor, game = reading.actor, reading.scope.game
    chosen = {each.ref for each in actor.obj.targets}
    demands: dict[int, list[tuple[Entity, Truth]]] = {}
    sources: dict[int, tuple[Entity, str]] = {}
    for it in game.present if game.rules and chosen else ():
        for change, active, covers in shields.in_force(MustTarget, it, game):
            binds = all_of((covers, matching.fits(change.by, actor, active.scope)))
            demands.setdefault(id(active), []).append((it, binds))
            sources[id(active)] = active.scope.source, change.words
    for key, found in demands.items():
        obeyed = any_of(binds for it, binds in found if it.ref in chosen)
        able = [(it, all_of((binds, _could_take(it, reading)))) for it, binds in found]
        names = wording.listed((it.label for it, truth in able if truth is not False), "or")
        allowed = any_of((obeyed, negate(any_of(truth for _, truth in able))))
        source, wanted = sources[key]
        text = (
            f"{source.label} makes an opponent who casts or activates something target"
            f" {wording.a(wanted)}, if able"
        )
        if obeyed is True:
            text += ", and one was chosen."
        elif all(binds is False for _, binds in found):
            text += f", but that doesn't bind {actor.label}."
        elif allowed is True:
            text += f", but {actor.label} can't target any."
        else:
            text += f", and {names} could have been chosen."
        yield Step(Reason.MUST_TARGET, allowed, text, (actor.id, source.id), allowed is True)
