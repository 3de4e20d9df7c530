"""Groups, and who is in them."""

from typing import Any, Self

from django.conf import settings
from django.db import models
from django.db.models import OuterRef
from django.db.models.functions import Lower
from django.shortcuts import get_object_or_404
from django.urls import reverse

from quiz.accounts import codes

CODE_LENGTH = 8


class Role(models.TextChoices):
    MENTOR = "mentor"
    CANDIDATE = "candidate"


class Status(models.TextChoices):
    ACTIVE = "active"
    LEFT = "left"
    REMOVED = "removed"


def new_code() -> str:
    return codes.draw(CODE_LENGTH)


class GroupQuerySet(models.QuerySet["Group"]):
    def mentored_by(self, user: Any) -> Self:
        return self.filter(pk__in=Membership.objects.mentors().filter(user=user.pk).values("group"))

    def joinable(self) -> Self:
        """With no mentor left, nobody could turn its code off."""
        return self.filter(models.Exists(Membership.objects.mentors().filter(group=OuterRef("pk"))))


class Group(models.Model):
    name = models.CharField(max_length=80)
    # None while nobody may join.
    code = models.CharField(
        max_length=CODE_LENGTH, unique=True, null=True, blank=True, default=new_code
    )
    created_at = models.DateTimeField(auto_now_add=True)

    objects = GroupQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("mentoring:group", args=[self.pk])

    @property
    def printed_code(self) -> str:
        return codes.printed(self.code or "")

    def lock(self) -> None:
        """Until the transaction ends, so that one who joins as work is assigned still gets it."""
        get_object_or_404(Group.objects.select_for_update(), pk=self.pk)


class MembershipQuerySet(models.QuerySet["Membership"]):
    def active(self) -> Self:
        return self.filter(status=Status.ACTIVE)

    def mentors(self) -> Self:
        return self.active().filter(role=Role.MENTOR)

    def candidates(self) -> Self:
        return self.active().filter(role=Role.CANDIDATE)

    def by_name(self) -> Self:
        return self.order_by(Lower("name"), "pk")


class Membership(models.Model):
    """It outlasts leaving, so that leaving and joining again is no way to resit an exam."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    name = models.CharField(max_length=60)
    role = models.CharField(max_length=10, choices=Role, default=Role.CANDIDATE)
    status = models.CharField(max_length=10, choices=Status, default=Status.ACTIVE)
    shares_study = models.BooleanField(default=False)
    joined_at = models.DateTimeField(auto_now_add=True)

    objects = MembershipQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "user"], name="one_place_a_group")]

    def __str__(self) -> str:
        return self.name

    @property
    def is_mentor(self) -> bool:
        return self.role == Role.MENTOR

    def may_remove(self, other: Self) -> bool:
        """A mentor can't be turned out by one who came later."""
        return self.is_mentor and (not other.is_mentor or self.joined_at < other.joined_at)

    @property
    def may_delete_group(self) -> bool:
        """That would turn everyone out."""
        others = self.group.members.mentors().exclude(pk=self.pk)
        return self.is_mentor and all(map(self.may_remove, others))


class Invitation(models.Model):
    """To become a co-mentor. It gives nobody anything until it is accepted."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="invitations")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="invitations")
    sender = models.ForeignKey(Membership, models.CASCADE, related_name="invitations_sent")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "user"], name="one_invitation")]

    def __str__(self) -> str:
        return f"Invitation to mentor {self.group}"
