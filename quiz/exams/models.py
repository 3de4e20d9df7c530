"""One person's sitting of an exam, whoever set it: its clock, saving an answer, and handing in."""

from collections.abc import Callable
from datetime import datetime, timedelta
from enum import Enum, auto
from functools import cache
from typing import Any

from django.db import models, transaction
from django.utils import timezone

from quiz.common.prepared import Prepared


def stamp(moment: datetime) -> int:
    """As a browser counts time: in milliseconds since 1970."""
    return int(moment.timestamp() * 1000)


class Saving(Enum):
    SAVED = auto()
    OUTDATED = auto()  # an answer that was given later had got there first
    TOO_LATE = auto()


class Exam(models.Model):
    """Its app keeps the questions and answers, and says how long there is."""

    started_at = models.DateTimeField(null=True, blank=True)
    submitted_at = models.DateTimeField(null=True, blank=True)
    # By question number, the stamp of when its answer was last given or cleared.
    stamps = models.JSONField(default=dict, blank=True)

    class Meta:
        abstract = True

    def get_absolute_url(self) -> str:
        raise NotImplementedError

    def address_of(self, page: int | str) -> str:
        """Each app routes a question's number, "submit" and "clock" under the exam's address."""
        return f"{self.get_absolute_url()}{page}/"

    @property
    def time_limit(self) -> timedelta | None:
        raise NotImplementedError

    @property
    def due_at(self) -> datetime | None:
        return None

    @property
    def ends_at(self) -> datetime | None:
        """When it stops taking answers."""
        limits = [self.submitted_at, self.due_at]
        if self.started_at and self.time_limit:
            limits.append(self.started_at + self.time_limit)
        return min(filter(None, limits), default=None)

    @property
    def is_closed(self) -> bool:
        return bool(self.submitted_at or (self.ends_at and self.ends_at <= timezone.now()))

    @property
    def is_running(self) -> bool:
        return bool(self.started_at) and not self.is_closed

    @transaction.atomic
    def start(self) -> None:
        self._lock()
        if not self.started_at and not self.is_closed:
            self.started_at = timezone.now()
            self.save(update_fields=["started_at"])

    @transaction.atomic
    def save_answer(self, number: int, store: Callable[[], None], given: int | None) -> Saving:
        """The answer given last is kept, in whatever order they arrive. `given` is a stamp."""
        self._lock()
        if not self.is_running:
            return Saving.TOO_LATE
        now = stamp(timezone.now())
        last = min(self.stamps.get(str(number), 0), now)
        if given is not None and given < last:
            return Saving.OUTDATED
        store()
        self.stamps[str(number)] = now if given is None else min(given, now)
        self.save(update_fields=["stamps"])
        return Saving.SAVED

    @transaction.atomic
    def hand_in(self) -> None:
        """For good: as of now, or of when its time ran out."""
        self._lock()
        if self.started_at and not self.submitted_at:
            self.submitted_at = min(filter(None, (timezone.now(), self.ends_at)))
            self.save(update_fields=["submitted_at"])
            self.after_handing_in()

    def after_handing_in(self) -> None:
        """Called once, in the transaction that hands it in."""

    def for_download(self, row: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in row.items() if name != "stamps"}

    def _lock(self) -> None:
        """Starting, saving and handing in take turns, and each sees what the last one did."""
        if not (rows := _locking(type(self))(self.pk)):
            raise self.DoesNotExist
        self.started_at, self.submitted_at, self.stamps = rows[0]


@cache
def _locking(model: type[Exam]) -> Prepared[Any]:
    rows = model._base_manager.select_for_update().values_list(
        "started_at", "submitted_at", "stamps"
    )

    def locked(pk: int) -> models.QuerySet[Any, Any]:
        return rows.filter(pk=pk)

    return Prepared(locked)
