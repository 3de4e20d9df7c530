"""The editor's second form. It saves whatever is typed; `mark_gaps` says what is left to do."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import Any

import msgspec
from django import forms
from django.http import QueryDict

from quiz.authoring import beliefs, citations, unchecked, valuing
from quiz.authoring.following import flags
from quiz.authoring.models import Draft
from quiz.authoring.nouns import described
from quiz.authoring.phrases import VERDICTS_OF, name_of
from quiz.bank import answers
from quiz.bank.content import (
    LEVELS,
    MOST_OPTIONS,
    Claim,
    Form,
    QuestionContent,
    Request,
)
from quiz.bank.examining import tappable
from quiz.bank.files import question_in
from quiz.bank.headlines import headline
from quiz.bank.models import Misconception
from quiz.reference.cards import card_source
from records.reading import read
from records.replaying import replay
from records.requests import rule_on
from rules.ruling import Ruling, Verdict
from rules.state.game import Game


class _Line(forms.CharField):
    def __init__(self, label: str, help_text: str = "", **attrs: str) -> None:
        widget = forms.TextInput(attrs)
        super().__init__(
            label=label, help_text=help_text, max_length=200, required=False, widget=widget
        )

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class Prose(forms.CharField):
    def __init__(self, label: str, help_text: str = "", rows: int = 3) -> None:
        widget = forms.Textarea({"rows": rows})
        super().__init__(
            label=label, help_text=help_text, max_length=2_000, required=False, widget=widget
        )

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class OptionForm(forms.Form):
    target = forms.ChoiceField(label="Card or player", required=False)
    text = Prose("Its words", rows=2)
    value = _Line("The answer")
    why = Prose("Explanation", rows=2)
    claims = forms.CharField(label="Checked as", required=False, widget=forms.Select)
    belief = _Line(
        "Misconception",
        "Behind getting this one wrong. Pick one or write your own.",
        list="beliefs",
    )

    def __init__(self, whole: "WordingForm", index: int, option: dict[str, Any]) -> None:
        claims = msgspec.convert(option.get("claims", ()), tuple[Claim, ...])
        belief = whole.known_beliefs.get(option.get("misconception", ""), "")
        initial = option | {"claims": _value(claims), "belief": belief}
        sent = whole.data if whole.is_bound else None
        super().__init__(sent, prefix=f"option-{index}", initial=initial)
        self.whole, self.index = whole, index
        wanted = whole.form.option_fields(checked=whole.checked)
        for name in {"target", "text", "claims", "value"}.difference(wanted):
            del self.fields[name]
        if whole.form in (Form.ORDER, Form.DIVISION):
            known = ", ".join(f"{id_} {name}" for id_, name in whole.names.items() if id_ != name)
            how = (
                "the earliest first"
                if whole.form is Form.ORDER
                else "or players, as in “#5: 2, Nico: 3”"
            )
            self.fields["value"].help_text = f"Ids, {how}: {known}."
        if whole.form is Form.PICK:
            names = whole.names.items()
            choices = {id_: name if id_ == name else f"{name} ({id_})" for id_, name in names}
            self.fields["target"].choices = {"": "Choose…"} | choices  # type: ignore[attr-defined]
        elif "claims" in self.fields:
            offered = {_value(each): whole.describe(each) for each in ((), claims, *whole.claims)}
            self.fields["claims"].widget.choices = list(offered.items())

    @property
    def is_right(self) -> bool:
        return str(self.index) in self.whole.marked

    def clean_claims(self) -> list[Any]:
        try:
            claims = msgspec.json.decode(self.cleaned_data["claims"] or "[]", type=list[Claim])
        except msgspec.DecodeError as error:
            raise forms.ValidationError("Choose one from the list.") from error
        if any(claim.request not in self.whole.requests for claim in claims):
            raise forms.ValidationError("Choose one from the list.")
        return list(msgspec.json.decode(msgspec.json.encode(claims)))

    def clean_value(self) -> str:
        """What can't be read is saved too, and is one of the draft's gaps."""
        typed: str = self.cleaned_data["value"]
        try:
            return answers.read(self.whole.form, typed)
        except answers.UnreadableError:
            return typed

    def option(self) -> dict[str, Any]:
        fields = self.cleaned_data.copy()
        if belief := fields.pop("belief"):
            fields["misconception"] = beliefs.slug_of(belief, self.whole.known_beliefs)
        return {"right": self.is_right} | {name: value for name, value in fields.items() if value}


def _value(claims: tuple[Claim, ...]) -> str:
    return msgspec.json.encode(claims).decode() if claims else ""


class WordingForm(forms.Form):
    title = _Line("Title", "Seen before answering, so don’t give the answer away.")
    prompt = Prose("The question")
    lesson = Prose("To remember", "The point of it, shown after the answer.")
    rules = _Line("Rules", "Such as 608.2b, the main one first. For policy: IPG 2.5, MTR 4.2, JAR.")
    topic = _Line("Topic", "Pick one or write your own.", list="topics")
    level = forms.TypedChoiceField(choices=LEVELS, coerce=int)

    def __init__(self, draft: Draft, sent: QueryDict | None = None) -> None:
        cited = ", ".join((*draft.data["rules"], *draft.data.get("policy", ())))
        super().__init__(sent, initial=draft.data | {"rules": cited})
        self.draft, self.cards = draft, card_source()
        self.replay = replay(read(draft.shared).games[0], self.cards) if draft.shared else None
        self.names = tappable(self.replay.end) if self.replay else {}
        self.form, self.checked = Form(draft.data["form"]), draft.data.get("checked", True)
        self.requests = msgspec.convert(draft.data["requests"], dict[str, Request])
        self.known_beliefs = _known_beliefs(draft)
        options = draft.data["options"]
        self.marked = [str(index) for index, each in enumerate(options) if each["right"]]
        if sent is not None:
            self.marked = sent.getlist("right")
            # As many as the page had, which another tab may since have changed.
            count = sum(f"option-{index}-why" in sent for index in range(MOST_OPTIONS))
            options = [*options, *[{}] * count][:count]
        self.options = [OptionForm(self, index, each) for index, each in enumerate(options)]

    @cached_property
    def named(self) -> Callable[[str], str]:
        return partial(name_of, Game(self.replay.end, self.cards)) if self.replay else str

    def show_flags(self) -> None:
        """By what is in the fields, which may not be what is saved."""

        def shown(form: forms.Form) -> dict[str, Any]:
            return {field.name: field.value() for field in form}

        data = shown(self) | {"options": [shown(each) for each in self.options]}
        for flag in flags(data, self.draft.outdated):
            form = self if flag.option is None else self.options[flag.option]
            vars(form[flag.field])["flag"] = flag

    @cached_property
    def rulings(self) -> dict[str, Ruling]:
        """Of the requests that still fit the record. The preview tells of any that don't."""
        rulings = {}
        for name, request in self.requests.items():
            try:
                rulings[name] = rule_on(request.about(self.draft.shared), self.cards)
            except ValueError:
                continue
        return rulings

    @property
    def findings(self) -> list[tuple[str, Ruling, str]]:
        rulings = self.rulings.items()
        return [(self.requests[name].label, it, headline(it, self.named)) for name, it in rulings]

    @cached_property
    def claims(self) -> list[tuple[Claim]]:
        """What a new option might say."""
        claims: list[Claim] = []
        for name, ruling in self.rulings.items():
            if valuing.is_valued((request := self.requests[name]).ask):
                asked = request.about(self.draft.shared)
                game = Game(replay(read(asked["record"]).games[0], self.cards).end, self.cards)
                claims += valuing.Valued(game, asked, name).every_claim()
                continue
            claims += [Claim(name, verdict) for verdict in VERDICTS_OF[self.requests[name].ask]]
            if ruling.verdict is not Verdict.UNKNOWN:
                reason = (ruling.deciding or ruling.steps[-1:])[0].code
                claims.append(Claim(name, ruling.verdict, denies=reason))
        return [(claim,) for claim in claims]

    def describe(self, claims: tuple[Claim, ...]) -> str:
        return described(claims, self.requests, self.named) or "Choose…"

    @property
    def picks_targets(self) -> bool:
        return self.form is Form.PICK and {it.ask for it in self.requests.values()} == {"options"}

    @property
    def is_full(self) -> bool:
        return len(self.options) >= MOST_OPTIONS

    def is_valid(self) -> bool:
        return all([super().is_valid(), *(each.is_valid() for each in self.options)])

    @property
    def first_error(self) -> str:
        fields = (field for form in (self, *self.options) for field in form)
        return next(f"{field.label}: {field.errors[0]}" for field in fields if field.errors)

    def save(
        self, saves: dict[str, str], *, adding: bool = False, removing: str | None = None
    ) -> None:
        kept = [each for each in self.options if str(each.index) != removing]
        options = [each.option() for each in kept]
        named = zip(options, (each.cleaned_data["belief"] for each in kept), strict=True)
        own = {option["misconception"]: belief for option, belief in named if belief}
        if adding and not self.is_full:
            options.append({"right": False})
        cited = citations.read(self.cleaned_data["rules"])._asdict()
        data = self.draft.data | self.cleaned_data | cited | {"options": options}
        self.draft.change(data=data, beliefs=own, saves=saves)

    def mark_gaps(self) -> bool:
        """Show, as errors, what the saved draft still lacks. True if it lacks anything."""
        found = list(gaps(self.draft.data))
        for index, field, message in found:
            (self if index is None else self.options[index]).add_error(field, message)
        return bool(found)


def _known_beliefs(draft: Draft) -> dict[str, str]:
    named = [each.get("misconception") for each in draft.data["options"]]
    stored = Misconception.objects.filter(slug__in=filter(None, named))
    offered = beliefs.on_offer([draft.user_id] if draft.user_id else [])
    return dict(draft.beliefs) | offered | dict(stored.values_list("slug", "belief"))


def gaps(data: dict[str, Any]) -> Iterator[tuple[int | None, str | None, str]]:
    """Each with the option and the field that it is in, if any."""
    form, checked = Form(data["form"]), data.get("checked", True)
    for field in ("title", "prompt", "lesson", "topic"):
        if not data[field]:
            yield None, field, "Fill this in."
    if checked and not data["rules"]:
        yield None, "rules", "Cite at least one of the Comprehensive Rules."
    for problem in citations.problems(data["rules"], data.get("policy", ())):
        yield None, "rules", problem
    options, seen = _filled_in(data), set()
    needed = form.option_fields(checked=checked)
    for index, option in options.items():
        for field in needed:
            if not option.get(field):
                yield index, field, "Fill this in, or remove the option."
        if (words := option.get(needed[0])) and words in seen:
            yield index, needed[0], "Another option is the same."
        seen.add(words)
        if words and form.is_typed:
            try:
                answers.read(form, words)
            except answers.UnreadableError as error:
                yield index, "value", str(error)
    right = sum(option["right"] for option in options.values())
    if len(options) < 2 and (checked or form.has_choices):
        yield None, None, "A question needs at least two options."
    elif not right or (right > 1 and form.has_one_answer):
        yield None, None, "Mark the answer that you expect as right."


def _filled_in(data: dict[str, Any]) -> dict[int, dict[str, Any]]:
    """Its options, by their places. One that its author keys begins with some to spare."""
    spare = None if data.get("checked", True) else unchecked.BLANK
    return {index: each for index, each in enumerate(data["options"]) if each != spare}


def content_of(draft: Draft) -> QuestionContent:
    """Raises `BankFileError` if it has gaps. Requests that no option speaks of are left out."""
    data = {name: value for name, value in draft.data.items() if name != "override"}
    proposed = draft.proposed.get("options", ())
    options = _filled_in(data).values()
    data["options"] = [_without_contrary_words(each, proposed) for each in options]
    if claimed := {c["request"] for option in data["options"] for c in option.get("claims", ())}:
        data["requests"] = {name: r for name, r in data["requests"].items() if name in claimed}
    return question_in(data | {"format": 2}, "", _known_beliefs(draft)).versioned()


def _without_contrary_words(option: dict[str, Any], proposed: list[Any]) -> dict[str, Any]:
    """What the engine wrote about a wrong option can't explain a right one, nor the reverse."""
    for old in proposed:
        same = all(
            old.get(name) == option.get(name) for name in ("target", "value", "claims", "why")
        )
        if same and old["right"] != option["right"]:
            stale = {"why": old.get("why"), "misconception": old.get("misconception")}
            return {name: value for name, value in option.items() if stale.get(name) != value}
    return option
