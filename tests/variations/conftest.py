import pytest

from quiz.common.signals import load_builtin


@pytest.fixture
def bank(db):
    load_builtin.send(sender=None)
