"""Taking a position from the lab or from an uploaded game."""

from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from quiz.authoring import drafts
from quiz.authoring.models import Draft
from quiz.common.throttles import metered
from quiz.games.views import game_of, own_upload
from quiz.lab import asking
from quiz.lab.opening import open_in_lab
from quiz.lab.views import bench_of, own_experiment
from quiz.reference.cards import card_source
from records.cutting import cut


@require_POST
@metered
def from_lab(request: HttpRequest, token: UUID) -> HttpResponse:
    experiment = own_experiment(request, token)
    answer = asking.current(bench_of(experiment))
    if "back" in request.POST:
        if draft := Draft.objects.filter(experiment=experiment).first():
            drafts.rebuild(draft, answer.record if answer else experiment.state.record)
            return redirect("authoring:position", draft.token)
        messages.info(request, "That draft has been published or discarded, so here is a new one.")
    if answer is None:
        return drafts.start(request, experiment.state.record)
    return drafts.start(request, answer.record, answer.asking.request)


@require_POST
@metered
def from_game(request: HttpRequest, token: UUID, number: int, moment: int) -> HttpResponse:
    """A moment, cut short and without its players' names, as a question or in the lab."""
    game = game_of(own_upload(request, token), number)
    if not 1 <= moment <= len(game.rows):
        raise Http404
    chosen = game.rows[moment - 1].moment
    record = cut(game.game, chosen.last_line, card_source(), chosen.request).record
    if "lab" in request.POST:
        return open_in_lab(request, record, chosen.request)
    return drafts.start(request, record, chosen.request)
