from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from quiz.accounts.forms import LoginForm, SignUpForm
from quiz.accounts.guessing import remember_browser
from quiz.site.throttles import SIGN_UPS


class LogIn(LoginView):
    template_name = "accounts/login.html"
    form_class = LoginForm

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        return remember_browser(super().form_valid(form), form.get_user().get_username())


@sensitive_post_parameters()
@never_cache
def sign_up(request: HttpRequest) -> HttpResponse:
    """Logging in gives the session a new key but keeps its data, for `user_logged_in` to use."""
    onward = _onward(request)
    if request.user.is_authenticated:
        return redirect(onward)
    form = SignUpForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        SIGN_UPS.spend(request)
        user = form.save(commit=False)  # hashing is slow, so it stays outside the transaction
        try:
            with transaction.atomic():
                user.save()
        except IntegrityError:
            form.add_error("username", "That username has just been taken.")
        else:
            login(request, user)
            messages.success(request, f"Welcome, {user.username}. Your account is ready.")
            return remember_browser(redirect(onward), user.username)
    return render(request, "accounts/sign_up.html", {"form": form, "next": onward})


def _onward(request: HttpRequest) -> str:
    wanted = request.POST.get("next") or request.GET.get("next", "")
    ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
    return wanted if ours else "/"
