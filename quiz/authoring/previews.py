"""A question as a candidate would see it, before or after answering, for authoring/shown.html."""

from typing import Any
from uuid import uuid4

from django.http import HttpRequest

from quiz.bank.models import AnswerKey
from quiz.study.forms import AnswerForm
from quiz.study.learners import Learner
from quiz.study.pages import asking, explaining
from quiz.study.sittings import Sitting, Ticket


def shown(request: HttpRequest, key: AnswerKey) -> dict[str, Any]:
    sitting = Sitting(key, Ticket(0, uuid4(), "preview"))
    if "answered" not in request.GET:
        return asking(request, AnswerForm(sitting, required=False))
    attempt = sitting.marked(Learner(), key.marking.right)
    return explaining(request, attempt, what_if=False)
