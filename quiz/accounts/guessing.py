"""Slowing password guessers down, without giving them a way to lock an account's owner out.

A browser that has logged in to an account before carries a signed cookie, and has an allowance
that nobody else can use up.
"""

from datetime import timedelta
from secrets import token_hex

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from quiz.common.tallies import Allowance
from quiz.common.throttles import Attempt, address_of

_COOKIE = "known"
_KEPT_FOR = timedelta(days=365)
_WHAT = "wrong passwords"


def guess_at(request: HttpRequest, username: str) -> Attempt:
    """Counted as wrong until it has `succeeded()`. Raises Throttled."""
    if browser := request.get_signed_cookie(_COOKIE, None, _salt(username), _KEPT_FOR):
        return Attempt([Allowance.of(_WHAT, f"browser {browser}", 10, minutes=15)])
    address, name = address_of(request), username.casefold()
    return Attempt(
        [
            Allowance.of(_WHAT, f"address {address}", 500, minutes=15),
            Allowance.of(_WHAT, f"pair {address} {name}", 10, minutes=15),
            Allowance.of(_WHAT, f"name {name}", 100, minutes=60),
        ]
    )


def remember_browser(response: HttpResponse, username: str) -> HttpResponse:
    response.set_signed_cookie(
        _COOKIE,
        token_hex(16),
        _salt(username),
        max_age=_KEPT_FOR,
        path="/accounts/",
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def _salt(username: str) -> str:
    return f"{__name__} {username}"
