from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import pre_delete

from quiz.common.signals import load_builtin
from quiz.reference.signals import official_data_loaded


class AuthoringConfig(AppConfig):
    name = "quiz.authoring"

    def ready(self) -> None:
        pre_delete.connect(_destroy_unused, settings.AUTH_USER_MODEL)
        load_builtin.connect(_recheck)
        official_data_loaded.connect(_recheck)


def _recheck(**kwargs: object) -> list[str]:
    from quiz.authoring.rechecking import recheck_all

    withheld = recheck_all()
    return [f"Mentors' questions withheld: {withheld}. Their authors see why."] if withheld else []


def _destroy_unused(instance: Any, **kwargs: object) -> None:
    """An account's questions go with it, except those in a group's sets or assignments."""
    from quiz.authoring.publishing import destroy

    for question in instance.questions.all():
        destroy(question)
