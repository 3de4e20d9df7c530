"""Keeping mentors' questions in step with the engine and the card data."""

from django.db import transaction

from quiz.bank.examining import examine
from quiz.bank.models import Origin, Question
from quiz.bank.storing import faults_of, set_key
from quiz.reference.cards import card_source


def recheck_all() -> int:
    """Key each afresh or withhold it, and count those withheld. Assignments keep their own keys."""
    cards, withheld = card_source(), 0
    written = Question.objects.filter(origin=Origin.WRITTEN, retired=False)
    for pk in list(written.values_list("pk", flat=True)):
        with transaction.atomic():  # so that an edit published meanwhile can't get the old key
            for question in written.select_for_update().filter(pk=pk):
                found = examine(question.current.content, cards)
                faults = faults_of(question, found)
                set_key(question, None if faults else found.marking)
                withheld += bool(faults)
    return withheld
