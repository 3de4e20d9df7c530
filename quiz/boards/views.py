from urllib.parse import urlencode, urlsplit

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST


@require_POST
def step(request: HttpRequest) -> HttpResponse:
    """Without JavaScript, carries a form's picks to another stop of its board."""
    address, name = request.POST.get("board-step", ""), request.GET.get("field", "")
    if not address.startswith("/") or not url_has_allowed_host_and_scheme(address, None):
        raise BadRequest("That isn't a page of this site.")
    parts = urlsplit(address)
    picks = urlencode([(name, value) for value in request.POST.getlist(name)])
    return redirect(parts._replace(query="&".join(filter(None, (parts.query, picks)))).geturl())
