"""A group's set, out to a file and in from one."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_http_methods, require_safe

from quiz.authoring import beliefs
from quiz.authoring.archives import SetFilesError, read_set, zipped
from quiz.authoring.exchanging import exported, file_name, import_set
from quiz.common.throttles import UPLOADS, metered, throttled
from quiz.mentoring.access import for_mentors, for_mentors_at_length
from quiz.mentoring.models import Membership


@require_safe
@for_mentors
def export(request: HttpRequest, me: Membership, pk: int) -> HttpResponse:
    question_set = get_object_or_404(me.group.sets, pk=pk)
    name = file_name(question_set.title) or "set"
    response = HttpResponse(zipped(exported(question_set), name), "application/zip")
    response["Content-Disposition"] = f'attachment; filename="{name}.zip"'
    return response


@require_http_methods(["GET", "HEAD", "POST"])
@for_mentors_at_length
@throttled(UPLOADS)
@metered
def import_(request: HttpRequest, me: Membership) -> HttpResponse:
    if request.method != "POST":
        return render(request, "authoring/import.html", {"group": me.group})
    sent = ((file.name or "", file.read()) for file in request.FILES.getlist("files"))
    try:
        done = import_set(read_set(sent, beliefs.on_offer([me.user_id])), me)
    except SetFilesError as error:
        context = {"group": me.group, "problems": error.problems}
        return render(request, "authoring/import.html", context)
    total = done.set.items.count()
    counts = f"{total} question{pluralize(total)}, {done.new} of them new to this group"
    messages.success(request, f"Imported {counts}.")
    if done.repeats:
        messages.info(request, "A question that was listed more than once is in the set once.")
    if done.contested:
        titles = ", ".join(f"“{title}”" for title in done.contested)
        messages.warning(request, f"Keyed by their author, and not by the engine: {titles}.")
    return redirect(done.set)
