"""Dealing a mock exam."""

import random
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice, zip_longest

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
    """A concept comes back, with other cards, only when every other has had its turn."""
    concepts, has_dealt = _spread(), True
    while has_dealt:
        has_dealt = False
        for concept in concepts:
            fresh = unseen(concept, met, repeat=False)
            if key := fresh or unseen(concept, met):
                met.add(key.version_id)
                has_dealt = True
                yield MockQuestion(key=key, met_before=not fresh)


def _spread() -> list[str]:
    """The concepts, from each topic in turn."""
    written = [each for each in Question.objects.for_study() if each.slug in CONCEPTS]
    random.shuffle(written)
    topics: defaultdict[str, list[str]] = defaultdict(list)
    for each in written:
        topics[each.current.topic].append(each.slug)
    return [slug for turn in zip_longest(*topics.values()) for slug in turn if slug]
