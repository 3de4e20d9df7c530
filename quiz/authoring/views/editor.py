"""A draft's three steps: its position, its wording, and the preview from which it is published."""

from functools import partial
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from quiz.authoring import drafts, unchecked
from quiz.authoring.following import flags
from quiz.authoring.models import Draft
from quiz.authoring.phrases import name_of
from quiz.authoring.position import AskingForm, wanted_in
from quiz.authoring.previews import shown
from quiz.authoring.publishing import Proof, publish
from quiz.authoring.staging import WHOLE_GAME, Stage, request_in, stage
from quiz.authoring.stamps import saves_after, stamp_of
from quiz.authoring.wording import Prose, WordingForm, content_of, gaps
from quiz.bank.content import MOST_RECORD
from quiz.bank.files import BankFileError
from quiz.bank.headlines import headline
from quiz.bank.models import Question
from quiz.bank.storing import new_written, slug_for
from quiz.boards.board import present
from quiz.boards.files import storable
from quiz.boards.options import Mark
from quiz.common.once import repeatable_by_htmx
from quiz.common.throttles import SAVES, metered
from quiz.lab.opening import open_in_lab
from quiz.lab.state import EMPTY_TABLE
from quiz.reference.cards import card_source
from quiz.study.learners import learner_of
from records.errors import RecordError
from records.requests import RequestError

_PAGE = ["GET", "HEAD", "POST"]
_CHANGED = "This draft has been changed in another tab. Reload the page to see that version."
_FOLLOWED = (
    "The position has changed. The engine’s words and answers have followed it, and any of your "
    "own are flagged."
)


def _own(request: HttpRequest, token: UUID) -> Draft:
    return get_object_or_404(Draft.objects.of(learner_of(request)), token=token)


def _is_autosave(request: HttpRequest) -> bool:
    return request.method == "POST" and "HX-Request" in request.headers


def _not_saved(why: str, status: int) -> HttpResponse:
    """For autosave.js to show."""
    return HttpResponse(why, "text/plain; charset=utf-8", status)


@repeatable_by_htmx
@require_http_methods(_PAGE)
@never_cache
@metered
def position(request: HttpRequest, token: UUID) -> HttpResponse:
    draft, sent = _own(request, token), request.POST
    source, wanted, error = draft.source, draft.asking, ""
    saves = saves_after(request, draft, "position")
    is_stale = request.method == "POST" and not saves
    if is_stale and _is_autosave(request):
        return _not_saved(_CHANGED, 409)
    if request.method == "POST":
        source = storable(sent.get("source", source))
        wanted = wanted_in(sent, draft.asking)
    staged = stage(source, card_source(), wanted.get("line"), draft.shared, wanted.get("ask", ""))
    asking = draft.asking if staged.problems else staged.settle(wanted)
    is_saved = bool(saves) and len(source) <= MOST_RECORD
    if is_saved:
        draft.change(source=source, asking=asking, saves=saves)
    go = sent.get("go") if is_saved and not staged.problems else None
    if go == "lab":
        record, asked = staged.record or EMPTY_TABLE, request_in(asking)
        return open_in_lab(request, record, asked, begun=lambda it: draft.change(experiment=it))
    if go in ("on", "afresh"):
        before = draft.shared
        try:
            drafts.word(draft, staged, afresh=go == "afresh")
        except RequestError as refusal:
            error = str(refusal)
        else:
            if before and before != draft.shared:
                messages.info(request, _FOLLOWED)
            return redirect("authoring:wording", token)
    context = {"draft": draft, "source": source, "error": error, **_live(request, staged, asking)}
    if _is_autosave(request):
        response = render(request, "authoring/typed.html", context)
        if not is_saved:
            response["Not-Saved"] = f"A draft holds at most {MOST_RECORD:,} characters."
        return response
    context |= {"stamp": stamp_of(draft, "position"), "is_stale": is_stale}
    return render(request, "authoring/position.html", context)


def _live(request: HttpRequest, staged: Stage, asking: dict[str, Any]) -> dict[str, Any]:
    context: dict[str, Any] = {"staged": staged, "is_whole": WHOLE_GAME in staged.problems}
    context["is_unchecked"] = asking.get("ask") == unchecked.ASK
    marks: dict[Mark, Any] = {}
    viewpoint = None
    if not staged.problems:
        context["asking"] = AskingForm(staged, asking)
        try:
            context["ruling"] = staged.rule_on(asking) if "ask" in request_in(asking) else None
        except RequestError as error:
            context["unaskable"] = str(error)
    if ruling := context.get("ruling"):
        context["headline"] = headline(ruling, partial(name_of, staged.game))
        legal = {target for each in ruling.options or () for target in each}
        marks = {Mark.ILLEGAL: ruling.illegal or (), Mark.LEGAL: legal}
        actor = staged.game.entities.get(asking.get("object", ""))
        viewpoint = actor.controller if actor else None
    if staged.replay:
        context["board"] = present(
            request,
            staged.replay,
            staged.cards,
            viewpoint=viewpoint,
            marks=marks,
            badges=True,
            raw_lines=False,
        )
    return context


@repeatable_by_htmx
@require_http_methods(_PAGE)
@never_cache
@metered
def wording(request: HttpRequest, token: UUID) -> HttpResponse:
    draft, sent = _own(request, token), request.POST
    if not draft.data:
        return redirect(draft)
    try:
        form = WordingForm(draft, sent if request.method == "POST" else None)
    except RecordError:  # other card data has been loaded
        return redirect("authoring:position", token)
    saves = saves_after(request, draft, "wording")
    is_stale = request.method == "POST" and not saves
    if is_stale and _is_autosave(request):
        return _not_saved(_CHANGED, 409)
    if _is_autosave(request) and not form.is_valid():
        return _not_saved(form.first_error, 400)
    if saves and form.is_valid():
        form.save(saves, adding=sent.get("go") == "add", removing=sent.get("remove"))
        if _is_autosave(request):
            return HttpResponse(status=204)
        if sent.get("go") == "back":
            return redirect("authoring:position", token)
        if sent.get("go") == "add" or "remove" in sent:
            place = f"option-{len(draft.data['options'])}" if "go" in sent else "options"
            return redirect(f"{request.path}#{place}")
        if not form.mark_gaps():
            return redirect("authoring:preview", token)
    form.show_flags()
    viewpoint = draft.data.get("viewpoint")
    topics = Question.objects.for_sets([draft.user_id]).values_list("version__topic", flat=True)
    context = {
        "draft": draft,
        "form": form,
        "has_errors": form.is_bound and not is_stale,
        "stamp": stamp_of(draft, "wording"),
        "is_stale": is_stale,
        "topics": sorted(set(topics)),
    }
    if form.replay:
        board = present(request, form.replay, form.cards, viewpoint=viewpoint, badges=True)
        context["board"] = board
    return render(request, "authoring/wording.html", context)


class OverrideForm(forms.Form):
    reason = Prose("Why your answer is the right one", "Candidates read this with both answers.")

    def clean_reason(self) -> str:
        if not self.cleaned_data["reason"]:
            raise forms.ValidationError("Give your reason, or change your answer.")
        return str(self.cleaned_data["reason"])


@require_http_methods(_PAGE)
@never_cache
@metered
def preview(request: HttpRequest, token: UUID) -> HttpResponse:
    if request.method == "POST" and (done := _just_published(request, token)):
        return redirect(done)
    draft = _own(request, token)
    if not draft.data:
        return redirect(draft)
    try:
        for _, field, message in gaps(draft.data):
            raise BankFileError("", field or "", message)
        proof = Proof.of(content_of(draft), card_source())
    except BankFileError as error:
        messages.warning(request, f"The wording isn’t finished. {error}")
        return redirect(draft)
    override = OverrideForm(initial={"reason": draft.data.get("override")})
    flagged = flags(draft.data, draft.outdated)
    names_gone = any(flag.gone for flag in flagged)
    if request.method == "POST":
        if not request.user.is_authenticated:
            return redirect_to_login(request.path)
        override = OverrideForm(request.POST if "reason" in request.POST else None)
        if request.POST.get("stamp") != proof.stamp:
            messages.warning(request, "It has changed since that preview. Look it over again.")
        elif names_gone and "as-meant" not in request.POST:
            messages.warning(request, "Change the flagged words, or say that you mean them.")
        elif proof.key and not proof.is_contested:
            return _publish(request, draft, proof)
        elif proof.key and override.is_valid():
            return _publish(request, draft, proof.because(override.cleaned_data["reason"]))
    context = {"draft": draft, "proof": proof, "override": override}
    context |= {"flags": flagged, "names_gone": names_gone}
    context |= shown(request, proof.key) if proof.key else {}
    return render(request, "authoring/preview.html", context)


def _just_published(request: HttpRequest, token: UUID) -> Question | None:
    """By the first click of a double click."""
    own = Question.objects.written_by([request.user.pk])
    return own.filter(slug=slug_for(token), draft=None).first()


def _publish(request: HttpRequest, draft: Draft, proof: Proof) -> HttpResponse:
    SAVES.spend(request)
    assert draft.user_id
    with transaction.atomic():
        # Of two requests that race, only one finds a draft to delete.
        if Draft.objects.filter(pk=draft.pk).delete()[0]:
            question = draft.question or new_written(draft.user_id, draft.token)
            before = question.version_id
            publish(question, proof, draft.beliefs)
            messages.success(request, _outcome(question, before))
    return redirect("authoring:question", slug_for(draft.token))


def _outcome(question: Question, before: int | None) -> str:
    if before is None:
        return "Published. Add it to a set to give it to your candidates."
    if before == question.version_id:
        return "Nothing was changed, so there is no new version."
    return (
        f"Version {question.current.number} is published. Assignments keep the version that they "
        "were set with, until a mentor regrades them."
    )


@require_POST
def discard(request: HttpRequest, token: UUID) -> HttpResponse:
    _own(request, token).delete()
    messages.success(request, "The draft is discarded.")
    return redirect("authoring:questions")
