"""Dealing a mock exam."""

import random
from collections.abc import Iterator
from itertools import islice

from django.db import transaction

from quiz.bank.models import Question
from quiz.review.history import in_turn
from quiz.review.models import MockExam, MockQuestion
from quiz.review.shapes import Shape
from quiz.study.learners import Learner
from quiz.study.models import Attempt
from quiz.variations.drawing import unseen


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


def deal(learner: Learner, shape: Shape, minutes: int | None) -> MockExam | None:
    """None if there aren't enough questions. The clock starts once they are ready."""
    questions = list(islice(_hand(shape, versions_met(learner)), shape.size))
    if not questions or len(questions) < shape.size:
        return None
    random.shuffle(questions)
    with transaction.atomic():
        if begun := open_exam(learner):  # by a second tap, meanwhile
            return begun
        exam = MockExam.objects.create(
            **learner._asdict(),
            minutes=minutes,
            size=shape.size,
            name=shape.name,
            pass_mark=shape.pass_mark,
        )
        for number, question in enumerate(questions, 1):
            question.exam, question.number = exam, number
        MockQuestion.objects.bulk_create(questions)
    return exam


def _hand(shape: Shape, met: set[int]) -> Iterator[MockQuestion]:
    """A concept comes back, with other cards, only when every other has had its turn."""
    concepts, has_dealt = _spread(shape.concepts), True
    while has_dealt:
        has_dealt = False
        for concept in concepts:
            fresh = unseen(concept, met, repeat=False)
            if key := fresh or unseen(concept, met):
                met.add(key.version_id)
                has_dealt = True
                yield MockQuestion(key=key, met_before=not fresh)


def _spread(written: list[Question]) -> list[str]:
    """The concepts, from each track in turn, and within one from each topic in turn."""
    shuffled = random.sample(written, len(written))
    by_topic = in_turn(shuffled, lambda each: (each.track_id, each.current.topic))
    return [each.slug for each in in_turn(by_topic, lambda each: each.track_id)]
