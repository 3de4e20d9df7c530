from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.db.models import F
from django.db.models.signals import pre_delete

from quiz.common.signals import load_builtin
from quiz.reference.signals import official_data_loaded
from quiz.review.signals import find_homework


class MentoringConfig(AppConfig):
    name = "quiz.mentoring"

    def ready(self) -> None:
        pre_delete.connect(_count_sittings, settings.AUTH_USER_MODEL)
        load_builtin.connect(_doubt_frozen_keys)
        official_data_loaded.connect(_doubt_frozen_keys)
        find_homework.connect(_homework)


def _homework(user_id: int, latest: int, **kwargs: object) -> object:
    from quiz.mentoring.homework import released

    return released(user_id, latest)


def _doubt_frozen_keys(**kwargs: object) -> None:
    from quiz.mentoring.models import Recheck

    Recheck.objects.all().delete()


def _count_sittings(instance: Any, **kwargs: object) -> None:
    """Nothing of the account is kept, but deleting it mustn't hide that an exam was opened."""
    from quiz.mentoring.models import Assignment, Paper

    sat = Paper.objects.filter(member__user=instance, started_at__isnull=False)
    exams = Assignment.objects.filter(pk__in=sat.values("assignment"))
    exams.update(erased_sittings=F("erased_sittings") + 1)
