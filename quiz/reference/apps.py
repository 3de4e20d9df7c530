from django.apps import AppConfig

from quiz.common.signals import load_builtin


class ReferenceConfig(AppConfig):
    name = "quiz.reference"

    def ready(self) -> None:
        load_builtin.connect(_number_digests)


def _number_digests(**kwargs: object) -> None:
    from quiz.reference.models import Rule
    from rules.digests import digests

    Rule.objects.numbered(digests())
