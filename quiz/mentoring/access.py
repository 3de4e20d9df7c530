"""Who may use a group's pages. To everyone else a page doesn't exist."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from quiz.common.prepared import Prepared
from quiz.mentoring.models import Membership, Paper, Role

View = Callable[..., HttpResponse]


def _guard(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        # SQLite raises, rather than finds nothing, for a foreign key that it can't hold.
        if any(isinstance(n, int) and n.bit_length() > 63 for n in kwargs.values()):
            raise Http404
        return view(request, **kwargs)

    return never_cache(login_required(guarded))


def _open_to(*roles: Role, in_turn: bool = True) -> Callable[[View], View]:
    """in_turn: a POST has the group to itself, so nothing that it finds is deleted under it."""

    def decorate(view: View) -> View:
        """The view gets the visitor's own membership in place of the address's `group`."""

        @wraps(view)
        def as_member(request: HttpRequest, group: int, **kwargs: Any) -> HttpResponse:
            members = Membership.objects.active().select_related("group")
            mine = members.filter(group=group, user=request.user.pk, role__in=roles)
            if request.method != "POST" or not in_turn:
                return view(request, get_object_or_404(mine), **kwargs)
            with transaction.atomic():
                me = get_object_or_404(mine.select_for_update(of=("group",)))
                return view(request, me, **kwargs)

        return _guard(as_member)

    return decorate


@Prepared
def _papers(assignment: int, group: int, user: int) -> QuerySet[Paper]:
    papers = Paper.objects.current().select_related("assignment__group")
    return papers.filter(assignment=assignment, member__group=group, member__user=user)


def for_its_candidate(view: View) -> View:
    """The view gets the visitor's own paper in place of the address's `group` and `assignment`."""

    @wraps(view)
    def with_paper(
        request: HttpRequest, group: int, assignment: int, **kwargs: Any
    ) -> HttpResponse:
        assert request.user.pk
        paper = next(iter(_papers(assignment, group, request.user.pk)), None)
        if paper is None:
            raise Http404
        if not paper.must_wait:
            return view(request, paper, **kwargs)
        if request.path != paper.get_absolute_url():
            return redirect(paper)
        context = {"assignment": paper.assignment, "group": paper.assignment.group}
        return render(request, "mentoring/work/to_come.html", context)

    return _guard(with_paper)


for_mentors = _open_to(Role.MENTOR)
# For a view too slow to keep others waiting. It locks the group itself, when it comes to write.
for_mentors_at_length = _open_to(Role.MENTOR, in_turn=False)
for_candidates = _open_to(Role.CANDIDATE)
for_members = _open_to(*Role)
