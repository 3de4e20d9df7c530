"""Limits on how often a visitor may do something. The database counts, so all servers agree.

    @throttled(UPLOADS)                 counts a view's POSTs
    @metered                            counts the processor time that a view takes
    attempt = GUESSES.spend(request)    counts one, unless attempt.succeeded() follows

Going over raises Throttled, which the middleware answers with status 429.

An account has its own allowance. A guest's browser has one too, within a far larger one for its
network address, so a class on one wifi isn't held up by its size or by one impatient member.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import wraps
from ipaddress import IPv6Address, ip_address, ip_network
from math import ceil
from typing import Any, TypeVar, cast

from django.conf import settings
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin

from quiz.site.middleware import refusal
from quiz.site.models import Tally

_View = TypeVar("_View", bound=Callable[..., Any])


class Throttled(Exception):
    def __init__(self, what: str, until: datetime) -> None:
        self.seconds = max(1, ceil((until - timezone.now()).total_seconds()))
        minutes = ceil(self.seconds / 60)
        wait = f"{minutes} minutes" if minutes > 1 else "a minute"
        super().__init__(f"There have been too many {what}. Try again in {wait}.")


@dataclass(frozen=True, slots=True)
class Allowance:
    """What one visitor, address or account may use until the clock next passes a period's end."""

    what: str
    key: str
    most: int
    until: datetime

    @classmethod
    def of(cls, what: str, who: str, most: int, minutes: int) -> "Allowance":
        period = timedelta(minutes=minutes)
        start = datetime(2000, 1, 1, tzinfo=UTC)
        until = start + ((timezone.now() - start) // period + 1) * period
        # Hashed, so that no address or mistyped password is stored.
        key = salted_hmac(__name__, ascii((what, who, minutes, until)), algorithm="sha256")
        return cls(what, key.hexdigest(), most, until)

    def take(self) -> bool:
        """One statement both checks and counts, so requests that race can't overdraw it."""
        left = Tally.objects.filter(key=self.key, used__lt=self.most)
        if left.update(used=F("used") + 1):
            return True
        Tally.objects.bulk_create([Tally(self.key, 0, self.until)], ignore_conflicts=True)
        return bool(left.update(used=F("used") + 1))

    def adjust(self, amount: int) -> None:
        Tally.objects.filter(key=self.key).update(used=F("used") + amount)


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

    def cost(self, amount: int) -> None:
        for allowance in self.allowances if amount != 1 else ():
            allowance.adjust(amount - 1)

    def succeeded(self) -> None:
        self.cost(0)


@dataclass(frozen=True, slots=True)
class Limit:
    what: str  # completes "There have been too many ..."
    each: int  # for an account, or a guest's browser
    address: int  # for all the guests at one network address
    minutes: int

    def spend(self, request: HttpRequest) -> Attempt:
        """Call it outside a transaction, whose rollback would undo the count."""
        if request.user.is_authenticated:
            shares = {f"account {request.user.pk}": self.each}
        else:
            shares = {f"address {address_of(request)}": self.address}
            if browser := request.COOKIES.get(settings.CSRF_COOKIE_NAME):
                shares[f"browser {browser}"] = self.each
        return Attempt([Allowance.of(self.what, *share, self.minutes) for share in shares.items()])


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
        with _stopwatch(MILLISECONDS.spend(request)):
            return view(request, *args, **kwargs)

    return cast(_View, timed)


@contextmanager
def _stopwatch(attempt: Attempt) -> Iterator[None]:
    start = time.thread_time()
    try:
        yield
    finally:
        attempt.cost(ceil((time.thread_time() - start) * 1000))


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
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, Throttled):
            return None
        response = refusal(request, 429, "Please wait a little", str(exception))
        response["Retry-After"] = exception.seconds
        return response
