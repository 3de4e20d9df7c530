"""Forgetting guests who haven't come back, and sessions and tallies that have run out."""

from datetime import timedelta
from typing import Any

from django.apps import apps
from django.contrib.sessions.models import Session
from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from quiz.common.models import Tally
from quiz.variations.forgetting import forget_unused

GUESTS_KEPT_FOR = timedelta(days=180)
_BATCH = 200  # guests, so that nobody's answer waits long for the database


def expire() -> None:
    now = timezone.now()
    Tally.objects.filter(until__lt=now).delete()
    Session.objects.filter(expire_date__lt=now).delete()
    stamps = guest_models()
    active = Q()
    for model, names in stamps.items():
        for name in names:
            recent = {"guest": OuterRef("guest"), f"{name}__gte": now - GUESTS_KEPT_FOR}
            active |= Q(Exists(model._base_manager.filter(**recent)))
    for model in stamps:
        gone = model._base_manager.filter(~active, guest__isnull=False).order_by()
        while guests := list(gone.values_list("guest", flat=True).distinct()[:_BATCH]):
            gone.filter(guest__in=guests).delete()
    forget_unused()


def guest_models() -> dict[Any, list[str]]:
    """Each model with a `guest` column, and its columns that tell when a row was written."""
    return {
        model: [
            field.name
            for field in model._meta.fields
            if isinstance(field, models.DateTimeField) and _is_stamp(field)
        ]
        for model in apps.get_models()
        if any(field.name == "guest" for field in model._meta.fields)
    }


def _is_stamp(field: "models.DateTimeField[Any, Any]") -> bool:
    return field.auto_now or field.auto_now_add or field.default is timezone.now
