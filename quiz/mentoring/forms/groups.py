from typing import Any

from django import forms

from quiz.accounts.models import User
from quiz.mentoring.forms import Line
from quiz.mentoring.models import Group


class GroupForm(forms.Form):
    title = Line(label="The group’s name", max_length=80)


class NewGroupForm(GroupForm):
    name = Line(label="Your name", max_length=60, help_text="As your candidates will see it.")


class NameForm(forms.Form):
    name = Line(label="Your name", max_length=60, help_text="As the group’s mentors will see it.")

    def __init__(self, group: Group, user: Any, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.others = group.members.active().exclude(user=user.pk)

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if name.casefold() in map(str.casefold, self.others.values_list("name", flat=True)):
            raise forms.ValidationError("Someone in this group has that name. Add an initial.")
        return name


class InviteForm(forms.Form):
    username = Line(
        label="Their username",
        max_length=150,
        help_text="They need an account, and must accept on their Groups page.",
    )

    def __init__(self, group: Group, *args: Any) -> None:
        super().__init__(*args)
        self.group = group

    def clean_username(self) -> User:
        name = self.cleaned_data["username"]
        user = User.objects.filter(username__iexact=name, is_active=True).first()
        if user is None:
            raise forms.ValidationError("No account has that username.")
        if self.group.members.mentors().filter(user=user).exists():
            raise forms.ValidationError("They are already a mentor here.")
        return user
