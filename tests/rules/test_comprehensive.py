import codecs
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.comprehensive import (
    Rule,
    RulesFileError,
    ancestors,
    read_edition,
    rule_number,
    sort_key,
)
from tests.samples import rules_text

SAMPLE = read_edition(rules_text().encode())
ENCODINGS = [
    (b"", "utf-8"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (b"", "cp1252"),
]


def changed_by(old, new):
    edited = read_edition(rules_text().replace(old, new).encode()).fingerprints()
    return {number for number, hashed in SAMPLE.fingerprints().items() if edited[number] != hashed}


def test_the_date_is_read_with_or_without_its_full_stop():
    stopless = read_edition(rules_text().replace("2027.", "2027").encode())
    assert SAMPLE.effective == stopless.effective == date(2027, 3, 3)


def test_irregular_numbers_are_read_in_order():
    assert " ".join(SAMPLE.rules) == (
        "1 115 115.1 115.1a 115.1b 115.2 115.10 7 702 702.11 702.11a 702.11b"
    )


def test_examples_and_paragraphs_stay_with_their_rule():
    assert SAMPLE.rules["115.1a"].examples == ("Ann aims at <b>Nick</b>.", "Nick aims back.")
    assert SAMPLE.rules["115.1b"] == Rule(
        "115.1b", "This one has a stray dot.\nAnd a second paragraph."
    )


def test_the_glossary():
    assert SAMPLE.glossary == {
        "Aim": "1. To point.\n2. What is pointed at.",
        "Café": "A place — for games.",
    }


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(("mark", "encoding"), ENCODINGS)
def test_any_encoding_and_line_ending(mark, encoding, ending):
    edition = read_edition(mark + rules_text().replace("\n", ending).encode(encoding))
    assert (edition.rules, edition.glossary) == (SAMPLE.rules, SAMPLE.glossary)


@given(st.integers(0, rules_text().encode().rindex(b"Credits")))
def test_a_file_cut_anywhere_before_the_credits_is_refused(length):
    with pytest.raises(RulesFileError):
        read_edition(rules_text().encode()[:length])


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"Dear diary", "neither the Comprehensive Rules"),
        (bytes(range(256)) * 8, "isn't text"),
        (rules_text("Smarch 3, 2027").encode(), "date can't be read"),
        (rules_text().replace("\n\n702. Keywords", "").encode(), "its contents list 702"),
    ],
)
def test_another_kind_of_file_is_refused(data, message):
    with pytest.raises(RulesFileError, match=message):
        read_edition(data)


def test_a_headings_fingerprint_covers_its_subrules():
    assert changed_by("Opponents", "Others") == {"702.11b", "702.11", "702", "7"}


def test_another_rules_fingerprint_is_its_own():
    assert changed_by("chosen first", "chosen last") == {"115.1a", "115", "1"}


@pytest.mark.parametrize(("old", "new"), [("’", "'"), (" aim ", "  aim "), ("back.", "again.")])
def test_curls_spacing_and_examples_are_not_wording(old, new):
    assert not changed_by(old, new)


def test_numbers_sort_as_in_the_book():
    numbers = ["1", "100", "115.9", "115.9a", "115.10", "7", "704.5z", "704.5aa", "704.6"]
    assert sorted(set(numbers), key=sort_key) == numbers


def test_ancestors():
    assert ancestors("115.10a") == ["1", "115", "115.10"]
    assert ancestors("1") == []


@pytest.mark.parametrize(
    ("typed", "number"),
    [(" CR 115.7A. ", "115.7a"), ("rule 115", "115"), ("115.a", None), ("", None), ("١١٥", None)],
)
def test_typed_numbers(typed, number):
    assert rule_number(typed) == number


@pytest.mark.parametrize(
    ("effective", "rules", "terms"),
    [
        (date(2023, 4, 14), 2842, 656),
        (date(2026, 4, 17), 3138, 730),
        (date(2026, 6, 19), 3153, 735),
        (date(2026, 8, 7), 3162, 739),
    ],
)
def test_real_editions(shared, effective, rules, terms):
    data = (shared / f"data/cr/MagicCompRules-{effective:%Y%m%d}.txt").read_bytes()
    edition = read_edition(data)
    assert edition.effective == effective
    assert sum("." in number for number in edition.rules) == rules
    assert sum(len(rule.examples) for rule in edition.rules.values()) == data.count(b"Example:")
    assert len(edition.glossary) == terms
    assert list(edition.rules) == sorted(edition.rules, key=sort_key)


@pytest.mark.parametrize(("mark", "encoding"), ENCODINGS)
def test_a_real_edition_in_any_encoding(shared, mark, encoding):
    text = (shared / "data/cr/MagicCompRules-20260619.txt").read_text("utf-8-sig")
    data = text.encode(encoding, "replace")
    assert read_edition(mark + data).rules == read_edition(data.decode(encoding).encode()).rules
