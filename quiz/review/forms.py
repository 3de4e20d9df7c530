from datetime import date, timedelta

from django import forms
from django.http import QueryDict
from django.utils import timezone

from quiz.review.shapes import LEVEL_TWO, Shape, shapes

_FURTHEST_YEARS = 5


class ExamDateForm(forms.Form):
    day = forms.DateField(
        label="Your exam’s date",
        required=False,
        input_formats=["%Y-%m-%d"],  # 03/04 is March to some and April to others
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        help_text="No concept then waits for more than half the time that is left.",
        error_messages={"invalid": "Give the date as year, month and day: 2030-01-31."},
    )

    def clean_day(self) -> date | None:
        day: date | None = self.cleaned_data["day"]
        today = timezone.localdate()
        if day and day < today:
            raise forms.ValidationError("That day has passed.")
        if day and day > today + timedelta(days=366 * _FURTHEST_YEARS):
            raise forms.ValidationError(f"That is over {_FURTHEST_YEARS} years away.")
        return day


class MockForm(forms.Form):
    shape = forms.ChoiceField()
    minutes = forms.TypedChoiceField(
        label="Timer",
        required=False,
        coerce=int,
        empty_value=None,
        choices=[("", "No timer"), *((each, f"{each} minutes") for each in (25, 40, 60, 90))],
    )

    def __init__(self, data: QueryDict | None, suggested: str = "") -> None:
        super().__init__(data, initial={"shape": suggested})
        self.shapes = shapes()
        choices = [(key, str(each)) for key, each in self.shapes.items()]
        self.fields["shape"] = forms.ChoiceField(label="Exam", required=False, choices=choices)

    def clean_shape(self) -> Shape:
        return self.shapes[self.cleaned_data["shape"] or LEVEL_TWO]
