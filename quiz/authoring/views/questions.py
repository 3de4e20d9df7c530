"""An author's list, and a published question's page."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from quiz.authoring import drafts, publishing
from quiz.authoring.models import Draft
from quiz.authoring.previews import shown
from quiz.bank.examining import examine
from quiz.bank.models import Question
from quiz.bank.storing import faults_of
from quiz.mentoring.models import Group, Item, Membership, QuestionSet, colleagues
from quiz.reference.cards import card_source
from quiz.site.throttles import SAVES, throttled
from quiz.study.learners import learner_of


def _readable(request: HttpRequest, slug: str) -> Question:
    """Its author's, and their co-mentors'. Candidates meet it only in an assignment."""
    return get_object_or_404(Question.objects.written_by(colleagues(request.user)), slug=slug)


def _own(request: HttpRequest, slug: str) -> Question:
    return get_object_or_404(Question.objects.written_by([request.user.pk]), slug=slug)


def _sets_for(request: HttpRequest, question: Question) -> QuerySet[QuestionSet]:
    """Those of the groups that both the visitor and its author mentor."""
    authors = Membership.objects.mentors().filter(user=question.author_id).values("group")
    groups = Group.objects.mentored_by(request.user).filter(pk__in=authors)
    return QuestionSet.objects.filter(group__in=groups).select_related("group")


@require_safe
@never_cache
def questions(request: HttpRequest) -> HttpResponse:
    own_drafts = Draft.objects.of(learner_of(request)).defer("source").order_by("-changed_at")
    authors = colleagues(request.user) if request.user.is_authenticated else []
    written = Question.objects.written_by(authors).select_related("version").defer("version__data")
    listed = list(written.order_by("-version__created_at"))
    context = {
        "drafts": own_drafts,
        "own": [each for each in listed if each.author_id == request.user.pk],
        "colleagues": [each for each in listed if each.author_id != request.user.pk],
    }
    return render(request, "authoring/questions.html", context)


@require_POST
def new(request: HttpRequest) -> HttpResponse:
    response = drafts.start(request, drafts.EXAMPLE)
    response["Location"] += "?paste"
    return response


@require_safe
@never_cache
@login_required
def question(request: HttpRequest, slug: str, number: int | None = None) -> HttpResponse:
    found = _readable(request, slug)
    versions = list(found.versions.defer("data").order_by("-number"))
    version = next((each for each in versions if number in (None, each.number)), None)
    if version is None:
        raise Http404
    is_current = version.pk == found.version_id
    key = (found.key if is_current else None) or version.keys.order_by("pk").last()
    sets = _sets_for(request, found)
    assigned = Item.objects.filter(
        question=found, assignment__group__in=Group.objects.mentored_by(request.user)
    )
    context = {
        "question": found,
        "version": version,
        "versions": versions,
        "is_current": is_current,
        "is_own": found.author_id == request.user.pk,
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
def add_to_set(request: HttpRequest, slug: str) -> HttpResponse:
    found, chosen = _readable(request, slug), request.POST.get("set")
    target = next((each for each in _sets_for(request, found) if str(each.pk) == chosen), None)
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
