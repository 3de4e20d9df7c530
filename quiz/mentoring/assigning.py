"""Freezing a set as an assignment, and dealing its questions to candidates."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from django.db import transaction

from quiz.mentoring.concepts import concept_name, deal_ahead
from quiz.mentoring.models import (
    Assignment,
    Item,
    Membership,
    Paper,
    QuestionSet,
    Recheck,
    Task,
)
from quiz.mentoring.sharing import items_of


class CannotAssign(ValueError):
    """The message says why, for the mentor."""


@transaction.atomic
def assign(
    assignment: Assignment, questions: QuestionSet, members: Iterable[Membership] = ()
) -> Assignment:
    """Store a new assignment. `members` matter only if it isn't for everyone."""
    planned = items_of(questions)
    if not planned:
        raise CannotAssign("This set has no questions yet.")
    if withheld := [each.question.title for each in planned if not each.question.key_id]:
        raise CannotAssign(f"Take what is withheld out of the set first: {'; '.join(withheld)}.")
    assignment.save()
    items = Item.objects.bulk_create(
        Item(
            assignment=assignment,
            number=number,
            title=(each.varied and concept_name(each.question)) or each.question.title,
            question=each.question,
            key_id=each.question.key_id or 0,
            varied=each.varied,
        )
        for number, each in enumerate(planned, 1)
    )
    Recheck.vouch_for(item.key_id for item in items)
    extend(
        assignment, assignment.group.members.candidates() if assignment.for_everyone else members
    )
    transaction.on_commit(lambda: deal_ahead(assignment))  # too slow to hold the database for
    return assignment


@transaction.atomic
def extend(assignment: Assignment, members: Iterable[Membership]) -> None:
    """Deal all its questions to those of these members who have no paper yet."""
    assignment.group.lock()
    served = set(assignment.papers.values_list("member", flat=True))
    items = list(assignment.items.all())
    _deal(assignment, {member.pk: items for member in members if member.pk not in served})


@transaction.atomic
def restore(assignment: Assignment) -> None:
    """Bring it back from the archive, for those too who would have got it on joining."""
    assignment.archived = False
    assignment.save(update_fields=["archived"])
    if assignment.for_everyone:
        members, due = assignment.group.members.candidates(), assignment.due_at
        extend(assignment, members.filter(joined_at__lt=due) if due else members)


@transaction.atomic
def assign_misses(source: Assignment) -> Assignment:
    """Practice in which each candidate has only what they got wrong, or left blank in an exam.

    It would give an exam's score away, so it leaves out anyone whose result isn't released.
    """
    papers = [paper for paper in source.papers.current() if paper.is_released]
    tasks = Task.objects.filter(paper__in=papers, item__dropped=False).with_first_answer()
    missed = [
        (member, item)
        for member, item, right in tasks.values_list("paper__member", "item", "first__correct")
        if right is False or (right is None and source.is_exam)
    ]
    if not missed:
        waiting = " An exam’s misses count once its result is released." if source.is_exam else ""
        raise CannotAssign(f"Nobody has a miss to assign.{waiting}")
    for paper in papers:
        paper.seal()
    title = f"Misses: {source.title.removeprefix('Misses: ')}"[:200]
    assignment = source.group.assignments.create(title=title, for_everyone=False)
    copies = {
        item.pk: Item(
            assignment=assignment,
            number=number,
            title=item.title,
            question_id=item.question_id,
            key_id=item.key_id,
            varied=item.varied,
        )
        for number, item in enumerate(source.items.filter(pk__in={pk for _, pk in missed}), 1)
    }
    Item.objects.bulk_create(copies.values())
    hands = defaultdict(list)
    for member, item in missed:
        hands[member].append(copies[item])
    _deal(assignment, hands)
    return assignment


def _deal(assignment: Assignment, hands: Mapping[int, list[Item]]) -> None:
    papers = Paper.objects.bulk_create(Paper(assignment=assignment, member_id=pk) for pk in hands)
    Task.objects.bulk_create(
        (
            Task(paper=paper, item=item, key_id=None if item.varied else item.key_id)
            for paper in papers
            for item in hands[paper.member_id]
        ),
        batch_size=2000,
    )
