"""Making an assignment, and changing one."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from quiz.common.throttles import SAVES, throttled
from quiz.mentoring import assigning, course
from quiz.mentoring.access import for_mentors
from quiz.mentoring.assigning import CannotAssign
from quiz.mentoring.forms.assignments import AssignmentForm, CourseForm, ExtensionForm
from quiz.mentoring.models import Answer, Assignment, Membership, Paper
from quiz.mentoring.views import require_form
from quiz.mentoring.views.sets import set_of


def assignment_of(me: Membership, pk: int) -> Assignment:
    return get_object_or_404(me.group.assignments, pk=pk)


@require_form
@for_mentors
@throttled(SAVES)
def assign(request: HttpRequest, me: Membership, set_id: int) -> HttpResponse:
    questions = set_of(me, set_id)
    form = AssignmentForm(request, Assignment(group=me.group, title=questions.title))
    if form.is_valid():
        try:
            made = assigning.assign(form.instance, questions, form.cleaned_data["members"])
        except CannotAssign as error:
            form.add_error(None, str(error))
        else:
            later = " once it opens" if made.is_to_come else ""
            messages.success(request, f"Assigned. It is on each candidate’s home page{later}.")
            return redirect(made)
    context = {"group": me.group, "set": questions, "form": form}
    return render(request, "mentoring/assign.html", context)


@require_form
@for_mentors
@throttled(SAVES)
def lay_out_course(request: HttpRequest, me: Membership) -> HttpResponse:
    form = CourseForm(request)
    if form.is_valid():
        try:
            made = course.lay_out(me.group, form.cleaned_data["start"])
        except CannotAssign as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, f"The course is laid out, as {len(made)} assignments.")
            return redirect(me.group)
    context = {"form": form, "group": me.group, "title": "A four-week Level One course"}
    return render(request, "mentoring/form.html", context | {"button": "Lay it out"})


@require_form
@for_mentors
def edit(request: HttpRequest, me: Membership, assignment: int) -> HttpResponse:
    form = AssignmentForm(request, assignment_of(me, assignment))
    if form.is_valid():
        with transaction.atomic():
            changed = form.save()
            is_open = me.group.assignments.open_to_newcomers().contains(changed)
            to_all = is_open or (changed.for_everyone and "for_everyone" in form.changed_data)
            members = me.group.members.candidates() if to_all else form.cleaned_data["members"]
            assigning.extend(changed, members)
        messages.success(request, "The assignment is changed.")
        seen = changed.papers.current().filter(result_seen=True).count()
        if seen and {"due_at", "release"} & set(form.changed_data):
            who = f"{seen} candidate{pluralize(seen, ' has,s have')}"
            messages.info(request, f"{who} already been shown their result, and can still see it.")
        return redirect(form.instance)
    context = {"group": me.group, "assignment": form.instance, "form": form}
    return render(request, "mentoring/assign.html", context)


@require_POST
@for_mentors
def archive(request: HttpRequest, me: Membership, assignment: int) -> HttpResponse:
    found = assignment_of(me, assignment)
    if "restore" in request.POST:
        assigning.restore(found)
    else:
        found.archived = True
        found.save(update_fields=["archived"])
    return redirect(found)


@require_form
@for_mentors
def delete(request: HttpRequest, me: Membership, assignment: int) -> HttpResponse:
    found = assignment_of(me, assignment)
    papers = found.papers.select_for_update() if request.method == "POST" else found.papers
    sitting = papers.values_list("started_at", flat=True)
    answers = Answer.objects.filter(task__item__assignment=found)
    if any(sitting) or found.erased_sittings or answers.exists():
        messages.error(request, "Someone has started it, so it can only be archived.")
        return redirect(found)
    if request.method != "POST":
        context = {"group": me.group, "assignment": found}
        return render(request, "mentoring/delete_assignment.html", context)
    found.delete()
    messages.success(request, f"“{found}” is deleted.")
    return redirect(me.group)


@require_POST
@for_mentors
@throttled(SAVES)
def misses(request: HttpRequest, me: Membership, assignment: int) -> HttpResponse:
    source = assignment_of(me, assignment)
    try:
        made = assigning.assign_misses(source)
    except CannotAssign as error:
        messages.warning(request, str(error))
        return redirect(source)
    people = made.papers.count()
    done = f"{people} candidate{pluralize(people, ' has,s have')} their own misses to practise."
    if waiting := sum(not paper.is_released for paper in source.papers.current()):
        done += f" It leaves out {waiting} whose result isn’t released."
    messages.success(request, done)
    return redirect(made)


@require_form
@for_mentors
def extension(request: HttpRequest, me: Membership, paper: int) -> HttpResponse:
    found = get_object_or_404(Paper.objects.current(), pk=paper, assignment__group=me.group)
    form = ExtensionForm(request, found)
    if not form.is_valid():
        context = {"group": me.group, "paper": found, "form": form}
        return render(request, "mentoring/extension.html", context)
    found.save(update_fields=ExtensionForm.Meta.fields)
    if found.is_closed:
        messages.warning(request, f"Saved, but the exam is still over for {found.member}.")
    elif found.time_needed_until:
        messages.warning(request, f"Saved, but the due date cuts {found.member}’s time short.")
    else:
        messages.success(request, f"{found.member}’s extension is saved.")
    # This page says how late a due date they need.
    return redirect(request.path if found.time_needed_until else found.assignment)
