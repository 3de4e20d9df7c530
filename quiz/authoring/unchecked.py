"""A draft that its author keys. The engine is asked nothing, so it proposes nothing."""

from quiz.authoring.following import Data
from quiz.bank.content import Form

ASK = "own"  # in a draft's `asking`, in place of one of the engine's
BLANK = {"right": False}  # an option that was never filled in, and is left out
_CHOICES = 4
_WORDS: Data = {"title": "", "topic": "", "level": 1, "prompt": "", "lesson": "", "rules": []}


def forms(*, has_board: bool) -> list[Form]:
    fitting = (Form.VERDICT, *(each for each in Form if each is not Form.VERDICT))
    return [each for each in fitting if has_board or not each.needs_board]


def reshaped(was: Data, record: str, form: Form) -> Data:
    """With all its words, and its options too if they suit this form."""
    before = Form(was["form"]) if was else None
    if before and (before is form or (before.has_choices and form.has_choices)):
        options = [{k: v for k, v in each.items() if k != "claims"} for each in was["options"]]
    else:
        options = [BLANK] * _CHOICES if form.has_choices else [{"right": True}, BLANK]
    kept = {name: was[name] for name in (*_WORDS, "policy", "viewpoint") if name in was}
    own: Data = {"checked": False, "form": form.value, "record": record, "requests": {}}
    return _WORDS | kept | own | {"options": options}
