"""A mentor's pages about the people in a group."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from quiz.accounts.zones import in_own_zone
from quiz.common.throttles import SAVES
from quiz.mentoring import joining
from quiz.mentoring.access import for_mentors
from quiz.mentoring.forms import sent
from quiz.mentoring.forms.groups import InviteForm
from quiz.mentoring.grid import rows_of
from quiz.mentoring.mistakes import mistakes_in
from quiz.mentoring.models import Item, Membership, Status
from quiz.mentoring.models.groups import new_code
from quiz.mentoring.views import require_form
from quiz.review.report import report_of
from quiz.study.learners import Learner

_A_PAGE = 100


@require_form
@for_mentors
def members(request: HttpRequest, me: Membership) -> HttpResponse:
    group, form = me.group, InviteForm(me.group, sent(request))
    if form.is_bound:
        SAVES.spend(request)
    if form.is_valid():
        user = form.cleaned_data["username"]
        group.invitations.get_or_create(user=user, defaults={"sender": me})
        messages.success(request, f"{user} is invited, and can accept on their Groups page.")
        return redirect("mentoring:members", group.pk)
    candidates = Paginator(group.members.candidates().by_name(), _A_PAGE)
    context = {
        "group": group,
        "me": me,
        "form": form,
        "page": candidates.get_page(request.GET.get("page")),
        "mentors": [(each, me.may_remove(each)) for each in group.members.mentors().by_name()],
        "invitations": group.invitations.select_related("user").order_by("pk"),
        "removed": group.members.filter(status=Status.REMOVED).by_name(),
    }
    return render(request, "mentoring/members.html", context)


@require_form
@for_mentors
def change_code(request: HttpRequest, me: Membership) -> HttpResponse:
    if request.method != "POST":
        if not me.group.code:
            return redirect("mentoring:members", me.group_id)
        context = {"group": me.group, "off": "off" in request.GET}
        return render(request, "mentoring/change_code.html", context)
    me.group.code = None if "off" in request.POST else new_code()
    me.group.save(update_fields=["code"])
    messages.success(request, "No earlier link or code works now. Members keep their places.")
    return redirect("mentoring:members", me.group_id)


@require_POST
@for_mentors
def withdraw(request: HttpRequest, me: Membership, invitation: int) -> HttpResponse:
    get_object_or_404(me.group.invitations, pk=invitation).delete()
    return redirect("mentoring:members", me.group_id)


@require_safe
@for_mentors
def member(request: HttpRequest, me: Membership, member: int) -> HttpResponse:
    candidate = get_object_or_404(me.group.members.candidates(), pk=member)
    papers = candidate.papers.select_related("assignment").order_by("-assignment")
    items = list(Item.objects.filter(tasks__paper__member=candidate))
    context = {
        "group": me.group,
        "candidate": candidate,
        "rows": rows_of(papers, items),
        "mistakes": mistakes_in(candidate.papers.all()),
    }
    return render(request, "mentoring/member.html", context)


@require_safe
@for_mentors
@in_own_zone
def study(request: HttpRequest, me: Membership, member: int) -> HttpResponse:
    candidate = get_object_or_404(me.group.members.candidates(), pk=member, shares_study=True)
    report = report_of(Learner(user_id=candidate.user_id), shared=True)
    context = {"group": me.group, "candidate": candidate, "report": report}
    return render(request, "mentoring/study.html", context)


@require_form
@for_mentors
def remove(request: HttpRequest, me: Membership, member: int) -> HttpResponse:
    other = get_object_or_404(me.group.members.active(), pk=member)
    if not me.may_remove(other):
        raise PermissionDenied
    if request.method != "POST":
        return render(request, "mentoring/remove.html", {"group": me.group, "other": other})
    joining.part(other, Status.REMOVED)
    messages.success(request, f"{other} is no longer in the group.")
    return redirect("mentoring:members", me.group_id)


@require_POST
@for_mentors
def readmit(request: HttpRequest, me: Membership, member: int) -> HttpResponse:
    """It only lifts the bar: whether to come back is up to them."""
    other = get_object_or_404(me.group.members, pk=member, status=Status.REMOVED)
    other.status = Status.LEFT
    other.save(update_fields=["status"])
    messages.success(request, f"{other} can join again with the group’s link or code.")
    return redirect("mentoring:members", me.group_id)
