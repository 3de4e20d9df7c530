"""Assigned answers, for their candidate's review and progress."""

from django.db.models import Q
from django.db.models.functions import Coalesce

from quiz.mentoring.models import Answer, Mode
from quiz.review import history


def released(user_id: int, latest: int) -> list[history.Answer]:
    """An exam's count once its result has been seen, so that nothing gives its key away."""
    known = Q(task__paper__result_seen=True) | ~Q(task__paper__assignment__mode=Mode.EXAM)
    own = Answer.objects.filter(known, task__paper__member__user=user_id, number=1)
    given = own.filter(task__item__dropped=False).exclude(chosen=[]).order_by("-answered_at")
    concept = Coalesce("key__version__question__variation__concept", "key__version__question__slug")
    rows = given.values_list("key__version", concept, "correct", "answered_at", "misconceptions")
    return [
        history.Answer(None, version, slug, right, at, tuple(beliefs))
        for version, slug, right, at, beliefs in rows[:latest]
    ]
