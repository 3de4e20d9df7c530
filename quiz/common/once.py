"""A form that is sent twice is carried out once, and both requests get the same reply.

A page's `{% csrf_token %}` differs each time that it is drawn, so the token, the address and what
was typed identify one sending. The first request takes out a `Receipt` for it, and leaves its
redirect there. A repeat, on any worker, waits for that and is given it, cookies and all: the
browser has probably abandoned the first. Any other reply made nothing, so a repeat runs afresh.
"""

import time
from base64 import urlsafe_b64encode
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from hashlib import file_digest
from typing import Any, TypeVar

import msgspec
from cryptography.fernet import Fernet
from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from quiz.common.middleware import Handler
from quiz.common.models import Receipt

_View = TypeVar("_View", bound=Callable[..., Any])

_COOKIE = "receipt"  # the last whose reply this browser got
_KEPT_FOR = timedelta(minutes=10)
_LONGEST_WORK = timedelta(seconds=90)  # by then, the first request's worker has died
_PAUSE = 0.05  # seconds


def repeatable(view: _View) -> _View:
    """For a busy view to which a repeat does no harm: it is spared the receipt's two writes."""
    vars(view)["is_repeatable"] = lambda request: True
    return view


def repeatable_by_htmx(view: _View) -> _View:
    """Likewise, for a view whose buttons need a receipt but whose autosave doesn't."""
    vars(view)["is_repeatable"] = lambda request: "HX-Request" in request.headers
    return view


class _Reply(msgspec.Struct):
    status: int
    location: str
    cookies: list[str]
    browsers: list[str]  # the sender's CSRF cookie, before and after: logging in replaces it

    def response(self) -> HttpResponse:
        response = HttpResponseRedirect(self.location, status=self.status)
        for cookie in self.cookies:
            response.cookies.load(cookie)
        return response


@dataclass
class _Sending:
    key: str
    seal: Fernet  # a reply can hold a session and a recovery code, so only a repeat can read it
    browser: str
    is_first: bool = False
    reply: _Reply | None = None

    @classmethod
    def of(cls, request: HttpRequest, browser: str) -> "_Sending":
        files = [
            (field, file.name, _digest(file))
            for field, uploads in request.FILES.lists()
            for file in uploads
        ]
        sent = ascii((request.get_full_path(), sorted(request.POST.lists()), files))
        secret = salted_hmac(__name__, sent, algorithm="sha512").digest()
        return cls(secret[:32].hex(), Fernet(urlsafe_b64encode(secret[32:])), browser)

    def wait_for_turn(self, earlier: str) -> None:
        """Until this is the first, or the first has its reply."""
        while True:
            now = timezone.now()
            found = Receipt.objects.filter(key=self.key, until__gt=now).first()
            if found and found.reply:
                reply = msgspec.json.decode(self.seal.decrypt(found.reply), type=_Reply)
                # This comes before the CSRF check, so it makes its own.
                if any(constant_time_compare(each, self.browser) for each in reply.browsers):
                    self.reply = reply
                return
            if found:
                time.sleep(_PAUSE)
                continue
            try:
                with transaction.atomic():
                    # A browser that had its reply and went on may mean to do that thing again.
                    done_with = Q(key=earlier) & ~Q(key=self.key)
                    Receipt.objects.filter(done_with | Q(until__lte=now)).delete()
                    Receipt.objects.create(key=self.key, until=now + _LONGEST_WORK)
            except IntegrityError:
                continue
            self.is_first = True
            return

    def finish(self, response: HttpResponse) -> None:
        receipt = Receipt.objects.filter(key=self.key)
        if "Location" not in response:
            receipt.delete()
            return
        secure = settings.SESSION_COOKIE_SECURE
        response.set_cookie(
            _COOKIE, self.key, _KEPT_FOR, secure=secure, httponly=True, samesite="Lax"
        )
        renewed = response.cookies.get(settings.CSRF_COOKIE_NAME)
        reply = _Reply(
            response.status_code,
            response["Location"],
            [cookie.OutputString() for cookie in response.cookies.values()],
            [self.browser, renewed.value] if renewed else [self.browser],
        )
        sealed = self.seal.encrypt(msgspec.json.encode(reply)).decode()
        receipt.update(reply=sealed, until=timezone.now() + _KEPT_FOR)


def _digest(file: Any) -> str:
    digest = file_digest(file.file, "sha256").hexdigest()
    file.seek(0)
    return digest


class OnceMiddleware:
    """It stands before all that set cookies."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        sending: _Sending | None = vars(request).get("sending")
        if sending and sending.is_first:
            sending.finish(response)
        elif sending and sending.reply:
            response.cookies = sending.reply.response().cookies
        return response

    def process_view(self, request: HttpRequest, view: Any, *args: Any) -> HttpResponse | None:
        browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
        if request.method != "POST" or not browser or getattr(view, "csrf_exempt", False):
            return None
        if hasattr(view, "is_repeatable") and view.is_repeatable(request):
            return None
        if "csrfmiddlewaretoken" not in request.POST:
            return None
        sending = vars(request)["sending"] = _Sending.of(request, browser)
        sending.wait_for_turn(request.COOKIES.get(_COOKIE, ""))
        return sending.reply.response() if sending.reply else None
