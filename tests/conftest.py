import os
from contextlib import ExitStack
from itertools import count

import pytest
from hypothesis import settings

from quiz.common.tallies import unsaved
from rules.sources import CardFile
from tests.sites import ROOT, Site, new_database

settings.register_profile("quick", max_examples=50, derandomize=True, deadline=None, database=None)
settings.register_profile("thorough", max_examples=2000, deadline=None)
settings.load_profile("quick")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """`-m database` picks those whose result could depend on which database it is.

    Sweeps and journeys run only in CI, or when `-m` asks for them.
    """
    for slow in ("sweep", "journey"):
        if os.environ.get("CI") != "true" and slow not in config.option.markexpr:
            config.hook.pytest_deselected(items=[it for it in items if it.get_closest_marker(slow)])
            items[:] = [item for item in items if not item.get_closest_marker(slow)]
    for item in items:
        uses = {"db", "transactional_db", "django_db_setup", "new_site"} & set(item.fixturenames)
        repeated = "browser" not in item.fixturenames and not item.get_closest_marker("sweep")
        if repeated and (uses or item.get_closest_marker("django_db")):
            item.add_marker("database")


def pytest_sessionfinish(session):
    """In CI everything that a test needs is there, so a skip is a fault."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") == "true" and reporter.stats.get("skipped") and not session.exitstatus:
        reporter.write_line("\nTests were skipped, which fails the run when CI=true.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(autouse=True)
def fresh_allowances():
    """No rollback undoes what is counted in memory."""
    unsaved.amounts.clear()


@pytest.fixture(scope="session")
def shared():
    """The folder beside the checkout that holds Wizards' texts, which we may not ship."""
    folder = ROOT.parent / "shared"
    if not (folder / "data").is_dir():
        pytest.skip("needs the official rules and cards in ../shared")
    return folder


@pytest.fixture(scope="session")
def oracle(shared):
    """Every real card, as a CardSource."""
    return CardFile(shared / "data/cards/oracle-cards.jsonl.gz")


@pytest.fixture
def fizzle_env(tmp_path):
    """The environment of a user who has never run the product."""
    return Site(tmp_path / "home").env


@pytest.fixture
def fizzle(tmp_path):
    """Run a command in a process of its own: `fizzle("rule", "115.1").stdout`."""
    return Site(tmp_path / "home").run


@pytest.fixture
def new_site(tmp_path):
    """Make an unused site, on the kind of database that the suite is running on."""
    homes = (tmp_path / f"site-{number}" for number in count(1))
    with ExitStack() as databases:
        yield lambda: Site(next(homes), **databases.enter_context(new_database()))
