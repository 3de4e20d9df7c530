"""Queries that a whole class makes at once, for which Django would spend longer on writing the SQL
than the database does on running it.
"""

from collections.abc import Callable
from copy import copy
from functools import cached_property
from inspect import signature
from typing import Any, Generic, TypeVar

from django.db import connections
from django.db.models import QuerySet

T = TypeVar("T")
_STAND_IN = 2_147_480_000  # and the next few: they fit any column, and no query has them otherwise


class Prepared(Generic[T]):
    """Decorates a function from ids, `int` or `str`, to a queryset that depends on them alone."""

    def __init__(self, build: Callable[..., "QuerySet[Any, T]"]) -> None:
        self.build = build
        kinds = (each.annotation for each in signature(build).parameters.values())
        self._stand_ins = [kind(_STAND_IN + number) for number, kind in enumerate(kinds)]

    @cached_property
    def _compiled(self) -> tuple["QuerySet[Any, T]", Any, str, Any]:
        rows = self.build(*self._stand_ins)
        compiler = rows.query.get_compiler(rows.db)
        sql, params = compiler.as_sql()
        return rows, compiler, sql, params

    def __call__(self, *ids: int | str) -> list[T]:
        template, compiled, sql, params = self._compiled
        given = dict(zip(self._stand_ins, ids, strict=True))
        compiler, rows = copy(compiled), template.all()
        compiler.connection = connections[compiler.using]  # this thread's
        compiler.as_sql = lambda: (sql, [given.get(each, each) for each in params])
        vars(rows.query)["get_compiler"] = lambda *args, **kwargs: compiler
        return list(rows)
