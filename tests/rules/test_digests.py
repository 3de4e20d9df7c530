import re
import tomllib

import pytest

from rules.comprehensive import read_edition
from rules.digests import digests, stamp
from rules.reasons import Reason
from tests.samples import rules_text

UNSTAMPED = '["115.1"]\ntitle = "A"\ntext = "a"\n["115.2"]\nsha256 = "kept"\n'
REFERENCE = read_edition(rules_text("June 19, 2026").encode())


@pytest.fixture(scope="module")
def official(shared):
    return read_edition((shared / "data/cr/MagicCompRules-20260619.txt").read_bytes())


def test_every_rule_that_the_engine_cites_has_a_digest():
    assert {reason.rule for reason in Reason} - set(digests()) == set()


def test_every_rule_that_a_digest_mentions_has_a_digest():
    text = " ".join(digest.text for digest in digests().values())
    assert set(re.findall(r"\d{3}\.\d+[a-z]*", text)) - set(digests()) == set()


def test_every_rule_of_the_syllabus_has_a_digest(shared):
    syllabus = (shared / "background/targeting-primer.txt").read_text("utf-8").strip()
    covered = re.findall(r"\d{3}\.\d+[a-z]*", syllabus.splitlines()[-1])
    assert len(covered) == 26
    assert set(covered) - set(digests()) == set()


def test_digests_are_stamped_with_the_reference_wording(official):
    fingerprints = official.fingerprints()
    assert [n for n, digest in digests().items() if digest.sha256 != fingerprints.get(n)] == []


def test_digests_are_in_our_own_words(official):
    def runs(text, length=10):
        words = re.findall(r"[a-z]+", text.lower())
        return {" ".join(words[at : at + length]) for at in range(len(words) - length + 1)}

    for number, digest in digests().items():
        assert runs(digest.text) & runs(official.rules[number].text) == set(), number


def test_stamping_fills_in_only_missing_hashes():
    stamped = tomllib.loads(stamp(UNSTAMPED, REFERENCE))
    assert stamped["115.1"]["sha256"] == REFERENCE.fingerprints()["115.1"]
    assert stamped["115.2"]["sha256"] == "kept"


def test_stamping_needs_the_reference_edition():
    with pytest.raises(ValueError, match="not 2027-03-03"):
        stamp(UNSTAMPED, read_edition(rules_text().encode()))


def test_stamping_refuses_a_rule_that_does_not_exist():
    with pytest.raises(ValueError, match=r"no rule 115\.99"):
        stamp('["115.99"]\n', REFERENCE)
