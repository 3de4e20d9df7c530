from django.apps import AppConfig
from django.db import transaction

from quiz.reference.signals import official_data_loaded


class VariationsConfig(AppConfig):
    name = "quiz.variations"

    def ready(self) -> None:
        official_data_loaded.connect(_restock)


def _restock(**kwargs: object) -> None:
    from quiz.variations.shelves import restock

    # It takes some seconds, for which the database needn't be locked: the engine checks whatever
    # old shelves give meanwhile.
    transaction.on_commit(restock)
