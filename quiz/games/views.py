from importlib.resources import files
from uuid import UUID

from django.contrib import messages
from django.core.files.base import ContentFile
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from quiz.accounts.zones import in_own_zone
from quiz.boards.layout import View, lay_out
from quiz.boards.options import Mark
from quiz.common.throttles import UPLOADS, metered, throttled
from quiz.games.forms import UploadForm
from quiz.games.matches import Reviewed, neighbours, review, tally
from quiz.games.models import Upload
from quiz.reference.cards import card_source
from quiz.study.learners import learner_of, remember
from records.auditing import examine
from records.errors import RecordError

_SAMPLE = files("quiz.games").joinpath("sample.mtgr")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@throttled(UPLOADS)
@metered
@in_own_zone
def uploads(request: HttpRequest) -> HttpResponse:
    owner = learner_of(request)
    sent: tuple[object, ...] = (request.POST, request.FILES) if request.method == "POST" else ()
    if "sample" in request.POST:
        sent = ({}, {"file": ContentFile(_SAMPLE.read_bytes(), "A made-up match")})
    form = UploadForm(owner, *sent)
    if form.is_valid():
        return remember(owner, redirect(form.save()))
    context = {"form": form, "uploads": Upload.objects.of(owner).defer("text")}
    return remember(owner, render(request, "games/uploads.html", context))


@require_safe
@never_cache
@metered
def match(request: HttpRequest, token: UUID) -> HttpResponse:
    upload = own_upload(request, token)
    try:
        games = review(upload.text, card_source())
    except RecordError as error:  # other card data may give a card other faces
        return render(request, "games/match.html", {"upload": upload, "problems": error.problems})
    context: dict[str, object] = {"upload": upload, "games": games}
    context["tally"] = tally(row.standing for game in games for row in game.rows)
    context["beyond"] = tally(each for game in games for each in game.checks.elements())
    context["only_faults"] = request.GET.get("only") == "faults"
    return render(request, "games/match.html", context)


@require_safe
@never_cache
@metered
def game(request: HttpRequest, token: UUID, number: int) -> HttpResponse:
    upload, cards = own_upload(request, token), card_source()
    game = game_of(upload, number)
    asked, last = request.GET.get("at", ""), len(game.stops) - 1
    valid = asked.isascii() and asked.isdecimal() and len(asked) < 9
    at = min(int(asked), last) if valid else next(iter(game.turns), 0)
    stop = game.stops[at]
    here = [(row, examine(row.moment, game.game, cards)) for row in game.rows if row.at == at]
    illegal = {id_ for _, finding in here for id_ in finding.ruling.illegal or ()}
    view = View("board", game.viewpoint, {Mark.ILLEGAL: illegal}, None, True, stop.subjects)
    turn = game.turn_around(at)
    context = {
        **{"upload": upload, "game": game, "at": at, "last": last, "stop": stop, "here": here},
        "lapses": [each for each in game.lapses if each.at == at],
        "table": lay_out(stop.position, cards, view),
        "log": [(index, game.stops[index]) for index in turn],
        "moves": {
            "event": (at - 1 if at else None, at + 1 if at < last else None),
            "turn": neighbours(game.turns, at),
            "moment": neighbours([row.at for row in game.listed], at),
        },
    }
    return render(request, "games/game.html", context)


@require_POST
def delete(request: HttpRequest, token: UUID) -> HttpResponse:
    upload = own_upload(request, token)
    upload.delete()
    messages.success(request, f"{upload.name} is deleted.")
    return redirect("games:uploads")


def own_upload(request: HttpRequest, token: UUID) -> Upload:
    return get_object_or_404(Upload.objects.of(learner_of(request)), token=token)


def game_of(upload: Upload, number: int) -> Reviewed:
    try:
        games = review(upload.text, card_source())
    except RecordError as error:
        raise Http404 from error
    if not 1 <= number <= len(games):
        raise Http404
    return games[number - 1]
