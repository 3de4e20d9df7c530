from django.db import models

from quiz.bank.models import Question
from quiz.study.owned import Owned, OwnedQuerySet


class Report(Owned):
    """Someone's word that a question or a ruling is wrong, with what they were looking at."""

    title = models.CharField(max_length=200)
    message = models.TextField()
    record = models.TextField()
    requests = models.JSONField(default=list)
    # For a variation, its concept's written question. None for a ruling in the lab.
    question = models.ForeignKey(Question, models.SET_NULL, null=True, related_name="+")

    objects = OwnedQuerySet["Report"].as_manager()

    def __str__(self) -> str:
        return self.title
