from django.db import models


class Setup(models.Model):
    """One row: which migrations and built-in data this database was last set up with."""

    fingerprint = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.fingerprint


class Tally(models.Model):
    """How much of one allowance is used. See `quiz.site.throttles`."""

    key = models.CharField(max_length=64, primary_key=True)
    used = models.IntegerField()
    until = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.used} until {self.until}"


class Receipt(models.Model):
    """One sending of a form. See `quiz.site.once`."""

    key = models.CharField(max_length=64, primary_key=True)
    reply = models.TextField(blank=True)  # encrypted; blank while the work goes on
    until = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Kept until {self.until}"
