"""What study/ask.html and study/explain.html need, for any page that shows a question."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from quiz.bank.content import Form
from quiz.boards.board import present
from quiz.boards.options import Pick
from quiz.study.feedback import Feedback
from quiz.study.forms import AnswerForm
from quiz.study.models import Attempt


def asking(
    request: HttpRequest, form: AnswerForm, *, raw_lines: bool = True, url: str | None = None
) -> dict[str, Any]:
    sitting, content = form.sitting, form.sitting.content
    # Without JavaScript, a step through the game brings the unsent answer along in the query.
    if not form.is_bound and "board-at" in request.GET:
        form.initial = {
            "answer": request.GET.getlist("answer"),
            "guessed": "guessed" in request.GET,
        }
    chosen = form["answer"].value() or ()
    board = present(
        request,
        sitting.replay,
        sitting.cards,
        viewpoint=content.viewpoint,
        pick=Pick("answer", chosen, among=sitting.targets) if content.form is Form.PICK else None,
        carry=tuple(form.fields),
        raw_lines=raw_lines,
        url=url,
    )
    return {"form": form, "content": content, "board": board, "chosen": chosen}


def explaining(
    request: HttpRequest, attempt: Attempt, *, raw_lines: bool = True, what_if: bool = True
) -> dict[str, Any]:
    """The attempt needn't be a stored one."""
    feedback = Feedback(attempt.key, attempt)
    board = present(
        request,
        feedback.replay,
        feedback.cards,
        viewpoint=feedback.content.viewpoint,
        marks=feedback.marks,
        badges=True,
        raw_lines=raw_lines,
    )
    return {
        "feedback": feedback,
        "attempt": attempt,
        "content": feedback.content,
        "board": board,
        "what_if": what_if,
    }


def page(
    request: HttpRequest, template: str, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    """The whole page, or for htmx just what goes in <main>."""
    frame = "study/fragment.html" if "HX-Request" in request.headers else "base.html"
    return render(request, template, context | {"frame": frame}, status=status)
