"""A learner's answers, each under the concept that it tests."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models.functions import Coalesce

from quiz.bank.models import Question
from quiz.study.learners import Learner
from quiz.study.models import Attempt

REMEMBERED = 1_000  # answers, so that a page costs no more after years of study
STILL_IN_MIND = timedelta(hours=1)


class Answer(NamedTuple):
    attempt: int
    version: int
    concept: str
    known: bool  # right, and not a guess
    at: datetime


class History(NamedTuple):
    concepts: dict[str, Question]  # each by its written question, in the tracks' order
    answers: list[Answer]  # the earliest first


def history_of(learner: Learner) -> History:
    """Trying a question again just after reading its answer shows nothing, and is left out."""
    concepts = {each.slug: each for each in Question.objects.for_study()}
    concept = Coalesce("version__question__variation__concept", "version__question__slug")
    latest = Attempt.objects.by(learner).order_by("-pk")
    rows = latest.values_list("pk", "version", concept, "correct", "guessed", "answered_at")
    answers: list[Answer] = []
    counted: dict[int, datetime] = {}
    for pk, version, slug, correct, guessed, at in reversed(list(rows[:REMEMBERED])):
        if slug in concepts and not (version in counted and at - counted[version] < STILL_IN_MIND):
            counted[version] = at
            answers.append(Answer(pk, version, slug, correct and not guessed, at))
    return History(concepts, answers)
