"""May its targets be changed to these? (CR 115.7)"""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import islice, product

from rules.abilities.ability import Requirement
from rules.asks import common
from rules.asks.ask import Ask, Field
from rules.asks.common import RequestError
from rules.game.position import Ref, Target
from rules.reasons import Reason
from rules.ruling import Ruling, Step, Verdict, fold
from rules.state import plans, wording
from rules.state.game import Game
from rules.state.plans import Reading
from rules.state.targeting import checks, concluding, rechecking, together
from rules.truth import Doubt, Truth, any_of, negate

_MOST_TRIES = 5_000


class How(StrEnum):
    ALL = "change-the-targets"
    ONE = "change-a-target"
    ANY = "change-any-targets"
    NEW = "choose-new-targets"


_REASONS = {
    How.ALL: Reason.CHANGE_ALL,
    How.ONE: Reason.CHANGE_ONE,
    How.ANY: Reason.CHANGE_ANY,
    How.NEW: Reason.NEW_TARGETS,
}


def change(
    game: Game,
    object_id: str,
    how: How,
    to: Sequence[str],
    amounts: Sequence[int | None] | None = None,
) -> Ruling:
    actor = common.on_stack(game, object_id)
    old = [each.ref for each in actor.obj.targets]
    for name in to:
        if name not in game.entities and all(name != ref.id for ref in old):
            raise RequestError(
                f"`to` names {name}, which isn't in the game at the end of the record."
            )
    rulings = []
    for reading in rechecking.as_chosen(game, actor):
        # An id that has changed zones may mean the old target, or the new object.
        meanings = [
            dict.fromkeys(
                (
                    *([it.ref] if (it := game.entities.get(name)) else []),
                    *(r for r in old if r.id == name),
                )
            )
            for name in to
        ]
        finals = islice(product(*meanings), 16)
        found = [_judge(reading, how, final, amounts) for final in finals]
        rulings.append(
            min(
                found,
                key=lambda each: (each.verdict is Verdict.ILLEGAL, each.verdict is Verdict.UNKNOWN),
            )
        )
    return concluding.agreed(rulings, actor)


def _judge(
    reading: Reading, how: How, final: Sequence[Ref], amounts: Sequence[int | None] | None
) -> Ruling:
    actor, ids = reading.actor, (reading.actor.id,)
    old = actor.obj.targets
    if not reading.fits or reading.plan.doubts or (actor.obj.stack_unseen and not old):
        doubt = next(
            iter(reading.plan.doubts), reading.scope.unrecorded("targets that fit its text")
        )
        step = Step(Reason.UNREAD, doubt, f"It isn't certain what {actor.label} targets.", ids)
        return concluding.conclude([step], doubt, Verdict.LEGAL, Verdict.ILLEGAL)
    if len(final) != len(old):
        has = wording.counted(len(old), "target")
        text = f"{actor.label} has {has}. Changing targets can't change how many there are."
        steps = [
            Step(Reason.TARGET_COUNT, False, text, ids),
            Step(_REASONS[how], False, "So this isn't a change that the effect allows.", ids),
        ]
        return concluding.conclude(steps, False, Verdict.LEGAL, Verdict.ILLEGAL)
    steps = []
    if len(old) > 1:
        steps.append(Step(Reason.FINAL_SET, None, "Only the final set of targets is judged.", ids))
    if reading.plan.ability.modes:
        steps.append(Step(Reason.MODES_FIXED, None, "Its modes stay as they were chosen.", ids))
    tests = _final_set(reading, final)
    steps += (*tests, _as_worded(reading, how, final, fold(tests)), *_division(reading, amounts))
    return concluding.conclude(steps, fold(steps), Verdict.LEGAL, Verdict.ILLEGAL)


def _wanted(reading: Reading) -> list[Requirement]:
    pairs = zip(reading.plan.slots, reading.groups, strict=True)
    return [slot.requirement for slot, group in pairs for _ in group]


def _final_set(reading: Reading, final: Sequence[Ref]) -> list[Step]:
    """New targets must be legal, and mustn't make an unchanged one illegal (CR 115.7d, e)."""
    actor, refs = reading.actor, iter(final)
    reading.scope.game.budget.spend(10 * len(final))
    groups = tuple(
        tuple(Target(next(refs), each.amount) for each in group) for group in reading.groups
    )
    after = plans.bind(reading.plan, groups, actor, reading.scope)
    steps: list[Step] = []
    changed = False
    for wanted, was, ref in zip(_wanted(reading), actor.obj.targets, final, strict=True):
        tests = checks.target(ref, wanted, actor, after.scope, in_place_of=was.ref)
        if ref != was.ref:
            changed = True
            steps += tests
            continue
        before = fold(checks.target(ref, wanted, actor, reading.scope))
        name = checks.label(ref, reading.scope)
        if before is False:
            text = f"{name} is an illegal target by now, but an unchanged target needn't be legal."
            steps.append(Step(Reason.KEPT_TARGET, True, text, (ref.id,), exception=True))
        elif fold(tests) is False:
            text = f"The change would make {name}, which is unchanged, an illegal target."
            steps += (*tests, Step(Reason.KEPT_TARGET, negate(before), text, (ref.id,)))
    return [*steps, *together.repeats(after), *together.limits(after)] if changed else steps


def _as_worded(reading: Reading, how: How, final: Sequence[Ref], legal: Truth) -> Step:
    """Whether as many targets changed as the effect's words allow."""
    old = [each.ref for each in reading.actor.obj.targets]
    changed = sum(was != now for was, now in zip(old, final, strict=True))
    words = f"“{how.value.replace('-', ' ').capitalize()}”"
    allowed: Truth = True
    if legal is False:
        allowed, text = (
            False,
            f"With {words.lower()}, the new targets must be legal and go with the rest.",
        )
    elif how in (How.ALL, How.ONE) and not changed:
        possible, example = _any_change(reading, how)
        allowed = negate(possible)
        text = f"{words} leaves things as they are only if no legal change exists"
        text += ", and none does." if possible is False else f", but {example} would be one."
    elif how is How.ALL:
        allowed = changed == len(old)
        text = f"{words} must change every target or none"
        text += ", and every one changes." if allowed else ", but only some would change."
    elif how is How.ONE:
        allowed = changed == 1
        text = f"{words} changes only one, and {wording.counted(changed, 'target')} would change."
    else:
        text = f"{words} may change any number of them, even none, and leave the rest."
    return Step(_REASONS[how], allowed, text, (reading.actor.id,), exception=allowed is True)


def _any_change(reading: Reading, how: How) -> tuple[Truth, str]:
    """Whether a legal change exists, with an example."""
    actor, scope = reading.actor, reading.scope
    old = [each.ref for each in actor.obj.targets]
    loose = plans.scope_of(scope.game, actor, actor.obj.choices)
    loose.described = {wanted.index: wanted.test for wanted in _wanted(reading)}
    others = [
        [
            it.ref
            for it in scope.game.present
            if it.ref != was and fold(checks.candidate(it, wanted, actor, loose)) is not False
        ]
        for wanted, was in zip(_wanted(reading), old, strict=True)
    ]
    finals: Iterator[Sequence[Ref]] = product(*others) if old else iter(())
    if how is How.ONE:
        finals = ([*old[:i], ref, *old[i + 1 :]] for i, refs in enumerate(others) for ref in refs)
    result: Truth = False
    example = ""
    for tries, final in enumerate(finals):
        if tries == _MOST_TRIES:
            return Doubt("There are too many changes to try."), "some change"
        truth = fold(_final_set(reading, final))
        if truth is not False:
            result = any_of((result, truth))
            example = wording.listed(checks.label(ref, scope) for ref in final)
        if truth is True:
            break
    return result, example


def _division(reading: Reading, amounts: Sequence[int | None] | None) -> Iterator[Step]:
    """CR 115.7f: each share stays with its place in the list of targets."""
    actor = reading.actor
    pairs = zip(_wanted(reading), actor.obj.targets, strict=True)
    divided = [
        (index, each.amount)
        for index, (wanted, each) in enumerate(pairs)
        if wanted.divides is not None
    ]
    shares = [share for _, share in divided]
    if not divided:
        if amounts and any(amounts):
            raise RequestError(f"`amounts` is given, but {actor.label} divides nothing.")
        return
    asked = list(amounts) if amounts is not None else shares
    if len(asked) == len(actor.obj.targets):
        asked = [asked[index] for index, _ in divided]
    same: Truth = asked == shares
    if None in shares and amounts is not None:
        same = reading.scope.unrecorded("the original division")
    original = "" if None in shares else f" as {wording.listed(map(str, shares))}"
    text = f"The division was fixed{original} when the targets were first chosen"
    text += f", and can't become {wording.listed(map(str, asked))}." if same is False else "."
    yield Step(Reason.DIVISION_FIXED, same, text, (actor.id,))


ASK = Ask(
    "change",
    "May the targets of {} be changed?",
    (Verdict.LEGAL, Verdict.ILLEGAL),
    change,
    about=lambda game, id_: common.is_on_stack(game, id_) and bool(game.entities[id_].obj.targets),
    fields=(
        Field("how", "the effect's wording", required=True, choices=tuple(How)),
        Field("to", 'the final targets, such as ["#1", "PlayerB"]', many=True, required=True),
        Field("amounts", "the final shares, such as [2, 1]", int, many=True),
    ),
)
