from collections import Counter

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Case, Prefetch, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from quiz.accounts.models import User
from quiz.common.throttles import SAVES, throttled
from quiz.mentoring import joining
from quiz.mentoring.access import for_candidates, for_members, for_mentors
from quiz.mentoring.forms import sent
from quiz.mentoring.forms.groups import GroupForm, NewGroupForm
from quiz.mentoring.mistakes import misconceptions_in
from quiz.mentoring.models import Answer, Dispute, Invitation, Membership, Paper, Status
from quiz.mentoring.regrading import review
from quiz.mentoring.views import require_form

_ASSIGNMENTS_A_PAGE = 10
_AT_A_GLANCE = 3  # misconceptions


@require_safe
@never_cache
def groups(request: HttpRequest) -> HttpResponse:
    own = Membership.objects.active().filter(user=request.user.pk)
    invitations = Invitation.objects.filter(user=request.user.pk)
    context = {
        "memberships": own.select_related("group").order_by("-joined_at"),
        "invitations": invitations.select_related("group", "sender").order_by("pk"),
    }
    return render(request, "mentoring/groups.html", context)


@require_form
@login_required
@throttled(SAVES)
def new(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    form = NewGroupForm(sent(request), initial={"name": request.user.username})
    if form.is_valid():
        return redirect(joining.found(request.user, **form.cleaned_data).group)
    context = {"form": form, "title": "Start a group", "button": "Start the group"}
    return render(request, "mentoring/form.html", context)


@require_safe
@for_members
def group(request: HttpRequest, me: Membership) -> HttpResponse:
    return _for_mentor(request, me) if me.is_mentor else _for_candidate(request, me)


def _for_mentor(request: HttpRequest, me: Membership) -> HttpResponse:
    papers = Prefetch("papers", Paper.objects.current().with_progress())
    to_come = Case(When(opens_at__gt=timezone.now(), then="opens_at")).asc(nulls_first=True)
    listed = me.group.assignments.order_by("archived", to_come, "-pk").prefetch_related(papers)
    page = Paginator(listed, _ASSIGNMENTS_A_PAGE).get_page(request.GET.get("page"))
    found = review([each for each in page if not each.archived])
    active = Paper.objects.current().filter(assignment__group=me.group, assignment__archived=False)
    once_due = active.filter(assignment__due_at__lte=timezone.now()).with_progress()
    late = (each for each in once_due.by_name().select_related("assignment") if each.is_overdue)
    context = {
        "group": me.group,
        "behind": Counter(paper.member for paper in late if not paper.is_finished).most_common(),
        "beliefs": misconceptions_in(active)[:_AT_A_GLANCE],
        "page": page,
        "assignments": [
            (each, sum(paper.is_finished for paper in each.papers.all())) for each in page
        ],
        "flagged": {flag.item.assignment_id for flag in found.flags if flag.serious},
        "unchecked": not found.complete,
        "candidates": me.group.members.candidates().count(),
        "sets": me.group.sets.filter(items__isnull=False).exists(),
        "disputes": Dispute.objects.within(me.group).filter(replied_at=None).count(),
    }
    return render(request, "mentoring/group.html", context)


def _for_candidate(request: HttpRequest, me: Membership) -> HttpResponse:
    papers = list(me.papers.with_progress().select_related("assignment").order_by("-assignment"))
    coming = (paper for paper in papers if paper.must_wait and not paper.assignment.archived)
    replied = Dispute.objects.filter(task__paper__member=me, replied_at__isnull=False)
    context = {
        "group": me.group,
        "me": me,
        "due": Paper.still_due(papers),
        "coming": sorted(coming, key=lambda paper: paper.assignment.opens_at or timezone.now()),
        "past": [paper for paper in papers if not (paper.is_due or paper.must_wait)],
        "replied": set(replied.values_list("task__paper", flat=True)),
        "mentors": me.group.members.mentors().by_name(),
    }
    return render(request, "mentoring/work/group.html", context)


@require_form
@for_mentors
def rename(request: HttpRequest, me: Membership) -> HttpResponse:
    form = GroupForm(sent(request), initial={"title": me.group.name})
    if form.is_valid():
        me.group.name = form.cleaned_data["title"]
        me.group.save(update_fields=["name"])
        return redirect(me.group)
    context = {"form": form, "group": me.group, "title": "Rename the group", "button": "Rename it"}
    return render(request, "mentoring/form.html", context)


@require_form
@for_members
def leave(request: HttpRequest, me: Membership) -> HttpResponse:
    if request.method != "POST":
        is_last = me.is_mentor and me.group.members.mentors().count() == 1
        context = {"group": me.group, "me": me, "is_last": is_last}
        return render(request, "mentoring/leave.html", context)
    joining.part(me, Status.LEFT)
    messages.success(request, f"You have left {me.group}.")
    return redirect("mentoring:groups")


@require_form
@for_mentors
def delete(request: HttpRequest, me: Membership) -> HttpResponse:
    group = me.group
    if not me.may_delete_group:
        raise PermissionDenied
    papers = Paper.objects.current().filter(assignment__group=group, submitted_at=None)
    sitting = sum(paper.is_running for paper in papers.select_related("assignment"))
    if request.method != "POST" or sitting:
        answers = Answer.objects.filter(task__item__assignment__group=group)
        context = {"group": group, "sitting": sitting, "answers": answers.count()}
        return render(request, "mentoring/delete_group.html", context)
    group.delete()
    messages.success(request, f"{group} is deleted.")
    return redirect("mentoring:groups")


@require_POST
@for_candidates
def share_study(request: HttpRequest, me: Membership) -> HttpResponse:
    me.shares_study = request.POST.get("share") == "yes"
    me.save(update_fields=["shares_study"])
    can = "can now" if me.shares_study else "can no longer"
    messages.success(request, f"This group’s mentors {can} see your own study.")
    return redirect(me.group)
