"""The editor's first form: the excerpt, its moment, and what to ask about it."""

from collections import defaultdict
from functools import partial
from typing import Any

from django import forms
from django.http import QueryDict

from quiz.authoring import unchecked
from quiz.authoring.nouns import noun
from quiz.authoring.phrases import name_of
from quiz.authoring.staging import Stage, Topic
from quiz.authoring.valuing import is_valued
from quiz.bank.answers import wording
from quiz.bank.fields import fields_of, given_in
from records.requests import ASKS
from rules.asks.change import How


class AskingForm(forms.Form):
    """Only ever shown. What it sends may be about an earlier text, so `Stage.settle` checks it."""

    def __init__(self, staged: Stage, asking: dict[str, Any]) -> None:
        topic = _topic(asking)
        super().__init__(initial=asking | {"topic": str(topic)}, use_required_attribute=False)
        if staged.moments:
            earlier = [(line, f"Just after: {text}") for line, text in staged.moments.items()]
            end = "Just before the last outcome" if staged.rewound else "The end of the excerpt"
            self._choice("line", "The moment", [("", end), *earlier[::-1]])
        groups = defaultdict(list)
        topics = (*staged.topics, *staged.valued_topics, topic) if staged.replay else ()
        for each in dict.fromkeys(topics):
            if each.ask not in ("", unchecked.ASK):
                heading = f"{name_of(staged.game, each.object)} ({each.object})"
                heading = heading if each.object else "The game"
                groups[heading].append((str(each), staged.question(each)))
        groups["Not checked by the engine"].append((unchecked.ASK, "Anything, with my own key"))
        blank = [] if topic.ask else [("", "Choose…")]
        self._choice("topic", "What to ask", [*blank, *groups.items()])
        if not topic.ask:
            return
        if topic.ask == "change":
            self._change_fields(staged, asking)
        elif is_valued(topic.ask):
            players = [each.id for each in staged.game.players]
            self.fields |= fields_of(ASKS[topic.ask], players, asking)
        kind = {"of_targets": not is_valued(topic.ask), "checked": topic.ask != unchecked.ASK}
        fitting = staged.forms(asking)
        offered = [(form.value, wording(form, **kind).offered) for form in fitting]
        self._choice("form", "How candidates answer", offered)
        if names := fitting.get(asking["form"]):
            named = partial(name_of, staged.game)
            self._choice("value", "About the", [(name, noun(name, named)) for name in names])

    def _choice(self, name: str, label: str, choices: list[Any]) -> None:
        self.fields[name] = forms.ChoiceField(label=label, choices=choices)

    def _change_fields(self, staged: Stage, asking: dict[str, Any]) -> None:
        hows = [(how.value, how.replace("-", " ").capitalize()) for how in How]
        self._choice("how", "The effect says", hows)
        targets = list(staged.targets_for(asking["object"]).items())
        for number, target in enumerate(asking["to"], 1):
            self._choice(f"to-{number}", f"Target {number} would become", targets)
            self.initial[f"to-{number}"] = target
            if "amounts" in asking:
                self.fields[f"amounts-{number}"] = forms.IntegerField(
                    label=f"Its share, as target {number}",
                    min_value=0,
                    initial=asking["amounts"][number - 1],
                )


def wanted_in(sent: QueryDict, before: dict[str, Any]) -> dict[str, Any]:
    """What an AskingForm sent. A new topic has its own defaults, and a guess is made again."""
    if "topic" not in sent and "line" not in sent:
        return before
    topic = Topic.of(dict(zip(Topic._fields, sent.get("topic", "").split(" ", 2), strict=False)))
    line = {"line": _number(sent.get("line", ""))}
    wanted, is_new_form = topic._asdict() | line, sent.get("form") != before.get("form")
    if topic != _topic(before):
        return wanted | ({"form": sent.get("form")} if is_new_form else {})
    if before.get("guessed") and not is_new_form:
        return line
    if is_valued(topic.ask):  # decisions have no field here: they come from the lab or a file
        given = {"decisions": before.get("decisions")} | given_in(ASKS[topic.ask], sent)
        return wanted | given | {"form": sent.get("form"), "value": sent.get("value")}
    numbers = range(1, len(before.get("to") or ()) + 1)
    return wanted | {
        "form": sent.get("form"),
        "how": sent.get("how"),
        "to": [sent.get(f"to-{number}", "") for number in numbers],
        "amounts": [_number(sent.get(f"amounts-{number}", "")) for number in numbers],
    }


def _topic(asking: dict[str, Any]) -> Topic:
    topic = Topic.of(asking)
    return topic._replace(face="") if is_valued(topic.ask) else topic


def _number(text: str) -> int | None:
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 10 else None
