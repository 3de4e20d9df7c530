"""What a mentor has set. It keeps its own keys, so nothing done to a set or question alters it."""

from collections.abc import Iterable
from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from quiz.bank.models import AnswerKey, Question, Track
from quiz.mentoring.models.groups import Group


class Mode(models.TextChoices):
    PRACTICE = "practice"
    EXAM = "exam"


class Release(models.TextChoices):
    DUE = "due", "After the due date"
    SUBMISSION = "submission", "As soon as they hand it in"


class AssignmentQuerySet(models.QuerySet["Assignment"]):
    def open_to_newcomers(self) -> Self:
        in_time = Q(due_at=None) | Q(due_at__gt=timezone.now())
        return self.filter(in_time, for_everyone=True, archived=False)


class Assignment(models.Model):
    group = models.ForeignKey(Group, models.CASCADE, related_name="assignments")
    title = models.CharField(max_length=200)
    mode = models.CharField(max_length=10, choices=Mode, default=Mode.PRACTICE)
    for_everyone = models.BooleanField(default=True)
    opens_at = models.DateTimeField(null=True, blank=True)
    due_at = models.DateTimeField(null=True, blank=True)
    # To read first.
    note = models.TextField(blank=True, default="")
    primer = models.ForeignKey(Track, models.SET_NULL, null=True, blank=True, related_name="+")
    archived = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)
    # Of an exam.
    release = models.CharField(max_length=10, choices=Release, default=Release.DUE)
    pass_mark = models.PositiveSmallIntegerField(default=80)  # per cent
    minutes = models.PositiveSmallIntegerField(null=True, blank=True)
    erased_sittings = models.PositiveIntegerField(default=0)  # by accounts since deleted

    objects = AssignmentQuerySet.as_manager()

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("mentoring:results", args=[self.group_id, self.pk])

    @property
    def is_to_come(self) -> bool:
        return bool(self.opens_at and self.opens_at > timezone.now())

    @property
    def is_exam(self) -> bool:
        return self.mode == Mode.EXAM


class Item(models.Model):
    """A question of an assignment: a column of the grid."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="items")
    number = models.PositiveSmallIntegerField()
    title = models.CharField(max_length=200)
    question = models.ForeignKey(Question, models.PROTECT, related_name="assigned")
    # For a concept, what a candidate gets if no variation can be made.
    key = models.ForeignKey(AnswerKey, models.PROTECT, related_name="items")
    varied = models.BooleanField(default=False)
    dropped = models.BooleanField(default=False)
    regraded_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["assignment", "number"], name="one_item_a_number")
        ]

    def __str__(self) -> str:
        return f"{self.number}. {self.title}"


class Recheck(models.Model):
    """What today's engine and cards make of a frozen key. All are discarded when either changes."""

    key = models.OneToOneField(AnswerKey, models.CASCADE, primary_key=True, related_name="recheck")
    problem = models.TextField(blank=True)
    replacement = models.ForeignKey(AnswerKey, models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return self.problem or "Still stands"

    @staticmethod
    def vouch_for(keys: Iterable[int]) -> None:
        """For keys that today's engine made."""
        Recheck.objects.bulk_create(
            [Recheck(key_id=key) for key in set(keys)], ignore_conflicts=True
        )
