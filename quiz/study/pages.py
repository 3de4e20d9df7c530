"""What study/ask.html and study/explain.html need, for any page that shows a question."""

from typing import Any, NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from quiz.bank.content import Form
from quiz.boards.board import present
from quiz.boards.options import Pick
from quiz.study.caching import derived
from quiz.study.feedback import Feedback
from quiz.study.forms import AnswerForm
from quiz.study.learners import Learner, remember
from quiz.study.models import Attempt
from quiz.study.scenes import Scene
from quiz.study.sittings import Sitting


class DrawnBoard(NamedTuple):
    html: SafeString
    pick: bool  # whether it holds the form's checkboxes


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
    pick = Pick("answer", chosen, sitting.targets) if content.form is Form.PICK else None
    board = _drawn(
        request,
        sitting,
        pick=pick,
        carry=tuple(form.fields),
        as_printed=sitting.asks_characteristics,
        raw_lines=raw_lines,
        url=url or request.get_full_path(),
    )
    return {"form": form, "content": content, "board": board, "chosen": chosen}


def explaining(
    request: HttpRequest, attempt: Attempt, *, raw_lines: bool = True, what_if: bool = True
) -> dict[str, Any]:
    """The attempt needn't be a stored one."""
    feedback = Feedback(attempt.key, attempt)
    # With a relative address, all who gave one answer are shown the same HTML.
    url = f"?{request.GET.urlencode()}"
    marks = {mark: sorted(ids) for mark, ids in feedback.marks.items()}
    board = _drawn(request, feedback, marks=marks, badges=True, raw_lines=raw_lines, url=url)
    return {
        "feedback": feedback,
        "attempt": attempt,
        "content": feedback.content,
        "board": board,
        "what_if": what_if,
    }


def answered(
    request: HttpRequest, learner: Learner, sitting: Sitting, form: AnswerForm
) -> HttpResponse:
    """Store a valid form's answer, and go to its result."""
    sent = form.cleaned_data
    attempt, as_sent = sitting.record(learner, sent["answer"], sent["guessed"])
    if not as_sent:
        messages.info(request, "An earlier answer had already arrived, and that one counts.")
    return remember(learner, redirect(attempt))


def out_of_date(request: HttpRequest) -> HttpResponse:
    messages.warning(request, "That form was out of date, so nothing was recorded.")
    return redirect(request.path)


def page(
    request: HttpRequest, template: str, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    """The whole page, or for htmx just what goes in <main>."""
    frame = "study/fragment.html" if "HX-Request" in request.headers else "base.html"
    return render(request, template, context | {"frame": frame}, status=status)


def _drawn(request: HttpRequest, scene: Scene, **options: Any) -> DrawnBoard | None:
    if not scene.content.record:
        return None

    def draw() -> DrawnBoard:
        viewpoint = scene.content.viewpoint
        whole = scene.played_out if isinstance(scene, Feedback) else scene.replay
        now = scene.replay.frames[-1].line.number if whole is not scene.replay else None
        board = present(
            request, whole, scene.cards, viewpoint=viewpoint, now=now, folds_log=True, **options
        )
        return DrawnBoard(render_to_string("boards/board.html", {"board": board}), bool(board.pick))

    return derived(scene.key, draw, "board", request.GET.urlencode(), options)
