import pytest

from quiz.reference.wording import EditionNotLoaded, Wording, check_wording
from tests.samples import rules_text


def test_without_official_text_nothing_is_verified(db):
    assert check_wording(["115.1", "999.9"]) == {
        "115.1": Wording.NOT_VERIFIED,
        "999.9": Wording.MISSING,
    }


def test_other_wording_and_a_dropped_rule_are_faults(load):
    load(rules_text())
    found = check_wording(["115.1", "115.3"])
    assert found == {"115.1": Wording.CHANGED, "115.3": Wording.MISSING}
    assert all(status.is_fault for status in found.values())


def test_a_newer_edition_with_the_same_wording_verifies(load, official):
    load(official("20260807"))
    assert set(check_wording(["115.7a", "702.11"]).values()) == {Wording.VERIFIED}


def test_a_match_in_any_edition_counts_unless_one_is_named(load, official):
    load(official("20260619"), rules_text())
    assert check_wording(["115.1"]) == {"115.1": Wording.VERIFIED}
    assert check_wording(["115.1"], "2027-03-03") == {"115.1": Wording.CHANGED}


def test_an_edited_subrule_changes_its_heading(load, official):
    load(official("20260619").replace("702.11b ", "702.11b Sometimes "))
    assert check_wording(["702.11", "702.11b", "702.11c"]) == {
        "702.11": Wording.CHANGED,
        "702.11b": Wording.CHANGED,
        "702.11c": Wording.VERIFIED,
    }


def test_an_edition_that_is_not_loaded(load):
    load(rules_text())
    with pytest.raises(EditionNotLoaded, match="Loaded: 2027-03-03"):
        check_wording(["115.1"], "2020-01-01")


def test_the_same_words_under_another_number_are_no_fault(load, official):
    load(official("20260807"))
    (status,) = check_wording(["704.5y"]).values()
    assert (status, status.is_fault) == (Wording.RENUMBERED, False)
