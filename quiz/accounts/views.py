from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_safe

from quiz.accounts.download import everything_of
from quiz.accounts.forms import ConfirmForm, LoginForm, NewPasswordForm, SignUpForm
from quiz.accounts.guessing import remember_browser
from quiz.accounts.models import User
from quiz.accounts.recovery import issue_code
from quiz.accounts.zones import in_own_zone
from quiz.common.throttles import DOWNLOADS, SIGN_UPS


class LogIn(LoginView):
    template_name = "accounts/login.html"
    form_class = LoginForm
    http_method_names = ["get", "head", "post"]

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        return remember_browser(super().form_valid(form), form.get_user().get_username())


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters()
@never_cache
def sign_up(request: HttpRequest) -> HttpResponse:
    """Logging in gives the session a new key but keeps its data, for `user_logged_in` to use."""
    onward = _onward(request)
    if request.user.is_authenticated:
        return redirect(onward)
    form = SignUpForm(request.POST if request.method == "POST" else None)
    if user := register(request, form):
        messages.success(request, f"Welcome, {user.username}. Your account is ready.")
        return remember_browser(redirect(onward), user.username)
    return render(request, "accounts/sign_up.html", {"form": form, "next": onward})


def register(request: HttpRequest, form: SignUpForm) -> User | None:
    """Make the account and log in to it. If None, the form says why."""
    if not form.is_valid():
        return None
    SIGN_UPS.spend(request)
    user: User = form.save(commit=False)  # hashing is slow, so it stays outside the transaction
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError:
        form.add_error("username", "That username has just been taken.")
        return None
    login(request, user, settings.AUTHENTICATION_BACKENDS[0])
    issue_code(request, user)
    return user


@require_safe
@login_required
@never_cache
@in_own_zone
def account(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/account.html")


@require_safe
@login_required
@never_cache
def download(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    DOWNLOADS.note(request)
    return JsonResponse(
        everything_of(request.user),
        json_dumps_params={"indent": 1, "ensure_ascii": False},
        headers={"Content-Disposition": 'attachment; filename="fizzle-data.json"'},
    )


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters()
@login_required
@never_cache
def change_password(request: HttpRequest) -> HttpResponse:
    confirm = ConfirmForm(request)
    form = NewPasswordForm(request.user, request.POST if confirm.is_bound else None)
    if confirm.is_valid() and form.is_valid():
        update_session_auth_hash(request, form.save())
        messages.success(request, "Your password is changed, and other devices are logged out.")
        return redirect("accounts:account")
    return render(request, "accounts/password.html", {"confirm": confirm, "form": form})


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters()
@login_required
@never_cache
def delete(request: HttpRequest) -> HttpResponse:
    form = ConfirmForm(request)
    if not form.is_valid():
        return render(request, "accounts/delete.html", {"form": form})
    request.user.delete()
    logout(request)
    messages.success(request, "Your account is deleted.")
    return redirect("/")


def _onward(request: HttpRequest) -> str:
    wanted = request.POST.get("next") or request.GET.get("next", "")
    ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
    return wanted if ours else "/"
