from datetime import timedelta

import pytest
from django.utils import timezone

from tests.groups import Person, assign, new_set
from tests.questions import PICK, VERDICT, load_track


@pytest.fixture
def mentor(db):
    return Person("mia")


@pytest.fixture
def group(mentor):
    return mentor.founds()


@pytest.fixture
def ann(group):
    return Person("ann").joins(group)


@pytest.fixture
def ned(group):
    return Person("ned").joins(group)


@pytest.fixture
def week(group, tmp_path):
    load_track(tmp_path, one=VERDICT, two=PICK)
    return new_set(group, "one", "two")


@pytest.fixture
def tomorrow():
    return timezone.now() + timedelta(days=1)


@pytest.fixture
def practice(week, tomorrow):
    return assign(week, due_at=tomorrow)


@pytest.fixture
def exam(week, tomorrow):
    return assign(week, mode="exam", due_at=tomorrow, minutes=30)


@pytest.fixture
def wait(monkeypatch):
    """Let time pass: `wait(minutes=31)`."""

    def wait(**span):
        before = timezone.now
        monkeypatch.setattr(timezone, "now", lambda: before() + timedelta(**span))

    return wait
