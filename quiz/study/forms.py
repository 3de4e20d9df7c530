from typing import Any

from django import forms

from quiz.bank.content import Form
from quiz.study.sittings import Sitting

_NOTHING_CHOSEN = {
    Form.PICK: "Tap at least one card or player first.",
    Form.VERDICT: "Choose an answer first.",
    Form.SELECT: "Select at least one answer first.",
}


class AnswerForm(forms.Form):
    def __init__(self, sitting: Sitting, *args: Any, required: bool = True, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.sitting = sitting
        self.fields["answer"] = forms.MultipleChoiceField(
            required=required,
            choices=[(offer.field, offer.text) for offer in sitting.offers],
            error_messages={
                "required": _NOTHING_CHOSEN[sitting.content.form],
                "invalid_choice": "That isn’t one of the choices.",
            },
        )
        self.fields["guessed"] = forms.BooleanField(required=False)

    def clean_answer(self) -> list[str]:
        answer: list[str] = self.cleaned_data["answer"]
        if self.sitting.content.form is Form.VERDICT and len(set(answer)) > 1:
            raise forms.ValidationError("Choose only one answer.")
        return answer
