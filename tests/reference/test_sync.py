"""`data sync` against a mock of both publishers on loopback."""

import json
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import httpx
import pytest
from django.core.management import CommandError

from quiz.reference import publishers
from quiz.reference.cards import card_source
from quiz.reference.models import Card, CardRuling, Edition
from tests.samples import bulk_file, card, rules_text

PAGE, RULES = "/en/rules", "/2027/downloads/MagicCompRulesXYZ%2020270310.txt"
ENTRY, CARDS = "/bulk-data/oracle_cards", "/oracle-cards/oracle-cards-20270311090000.jsonl.gz"
RULINGS = "/bulk-data/rulings"


def ok(body, **headers):
    return 200, headers, body.encode() if isinstance(body, str) else body


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.seen.append((self.path, self.headers))
        replies = self.server.replies.get(self.path, [(404, {}, b"")])
        status, headers, body = replies.pop(0) if len(replies) > 1 else replies[0]
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *args):
        pass


@pytest.fixture
def mock(settings, monkeypatch):
    """Each path has a list of replies, the last of which repeats."""
    server = HTTPServer(("127.0.0.1", 0), Handler)
    server.url = f"http://127.0.0.1:{server.server_port}"
    server.seen, server.waits = [], []
    link = server.url + RULES.replace("%20", " ")
    page = f'<a href="/notes.txt"></a><a href="{link[:-3]}pdf"></a><a href="{link}">TXT</a>'
    server.replies = {
        PAGE: [ok(page)],
        RULES: [ok(rules_text().replace("\n", "\r\n").encode("utf-8-sig"))],
        ENTRY: [ok(json.dumps({"jsonl_download_uri": server.url + CARDS}))],
        CARDS: [ok(bulk_file(card("Zap")), **{"Content-Type": "application/gzip"})],
    }
    settings.RULES_PAGE_URL, settings.BULK_CARDS_URL = server.url + PAGE, server.url + ENTRY
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(publishers, "time", SimpleNamespace(sleep=server.waits.append))
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


def test_sync_follows_the_links_and_loads_both(mock, command):
    command("data", "sync")
    assert [path for path, _ in mock.seen] == [PAGE, RULES, ENTRY, CARDS, RULINGS]
    assert str(Edition.objects.get()) == "2027-03-03"  # from the text, not the file's name
    assert card_source().get("Zap").name == "Zap"


def offer_rulings(mock, *comments):
    ruling = {"object": "ruling", "oracle_id": "z", "source": "wotc", "published_at": "2026-01-02"}
    mock.replies[CARDS] = [ok(bulk_file(card("Zap", oracle_id="z"), card("Zip", oracle_id="y")))]
    mock.replies[RULINGS] = [ok(json.dumps({"jsonl_download_uri": "/rulings.jsonl.gz"}))]
    lines = (ruling | {"comment": each} for each in comments)
    mock.replies["/rulings.jsonl.gz"] = [ok(bulk_file(*lines))]


def test_rulings_are_shown_with_their_card(mock, command, client):
    offer_rulings(mock, "It <b>stings</b>.", "Twice.")
    assert "Rulings: 2." in command("data", "sync")
    assert "It &lt;b&gt;stings&lt;/b&gt;." in client.get("/cards/Zap/").text
    assert "stings" not in client.get("/cards/Zip/").text


def test_the_cards_load_without_the_rulings_which_come_next_time(mock, command):
    offer_rulings(mock, "Fine.", "Null\0.")
    assert "Rulings: not loaded." in command("data", "sync")
    assert (Card.objects.count(), CardRuling.objects.count()) == (2, 0)
    offer_rulings(mock, "Fine.")
    assert "Rulings: 1." in command("data", "sync")


def test_every_request_names_the_application(mock, command):
    command("data", "sync")
    assert all(headers["User-Agent"].startswith("Fizzle/") for _, headers in mock.seen)
    assert dict(mock.seen)[ENTRY]["Accept"] == "application/json"


def test_the_same_cards_are_not_downloaded_again(mock, command):
    command("data", "sync")
    assert "Cards: already up to date." in command("data", "sync")
    assert [path for path, _ in mock.seen].count(CARDS) == 1


def test_a_rebuilt_file_is_downloaded_through_a_redirect(mock, command):
    command("data", "sync")
    mock.replies[ENTRY] = [ok(json.dumps({"jsonl_download_uri": mock.url + "/new"}))]
    mock.replies["/new"] = [(302, {"Location": "/newer"}, b"")]
    mock.replies["/newer"] = [ok(bulk_file(card("Zap", "Errata.")))]
    assert "1 updated" in command("data", "sync")


@pytest.mark.parametrize(
    ("headers", "wait"), [({}, 30), ({"Retry-After": "1"}, 30), ({"Retry-After": "45"}, 45)]
)
def test_a_429_is_waited_out(mock, command, headers, wait):
    mock.replies[ENTRY].insert(0, (429, headers, b""))
    assert "1 added" in command("data", "sync")
    assert mock.waits == [wait]


@pytest.mark.parametrize(
    ("path", "reply", "message"),
    [
        (ENTRY, (429, {}, b""), "refusing requests for now"),
        (ENTRY, (429, {"Retry-After": "3600"}, b""), "refusing requests for now"),
        (ENTRY, (503, {}, b""), "answered 503"),
        (ENTRY, ok("<html>Sign in to the wifi</html>"), "didn't name a file of cards"),
        (ENTRY, ok('{"download_uri": "/old.json"}'), "didn't name a file of cards"),
        (PAGE, ok("<a href='/rules.pdf'>PDF</a>"), "has no link to the Comprehensive Rules"),
        (RULES, (404, {}, b""), "answered 404"),
        (RULES, ok(rules_text()[:400]), "cut off"),
        (CARDS, ok(bulk_file(card("Zap"))[:-9]), "cut off"),
        (CARDS, ok(b"\x1f\x8b", **{"Content-Length": 900}), "Fetching .* failed"),
        (CARDS, ok(rules_text()), "isn't a file of cards"),
        (RULES, ok(bulk_file(card("Zap"))), "isn't a file of rules"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_failure_changes_nothing(mock, command, path, reply, message):
    mock.replies[path] = [reply]
    with pytest.raises(CommandError, match=f"{message}.* Nothing was changed"):
        command("data", "sync")
    assert not Edition.objects.exists()
    assert not Card.objects.exists()
    assert sum(mock.waits) <= 60


def test_with_no_connection_it_says_so(mock, command, settings):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))  # ours, and never listening
        settings.BULK_CARDS_URL = f"http://127.0.0.1:{deaf.getsockname()[1]}/"
        with pytest.raises(CommandError, match=r"network connection\? Nothing was changed"):
            command("data", "sync")
    assert not Edition.objects.exists()


def test_a_secure_start_never_leads_to_plain_http(mock, tmp_path):
    publisher = publishers.Publisher(str(httpx.URL(mock.url).copy_with(scheme="https")), print)
    with pytest.raises(publishers.SyncError, match="isn't HTTPS"):
        publisher.download(mock.url + CARDS, tmp_path / "cards", print)
    assert not mock.seen
