import re
from typing import Any

from django import forms
from django.db.models import QuerySet

from quiz.bank.content import LEVELS, QuestionContent
from quiz.bank.models import Question
from quiz.mentoring.forms import Line
from quiz.mentoring.models import Group, Membership
from quiz.mentoring.sharing import catalogue
from rules.cards import name_key


class SetForm(forms.Form):
    title = Line(label="The set’s title", max_length=200)


class CopyForm(forms.Form):
    to = forms.ModelChoiceField(Group.objects.none(), label="Copy it to", empty_label=None)

    def __init__(self, groups: QuerySet[Group], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["to"].queryset = groups  # type: ignore[attr-defined]


class FilterForm(forms.Form):
    topic = forms.ChoiceField(required=False)
    level = forms.TypedChoiceField(
        required=False, coerce=int, choices=[("", "Any level"), *LEVELS.items()]
    )
    rule = forms.RegexField(
        r"(?i)^(?:(?:cr|rule) *)?[0-9]{3}(?:\.[0-9]{1,3}[a-z]{0,2})?\.?$",
        required=False,
        strip=True,
        max_length=20,
        error_messages={"invalid": "Give a rule’s number, such as 115 or 702.11b."},
        widget=forms.TextInput({"placeholder": "702.11"}),
    )
    text = Line(
        required=False, max_length=200, widget=forms.TextInput({"placeholder": "A card or a word"})
    )

    def __init__(self, mentor: Membership, *args: Any) -> None:
        super().__init__(*args)
        self.catalogue = catalogue(mentor)
        topics: dict[str, dict[str, str]] = {}  # by track
        for each in self.catalogue:
            track = each.track.title if each.track else "Mentors’ questions"
            topics.setdefault(track, {})[each.current.topic] = each.current.topic
        choices = {"": "Any topic", **topics}
        self.fields["topic"].choices = choices  # type: ignore[attr-defined]

    def matches(self) -> list[Question]:
        if not self.is_valid():
            return []
        return [each for each in self.catalogue if self._fits(each.current.content)]

    def _fits(self, content: QuestionContent) -> bool:
        wanted = self.cleaned_data
        rule = re.sub(r"^\D+|\.$", "", wanted["rule"].lower())
        return (
            wanted["topic"] in ("", content.topic)
            and wanted["level"] in ("", content.level)
            and (not rule or any(_is_under(cited, rule) for cited in content.rules))
            and (not wanted["text"] or _mentions(content, wanted["text"]))
        )


def _is_under(number: str, heading: str) -> bool:
    """702.11b is under 702 and 702.11, but not under 702.1."""
    return number.startswith(heading) and not number[len(heading) :][:1].isdigit()


def _mentions(content: QuestionContent, text: str) -> bool:
    options = (option.text or "" for option in content.options)
    parts = [content.title, content.prompt, content.lesson, content.record, *options]
    parts += content.policy
    whole = name_key(" ".join(parts))
    return all(word in whole for word in name_key(text).split())
