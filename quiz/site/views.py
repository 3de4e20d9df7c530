from django.core.exceptions import DisallowedHost
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from quiz.common import database
from quiz.common.tallies import Allowance
from quiz.site.models import Setup


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """Whether this process can read its database and write to it. It waits for no writer."""
    fault = "database unavailable"
    try:
        Setup.objects.exists()
        fault = "database can't be written"
        with database.unless_busy():
            Allowance.of("health checks", "site", most=10**9, minutes=60).take()
    except DatabaseError:
        return HttpResponse(f"{fault}\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    # Rendered without the request, which may have been refused before it had a session.
    context = {"unknown_host": isinstance(exception, DisallowedHost)}
    return HttpResponseBadRequest(render_to_string("400.html", context))
