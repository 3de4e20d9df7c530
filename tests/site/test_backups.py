"""On PostgreSQL, these restore a backup that was made from SQLite."""

import gzip
import json
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.db import connection

from quiz.accounts.models import User
from quiz.site import backups
from tests.samples import bulk_file, card, rules_text
from tests.sites import Site

NAMES = "print(*User.objects.order_by('pk').values_list('username', flat=True))"


def lines(path):
    return [json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()]


def tables(path):
    """Each table's rows, in an order that doesn't depend on the database's collation."""
    found = {}
    for line in lines(path)[1:]:
        if isinstance(line, dict):
            columns, rows = line["columns"], found.setdefault(line["table"], [])
        else:
            rows.append(json.dumps(dict(zip(columns, line, strict=True)), sort_keys=True))
    return {name: sorted(rows) for name, rows in found.items()}


def rewritten(source, target, edit):
    target.write_bytes(gzip.compress("\n".join(map(json.dumps, edit(lines(source)))).encode()))
    return target


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    """Of a site in use, made while it was serving."""
    folder = tmp_path_factory.mktemp("backup")
    site = Site(folder / "home")
    (folder / "cards").write_bytes(bulk_file(card("Séance", "Draw a card.")))
    site.output("data", "import", folder / "cards")
    site.python("from tests.using import use_everything; use_everything()")
    with site.serving() as server:
        question = server.client.first_question()
        server.client.sign_up("zoë")
        assert server.client.submit(question, answer="1").status_code == 302
        server.client.cookies.clear()
        assert server.client.submit(question, answer="2").status_code == 302
        site.output("backup", folder / "site.jsonl.gz")
    return folder / "site.jsonl.gz"


def test_every_table_is_backed_up_or_listed_as_derived(db, tmp_path):
    backups.write(tmp_path / "backup")
    kept = {name.lower().replace(".", "_") for name in tables(tmp_path / "backup")}
    left_out = set(connection.introspection.table_names()) - kept
    renamed = {"django_admin_log", "django_content_type"}
    assert {"admin_logentry", "contenttypes_contenttype"} <= kept
    ours = {"site_receipt", "site_setup", "site_tally"}
    assert left_out - renamed == {"django_migrations", "django_session", *ours}


@pytest.mark.journey
def test_a_restored_site_has_every_row_and_carries_on(backup, new_site, tmp_path):
    site = new_site()
    (tmp_path / "cards").write_bytes(bulk_file(card("Séance", "Draw a card.")))
    site.output("data", "import", tmp_path / "cards")  # which is no user's work
    assert "Restored the backup of" in site.output("restore", backup)
    site.output("backup", tmp_path / "again")
    saved = tables(backup)
    assert tables(tmp_path / "again") == saved
    assert saved["mentoring.Answer"] and saved["lab.Experiment"]
    with site.serving() as server:
        assert server.client.log_in("zoë").status_code == 302
        assert server.client.submit(server.client.first_question(), answer="1").status_code == 302
        assert len(server.client.get("/accounts/download/").json()["study.attempt"]) == 2
        refused = site.run("restore", backup, "--force")
        assert (refused.returncode, "Stop it first" in refused.stderr) == (1, True)
        assert len(server.client.get("/accounts/download/").json()["study.attempt"]) == 2


def test_a_null_that_sqlite_stored_is_replaced_as_it_is_read(tmp_path):
    (tmp_path / "file").write_bytes(gzip.compress(json.dumps(["a\0", "\\\0", "\\u0000"]).encode()))
    assert list(backups._lines(tmp_path / "file")) == [["a\ufffd", "\\\ufffd", "\\u0000"]]


def test_only_its_owner_can_read_a_backup(backup):
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600


def test_a_backup_that_fails_leaves_the_last_one(db, tmp_path, monkeypatch):
    def fill_the_disk():
        yield {}
        raise OSError(28, "No space left on device")

    backups.write(tmp_path / "backup")
    last = (tmp_path / "backup").read_bytes()
    monkeypatch.setattr(backups, "_contents", fill_the_disk)
    with pytest.raises(backups.BackupError, match="No space left"):
        backups.write(tmp_path / "backup")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [last]


def test_a_backup_is_of_one_moment_and_holds_nobody_up(transactional_db, tmp_path, monkeypatch):
    def sign_up():
        User.objects.create_user("late")
        connection.close()

    def interrupted():
        rest = contents()
        yield next(rest)
        with ThreadPoolExecutor() as pool:
            pool.submit(sign_up).result(timeout=20)
        yield from rest

    contents = backups._contents
    monkeypatch.setattr(backups, "_contents", interrupted)
    backups.write(tmp_path / "backup")
    assert (tables(tmp_path / "backup")["accounts.User"], User.objects.count()) == ([], 1)


def test_a_backup_replaces_no_other_kind_of_file(fizzle, tmp_path):
    (tmp_path / "notes").write_text("Dear diary")
    run = fizzle("backup", tmp_path / "notes")
    assert (run.returncode, (tmp_path / "notes").read_text()) == (1, "Dear diary")
    assert "choose another name" in run.stderr
    assert "No such file" in fizzle("backup", tmp_path / "nowhere/backup").stderr


@pytest.mark.journey
def test_restoring_over_work_has_to_be_asked_for_and_can_be_undone(backup, new_site, tmp_path):
    site = new_site()
    (tmp_path / "rules").write_text(rules_text(), "utf-8")
    site.output("data", "import", tmp_path / "rules")
    site.python("User.objects.create_user('nick')")
    refusal = site.run("restore", backup)
    assert (refusal.returncode, site.python(NAMES)) == (1, "nick")
    assert "--force" in refusal.stderr
    site.output("restore", backup, "--force")
    assert "nick" not in site.python(NAMES).split()
    assert "Rules of 2027-03-03" in site.output("data", "status")
    (before,) = site.home.glob("backups/*-before-restore.jsonl.gz")
    site.output("restore", before, "--force")
    assert site.python(NAMES) == "nick"


@pytest.mark.journey
def test_a_bad_file_gets_one_line_and_changes_nothing(backup, new_site, tmp_path):
    def from_the_future(lines):
        return [lines[0] | {"migrations": [["study", "9999_later"]]}, *lines[1:]]

    def without_an_account(lines):
        return [line for line in lines if not (isinstance(line, list) and "zoë" in line)]

    def with_an_overlong_number(lines):
        return [[10**30, *line[1:]] if "zoë" in line else line for line in lines]

    (tmp_path / "cut").write_bytes(backup.read_bytes()[:-100])
    (tmp_path / "text").write_text("Dear diary")
    site = new_site()
    site.python("User.objects.create_user('nick')")
    for file, message in [
        (tmp_path / "missing", "can't be read"),
        (tmp_path / "text", "isn't a Fizzle backup"),
        (tmp_path / "cut", "cut off"),
        (rewritten(backup, tmp_path / "newer", from_the_future), "a newer Fizzle"),
        (rewritten(backup, tmp_path / "holed", without_an_account), "can't be stored"),
        (rewritten(backup, tmp_path / "long", with_an_overlong_number), "can't be stored"),
    ]:
        run = site.run("restore", file, "--force")
        (line,) = run.stderr.splitlines()
        assert (run.returncode, message in line) == (1, True), line
    assert site.python(NAMES) == "nick"


@pytest.mark.journey
def test_an_upgrade_backs_up_first_and_the_old_backup_still_restores(new_site, tmp_path):
    old = Site(tmp_path / "old")
    old.output("migrate", "accounts", "0001")
    add_ann = (
        "INSERT INTO accounts_user (username, password, is_superuser, first_name, last_name, email,"
        " is_staff, is_active, date_joined, time_zone)"
        " VALUES ('ann', '', 0, '', '', '', 0, 1, '2026-01-02', '')"
    )
    with closing(sqlite3.connect(old.home / "fizzle.sqlite3")) as database, database:
        database.execute(add_ann)
    notice = old.run("data", "status").stderr
    (before,) = old.home.glob("backups/*")
    assert str(before) in notice
    assert "study.Attempt" not in tables(before)
    site = new_site()
    site.output("restore", before)
    assert site.python(NAMES) == "ann"
    assert "questions pass" in site.output("selfcheck")
