from typing import Any
from uuid import UUID

import msgspec
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import push_url

from quiz.accounts.zones import in_own_zone
from quiz.bank.content import Name, Request
from quiz.boards.primer import scenes
from quiz.common.once import repeatable_by_htmx
from quiz.common.throttles import SAVES, metered
from quiz.lab import asking, finder, pages
from quiz.lab.bench import Bench
from quiz.lab.forms import AskForm, RecordForm, TitleForm
from quiz.lab.menus import Menus
from quiz.lab.models import MOST_UNTOUCHED, Experiment
from quiz.lab.opening import open_in_lab
from quiz.lab.playing import give_up
from quiz.reference.cards import card_source
from quiz.study.learners import Learner, learner_of, remember
from records.errors import RecordError

_EXAMPLES = ("veil-creature", "ward", "choosing")
_STALE = "The position had changed in the meantime, so that wasn’t done. This is how it is now."
_STALE_TEXT = (
    "The position had changed in the meantime, so this text wasn’t used. The board shows how it is"
    " now. Use this text again to replace that."
)


class _Refused(Exception):
    """Nothing is changed, and the page says why."""


@repeatable_by_htmx
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@metered
def lab(request: HttpRequest, token: UUID | None = None) -> HttpResponse:
    """Nothing is stored for the empty table until something is done to it."""
    experiment = own_experiment(request, token) if token else Experiment()
    if request.method != "POST":
        return _page(request, experiment)
    text, undoing = None, "undo" in request.POST
    try:
        if "record" in request.POST or request.FILES:
            text = RecordForm(experiment.state, card_source(), request.POST, request.FILES)
            if request.POST.get("revision", str(experiment.revision)) != str(experiment.revision):
                text.add_error(None, _STALE_TEXT)
            if not text.is_valid():
                return _page(request, experiment, text=text)
            bench = text.bench
        else:
            bench = _moved(request, experiment)
        if not experiment.pk:
            SAVES.spend(request)
            experiment = Experiment.objects.begin(learner_of(request), experiment.state, "")
        if not experiment.become(bench.state, bench.caption, undoing=undoing):
            raise _Refused(_STALE)
    except _Refused as refused:
        return _page(request, experiment, text=text, refused=str(refused))
    if "HX-Request" not in request.headers:
        return _owned(experiment, redirect(experiment))
    response = _owned(experiment, _page(request, experiment, bench))
    return response if token else push_url(response, experiment.get_absolute_url())


def _moved(request: HttpRequest, experiment: Experiment) -> Bench:
    data, cards = request.POST, card_source()
    if data.get("revision") != str(experiment.revision):
        raise _Refused(_STALE)
    try:
        if "undo" in data and (previous := experiment.previous):
            return Bench(msgspec.structs.replace(previous, note="Undone."), cards)
        bench = Bench(experiment.state, cards)
        if "question" in data:
            now = asking.current(bench)
            form = AskForm(bench, now.asking if now else None, data)
            if not form.is_valid():
                raise _Refused(" ".join(str(each[0]) for each in form.errors.values()))
            return bench.then(form.state())
        menus = Menus(bench)
        if "typed" in data and "do" not in data and menus.deciding:
            if state := menus.deciding.typed(data["typed"]):
                return bench.then(state)
            raise _Refused("That isn’t an answer that the rules allow here.")
        offers = menus.offers()
        if (card := cards.get(data.get("card", ""))) and not menus.is_waiting:
            offers = (offer for group in finder.uses(bench, card) for offer in group.offers)
        offer = next((each for each in offers if each.value == data.get("do")), None)
        if offer is None:
            raise _Refused("That can’t be done in this position.")
        return bench.then(offer.take(bench))
    except RecordError as error:
        raise _Refused(f"That can’t be done to this excerpt. {error.problems[0]}") from error


def _page(
    request: HttpRequest,
    experiment: Experiment,
    moved: Bench | None = None,
    text: RecordForm | None = None,
    refused: str = "",
) -> HttpResponse:
    cards, url, owner = card_source(), experiment.get_absolute_url(), learner_of(request)
    context: dict[str, Any] = {"experiment": experiment, "url": url, "refused": refused}
    try:
        bench = moved or Bench(experiment.state, cards)
    except RecordError:  # other card data may give a card other faces
        text = text or RecordForm(experiment.state, cards, {"record": experiment.state.record})
    else:
        if request.headers.get("HX-Target") == "found":
            return render(request, "lab/found.html", context | pages.searching(request, bench))
        context |= pages.working(request, bench, url)
    context["text"] = text or RecordForm(experiment.state, cards)
    if experiment.pk:
        context["title_form"] = TitleForm(initial={"title": experiment.title})
    else:
        context["examples"] = [scene for scene in scenes() if scene.slug in _EXAMPLES]
        context["recent"] = Experiment.objects.of(owner).defer("stored", "history")[:3]
    if experiment.link:
        context["link"] = request.build_absolute_uri(reverse("lab:shared", args=[experiment.link]))
    response = render(request, "lab/lab.html", context)
    return response if experiment.pk else remember(owner, response)


@require_POST
@metered
def open_record(request: HttpRequest) -> HttpResponse:
    """An example, or a question's record with one of its requests."""
    data = request.POST
    if scene := next((each for each in scenes() if each.slug == data.get("example")), None):
        return open_in_lab(request, scene.record)
    record = data.get("record", "")
    if "request" not in data:
        return open_in_lab(
            request, record, {key: data.get(key) for key in ("ask", "object") if key in data}
        )
    try:
        asked = msgspec.json.decode(data["request"], type=Request).about(record)
        viewpoint = msgspec.json.decode(data.get("viewpoint", "null"), type=Name | None)
    except msgspec.DecodeError as error:
        raise BadRequest("That isn't a question's request.") from error
    return open_in_lab(request, asked["record"], asked, what_if=True, viewpoint=viewpoint)


@require_safe
@never_cache
@in_own_zone
def positions(request: HttpRequest) -> HttpResponse:
    own = Experiment.objects.of(learner_of(request)).defer("stored", "history")
    return render(request, "lab/positions.html", {"positions": own, "most": MOST_UNTOUCHED})


@require_POST
def keep(request: HttpRequest, token: UUID) -> HttpResponse:
    """Name it, share it, revoke its link or delete it."""
    experiment, data = own_experiment(request, token), request.POST
    if "delete" in data:
        experiment.delete()
        messages.success(request, f"“{experiment}” is deleted.")
        return redirect("lab:positions")
    if "share" in data:
        experiment.share()
    elif "revoke" in data:
        experiment.revoke()
    elif (form := TitleForm(data)).is_valid():
        experiment.title = form.cleaned_data["title"]
        experiment.save(update_fields=["title", "updated_at"])
    else:
        messages.error(request, str(form.errors["title"][0]))
    return redirect(f"{experiment.get_absolute_url()}#keep")


@require_safe
@never_cache
def download(
    request: HttpRequest, token: UUID | None = None, link: UUID | None = None
) -> HttpResponse:
    experiment = (
        own_experiment(request, token) if token else get_object_or_404(Experiment, link=link)
    )
    name = content_disposition_header(True, f"{slugify(str(experiment))[:60] or 'position'}.mtgr")
    response = HttpResponse(experiment.state.record, "text/plain; charset=utf-8")
    response["Content-Disposition"] = name or "attachment"
    return response


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@metered
def shared(request: HttpRequest, link: UUID) -> HttpResponse:
    """Anyone with the link may look, or take a copy."""
    experiment = get_object_or_404(Experiment, link=link)
    state = experiment.state
    if request.method == "POST":
        asked = state.asking.request if state.asking else None
        return open_in_lab(request, state.record, asked, what_if=True, viewpoint=state.viewpoint)
    bench = bench_of(experiment)
    context = pages.looking(request, bench.then(give_up(bench)), request.path)
    response = render(
        request, "lab/shared.html", context | {"title": str(experiment), "link": link}
    )
    response["X-Robots-Tag"] = "noindex"
    return response


def own_experiment(request: HttpRequest, token: UUID) -> Experiment:
    return get_object_or_404(Experiment.objects.of(learner_of(request)), token=token)


def _owned(experiment: Experiment, response: HttpResponse) -> HttpResponse:
    return remember(Learner(experiment.user_id, experiment.guest), response)


def bench_of(experiment: Experiment) -> Bench:
    try:
        return Bench(experiment.state, card_source())
    except RecordError as error:
        raise Http404 from error
