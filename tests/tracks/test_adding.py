"""A new folder is all that a track needs."""

import shutil
import sys
from unittest.mock import patch

import pytest
from django.core.management import call_command

from quiz import tracks
from quiz.bank.loading import load_built_in
from quiz.bank.models import Question, Track
from quiz.boards.primer import primers
from quiz.common.tracks import folders
from quiz.review.mocks import _hand
from quiz.review.shapes import LEVEL_TWO, shapes
from quiz.variations.concepts import CONCEPTS, find_concepts
from quiz.variations.generating import originals

MODEL, SLUG = "murder-and-momentary-blink", "a-new-object"
CONCEPT = f"""
from dataclasses import replace
from quiz.variations.concepts import CONCEPTS

new = replace(CONCEPTS["{MODEL}"], slug="{SLUG}", name="Back again")
"""


def forget():
    for cached in (folders, primers, originals):
        cached.cache_clear()


@pytest.fixture
def arrivals(db, tmp_path, monkeypatch):
    first, folder = folders()["targeting"], tmp_path / "arrivals"
    (folder / "questions").mkdir(parents=True)
    shutil.copy(first / f"questions/{MODEL}.toml", folder / f"questions/{SLUG}.toml")
    beliefs = (first / "track.toml").read_text().partition("[misconceptions]")[2]
    (folder / "track.toml").write_text(
        'format = 1\nnumber = 99\ntitle = "Arrivals"\nsummary = "Coming and going."\n'
        f'questions = ["{SLUG}"]\n[misconceptions]{beliefs}'
    )
    (folder / "concepts.py").write_text(CONCEPT)
    (folder / "primer.toml").write_text('title = "A primer on arrivals"\nscene = []')
    (folder / "primer.html").write_text("<p>It is a new object (400.7).</p>")
    monkeypatch.setattr(tracks, "__path__", [*tracks.__path__, str(tmp_path)])
    forget()
    with patch.dict(CONCEPTS, find_concepts()):
        load_built_in()
        yield
    del sys.modules["quiz.tracks.arrivals.concepts"], sys.modules["quiz.tracks.arrivals"]
    forget()


def test_a_new_folder_is_taken_up_everywhere(arrivals, client, capsys):
    slugs = list(Track.objects.order_by("pk").values_list("slug", flat=True))
    assert (slugs[0], slugs[-1]) == ("targeting", "arrivals")
    for address in ("/", "/questions/"):
        page = client.get(address).text
        assert page.index("Targeting") < page.index("Arrivals")
        assert "/primer/arrivals/" in page
    assert f"/questions/{SLUG}/" in page
    assert client.get(f"/questions/{SLUG}/").status_code == 200
    assert "Back again" in client.get("/variations/").text
    assert client.get(f"/variations/{SLUG}/", follow=True).status_code == 200
    assert 'href="/rules/400.7/"' in client.get("/primer/arrivals/").text
    assert "<h1>A primer on targeting" in client.get("/primer/").text
    assert Question.objects.for_sets([]).filter(slug=SLUG).exists()
    call_command("drill", "--count", "1", "--seed", "1", "--jsonl", "--concept", SLUG)
    assert f'"{SLUG}"' in capsys.readouterr().out
    call_command("selfcheck")
    assert str(Question.objects.in_tracks().count()) in capsys.readouterr().out


def test_a_mock_exam_draws_on_it(arrivals, client):
    assert SLUG in [each.slug for each in shapes()[LEVEL_TWO].concepts]
    assert (
        next(_hand(shapes()["track-arrivals"], set())).key.version.question.variation.concept
        == SLUG
    )


def test_an_unknown_track_has_no_primer(client, db):
    assert client.get("/primer/nothing/").status_code == 404
