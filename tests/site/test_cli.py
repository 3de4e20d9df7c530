"""The `fizzle` command, run as a user runs it."""

import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest


def test_help_lists_our_commands_and_writes_nothing(fizzle, fizzle_env):
    listed = [line.split()[0] for line in fizzle("--help").stdout.splitlines() if line[:1] == " "]
    assert {"data", "judge", "rule", "serve"} <= set(listed)
    assert "makemigrations" not in listed
    assert not Path(fizzle_env["FIZZLE_HOME"]).exists()


def test_first_use_sets_up_even_when_commands_race(fizzle, fizzle_env):
    with ThreadPoolExecutor() as pool:
        runs = list(pool.map(lambda _: fizzle("rule", "115.5"), range(3)))
    assert [(run.returncode, run.stderr) for run in runs] == [(0, "")] * 3
    home = Path(fizzle_env["FIZZLE_HOME"])
    assert stat.S_IMODE((home / "secret-key").stat().st_mode) == 0o600
    with closing(sqlite3.connect(home / "fizzle.sqlite3")) as database:
        assert database.execute("PRAGMA journal_mode").fetchone() == ("wal",)
        assert ("115.5",) in database.execute("SELECT number FROM reference_rule").fetchall()


def test_output_is_utf_8_whatever_the_locale(fizzle):
    assert "“Any target”" in fizzle("rule", "115.4", LC_ALL="C", PYTHONIOENCODING="ascii").stdout


@pytest.mark.parametrize(
    ("args", "env", "message"),
    [
        (["serv"], {}, 'Did you mean "serve"?'),
        (["rule", "hexproof"], {}, "isn't a rule number"),
        (["data", "status"], {"FIZZLE_HOME": __file__}, "Set FIZZLE_HOME to a folder"),
        (["data", "status"], {"DATABASE_URL": "mysql://"}, "DATABASE_URL must look like"),
    ],
)
def test_bad_input_gets_one_line(fizzle, args, env, message):
    run = fizzle(*args, **env)
    assert run.returncode != 0
    assert run.stdout == ""
    (line,) = run.stderr.splitlines()
    assert message in line


def test_a_damaged_database_gets_one_line(fizzle, tmp_path):
    (tmp_path / "fizzle.sqlite3").write_text("not a database" * 100)
    run = fizzle("data", "status", FIZZLE_HOME=str(tmp_path))
    assert run.returncode == 1
    (line,) = run.stderr.splitlines()
    assert "fizzle.sqlite3" in line
