"""A real server, with uploads that stall or break off and a database that can't be written."""

import resource
import shutil
import socket
import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path
from urllib.parse import urlencode

import pytest

from tests.sites import PASSWORD, Browser, Site, eventually

GROUP = """
from quiz.mentoring import joining
print(joining.found(User.objects.create_user("mia"), "Class", "Mia").group.code)
"""
RULING = {"record": 'new card #1 "Shock" owner "A" in hand', "ask": "options", "object": "#1"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("strain"))
    code = site.python(GROUP)
    with site.serving() as server:
        server.site, server.code, server.file = site, code, site.home / "fizzle.sqlite3"
        assert server.client.sign_up("ann").status_code == 302
        yield server


def posting(server, path, fields, leave_out=0):
    """A connection that has sent a form, or all but its last bytes."""
    body = urlencode({"csrfmiddlewaretoken": server.client.cookies["csrftoken"]} | fields).encode()
    cookies = "; ".join(f"{name}={value}" for name, value in server.client.cookies.items())
    head = (
        f"POST {path} HTTP/1.1\r\nHost: localhost\r\nCookie: {cookies}\r\n"
        f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {len(body)}\r\n\r\n"
    )
    phone = socket.create_connection(("127.0.0.1", server.port), timeout=30)
    phone.sendall(head.encode() + body[: len(body) - leave_out])
    return phone


def assert_readers_are_served(server):
    """Well within the 30 seconds that a writer would wait for the lock."""
    pages = ["/", "/rules/?q=ward", "/lab/", "/changes/", f"/groups/join/{server.code}/"]
    with Browser(server.url) as guest:
        for client in (guest, server.client):
            for page in pages:
                assert client.get(page, timeout=20).status_code == 200, page
            assert client.post("/api/v1/rulings", json=RULING, timeout=20).status_code == 200
    assert server.client.get("/accounts/download/", timeout=20).status_code == 200


def groups(server):
    with closing(sqlite3.connect(server.file)) as database:
        return {name for (name,) in database.execute("SELECT name FROM mentoring_group")}


def new_group(server, title, leave_out=0):
    return posting(server, "/groups/new/", {"name": "Ann", "title": title}, leave_out)


def test_stalled_uploads_hold_nobody_up_and_can_still_finish(server):
    with ExitStack() as phones:
        stalled = [phones.enter_context(new_group(server, "Slow", 1)) for _ in range(200)]
        assert server.client.get("/healthz", timeout=20).status_code == 200
        assert_readers_are_served(server)
        assert "Slow" not in groups(server)
        stalled[0].sendall(b"w")
        assert stalled[0].recv(12) == b"HTTP/1.1 302"
    assert "Slow" in groups(server)


def test_a_form_that_is_cut_off_changes_nothing(server):
    before = groups(server)
    with new_group(server, "Cut off here", leave_out=5) as phone:
        phone.shutdown(socket.SHUT_WR)
        assert phone.recv(12) in (b"", b"HTTP/1.1 408")
    with new_group(server, "Whole") as phone:
        assert phone.recv(12) == b"HTTP/1.1 302"
    assert groups(server) - before == {"Whole"}


def test_an_upload_that_is_too_large_is_refused_before_it_comes(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=20) as phone:
        phone.sendall(b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 10000001\r\n\r\n")
        assert phone.recv(12) == b"HTTP/1.1 413"


def test_a_long_write_holds_up_no_reader_even_with_forms_waiting_for_it(server):
    with closing(sqlite3.connect(server.file)) as importer, ExitStack() as phones:
        importer.execute("BEGIN IMMEDIATE")
        waiting = [phones.enter_context(new_group(server, f"Late {n}")) for n in range(20)]
        assert_readers_are_served(server)
        assert server.client.get("/healthz", timeout=20).status_code == 200
        importer.rollback()
        assert {phone.recv(12) for phone in waiting} == {b"HTTP/1.1 302"}


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_with_no_room_to_write_pages_are_served_and_healthz_says_so(server):
    def allow(size):
        tasks = Path(f"/proc/{server.process.pid}/task").glob("*/children")
        for worker in " ".join(task.read_text() for task in tasks).split():
            resource.prlimit(int(worker), resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    allow(0)
    try:
        assert_readers_are_served(server)
        health = server.client.get("/healthz")
        assert (health.status_code, health.text) == (503, "database can't be written\n")
    finally:
        allow(resource.RLIM_INFINITY)
    assert server.client.get("/healthz").status_code == 200


def test_time_spent_on_rulings_reaches_the_database(server):
    def tallied():
        with closing(sqlite3.connect(server.file)) as database:
            return database.execute("SELECT total(used) FROM site_tally").fetchone()[0]

    def has_grown():
        assert tallied() > before

    before = tallied()
    server.client.post("/api/v1/rulings", json=RULING)
    eventually(has_grown, AssertionError)


def test_after_a_clean_stop_the_database_file_alone_has_everything(server, tmp_path):
    """It comes last, since it stops the server that the others share."""
    with new_group(server, "Stalled", leave_out=1):
        server.process.terminate()
        assert server.process.wait(30) == 0
    shutil.copy(server.file, tmp_path)
    check = f"print(User.objects.get(username='ann').check_password({PASSWORD!r}))"
    assert Site(tmp_path).python(check) == "True"
    assert not list(tmp_path.glob("*-wal")), "nor does a command leave a log behind"
