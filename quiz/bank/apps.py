from collections.abc import Collection, Iterable

from django.apps import AppConfig
from django.core.management.base import CommandError

from quiz.common.signals import load_builtin
from quiz.reference.signals import find_questions, official_data_loaded


class BankConfig(AppConfig):
    name = "quiz.bank"

    def ready(self) -> None:
        load_builtin.connect(_load)
        official_data_loaded.connect(_check_again)
        find_questions.connect(_teaching)


def _load(**kwargs: object) -> None:
    from quiz.bank.files import BankFileError
    from quiz.bank.loading import load_built_in

    try:
        load_built_in()
    except BankFileError as error:
        raise CommandError(error) from error


def _check_again(**kwargs: object) -> list[str]:
    from quiz.bank.selfcheck import withhold_and_tell

    return withhold_and_tell()


def _teaching(numbers: Collection[str], **kwargs: object) -> Iterable[object]:
    from quiz.bank.models import Question

    return Question.objects.for_study().filter(version__rules__in=numbers).distinct()
