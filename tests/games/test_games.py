import html
import json
import re
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.test import Client

from benchmarks.audit import PLANTED, planted
from quiz.authoring.models import Draft
from quiz.games import models
from quiz.games.matches import review
from quiz.games.models import Upload
from quiz.lab.models import Experiment
from records.auditing import examine
from records.cutting import cut
from records.requests import judge
from rules.sources import starter_pool

pytestmark = pytest.mark.django_db

SHOCK = 'new card #{0} "Shock" owner "Ann" in hand\n#{0} cast from hand\n#{0} target "Ned"\n'
DONE = "#{0} move stack -> graveyard by rule:resolve\n#{0} untracked\n"


def upload(client, data):
    data = data.encode() if isinstance(data, str) else data
    return client.post("/games/", {"file": SimpleUploadedFile("m.mtgr", data)}, follow=True)


def words(response):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


def audit(*args):
    out = StringIO()
    call_command("audit", *args, stdout=out)
    return out.getvalue()


@pytest.fixture
def match(client):
    upload(client, PLANTED)
    return Upload.objects.get().get_absolute_url()


def test_the_audit_shows_the_tags_and_the_faults(client, match):
    page = words(client.get(match))
    assert f"{len(planted(PLANTED))} faults" in page
    assert "Anya (Rakdos removal) v. Nico (Selesnya tricks)" in page
    assert "Nico won (concession)" in page
    assert "A made-up match with planted faults" in page
    assert "Sound" not in words(client.get(match, {"only": "faults"}))


UNHEARD_OF = SHOCK.format(9).replace("Shock", "Zap of Lore")


@pytest.mark.parametrize(
    ("plays", "heading"),
    [
        (SHOCK.format(1), "No fault found in 1 targeting moment."),
        (UNHEARD_OF, "Fizzle can’t tell for 1 of 1 targeting moment."),
        (SHOCK.format(1) + UNHEARD_OF, "for 1 of 2 targeting moments. The other is sound."),
    ],
)
def test_no_fault_is_found_only_where_every_moment_was_ruled_on(client, plays, heading):
    page = words(upload(client, f'turn 1 "Ann"\n{plays}'))
    assert heading in page
    assert ("No fault found" in page) == heading.startswith("No")


def test_a_moments_link_shows_its_board_and_ruling(client, match):
    link = re.search(r'href="([^"#]*)#findings">Fatal Push, aimed', client.get(match).text)[1]
    page = words(client.get(link))
    assert "It resolved, and shouldn't have" in page
    assert "702.11d" in page


@pytest.mark.parametrize("at", ["", "0", "-1", "x", "99999999", "9" * 50, "²"])
def test_any_place_in_a_game_can_be_asked_for(client, match, at):
    assert client.get(f"{match}3/", {"at": at}).status_code == 200


def test_what_isnt_there_isnt_found(client, match):
    assert client.get(f"{match}4/").status_code == 404
    assert client.post(f"{match}1/99/").status_code == 404


def test_a_guests_upload_is_private(client, match):
    stranger = Client()
    assert stranger.get(match).status_code == stranger.post(f"{match}delete/").status_code == 404
    client.post(f"{match}delete/")
    assert not Upload.objects.exists()


def test_a_moment_becomes_a_question_that_names_nobody(client):
    upload(client, PLANTED.replace("Nico", "RealPerson77"))
    take = f"{Upload.objects.get().get_absolute_url()}1/6/"
    assert "RealPerson77" not in client.post(take, follow=True).text
    draft = Draft.objects.get()
    assert judge({"record": draft.source, **draft.asking})["verdict"] == "fizzles"
    client.post(take, {"lab": ""})
    assert "RealPerson77" not in Experiment.objects.get().state.record


def test_every_moment_cuts_to_a_short_excerpt_with_the_same_verdict():
    cards = starter_pool()
    for game in review(PLANTED, cards):
        for moment in (row.moment for row in game.rows if row.settled):
            record = cut(game.game, moment.last_line, cards, moment.request).record
            verdict = examine(moment, game.game, cards).ruling.verdict
            assert judge(moment.request | {"record": record})["verdict"] == verdict
            assert record.count("\n") < len(game.game.lines) / 5


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_windows_saves_it_is_audited_alike(client, encoding):
    saved = PLANTED.replace("\n", "\r\n").encode(encoding)
    assert f"{len(planted(PLANTED))} faults" in words(upload(client, saved))


REFUSED = {
    "bytes": (b"%" * (models.MOST_BYTES + 1), "the limit is 4,000,000"),
    "lines": ("%\n" * (models.MOST_LINES + 1), "50,001 lines"),
    "games": ('turn 1 "Ann"\n*\n\n' * (models.MOST_GAMES + 1), "21 games"),
    "plays": (
        "".join((SHOCK + DONE).format(n + 1) for n in range(models.MOST_PLAYS + 1)),
        "2,501 spells and abilities",
    ),
    "a mistake": (SHOCK.format(1) + "#1 reslove", "Line 4:"),
    "a picture": (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "UTF-8"),
    "empty": (b"", "empty"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_refusal_says_why(client, case):
    data, cause = REFUSED[case]
    assert cause in words(upload(client, data))
    assert not Upload.objects.exists()


def test_the_command_gives_json_for_programs(tmp_path):
    (file := tmp_path / "m.mtgr").write_text(PLANTED)
    rulings = json.loads(audit(file, "--json"))["rulings"]
    assert {(r["line"], r["fault"]) for r in rulings if r["agrees"] is False} == planted(PLANTED)
    assert all((r["agrees"] is None) == (r["verdict"] == "unknown") for r in rulings)
    assert rulings[0] == {
        **{"game": 1, "line": 79, "ask": "choice", "object": "#2"},
        **{"verdict": "legal", "agrees": True},
    }


def test_the_command_explains_faults_to_people(tmp_path):
    (file := tmp_path / "m.mtgr").write_text(PLANTED)
    assert re.search(
        r"FAULT +Shock targets Gladecover Scout\.\n.*illegal.*\n +702\.11b", audit(file)
    )


def test_the_command_names_what_it_cant_read(tmp_path):
    with pytest.raises(CommandError, match="can't be read"):
        audit(tmp_path / "absent.mtgr")
    (file := tmp_path / "m.mtgr").write_text("#1 reslove")
    with pytest.raises(CommandError, match="Line 1"):
        audit(file)
