"""Answering a question that a test hasn't seen before, by looking at its key."""

from quiz.bank.models import AnswerKey
from quiz.study.sittings import Sitting, Ticket
from quiz.variations.drawing import vary


def sitting_on(address, signed_ticket):
    """A variation's page stores nothing, so its key comes from the concept and seed."""
    ticket = Ticket.read(signed_ticket)
    if ticket.key_id:
        return Sitting(AnswerKey.objects.get(pk=ticket.key_id), ticket)
    *_, concept, seed, _ = address.split("/")
    return Sitting(vary(concept, int(seed)), ticket)


def fields_for(sitting, right=True):
    """The form's values for the right answer, or for the first wrong option in the question."""
    values = sitting.key.marking.right
    if not right:
        wrong = [value for value in sitting.content.by_value if value not in values]
        values = wrong[:1] or values[1:]
    return sitting.fields(values)
