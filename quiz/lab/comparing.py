""" "What if": one question put to two positions, with the steps that differ."""

from difflib import SequenceMatcher
from typing import NamedTuple

from msgspec.structs import replace

from quiz.lab.asking import Answer, answer, current
from quiz.lab.bench import Bench
from quiz.lab.playing import give_up
from quiz.lab.state import Asking, State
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
    """A swapped card keeps its id, so only its name is set aside."""
    values = {name: it for name, it in ruling.values.items() if not name.startswith("name")}
    return ruling.verdict, ruling.illegal, ruling.options, values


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
    if now is None or before is None or before == bench.state.record or bench.state.plan:
        return None
    asked = bench.state.asking
    if asked is None or (asked.ask, asked.object) != (now.asking.ask, now.asking.object):
        asked = now.asking
    try:
        return _compare(answer(bench.then(State(before)), replace(asked, to=now.asking.to)), now)
    except (RecordError, RequestError):
        return None


def compare_from_here(bench: Bench) -> State:
    """The question that is shown stays, if it is about one object."""
    shown = current(bench)
    asking = bench.state.asking or (
        Asking(shown.asking.ask, shown.asking.object) if shown and shown.asking.object else None
    )
    return replace(bench.state, asking=asking, before=bench.state.record, changes=(), note="")


def put_back(bench: Bench) -> State:
    record = bench.state.before or bench.state.record
    state = replace(give_up(bench), record=record, last=None)
    return replace(state, changes=(), note="It is as it was.")


def stop_comparing(bench: Bench) -> State:
    return replace(bench.state, before=None, changes=())
