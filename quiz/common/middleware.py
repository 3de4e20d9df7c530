"""What is true of every request and every page."""

import logging
from collections.abc import Callable

from django.conf import settings
from django.db import DataError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

Handler = Callable[[HttpRequest], HttpResponse]

logger = logging.getLogger(__name__)

# Nothing inline and nothing from elsewhere, so users' text can't run even if it escapes escaping.
POLICY = "; ".join(
    [
        "default-src 'none'",
        "script-src 'self'",
        "style-src 'self'",
        "img-src 'self'",
        "connect-src 'self'",
        "form-action 'self'",
        "base-uri 'none'",
        "frame-ancestors 'none'",
    ]
)


def content_security_policy(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response["Content-Security-Policy"] = POLICY
        return response

    return middleware


def refuse_the_unreasonable(get_response: Handler) -> Handler:
    """Before anything reads the request: Django would spool an upload of any size to disk."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length, most = request.headers.get("Content-Length", ""), settings.LARGEST_UPLOAD
        if length.isdecimal() and (len(length) > 20 or int(length) > most):
            message = f"This site takes at most {most // 10**6} MB at a time."
            return refusal(request, 413, "That is too large", message)
        # Django would take its body for an empty one.
        if not length and "Transfer-Encoding" in request.headers:
            return refusal(request, 411, "That has no length", "Send a Content-Length header.")
        # PostgreSQL can't so much as look for this character.
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            message = "It has a null character in it. Check the link that you followed."
            return refusal(request, 400, "That address is damaged", message)
        return get_response(request)

    return middleware


class UnstorableMiddleware(MiddlewareMixin):
    """Whichever field it came in, a value that PostgreSQL won't hold is bad input."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, DataError):
            return None
        logger.error("%s sent what can't be stored: %r", request.path, exception)
        message = "It has a null character in it, or something too long."
        return refusal(request, 400, "That can’t be stored", message)


def refusal(request: HttpRequest, status: int, title: str, message: str) -> HttpResponse:
    """A page for people, JSON for programs, or a sentence for refusals.js to show in place."""
    if request.path.startswith("/api/"):
        return JsonResponse({"error": f"{title}. {message}"}, status=status)
    if "HX-Request" in request.headers:
        return HttpResponse(f"{title}. {message}", "text/plain; charset=utf-8", status)
    known = request if hasattr(request, "user") else None
    page = render_to_string("site/refusal.html", {"title": title, "message": message}, known)
    return HttpResponse(page, status=status)
