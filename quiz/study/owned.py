"""Things that belong to an account or to a guest, and that nobody else can see."""

from typing import Self, TypeVar
from uuid import uuid4

from django.conf import settings
from django.contrib.auth.signals import user_logged_in
from django.db import models
from django.db.models import Q
from django.dispatch import receiver
from django.http import HttpRequest

from quiz.study.learners import Learner, guest_of

M = TypeVar("M", bound=models.Model)


class OwnedQuerySet(models.QuerySet[M]):
    def of(self, owner: Learner) -> Self:
        return self.filter(guest=owner.guest) if owner.guest else self.filter(user=owner.user_id)


class Owned(models.Model):
    token = models.UUIDField(unique=True, default=uuid4)  # in its address
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True)
    guest = models.UUIDField(null=True, db_index=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True
        constraints = [
            models.CheckConstraint(
                condition=Q(user__isnull=True) ^ Q(guest__isnull=True),
                name="%(app_label)s_%(class)s_has_one_owner",
            )
        ]


@receiver(user_logged_in)
def _hand_over(request: HttpRequest, user: models.Model, **kwargs: object) -> None:
    if guest := guest_of(request):
        for model in Owned.__subclasses__():
            model._default_manager.filter(guest=guest).update(guest=None, user_id=user.pk)
