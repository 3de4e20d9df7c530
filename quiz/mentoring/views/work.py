"""A candidate's own paper. Whatever shows an exam's key or score asks `_released` first."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from quiz.common.once import repeatable
from quiz.common.throttles import SAVES
from quiz.exams import pages as exams
from quiz.mentoring import answering
from quiz.mentoring.access import for_its_candidate
from quiz.mentoring.answering import Slot, marked, next_blank, sitting_of, slots_of
from quiz.mentoring.explaining import explained
from quiz.mentoring.forms import sent
from quiz.mentoring.forms.assignments import DisputeForm
from quiz.mentoring.grid import Score
from quiz.mentoring.models import Answer, Dispute, Paper, Task
from quiz.mentoring.views import require_form
from quiz.study.forms import AnswerForm
from quiz.study.pages import asking, page
from quiz.study.sittings import Sitting


@require_safe
@for_its_candidate
def cover(request: HttpRequest, paper: Paper) -> HttpResponse:
    slots = slots_of(paper)
    context = _about(paper, slots) | {"dropped": paper.tasks.count() - len(slots)}
    if _released(paper):
        replies = Dispute.objects.filter(task__paper=paper).values_list("task", "replied_at")
        context |= {
            "listed": sorted([*slots, *_dropped_but_disputed(paper)]),
            "score": Score.of([slot.correct for slot in slots]),
            "disputed": {task for task, replied in replies if not replied},
            "replied": {task for task, replied in replies if replied},
        }
    context["booklet"] = _booklet(paper, slots)
    return render(request, "mentoring/work/cover.html", context)


@require_POST
@for_its_candidate
def start(request: HttpRequest, paper: Paper) -> HttpResponse:
    if paper.assignment.is_exam:
        paper.start()
    return _to(paper, next_blank(slots_of(paper)))


@require_safe
@for_its_candidate
def resume(request: HttpRequest, paper: Paper) -> HttpResponse:
    """An exam at its first blank, and practice at the first after the latest answer."""
    slots = slots_of(paper)
    if paper.assignment.is_exam:
        return _booklet(paper, slots).resume() if paper.is_running else redirect(paper)
    answers = Answer.objects.filter(task__paper=paper).order_by("answered_at")
    latest = answers.values_list("task", flat=True).last()
    to_read = paper.assignment.note or paper.assignment.primer_id
    if to_read and latest is None and "read" not in request.GET:
        return redirect(paper)
    return _to(paper, next_blank(slots, next((s.number for s in slots if s.task == latest), 0)))


@require_form
@for_its_candidate
def submit(request: HttpRequest, paper: Paper) -> HttpResponse:
    return _booklet(paper, slots_of(paper)).hand_in(request)


@require_safe
@for_its_candidate
def clock(request: HttpRequest, paper: Paper) -> HttpResponse:
    return exams.clock(paper)


@repeatable
@require_form
@for_its_candidate
def question(request: HttpRequest, paper: Paper, number: int) -> HttpResponse:
    if paper.assignment.is_exam and not paper.is_running:
        if request.method == "POST" and paper.is_closed:
            return exams.too_late(request, paper)
        if not _released(paper):
            return redirect(paper)
    slots = slots_of(paper)
    if not any(slot.number == number for slot in slots):
        if not 0 < number <= paper.tasks.count():
            raise Http404
        disputed = _dropped_but_disputed(paper) if request.method != "POST" else []
        if any(slot.number == number for slot in disputed) and _released(paper):
            return _explain(request, *_place(paper, slots, number))
        why = "Your mentor has dropped that question. It doesn’t count."
        return exams.refuse(request, paper, why)
    task, context = _place(paper, slots, number)
    if not paper.assignment.is_exam:
        return _practise(request, task, context)
    # Not `is_closed` again: time may have run out since, and the key still be held back.
    if _released(paper) and request.method != "POST":
        return _explain(request, task, context)
    return _sit(request, task, context)


@require_POST
@for_its_candidate
def dispute(request: HttpRequest, paper: Paper, number: int) -> HttpResponse:
    if not _released(paper):
        raise Http404
    task, context = _place(paper, slots_of(paper), number)
    if not paper.assignment.is_exam and not context["slot"].answered:
        raise Http404
    form = DisputeForm(request.POST)
    if not form.is_valid():
        return _explain(request, task, context, form)
    note = form.cleaned_data["note"]
    raised, _ = Dispute.objects.get_or_create(task=task, defaults={"note": note})
    if raised.note != note:
        form.add_error("note", "You have already disputed this one, so this note wasn’t sent.")
        return _explain(request, task, context, form)
    messages.success(request, "Your mentors have your note. Their reply will appear on this page.")
    return _to(paper, context["slot"])


def _sit(request: HttpRequest, task: Task, context: dict[str, Any]) -> HttpResponse:
    sitting = sitting_of(task)

    def form_for(data: QueryDict | None) -> AnswerForm:
        form = _form(data, sitting, required=False)
        if data is None and context["slot"].answered:
            saved = task.answers.values_list("chosen", flat=True).first()
            form.initial = {"answer": sitting.fields(saved or ())}
        return form

    def store(form: AnswerForm) -> None:
        given = form.cleaned_data["answer"]
        answering.rewrite(marked(task, sitting, given, has_upheld=context["slot"].has_upheld))

    booklet = _booklet(task.paper, context["slots"])
    return booklet.question(request, context["number"], form_for, store)


def _booklet(paper: Paper, slots: list[Slot]) -> exams.Booklet:
    places = [exams.Place(slot.number, slot.answered) for slot in slots]
    return exams.Booklet(paper, paper.assignment.title, places, {"under_exam": True})


def _practise(request: HttpRequest, task: Task, context: dict[str, Any]) -> HttpResponse:
    tries = task.answers.count()
    if request.method != "POST" and tries and "again" not in request.GET:
        return _explain(request, task, context)
    # The form says which try it is, so that sending it twice stores it once.
    claimed = request.POST.get("try")
    number = next((n for n in range(1, tries + 1) if str(n) == claimed), tries + 1)
    sitting = sitting_of(task, number)
    form = _form(sent(request), sitting, required=True)
    if not form.is_valid():
        context |= asking(request, form, url=f"{request.path}?again" if tries else None)
        return page(request, "mentoring/work/practice.html", context | {"try": number})
    if number > 1:
        SAVES.spend(request)
    if not answering.record(marked(task, sitting, form.cleaned_data["answer"], number)):
        messages.info(request, "An earlier answer had already arrived, and that one counts.")
    return _to(task.paper, context["slot"])


def _explain(
    request: HttpRequest, task: Task, context: dict[str, Any], form: DisputeForm | None = None
) -> HttpResponse:
    latest = task.answers.order_by("number").last()
    as_shown, is_exam = "as-shown" in request.GET, task.paper.assignment.is_exam
    context |= explained(request, task, latest, as_shown=as_shown, bare=is_exam)
    context |= {
        "dispute_form": form or DisputeForm(),
        "onward": context["next"] if is_exam else next_blank(context["slots"], context["number"]),
    }
    return page(request, "mentoring/work/answer.html", context)


def _dropped_but_disputed(paper: Paper) -> list[Slot]:
    """These stay open to their candidate, who may have a reply to read."""
    disputed = set(Dispute.objects.filter(task__paper=paper).values_list("task", flat=True))
    return [s for s in slots_of(paper, dropped=True) if s.task in disputed] if disputed else []


def _released(paper: Paper) -> bool:
    """Once this has said yes of an exam, no extension can reopen it, and no new date hide it."""
    if released := paper.is_released:
        paper.seal()
    return released


def _about(paper: Paper, slots: list[Slot]) -> dict[str, Any]:
    return {
        "paper": paper,
        "assignment": paper.assignment,
        "group": paper.assignment.group,
        "under_exam": not paper.is_released,  # base.html then has no link to the lab
        "slots": slots,
        "blanks": [slot for slot in slots if not slot.answered],
    }


def _place(paper: Paper, slots: list[Slot], number: int) -> tuple[Task, dict[str, Any]]:
    slot = next((each for each in slots if each.number == number), None)
    slot = slot or next((s for s in slots_of(paper, dropped=True) if s.number == number), None)
    if slot is None:
        raise Http404
    return answering.task_in(slot, paper), _about(paper, slots) | {
        "slot": slot,
        "number": number,
        "next": next((each for each in slots if each.number > number), None),
    }


def _form(data: QueryDict | None, sitting: Sitting, *, required: bool) -> AnswerForm:
    form = AnswerForm(sitting, data, required=required)
    del form.fields["guessed"]  # which only spaced review has a use for
    return form


def _to(paper: Paper, slot: Slot | None) -> HttpResponse:
    if slot is None:
        return redirect(paper)
    group = paper.assignment.group_id
    return redirect("mentoring:question", group, paper.assignment_id, slot.number)
