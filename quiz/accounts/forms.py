from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, SetPasswordForm, UserCreationForm
from django.http import HttpRequest

from quiz.accounts.guessing import guess_at
from quiz.accounts.models import User

_PASSWORD_HELP = "At least 8 characters, and not a common password."


class SignUpForm(UserCreationForm):  # type: ignore[type-arg]
    class Meta(UserCreationForm.Meta):
        model = User
        help_texts = {"username": "Letters, digits and @ . + - _, with no spaces."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = _PASSWORD_HELP
        self.fields["password2"].label = "Password again"
        self.fields["password2"].help_text = ""


class LoginForm(AuthenticationForm):
    def clean_username(self) -> str:
        return User.name_meant_by(self.cleaned_data["username"])

    def clean(self) -> dict[str, Any]:
        assert self.request, "the view passes it"
        if self.errors:
            return self.cleaned_data
        attempt = guess_at(self.request, self.cleaned_data["username"])
        cleaned = super().clean()
        attempt.succeeded()
        return cleaned


class ConfirmForm(forms.Form):
    """For what someone at an unattended phone mustn't be able to do."""

    password = forms.CharField(
        label="Your password",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self.request = request

    def clean_password(self) -> None:
        user = self.request.user
        attempt = guess_at(self.request, user.get_username())
        if not user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That isn’t your password.")
        attempt.succeeded()


class NewPasswordForm(SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = _PASSWORD_HELP
        self.fields["new_password2"].label = "New password again"
        self.fields["new_password2"].help_text = ""
