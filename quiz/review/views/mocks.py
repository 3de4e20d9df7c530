from collections import defaultdict
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from quiz.accounts.zones import in_own_zone
from quiz.review.forms import MockForm
from quiz.review.mocks import SIZE, deal, finish, open_exam, save_answer
from quiz.review.models import PASS_MARK, MockExam, MockQuestion, Score
from quiz.site.once import repeatable
from quiz.site.throttles import Limit
from quiz.study.forms import AnswerForm
from quiz.study.learners import learner_of, remember
from quiz.study.pages import asking, explaining

MOCK_EXAMS = Limit("mock exams started", each=10, address=200, minutes=60)
_LISTED = 20
_TERMS = {"size": SIZE, "pass_mark": PASS_MARK}


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@in_own_zone
def mocks(request: HttpRequest) -> HttpResponse:
    learner = learner_of(request)
    exam = open_exam(learner)
    form = MockForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        if exam:
            messages.info(request, "You had already started this mock exam.")
            return redirect(exam)
        MOCK_EXAMS.spend(request)
        if exam := deal(learner, form.cleaned_data["minutes"]):
            return remember(learner, redirect("review:mock-question", exam.token, 1))
        form.add_error(None, f"This site can’t make {SIZE} questions. Its self-check says why.")
    finished = MockExam.objects.of(learner).exclude(finished_at=None).order_by("-finished_at")
    context = _TERMS | {"form": form, "exam": exam, "mocks": finished[:_LISTED], "own": True}
    return remember(learner, render(request, "review/mocks.html", context))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@in_own_zone
def mock(request: HttpRequest, token: UUID) -> HttpResponse:
    exam = _own(request, token)
    if request.method == "POST":
        finish(exam)
        return redirect(exam)
    questions = list(exam.questions.select_related("key__version"))
    context = _TERMS | {"exam": exam, "questions": questions}
    if not exam.finished_at:
        blanks = sum(not each.answer for each in questions)
        return render(request, "review/hand_in.html", context | {"blanks": blanks})
    topics: defaultdict[str, list[bool]] = defaultdict(list)
    for each in questions:
        topics[each.key.version.topic].append(each.correct)
    context |= {
        "topics": [(name, Score(sum(marks), len(marks))) for name, marks in sorted(topics.items())],
        "lucky": sum(each.correct and each.guessed for each in questions),
        "met_before": sum(each.met_before for each in questions),
    }
    return render(request, "review/result.html", context)


@repeatable
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@in_own_zone
def question(request: HttpRequest, token: UUID, number: int) -> HttpResponse:
    exam = _own(request, token)
    question = get_object_or_404(exam.questions.select_related("key__version"), number=number)
    sitting = question.sitting
    if request.method == "POST":
        form = AnswerForm(sitting, request.POST, required=False)
        if form.is_valid():
            if save_answer(question, form.cleaned_data["answer"], form.cleaned_data["guessed"]):
                return _onward(question, request.POST.get("go", ""))
            messages.warning(request, "The exam was over, so that answer wasn’t counted.")
            return redirect(exam)
    else:
        saved = {"answer": sitting.fields(question.answer), "guessed": question.guessed}
        form = AnswerForm(sitting, initial=saved, required=False)
    context: dict[str, object] = {"exam": exam, "question": question}
    if not exam.finished_at:
        context |= asking(request, form) | {"questions": exam.questions.all()}
        return render(request, "review/mock_question.html", context)
    attempt = sitting.marked(exam.learner, question.answer, question.guessed)
    context |= explaining(request, attempt)
    return render(request, "review/mock_answer.html", context)


def _own(request: HttpRequest, token: UUID) -> MockExam:
    exam = get_object_or_404(MockExam.objects.of(learner_of(request)), token=token)
    if not exam.finished_at and not exam.takes_answers:
        finish(exam)
    return exam


def _onward(question: MockQuestion, go: str) -> HttpResponse:
    """`go` is a question's number, "end" or "hand-in". By default it is the next question."""
    exam = question.exam
    if go == "hand-in":
        finish(exam)
    go = go or str(question.number + 1)
    if go in map(str, range(1, exam.size + 1)):
        return redirect("review:mock-question", exam.token, go)
    return redirect(exam)
