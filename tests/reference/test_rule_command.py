import pytest
from django.core.management import CommandError

from rules.digests import digests
from tests.samples import rules_text


@pytest.mark.parametrize("flags", [(), ("--edition", "2026-06-19")])
def test_a_digest_says_that_it_is_one(command, flags):
    printed = command("rule", "115.5", *flags)
    assert digests()["115.5"].text in printed
    assert "not the official wording" in printed


def test_official_text_comes_with_subrules_examples_and_edition(load, command):
    load(rules_text())
    printed = command("rule", "115.1")
    assert "115.1a A player’s “aim” is chosen first.\n\nExample: Ann" in printed
    assert "115.10" not in printed
    assert "Comprehensive Rules of 2027-03-03" in printed
    assert "differs from the 2026-06-19 edition" in printed


def test_the_reference_edition_is_read_unless_another_is_named(load, command):
    load(rules_text("June 19, 2026", hexproof="Then."), rules_text(hexproof="Now."))
    assert "Then." in command("rule", "702.11b")
    assert "Now." in command("rule", "702.11b", "--edition", "2027-03-03")


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["hexproof"], "isn't a rule number"),
        (["999.9"], "No loaded edition has a rule 999.9"),
        (["115.5", "--edition", "2027-03-03"], "2027-03-03 edition has no rule 115.5"),
        (["115.1", "--edition", "June"], "Loaded: 2027-03-03"),
    ],
)
def test_bad_input(load, command, args, message):
    load(rules_text())
    with pytest.raises(CommandError, match=message):
        command("rule", *args)


def test_a_rule_with_no_digest_says_how_to_get_it(command):
    with pytest.raises(CommandError, match="fizzle data sync"):
        command("rule", "905.6")
