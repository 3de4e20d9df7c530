"""Building sets."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST, require_safe

from quiz.common.throttles import SAVES, throttled
from quiz.mentoring.access import for_mentors
from quiz.mentoring.concepts import concept_name
from quiz.mentoring.forms import sent
from quiz.mentoring.forms.sets import CopyForm, FilterForm, SetForm
from quiz.mentoring.models import Group, Membership, QuestionSet
from quiz.mentoring.sharing import catalogue, items_of
from quiz.mentoring.views import require_form

_A_PAGE = 50


def set_of(me: Membership, set_id: int) -> QuestionSet:
    return get_object_or_404(me.group.sets, pk=set_id)


@require_form
@for_mentors
@throttled(SAVES)
def sets(request: HttpRequest, me: Membership) -> HttpResponse:
    form = SetForm(sent(request))
    if form.is_valid():
        return redirect(me.group.sets.create(**form.cleaned_data))
    listed = me.group.sets.annotate(size=Count("items")).order_by("-pk")
    page = Paginator(listed, _A_PAGE).get_page(request.GET.get("page"))
    return render(
        request, "mentoring/sets/list.html", {"group": me.group, "form": form, "page": page}
    )


@require_safe
@for_mentors
def build(request: HttpRequest, me: Membership, set_id: int) -> HttpResponse:
    questions = set_of(me, set_id)
    items = items_of(questions)
    filters = FilterForm(me, request.GET)
    page = Paginator(filters.matches(), _A_PAGE).get_page(request.GET.get("page"))
    context = {
        "group": me.group,
        "set": questions,
        "items": [(item, concept_name(item.question)) for item in items],
        "held": {item.question_id for item in items},
        "filters": filters,
        "page": page,
        "has_concepts": any(map(concept_name, page)),
    }
    return render(request, "mentoring/sets/build.html", context)


@require_POST
@for_mentors
def add(request: HttpRequest, me: Membership, set_id: int) -> HttpResponse:
    questions = set_of(me, set_id)
    wanted = FilterForm(me, request.GET).matches()
    if request.POST.get("do") != "all":
        ticked = request.POST.getlist("question")
        wanted = [each for each in wanted if each.slug in ticked]
    if not wanted:
        messages.warning(request, "Tick the questions to add first.")
        return _back(request, questions)
    varied = [each for each in wanted if "varied" in request.POST and concept_name(each)]
    try:
        with transaction.atomic():
            added = questions.append(varied, varied=True)
            added += questions.append(each for each in wanted if each not in varied)
    except ValueError as error:
        messages.error(request, f"Nothing was added. {error}")
    else:
        rest = " The rest were in the set already." if added < len(wanted) else ""
        messages.success(request, f"Added {added} question{pluralize(added)}.{rest}")
    return _back(request, questions)


@require_POST
@for_mentors
def arrange(request: HttpRequest, me: Membership, set_id: int) -> HttpResponse:
    questions = set_of(me, set_id)
    action, _, id_ = request.POST.get("do", "").partition(" ")
    # One that is gone is no error: a second tap on Remove comes here too.
    if item := next((each for each in questions.items.all() if str(each.pk) == id_), None):
        match action:
            case "up" | "down":
                questions.move(item, -1 if action == "up" else 1)
            case "vary" if concept_name(item.question):
                item.varied = True
                item.save(update_fields=["varied"])
            case "fix":
                try:
                    questions.fix(item)
                except ValueError as error:
                    messages.warning(request, str(error))
            case "remove":
                item.delete()
    return _back(request, questions)


@require_form
@for_mentors
def rename(request: HttpRequest, me: Membership, set_id: int) -> HttpResponse:
    questions = set_of(me, set_id)
    form = SetForm(sent(request), initial={"title": questions.title})
    if form.is_valid():
        questions.title = form.cleaned_data["title"]
        questions.save(update_fields=["title"])
        return redirect(questions)
    context = {"group": me.group, "form": form, "title": "Rename the set", "button": "Rename it"}
    return render(request, "mentoring/form.html", context)


@require_form
@for_mentors
@throttled(SAVES)
def copy(request: HttpRequest, me: Membership, set_id: int) -> HttpResponse:
    original = set_of(me, set_id)
    own = Group.objects.mentored_by(request.user).order_by("name")
    form = CopyForm(own, sent(request), initial={"to": me.group})
    if not form.is_valid():
        title = f"Copy “{original}”"
        context = {"group": me.group, "form": form, "title": title, "button": "Copy it"}
        return render(request, "mentoring/form.html", context)
    group, items = form.cleaned_data["to"], items_of(original)
    if group == me.group:
        title, usable = f"Copy of {original}"[:200], [item.question for item in items]
    else:
        title, usable = original.title, catalogue(group.members.get(user=me.user_id))
    there = {question.pk: question for question in usable}
    kept = [item for item in items if item.question_id in there]
    made = group.sets.create(title=title)
    for item in kept:
        made.append([there[item.question_id]], varied=item.varied)
    if left := len(items) - len(kept):
        why = "withheld, or written by another mentor, who hasn’t given it to this group"
        messages.warning(request, f"Left out {left} question{pluralize(left)}: {why}.")
    return redirect(made)


@require_form
@for_mentors
def delete(request: HttpRequest, me: Membership, set_id: int) -> HttpResponse:
    questions = set_of(me, set_id)
    if request.method != "POST":
        return render(request, "mentoring/sets/delete.html", {"group": me.group, "set": questions})
    questions.delete()
    messages.success(request, f"“{questions}” is deleted.")
    return redirect("mentoring:sets", me.group_id)


def _back(request: HttpRequest, questions: QuestionSet) -> HttpResponse:
    """To the builder, with its filters as they were."""
    return redirect(f"{questions.get_absolute_url()}?{request.GET.urlencode()}".rstrip("?"))
