"""One candidate's work on an assignment.

Answers are kept apart from study's attempts. So no study page can give away an exam, and no
results page can show private study.
"""

import secrets
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any, Self

from django.db import models
from django.db.models import Exists, FilteredRelation, OuterRef, Q
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils import timezone

from quiz.bank.models import AnswerKey
from quiz.exams.models import Exam
from quiz.mentoring.models.assignments import Assignment, Item, Release
from quiz.mentoring.models.groups import Membership, Role, Status
from quiz.study.scenes import Scene


def new_seed() -> str:
    return secrets.token_hex(8)


def _only(row: dict[str, Any], *columns: str) -> dict[str, Any]:
    return {name: value for name, value in row.items() if name.removesuffix("_id") in columns}


class PaperQuerySet(models.QuerySet["Paper"]):
    def current(self) -> Self:
        """Of those who are still candidates in the group."""
        return self.filter(member__status=Status.ACTIVE, member__role=Role.CANDIDATE)

    def by_name(self) -> Self:
        return self.select_related("member").order_by(Lower("member__name"), "pk")

    def with_progress(self) -> Self:
        """Gives each its `has_answers` and `has_blanks`, which `is_finished` needs."""
        tasks = Task.objects.filter(paper=OuterRef("pk"), item__dropped=False)
        return self.annotate(
            has_answers=Exists(tasks.filter(answers__number=1)),
            has_blanks=Exists(tasks.filter(answers=None)),
        )


class Paper(Exam):
    """A row of the grid. Practice is never started or handed in."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="papers")
    member = models.ForeignKey(Membership, models.CASCADE, related_name="papers")
    extended_to = models.DateTimeField(null=True, blank=True)
    extra_minutes = models.PositiveSmallIntegerField(default=0)
    result_seen = models.BooleanField(default=False)  # of an exam

    objects = PaperQuerySet.as_manager()
    has_blanks: bool

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["assignment", "member"], name="one_paper_a_member")
        ]

    def __str__(self) -> str:
        return f"{self.member}: {self.assignment}"

    def get_absolute_url(self) -> str:
        return reverse("mentoring:paper", args=[self.assignment.group_id, self.assignment_id])

    @property
    def due_at(self) -> datetime | None:
        """An extension never shortens anyone's time."""
        due = self.assignment.due_at
        return max(due, self.extended_to) if due and self.extended_to else due

    @property
    def is_overdue(self) -> bool:
        return bool(self.due_at and self.due_at <= timezone.now())

    @property
    def minutes(self) -> int | None:
        return self.assignment.minutes and self.assignment.minutes + self.extra_minutes

    @property
    def time_limit(self) -> timedelta | None:
        return timedelta(minutes=self.minutes) if self.minutes else None

    @property
    def time_needed_until(self) -> datetime | None:
        """When the time limit would end it, if the due date didn't do so first."""
        if self.submitted_at or not self.time_limit or not self.due_at:
            return None
        end = (self.started_at or timezone.now()) + self.time_limit
        return end if end > self.due_at else None

    @property
    def is_closed(self) -> bool:
        """Practice never closes: it takes late answers, and says that they are late."""
        return self.assignment.is_exam and super().is_closed

    @property
    def is_finished(self) -> bool:
        if self.assignment.is_exam:
            return bool(self.started_at) and self.is_closed
        return not self.has_blanks

    @property
    def must_wait(self) -> bool:
        """A later opening date takes no exam away from someone who has started it."""
        return self.assignment.is_to_come and not self.started_at

    @property
    def is_due(self) -> bool:
        over = self.is_finished or self.is_closed or self.assignment.archived
        return not (over or self.must_wait)

    @staticmethod
    def still_due(papers: Iterable["Paper"]) -> list["Paper"]:
        """The most pressing first."""
        due = (paper for paper in papers if paper.is_due)
        return sorted(due, key=lambda each: (not each.ends_at, each.ends_at, each.assignment_id))

    @property
    def is_released(self) -> bool:
        """Whether its candidate may know anything of the key or the score."""
        if not self.assignment.is_exam or self.result_seen:
            return True
        waits = self.assignment.release == Release.DUE and not self.is_overdue
        return bool(self.started_at) and self.is_closed and not waits

    def seal(self) -> None:
        """Call before showing an exam's key: no later date may reopen it, or hide it again."""
        if self.is_closed and self.started_at and not self.result_seen:
            self.hand_in()
            self.result_seen = True
            self.save(update_fields=["result_seen"])


class TaskQuerySet(models.QuerySet["Task"]):
    def with_first_answer(self) -> models.QuerySet[Any]:
        return self.alias(first=FilteredRelation("answers", condition=Q(answers__number=1)))


class Task(models.Model):
    """A question as it was dealt to one candidate: a cell of the grid."""

    paper = models.ForeignKey(Paper, models.CASCADE, related_name="tasks")
    item = models.ForeignKey(Item, models.CASCADE, related_name="tasks")
    # What it is marked against. For a concept, None until it is first shown.
    key = models.ForeignKey(AnswerKey, models.PROTECT, null=True, related_name="tasks")
    seed = models.CharField(max_length=16, default=new_seed)  # of the cards and the options' order

    objects = TaskQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["paper", "item"], name="one_task_an_item")]

    def __str__(self) -> str:
        return f"{self.paper}, question {self.item.number}"

    def for_download(self, row: dict[str, Any]) -> dict[str, Any]:
        """An item's name would tell what an exam is going to ask."""
        return _only(row, "id", "paper", "item" if self.paper.is_released else "")


class Answer(models.Model):
    task = models.ForeignKey(Task, models.CASCADE, related_name="answers")
    # Only the first counts. An exam has no other: it is rewritten until the paper closes.
    number = models.PositiveIntegerField(default=1)
    key = models.ForeignKey(AnswerKey, models.PROTECT, related_name="answers")  # as it was shown
    shown = models.JSONField()  # the values on offer, in order
    chosen = models.JSONField()
    correct = models.BooleanField()  # by the task's key, which a regrade replaces
    misconceptions = models.JSONField()  # their slugs
    answered_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["task", "number"], name="one_answer_a_try")]

    def __str__(self) -> str:
        return f"Answer {self.number} to {self.task}"

    def mark(self, key: AnswerKey) -> None:
        misjudged = set(self.chosen) ^ set(key.marking.right)
        self.correct = not misjudged
        self.misconceptions = sorted(key.version.content.misconceptions_behind(misjudged))

    def for_download(self, row: dict[str, Any]) -> dict[str, Any]:
        """Before release, even the question's words would lead to it in study."""
        paper = self.task.paper
        if not paper.is_released:
            return _only(row, "id", "task", "answered_at")
        paper.seal()
        return row | Scene(self.key).in_words(shown=self.shown, chosen=self.chosen)
