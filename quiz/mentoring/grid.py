"""First answers, candidate by question, in a number of queries that doesn't grow with either."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from enum import Enum
from typing import NamedTuple

from django.db.models import Count, Q

from quiz.mentoring.models import Assignment, Item, Paper, Task


class Outcome(Enum):
    UNSTARTED = "not answered", "·"
    RIGHT = "right", "✓"
    WRONG = "wrong", "✕"
    RIGHT_LATE = "right, late", "✓"
    WRONG_LATE = "wrong, late", "✕"

    def __init__(self, words: str, sign: str) -> None:
        self.words, self.sign = words, sign
        self.classes = " ".join(f"is-{word}" for word in self.name.lower().split("_"))
        self.is_right, self.is_late = self.name.startswith("RIGHT"), self.name.endswith("LATE")

    @classmethod
    def of(cls, correct: bool | None, at: datetime | None, due: datetime | None) -> "Outcome":
        if at is None:
            return cls.UNSTARTED
        if due and at > due:
            return cls.RIGHT_LATE if correct else cls.WRONG_LATE
        return cls.RIGHT if correct else cls.WRONG


class Score(NamedTuple):
    right: int
    answered: int
    total: int

    @classmethod
    def of(cls, marks: Sequence[bool | None]) -> "Score":
        return cls(marks.count(True), len(marks) - marks.count(None), len(marks))

    @property
    def percent(self) -> int:
        """Rounded down, so that it reaches a pass mark only if the score does."""
        return self.right * 100 // self.total if self.total else 0


class Cell(NamedTuple):
    item: Item
    task: int
    outcome: Outcome


class Row(NamedTuple):
    paper: Paper
    cells: list[Cell | None]  # None where the question wasn't given to this candidate
    score: Score

    @property
    def status(self) -> str:
        paper, score = self.paper, self.score
        if paper.assignment.is_exam:
            if not paper.started_at:
                return "Not sat" if paper.is_closed else "Not started"
            if not paper.is_closed:
                return "In progress"
            if not score.total:
                return "Nothing to mark"
            return "Passed" if score.percent >= paper.assignment.pass_mark else "Not passed"
        if score.answered == score.total:
            counted = (cell for cell in self.cells if cell and not cell.item.dropped)
            return "Done late" if any(cell.outcome.is_late for cell in counted) else "Done"
        if paper.is_overdue:
            return "Overdue"
        return "In progress" if score.answered else "Not started"


def rows_of(papers: Iterable[Paper], items: list[Item]) -> list[Row]:
    papers = list(papers)
    found: defaultdict[int, dict[int, tuple[int, bool | None, datetime | None]]] = defaultdict(dict)
    tasks = Task.objects.filter(paper__in=papers).with_first_answer()
    columns = ("paper", "item", "pk", "first__correct", "first__answered_at")
    for paper_id, item_id, task, correct, at in tasks.values_list(*columns):
        found[paper_id][item_id] = task, correct, at
    rows = []
    for paper in papers:
        own, due = found[paper.pk], paper.due_at
        cells = [
            Cell(item, each[0], Outcome.of(each[1], each[2], due))
            if (each := own.get(item.pk))
            else None
            for item in items
        ]
        marks = [own[item.pk][1] for item in items if item.pk in own and not item.dropped]
        rows.append(Row(paper, cells, Score.of(marks)))
    return rows


def columns_of(assignment: Assignment, items: list[Item]) -> list[tuple[Item, Score]]:
    """How each question went in the whole group, whichever page of it is showing."""
    tasks = Task.objects.filter(paper__in=assignment.papers.current()).with_first_answer()
    counts = tasks.values_list("item").annotate(
        right=Count("first", filter=Q(first__correct=True)),
        answered=Count("first"),
        total=Count("pk"),
    )
    scores = {item: Score(*counted) for item, *counted in counts}
    return [(item, scores.get(item.pk, Score(0, 0, 0))) for item in items]
