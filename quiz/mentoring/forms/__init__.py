from typing import Any

from django import forms
from django.http import HttpRequest, QueryDict


def sent(request: HttpRequest) -> QueryDict | None:
    """What to bind a form to."""
    return request.POST if request.method == "POST" else None


class Line(forms.CharField):
    """A name or a title, whatever spaces and line breaks came along when it was pasted."""

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class Note(forms.CharField):
    widget = forms.Textarea({"rows": 4})

    def __init__(self, label: str, required: bool = True) -> None:
        super().__init__(label=label, required=required, max_length=2000)

    def to_python(self, value: Any) -> str:
        """A browser counts a line break as one character, and sends two."""
        return (super().to_python(value) or "").replace("\r\n", "\n")
