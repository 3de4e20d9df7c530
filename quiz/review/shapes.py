"""The kinds of mock exam: how many questions, on what, and what passes."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from quiz.bank.models import Question
from quiz.variations.concepts import CONCEPTS

LEVEL_ONE, LEVEL_TWO, PLACEMENT = "level-one", "level-two", "placement"
_LONGEST = 25
_PLACING = 2  # questions from each track


class Shape(NamedTuple):
    name: str
    size: int
    pass_mark: int  # per cent
    concepts: list[Question]  # each by its written question

    def __str__(self) -> str:
        mark = f", {self.pass_mark}% passes" if self.pass_mark else ""
        return f"{self.name}: {self.size} questions{mark}"


def shapes() -> dict[str, Shape]:
    """The two levels have the length and pass mark of the real exams' rules questions."""
    written = [each for each in Question.objects.for_study() if each.slug in CONCEPTS]
    tracks = [(t, list(run)) for t, run in groupby(written, lambda each: each.track) if t]
    beyond_basics = _of_levels(written, 2)
    placing = _PLACING * len({each.track_id for each in beyond_basics})
    found = {
        LEVEL_TWO: Shape("Level Two", 25, 80, written),
        LEVEL_ONE: Shape("Level One", 20, 70, _of_levels(written, 1, 2)),
        PLACEMENT: Shape("Placement test", placing, 0, beyond_basics),
    }
    for track, concepts in tracks:
        found[f"track-{track.slug}"] = Shape(
            track.title, min(len(concepts), _LONGEST), 80, concepts
        )
    return found


def _of_levels(questions: Sequence[Question], *levels: int) -> list[Question]:
    return [each for each in questions if each.current.level in levels]
