import re
from types import SimpleNamespace

import pytest
from django.utils.safestring import mark_safe
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from quiz.reference.signals import find_questions
from quiz.reference.templatetags.rule_links import link_rules
from rules.digests import digests
from tests.samples import card, json_lines, rules_text

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("text", "linked"),
    [
        ("See 115.7a.", ["115.7a"]),
        ("(608.2b, 704.5aa) and 601.2c–d", ["608.2b", "704.5aa", "601.2c"]),
        ("See rule 704, or CR 115.", ["704", "115"]),
        ("100 cards, 2.5, $115.70, 100.0%, 1115.1, 192.168.1.1", []),
    ],
)
def test_rule_numbers_become_links(text, linked):
    assert (
        re.findall(r'<a class="rule-link" href="/rules/(.*?)/">\1</a>', link_rules(text)) == linked
    )


def test_text_around_a_link_stays_text():
    assert link_rules("<b>115.1</b>").startswith("&lt;b&gt;<a ")


def test_markup_and_its_links_are_left_alone():
    html = mark_safe('<p title="115.1"><a href="/x">115.2</a></p>')
    assert link_rules(html) == html


def test_a_digests_page_has_its_edition_and_neighbours(client):
    page = client.get("/rules/115.7a/")
    assertContains(page, digests()["115.7a"].text)
    assertContains(page, "Our digest of the 2026-06-19")
    assertContains(page, 'rel="prev" href="/rules/115.7/"')
    assertContains(page, 'rel="next" href="/rules/115.7b/"')


def test_an_official_page_has_its_edition_examples_and_neighbours(client, load):
    load(rules_text())
    page = client.get("/rules/115.1a/")
    assertContains(page, "Comprehensive Rules of 2027-03-03")
    assertContains(page, "Ann aims at &lt;b&gt;Nick")
    assertContains(page, 'rel="prev" href="/rules/115.1/"')
    assertContains(page, 'rel="next" href="/rules/115.1b/"')


def test_a_heading_shows_its_subrules(client, load):
    load(rules_text())
    assertContains(client.get("/rules/702.11/"), "Opponents can’t aim at it.")


def test_other_wording_comes_with_a_notice_and_our_digest(client, load):
    load(rules_text())
    page = client.get("/rules/702.11b/")
    assertContains(page, "differs from the 2026-06-19 edition")
    assertContains(page, digests()["702.11b"].text)


def test_the_reference_wording_is_shown_from_whichever_edition_has_it(client, load, official):
    load(official("20260807"), rules_text())
    page = client.get("/rules/702.11b/")
    assertContains(page, "Comprehensive Rules of 2026-08-07, worded as on 2026-06-19")
    assertNotContains(page, "This wording differs")


def test_the_popover_gets_the_rule_alone(client):
    part = client.get("/rules/115.5/", headers={"HX-Request": "true"})
    assertContains(part, digests()["115.5"].text)
    assertNotContains(part, "<html")
    assert "HX-Request" in part["Vary"]


def test_a_page_lists_the_questions_on_the_rule_and_its_subrules(client):
    def questions(numbers, **kwargs):
        question = SimpleNamespace(title="A <call>", get_absolute_url=lambda: "/questions/call/")
        return [question] if "702.18a" in numbers else []

    find_questions.connect(questions)
    try:
        assertContains(client.get("/rules/702.18/"), '"/questions/call/">A &lt;call&gt;</a>')
        assertNotContains(client.get("/rules/115.5/"), "/questions/call/")
    finally:
        find_questions.disconnect(questions)


def test_a_rule_with_no_text_says_how_to_get_it(client):
    assertContains(client.get("/rules/905.6/"), "fizzle data sync", status_code=404)


def test_something_that_is_no_number(client):
    assertContains(client.get("/rules/hexproof/"), "isn’t a rule number", status_code=404)


def test_a_typed_number_leads_to_its_page(client):
    assertRedirects(client.get("/rules/", {"q": "CR 115.7A"}), "/rules/115.7a/")
    assertRedirects(client.get("/rules/115.7A./"), "/rules/115.7a/", status_code=301)


def test_the_contents_and_the_footer_follow_the_data_level(client, load):
    page = client.get("/rules/")
    assertContains(page, 'href="/rules/608.2b/"')
    assertContains(page, "built-in digests of the 2026-06-19 edition")
    assertContains(page, "not Oracle text")
    load(rules_text(), rules_text("June 19, 2026"), json_lines(card("Zap")))
    page = client.get("/rules/")
    assertContains(page, "Aiming")
    assertContains(page, "official text of 2026-06-19")
    assertContains(page, "Oracle text for 1,")


@pytest.mark.parametrize("headers", [{}, {"HX-Request": "true"}], ids=["page", "popover"])
def test_a_rule_whose_newer_wording_differs_has_a_notice(client, load, headers):
    load(rules_text("June 19, 2026"), rules_text(hexproof="Players can’t aim at it."))
    for number in ("702.11", "702.11b"):
        page = client.get(f"/rules/{number}/", headers=headers)
        assertContains(page, "The newer 2027-03-03 edition differs here")
        assert re.search("<del>.*Opponents.*</del> <ins>.*Players.*</ins> can’t", page.text)
    assertNotContains(client.get("/rules/702.11a/", headers=headers), "The newer")


def test_an_older_edition_gives_no_notice(client, load):
    load(rules_text("June 19, 2026"), rules_text("May 1, 2020", "Players can’t aim at it."))
    assertNotContains(client.get("/rules/702.11b/"), "The newer")


def test_a_cited_rule_is_found_under_its_new_number(client, load, official, command):
    load(official("20260807"))
    assertContains(
        client.get("/rules/704.5y/"), 'is numbered <a class="rule-link" href="/rules/704.5z/"'
    )
    assert "What rulings cite as 704.5y is 704.5z" in command("rule", "704.5y")
