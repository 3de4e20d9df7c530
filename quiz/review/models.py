"""What a learner asks of review. The schedule and the report are worked out from attempts."""

from datetime import datetime, timedelta
from functools import cached_property
from math import ceil
from typing import NamedTuple
from uuid import uuid4

from django.db import models
from django.urls import reverse
from django.utils import timezone

from quiz.bank.models import AnswerKey
from quiz.study.learners import Learner
from quiz.study.owned import Owned, OwnedQuerySet
from quiz.study.sittings import Sitting, Ticket

PASS_MARK = 80  # per cent
_GRACE = timedelta(seconds=10)  # for an answer that was on its way as time ran out


class ExamDate(Owned):
    """A guest who logs in may bring a second one along, and the later counts."""

    day = models.DateField()

    objects = OwnedQuerySet["ExamDate"].as_manager()

    def __str__(self) -> str:
        return f"Exam on {self.day}"


class Score(NamedTuple):
    right: int
    of: int

    @property
    def percent(self) -> int:
        """Rounded down, so that a fail never reads as the pass mark."""
        return 100 * self.right // self.of if self.of else 0

    @property
    def passes(self) -> bool:
        return self.percent >= PASS_MARK


class MockExam(Owned):
    minutes = models.PositiveSmallIntegerField(null=True)
    finished_at = models.DateTimeField(null=True)
    size = models.PositiveSmallIntegerField()
    right = models.PositiveSmallIntegerField(default=0)  # once it is finished

    objects = OwnedQuerySet["MockExam"].as_manager()

    def __str__(self) -> str:
        return f"Mock exam of {self.created_at:%Y-%m-%d}"

    def get_absolute_url(self) -> str:
        return reverse("review:mock", args=[self.token])

    @property
    def learner(self) -> Learner:
        return Learner(self.user_id, self.guest)

    @property
    def ends_at(self) -> datetime | None:
        return self.created_at + timedelta(minutes=self.minutes) if self.minutes else None

    @property
    def seconds_left(self) -> int | None:
        if not self.ends_at:
            return None
        return max(0, ceil((self.ends_at - timezone.now()).total_seconds()))

    @property
    def takes_answers(self) -> bool:
        too_late = self.ends_at and self.ends_at + _GRACE < timezone.now()
        return not self.finished_at and not too_late

    @property
    def score(self) -> Score:
        return Score(self.right, self.size)


class MockQuestion(models.Model):
    """Its answer can change until the exam is finished, and only then becomes an attempt."""

    exam = models.ForeignKey(MockExam, models.CASCADE, related_name="questions")
    number = models.PositiveSmallIntegerField()
    key = models.ForeignKey(AnswerKey, models.PROTECT, related_name="+")
    token = models.UUIDField(default=uuid4)  # of that attempt, and of the options' order
    met_before = models.BooleanField(default=False)  # the concept had no other cards left
    answer = models.JSONField(default=list)
    guessed = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["exam", "number"], name="one_mock_question_a_number")
        ]

    def __str__(self) -> str:
        return f"Question {self.number} of a mock exam"

    def get_absolute_url(self) -> str:
        return reverse("review:mock-question", args=[self.exam.token, self.number])

    @cached_property
    def sitting(self) -> Sitting:
        return Sitting(self.key, Ticket(self.key_id, self.token, self.token.hex))

    @property
    def correct(self) -> bool:
        return set(self.answer) == set(self.key.marking.right)
