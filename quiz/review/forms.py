from datetime import date, timedelta

from django import forms
from django.utils import timezone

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
    minutes = forms.TypedChoiceField(
        label="Timer",
        required=False,
        coerce=int,
        empty_value=None,
        choices=[("", "No timer"), *((each, f"{each} minutes") for each in (25, 40, 60, 90))],
    )
