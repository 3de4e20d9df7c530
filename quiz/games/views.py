from importlib.resources import files
from uuid import UUID

from django.contrib import messages
from django.core.files.base import ContentFile
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from quiz.accounts.zones import in_own_zone
from quiz.authoring import drafts
from quiz.boards.layout import View, lay_out
from quiz.boards.options import Mark
from quiz.games.forms import UploadForm
from quiz.games.matches import Reviewed, neighbours, review, tally
from quiz.games.models import Upload
from quiz.lab.opening import open_in_lab
from quiz.reference.cards import card_source
from quiz.site.throttles import UPLOADS, metered, throttled
from quiz.study.learners import learner_of, remember
from records.auditing import examine
from records.cutting import cut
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
    upload = _own(request, token)
    try:
        games = review(upload.text, card_source())
    except RecordError as error:  # other card data may give a card other faces
        return render(request, "games/match.html", {"upload": upload, "problems": error.problems})
    context = {"upload": upload, "games": games, "tally": tally(games)}
    context["only_faults"] = request.GET.get("only") == "faults"
    return render(request, "games/match.html", context)


@require_safe
@never_cache
@metered
def game(request: HttpRequest, token: UUID, number: int) -> HttpResponse:
    upload, cards = _own(request, token), card_source()
    game = _game(upload, number)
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
        "table": lay_out(stop.position, cards, view),
        "log": [(index, game.stops[index]) for index in turn],
        "moves": {
            "event": (at - 1 if at else None, at + 1 if at < last else None),
            "turn": neighbours(game.turns, at),
            "moment": neighbours([row.at for row in game.rows], at),
        },
    }
    return render(request, "games/game.html", context)


@require_POST
@metered
def take(request: HttpRequest, token: UUID, number: int, moment: int) -> HttpResponse:
    """A moment, cut short and without its players' names, as a question or in the lab."""
    game = _game(_own(request, token), number)
    if not 1 <= moment <= len(game.rows):
        raise Http404
    chosen = game.rows[moment - 1].moment
    record = cut(game.game, chosen.last_line, card_source(), chosen.request).record
    if "lab" in request.POST:
        return open_in_lab(request, record, chosen.request)
    return drafts.start(request, record, chosen.ask, chosen.request["object"])


@require_POST
def delete(request: HttpRequest, token: UUID) -> HttpResponse:
    upload = _own(request, token)
    upload.delete()
    messages.success(request, f"{upload.name} is deleted.")
    return redirect("games:uploads")


def _own(request: HttpRequest, token: UUID) -> Upload:
    return get_object_or_404(Upload.objects.of(learner_of(request)), token=token)


def _game(upload: Upload, number: int) -> Reviewed:
    try:
        games = review(upload.text, card_source())
    except RecordError as error:
        raise Http404 from error
    if not 1 <= number <= len(games):
        raise Http404
    return games[number - 1]
