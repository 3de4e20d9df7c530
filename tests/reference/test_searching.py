import pytest
from pytest_django.asserts import assertContains

from quiz.reference.models import Edition
from quiz.reference.searching import Search
from tests.samples import rules_text


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("HEXPROOF", ["702.11a", "702.11b"]),
        ("can't", ["702.11b"]),
        ("cafe", ["Café"]),
        ("dot stray?", ["115.1b"]),
        ("“no dot”", ["115.2"]),
        ('"dot no"', []),
        ("nick back", ["115.1a"]),
        ("oint", []),
        ("aim first", ["115.1a"]),
        ("% _ .* (", []),
        ('"', []),
    ],
)
def test_what_is_found(load, typed, found):
    load(rules_text())
    results = Search.of(typed).results(Edition.objects.get())
    assert [entry.number or entry.title for entry in results] == found


def test_a_term_of_that_name_comes_first(load):
    load(rules_text())
    assert Search.of("aim").results(Edition.objects.get())[0].title == "Aim"


def test_the_page_marks_the_words_and_keeps_text_as_text(client, load):
    load(rules_text())
    page = client.get("/rules/", {"q": "<b>nick player's"})
    assertContains(page, "<mark>&lt;b&gt;Nick</mark>&lt;/b&gt;")
    assertContains(page, "<mark>player’s</mark>")
    assertContains(page, 'value="&lt;b&gt;nick')


def test_it_follows_a_reissued_edition(client, load):
    load(rules_text())
    assertContains(client.get("/rules/", {"q": "foes"}), "No results")
    load(rules_text(hexproof="Foes can’t aim at it."))
    assertContains(client.get("/rules/", {"q": "foes"}), "1 result ")


def test_without_official_text_it_searches_the_digests(client, db):
    assertContains(client.get("/rules/", {"q": "shroud"}), 'href="/rules/702.18a/"')
    assertContains(client.get("/rules/glossary/"), "fizzle data sync")


def test_many_results_come_a_page_at_a_time(client, db):
    assertContains(client.get("/rules/", {"q": "a"}), 'href="?q=a&amp;page=2"')


def test_the_glossary_goes_by_letter(client, load):
    load(rules_text())
    assertContains(client.get("/rules/glossary/"), "What is pointed at")
    assertContains(client.get("/rules/glossary/", {"letter": "c"}), "A place — for games")
