"""A page that was drawn before a log-out or a log-in in another tab.

Its scripts say whom it was drawn for (tabs.js). If that is no longer who is here, they get a
sentence to show over the page, which keeps what was typed, and not a page to swap into it.
"""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import resolve_url
from django.utils.deprecation import MiddlewareMixin

from quiz.common.middleware import refusal


class OtherTabsMiddleware(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: object, *args: object
    ) -> HttpResponse | None:
        """What one person began is never saved as another's, or as a guest's."""
        if request.method == "POST" and not hasattr(view, "csrf_exempt") and _has_left(request):
            return _refused(request)
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if "HX-Request" not in request.headers:
            return response
        to_log_in = response.get("Location", "").startswith(f"{resolve_url(settings.LOGIN_URL)}?")
        if to_log_in or (response.status_code in (403, 404) and _has_left(request)):
            return _refused(request)
        return response


def _has_left(request: HttpRequest) -> bool:
    """A guest's page names nobody, since their work goes with them when they log in."""
    drawn_for = request.headers.get("Drawn-For") or request.POST.get("drawn-for")
    return bool(drawn_for) and hasattr(request, "user") and drawn_for != str(request.user.pk)


def _refused(request: HttpRequest) -> HttpResponse:
    title, how = "You have been logged out", "Log in again"
    if request.user.is_authenticated:
        title, how = f"You are now logged in as {request.user}", "Log in as you were before"
    message = f"{how}, in another tab, and then carry on here."
    response = refusal(request, 403, title, message)
    response["Log-In-At"] = resolve_url(settings.LOGIN_URL)
    return response
