"""Assigned answers, for their candidate's review and progress."""

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce

from quiz.bank.models import AnswerKey, Origin, Question
from quiz.mentoring.models import Answer, Item, Mode, Paper
from quiz.review import history


def released(user_id: int, latest: int) -> history.Homework:
    """An exam's count once its result has been seen, so that nothing gives its key away."""
    known = Q(task__paper__result_seen=True) | ~Q(task__paper__assignment__mode=Mode.EXAM)
    own = Answer.objects.filter(known, task__paper__member__user=user_id, number=1)
    given = own.filter(task__item__dropped=False).exclude(chosen=[]).order_by("-answered_at")
    concept = Coalesce("key__version__question__variation__concept", "key__version__question__slug")
    rows = given.values_list("key__version", concept, "correct", "answered_at", "misconceptions")
    answers = [
        history.Answer(None, version, slug, right, at, tuple(beliefs))
        for version, slug, right, at, beliefs in rows[:latest]
    ]
    return history.Homework(answers, _written(user_id, given) if answers else [])


def _written(user_id: int, given: QuerySet[Answer]) -> list[Question]:
    """Review asks one again only while it is theirs to see, and nothing puts its key in doubt."""
    written = given.filter(task__item__question__origin=Origin.WRITTEN).order_by()
    keys = AnswerKey.objects.filter(pk__in=written.values("task__key")).order_by("version__number")
    keys = keys.select_related("version__question").defer("data", "version__data")
    if not (latest := {key.version.question_id: key for key in keys}):
        return []
    papers = Paper.objects.current().filter(member__user=user_id)
    items = Item.objects.filter(pk__in=written.filter(task__paper__in=papers).values("task__item"))
    undisputed = items.filter(upheld=None).exclude(tasks__dispute__upheld=True)
    sound = set(undisputed.exclude(key__recheck__problem__gt="").values_list("key", flat=True))
    questions = []
    for key in latest.values():
        question = key.version.question
        stands = question.key_id and question.version_id == key.version_id and not question.retired
        question.version = key.version
        question.key_id = key.pk if stands and key.pk in sound else None
        questions.append(question)
    return questions
