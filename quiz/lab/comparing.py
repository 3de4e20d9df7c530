""" "What if": one question put to two positions, with the steps that differ."""

from difflib import SequenceMatcher
from typing import NamedTuple

from msgspec.structs import replace

from quiz.lab.asking import Answer, answer
from quiz.lab.bench import Bench
from quiz.lab.state import State
from records.errors import RecordError
from records.requests import RequestError
from rules.reasons import Reason
from rules.ruling import Ruling, Step


class Side(NamedTuple):
    title: str
    headline: str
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


def _compare(before: Answer, after: Answer) -> Comparison:
    old, new = ([_key(step) for step in each.ruling.steps] for each in (before, after))
    blocks = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()

    def side(title: str, answer: Answer, which: int) -> Side:
        same = {block[which] + offset for block in blocks for offset in range(block.size)}
        steps = [(step, index not in same) for index, step in enumerate(answer.ruling.steps)]
        return Side(title, answer.headline, answer.ruling, steps)

    return Comparison(side("Before", before, 0), side("Now", after, 1))


def comparison(bench: Bench, now: Answer | None) -> Comparison | None:
    """None if nothing has changed, or if the question can't be put to the earlier position."""
    before = bench.state.before
    if now is None or before is None or before == bench.state.record:
        return None
    try:
        return _compare(answer(bench.then(State(before)), now.asking), now)
    except (RecordError, RequestError):
        return None


def compare_from_here(bench: Bench) -> State:
    return replace(bench.state, before=bench.state.record, changes=(), note="")


def put_back(bench: Bench) -> State:
    record = bench.state.before or bench.state.record
    return replace(bench.state, record=record, changes=(), doing=None, note="It is as it was.")


def stop_comparing(bench: Bench) -> State:
    return replace(bench.state, before=None, changes=())
