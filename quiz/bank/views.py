from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from quiz.bank.impact import impact_of
from quiz.bank.selfcheck import check
from quiz.common.throttles import metered
from quiz.reference.levels import data_level
from quiz.reference.wording import EditionNotLoaded, loaded_edition

_CHANGES_A_PAGE = 30


@require_safe
@metered
def selfcheck(request: HttpRequest) -> HttpResponse:
    try:
        report = check(request.GET.get("edition"))
    except EditionNotLoaded as error:
        return render(request, "bank/selfcheck.html", {"error": error}, status=404)
    return render(request, "bank/selfcheck.html", {"report": report, "data_level": report.level})


@require_safe
@metered
def changes(request: HttpRequest) -> HttpResponse:
    """What an edition changes: the one asked for, or else the newest but the reference."""
    level = data_level()
    context: dict[str, object] = {"data_level": level}
    if wanted := request.GET.get("edition") or next(iter(level.other_editions), None):
        try:
            edition = loaded_edition(wanted)
        except EditionNotLoaded as error:
            return render(request, "bank/changes.html", context | {"error": error}, status=404)
        impact = impact_of(edition, check().findings)
        listed: list[object] = [
            *({"change": change, "citers": citers} for change, citers in impact.cited),
            *({"mismatch": each, "citers": each.citers} for each in impact.mismatches),
            *({"change": change} for change in impact.uncited),
        ]
        page = Paginator(listed, _CHANGES_A_PAGE).get_page(request.GET.get("page"))
        context |= {"impact": impact, "page": page}
    return render(request, "bank/changes.html", context)
