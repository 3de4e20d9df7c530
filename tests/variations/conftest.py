import pytest

from tests.questions import load_targeting


@pytest.fixture
def bank(db):
    load_targeting()
