"""The targets of a copy of a spell or ability, beside those of its original (CR 707.10c)."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from rules.game.position import Target, Zone
from rules.reasons import Reason
from rules.ruling import Step
from rules.state import wording
from rules.state.plans import Reading
from rules.state.targeting import checks

Targets = tuple[Target, ...]


def original_targets(reading: Reading) -> Targets | None:
    """None if it isn't such a copy, or the record doesn't show them."""
    obj = reading.actor.obj
    original = obj.copying.original if obj.copying and not obj.was_cast else None
    if original is None or original.zone is not Zone.STACK:
        return None
    return None if original.stack_unseen and not original.targets else original.targets


def _paired(reading: Reading, original: Targets) -> list[tuple[Targets, Targets]]:
    """For each instance of the word "target", the copy's targets and the original's."""
    rest = iter(original)
    return [(group, tuple(islice(rest, len(group)))) for group in reading.groups]


def kept(reading: Reading, original: Targets) -> list[Targets]:
    """For each instance, those that are unchanged. One that has another share is a new target."""

    def same(new: Target, old: Target) -> bool:
        return new == old or (new.ref == old.ref and None in (new.amount, old.amount))

    return [
        tuple(new for new in group if any(same(new, old) for old in before))
        for group, before in _paired(reading, original)
    ]


def may_keep(target: Target, reading: Reading) -> Step:
    name = checks.label(target.ref, reading.scope)
    text = f"A copy may keep the original's target, {name}, legal or not."
    return Step(Reason.COPY_KEEPS_TARGET, True, text, (target.ref.id,), exception=True)


def decisions(reading: Reading, original: Targets) -> Iterator[Step]:
    """The number of targets and the division are copied, and can't be chosen again."""
    actor = reading.actor
    ids, chosen = (actor.id,), len(actor.obj.targets)
    if original or chosen:
        text = "Each of a copy's targets either stays as it was, or changes to a legal one."
        yield Step(Reason.COPY_KEEPS_TARGET, None, text, ids)
    if chosen != len(original):
        has = wording.counted(len(original), "target")
        text = f"The original has {has}, and a copy has just as many, not {chosen}."
        yield Step(Reason.TARGET_COUNT, False, text, ids)
        return
    for group, before in _paired(reading, original):
        new, old = ([each.amount for each in targets] for targets in (group, before))
        if None not in (*new, *old) and Counter(new) != Counter(old):
            text = f"A copy keeps the original's division, {wording.listed(map(str, old))}."
            yield Step(Reason.DIVISION_FIXED, False, text, ids)
