import json

import pytest
from django.core.management import CommandError

from quiz.reference.cards import card_source, loaded_cards
from quiz.reference.models import Card, Edition, GlossaryEntry, Rule, RuleText
from quiz.reference.signals import official_data_loaded
from tests.samples import bulk_file, card, json_lines, rules_text, two_faced


def test_rules_and_cards_load_together(load):
    assert load(rules_text(), bulk_file(card("Zap"))).splitlines() == [
        "Rules of 2027-03-03: 8 rules, 2 glossary entries.",
        "Cards: 1 added, 0 updated, 1 in all.",
    ]
    assert len(RuleText.objects.get(rule="115.1a").examples) == 2
    assert GlossaryEntry.objects.get(term="Café").definition == "A place — for games."


def test_loading_twice_changes_nothing(load):
    files = rules_text(), json.dumps([card("Zap"), two_faced("Ebb", "Flow")])
    load(*files)
    source = card_source()
    assert load(*files).splitlines() == [
        "Rules of 2027-03-03: already loaded.",
        "Cards: 0 added, 0 updated, 2 in all.",
    ]
    assert card_source() is source


def test_a_reissue_replaces_its_edition_and_keeps_rule_numbers(load):
    load(rules_text())
    assert "in place of" in load(rules_text(hexproof="Reworded.").replace("115.10.", "115.11."))
    assert RuleText.objects.get(rule="702.11b").text == "Reworded."
    assert not Rule.objects.get(number="115.10").texts.exists()


def test_a_small_file_adds_and_updates_but_removes_nothing(load):
    load(json_lines(card("Zap", "Old."), card("Kept")))
    assert "1 added, 1 updated, 3 in all" in load(json_lines(card("Zap", "New."), card("Fresh")))
    assert {each.name: each.faces[0].text for each in loaded_cards()} == {
        "Fresh": "",
        "Kept": "",
        "Zap": "New.",
    }


def test_a_playtest_card_does_not_replace_the_paper_card(load):
    load(json_lines(card("Herring", "Real.")))
    load(json_lines(card("Herring", "Playtest.", paper=False)))
    assert card_source().get("Herring").faces[0].text == "Real."


@pytest.mark.parametrize(
    "bad",
    [
        bulk_file(card("Zap", "New."), card("Fresh"))[:-12],
        json_lines(card("Zap", "New."), card("Fresh"))[:-12],
        rules_text("April 4, 2028")[:-90],
        json_lines(card("Soldier", layout="token")),
        b"[]",
        b"",
        b"<html>Not found</html>",
    ],
    ids=["cut gzip", "cut lines", "cut rules", "only tokens", "no cards", "empty", "web page"],
)
def test_one_bad_file_changes_nothing(load, bad):
    load(json_lines(card("Zap", "Old.")))
    with pytest.raises(CommandError, match=r"file-4 can't be loaded: .* Nothing was changed\."):
        load(rules_text(), json_lines(card("Other")), bad)
    assert [each.faces[0].text for each in loaded_cards()] == ["Old."]
    assert not Edition.objects.exists()


def test_an_interruption_while_saving_changes_nothing(load):
    def interrupt(**kwargs):
        raise KeyboardInterrupt

    official_data_loaded.connect(interrupt)
    try:
        with pytest.raises(KeyboardInterrupt):
            load(rules_text(), json_lines(card("Zap")))
    finally:
        official_data_loaded.disconnect(interrupt)
    assert not Edition.objects.exists()
    assert not Card.objects.exists()


def test_a_missing_file(command, tmp_path):
    with pytest.raises(CommandError, match=r"absent\.txt can't be read: No such file"):
        command("data", "import", tmp_path / "absent.txt")


def test_status_with_built_in_data(command):
    status = command("data", "status")
    assert "built-in digests" in status
    assert "starter cards; no Oracle text" in status


def test_status_with_loaded_data(load, command):
    load(rules_text("June 19, 2026"), rules_text(), json_lines(card("Zap")))
    status = command("data", "status")
    assert "2026-06-19: 8 rules, 2 glossary entries (the reference edition)." in status
    assert "2027-03-03: 8 rules, 2 glossary entries." in status
    assert "Cards: 1 with Oracle text" in status
    assert "isn't the whole pool" in status


def test_coverage_needs_cards(command):
    with pytest.raises(CommandError, match="No cards are loaded"):
        command("data", "coverage")


@pytest.mark.sweep
@pytest.mark.database
def test_every_real_card_comes_back_as_it_went_in(command, shared, oracle):
    command("data", "import", shared / "data/cards/oracle-cards.jsonl.gz")
    assert sum(each == oracle.get(each.name) for each in loaded_cards()) == 34_562
    assert card_source().complete


@pytest.mark.parametrize("word", ["stray", "Nick aims", "Café"])
def test_a_null_character_in_the_rules_is_refused_on_either_database(load, word):
    with pytest.raises(CommandError, match="null character in"):
        load(rules_text().replace(word, f"{word}\0"))


def test_a_card_banned_everywhere_is_stored_as_withdrawn(load):
    legalities = {"Ante": {"vintage": "banned"}, "Strong": {"vintage": "legal", "modern": "banned"}}
    load(json_lines(*(card(name, legalities=each) for name, each in legalities.items())))
    assert [card_source().get(name).withdrawn for name in legalities] == [True, False]
