"""Everything stored about one account, found by following the models' own relations.

A model that holds something which its owner mustn't see, or not yet, trims it in
`for_download(self, row) -> dict | None`.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.db import models
from django.db.models import QuerySet
from django.db.models.deletion import get_candidate_relations_to_delete

from quiz.accounts.models import User

Row = dict[str, Any]


def everything_of(user: User) -> dict[str, list[Row]]:
    tables: dict[str, dict[object, Row]] = defaultdict(dict)
    for rows in _reachable(User.objects.filter(pk=user.pk), ()):
        for obj, row in _described(rows):
            if trimmed := obj.for_download(row) if hasattr(obj, "for_download") else row:
                tables[obj._meta.label_lower][obj.pk] = trimmed
    return {name: list(rows.values()) for name, rows in tables.items()}


def _reachable(rows: QuerySet[Any], above: tuple[object, ...]) -> Iterator[QuerySet[Any]]:
    """What would be deleted with these rows and, for the account, whatever else names it."""
    yield rows
    relation: Any
    for relation in get_candidate_relations_to_delete(rows.model._meta):
        model = relation.related_model
        if model._meta.auto_created or model in (*above, rows.model):
            continue
        related = model._base_manager.filter(**{f"{relation.field.name}__in": rows})
        if relation.on_delete is models.CASCADE:
            yield from _reachable(related, (*above, rows.model))
        elif not above:
            yield related
            yield from _parts(related)


def _parts(rows: QuerySet[Any]) -> Iterator[QuerySet[Any]]:
    """What its own app keeps under something that outlives the account: a question's versions."""
    relation: Any
    for relation in rows.model._meta.related_objects:
        model = relation.related_model
        if model._meta.app_label == rows.model._meta.app_label:
            yield model._base_manager.filter(**{f"{relation.field.name}__in": rows})


def _described(rows: QuerySet[Any]) -> Iterator[tuple[Any, Row]]:
    """Other rows are given by name, since their numbers would mean nothing."""
    fields, lists = rows.model._meta.fields, rows.model._meta.many_to_many
    links = [field.name for field in (*fields, *lists) if field.is_relation]
    names: dict[models.Model, str] = {}

    def plain(value: object) -> object:
        if not isinstance(value, models.Model):
            return value
        return names.get(value) or names.setdefault(value, str(value))

    for obj in rows.order_by("pk").prefetch_related(*links).iterator(500):
        row = {field.name: plain(getattr(obj, field.name)) for field in fields}
        row |= {each.name: list(map(plain, getattr(obj, each.name).all())) for each in lists}
        yield obj, row
