"""A concept in a set: the same lesson for everyone, with other cards for each."""

from random import Random

from django.db.models import Q

from quiz.bank.models import AnswerKey, Question
from quiz.mentoring.models import Recheck, Task
from quiz.variations.concepts import CONCEPTS
from quiz.variations.drawing import unseen, vary
from quiz.variations.seeds import SEEDS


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
    own = Q(paper__member=task.paper.member_id, item__question=item.question_id)
    dealt = Task.objects.filter(key__isnull=False)
    seen = {
        version
        for which in (Q(item=item), own)
        for version in dealt.filter(which).values_list("key__version", flat=True)
    }
    key = unseen(item.question.slug, seen, int(task.seed, 16))
    if key:
        Recheck.vouch_for([key.pk])
    # If two requests race, both show the winner's.
    Task.objects.filter(pk=task.pk, key=None).update(key=key or item.key_id)
    task.key = AnswerKey.objects.select_related("version").get(tasks=task)
    return task.key
