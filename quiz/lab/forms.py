from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from msgspec.structs import replace

from quiz.bank.fields import fields_of, given_in
from quiz.boards.files import storable
from quiz.lab import asking
from quiz.lab.bench import Bench
from quiz.lab.state import MOST_CHARACTERS, Asking, State
from records.errors import RecordError
from records.reading import decode
from records.requests import ASKS
from rules.cards import CardSource
from rules.game.position import Kind

_MOST_BYTES = 4 * MOST_CHARACTERS


class RecordForm(forms.Form):
    """The excerpt as text. `bench` is set once it is valid."""

    record = forms.CharField(
        label="The excerpt",
        required=False,
        widget=forms.Textarea({"spellcheck": "false", "autocapitalize": "off", "wrap": "off"}),
    )
    file = forms.FileField(label="Or open a .mtgr file", required=False)

    def __init__(self, state: State, cards: CardSource, *args: Any) -> None:
        super().__init__(*args)
        self.initial = {"record": state.record}
        self.state, self.cards = state, cards

    def clean(self) -> None:
        if self.errors:
            return
        file: UploadedFile[bytes] | None = self.cleaned_data["file"]
        if file and (file.size or 0) > _MOST_BYTES:
            self.add_error("file", "That is too long for the lab. Upload it under Games.")
            return
        try:
            text = decode(file.read()) if file else self.cleaned_data["record"]
            old, note = self.state, "The excerpt is edited."
            changes = (*old.changes[-10:], note) if old.before else ()
            new = State(storable(text), old.asking, viewpoint=old.viewpoint, before=old.before)
            self.bench = Bench(replace(new, note=note, changes=changes), self.cards)
        except RecordError as error:
            self.add_error("file" if file else "record", [str(each) for each in error.problems])


class AskForm(forms.Form):
    """Which question, and the fields of the one that is shown."""

    def __init__(self, bench: Bench, now: Asking | None, *args: Any) -> None:
        super().__init__(*args)
        self.bench, self.now = bench, now
        groups = [(name, list(each.items())) for name, each in asking.questions(bench).items()]
        self.has_questions = bool(groups)
        other = ("", "Ask something else…" if now else "Ask a question…")
        self.fields["question"] = forms.ChoiceField(
            label="The question", choices=[other, *groups], required=False
        )
        if now and now.ask == "change":
            self._add_change(now)
        elif now:
            self.fields |= fields_of(ASKS[now.ask], bench.players, now.request)

    def _add_change(self, now: Asking) -> None:
        bench = self.bench
        old = bench.end.objects[now.object].targets
        seen = (o for o in bench.end.in_order() if not o.hidden and o.kind is not Kind.EFFECT)
        ids = dict.fromkeys((*bench.players, *(obj.id for obj in seen), *(t.ref.id for t in old)))
        choices = [(id_, bench.label(id_)) for id_ in ids]
        self.fields["how"] = forms.ChoiceField(
            label="By an effect that says", choices=list(asking.HOWS.items()), initial=now.how
        )
        to, amounts = dict(enumerate(now.to or ())), dict(enumerate(now.amounts or ()))
        for index, target in enumerate(old):
            self.fields[f"to{index}"] = forms.ChoiceField(
                label=f"From {bench.label(target.ref.id)} to",
                choices=choices,
                initial=to.get(index, target.ref.id),
            )
            if target.amount is not None:
                self.fields[f"amount{index}"] = forms.IntegerField(
                    label="With a share of",
                    min_value=0,
                    max_value=999,
                    initial=amounts.get(index, target.amount),
                )

    def state(self) -> State:
        data, asked = self.cleaned_data, self.now
        if data["question"]:
            asked = asking.put(self.bench, *data["question"].split()).asking
        elif asked and "how" in data:
            count = range(len(self.bench.end.objects[asked.object].targets))
            to = tuple(data[f"to{index}"] for index in count)
            amounts = tuple(data.get(f"amount{index}") for index in count)
            divided = amounts if any(each is not None for each in amounts) else None
            asked = asking.pinned(
                self.bench, replace(asked, how=data["how"], to=to, amounts=divided)
            )
        elif asked:
            about = {"ask": asked.ask, "object": asked.object}
            asked = Asking.of(about | given_in(ASKS[asked.ask], self.data))
        return replace(asking.put(self.bench, ""), asking=asked, about="")


class TitleForm(forms.Form):
    title = forms.CharField(label="Name", max_length=100, required=False)
