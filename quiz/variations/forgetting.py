"""Deleting stored variations that nothing uses any more, as when a guest's mock exam expires."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from quiz.bank.models import AnswerKey, Origin, Question, Version

_KEPT_FOR = timedelta(days=1)  # one is stored a moment before whatever uses it
_BATCH = 200
_WAY_TO_QUESTION: dict[Any, str] = {
    Question: "",
    Version: "__question",
    AnswerKey: "__version__question",
}


def forget_unused() -> None:
    """Follows the models' relations, so that a new use of questions needs no mention here."""
    unused = Question.objects.filter(
        origin=Origin.GENERATED, version__created_at__lt=timezone.now() - _KEPT_FOR
    )
    for model, way in _WAY_TO_QUESTION.items():
        relation: Any
        for relation in model._meta.get_fields(include_hidden=True):
            user = relation.related_model
            if relation.one_to_many and user._meta.app_label != "bank":
                uses = user._base_manager.filter(**{relation.field.name + way: OuterRef("pk")})
                unused = unused.exclude(Exists(uses))
    while ids := list(unused.values_list("pk", flat=True)[:_BATCH]):
        with transaction.atomic():
            Question.objects.filter(pk__in=ids).update(version=None, key=None)
            AnswerKey.objects.filter(version__question__in=ids).delete()
            Version.objects.filter(question__in=ids).delete()
            Question.objects.filter(pk__in=ids).delete()
