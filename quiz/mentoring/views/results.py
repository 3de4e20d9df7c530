"""What a mentor sees of the work that their group was assigned."""

from django.core.paginator import Paginator
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from quiz.mentoring.access import for_mentors
from quiz.mentoring.grid import columns_of, rows_of
from quiz.mentoring.mistakes import mistakes_in
from quiz.mentoring.models import Dispute, Membership, Paper
from quiz.mentoring.regrading import review
from quiz.mentoring.spreadsheet import as_csv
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
