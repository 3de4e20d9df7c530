import re

import pytest

from quiz.lookup import finding, reading
from rules.cards import Face
from rules.digests import digests
from tests.questions import load_targeting

pytestmark = pytest.mark.django_db


def search(client, typed):
    return client.get("/search/", {"q": typed})


def test_one_search_finds_sayings_cards_lessons_and_rules(client):
    load_targeting()
    assert "Players say “fizzle”" in search(client, "why did it FIZZLE?").text
    assert "/cards/Doom%20Blade/" in search(client, "doom bl").text
    page = search(client, "hexproof").text
    assert "Go to the question" in page
    assert "/rules/702.11b/" in page
    assert search(client, "608.2").url == "/rules/608.2/"


def test_a_misspelt_name_is_still_found(client):
    assert "/cards/Giant%20Growth/" in search(client, "gaint growth").text


@pytest.mark.parametrize("typed", ["<script>zzz", '"', "zzz " * 500])
def test_a_search_that_finds_nothing_says_so(client, typed):
    page = search(client, typed).text
    assert "Nothing was found" in page
    assert "<script>zzz" not in page


def test_a_cards_page_lists_its_questions_and_says_whose_words_it_has(client):
    load_targeting()
    page = client.get("/cards/doom  blade/", follow=True)
    assert page.redirect_chain == [("/cards/Doom%20Blade/", 302)]
    assert "/questions/swerving-a-doom-blade/" in page.text
    assert "/questions/who-gets-the-axe/" not in page.text
    assert "not Oracle text" in page.text


def test_a_missing_card_says_how_to_load_them_all(client):
    page = client.get("/cards/Black Lotus/")
    assert page.status_code == 404
    assert "fizzle data sync" in page.text


def test_a_reading_says_what_wasnt_read():
    text = "Flying\nWhen this creature dies, draw two cards. Hum a tune."
    flying, trigger = reading.of(Face("Bird", type_line="Creature", text=text))
    assert (flying.kind, flying.unread) == ("keyword", [])
    assert (trigger.kind, trigger.unread) == ("triggered", ["Hum a tune"])
    assert "draw" in str(trigger.outline)


def test_every_rule_that_a_saying_cites_has_a_digest():
    meanings = " ".join(each.meaning for each in finding.sayings())
    cited = set(re.findall(r"\d{3}\.\d+[a-z]?", meanings))
    assert len(cited) > 15
    assert cited - set(digests()) == set()
