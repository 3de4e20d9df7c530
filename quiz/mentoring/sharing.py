"""Who sees a question that a mentor wrote.

Its author puts it in a group's set. That group's mentors then have that version, and each later
one for as long as the author is among them. Every page of a group gets its questions from here.
"""

from collections.abc import Iterable
from typing import Any

from quiz.bank.models import AnswerKey, Origin, Question, QuestionQuerySet
from quiz.mentoring.models import Membership, QuestionSet, SetItem, Share
from quiz.mentoring.rechecking import recheck


def keys_given(groups: Iterable[Any]) -> Any:
    """A subquery. `groups` holds groups or their ids."""
    return Share.objects.filter(group__in=groups).in_force().values("key")


def shared_with(groups: Iterable[Any]) -> QuestionQuerySet:
    """Pass them through `as_given` before showing one."""
    given = AnswerKey.objects.filter(pk__in=keys_given(groups)).values("version__question")
    return Question.objects.filter(pk__in=given, retired=False)


def as_given(questions: Iterable[Question], groups: Iterable[Any]) -> list[Question]:
    """Wind each back, in memory, to the last version that any of these groups was given."""
    questions = list(questions)
    written = [each for each in questions if each.origin == Origin.WRITTEN]
    if not written:
        return questions
    given = AnswerKey.objects.filter(pk__in=keys_given(groups), version__question__in=written)
    rows = given.order_by("version__number", "pk").values_list("version__question", "version", "pk")
    last = {question: (version, key) for question, version, key in rows}
    behind = [each for each in written if last.get(each.pk, [None])[0] != each.version_id]
    if not behind:
        return questions
    # Only a current version is keyed afresh, so an earlier one is withheld while it is in doubt.
    frozen = AnswerKey.objects.filter(
        pk__in=[last[each.pk][1] for each in behind if each.pk in last]
    )
    recheck(frozen)
    keys = {key.version.question_id: key for key in frozen.select_related("version")}
    sound = set(frozen.filter(recheck__problem="").values_list("pk", flat=True))
    for question in behind:
        key = keys.get(question.pk)
        question.version = key.version if key else None
        question.key = key if key and key.pk in sound else None
    return questions


def items_of(questions: QuestionSet) -> list[SetItem]:
    items = list(questions.items.for_listing())
    as_given((item.question for item in items), [questions.group_id])
    return items


def catalogue(mentor: Membership) -> list[Question]:
    """What they can put in their group's sets: the bank, their own, and what the group has."""
    offered = Question.objects.for_sets([mentor.user_id]).defer(None)
    others = shared_with([mentor.group_id]).exclude(author=mentor.user_id).select_related("version")
    given = as_given(others.order_by("pk"), [mentor.group_id])
    return [*offered, *(each for each in given if each.key_id)]


def pass_on(questions: QuestionQuerySet) -> None:
    """Give each one's current version to the groups that have it and that its author mentors."""
    seats = Membership.objects.mentors().filter(user__in=questions.values("author"))
    for group, author in seats.values_list("group", "user"):
        Share.give(group, questions.filter(author=author, pk__in=shared_with([group])))
