from django import template
from django.core.signing import Signer
from django.urls import reverse

from quiz.bank.models import AnswerKey

register = template.Library()


def signer() -> Signer:
    """Only someone who was shown a key can name it, so a report gives no question away."""
    return Signer(salt="reports")


@register.simple_tag
def report_address(key: AnswerKey) -> str:
    return reverse("reports:question", args=[signer().sign(str(key.pk))])
