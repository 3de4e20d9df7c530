from collections.abc import Iterable

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from quiz.accounts.zones import in_own_zone
from quiz.bank.models import AnswerKey, Track
from quiz.common.once import repeatable
from quiz.common.throttles import SAVES, metered, throttled
from quiz.review.forms import ExamDateForm
from quiz.review.history import STILL_IN_MIND, homework_of
from quiz.review.mocks import open_exam, versions_met
from quiz.review.models import ExamDate, Focus
from quiz.review.report import report_of
from quiz.review.scheduling import Schedule
from quiz.study.forms import AnswerForm
from quiz.study.learners import Learner, learner_of, remember
from quiz.study.models import Attempt
from quiz.study.pages import answered, asking, out_of_date, page
from quiz.study.progress import progress_of
from quiz.study.sittings import Sitting, Ticket
from quiz.variations.drawing import find_unseen


@require_safe
@never_cache
@in_own_zone
def home(request: HttpRequest) -> HttpResponse:
    learner = learner_of(request)
    context = {
        "exam": open_exam(learner),
        "schedule": Schedule.of(learner),
        "tracks": progress_of(learner),
    }
    return render(request, "review/home.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@in_own_zone
@throttled(SAVES)
def study(request: HttpRequest) -> HttpResponse:
    learner = learner_of(request)
    if request.method == "POST" and "track" in request.POST:
        return _keep_to(request, learner)
    sent = {} if "clear" in request.POST else request.POST
    form = ExamDateForm(sent) if request.method == "POST" else None
    if form and form.is_valid():
        day = form.cleaned_data["day"]
        with transaction.atomic():
            ExamDate.objects.of(learner).delete()
            if day:
                ExamDate.objects.create(**learner._asdict(), day=day)
        messages.success(request, "Your exam’s date is saved." if day else "No exam date is set.")
        return remember(learner, redirect("review:study"))
    exam, schedule = open_exam(learner), Schedule.of(learner)
    form = form or ExamDateForm(initial={"day": schedule.exam_day})
    context = {"exam": exam, "schedule": schedule, "form": form, "tracks": _tracks()}
    return render(request, "review/study.html", context)


def _keep_to(request: HttpRequest, learner: Learner) -> HttpResponse:
    chosen = next((each for each in _tracks() if each.slug == request.POST["track"]), None)
    with transaction.atomic():
        Focus.objects.of(learner).delete()
        if chosen:
            Focus.objects.create(**learner._asdict(), track=chosen.slug)
    messages.success(request, f"Study keeps to {chosen}." if chosen else "Study mixes the tracks.")
    return remember(learner, redirect("review:study"))


def _tracks() -> Iterable[Track]:
    return Track.objects.filter(questions__key__isnull=False).distinct().order_by("pk")


@require_safe
@never_cache
@in_own_zone
@metered
def now(request: HttpRequest, may_rest: bool = False) -> HttpResponse:
    learner = learner_of(request)
    schedule = Schedule.of(learner)
    if not schedule.queue or (may_rest and schedule.has_just_caught_up):
        return redirect("review:study")
    return redirect(_best_question(learner, schedule))


@require_safe
@never_cache
@in_own_zone
def progress(request: HttpRequest) -> HttpResponse:
    learner = learner_of(request)
    open_exam(learner)
    return render(request, "review/progress.html", {"report": report_of(learner), "own": True})


@repeatable
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def again(request: HttpRequest, slug: str) -> HttpResponse:
    """A mentor's question, in the private study of someone who has been shown its answer."""
    learner = learner_of(request)
    key_ids = [each.key_id for each in homework_of(learner).questions if each.slug == slug]
    key = get_object_or_404(AnswerKey.objects.select_related("version"), pk__in=key_ids)
    if request.method != "POST":
        tries = Attempt.objects.by(learner).filter(key=key).count()
        form = AnswerForm(Sitting(key, Ticket.issue(key, learner, tries)))
    elif (ticket := Ticket.read(request.POST.get("ticket", ""))) and ticket.key_id == key.pk:
        form = AnswerForm(Sitting(key, ticket), request.POST)
    else:
        return out_of_date(request)
    if form.is_valid():
        return answered(request, learner, form.sitting, form)
    return page(request, "study/question.html", asking(request, form))


def _best_question(learner: Learner, schedule: Schedule) -> str:
    """A concept is met in its written question, and comes back with other cards if it can."""
    for concept in schedule.queue:
        memory = schedule.memories.get(concept)
        if memory and (found := find_unseen(concept, versions_met(learner))):
            return reverse("variations:question", args=[concept, found.seed])
        if not memory or schedule.now - memory.latest.at >= STILL_IN_MIND:
            return schedule.history.address_of(concept)
    return schedule.history.address_of(schedule.queue[0])
