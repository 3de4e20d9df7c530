import pytest

from quiz.site.signals import load_builtin


@pytest.fixture
def bank(db):
    load_builtin.send(sender=None)
