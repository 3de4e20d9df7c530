from django.db import models

from quiz.common.models import Receipt, Tally

__all__ = ["Receipt", "Setup", "Tally"]


class Setup(models.Model):
    """One row: which migrations and built-in data this database was last set up with."""

    fingerprint = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.fingerprint
