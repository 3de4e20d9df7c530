"""A candidate's way through a paper: what is where, what they are shown, and what they answer."""

from collections.abc import Collection
from datetime import datetime
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from quiz.bank.models import AnswerKey
from quiz.common.prepared import Prepared
from quiz.mentoring.concepts import deal_cards
from quiz.mentoring.models import Answer, Paper, Task, UpheldAnswer
from quiz.mentoring.remarking import gist, upheld_for_all
from quiz.study.sittings import Sitting, Ticket
from rules.caching import bounded


class Slot(NamedTuple):
    """A place on a paper. Mind `correct`, which an exam's candidate mustn't see before release."""

    number: int  # on this paper, which may have only some of the assignment's questions
    task: int
    title: str
    dropped: bool
    regraded_at: datetime | None
    correct: bool | None  # of the first answer
    item: int
    seed: str
    key: int | None
    key_made: datetime | None
    has_upheld: bool  # an answer that counts for all, whatever the key

    @property
    def answered(self) -> bool:
        return self.correct is not None


def slots_of(paper: Paper, *, dropped: bool = False) -> list[Slot]:
    """Those that count, or else those dropped. Each keeps its number, so the list has gaps."""
    slots = (Slot(number, *row) for number, row in enumerate(_slot_rows(paper.pk), 1))
    return [slot for slot in slots if slot.dropped == dropped]


@Prepared
def _slot_rows(paper: int) -> QuerySet[Task, Any]:
    tasks = Task.objects.filter(paper=paper).with_first_answer().order_by("item__number")
    return tasks.values_list(
        "pk",
        "item__title",
        "item__dropped",
        "item__regraded_at",
        "first__correct",
        "item",
        "seed",
        "key",
        "key__created_at",
        Exists(UpheldAnswer.objects.filter(item=OuterRef("item"))),
    )


def task_in(slot: Slot, paper: Paper) -> Task:
    """While an exam is being sat, a whole class asks for the same few keys, so they are kept."""
    if not paper.is_running or slot.key is None:
        return paper.tasks.select_related("key__version").get(pk=slot.task)
    key = _kept_key(slot.key, slot.key_made)
    return Task(pk=slot.task, paper=paper, item_id=slot.item, key=key, seed=slot.seed)


@bounded(512, size=8_000_000, weigh=lambda key: len(repr((key.data, key.version.data))))
def _kept_key(pk: int, made: datetime | None) -> AnswerKey:
    """A key never changes, but a restored database can give its number to another."""
    return AnswerKey.objects.select_related("version").get(pk=pk)


def next_blank(slots: list[Slot], after: int = 0) -> Slot | None:
    """Going round from that number."""
    blanks = [slot for slot in slots if not slot.answered]
    return next((slot for slot in blanks if slot.number > after), blanks[0] if blanks else None)


def shuffled(key: AnswerKey, seed: str) -> Sitting:
    """The ticket is never sent: the page's address says what is being answered."""
    return Sitting(key, Ticket(key.pk, UUID(int=0), seed))


def sitting_of(task: Task, number: int = 1) -> Sitting:
    """The order of its options holds still, and is drawn again for another try."""
    return shuffled(task.key or deal_cards(task), f"{task.seed} {number}")


def marked(
    task: Task,
    sitting: Sitting,
    fields: Collection[str],
    number: int = 1,
    *,
    has_upheld: bool = True,
) -> Answer:
    """Not stored. A slot's `has_upheld` can spare a query."""
    shown = [offer.value for offer in sitting.offers]
    answer = Answer(
        task=task,
        number=number,
        key=sitting.key,
        shown=shown,
        chosen=sitting.values(fields),
        answered_at=timezone.now(),
    )
    answer.mark(sitting.key)
    answer.correct |= has_upheld and gist(answer, sitting.key) in upheld_for_all(task.item_id)
    return answer


def record(answer: Answer) -> bool:
    """Store a practice answer. False if another had already arrived for that try."""
    Answer.objects.bulk_create([answer], ignore_conflicts=True)
    kept = Answer.objects.values_list("chosen", flat=True)
    return bool(kept.get(task=answer.task, number=answer.number) == answer.chosen)


def rewrite(answer: Answer) -> None:
    """Store an exam's answer over the last, or clear it if it is empty."""
    if not answer.chosen:
        Answer.objects.filter(task=answer.task).delete()
        return
    Answer.objects.bulk_create(
        [answer],
        update_conflicts=True,
        unique_fields=["task", "number"],
        update_fields=["key", "shown", "chosen", "correct", "misconceptions", "answered_at"],
    )
