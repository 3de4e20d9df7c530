"""Changing how a question counts. A change is worked out first, so that its effect can be shown."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from django.db.models import QuerySet

from quiz.bank.models import AnswerKey
from quiz.mentoring.grid import Outcome, Row, Score, rows_of
from quiz.mentoring.models import Answer, Dispute, Item, UpheldAnswer

_BATCH = 200


class Upheld(NamedTuple):
    """The answers to one item that count as right whatever its key."""

    tasks: frozenset[int]  # whose first answer does
    answers: frozenset[tuple[int, frozenset[str]]]  # a question, and what was chosen

    @classmethod
    def of(cls, item: int) -> Self:
        own = Dispute.objects.filter(task__item=item, upheld=True).values_list("task", flat=True)
        return cls(frozenset(own), upheld_for_all(item))

    def covers(self, answer: Answer, key: AnswerKey) -> bool:
        own = answer.number == 1 and answer.task_id in self.tasks
        return own or gist(answer, key) in self.answers


def gist(answer: Answer, key: AnswerKey) -> tuple[int, frozenset[str]]:
    """The same for two candidates who gave the same answer about the same cards."""
    return key.version.question_id, frozenset(answer.chosen)


def upheld_for_all(item: int) -> frozenset[tuple[int, frozenset[str]]]:
    rows = UpheldAnswer.objects.filter(item=item).values_list("question", "chosen")
    return frozenset((question, frozenset(chosen)) for question, chosen in rows)


class Swing(NamedTuple):
    """A pass that becomes a fail, or the other way about."""

    before: Row
    after: Row


@dataclass
class Remarking:
    """Nothing is stored until `save`."""

    item: Item
    dropped: bool
    answers: list[Answer] = field(default_factory=list)
    marks: dict[int, bool] = field(default_factory=dict)  # those that change, by task

    @classmethod
    def of(
        cls, item: Item, answers: QuerySet[Answer], upheld: Upheld, new: Mapping[int, int] = {}
    ) -> Self:
        """Each by its task's key, or by the `new` one in its place."""
        made = cls(item, item.dropped, list(answers.select_related("task")))
        wanted = {old: new.get(old, old) for each in made.answers if (old := each.task.key_id)}
        keys = AnswerKey.objects.select_related("version").in_bulk(set(wanted.values()))
        for answer in made.answers:
            before, key = answer.correct, keys[wanted[answer.task.key_id or 0]]
            answer.mark(key)
            answer.correct |= upheld.covers(answer, key)
            if answer.number == 1 and answer.correct != before:
                made.marks[answer.task_id] = answer.correct
        return made

    def swings(self) -> list[Swing]:
        """Among those who have finished the exam. Ask before saving."""
        assignment = self.item.assignment
        if not assignment.is_exam or not (self.marks or self.dropped != self.item.dropped):
            return []
        papers = (paper for paper in assignment.papers.current().by_name() if paper.is_finished)
        pairs = (
            Swing(row, row._replace(score=Score.of(list(self._marks_in(row)))))
            for row in rows_of(papers, list(assignment.items.all()))
        )
        return [each for each in pairs if each.before.status != each.after.status]

    def _marks_in(self, row: Row) -> Iterable[bool | None]:
        for item, task, outcome in filter(None, row.cells):
            if not (self.dropped if item == self.item else item.dropped):
                yield (
                    None if outcome is Outcome.UNSTARTED else self.marks.get(task, outcome.is_right)
                )

    def save(self) -> None:
        Answer.objects.bulk_update(self.answers, ["correct", "misconceptions"], batch_size=_BATCH)
        self.item.dropped = self.dropped
        self.item.save(update_fields=["dropped"])
