"""What holds of every track. Other tests of pages see the targeting track alone."""

import gzip
import json
import re
from collections import Counter

import pytest
from django.utils.html import escape

from quiz.bank.files import read_track
from quiz.bank.loading import load
from quiz.bank.models import Question
from quiz.boards.primer import primers
from quiz.common.tracks import folders
from records.reading import read
from records.replaying import replay
from rules.ruling import Verdict
from rules.sources import starter_pool
from tests.answers import fields_for, sitting_on

TRACKS = {slug: read_track(folder) for slug, folder in folders().items()}
each_track = pytest.mark.parametrize("track", TRACKS.values(), ids=TRACKS)


@pytest.mark.sweep
def test_all_pass_at_both_levels(fizzle, shared, tmp_path):
    """With the Oracle text of the starter cards alone, to be quick. CI loads every card."""
    names, cards = {*starter_pool().names()}, tmp_path / "cards.jsonl"
    with gzip.open(shared / "data/cards/oracle-cards.jsonl.gz") as lines:
        cards.write_bytes(b"".join(each for each in lines if json.loads(each)["name"] in names))
    total = sum(len(each.questions) for each in TRACKS.values())
    built_in = fizzle("selfcheck")
    rules = shared / "data/cr/MagicCompRules-20260619.txt"
    assert fizzle("data", "import", rules, cards).returncode == 0
    official = fizzle("selfcheck")
    for run in (built_in, official):
        assert f"{total} of {total} questions pass" in run.stdout, run.stdout + run.stderr
        assert run.returncode == 0
    assert "wasn't verified" in built_in.stdout
    assert "checked against the text of 2026-06-19" in official.stdout
    assert "were compared with the Oracle text" in official.stdout


@each_track
def test_each_question_can_be_answered_and_gives_nothing_away(track, client, db):
    load(track)
    questions = Question.objects.for_study()
    assert [each.slug for each in questions] == list(track.questions)
    for number, question in enumerate(questions):
        content, address = question.version.content, question.get_absolute_url()
        page = client.get(address).text
        secrets = [content.lesson, *(option.why for option in content.options)]
        assert [each for each in secrets if escape(each) in page] == [], question.slug
        assert not re.search(r"/rules/\d|is-granted", page), question.slug
        ticket, right = re.search(r'name="ticket" value="(.*?)"', page)[1], number % 2 == 0
        form = {"ticket": ticket, "answer": fields_for(sitting_on(address, ticket), right)}
        result = client.post(address, form, follow=True).text
        assert escape(content.lesson.partition("{")[0][:30]) in result, question.slug
        assert ("Not quite" in result) != right, question.slug


@each_track
def test_its_primer_is_ruled_on_and_its_rules_open(track, client, db):
    load(track)
    for scene in primers()[track.slug].scenes:
        verdicts = {scene.ruling(ask, starter_pool()).verdict for ask in scene.asks}
        assert Verdict.UNKNOWN not in verdicts, scene.slug
    page = client.get(f"/primer/{track.slug}/").text
    links = set(re.findall(r'class="rule-link" href="([^"]+)"', page))
    assert links
    assert [link for link in links if client.get(link).status_code != 200] == []


@each_track
def test_it_goes_from_the_basics_up(track):
    assert len(track.questions) >= 12
    assert {each.level for each in track.questions.values()} == {1, 2, 3}


@each_track
def test_the_active_player_is_an_a_and_the_other_an_n(track):
    for slug, question in track.questions.items():
        end = replay(read(question.record).games[0]).end
        initials = {(each.name[0], each.name == end.turn.player) for each in end.players}
        assert initials == {("A", True), ("N", False)}, slug


@each_track
def test_each_misconception_is_used(track):
    used = {option.misconception for each in track.questions.values() for option in each.options}
    used |= {"uncounterable-cant-be-targeted", "change-always-happens"}  # by stored answers
    concepts = "".join(each.read_text() for each in folders()[track.slug].rglob("*.py"))
    assert [each for each in track.track.misconceptions.keys() - used if each not in concepts] == []


def test_tracks_agree_on_a_misconception_that_they_share():
    beliefs = {each for track in TRACKS.values() for each in track.track.misconceptions.items()}
    assert [slug for slug, count in Counter(slug for slug, _ in beliefs).items() if count > 1] == []
