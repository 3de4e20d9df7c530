from urllib.parse import urlencode, urlsplit

from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers

from quiz.boards.board import Board, present
from quiz.boards.primer import Scene, primers
from quiz.common.once import repeatable
from quiz.reference.cards import card_source
from records.reading import read
from records.replaying import replay


@require_safe
@vary_on_headers("HX-Target")
def primer(request: HttpRequest, track: str = "") -> HttpResponse:
    """The first track's, if none is named."""
    found = primers().get(track or next(iter(primers())))
    if found is None:
        raise Http404
    cards = card_source()
    by_key = {f"{scene.slug}-board": scene for scene in found.scenes}

    def board(key: str, scene: Scene) -> Board:
        replayed = replay(read(scene.record).games[0], cards)
        return present(request, replayed, cards, key=key, viewpoint="Anya", badges=True)

    if (target := request.headers.get("HX-Target", "")) in by_key:
        return render(request, "boards/board.html", {"board": board(target, by_key[target])})
    shown = [
        (scene, board(key, scene), [(ask.question, scene.ruling(ask, cards)) for ask in scene.asks])
        for key, scene in by_key.items()
    ]
    others = [each for each in primers().values() if each is not found]
    context = {"primer": found, "scenes": shown, "others": others}
    return render(request, "boards/primer.html", context)


@repeatable
@require_POST
def step(request: HttpRequest) -> HttpResponse:
    """Without JavaScript, carries a form's values to another stop of its board."""
    address, names = request.POST.get("board-step", ""), request.GET.getlist("field")
    if not address.startswith("/") or not url_has_allowed_host_and_scheme(address, None):
        raise BadRequest("That isn't a page of this site.")
    parts = urlsplit(address)
    picks = urlencode([(name, value) for name in names for value in request.POST.getlist(name)])
    return redirect(parts._replace(query="&".join(filter(None, (parts.query, picks)))).geturl())
