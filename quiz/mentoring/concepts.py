"""A concept in a set: the same lesson for everyone, with other cards for each."""

import time
from random import Random

from quiz.bank.models import AnswerKey, Question
from quiz.mentoring.models import Assignment, Recheck, Task
from quiz.variations.concepts import CONCEPTS
from quiz.variations.drawing import unseen, vary
from quiz.variations.seeds import SEEDS

# A question takes tens of milliseconds to make, so a larger exam shares a few of each concept.
LARGEST_CLASS = 50
SHARED_DECK = 12
_PATIENCE = 10  # seconds that its mentor waits for them. The rest are made when first opened.


def concept_name(question: Question) -> str | None:
    """None if the question has no variations."""
    concept = CONCEPTS.get(question.slug)
    return concept.name if concept else None


def example(question: Question, seed: str) -> AnswerKey | None:
    """The same for the same seed. If none can be made, the question itself."""
    return vary(question.slug, Random(seed).randrange(SEEDS)) or question.key


def deal_cards(task: Task) -> AnswerKey:
    """Fix a task's question for good, with cards that nobody else was dealt while any are left."""
    item = task.item
    dealt = Task.objects.filter(key__isnull=False).values_list("key__version", "key")
    others = dict(dealt.filter(item=item).distinct())
    own = dict(dealt.filter(paper__member=task.paper.member_id, item__question=item.question_id))
    spare = sorted(others[version] for version in others.keys() - own.keys())
    if len(spare) >= SHARED_DECK and _is_crowded(task.paper.assignment):
        key = Random(task.seed).choice(spare)
    elif found := unseen(item.question.slug, {*others, *own}, int(task.seed, 16)):
        Recheck.vouch_for([key := found.pk])
    else:
        key = item.key_id
    # If two requests race, both show the winner's.
    Task.objects.filter(pk=task.pk, key=None).update(key=key)
    task.key = AnswerKey.objects.select_related("version").get(tasks=task)
    return task.key


def deal_ahead(assignment: Assignment) -> None:
    """Deal a large exam's concepts now, and not while everyone sits it."""
    deadline = time.monotonic() + _PATIENCE
    for item in assignment.items.filter(varied=True) if _is_crowded(assignment) else ():
        tasks = list(item.tasks.select_related("paper__assignment").order_by("seed"))
        deck = [deal_cards(task) for task in tasks[:SHARED_DECK]]
        for place, key in enumerate(deck):
            sharing = [task.pk for task in tasks[place::SHARED_DECK]]
            Task.objects.filter(pk__in=sharing, key=None).update(key=key)
        if time.monotonic() > deadline:
            return


def _is_crowded(assignment: Assignment) -> bool:
    return assignment.is_exam and assignment.papers.count() > LARGEST_CLASS
