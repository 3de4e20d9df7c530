"""Variations for the rest of the site: by seed, or one that a learner hasn't met."""

from collections.abc import Iterable
from random import Random

from django.db import transaction

from quiz.bank.models import AnswerKey, Question
from quiz.bank.storing import store_generated
from quiz.variations.concepts import CONCEPTS
from quiz.variations.generating import Generated, generate, search
from quiz.variations.models import Variation
from quiz.variations.seeds import SEEDS
from quiz.variations.shelves import pool


def vary(concept: str, seed: int) -> AnswerKey | None:
    """The same seed gives the same question for as long as the cards and the code are the same."""
    found = generate(CONCEPTS[concept], seed % SEEDS, pool()) if is_offered(concept) else None
    return store(found) if found else None


def unseen(
    concept: str, seen: Iterable[int], seed: int | None = None, *, repeat: bool = True
) -> AnswerKey | None:
    """With other deciding cards than the track's question and the versions whose ids are `seen`.

    As cards run out it gives some that were seen or, without `repeat`, None when all have been.
    """
    found = find_unseen(concept, seen, seed, repeat=repeat)
    return store(found) if found else None


def find_unseen(
    concept: str, seen: Iterable[int], seed: int | None = None, *, repeat: bool = True
) -> Generated | None:
    if not is_offered(concept):
        return None
    earlier = Variation.objects.filter(concept=concept, question__versions__in=seen)
    met = {tuple(names) for names in earlier.values_list("deciding", flat=True)}
    return search(CONCEPTS[concept], pool(), Random(seed), met, repeat=repeat)


def is_offered(concept: str) -> bool:
    """A concept is withheld with its question, as when a rule that it teaches has changed."""
    return concept in CONCEPTS and not Question.objects.is_withheld(concept)


@transaction.atomic
def store(generated: Generated) -> AnswerKey:
    key = store_generated(generated.content, generated.marking)
    origin = {"concept": generated.concept.slug, "seed": generated.seed}
    Variation.objects.get_or_create(
        question_id=key.version.question_id, defaults=origin | {"deciding": generated.deciding}
    )
    return key


def concept_of(question: Question) -> str | None:
    if question.slug in CONCEPTS:
        return question.slug
    return Variation.objects.filter(question=question).values_list("concept", flat=True).first()
