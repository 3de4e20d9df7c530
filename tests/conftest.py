import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from rules.sources import CardFile

ROOT = Path(__file__).resolve().parent.parent

settings.register_profile("quick", max_examples=50, derandomize=True, deadline=None, database=None)
settings.register_profile("thorough", max_examples=2000, deadline=None)
settings.load_profile("quick")


def pytest_sessionfinish(session):
    """In CI everything that a test needs is there, so a skip is a fault."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") == "true" and reporter.stats.get("skipped") and not session.exitstatus:
        reporter.write_line("\nTests were skipped, which fails the run when CI=true.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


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
    ours = ("DATABASE_URL", "DJANGO_SETTINGS_MODULE")
    inherited = {name: value for name, value in os.environ.items() if name not in ours}
    return inherited | {"FIZZLE_HOME": str(tmp_path / "home")}


@pytest.fixture
def fizzle(fizzle_env):
    """Run a command in a process of its own: `fizzle("rule", "115.1").stdout`."""

    def run(*args, stdin="", **env):
        return subprocess.run(
            [sys.executable, ROOT / "manage.py", *map(str, args)],
            input=stdin,
            env=fizzle_env | env,
            capture_output=True,
            encoding="utf-8",
            errors="surrogateescape",
            timeout=120,
            check=False,
        )

    return run
