"""What a worker does once before it serves, which its first visitors would otherwise wait for."""

from django.http import HttpRequest
from django.template.loader import get_template, render_to_string
from django.urls import reverse

from quiz.boards.board import present
from quiz.boards.primer import primers
from records.reading import read
from records.replaying import replay
from rules.sources import starter_pool

_EXAM_PAGES = ("exams/question.html", "study/ask.html", "mentoring/work/cover.html", "base.html")


def warm_up() -> None:
    """Imports every view, and compiles what reads cards and draws a board. It needs no database."""
    reverse("healthz")
    for name in _EXAM_PAGES:
        get_template(name)
    cards = starter_pool()
    for primer in primers().values():
        played = replay(read(primer.scenes[0].record).games[0], cards)
        board = present(HttpRequest(), played, cards, url="/")
        render_to_string("boards/board.html", {"board": board})
