import pytest

from tests.rules.calls import Table


@pytest.fixture
def table(oracle):
    return Table(oracle)
