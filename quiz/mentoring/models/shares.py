"""Which versions of a mentor's own question a group was given."""

from collections.abc import Iterable
from typing import Self

from django.db import models
from django.db.models import F, Q

from quiz.bank.models import AnswerKey, Origin, Question
from quiz.mentoring.models.groups import Group


class ShareQuerySet(models.QuerySet["Share"]):
    def in_force(self) -> Self:
        """A question that is in none of a group's sets or assignments is private again."""
        in_a_set = Q(key__version__question__set_items__set__group=F("group"))
        assigned = Q(key__version__question__assigned__assignment__group=F("group"))
        return self.filter(
            Q(pk__in=self.filter(in_a_set).values("pk"))
            | Q(pk__in=self.filter(assigned).values("pk"))
        )


class Share(models.Model):
    group = models.ForeignKey(Group, models.CASCADE, related_name="shares")
    key = models.ForeignKey(AnswerKey, models.CASCADE, related_name="shares")  # when it was given

    objects = ShareQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "key"], name="one_share_a_key")]

    def __str__(self) -> str:
        return f"{self.key.version}, for {self.group}"

    @staticmethod
    def give(group: int, questions: Iterable[Question]) -> None:
        written = (each for each in questions if each.origin == Origin.WRITTEN)
        shares = [Share(group_id=group, key_id=each.key_id) for each in written if each.key_id]
        Share.objects.bulk_create(shares, ignore_conflicts=True)
