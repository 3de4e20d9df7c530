import re
from itertools import chain, repeat
from typing import Any

from django import forms

from quiz.bank import answers
from quiz.bank.content import Form
from quiz.study.sittings import Offer, Sitting


class _Entries(forms.Field):
    """What was typed, or put in each place. Unlike ticks, they differ if their order does."""

    widget = hidden_widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[str]:
        entries = [each.strip() for each in value or ()]
        return entries if any(entries) else []


class AnswerForm(forms.Form):
    def __init__(self, sitting: Sitting, *args: Any, required: bool = True, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.sitting = sitting
        errors = {
            "required": sitting.wording.missing,
            "invalid_choice": "That isn’t one of the choices.",
        }
        if sitting.content.form.is_typed:
            self.fields["answer"] = _Entries(required=required, error_messages=errors)
        else:
            choices = [(offer.field, offer.text) for offer in sitting.offers]
            self.fields["answer"] = forms.MultipleChoiceField(
                required=required, choices=choices, error_messages=errors
            )
        self.fields["guessed"] = forms.BooleanField(required=False)

    @property
    def places(self) -> list[tuple[Offer, str]]:
        """Of an order or a division: what is in each field so far."""
        held = chain(self["answer"].value() or (), repeat(""))
        return list(zip(self.sitting.offers, held, strict=False))

    def clean_answer(self) -> list[str]:
        answer: list[str] = self.cleaned_data["answer"]
        form = self.sitting.content.form
        if answer and form is Form.ORDER:
            if sorted(answer) != sorted(offer.field for offer in self.sitting.offers):
                raise forms.ValidationError("Fill every place, and use each choice once.")
        elif answer and form is Form.DIVISION:
            return [self._division()]
        elif form.has_one_answer and len(set(answer)) > 1:
            raise forms.ValidationError("Choose only one answer.")
        elif answer and form.is_typed:
            try:
                return [answers.read(form, answer[0])]
            except answers.UnreadableError as error:
                raise forms.ValidationError(f"That can’t be read. {error}") from error
        return answer

    def _division(self) -> str:
        typed = {offer.value: held.strip() or "0" for offer, held in self.places}
        if not all(re.fullmatch("[0-9]{1,9}", each) for each in typed.values()):
            raise forms.ValidationError("That can’t be read. Write each share in digits.")
        if division := answers.divided({whose: int(share) for whose, share in typed.items()}):
            return division
        raise forms.ValidationError(self.sitting.wording.missing)
