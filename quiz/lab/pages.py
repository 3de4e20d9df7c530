"""What the lab's templates need."""

from typing import Any

from django.http import HttpRequest

from quiz.boards.board import present
from quiz.boards.options import Mark
from quiz.lab import asking, finder, flagging
from quiz.lab.bench import Bench
from quiz.lab.comparing import comparison
from quiz.lab.forms import AskForm
from quiz.lab.menus import Menus
from quiz.lab.playing import written
from records.scripting import Passing

_MOST_FAULTS = 5


def looking(
    request: HttpRequest, bench: Bench, url: str, menus: Menus | None = None
) -> dict[str, Any]:
    """The board and the ruling. With `menus`, the board can be tapped."""
    answer, aiming = asking.current(bench), menus.aiming if menus else None
    marks = {Mark.LEGAL: set(aiming.legal)} if aiming else answer.marks if answer else {}
    shown, head = bench, bench.state.plan[:1]
    if (waiting := bench.waiting) and head and isinstance(head[0], Passing):
        shown = written(bench, head[0], waiting)  # as far as the decision
    board = present(
        request,
        shown.excerpt.replay,
        bench.cards,
        viewpoint=bench.state.viewpoint,
        marks=marks,
        badges=True,
        raw_lines=menus is None,
        url=url,
        buttons=menus.buttons if menus else None,
    )
    flags = [] if aiming else flagging.flagged(bench)
    faults = [] if aiming else flagging.faults(bench, answer.asking if answer else None)
    return {
        "board": board,
        "state": bench.state,
        "answer": answer,
        "comparison": comparison(bench, answer),
        "flags": [
            each.text
            for each in flags
            if not answer or each.asking.request != answer.asking.request
        ],
        "faults": [*(each.text for each in flags), *faults][:_MOST_FAULTS],
    }


def working(request: HttpRequest, bench: Bench, url: str) -> dict[str, Any]:
    menus = Menus(bench)
    context = looking(request, bench, url, menus)
    answer = context["answer"]
    return context | {
        **searching(request, bench),
        "menus": menus,
        "ask_form": AskForm(bench, answer.asking if answer else None),
        "is_empty": not bench.excerpt.ids,
    }


def searching(request: HttpRequest, bench: Bench) -> dict[str, Any]:
    query = request.GET.get("q", "")
    return {"query": query, "found": finder.found(bench, query), "all_cards": bench.cards.complete}
