from datetime import datetime, time
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.http import HttpRequest
from django.utils import timezone

from quiz.accounts.zones import zone_choices, zone_of
from quiz.bank.models import Track
from quiz.mentoring.forms import Line, Note, sent
from quiz.mentoring.models import Assignment, Membership, Mode, Paper, Release


class Moment(forms.DateTimeField):
    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")

    def __init__(self, label: str) -> None:
        super().__init__(label=label, required=False)

    def validate(self, value: datetime | None) -> None:
        if value and not 2000 <= value.year < 2100:
            raise forms.ValidationError("Check the year.")


class ZonedForm(forms.ModelForm):  # type: ignore[type-arg]
    """Its times are read in the zone in which they were shown, which travels with it."""

    zone = forms.ChoiceField(choices=zone_choices, widget=forms.HiddenInput, required=False)

    def __init__(self, request: HttpRequest, instance: Any) -> None:
        super().__init__(sent(request), instance=instance)
        shown = self.data.get("zone")
        known = shown and self.fields["zone"].valid_value(shown)  # type: ignore[attr-defined]
        self.shown_in = ZoneInfo(str(shown)) if known else zone_of(request)
        self.initial["zone"] = self.shown_in.key
        for name, field in self.fields.items():
            if isinstance(field, Moment):
                field.help_text = f"Optional. In your time zone, {self.shown_in.key}."
                if moment := self.initial.get(name):
                    self.initial[name] = timezone.make_naive(moment, self.shown_in)

    def full_clean(self) -> None:
        with timezone.override(self.shown_in):
            super().full_clean()


class AssignmentForm(ZonedForm):
    """For a new assignment or a stored one, whose mode is settled and who can't be taken off it."""

    title = Line(max_length=200)
    mode = forms.ChoiceField(
        widget=forms.RadioSelect,
        choices=[
            (Mode.PRACTICE, "Practice: each answer is explained at once"),
            (Mode.EXAM, "Exam: nothing is explained until it is over"),
        ],
    )
    for_everyone = forms.BooleanField(
        label="The whole group, and anyone who joins before it is due", required=False
    )
    no_newcomers = forms.BooleanField(
        label="But keep this exam to those who are members now", required=False
    )
    members = forms.ModelMultipleChoiceField(
        Membership.objects.none(),
        label="Or only these candidates",
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    opens_at = Moment("Opens")
    due_at = Moment("Due")
    note = Note("A note to read first", required=False)
    primer = forms.ModelChoiceField(
        Track.objects.order_by("pk"), label="A primer to read first", required=False
    )
    release = forms.ChoiceField(
        label="Show the result and the explanations",
        choices=Release.choices,
        widget=forms.RadioSelect,
    )
    pass_mark = forms.IntegerField(label="Pass mark, per cent", min_value=1, max_value=100)
    minutes = forms.IntegerField(
        label="Time limit, in minutes",
        required=False,
        min_value=1,
        max_value=1440,
        help_text="Optional. Each candidate’s clock runs from when they start.",
    )
    EXAM_FIELDS = ("no_newcomers", "release", "pass_mark", "minutes")

    class Meta:
        model = Assignment
        fields = ["title", "mode", "for_everyone", "opens_at", "due_at", "note", "primer"]
        fields += ["release", "pass_mark", "minutes"]

    def __init__(self, request: HttpRequest, assignment: Assignment) -> None:
        super().__init__(request, assignment)
        candidates = assignment.group.members.candidates().by_name()
        if assignment.pk:
            candidates = candidates.exclude(papers__assignment=assignment)
            self.fields["members"].label = "Or add these candidates"
            del self.fields["mode"]
        self.fields["members"].queryset = candidates  # type: ignore[attr-defined]
        # Hidden for practice, where whatever was left in them must not get in the way.
        mode = assignment.mode if assignment.pk else self.data.get("mode", Mode.EXAM)
        for name in self.EXAM_FIELDS:
            self.fields[name].disabled = mode != Mode.EXAM and self.is_bound and not assignment.pk
            if assignment.pk and mode != Mode.EXAM:
                del self.fields[name]

    def clean(self) -> None:
        super().clean()
        data, is_new = self.cleaned_data, not self.instance.pk
        if data.get("for_everyone") and data.get("no_newcomers"):
            data["for_everyone"] = False
            data["members"] = self.instance.group.members.candidates()
            if is_new and not data["members"]:
                self.add_error("no_newcomers", "Nobody has joined yet, so nobody could sit it.")
        elif is_new and not data.get("for_everyone") and not data.get("members"):
            self.add_error("members", "Choose the whole group, or at least one candidate.")
        if is_new and data.get("due_at") and data["due_at"] <= timezone.now():
            self.add_error("due_at", "That time has passed.")
        if data.get("opens_at") and data.get("due_at") and data["opens_at"] >= data["due_at"]:
            self.add_error("opens_at", "It has to open before it is due.")
        waits = data.get("mode") != Mode.PRACTICE and data.get("release") == Release.DUE
        if waits and data.get("due_at", True) is None:
            self.add_error("due_at", "Give a due date, or show the results on handing in.")


class CourseForm(forms.Form):
    start = forms.DateField(
        label="Its first day",
        input_formats=["%Y-%m-%d"],
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        help_text="Each week opens with practice on one or two tracks, after their primers. An exam"
        " of 20 questions takes the last three days. You can change or delete each part.",
    )

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(sent(request))
        self.zone = zone_of(request)

    def clean_start(self) -> datetime:
        day, today = self.cleaned_data["start"], timezone.localdate(timezone=self.zone)
        if day < today:
            raise forms.ValidationError("That day has passed.")
        if day.year > today.year + 1:
            raise forms.ValidationError("Check the year.")
        return datetime.combine(day, time.min, self.zone)


class ExtensionForm(ZonedForm):
    extended_to = Moment("Their own due date")
    extra_minutes = forms.IntegerField(
        label="Extra minutes", min_value=0, max_value=1440, help_text="On top of the time limit."
    )

    class Meta:
        model = Paper
        fields = ["extended_to", "extra_minutes"]

    def __init__(self, request: HttpRequest, paper: Paper) -> None:
        super().__init__(request, paper)
        if not paper.assignment.due_at:
            del self.fields["extended_to"]
        else:
            self.fields["extra_minutes"].help_text += " They don’t run past the due date."
        if not paper.assignment.minutes:
            del self.fields["extra_minutes"]

    def clean_extended_to(self) -> datetime | None:
        moment: datetime | None = self.cleaned_data["extended_to"]
        if moment and moment <= self.instance.assignment.due_at:
            raise forms.ValidationError("An extension must be later than the due date.")
        return moment


class DisputeForm(forms.Form):
    note = Note("What do you think is wrong, and why?")


class ReplyForm(forms.Form):
    reply = Note("Your reply")
