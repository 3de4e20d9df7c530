""" "What if": one question put to two positions, with the steps that differ."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from msgspec.structs import replace

from quiz.lab.asking import Answer, answer, current
from quiz.lab.bench import Bench
from quiz.lab.state import State
from records.errors import RecordError
from records.requests import RequestError
from rules.reasons import Reason
from rules.ruling import Ruling, Step


class Side(NamedTuple):
    title: str
    ruling: Ruling
    steps: list[tuple[Step, bool]]  # with whether the other side lacks it

    @property
    def differing(self) -> list[Step]:
        return [step for step, differs in self.steps if differs]


class Comparison(NamedTuple):
    before: Side
    after: Side

    @property
    def flipped(self) -> bool:
        return _gist(self.before.ruling) != _gist(self.after.ruling)

    @property
    def differs(self) -> bool:
        return bool(self.before.differing or self.after.differing)


def _gist(ruling: Ruling) -> object:
    return ruling.verdict, ruling.illegal, ruling.options


def _key(step: Step) -> object:
    """A swapped card keeps its id, so a step that only names another card is the same step."""
    code = Reason.DESCRIPTION if step.code is Reason.ANY_TARGET else step.code
    return code, step.outcome, step.objects[:1], step.exception


def compare(before: Ruling, after: Ruling) -> Comparison:
    old, new = ([_key(step) for step in ruling.steps] for ruling in (before, after))
    blocks = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()

    def marked(ruling: Ruling, side: int) -> Iterator[tuple[Step, bool]]:
        same = {block[side] + offset for block in blocks for offset in range(block.size)}
        return ((step, index not in same) for index, step in enumerate(ruling.steps))

    return Comparison(
        Side("Before", before, list(marked(before, 0))), Side("Now", after, list(marked(after, 1)))
    )


def comparison(bench: Bench, now: Answer | None) -> Comparison | None:
    """None if nothing has changed, or if the question can't be put to the earlier position."""
    before = bench.state.before
    if now is None or before in (None, bench.state.record):
        return None
    try:
        return compare(answer(bench.then(State(before)), now.asking).ruling, now.ruling)
    except (RecordError, RequestError):
        return None


def compare_from_here(bench: Bench) -> State:
    found = current(bench)
    asking = found.asking if found else None
    return replace(bench.state, before=bench.state.record, asking=asking, changes=(), note="")


def put_back(bench: Bench) -> State:
    record = bench.state.before or bench.state.record
    return replace(bench.state, record=record, changes=(), doing=None, note="It is as it was.")


def stop_comparing(bench: Bench) -> State:
    return replace(bench.state, before=None, changes=())
