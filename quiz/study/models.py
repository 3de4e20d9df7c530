from typing import Any, Self
from uuid import UUID

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse

from quiz.bank.models import AnswerKey, Misconception, Version
from quiz.study.learners import Learner
from quiz.study.scenes import Scene


class AttemptQuerySet(models.QuerySet["Attempt"]):
    def by(self, learner: Learner) -> Self:
        if learner.guest:
            return self.filter(guest=learner.guest)
        return self.filter(user=learner.user_id)

    def hand_over(self, guest: UUID, user_id: int) -> None:
        self.filter(guest=guest).update(guest=None, user_id=user_id)


class Attempt(models.Model):
    """One answer. Its version, key and `shown` together are exactly what the learner saw."""

    token = models.UUIDField(unique=True)  # of the form that was sent, so it counts once
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="attempts"
    )
    guest = models.UUIDField(null=True, db_index=True)
    version = models.ForeignKey(Version, models.PROTECT, related_name="attempts")
    key = models.ForeignKey(AnswerKey, models.PROTECT, related_name="attempts")
    shown = models.JSONField()  # the values on offer, in order
    answer = models.JSONField()  # those chosen
    correct = models.BooleanField()
    guessed = models.BooleanField(default=False)  # by the learner's own account
    misconceptions = models.ManyToManyField(Misconception, related_name="attempts")
    answered_at = models.DateTimeField(auto_now_add=True)

    objects = AttemptQuerySet.as_manager()

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(user__isnull=True) ^ Q(guest__isnull=True), name="a_user_or_a_guest"
            )
        ]

    def __str__(self) -> str:
        return f"{'Right' if self.correct else 'Wrong'} answer to {self.version}"

    def get_absolute_url(self) -> str:
        return reverse("study:attempt", args=[self.version.question.slug, self.token])

    def for_download(self, row: dict[str, Any]) -> dict[str, Any]:
        return row | Scene(self.key).in_words(shown=self.shown, answer=self.answer)

    @property
    def misconception_slugs(self) -> set[str]:
        misjudged = set(self.answer) ^ set(self.key.marking.right)
        return self.key.version.content.misconceptions_behind(misjudged)
