"""What a learner asks of review. The schedule and the report are worked out from attempts."""

from datetime import timedelta
from functools import cached_property
from typing import Any, NamedTuple, Self
from uuid import uuid4

from django.db import models
from django.http import QueryDict
from django.urls import reverse
from django.utils import timezone

from quiz.bank.models import AnswerKey, Question
from quiz.exams.models import Exam
from quiz.study.forms import AnswerForm
from quiz.study.learners import Learner
from quiz.study.owned import Owned, OwnedQuerySet
from quiz.study.sittings import Sitting, Ticket


class ExamDate(Owned):
    """A guest who logs in may bring a second one along, and the later counts."""

    day = models.DateField()

    objects = OwnedQuerySet["ExamDate"].as_manager()

    def __str__(self) -> str:
        return f"Exam on {self.day}"


class Focus(Owned):
    """The one track that study keeps to. Of two, the later counts."""

    track = models.SlugField(max_length=80)

    objects = OwnedQuerySet["Focus"].as_manager()

    def __str__(self) -> str:
        return self.track


class Score(NamedTuple):
    right: int
    of: int

    @property
    def percent(self) -> int:
        """Rounded down, so that a fail never reads as the pass mark."""
        return 100 * self.right // self.of if self.of else 0


class MockExamQuerySet(OwnedQuerySet["MockExam"]):
    def results(self) -> Self:
        """Those handed in, the latest first, each with its `blanks`."""
        blanks = models.Count("questions", filter=models.Q(questions__answer=[]))
        return self.exclude(submitted_at=None).annotate(blanks=blanks).order_by("-submitted_at")


class MockExam(Owned, Exam):
    started_at = models.DateTimeField(default=timezone.now)
    minutes = models.PositiveSmallIntegerField(null=True)
    size = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=200, blank=True, default="")  # of its shape
    pass_mark = models.PositiveSmallIntegerField(default=80)  # per cent; 0 in a placement test
    right = models.PositiveSmallIntegerField(default=0)  # once it is handed in

    objects = MockExamQuerySet.as_manager()
    blanks: int

    def __str__(self) -> str:
        return f"Mock exam of {self.started_at:%Y-%m-%d %H:%M} UTC"

    def get_absolute_url(self) -> str:
        return reverse("review:mock", args=[self.token])

    @property
    def learner(self) -> Learner:
        return Learner(self.user_id, self.guest)

    @property
    def time_limit(self) -> timedelta | None:
        return timedelta(minutes=self.minutes) if self.minutes else None

    @property
    def ran_out(self) -> bool:
        return bool(self.time_limit and self.submitted_at == self.started_at + self.time_limit)

    @property
    def score(self) -> Score:
        return Score(self.right, self.size)

    @property
    def is_placement(self) -> bool:
        return not self.pass_mark

    @property
    def passes(self) -> bool:
        return self.score.percent >= self.pass_mark

    def tracks_mastered(self) -> set[int]:
        """Those in which every answer was right, and no guess."""
        questions = self.questions.select_related("key__version__question__variation")
        known = {
            each.key.version.question.variation.concept: each.correct and not each.guessed
            for each in questions
        }
        tracks = list(
            Question.objects.for_study().filter(slug__in=known).values_list("slug", "track")
        )
        return {id_ for _, id_ in tracks} - {id_ for slug, id_ in tracks if not known[slug]}

    def after_handing_in(self) -> None:
        """Each answer becomes an attempt, for review to act on. A blank only costs its mark."""
        given = [each for each in self.questions.select_related("key__version") if each.answer]
        for each in given:
            each.sitting.record(self.learner, each.sitting.fields(each.answer), each.guessed)
        self.right = sum(each.correct for each in given)
        self.save(update_fields=["right"])


class MockQuestion(models.Model):
    """Its answer can change until the exam is handed in, and only then becomes an attempt."""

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

    def for_download(self, row: dict[str, Any]) -> dict[str, Any]:
        return row | self.sitting.in_words(answer=self.answer)

    @cached_property
    def sitting(self) -> Sitting:
        return Sitting(self.key, Ticket(self.key_id, self.token, self.token.hex))

    @property
    def correct(self) -> bool:
        return set(self.answer) == set(self.key.marking.right)

    def form(self, data: QueryDict | None) -> AnswerForm:
        saved = {"answer": self.sitting.fields(self.answer), "guessed": self.guessed}
        return AnswerForm(self.sitting, data, initial=saved, required=False)

    def store(self, form: AnswerForm) -> None:
        self.answer = self.sitting.values(form.cleaned_data["answer"])
        self.guessed = form.cleaned_data["guessed"]
        self.save(update_fields=["answer", "guessed"])
