from django.contrib import messages
from django.contrib.auth import login
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from quiz.accounts.forms import SignUpForm


@sensitive_post_parameters()
@never_cache
def sign_up(request: HttpRequest) -> HttpResponse:
    """Logging in gives the session a new key but keeps its data, for `user_logged_in` to use."""
    onward = _onward(request)
    if request.user.is_authenticated:
        return redirect(onward)
    form = SignUpForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        user = form.save(commit=False)  # hashing is slow, so it stays outside the transaction
        try:
            with transaction.atomic():
                user.save()
        except IntegrityError:
            form.add_error("username", "That username has just been taken.")
        else:
            login(request, user)
            messages.success(request, f"Welcome, {user.username}. Your account is ready.")
            return redirect(onward)
    return render(request, "accounts/sign_up.html", {"form": form, "next": onward})


def _onward(request: HttpRequest) -> str:
    wanted = request.POST.get("next") or request.GET.get("next", "")
    ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
    return wanted if ours else "/"
