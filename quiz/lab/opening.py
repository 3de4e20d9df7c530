"""Ways into the lab from other pages."""

from collections.abc import Callable, Mapping
from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from quiz.boards.files import storable
from quiz.common.middleware import refusal
from quiz.common.throttles import SAVES
from quiz.lab.asking import pinned
from quiz.lab.bench import Bench
from quiz.lab.models import Experiment
from quiz.lab.state import Asking, State
from quiz.reference.cards import card_source
from quiz.study.learners import learner_of, remember
from records.errors import RecordError


def open_in_lab(
    request: HttpRequest,
    record: str,
    asked: Mapping[str, Any] | None = None,
    *,
    what_if: bool = False,
    viewpoint: str | None = None,
    begun: Callable[[Experiment], None] | None = None,
) -> HttpResponse:
    """Store the excerpt as the visitor's own, and go to it. Call it from a POST.

    asked: a request to the engine, less its record.
    what_if: compare whatever is changed with this.
    begun: called with it, once it is stored.
    """
    try:
        asking = Asking.of(asked) if asked else None
    except msgspec.ValidationError:
        asking = None
    record = storable(record)
    state = State(record, asking, viewpoint=viewpoint, before=record if what_if else None)
    try:
        bench = Bench(state, card_source())
    except RecordError as error:
        return refusal(request, 400, "That can’t be opened in the lab", str(error))
    state = msgspec.structs.replace(state, asking=asking and pinned(bench, asking))
    SAVES.spend(request)
    owner = learner_of(request)
    experiment = Experiment.objects.begin(owner, state, bench.caption)
    if begun:
        begun(experiment)
    return remember(owner, redirect(experiment))
