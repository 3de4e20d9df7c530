from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from quiz.reference import book
from quiz.reference.levels import data_level
from quiz.reference.signals import find_questions
from rules.comprehensive import rule_number


@require_safe
def contents(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("number", "")
    if number := rule_number(typed):
        return redirect("reference:rule", number)
    level = data_level()
    passages = book.outline(level.edition) if level.edition else book.built_in()
    context = {"data_level": level, "passages": passages, "typed": typed}
    return render(request, "reference/contents.html", context)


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
    if "HX-Request" in request.headers:
        return render(request, "reference/popover.html", context, status=status)
    if passage:
        numbers = [each.number for each in (passage, *parts)]
        found = find_questions.send(sender=None, request=request, numbers=numbers)
        context["questions"] = [question for _, questions in found for question in questions or ()]
        context["above"] = book.context_of(passage)
        context["previous"], context["following"] = book.neighbours(passage)
    return render(request, "reference/rule.html", context, status=status)
