"""From steps to a ruling, and from the rulings on several readings to one."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from rules.reasons import Reason
from rules.ruling import Ruling, Step, Verdict
from rules.state import inference
from rules.state.entity import Entity
from rules.state.plans import Reading
from rules.truth import Doubt, Truth, presumed


def conclude(
    steps: Iterable[Step],
    truth: Truth,
    yes: Verdict,
    no: Verdict,
    illegal: Sequence[str] | None = None,
) -> Ruling:
    verdict = yes if presumed(truth) else no
    at_fault = None if illegal is None else tuple(dict.fromkeys(illegal))
    if isinstance(truth, Doubt):
        return Ruling(Verdict.UNKNOWN, tuple(steps), at_fault, otherwise=verdict)
    return Ruling(verdict, tuple(steps), at_fault)


def agreed(rulings: Sequence[Ruling], actor: Entity) -> Ruling:
    """One ruling for several readings of a record: unknown unless they all come out the same."""
    first = rulings[0]
    several = (
        f"{actor.label} can be read as more than one ability, mode or order of targets, and the"
        " steps follow just one reading."
    )
    gist = (first.verdict, set(first.illegal or ()), first.options)
    if all((each.verdict, set(each.illegal or ()), each.options) == gist for each in rulings):
        if len(rulings) == 1 or not inference.is_inferred(actor.obj):
            return first
        note = Step(Reason.UNREAD, None, f"{several} All give the same ruling.", (actor.id,))
        return replace(first, steps=(note, *first.steps))
    doubt = Doubt("The record doesn't show which, and they don't all give the same ruling.")
    step = Step(Reason.UNREAD, doubt, several, (actor.id,))
    otherwise = first.otherwise or first.verdict
    return replace(first, verdict=Verdict.UNKNOWN, steps=(step, *first.steps), otherwise=otherwise)


def by_ability(readings: Sequence[Reading], rule: Callable[[list[Reading]], Ruling]) -> Ruling:
    """Rule on each ability that the object may be, and keep what they agree on."""
    groups: dict[int, list[Reading]] = {}
    for reading in readings:
        groups.setdefault(id(reading.plan.ability), []).append(reading)
    return agreed([rule(group) for group in groups.values()], readings[0].actor)
