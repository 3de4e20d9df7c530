"""POST /api/v1/rulings. It stores nothing and uses no account, so it needs no CSRF token."""

import logging

from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt

from quiz.common.throttles import Throttled, metered
from quiz.site.rulings import reply_to

LARGEST_REQUEST = 1_000_000  # bytes

logger = logging.getLogger(__name__)


@csrf_exempt
def rulings(request: HttpRequest) -> JsonResponse:
    if request.method != "POST":
        response = _refuse(405, 'POST a JSON object with "record", "ask" and "object".')
        response["Allow"] = "POST"
        return response
    length = request.headers.get("Content-Length") or ""
    if not length.isdecimal():
        return _refuse(411, "The request needs a body and a Content-Length header.")
    if int(length) > LARGEST_REQUEST:
        return _refuse(413, f"A request may have at most {LARGEST_REQUEST:,} bytes.")
    try:
        return _rule(request)
    except Throttled:
        raise
    except DatabaseError:
        logger.exception("A ruling failed")
        return _refuse(503, "Fizzle can't use its database just now. Try again later.")
    except Exception:
        logger.exception("A ruling failed")
        return _refuse(500, "Fizzle failed on this request. The server's log has the details.")


@metered
def _rule(request: HttpRequest) -> JsonResponse:
    reply = reply_to(request.body)
    return JsonResponse(reply, status=400 if "error" in reply else 200)


def _refuse(status: int, message: str) -> JsonResponse:
    return JsonResponse({"error": message}, status=status)
