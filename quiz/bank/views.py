from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from quiz.bank.selfcheck import check
from quiz.reference.wording import EditionNotLoaded


@require_safe
def selfcheck(request: HttpRequest) -> HttpResponse:
    try:
        report = check(request.GET.get("edition"))
    except EditionNotLoaded as error:
        return render(request, "bank/selfcheck.html", {"error": error}, status=404)
    return render(request, "bank/selfcheck.html", {"report": report, "data_level": report.level})
