from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from quiz.bank.models import AnswerKey, Question
from quiz.common.once import repeatable
from quiz.common.throttles import GUEST_ANSWERS, throttled
from quiz.study.forms import AnswerForm
from quiz.study.learners import learner_of, remember
from quiz.study.models import Attempt
from quiz.study.pages import answered, asking, explaining, out_of_date, page
from quiz.study.progress import place_of, progress_of
from quiz.study.sittings import Sitting, Ticket


@require_safe
@never_cache
def questions(request: HttpRequest) -> HttpResponse:
    context = {
        "tracks": progress_of(learner_of(request)),
        "withheld": Question.objects.in_tracks().filter(key=None).count(),
    }
    return render(request, "study/questions.html", context)


@repeatable
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@throttled(GUEST_ANSWERS, guests_only=True)
def question(request: HttpRequest, slug: str) -> HttpResponse:
    learner = learner_of(request)
    form = _sent(request, slug) if request.method == "POST" else None
    if form and form.is_valid():
        return answered(request, learner, form.sitting, form)
    place = place_of(slug, learner)
    if place is None:
        get_object_or_404(Question.objects.in_tracks(), slug=slug)
        return page(request, "study/withheld.html", {}, status=404)
    if request.method == "POST" and not form:
        return out_of_date(request)
    if not form:
        key = AnswerKey.objects.select_related("version").get(pk=place.entry.key_id)
        form = AnswerForm(Sitting(key, Ticket.issue(key, learner, len(place.entry.tries))))
    context = asking(request, form) | {"place": place}
    return remember(learner, page(request, "study/question.html", context))


@require_safe
@never_cache
def attempt(request: HttpRequest, slug: str, token: UUID) -> HttpResponse:
    learner = learner_of(request)
    own = Attempt.objects.by(learner).select_related("key__version", "version__question__variation")
    attempt = get_object_or_404(own, token=token, version__question__slug=slug)
    variation = getattr(attempt.version.question, "variation", None)
    concept = variation.concept if variation else slug
    place = None if variation else place_of(slug, learner)
    context = explaining(request, attempt) | {
        "place": place,
        "variation": variation,
        "concept": concept,
        "is_withheld": not place and Question.objects.is_withheld(concept),
        "more": "study/more.html",
    }
    return page(request, "study/attempt.html", context)


@require_POST
def guessed(request: HttpRequest, slug: str, token: UUID) -> HttpResponse:
    own = Attempt.objects.by(learner_of(request))
    attempt = get_object_or_404(own, token=token, version__question__slug=slug)
    attempt.guessed = "guessed" in request.POST
    attempt.save(update_fields=["guessed"])
    return redirect("study:attempt", slug, token)


def _sent(request: HttpRequest, slug: str) -> AnswerForm | None:
    """The ticket's key may be an earlier one: an answer is marked against what was shown."""
    if not (ticket := Ticket.read(request.POST.get("ticket", ""))):
        return None
    keys = AnswerKey.objects.select_related("version__question")
    for key in keys.filter(pk=ticket.key_id):
        question = key.version.question
        if question.slug == slug and question.track_id and question.key_id:
            return AnswerForm(Sitting(key, ticket), request.POST)
    return None
