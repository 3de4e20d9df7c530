"""A task's marked answer as study/explain.html shows it, to its candidate or to a mentor."""

from typing import Any

from django.http import HttpRequest

from quiz.mentoring.answering import marked, sitting_of
from quiz.mentoring.models import Answer, Dispute, Task
from quiz.study.models import Attempt
from quiz.study.pages import explaining


def explained(
    request: HttpRequest, task: Task, answer: Answer | None, *, as_shown: bool, bare: bool
) -> dict[str, Any]:
    """as_shown: by the key that it was answered under, even if it has been regraded.

    bare: without the record's lines and the way into the lab.
    """
    given = answer or marked(task, sitting_of(task), ())
    assert task.key, "it was dealt before it was answered"
    first = answer if not answer or answer.number == 1 else task.answers.get(number=1)
    regraded = given.key_id != task.key_id
    key = given.key if regraded and as_shown else task.key
    attempt = Attempt(
        key=key,
        version=key.version,
        shown=given.shown,
        answer=given.chosen,
        correct=set(given.chosen) == set(key.marking.right),
    )
    return explaining(request, attempt, raw_lines=not bare, what_if=not bare) | {
        "task": task,
        "answer": answer,
        "regraded": regraded,
        "as_shown": as_shown,
        "upheld": bool(
            first and first.correct and set(first.chosen) != set(task.key.marking.right)
        ),
        "dispute": Dispute.objects.filter(task=task).select_related("replied_by").first(),
    }
