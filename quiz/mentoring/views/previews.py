"""A set as its candidates will see it, on a screen or on paper. No answer here is stored."""

from string import ascii_uppercase
from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from quiz.bank.content import Form
from quiz.bank.models import AnswerKey
from quiz.boards.board import present
from quiz.common.throttles import metered
from quiz.mentoring.access import for_mentors
from quiz.mentoring.answering import shuffled
from quiz.mentoring.concepts import example
from quiz.mentoring.models import Membership, QuestionSet, SetItem
from quiz.mentoring.models.papers import new_seed
from quiz.mentoring.sharing import catalogue, items_of
from quiz.mentoring.views import require_form
from quiz.mentoring.views.sets import set_of
from quiz.study.forms import AnswerForm
from quiz.study.learners import Learner
from quiz.study.pages import asking, explaining
from quiz.study.sittings import Sitting


class Printed(NamedTuple):
    number: int
    sitting: Sitting

    @property
    def options(self) -> list[tuple[str, str]]:
        """Lettered. A pick has none: it is answered on the board."""
        offers = () if self.sitting.content.form is Form.PICK else self.sitting.offers
        return [(ascii_uppercase[place], offer.text) for place, offer in enumerate(offers)]

    @property
    def key(self) -> list[tuple[str, str, str]]:
        """The letter, the words and the reason of each right answer."""
        content, right = self.sitting.content, self.sitting.key.marking.right
        if content.form.is_typed:
            letters = {
                each.field: ascii_uppercase[at] for at, each in enumerate(self.sitting.offers)
            }
            places = self.sitting.fields(right) if content.form is Form.ORDER else ()
            order = ", ".join(letters[each] for each in places)
            option, words = content.by_value.get(right[0]), self.sitting.words(right[0])
            return [("", f"{order}: {words}" if order else words, option.why if option else "")]
        return [
            (
                "" if content.form is Form.PICK else ascii_uppercase[place],
                offer.text,
                content.by_value[offer.value].why if offer.value in content.by_value else "",
            )
            for place, offer in enumerate(self.sitting.offers)
            if offer.value in right
        ]


@require_form
@for_mentors
@metered
def of_set(request: HttpRequest, me: Membership, set_id: int, number: int) -> HttpResponse:
    questions = set_of(me, set_id)
    items = items_of(questions)
    if not 0 < number <= len(items):
        raise Http404
    item = items[number - 1]
    context = {"number": number, "count": len(items), "another": item.varied and new_seed()}
    return _preview(request, questions, _key(item, request.GET.get("cards", "")), context)


@require_form
@for_mentors
def of_catalogue(request: HttpRequest, me: Membership, set_id: int, slug: str) -> HttpResponse:
    question = next((each for each in catalogue(me) if each.slug == slug), None)
    if question is None:
        raise Http404
    return _preview(request, set_of(me, set_id), question.key, {"considering": question})


@require_safe
@for_mentors
@metered
def printed(request: HttpRequest, me: Membership, set_id: int) -> HttpResponse:
    context = _printing(set_of(me, set_id))
    boards = [
        present(
            request,
            sitting.replay,
            sitting.cards,
            key=f"board-{number}",
            viewpoint=sitting.content.viewpoint,
            as_printed=sitting.asks_characteristics,
            raw_lines=False,
        )
        if sitting.content.record
        else None
        for number, sitting in context["questions"]
    ]
    context["sheets"] = zip(context["questions"], boards, strict=True)
    return render(request, "mentoring/sets/print.html", context)


@require_safe
@for_mentors
@metered
def printed_key(request: HttpRequest, me: Membership, set_id: int) -> HttpResponse:
    return render(request, "mentoring/sets/key.html", _printing(set_of(me, set_id)))


def _printing(questions: QuestionSet) -> dict[str, Any]:
    """The cards and the options' order depend on the set alone, so the key fits the paper."""
    items = items_of(questions)
    sheets = [
        Printed(number, shuffled(key, str(item.pk)))
        for number, item in enumerate(items, 1)
        if (key := _key(item))
    ]
    withheld = len(items) - len(sheets)
    return {"group": questions.group, "set": questions, "questions": sheets, "withheld": withheld}


def _key(item: SetItem, cards: str = "") -> AnswerKey | None:
    if item.varied and item.question.key_id:
        return example(item.question, f"{item.pk} {cards}")
    return item.question.key


def _preview(
    request: HttpRequest, questions: QuestionSet, key: AnswerKey | None, context: dict[str, Any]
) -> HttpResponse:
    context |= {"group": questions.group, "set": questions}
    if key:
        # The answer goes in the query, so that stepping through its board keeps it.
        if request.method == "POST":
            query = request.GET.copy()
            query.setlist("ruling", request.POST.getlist("answer") or [""])
            query.pop("board-at", None)
            return redirect(f"{request.path}?{query.urlencode()}")
        ruling = request.GET.getlist("ruling")
        given = {"answer": list(filter(None, ruling))} if ruling else None
        form = AnswerForm(shuffled(key, "preview"), given)
        if form.is_valid():
            values = form.sitting.values(form.cleaned_data["answer"])
            context |= explaining(request, form.sitting.marked(Learner(), values))
        else:
            query = request.GET.copy()
            query.pop("ruling", None)
            context |= asking(request, form, url=f"{request.path}?{query.urlencode()}")
    return render(request, "mentoring/sets/preview.html", context)
