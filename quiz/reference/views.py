from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from quiz.common.throttles import metered
from quiz.reference import book, notices
from quiz.reference.levels import data_level
from quiz.reference.models import GlossaryEntry
from quiz.reference.searching import Search
from quiz.reference.signals import find_questions
from quiz.reference.wording import loaded_edition
from rules.comprehensive import rule_number

_RESULTS_A_PAGE = 30


@require_safe
def contents(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("q", "").strip()
    if number := rule_number(typed):
        return redirect("reference:rule", number)
    if typed:
        return _search(request, typed)
    level = data_level()
    passages = book.outline(level.edition) if level.edition else book.built_in()
    return render(request, "reference/contents.html", {"data_level": level, "passages": passages})


@metered
def _search(request: HttpRequest, typed: str) -> HttpResponse:
    level, search = data_level(), Search.of(typed)
    found = search.results(loaded_edition(level.edition) if level.edition else None)
    page = Paginator(found, _RESULTS_A_PAGE).get_page(request.GET.get("page"))
    results = [(entry, list(search.marked(entry.text))) for entry in page]
    context = {"data_level": level, "typed": typed, "page": page, "results": results}
    return render(request, "reference/search.html", context)


@require_safe
def glossary(request: HttpRequest) -> HttpResponse:
    """The terms that start with one letter."""
    level = data_level()
    entries = GlossaryEntry.objects.filter(
        edition__effective=level.edition or level.reference
    ).order_by("pk")
    letters = list(dict.fromkeys(term[0] for term in entries.values_list("term", flat=True)))
    letter = request.GET.get("letter", "").upper()
    letter = letter if letter in letters else "".join(letters[:1])
    shown = entries.filter(term__startswith=letter)
    context = {"data_level": level, "letters": letters, "letter": letter, "entries": shown}
    return render(request, "reference/glossary.html", context)


@require_safe
@vary_on_headers("HX-Request")
def rule(request: HttpRequest, number: str) -> HttpResponse:
    """A rule's page or, for the popover, the rule alone."""
    canonical = rule_number(number)
    if canonical and canonical != number:
        return redirect("reference:rule", canonical, permanent=True)
    passage = book.look_up(canonical) if canonical else None
    parts = book.parts(passage) if passage else []
    context: dict[str, object] = {"number": canonical, "passage": passage, "parts": parts}
    status = 200 if passage else 404
    if passage:
        context["newer"] = notices.newer_wording(passage, parts)
        context["renumbered"] = notices.renumbered(passage)
    if "HX-Request" in request.headers:
        return render(request, "reference/popover.html", context, status=status)
    if passage:
        numbers = [each.number for each in (passage, *parts)]
        found = find_questions.send(sender=None, request=request, numbers=numbers)
        context["questions"] = [question for _, questions in found for question in questions or ()]
        context["above"] = book.context_of(passage)
        context["previous"], context["following"] = book.neighbours(passage)
    return render(request, "reference/rule.html", context, status=status)
