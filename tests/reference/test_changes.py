import pytest

from quiz.reference.changes import Comparison
from rules.comprehensive import read_edition
from tests.questions import edited
from tests.samples import rules_text

OLD = rules_text()


def changes(new, old=OLD):
    return Comparison(read_edition(old.encode()), read_edition(new.encode())).changes


def outline(changes):
    return [" ".join([change.kind, *change.numbers]) for change in changes]


def test_spacing_curls_and_examples_are_no_change():
    new = OLD.replace("’", "'").replace("aim at others", "aim  at others").replace("Ann", "Zoë")
    assert changes(new) == []


def test_a_rewording_is_a_word_diff():
    (change,) = changes(edited(OLD, "Some things aim at others.", "Most things aim at all others."))
    assert change.kind == "reworded"
    assert change.diff == [
        ("del", "Some"),
        ("ins", "Most"),
        ("", "things aim at"),
        ("ins", "all"),
        ("", "others. See rule 702.11."),
    ]


def test_an_inserted_rule_renumbers_the_next_and_does_not_reword_it():
    new = edited(OLD, "702.11b ", "702.11b Walls are fond of quiet.\n\n702.11c ")
    assert outline(changes(new)) == ["added 702.11b", "renumbered 702.11b 702.11c"]
    assert outline(changes(OLD, new)) == ["removed 702.11b", "renumbered 702.11c 702.11b"]


def test_a_rule_is_followed_when_it_moves_and_is_reworded_at_once():
    new = edited(OLD, "702.11b Opponents", "702.11b Walls are fond of quiet.\n\n702.11c Foes")
    assert outline(changes(new)) == ["added 702.11b", "reworded 702.11b 702.11c"]


def test_a_wholly_other_rule_under_an_old_number():
    new = rules_text(hexproof="Shuffle your library.")
    assert outline(changes(new)) == ["removed 702.11b", "added 702.11b"]


def test_subrules_with_the_same_words_stay_with_their_own_keyword():
    twin = "702.11. Haste\n\n702.11a It is a keyword.\n\n702.12. Hexproof\n\n702.12a"
    new = edited(OLD, "702.11. Hexproof\n\n702.11a", twin).replace("702.11b", "702.12b")
    assert outline(changes(new)) == [
        "added 702.11",
        "added 702.11a",
        "renumbered 702.11 702.12",
        "renumbered 702.11a 702.12a",
        "renumbered 702.11b 702.12b",
    ]


def test_the_shift_in_the_state_based_actions_of_august_2026(official):
    found = outline(changes(official("20260807"), official("20260619")))
    assert [each for each in found if " 704.5" in each] == [
        "reworded 704.5v",
        "added 704.5w",
        "reworded 704.5w 704.5x",
        "reworded 704.5x 704.5y",
        "renumbered 704.5y 704.5z",
        "renumbered 704.5z 704.5aa",
    ]


@pytest.mark.parametrize("day", ["20230414", "20260417"])
def test_the_changes_applied_to_one_edition_give_the_other(official, day):
    old, new = (read_edition(official(each).encode()) for each in (day, "20260619"))
    found = Comparison(old, new).changes
    gone = {change.old.number for change in found if change.old}
    rebuilt = {number: rule.text for number, rule in old.rules.items() if number not in gone}
    for change in (change for change in found if change.new):
        assert change.new.number not in rebuilt
        rebuilt[change.new.number] = " ".join(run.words for run in change.diff if run.tag != "del")

    def plain(text):
        return " ".join(text.translate(str.maketrans("’‘“”", "''\"\"")).split())

    assert {n: plain(text) for n, text in rebuilt.items()} == {
        n: plain(rule.text) for n, rule in new.rules.items()
    }
