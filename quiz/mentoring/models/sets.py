"""A set is a plan that follows the edits its group is given. Assigning it freezes a copy."""

from collections.abc import Iterable
from typing import Self

from django.db import models, transaction
from django.urls import reverse

from quiz.bank.models import Question
from quiz.mentoring.models.groups import Group
from quiz.mentoring.models.shares import Share

MOST_QUESTIONS = 100


class QuestionSet(models.Model):
    group = models.ForeignKey(Group, models.CASCADE, related_name="sets")
    title = models.CharField(max_length=200)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("mentoring:set", args=[self.group_id, self.pk])

    @transaction.atomic
    def append(self, questions: Iterable[Question], *, varied: bool = False) -> int:
        """Add them at the end, and count them. A fixed question goes in once; a concept, again."""
        self.group.lock()
        items = list(self.items.all())
        held = set() if varied else {item.question_id for item in items if not item.varied}
        new = [each for each in dict.fromkeys(questions) if each.pk not in held]
        if len(items) + len(new) > MOST_QUESTIONS:
            raise ValueError(f"A set holds at most {MOST_QUESTIONS} questions.")
        SetItem.objects.bulk_create(
            SetItem(set=self, question=question, varied=varied, position=position)
            for position, question in enumerate(new, items[-1].position + 1 if items else 1)
        )
        Share.give(self.group_id, new)
        return len(new)

    def fix(self, item: "SetItem") -> None:
        """Stop varying its cards."""
        if self.items.filter(question=item.question_id, varied=False).exclude(pk=item.pk).exists():
            raise ValueError("The set already has that question with its own cards.")
        item.varied = False
        item.save(update_fields=["varied"])

    def move(self, item: "SetItem", step: int) -> None:
        items = list(self.items.all())
        place = items.index(item)
        items.insert(max(place + step, 0), items.pop(place))
        for position, each in enumerate(items, 1):
            each.position = position
        SetItem.objects.bulk_update(items, ["position"])


class SetItemQuerySet(models.QuerySet["SetItem"]):
    def for_listing(self) -> Self:
        return self.select_related("question__version").defer("question__version__data")


class SetItem(models.Model):
    set = models.ForeignKey(QuestionSet, models.CASCADE, related_name="items")
    position = models.PositiveIntegerField()
    question = models.ForeignKey(Question, models.PROTECT, related_name="set_items")
    varied = models.BooleanField(default=False)  # its concept, with other cards for each candidate

    objects = SetItemQuerySet.as_manager()

    class Meta:
        ordering = ["position", "pk"]

    def __str__(self) -> str:
        return f"{self.position} in {self.set}"
