"""An author's list, and a published question's page."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from quiz.accounts.zones import in_own_zone
from quiz.authoring import drafts, publishing, unchecked
from quiz.authoring.models import Draft
from quiz.authoring.previews import shown
from quiz.bank.examining import examine
from quiz.bank.models import AnswerKey, Question, QuestionQuerySet
from quiz.bank.storing import faults_of
from quiz.common.throttles import SAVES, throttled
from quiz.mentoring.models import Group, Item, QuestionSet, Share
from quiz.mentoring.sharing import as_given, keys_given, shared_with
from quiz.reference.cards import card_source
from quiz.study.learners import learner_of


def _others(request: HttpRequest) -> QuestionQuerySet:
    """Those of other authors that the visitor's groups were given."""
    groups = Group.objects.mentored_by(request.user)
    return shared_with(groups).exclude(author=request.user.pk).select_related("version")


def _readable(request: HttpRequest, slug: str) -> Question:
    """Candidates meet it only in an assignment."""
    given = as_given(_others(request).filter(slug=slug), Group.objects.mentored_by(request.user))
    return given[0] if given else _own(request, slug)


def _own(request: HttpRequest, slug: str) -> Question:
    return get_object_or_404(Question.objects.written_by([request.user.pk]), slug=slug)


def _sets_for(request: HttpRequest, question: Question) -> QuerySet[QuestionSet]:
    """Only its author can bring it into another group."""
    groups = Group.objects.mentored_by(request.user)
    if question.author_id != request.user.pk:
        shares = Share.objects.filter(key__version__question=question).in_force()
        groups = groups.filter(pk__in=shares.values("group"))
    return QuestionSet.objects.filter(group__in=groups).select_related("group")


@require_safe
@never_cache
def questions(request: HttpRequest) -> HttpResponse:
    own_drafts = Draft.objects.of(learner_of(request)).defer("source").order_by("-changed_at")
    context: dict[str, object] = {"drafts": own_drafts}
    if request.user.is_authenticated:
        own = Question.objects.written_by([request.user.pk]).select_related("version")
        others = _others(request).defer("version__data").order_by("-pk")
        context |= {
            "own": own.defer("version__data").order_by("-version__created_at"),
            "colleagues": as_given(others, Group.objects.mentored_by(request.user)),
        }
    return render(request, "authoring/questions.html", context)


@require_POST
def new(request: HttpRequest) -> HttpResponse:
    if "own-key" in request.POST:
        return drafts.start(request, "", {"ask": unchecked.ASK})
    response = drafts.start(request, drafts.EXAMPLE)
    response["Location"] += "?paste"
    return response


@require_safe
@never_cache
@login_required
@in_own_zone
def question(request: HttpRequest, slug: str, number: int | None = None) -> HttpResponse:
    found = _readable(request, slug)
    groups, is_own = Group.objects.mentored_by(request.user), found.author_id == request.user.pk
    keys = AnswerKey.objects.filter(version__question=found).order_by("pk")
    seen = found.versions.defer("data").order_by("-number")
    if not is_own:
        keys = keys.filter(pk__in=keys_given(groups))
        seen = seen.filter(pk__in=keys.values("version"))
    versions = list(seen)
    version = next((each for each in versions if number in (None, each.number)), None)
    if version is None:
        raise Http404
    is_current = version.pk == found.version_id
    key = (found.key if is_current else None) or keys.filter(version=version).last()
    sets = _sets_for(request, found)
    assigned = Item.objects.filter(question=found, assignment__group__in=groups)
    context = {
        "question": found,
        "version": version,
        "versions": versions,
        "is_current": is_current,
        "is_own": is_own,
        "faults": [] if found.key_id else _faults(found),
        "in_sets": sets.filter(items__question=found).distinct(),
        "other_sets": sets.exclude(items__question=found).order_by("-created_at"),
        "assigned": assigned.select_related("assignment", "key__version").order_by("-pk"),
    }
    return render(
        request, "authoring/question.html", context | (shown(request, key) if key else {})
    )


def _faults(question: Question) -> list[str]:
    return faults_of(question, examine(question.current.content, card_source()))


@require_POST
@login_required
@throttled(SAVES)
def edit(request: HttpRequest, slug: str) -> HttpResponse:
    return redirect(drafts.revision_of(_own(request, slug)))


@require_POST
@login_required
@throttled(SAVES)
def copy(request: HttpRequest, slug: str) -> HttpResponse:
    assert request.user.pk
    return redirect(drafts.copy_of(_readable(request, slug).current.content, request.user.pk))


@require_POST
@login_required
@transaction.atomic
def add_to_set(request: HttpRequest, slug: str) -> HttpResponse:
    found, chosen = _readable(request, slug), request.POST.get("set")
    sets = _sets_for(request, found).select_for_update(of=("group",)).order_by("group")
    target = next((each for each in sets if str(each.pk) == chosen), None)
    if target and found.author_id != request.user.pk:
        (found,) = as_given(Question.objects.filter(pk=found.pk), [target.group_id])
    if target is None or found.key_id is None:
        raise Http404
    try:
        target.append([found])
    except ValueError as error:
        messages.error(request, str(error))
    else:
        messages.success(request, f"It is in “{target}”.")
    return redirect(found)


@require_POST
@login_required
def delete(request: HttpRequest, slug: str) -> HttpResponse:
    found = _own(request, slug)
    title = found.title
    Draft.objects.filter(question=found).delete()
    kept = "" if publishing.delete(found) else " Its assignments, and all answers to it, are kept."
    messages.success(request, f"“{title}” is deleted.{kept}")
    return redirect("authoring:questions")
