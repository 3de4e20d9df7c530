from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from quiz.common.throttles import metered
from quiz.lookup import finding, reading
from quiz.reference.cards import card_source
from quiz.reference.levels import data_level
from quiz.reference.models import CardRuling
from quiz.reference.searching import LONGEST_QUERY, Search
from rules.comprehensive import rule_number


@require_safe
@metered
def search(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("q", "").strip()[:LONGEST_QUERY]
    if number := rule_number(typed):
        return redirect("reference:rule", number)
    level, cards = data_level(), card_source()
    context: dict[str, object] = {"data_level": level, "typed": typed}
    if typed:
        context["found"] = finding.everything(Search.of(typed), level, cards)
    return render(request, "lookup/search.html", context)


@require_safe
@metered
def card(request: HttpRequest, name: str) -> HttpResponse:
    cards = card_source()
    found = cards.get(name)
    context: dict[str, object] = {"data_level": data_level(), "card": found}
    if found is None:
        typed = name[:LONGEST_QUERY]
        context |= {"typed": typed, "names": finding.card_names(Search.of(typed), cards)[:5]}
        return render(request, "lookup/no_card.html", context, status=404)
    if found.name != name:
        return redirect("lookup:card", found.name)
    context["readings"] = [(face, reading.of(face)) for face in found.faces]
    context["questions"] = finding.questions_with(found)
    context["rulings"] = CardRuling.objects.on(found)
    context["any_rulings"] = CardRuling.objects.exists()
    return render(request, "lookup/card.html", context)
