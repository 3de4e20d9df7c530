"""The pages of an exam that is being sat. Each app's views find the exam, and then call these."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.safestring import SafeString, mark_safe

from quiz.exams.models import Exam, Saving, stamp
from quiz.study.forms import AnswerForm
from quiz.study.pages import asking

# What exam.js is told, in place of a page.
SAVED, RELOAD, LEAVE = 204, 205, 409


@dataclass(frozen=True, slots=True)
class Place:
    number: int
    answered: bool
    guessed: bool = False

    @property
    def attributes(self) -> SafeString:
        """Of its button. A template for each would slow every page of an exam."""
        state = ("guessed" if self.guessed else "answered") if self.answered else "not answered"
        classes = f'class="is-answered{" is-guessed" * self.guessed}" ' * self.answered
        return mark_safe(f'{classes}aria-label="Question {self.number:d}, {state}"')


class Move(forms.Form):
    """What comes with an answer."""

    go = forms.CharField(required=False)  # a question's number, "submit", or from exam.js "stay"
    given = forms.IntegerField(required=False, min_value=0)  # a stamp


@dataclass(frozen=True)
class Booklet:
    """An exam as its candidate leafs through it."""

    exam: Exam
    title: str
    places: Sequence[Place]
    context: dict[str, Any] = field(default_factory=dict)

    @property
    def blanks(self) -> list[Place]:
        return [each for each in self.places if not each.answered]

    def resume(self) -> HttpResponse:
        return redirect(self.exam.address_of(self.blanks[0].number if self.blanks else "submit"))

    def hand_in(self, request: HttpRequest) -> HttpResponse:
        if not self.exam.is_running:
            return redirect(self.exam)
        if request.method == "POST":
            self.exam.hand_in()
            return redirect(self.exam)
        return self._render(request, "exams/hand_in.html", {})

    def question(
        self,
        request: HttpRequest,
        number: int,
        form_for: Callable[[QueryDict | None], AnswerForm],
        store: Callable[[AnswerForm], None],
    ) -> HttpResponse:
        """Unbound, the form has the saved answer. Nothing here knows which fields it has."""
        form = form_for(request.POST if request.method == "POST" else None)
        for each in form.fields.values():
            each.show_hidden_initial = True
        move = Move(request.POST)
        if form.is_valid() and move.is_valid():
            return self._save(request, number, form, store, **move.cleaned_data)
        if request.POST.get("go") == "stay" and form.sitting.content.form.is_typed and form.errors:
            why = " ".join(map(str, form["answer"].errors))
            return HttpResponse(why, "text/plain; charset=utf-8", 400)
        # Not `form[name]`, which would keep them when a step through the board brings others.
        saved = (forms.BoundField(form, each, name) for name, each in form.fields.items())
        shown = [each.as_hidden(only_initial=True) for each in saved]
        numbers = [each.number for each in self.places]
        context = asking(request, form, raw_lines=False) | {
            "shown": shown,
            "here": self.places[numbers.index(number)],
            "last": numbers[-1],
            "previous": max((each for each in numbers if each < number), default=None),
            "next": self._after(number),
        }
        return self._render(request, "exams/question.html", context, 400 if form.is_bound else 200)

    def _save(
        self,
        request: HttpRequest,
        number: int,
        form: AnswerForm,
        store: Callable[[AnswerForm], None],
        go: str,
        given: int | None,
    ) -> HttpResponse:
        # Merely leaving a page gives no answer, so one left open can't undo what another saved.
        if go == "stay" or form.has_changed():
            match self.exam.save_answer(number, lambda: store(form), given):
                case Saving.TOO_LATE:
                    return too_late(request, self.exam)
                case Saving.OUTDATED:
                    messages.info(request, f"Question {number} keeps a later answer of yours.")
                    return HttpResponse(status=RELOAD)
        if go == "stay":
            return HttpResponse(status=SAVED)
        pages = {str(each.number) for each in self.places}
        page = go or str(self._after(number))
        return redirect(self.exam.address_of(page if page in pages else "submit"))

    def _after(self, number: int) -> int | None:
        return next((each.number for each in self.places if each.number > number), None)

    def _render(
        self, request: HttpRequest, template: str, context: dict[str, Any], status: int = 200
    ) -> HttpResponse:
        exam = self.exam
        assert exam.started_at, "it is being sat"
        # A device may be shared, and an assigned exam has the same address for everyone.
        name = f"{exam._meta.label_lower} {exam.pk} {stamp(exam.started_at)}"
        state = _state(exam) | {"name": name, "address": exam.get_absolute_url()}
        context |= self.context | {"booklet": self, "exam": exam, "state": state}
        return render(request, template, context, status=status)


def clock(exam: Exam) -> HttpResponse:
    """An open page asks now and then, to learn of an extension and of answers given elsewhere."""
    return JsonResponse(_state(exam)) if exam.is_running else HttpResponse(status=LEAVE)


def too_late(request: HttpRequest, exam: Exam) -> HttpResponse:
    return refuse(request, exam, "The exam is over, so that answer wasn’t saved.")


def refuse(request: HttpRequest, exam: Exam, why: str) -> HttpResponse:
    messages.warning(request, why)
    return HttpResponse(status=LEAVE) if request.POST.get("go") == "stay" else redirect(exam)


def _state(exam: Exam) -> dict[str, Any]:
    ends = stamp(exam.ends_at) if exam.ends_at else None
    return {"now": stamp(timezone.now()), "ends": ends, "stamps": exam.stamps}
