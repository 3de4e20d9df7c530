"""Limits on how often a visitor may do something.

    @throttled(UPLOADS)                 counts a view's POSTs
    @metered                            counts the processor time that a view takes
    attempt = GUESSES.spend(request)    counts one, unless attempt.succeeded() follows

Going over raises Throttled, which the middleware answers with status 429.

An account has its own allowance. A guest's browser has one too, within a far larger one for its
network address, so a class on one wifi isn't held up by its size or by one impatient member.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import wraps
from ipaddress import IPv6Address, ip_address, ip_network
from math import ceil
from secrets import token_hex
from typing import Any, TypeVar, cast

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from quiz.common.middleware import refusal
from quiz.common.tallies import Allowance, unsaved, used_up

_COOKIE = "browser"  # not the CSRF cookie, which logging in replaces
_KEPT_FOR = timedelta(days=1)

_View = TypeVar("_View", bound=Callable[..., Any])


class Throttled(Exception):
    def __init__(self, what: str, until: datetime) -> None:
        self.seconds = max(1, ceil((until - timezone.now()).total_seconds()))
        minutes = ceil(self.seconds / 60)
        wait = f"{minutes} minutes" if minutes > 1 else "a minute"
        super().__init__(f"There have been too many {what}. Try again in {wait}.")


@dataclass
class Attempt:
    """One taken from each of some allowances, or Throttled and none taken."""

    allowances: list[Allowance]

    def __post_init__(self) -> None:
        for index, allowance in enumerate(self.allowances):
            if not allowance.take():
                for taken in self.allowances[:index]:
                    taken.adjust(-1)
                raise Throttled(allowance.what, allowance.until)

    def succeeded(self) -> None:
        for allowance in self.allowances:
            allowance.adjust(-1)


@dataclass(frozen=True, slots=True)
class Limit:
    what: str  # completes "There have been too many ..."
    each: int  # for an account, or a guest's browser
    address: int  # for all the guests at one network address
    minutes: int

    def spend(self, request: HttpRequest) -> Attempt:
        """Call it outside a transaction, whose rollback would undo the count."""
        return Attempt(self._allowances(request, _browser_of(request)))

    def check(self, request: HttpRequest) -> list[Allowance]:
        """Raises Throttled if nothing is left. It only reads, so it never waits for a writer."""
        # A new browser has used nothing, and a program would be a new one every time.
        browser = _browser_of(request)
        allowances = self._allowances(request, browser if _COOKIE in request.COOKIES else None)
        if spent := used_up(allowances):
            raise Throttled(spent.what, spent.until)
        return allowances

    def note(self, request: HttpRequest) -> None:
        """`spend`, for a page that only reads. Other workers learn of it in a few seconds."""
        unsaved.add(self.check(request), 1)

    def spend_on(self, request: HttpRequest, thing: str) -> None:
        """`spend`, unless this address has lately paid for that very thing."""
        if Allowance.of(self.what, f"{address_of(request)} on {thing}", 1, self.minutes).take():
            self.spend(request)

    def _allowances(self, request: HttpRequest, browser: str | None) -> list[Allowance]:
        if request.user.is_authenticated:
            shares = {f"account {request.user.pk}": self.each}
        else:
            shares = {f"address {address_of(request)}": self.address}
            if browser:
                shares[f"browser {browser}"] = self.each
        return [Allowance.of(self.what, *share, self.minutes) for share in shares.items()]


SIGN_UPS = Limit("new accounts from here", each=10, address=500, minutes=60)
GUESSES = Limit("wrong codes or passwords", each=10, address=300, minutes=15)
GUEST_ANSWERS = Limit("answers without an account", each=600, address=10_000, minutes=60)
SAVES = Limit("things saved", each=120, address=1_000, minutes=60)
UPLOADS = Limit("uploads", each=30, address=120, minutes=60)
DOWNLOADS = Limit("downloads", each=10, address=10, minutes=60)
MILLISECONDS = Limit("rulings asked for", each=120_000, address=300_000, minutes=10)


def throttled(limit: Limit, *, guests_only: bool = False) -> Callable[[_View], _View]:
    def decorate(view: _View) -> _View:
        @wraps(view)
        def counted(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            if request.method == "POST" and not (guests_only and request.user.is_authenticated):
                limit.spend(request)
            return view(request, *args, **kwargs)

        return cast(_View, counted)

    return decorate


def metered(view: _View) -> _View:
    """For a view that computes on a visitor's own input, where one request may cost a thousand."""

    @wraps(view)
    def timed(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        allowances, start = MILLISECONDS.check(request), time.thread_time()
        try:
            return view(request, *args, **kwargs)
        finally:
            unsaved.add(allowances, ceil((time.thread_time() - start) * 1000))

    return cast(_View, timed)


def _browser_of(request: HttpRequest) -> str | None:
    """The middleware gives a guest who had no name this new one."""
    if request.user.is_authenticated:
        return None
    return request.COOKIES.get(_COOKIE) or str(vars(request).setdefault(_COOKIE, token_hex(16)))


def address_of(request: HttpRequest) -> str:
    """Only our own proxy is believed, and it writes last. A home has a whole /64 of IPv6."""
    claimed = request.META.get("REMOTE_ADDR", "")
    if settings.PUBLIC_URL:
        claimed = request.headers.get("X-Forwarded-For", claimed).rpartition(",")[2]
    try:
        address = ip_address(claimed.strip())
    except ValueError:
        return "unknown"
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return str(address)


class ThrottledMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if (browser := vars(request).get(_COOKIE)) and not request.path.startswith("/api/"):
            secure = settings.SESSION_COOKIE_SECURE
            response.set_cookie(
                _COOKIE, browser, _KEPT_FOR, secure=secure, httponly=True, samesite="Lax"
            )
        return response

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, Throttled):
            return None
        response = refusal(request, 429, "Please wait a little", str(exception))
        response["Retry-After"] = exception.seconds
        return response
