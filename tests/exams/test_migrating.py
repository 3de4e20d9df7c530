"""What the migrations work out. tests/site/test_released.py runs them on a release's database."""

from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.utils import timezone

from quiz.mentoring.models import Assignment, Paper
from quiz.review.models import MockExam
from tests.sitting import Assigned, Mock


def in_days(days):
    return days and timezone.now() + timedelta(days)


def test_a_mocks_clock_runs_from_when_it_was_dealt(db, tmp_path):
    Mock(tmp_path)
    MockExam.objects.update(created_at=(dealt := in_days(-1)))
    import_module("quiz.review.migrations.0002_exams").start_clocks_when_dealt(apps, None)
    assert MockExam.objects.get().ends_at == dealt + timedelta(minutes=30)


@pytest.mark.parametrize(
    ("release", "due", "extended", "handed_in", "seen"),
    [
        ("submission", None, None, -2, True),
        ("submission", None, None, None, False),
        ("due", -1, None, -2, True),
        ("due", 1, None, -2, False),
        ("due", -1, 1, -2, False),
    ],
)
def test_only_a_released_result_counts_as_seen(
    db, tmp_path, release, due, extended, handed_in, seen
):
    Assigned(tmp_path)
    Assignment.objects.update(release=release, due_at=in_days(due))
    Paper.objects.update(extended_to=in_days(extended), submitted_at=in_days(handed_in))
    import_module("quiz.mentoring.migrations.0004_exams").keep_released_results(apps, None)
    assert Paper.objects.get().result_seen is seen
