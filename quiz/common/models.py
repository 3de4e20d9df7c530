"""Their tables were released as the site app's, which keeps their migrations."""

from django.db import models


class Tally(models.Model):
    """How much of one allowance is used. See `quiz.common.throttles`."""

    key = models.CharField(max_length=64, primary_key=True)
    used = models.IntegerField()
    until = models.DateTimeField()

    class Meta:
        app_label = "site"

    def __str__(self) -> str:
        return f"{self.used} until {self.until}"


class Receipt(models.Model):
    """One sending of a form. See `quiz.common.once`."""

    key = models.CharField(max_length=64, primary_key=True)
    reply = models.TextField(blank=True)  # encrypted; blank while the work goes on
    until = models.DateTimeField(db_index=True)

    class Meta:
        app_label = "site"

    def __str__(self) -> str:
        return f"Kept until {self.until}"
