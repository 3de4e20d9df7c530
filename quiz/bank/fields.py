"""An ask's fields as those of a form, for the lab and the editor."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms

from rules.asks.ask import Ask, Field

_LONGEST = 200


def _offered(ask: Ask) -> list[Field]:
    """Players' answers are given by tapping, and a change of targets has a form of its own."""
    return [it for it in ask.fields if it.kind is not object and ask.name != "change"]


def fields_of(
    ask: Ask, players: Sequence[str], request: Mapping[str, Any]
) -> dict[str, forms.Field]:
    found: dict[str, forms.Field] = {}
    for field in _offered(ask):
        now, label = request.get(field.name), field.what[:1].upper() + field.what[1:]
        common: dict[str, Any] = {"label": label, "required": False, "initial": now}
        if words := field.choices or (players if field.name == "player" else ()):
            named = [(each, each.replace("-", " ") if field.choices else each) for each in words]
            found[field.name] = forms.ChoiceField(choices=[("", "As usual"), *named], **common)
        elif field.kind is int and not field.many:
            found[field.name] = forms.IntegerField(min_value=0, max_value=999, **common)
        else:
            common["initial"] = ", ".join(map(str, now)) if field.many and now else now
            found[field.name] = forms.CharField(max_length=_LONGEST, **common)
    return found


def given_in(ask: Ask, sent: Mapping[str, Any]) -> dict[str, Any]:
    """What those fields sent, as a request has it. Whatever is blank or unreadable is left out."""
    given: dict[str, Any] = {}
    for field in _offered(ask):
        text = str(sent.get(field.name) or "")[:_LONGEST]
        parts = [each.strip() for each in (text.split(",") if field.many else [text])]
        values: list[Any] = [each for each in parts if each and each.isprintable()]
        if field.kind is int:
            values = [int(each) for each in values if each.isdecimal() and len(each) < 10]
        if values:
            given[field.name] = values if field.many else values[0]
    return given
