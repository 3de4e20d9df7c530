from typing import Any

from django.db import models
from django.urls import reverse

from quiz.bank.models import Question
from quiz.lab.models import Experiment
from quiz.study.owned import Owned, OwnedQuerySet


class Draft(Owned):
    """A question being written or edited. Publishing it deletes it."""

    # The one of which it will be the next version.
    question = models.OneToOneField(Question, models.CASCADE, null=True, related_name="draft")
    source = models.TextField()  # as typed or uploaded; `data` has the record that is shared
    asking = models.JSONField(default=dict)  # from `Stage.settle`
    data = models.JSONField(default=dict)  # a question file's tables, perhaps with blanks
    beliefs = models.JSONField(default=dict)  # misconceptions in the author's words, by slug
    # The `asking` that `data` began from and the options proposed then.
    proposed = models.JSONField(default=dict)
    # Since its position changed: the `words` to check, and the names that are `gone` and `here`.
    outdated = models.JSONField(default=dict)
    saves = models.JSONField(default=dict)  # see `quiz.authoring.stamps`
    # Where its position is being changed.
    experiment = models.OneToOneField(Experiment, models.SET_NULL, null=True, related_name="draft")
    changed_at = models.DateTimeField(auto_now=True)

    objects = OwnedQuerySet["Draft"].as_manager()

    def __str__(self) -> str:
        return str(self.data.get("title") or "Untitled")

    def get_absolute_url(self) -> str:
        step = "authoring:wording" if self.data else "authoring:position"
        return reverse(step, args=[self.token])

    @property
    def shared(self) -> str:
        """The record that its wording is about."""
        return str(self.data.get("record", ""))

    def change(self, **fields: Any) -> None:
        """Writes only these, so that a late autosave can't undo the step that followed it."""
        for name, value in fields.items():
            setattr(self, name, value)
        self.save(update_fields=[*fields, "changed_at"])
