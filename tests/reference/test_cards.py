import pytest

from quiz.reference.cards import card_source
from rules.sources import starter_pool
from tests.samples import MEANINGS, NAMESAKES, card, json_lines, two_faced


def test_with_no_cards_loaded_the_starter_pool_serves(db):
    assert card_source() is starter_pool()


@pytest.mark.parametrize("order", [list, reversed])
def test_a_name_means_the_same_card_as_in_a_file(load, order):
    load(json_lines(*order(NAMESAKES)))
    for typed, facts in MEANINGS.items():
        assert {fact: getattr(card_source().get(typed), fact) for fact in facts} == facts, typed


def test_starter_cards_fill_in_behind_a_small_import(load):
    load(json_lines(card("Shock", "Oracle."), two_faced("Scholar", "Murder", "prepare")))
    source = card_source()
    assert not source.get("Shock").summary
    assert source.get("Murder") is starter_pool().get("Murder")
    assert {"Scholar // Murder", "Forest"} <= set(source.names())
    assert not source.complete


def test_a_card_is_read_once(load, django_assert_num_queries):
    load(json_lines(card("Zap"), card("Other")))
    source = card_source()
    with django_assert_num_queries(1):
        assert source.get("Zap") is source.get("ZAP")


def test_an_import_ends_what_was_cached(load):
    load(json_lines(card("Zap", "Old.")))
    assert card_source().get("Zap").faces[0].text == "Old."
    assert card_source().get("Fresh") is None
    load(json_lines(card("Zap", "New."), card("Fresh")))
    assert card_source().get("Zap").faces[0].text == "New."
    assert card_source().get("Fresh").name == "Fresh"


@pytest.mark.parametrize("name", ["", "Za\0p", "\ud800", "Zap" * 1000], ids=range(4))
def test_an_impossible_name_is_no_card(load, name):
    load(json_lines(card("Zap")))
    assert card_source().get(name) is None


def test_after_one_unknown_name_no_other_costs_a_query(load, django_assert_num_queries):
    load(json_lines(card("Zap"), two_faced("Day", "Night", "transform")))
    source = card_source()
    assert source.get("Nothing") is None
    with django_assert_num_queries(0):
        assert not any(source.get(f"Nothing {number}") for number in range(40))
        assert source.get("Murder") is starter_pool().get("Murder")
    assert [source.get(name).name for name in ("Zap", "Night")] == ["Zap", "Day // Night"]
