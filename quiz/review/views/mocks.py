from collections import defaultdict
from collections.abc import Callable
from functools import wraps
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from quiz.accounts.zones import in_own_zone
from quiz.bank.models import Question, Track
from quiz.common.once import repeatable
from quiz.common.throttles import Limit
from quiz.exams import pages as exams
from quiz.review.forms import MockForm
from quiz.review.mocks import deal, open_exam
from quiz.review.models import MockExam, MockQuestion, Score
from quiz.study.learners import learner_of, remember
from quiz.study.pages import explaining

MOCK_EXAMS = Limit("mock exams started", each=10, address=200, minutes=60)
_LISTED = 20


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@in_own_zone
def mocks(request: HttpRequest) -> HttpResponse:
    learner = learner_of(request)
    exam = open_exam(learner)
    form = MockForm(
        request.POST if request.method == "POST" else None, request.GET.get("shape", "")
    )
    if form.is_valid():
        if exam:
            messages.info(request, "You had already started this mock exam.")
            return redirect(exam)
        MOCK_EXAMS.spend(request)
        shape = form.cleaned_data["shape"]
        if exam := deal(learner, shape, form.cleaned_data["minutes"]):
            return remember(learner, redirect("review:mock-question", exam.token, 1))
        form.add_error(
            None, f"This site can’t make {shape.size} questions. Its self-check says why."
        )
    finished = MockExam.objects.of(learner).results()
    context = {"form": form, "exam": exam, "mocks": finished[:_LISTED], "own": True}
    return remember(learner, render(request, "review/mocks.html", context))


def _for_its_owner(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """The view gets the exam in place of its token, handed in if its time has run out."""

    @wraps(view)
    def with_exam(request: HttpRequest, token: UUID, **kwargs: int) -> HttpResponse:
        an_accounts = MockExam.objects.filter(token=token, guest=None)
        if not request.user.is_authenticated and an_accounts.exists():
            return redirect_to_login(request.path)
        exam = get_object_or_404(MockExam.objects.of(learner_of(request)), token=token)
        if exam.is_closed and not exam.submitted_at:
            exam.hand_in()
            exam.refresh_from_db()  # with its score, even if another request marked it
        return view(request, exam, **kwargs)

    return never_cache(in_own_zone(with_exam))


@require_http_methods(["GET", "HEAD", "POST"])
@_for_its_owner
def mock(request: HttpRequest, exam: MockExam) -> HttpResponse:
    if request.method == "POST":
        return _booklet(exam).hand_in(request)
    if not exam.submitted_at:
        return _booklet(exam).resume()
    questions = list(exam.questions.select_related("key__version__question__variation"))
    context: dict[str, object] = {"exam": exam, "questions": questions}
    if exam.is_placement:
        context["mastered"] = Track.objects.filter(pk__in=exam.tracks_mastered()).order_by("pk")
    context |= {
        "topics": _scores(questions),
        "lucky": sum(each.correct and each.guessed for each in questions),
        "met_before": sum(each.met_before for each in questions),
    }
    return render(request, "review/result.html", context)


def _scores(questions: list[MockQuestion]) -> list[tuple[str, Score]]:
    """By track or, within one track, by topic."""
    titles = dict(Question.objects.in_tracks().values_list("slug", "track__title"))
    variations = (getattr(each.key.version.question, "variation", None) for each in questions)
    tracks = [titles.get(each.concept) if each else None for each in variations]
    marks: defaultdict[str, list[bool]] = defaultdict(list)
    is_mixed = len(set(tracks)) > 1
    for each, track in zip(questions, tracks, strict=True):
        name = track if track and is_mixed else each.key.version.topic
        marks[name].append(each.correct)
    return [(name, Score(sum(each), len(each))) for name, each in sorted(marks.items())]


@require_http_methods(["GET", "HEAD", "POST"])
@_for_its_owner
def submit(request: HttpRequest, exam: MockExam) -> HttpResponse:
    return _booklet(exam).hand_in(request)


@require_safe
@_for_its_owner
def clock(request: HttpRequest, exam: MockExam) -> HttpResponse:
    return exams.clock(exam)


@repeatable
@require_http_methods(["GET", "HEAD", "POST"])
@_for_its_owner
def question(request: HttpRequest, exam: MockExam, number: int) -> HttpResponse:
    question = get_object_or_404(exam.questions.select_related("key__version"), number=number)
    if not exam.submitted_at:
        return _booklet(exam).question(request, number, question.form, question.store)
    if request.method == "POST":
        return exams.too_late(request, exam)
    attempt = question.sitting.marked(exam.learner, question.answer, question.guessed)
    context = explaining(request, attempt) | {"exam": exam, "question": question}
    return render(request, "review/mock_answer.html", context)


def _booklet(exam: MockExam) -> exams.Booklet:
    rows = exam.questions.values_list("number", "answer", "guessed")
    places = [exams.Place(number, bool(answer), guessed) for number, answer, guessed in rows]
    return exams.Booklet(exam, exam.name if exam.is_placement else "Mock exam", places)
