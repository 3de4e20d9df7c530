import re
from dataclasses import replace

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils.html import escape

from quiz.bank.content import Form
from quiz.bank.loading import load_built_in
from quiz.bank.models import Origin, Question
from quiz.study.models import Attempt
from quiz.variations.concepts import CONCEPTS
from quiz.variations.generating import generate
from quiz.variations.models import Variation
from quiz.variations.shelves import pool
from tests.answers import fields_for, sitting_on
from tests.samples import card
from tests.variations.importing import load

pytestmark = pytest.mark.usefixtures("bank")

ZONES = "unsummon-in-response"
FLICKER = "murder-and-momentary-blink"


def address(slug, seed):
    return f"/variations/{slug}/{seed}/"


def ticket_of(client, slug, seed):
    return re.search(r'name="ticket" value="(.*?)"', client.get(address(slug, seed)).text)[1]


def form(client, slug, seed, right=True):
    ticket = ticket_of(client, slug, seed)
    return {"ticket": ticket, "answer": fields_for(sitting_on(address(slug, seed), ticket), right)}


def answer(client, slug, seed, right=True):
    return client.post(address(slug, seed), form(client, slug, seed, right), follow=True)


@pytest.mark.parametrize("every", [12, pytest.param(1, marks=pytest.mark.sweep)])
def test_concepts_are_listed_can_be_answered_and_show_nothing_beforehand(client, every):
    load_built_in()
    page = client.get("/variations/").text
    assert re.findall(r'href="/variations/([\w-]+)/"', page) == list(CONCEPTS)
    concepts = list(CONCEPTS.items())[::every]
    for slug, concept in concepts:
        content = generate(concept, 3, pool()).content
        page = client.get(address(slug, 3)).text
        secrets = (f"· {concept.name}", content.lesson, *(each.why for each in content.options))
        assert not [each for each in secrets if escape(each) in page], slug
        assert answer(client, slug, 3).status_code == 200
    assert Attempt.objects.filter(correct=True).count() == len(concepts)


def test_looking_stores_no_question(client):
    assert client.get(f"/variations/{ZONES}/", follow=True).status_code == 200
    assert not Question.objects.filter(origin=Origin.GENERATED).exists()


def test_a_wrong_answer_names_its_misconception_and_leads_to_the_twin(client):
    page = answer(client, FLICKER, 8, right=False).text
    (attempt,) = Attempt.objects.all()
    assert not attempt.correct
    assert escape(attempt.misconceptions.get().belief) in page
    assert f'href="{address(FLICKER, 9)}"' in page
    assert "taken out of study" not in page


def test_a_double_tap_records_once(client):
    sent = form(client, FLICKER, 2)
    first, second = (client.post(address(FLICKER, 2), sent) for _ in range(2))
    assert first.url == second.url == Attempt.objects.get().get_absolute_url()


def test_no_answer_keeps_the_question_and_stores_nothing(client):
    page = client.post(address(FLICKER, 2), {"ticket": ticket_of(client, FLICKER, 2)}).text
    assert "Choose an answer first." in page
    assert not Variation.objects.exists()


def test_the_right_options_place_varies_from_one_seed_to_another(client):
    client.cookies["guest"] = "1" * 32
    seeds = [seed for seed in range(20) if CONCEPTS[FLICKER].is_first(seed)]
    assert len({form(client, FLICKER, seed)["answer"][0] for seed in seeds}) > 2


@pytest.mark.parametrize("ticket", ["", "forged", "of another seed"])
def test_a_ticket_is_for_the_question_that_was_shown(client, ticket):
    sent = form(client, FLICKER, 4)
    if ticket != "of another seed":
        sent["ticket"] = ticket
    assert "out of date" in client.post(address(FLICKER, 5), sent, follow=True).text
    assert not Attempt.objects.exists()


def test_later_card_data_alters_no_attempt_and_is_never_marked_unseen(client):
    found = generate(CONCEPTS[ZONES], 1, pool())
    assert found.content.form is Form.PICK
    before, unsent = answer(client, ZONES, 1).text, form(client, ZONES, 1)
    load(card(found.deciding[0], "Destroy target land."))
    after = client.get(Attempt.objects.get().get_absolute_url()).text
    assert escape(found.content.prompt) in before and escape(found.content.prompt) in after
    assert "Destroy target land" not in after
    assert "out of date" in client.post(address(ZONES, 1), unsent, follow=True).text
    assert Attempt.objects.count() == 1


def test_the_next_one_has_cards_that_this_learner_hasnt_met(client):
    for _ in range(8):
        seed = int(client.get(f"/variations/{FLICKER}/").url.split("/")[-2])
        answer(client, FLICKER, seed)
    assert len({tuple(each.deciding) for each in Variation.objects.all()}) == 8
    assert Client().get(Attempt.objects.first().get_absolute_url()).status_code == 404


@pytest.mark.parametrize("path", ["other/", "other/1/", f"{ZONES}/{10**9}/", f"{ZONES}/-1/"])
def test_a_bad_link_is_not_found(client, path):
    assert client.get(f"/variations/{path}").status_code == 404


def test_a_concept_is_withheld_with_its_question(client):
    Question.objects.filter(slug=ZONES).update(key=None)
    for path in (f"/variations/{ZONES}/", address(ZONES, 1)):
        assert "withheld" in client.get(path).text
    assert ZONES not in client.get("/variations/").text


def test_a_concept_without_cards_says_so(client, monkeypatch):
    bare = replace(pool(), shelf=lambda role: [])
    monkeypatch.setattr("quiz.variations.views.pool", lambda: bare)
    reply = client.get(address("redirecting-pyrotechnics", 1))
    assert (reply.status_code, "No variation here" in reply.text) == (404, True)


def test_a_question_is_examined_once_to_find_show_and_mark_it(client, monkeypatch):
    seed = int(client.get(f"/variations/{FLICKER}/").url.split("/")[-2])
    monkeypatch.setattr("quiz.variations.keying.examine", None)
    answer(client, FLICKER, seed)
    assert Attempt.objects.get().correct


def test_the_number_of_queries_doesnt_grow_with_a_learners_answers(client):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            client.get(f"/variations/{FLICKER}/", follow=True)
        return len(captured)

    answer(client, FLICKER, 0)
    before = queries()
    for seed in range(1, 6):
        answer(client, FLICKER, seed)
    assert queries() == before
