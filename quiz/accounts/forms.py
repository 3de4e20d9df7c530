from typing import Any

from django.contrib.auth.forms import AuthenticationForm, UserCreationForm

from quiz.accounts.guessing import guess_at
from quiz.accounts.models import User


class SignUpForm(UserCreationForm):  # type: ignore[type-arg]
    class Meta(UserCreationForm.Meta):
        model = User
        help_texts = {"username": "Letters, digits and @ . + - _, with no spaces."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = "At least 8 characters, and not a common password."
        self.fields["password2"].label = "Password again"
        self.fields["password2"].help_text = ""


class LoginForm(AuthenticationForm):
    def clean(self) -> dict[str, Any]:
        assert self.request, "the view passes it"
        if self.errors:
            return self.cleaned_data
        attempt = guess_at(self.request, self.cleaned_data["username"])
        cleaned = super().clean()
        attempt.succeeded()
        return cleaned
