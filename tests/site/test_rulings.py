"""The three ways to ask for a ruling: `judge`, `judge --jsonl` and the API."""

import io
import json
import subprocess
import sys

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

import records
from quiz.site.api import LARGEST_REQUEST
from tests.samples import card, json_lines

CAST = """\
new card #1 "Grizzly Bears" owner "Noël" in battlefield
new card #2 "Shock" owner "Ann" in hand
#2 "Shock" cast from hand
#2 "Shock" target #1 "Grizzly Bears"
"""
GONE = CAST + '#1 "Grizzly Bears" move battlefield -> hand by ?\n'
REQUEST = {"record": GONE, "ask": "resolution", "object": "#2"}


@pytest.fixture
def judge(db, tmp_path):
    def judge(record, *args):
        (tmp_path / "game.mtgr").write_text(record, "utf-8-sig", newline="\r\n")
        call_command("judge", tmp_path / "game.mtgr", *args, stdout=(output := io.StringIO()))
        return output.getvalue()

    return judge


@pytest.fixture
def post(db):
    client = Client(enforce_csrf_checks=True)
    return lambda body: client.post("/api/v1/rulings", body, content_type="application/json")


@pytest.fixture
def defect(monkeypatch):
    """The engine fails on any request with no fields."""
    sound = records.judge
    monkeypatch.setattr(records, "judge", lambda request, cards: sound(request or 1 / 0, cards))


@pytest.mark.parametrize("spell", ["#2", "2"])
def test_a_ruling_for_people(judge, spell):
    printed = judge(GONE, "resolution", spell)
    assert printed.startswith("Verdict: fizzles\nIllegal: #1")
    assert "608.2b" in printed


def test_options_are_listed(judge):
    (line,) = (row for row in judge(CAST, "options", "2").splitlines() if "may be:" in row)
    assert all(option in line for option in ("#1", "Ann", "Noël"))


@pytest.mark.parametrize(("to", "verdict"), [("Noël", "legal"), ("2", "illegal")])
def test_a_change_of_targets(judge, to, verdict):
    printed = judge(CAST, "change", "2", "--how", "change-the-targets", "--to", to)
    assert printed.startswith(f"Verdict: {verdict}\n")


@pytest.mark.parametrize(
    ("record", "args", "message"),
    [
        (CAST, ["resolution"], "a shell drops everything"),
        (CAST, ["resolution", "9"], "#9"),
        (CAST, ["ponder", "2"], "resolution"),
        (CAST, ["--jsonl"], "takes nothing else"),
        (CAST + "gibberish\n", ["resolution", "2"], "Line 5"),
    ],
    ids=["no object", "absent object", "unknown ask", "both forms", "bad line"],
)
def test_bad_input_to_judge(judge, record, args, message):
    with pytest.raises(CommandError, match=message):
        judge(record, *args)


def test_a_missing_record(tmp_path):
    with pytest.raises(CommandError, match="can't be read"):
        call_command("judge", tmp_path / "absent.mtgr", "resolution", "2")


def test_lines_are_answered_in_order_past_bad_ones_in_any_locale(fizzle):
    options = json.dumps(REQUEST | {"ask": "options"}, ensure_ascii=False)
    lines = ["\ufeff" + json.dumps(REQUEST), "{oops", "[]", '"\udcff"', "{}", "", options + "\r"]
    run = fizzle("judge", "--jsonl", stdin="\n".join(lines), LC_ALL="C", PYTHONIOENCODING="ascii")
    first, *bad, last = map(json.loads, run.stdout.splitlines())
    assert (run.returncode, run.stderr) == (0, "")
    assert first["verdict"] == "fizzles"
    assert [list(reply) for reply in bad] == [["error"]] * 4
    assert "Noël" in last["options"][0]


def test_a_running_judge_replies_at_once_and_sees_another_processs_import(
    fizzle, fizzle_env, pytestconfig, tmp_path
):
    request = json.dumps({"record": CAST.replace("Shock", "Zap"), "ask": "choice", "object": "#2"})
    command = [sys.executable, pytestconfig.rootpath / "manage.py", "judge", "--jsonl"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=fizzle_env, **pipes) as process:
        for text, verdict in [("creature", "legal"), ("artifact", "illegal")]:
            (tmp_path / "cards").write_bytes(json_lines(card("Zap", f"Destroy target {text}.")))
            fizzle("data", "import", tmp_path / "cards")
            print(request, file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["verdict"] == verdict


def test_a_defect_costs_one_line_and_the_exit_status(db, defect, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(json_lines({}, REQUEST))))
    with pytest.raises(CommandError, match="failed on 1 of"):
        call_command("judge", "--jsonl", stdout=(output := io.StringIO()))
    failed, answered = map(json.loads, output.getvalue().splitlines())
    assert "error" in failed
    assert answered["verdict"] == "fizzles"


def test_the_api_needs_no_account_or_token(post):
    response = post(REQUEST)
    assert response.status_code == 200
    assert (response.json()["verdict"], response.json()["illegal"]) == ("fizzles", ["#1"])
    assert not response.cookies


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        (b"{oops", 400, "isn't JSON"),
        (b"[1]", 400, "must be a JSON object"),
        (b'"\xff"', 400, "isn't UTF-8"),
        (b"[" * 200_000, 400, "nested too deeply"),
        (REQUEST | {"record": "gibberish"}, 400, "Line 1"),
        (b"", 411, "needs a body"),
        (b" " * (LARGEST_REQUEST + 1), 413, "at most 1,000,000 bytes"),
    ],
    ids=["json", "array", "bytes", "deep", "record", "empty", "large"],
)
def test_the_api_refuses_in_json(post, body, status, message):
    response = post(body)
    assert response.status_code == status
    assert message in response.json()["error"]


def test_the_api_takes_only_post(client):
    response = client.get("/api/v1/rulings")
    assert (response.status_code, response["Allow"]) == (405, "POST")
    assert "POST" in response.json()["error"]


def test_the_api_reports_a_defect_in_json(post, defect):
    response = post(b"{}")
    assert response.status_code == 500
    assert "error" in response.json()
