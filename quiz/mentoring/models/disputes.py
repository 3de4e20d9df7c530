"""A candidate's objection to a ruling, and what a mentor made of it."""

from typing import Any, Self

from django.db import models

from quiz.bank.models import Question
from quiz.mentoring.models.assignments import Item
from quiz.mentoring.models.groups import Group, Membership
from quiz.mentoring.models.papers import Task


class DisputeQuerySet(models.QuerySet["Dispute"]):
    def within(self, group: Group) -> Self:
        return self.filter(task__paper__member__in=group.members.candidates())


class Dispute(models.Model):
    task = models.OneToOneField(Task, models.CASCADE, related_name="dispute")
    note = models.TextField()
    raised_at = models.DateTimeField(auto_now_add=True)
    reply = models.TextField(blank=True)
    replied_by = models.ForeignKey(Membership, models.SET_NULL, null=True, related_name="+")
    replied_at = models.DateTimeField(null=True, blank=True)
    upheld = models.BooleanField(default=False)  # for its candidate alone

    objects = DisputeQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Dispute of {self.task}"

    def for_download(self, row: dict[str, Any]) -> dict[str, Any] | None:
        return row if self.task.paper.is_released else None


class UpheldAnswer(models.Model):
    """It counts as right for all who give it, whatever the key, and whoever disputed it."""

    item = models.ForeignKey(Item, models.CASCADE, related_name="upheld")
    # Not a key, which a regrade replaces. For a concept, the variation that was dealt.
    question = models.ForeignKey(Question, models.PROTECT, related_name="+")
    chosen = models.JSONField()  # sorted

    def __str__(self) -> str:
        return f"An upheld answer to {self.item}"
