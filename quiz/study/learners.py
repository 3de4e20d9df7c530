"""Who is studying: an account, or a guest known only by a cookie.

The cookie is set with the question, before anything is stored. So looking costs no row, and an
answer whose reply is lost on the way back is still the same guest's when they send it again.
"""

from datetime import timedelta
from typing import NamedTuple
from uuid import UUID, uuid4

from django.conf import settings
from django.http import HttpRequest, HttpResponse

COOKIE = "guest"
_KEPT_FOR = timedelta(days=365)


class Learner(NamedTuple):
    user_id: int | None = None
    guest: UUID | None = None


def guest_of(request: HttpRequest) -> UUID | None:
    try:
        return UUID(request.COOKIES.get(COOKIE, ""))
    except ValueError:
        return None


def learner_of(request: HttpRequest) -> Learner:
    if request.user.is_authenticated:
        return Learner(user_id=request.user.pk)
    return Learner(guest=guest_of(request) or uuid4())


def remember(learner: Learner, response: HttpResponse) -> HttpResponse:
    if learner.guest:
        secure = settings.SESSION_COOKIE_SECURE
        response.set_cookie(
            COOKIE, learner.guest.hex, _KEPT_FOR, secure=secure, httponly=True, samesite="Lax"
        )
    return response
