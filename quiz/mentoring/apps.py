from django.apps import AppConfig

from quiz.reference.signals import official_data_loaded
from quiz.site.signals import load_builtin


class MentoringConfig(AppConfig):
    name = "quiz.mentoring"

    def ready(self) -> None:
        load_builtin.connect(_doubt_frozen_keys)
        official_data_loaded.connect(_doubt_frozen_keys)


def _doubt_frozen_keys(**kwargs: object) -> None:
    from quiz.mentoring.models import Recheck

    Recheck.objects.all().delete()
