from uuid import UUID

import msgspec
from django import forms
from django.core.signing import BadSignature
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from quiz.bank.models import AnswerKey, Question
from quiz.common.throttles import Limit
from quiz.lab.views import own_experiment
from quiz.reports.models import Report
from quiz.reports.templatetags.reports import signer
from quiz.study.learners import learner_of, remember

REPORTS = Limit("reports", each=10, address=100, minutes=60)


class ReportForm(forms.Form):
    message = forms.CharField(
        label="What is wrong, and by which rule?",
        max_length=2000,
        widget=forms.Textarea({"rows": 5}),
    )


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def question(request: HttpRequest, signed: str) -> HttpResponse:
    try:
        version = get_object_or_404(AnswerKey, pk=signer().unsign(signed)).version
    except BadSignature as error:
        raise Http404 from error
    variation = getattr(version.question, "variation", None)
    concept = variation and Question.objects.filter(slug=variation.concept).first()
    report = Report(title=version.title, question=concept or version.question)
    report.record = version.content.record
    report.requests = msgspec.to_builtins(list(version.content.requests.values()))
    return _take(request, report)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def ruling(request: HttpRequest, token: UUID) -> HttpResponse:
    experiment = own_experiment(request, token)
    state = experiment.state
    asked = [state.asking.request] if state.asking else []
    return _take(request, Report(title=str(experiment)[:200], record=state.record, requests=asked))


def _take(request: HttpRequest, report: Report) -> HttpResponse:
    learner = learner_of(request)
    form = ReportForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return remember(
            learner, render(request, "reports/new.html", {"form": form, "about": report})
        )
    REPORTS.spend(request)
    report.user_id, report.guest = learner.user_id, learner.guest
    report.message = form.cleaned_data["message"]
    report.save()
    return remember(learner, redirect("reports:sent"))


@require_safe
def sent(request: HttpRequest) -> HttpResponse:
    return render(request, "reports/sent.html")
