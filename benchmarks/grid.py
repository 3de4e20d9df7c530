"""Time a mentor's pages for 50 candidates by 50 questions, as the site's other answers grow.

python benchmarks/grid.py

Each figure is of a whole request through Django's test client, with every cell answered. It uses
SQLite in a throwaway FIZZLE_HOME.
"""

import os
import statistics
import sys
import tempfile
import time
from datetime import UTC, datetime, timedelta
from random import Random

import django

CANDIDATES = QUESTIONS = 50
STORED = (20_000, 200_000)
RUNS = 15


def new_class(name: str, questions: int):
    """A mentor's assignment, all answered."""
    from quiz.accounts.models import User
    from quiz.bank.models import Question
    from quiz.mentoring import assigning, joining
    from quiz.mentoring.models import Answer, Assignment, SetItem, Task

    mentor, *candidates = User.objects.bulk_create(
        User(username=f"{name}-{number}") for number in range(CANDIDATES + 1)
    )
    group = joining.found(mentor, name, "Mentor").group
    for user in candidates:
        joining.admit(group, user, user.username)
    planned, bank = group.sets.create(title=name), list(Question.objects.for_study())
    SetItem.objects.bulk_create(
        SetItem(set=planned, position=number, question=bank[number % len(bank)])
        for number in range(questions)
    )
    due = datetime.now(UTC) + timedelta(days=1)
    assignment = assigning.assign(Assignment(group=group, title=name, due_at=due), planned)
    keys, random = {item.key_id: item.key for item in assignment.items.all()}, Random(1)
    answers = []
    for task in Task.objects.filter(item__assignment=assignment):
        key = keys[task.key_id]
        shown = list(key.version.content.by_value)
        chosen = list(key.marking.right) if random.random() < 0.7 else [random.choice(shown)]
        answers.append(Answer(task=task, key=key, shown=shown, chosen=chosen))
        answers[-1].mark(key)
    Answer.objects.bulk_create(answers)
    return mentor, assignment


def fill_to(total: int, other) -> None:
    """Copies of another group's assignment, written in SQL because models would take minutes."""
    from django.db import connection

    from quiz.mentoring.models import Answer, Assignment, Item, Paper

    items, members = list(other.items.all()), list(other.papers.values_list("member", flat=True))
    for _ in range(-((Answer.objects.count() - total) // (len(items) * len(members)))):
        copy = Assignment.objects.create(group=other.group, title="Another")
        Paper.objects.bulk_create(Paper(assignment=copy, member_id=pk) for pk in members)
        Item.objects.bulk_create(
            Item(assignment=copy, number=i.number, question_id=i.question_id, key_id=i.key_id)
            for i in items
        )
        with connection.cursor() as cursor:
            cursor.execute(
                "INSERT INTO mentoring_task (paper_id, item_id, key_id, seed)"
                " SELECT p.id, i.id, i.key_id, '0' FROM mentoring_paper p"
                " JOIN mentoring_item i USING (assignment_id) WHERE assignment_id = %s",
                [copy.pk],
            )
            cursor.execute(
                "INSERT INTO mentoring_answer"
                " (task_id, number, key_id, shown, chosen, correct, misconceptions, answered_at)"
                " SELECT t.id, 1, t.key_id, '[]', '[]', t.id %% 3 > 0, '[]', CURRENT_TIMESTAMP"
                " FROM mentoring_task t JOIN mentoring_paper p ON p.id = t.paper_id"
                " WHERE p.assignment_id = %s",
                [copy.pk],
            )


def measure(client, name: str, path: str) -> None:
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    with CaptureQueriesContext(connection) as captured:
        if (status := client.get(path).status_code) != 200:
            raise SystemExit(f"{path} answered {status}")
    queries, wall, processor = len(captured), [], []
    for _ in range(RUNS):
        started = time.perf_counter(), time.process_time()
        client.get(path, headers={"Accept-Encoding": "gzip"})
        wall.append((time.perf_counter() - started[0]) * 1000)
        processor.append((time.process_time() - started[1]) * 1000)
    print(
        f"  {name:<20} median {statistics.median(wall):4.0f} ms, slowest {max(wall):4.0f} ms, "
        f"processor {statistics.median(processor):4.0f} ms, {queries} queries"
    )


def main() -> None:
    from django.db import transaction
    from django.test import Client

    from quiz.mentoring.models import Answer
    from quiz.site.setup import set_up

    set_up()
    with transaction.atomic():
        (mentor, assignment), (_, other) = new_class("ours", QUESTIONS), new_class("other", 25)
    client = Client(SERVER_NAME="localhost")
    client.force_login(mentor)
    grid, group = assignment.get_absolute_url(), assignment.group.get_absolute_url()
    pages = {
        f"Grid, {CANDIDATES} by {QUESTIONS}": grid,
        "CSV": f"{grid}results.csv",
        "The group": group,
        "Its mistakes": f"{group}mistakes/",
        "One candidate": f"{group}members/{assignment.papers.first().member_id}/",
    }
    for total in STORED:
        with transaction.atomic():
            fill_to(total, other)
        print(f"With {Answer.objects.count():,} answers stored ({RUNS} requests each):")
        for name, path in pages.items():
            measure(client, name, path)


if __name__ == "__main__":
    del sys.path[0]  # this folder, whose records.py would hide the package
    with tempfile.TemporaryDirectory() as home:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(FIZZLE_HOME=home, DJANGO_SETTINGS_MODULE="quiz.site.settings")
        django.setup()
        main()
