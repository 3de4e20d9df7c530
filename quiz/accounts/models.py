from typing import Any

from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    """A username and a password. No account needs an email address."""

    time_zone = models.CharField(max_length=64, blank=True)  # if blank, each browser's own

    REQUIRED_FIELDS = []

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
