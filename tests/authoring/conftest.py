import pytest

from quiz.bank.files import BUILT_IN, INDEX, read_index
from quiz.bank.models import Misconception
from tests.authors import Author

BELIEFS = read_index((BUILT_IN / "targeting" / INDEX).read_bytes(), INDEX).misconceptions


@pytest.fixture
def beliefs(db):
    """All that the editor needs of the built-in bank."""
    Misconception.objects.bulk_create(Misconception(*each) for each in BELIEFS.items())


@pytest.fixture
def author(beliefs):
    return Author("morgan")
