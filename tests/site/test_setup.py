import pytest

from quiz.common.signals import load_builtin
from quiz.site import home
from quiz.site.models import Setup
from quiz.site.setup import set_up


@pytest.fixture
def loads(db):
    """One entry for each time that the apps were told to load their data."""
    loads = []

    def receiver(**kwargs):
        loads.append(kwargs)

    load_builtin.connect(receiver)
    set_up()
    yield loads
    load_builtin.disconnect(receiver)


def test_when_nothing_is_missing_it_costs_one_query(loads, django_assert_num_queries):
    with django_assert_num_queries(1):
        set_up()
    assert len(loads) == 1


def test_an_upgrade_loads_the_built_in_data_again(loads):
    Setup.objects.update(fingerprint="of an older version")
    set_up()
    assert len(loads) == 2


def test_it_can_be_forced(loads):
    set_up(force=True)
    assert len(loads) == 2


def test_each_home_keeps_a_key_of_its_own(tmp_path):
    key = home.secret_key(tmp_path / "one")
    assert len(key) >= 50
    assert key == home.secret_key(tmp_path / "one") != home.secret_key(tmp_path / "two")
