"""A mentor's decision that a disputed answer counts as right."""

from django.db import models, transaction
from django.utils import timezone

from quiz.mentoring.models import Answer, Dispute, Membership
from quiz.mentoring.remarking import Remarking, Upheld, gist


class Reach(models.TextChoices):
    NOBODY = "nobody"
    OWN = "own"  # the candidate who disputed it
    ALIKE = "alike"  # all who give that answer


class Case:
    """A dispute, and the first answer that it is about."""

    def __init__(self, dispute: Dispute, answer: Answer) -> None:
        self.dispute, self.task = dispute, dispute.task
        assert self.task.key, "it was dealt before it was answered"
        self.gist, self.upheld = gist(answer, self.task.key), Upheld.of(self.task.item_id)
        self.is_right_by_key = set(answer.chosen) == set(self.task.key.marking.right)

    @property
    def reach(self) -> Reach:
        if self.gist in self.upheld.answers:
            return Reach.ALIKE
        return Reach.OWN if self.dispute.upheld else Reach.NOBODY

    def choices(self) -> list[Reach]:
        """Other than how it stands."""
        useful = [Reach.NOBODY] if self.is_right_by_key else [Reach.OWN, Reach.ALIKE, Reach.NOBODY]
        return [each for each in useful if each != self.reach]

    def remarking(self, reach: Reach) -> Remarking:
        tasks, answers = self.upheld.tasks - {self.task.pk}, self.upheld.answers - {self.gist}
        upheld = Upheld(
            tasks | {self.task.pk} if reach == Reach.OWN else tasks,
            answers | {self.gist} if reach == Reach.ALIKE else answers,
        )
        item = self.task.item
        same_cards = Answer.objects.filter(task__item=item, key__version__question=self.gist[0])
        return Remarking.of(item, same_cards, upheld)

    @transaction.atomic
    def decide(self, reach: Reach, mentor: Membership) -> None:
        """It answers every waiting dispute that it settles. Taking it back reopens them."""
        change, (question, chosen) = self.remarking(reach), self.gist
        change.save()
        Dispute.objects.filter(pk=self.dispute.pk).update(upheld=reach == Reach.OWN)
        row = {"question_id": question, "chosen": sorted(chosen)}
        self.task.item.upheld.filter(**row).delete()
        if reach == Reach.ALIKE:
            self.task.item.upheld.create(**row)
        won = [task for task, right in change.marks.items() if right]
        waiting = Dispute.objects.filter(task__in=won, replied_at=None)
        waiting.update(replied_by=mentor, replied_at=timezone.now())
        lost = Dispute.objects.filter(task__in=change.marks.keys() - won, reply="")
        lost.update(replied_by=None, replied_at=None)
