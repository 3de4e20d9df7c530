"""Dealing a mock exam."""

import random
from collections import defaultdict, deque
from collections.abc import Iterator
from itertools import islice

from django.db import transaction

from quiz.bank.models import Question
from quiz.review.models import MockExam, MockQuestion
from quiz.study.learners import Learner
from quiz.study.models import Attempt
from quiz.variations.concepts import CONCEPTS
from quiz.variations.drawing import unseen

SIZE = 25


def versions_met(learner: Learner) -> set[int]:
    """Those answered, and those dealt in a mock exam, whose review shows even the unanswered."""
    answered = Attempt.objects.by(learner).values_list("version", flat=True)
    dealt = MockQuestion.objects.filter(exam__in=MockExam.objects.of(learner))
    return {*answered, *dealt.order_by().values_list("key__version", flat=True)}


def open_exam(learner: Learner) -> MockExam | None:
    """One whose time has run out is marked now."""
    exam = MockExam.objects.of(learner).filter(submitted_at=None).first()
    if exam and exam.is_closed:
        exam.hand_in()
        return None
    return exam


def deal(learner: Learner, minutes: int | None) -> MockExam | None:
    """None if there aren't enough questions. The clock starts once they are ready."""
    questions = list(islice(_hand(versions_met(learner)), SIZE))
    if len(questions) < SIZE:
        return None
    random.shuffle(questions)
    with transaction.atomic():
        if begun := open_exam(learner):  # by a second tap, meanwhile
            return begun
        exam = MockExam.objects.create(**learner._asdict(), minutes=minutes, size=SIZE)
        for number, question in enumerate(questions, 1):
            question.exam, question.number = exam, number
        MockQuestion.objects.bulk_create(questions)
    return exam


def _hand(met: set[int]) -> Iterator[MockQuestion]:
    """From each topic in turn, so that a topic with few concepts repeats some with other cards."""
    written = [each for each in Question.objects.for_study() if each.slug in CONCEPTS]
    random.shuffle(written)
    topics: defaultdict[str, deque[str]] = defaultdict(deque)
    for each in written:
        topics[each.current.topic].append(each.slug)
    turns = deque(topics.values())
    while turns:
        concepts = turns.popleft()
        if question := _draw(concepts, met, repeat=False) or _draw(concepts, met, repeat=True):
            met.add(question.key.version_id)
            turns.append(concepts)
            yield question


def _draw(concepts: deque[str], met: set[int], *, repeat: bool) -> MockQuestion | None:
    """From the next concept round that has one to give."""
    for _ in range(len(concepts)):
        concepts.rotate()
        if key := unseen(concepts[0], met, repeat=repeat):
            return MockQuestion(key=key, met_before=repeat)
    return None
