"""A visitor's time zone: the one chosen for their account, or else the one their browser names."""

from collections.abc import Callable
from functools import cache, wraps
from zoneinfo import ZoneInfo, available_timezones

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from quiz.accounts.models import User

COOKIE = "zone"  # set by accounts/zones.js


@cache
def _names() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})


def zone_choices() -> list[tuple[str, str]]:
    return [(name, name.replace("_", " ")) for name in sorted(_names())]


def zone_of(request: HttpRequest) -> ZoneInfo:
    wanted = (getattr(request.user, "time_zone", ""), request.COOKIES.get(COOKIE))
    return ZoneInfo(next((name for name in wanted if name and name in _names()), "UTC"))


def in_own_zone(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Makes "today", and the dates on the page, the visitor's."""

    @wraps(view)
    def zoned(request: HttpRequest, *args: object, **kwargs: object) -> HttpResponse:
        with timezone.override(zone_of(request)):
            return view(request, *args, **kwargs)

    return zoned


class ZoneForm(forms.Form):
    time_zone = forms.ChoiceField(
        required=False, choices=lambda: [("", "Whatever my device uses"), *zone_choices()]
    )


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def choose(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    sent = request.POST if request.method == "POST" else None
    form = ZoneForm(sent, initial={"time_zone": request.user.time_zone})
    if not form.is_valid():
        return render(request, "accounts/time_zone.html", {"form": form})
    User.objects.filter(pk=request.user.pk).update(**form.cleaned_data)
    messages.success(request, "Your time zone is saved.")
    return redirect("accounts:account")
