import re
from typing import Any

from django.contrib.auth.models import AbstractUser
from django.db import models

_LONGEST_NAME = 150


class User(AbstractUser):
    """A username and a password. No account needs an email address."""

    time_zone = models.CharField(max_length=64, blank=True)  # if blank, each browser's own

    REQUIRED_FIELDS = []

    @classmethod
    def name_meant_by(cls, typed: str) -> str:
        """In any case, unless two accounts differ only in that: then each needs its own."""
        names = cls.objects.values_list("username", flat=True)
        if len(typed) > _LONGEST_NAME or names.filter(username=typed).exists():
            return typed
        # Not `iexact`, which on SQLite knows the cases of A to Z only.
        alike = names.filter(username__iregex=f"^{re.escape(typed)}$")[:2]
        return alike[0] if len(alike) == 1 else typed

    def for_download(self, row: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in row.items() if value and name != "password"}


class RecoveryCode(models.Model):
    """What stands in for an email address when a password is forgotten."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True)
    digest = models.CharField(max_length=64)

    def __str__(self) -> str:
        return f"Recovery code of {self.user}"

    def for_download(self, row: dict[str, Any]) -> None:
        return None
