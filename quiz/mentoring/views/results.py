"""What a mentor sees of the work that their group was assigned."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from quiz.mentoring.access import for_mentors
from quiz.mentoring.explaining import explained
from quiz.mentoring.forms import sent
from quiz.mentoring.forms.assignments import ReplyForm
from quiz.mentoring.grid import columns_of, rows_of
from quiz.mentoring.mistakes import mistakes_in
from quiz.mentoring.models import Dispute, Membership, Paper, Task
from quiz.mentoring.regrading import review
from quiz.mentoring.spreadsheet import as_csv
from quiz.mentoring.views import require_form
from quiz.mentoring.views.assignments import assignment_of

ROWS_A_PAGE = 50


@require_safe
@for_mentors
def results(request: HttpRequest, me: Membership, assignment: int) -> HttpResponse:
    found = assignment_of(me, assignment)
    items, papers = list(found.items.all()), found.papers.current()
    page = Paginator(papers.by_name(), ROWS_A_PAGE).get_page(request.GET.get("page"))
    disputes = Dispute.objects.within(me.group).filter(replied_at=None)
    departed = found.papers.exclude(pk__in=papers).filter(started_at__isnull=False).by_name()
    context = {
        "group": me.group,
        "assignment": found,
        "page": page,
        "rows": rows_of(page, items),
        "departed": rows_of(departed, items),
        "columns": columns_of(found, items),
        "mistakes": mistakes_in(papers),
        "review": review([found]),
        "disputed": set(disputes.values_list("task", flat=True)),
    }
    return render(request, "mentoring/results/grid.html", context)


@require_safe
@for_mentors
def export(request: HttpRequest, me: Membership, assignment: int) -> HttpResponse:
    found = assignment_of(me, assignment)
    items = list(found.items.all())
    name = f"{slugify(found.title, allow_unicode=True)[:80] or 'results'}.csv"
    return HttpResponse(
        as_csv(items, rows_of(found.papers.current().by_name(), items)),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


@require_form
@for_mentors
def cell(request: HttpRequest, me: Membership, task: int) -> HttpResponse:
    tasks = Task.objects.filter(paper__member__in=me.group.members.candidates())
    related = ("paper__member", "paper__assignment", "item", "key__version")
    found = get_object_or_404(tasks.select_related(*related), pk=task)
    form = ReplyForm(sent(request))
    if request.method == "POST":
        dispute = get_object_or_404(Dispute, task=found)
        if form.is_valid():
            dispute.reply = form.cleaned_data["reply"]
            dispute.replied_by, dispute.replied_at = me, timezone.now()
            dispute.save()
            messages.success(request, f"{found.paper.member} can now read your reply.")
            return redirect(request.path)
    answers = list(found.answers.order_by("number"))
    context = {"group": me.group, "task": found, "form": form, "answers": answers}
    if found.key:  # a concept has no cards until its candidate opens it
        wanted = (each for each in answers if str(each.number) == request.GET.get("try"))
        answer = next(wanted, answers[0] if answers else None)
        context |= explained(
            request, found, answer, as_shown="regraded" not in request.GET, bare=False
        )
        if isinstance(raised := context["dispute"], Dispute):
            form.initial = {"reply": raised.reply}
    return render(request, "mentoring/results/cell.html", context)


@require_safe
@for_mentors
def mistakes(request: HttpRequest, me: Membership) -> HttpResponse:
    papers = Paper.objects.current().filter(assignment__group=me.group, assignment__archived=False)
    context = {"group": me.group, "mistakes": mistakes_in(papers)}
    return render(request, "mentoring/results/mistakes.html", context)


@require_safe
@for_mentors
def disputes(request: HttpRequest, me: Membership) -> HttpResponse:
    related = ("task__item__assignment", "task__paper__member")
    listed = Dispute.objects.within(me.group).select_related(*related)
    ordered = listed.order_by(F("replied_at").desc(nulls_first=True), "pk")
    page = Paginator(ordered, ROWS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "mentoring/results/disputes.html", {"group": me.group, "page": page})
