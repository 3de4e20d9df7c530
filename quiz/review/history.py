"""A learner's answers, each under the concept that it tests."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from datetime import datetime, timedelta
from itertools import zip_longest
from typing import NamedTuple, cast

from django.db.models.functions import Coalesce
from django.urls import reverse

from quiz.bank.models import Question
from quiz.review.signals import find_homework
from quiz.study.learners import Learner
from quiz.study.models import Attempt

REMEMBERED = 1_000  # answers, so that a page costs no more after years of study
STILL_IN_MIND = timedelta(hours=1)


class Answer(NamedTuple):
    attempt: int | None  # None: it was assigned
    version: int
    concept: str
    known: bool  # right, and not a guess
    at: datetime
    misconceptions: tuple[str, ...] = ()  # of an assigned answer; an attempt has its own


class Homework(NamedTuple):
    answers: list[Answer]
    # Mentors' own, each at the version that was set. One without a key mustn't be asked again.
    questions: list[Question]


class History(NamedTuple):
    concepts: dict[str, Question]  # each by its written question: the tracks', then mentors'
    answers: list[Answer]  # the earliest first

    def only(self, wanted: Callable[[Question], bool]) -> "History":
        kept = {slug: each for slug, each in self.concepts.items() if wanted(each)}
        return History(kept, [each for each in self.answers if each.concept in kept])

    def address_of(self, concept: str) -> str:
        """Where its written question is asked, if it is."""
        question = self.concepts[concept]
        if question.track_id:
            return question.get_absolute_url()
        return reverse("review:again", args=[concept]) if question.key_id else ""


def homework_of(learner: Learner) -> Homework:
    if not learner.user_id:
        return Homework([], [])
    ((_, found),) = find_homework.send(None, user_id=learner.user_id, latest=REMEMBERED)
    return cast(Homework, found)


def in_turn(questions: Iterable[Question], kind: Callable[[Question], Hashable]) -> list[Question]:
    """One of each kind, then another of each, and so on."""
    kinds: defaultdict[Hashable, list[Question]] = defaultdict(list)
    for each in questions:
        kinds[kind(each)].append(each)
    return [each for turn in zip_longest(*kinds.values()) for each in turn if each]


def history_of(learner: Learner) -> History:
    """Trying a question again just after reading its answer shows nothing, and is left out."""
    concepts = {each.slug: each for each in Question.objects.for_study()}
    concept = Coalesce("version__question__variation__concept", "version__question__slug")
    latest = Attempt.objects.by(learner).order_by("-pk")
    rows = latest.values_list("pk", "version", concept, "correct", "guessed", "answered_at")
    given = [
        Answer(pk, version, slug, correct and not guessed, at)
        for pk, version, slug, correct, guessed, at in reversed(list(rows[:REMEMBERED]))
    ]
    if (homework := homework_of(learner)).answers:
        given = sorted([*given, *homework.answers], key=lambda each: each.at)[-REMEMBERED:]
        concepts |= {each.slug: each for each in homework.questions}
    answers: list[Answer] = []
    counted: dict[int, datetime] = {}
    for each in given:
        again = each.version in counted and each.at - counted[each.version] < STILL_IN_MIND
        if each.concept in concepts and not again:
            counted[each.version] = each.at
            answers.append(each)
    return History(concepts, answers)
