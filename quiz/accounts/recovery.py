"""Getting back into an account that has no email: by its code, or by the operator's link."""

from hashlib import sha256
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.contrib.auth.tokens import default_token_generator
from django.contrib.auth.views import PasswordResetConfirmView
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.utils.http import urlsafe_base64_encode
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from quiz.accounts import codes
from quiz.accounts.forms import ConfirmForm, NewPasswordForm
from quiz.accounts.guessing import remember_browser
from quiz.accounts.models import RecoveryCode, User
from quiz.common.throttles import GUESSES

_LENGTH = 16  # 78 bits, too many to search for, so a quick hash will do


def issue_code(request: HttpRequest, user: User) -> None:
    """Replace the account's code, and show the new one once, on the next page."""
    code = codes.draw(_LENGTH)
    RecoveryCode.objects.update_or_create(user=user, defaults={"digest": _digest(code)})
    notice = render_to_string("accounts/recovery_notice.html", {"code": codes.printed(code)})
    messages.warning(request, notice)


def one_time_path(user: User) -> str:
    """It stops working when the password changes, when the user logs in, or in three days."""
    id_ = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("accounts:reset", args=[id_, default_token_generator.make_token(user)])


def _digest(typed: str) -> str:
    return sha256(codes.as_typed(typed).encode()).hexdigest()


class CodeForm(forms.Form):
    username = forms.CharField(
        max_length=150,
        widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "none"}),
    )
    code = forms.CharField(
        label="Recovery code",
        max_length=60,
        help_text="You were shown it when you signed up.",
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "characters"}),
    )

    def held(self, request: HttpRequest) -> RecoveryCode | None:
        """The account's code, if that is what was typed."""
        if not self.is_valid():
            return None
        attempt = GUESSES.spend(request)
        found = RecoveryCode.objects.filter(
            user__username__iexact=self.cleaned_data["username"],
            user__is_active=True,
            digest=_digest(self.cleaned_data["code"]),
        ).first()
        if found:
            attempt.succeeded()
        else:
            self.add_error("code", "That isn’t the recovery code of that account.")
        return found


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters()
@never_cache
def recover(request: HttpRequest) -> HttpResponse:
    sent = request.POST if request.method == "POST" else None
    proof = CodeForm(sent)
    code = proof.held(request)
    form = NewPasswordForm(code.user if code else User(), sent)
    if code and form.is_valid():
        user = form.save(commit=False)
        with transaction.atomic():
            # Of two requests that race with one code, only one deletes it.
            if not RecoveryCode.objects.filter(user=user, digest=code.digest).delete()[0]:
                return redirect("accounts:recover")
            user.save(update_fields=["password"])
        return _welcome_back(request, user)
    return render(request, "accounts/recover.html", {"proof": proof, "form": form})


@method_decorator(require_http_methods(["GET", "HEAD", "POST"]), name="dispatch")
class Reset(PasswordResetConfirmView):
    """Where the operator's link leads."""

    template_name = "accounts/reset.html"
    form_class = NewPasswordForm

    def form_valid(self, form: Any) -> HttpResponse:
        return _welcome_back(self.request, form.save())


def _welcome_back(request: HttpRequest, user: User) -> HttpResponse:
    login(request, user, settings.AUTHENTICATION_BACKENDS[0])
    messages.success(request, "Your password is changed, and other devices are logged out.")
    issue_code(request, user)
    return remember_browser(redirect("accounts:account"), user.username)


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters()
@login_required
@never_cache
def replace_code(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    form = ConfirmForm(request)
    if not form.is_valid():
        return render(request, "accounts/recovery_code.html", {"form": form})
    issue_code(request, request.user)
    return redirect("accounts:account")
