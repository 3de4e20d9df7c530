from django.test import TestCase

from quiz.reference.loading import Delivery, save
from rules.cards import from_scryfall, name_key


def load(*cards):
    """As `data import` would, given these Scryfall objects."""
    with TestCase.captureOnCommitCallbacks(execute=True):
        save(Delivery(cards={name_key(each["name"]): from_scryfall(each) for each in cards}))
