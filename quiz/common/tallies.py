"""Counting what is used of an allowance. The database holds the counts, so all servers agree."""

from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import takewhile
from threading import Lock

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.crypto import salted_hmac

from quiz.common.models import Tally


@dataclass(frozen=True, slots=True)
class Allowance:
    """What one visitor, address or account may use until the clock next passes a period's end."""

    what: str
    key: str
    most: int
    until: datetime

    @classmethod
    def of(cls, what: str, who: str, most: int, minutes: int) -> "Allowance":
        period = timedelta(minutes=minutes)
        start = datetime(2000, 1, 1, tzinfo=UTC)
        until = start + ((timezone.now() - start) // period + 1) * period
        # Hashed, so that no address or mistyped password is stored.
        key = salted_hmac(__name__, ascii((what, who, minutes, until)), algorithm="sha256")
        return cls(what, key.hexdigest(), most, until)

    def take(self) -> bool:
        """One statement both checks and counts, so requests that race can't overdraw it."""
        left = Tally.objects.filter(key=self.key, used__lt=self.most)
        if left.update(used=F("used") + 1):
            return True
        _open([self])
        return bool(left.update(used=F("used") + 1))

    def adjust(self, amount: int) -> None:
        Tally.objects.filter(key=self.key).update(used=F("used") + amount)


def _open(allowances: list[Allowance]) -> None:
    rows = [Tally(each.key, 0, each.until) for each in allowances]
    Tally.objects.bulk_create(rows, ignore_conflicts=True)


class Unsaved:
    """What this process has counted but not yet written, so that a reader never has to write."""

    def __init__(self) -> None:
        self.amounts: Counter[Allowance] = Counter()
        self._lock = Lock()

    def add(self, allowances: list[Allowance], amount: int) -> None:
        with self._lock:
            # The oldest come first. They pile up only while nothing saves them.
            for ended in list(takewhile(lambda each: each.until < timezone.now(), self.amounts)):
                del self.amounts[ended]
            self.amounts.update(dict.fromkeys(allowances, amount))

    def save(self) -> None:
        with self._lock:
            saving = self.amounts.copy()
        if not saving:
            return
        in_order = sorted(saving, key=lambda each: each.key)  # or two workers could deadlock
        with transaction.atomic():
            _open(in_order)
            for allowance in in_order:
                allowance.adjust(saving[allowance])
        with self._lock:
            self.amounts -= saving


unsaved = Unsaved()


def used_up(allowances: list[Allowance]) -> Allowance | None:
    """The first that has nothing left. It only reads."""
    rows = Tally.objects.filter(key__in=[each.key for each in allowances])
    used = Counter(dict(rows.values_list("key", "used")))
    return next((a for a in allowances if used[a.key] + unsaved.amounts[a] >= a.most), None)
