"""A ready Level One course of four weeks, as assignments that the mentor can then change."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import groupby
from math import ceil
from typing import Any

from django.db import transaction

from quiz.bank.models import Question
from quiz.mentoring.assigning import CannotAssign, assign
from quiz.mentoring.models import Assignment, Group, Mode
from quiz.review.history import in_turn
from quiz.review.shapes import LEVEL_ONE, shapes

WEEKS = 4
_WEEK, _FOR_THE_EXAM = timedelta(days=7), timedelta(days=3)
_MINUTE = timedelta(minutes=1)  # “due on Sunday at 23:59” can't be misread, as Monday at 00:00 can
_A_SITTING = 12  # questions


@transaction.atomic
def lay_out(group: Group, start: datetime) -> list[Assignment]:
    """Practice on each track in turn, with its primer, and an exam in the last three days."""
    exam = shapes()[LEVEL_ONE]
    tracks = [(t, list(run)) for t, run in groupby(exam.concepts, lambda each: each.track) if t]
    if len(exam.concepts) < exam.size:
        raise CannotAssign("Too few questions are ready for a course. The self-check says why.")
    made = []
    for place, (track, questions) in enumerate(tracks):
        week = place // ceil(len(tracks) / WEEKS)
        opens = start + week * _WEEK
        how = {"title": f"Week {week + 1}: {track.title}", "primer": track, "opens_at": opens}
        chosen = sorted(_spread(questions)[:_A_SITTING], key=lambda each: each.position)
        made.append(_assign(group, chosen, due_at=opens + _WEEK - _MINUTE, **how))
    end = start + WEEKS * _WEEK
    final = in_turn(_spread(exam.concepts), lambda each: each.track_id)[: exam.size]
    how = {"title": "Level One exam", "mode": Mode.EXAM, "opens_at": end - _FOR_THE_EXAM}
    return [
        *made,
        _assign(group, final, True, due_at=end - _MINUTE, pass_mark=exam.pass_mark, **how),
    ]


def _spread(questions: Sequence[Question]) -> list[Question]:
    return in_turn(questions, lambda each: (each.track_id, each.current.topic))


def _assign(
    group: Group, questions: Sequence[Question], varied: bool = False, **how: Any
) -> Assignment:
    planned = group.sets.create(title=how["title"])
    planned.append(questions, varied=varied)
    return assign(Assignment(group=group, **how), planned)
