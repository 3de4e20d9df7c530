"""The grammar against every real card."""

import os
import random
import re

import pytest

from rules import comparison, coverage, starter_pool
from rules.abilities import terms
from rules.abilities.value import parts
from rules.cards import Card, Face
from rules.state import printed
from rules.state.printed import abilities_of
from rules.text import faces
from rules.text.vocabulary import SUBTYPES
from tests.rules import sweep


@pytest.fixture(scope="module")
def paper(oracle):
    """All of them in CI, and otherwise a sample."""
    names = list(oracle.names())[:: 1 if os.environ.get("CI") == "true" else 10]
    return [card for card in map(oracle.get, names) if card.paper]


def test_coverage_meets_its_goals(paper):
    found = coverage.measure(paper)
    assert found.cards.total > 500
    assert found.cards.ratio >= 0.7
    assert found.targets.ratio >= 0.98


def test_coverage_counts_what_it_cannot_read():
    texts = (
        "Destroy target creature.",
        "Destroy target creature that hums.",
        "Destroy target creature. Hum a tune.",
        "Splice onto Arcane {1}",
    )
    cards = [Card(text, (Face(text[::-1], type_line="Instant", text=text),)) for text in texts]
    found = coverage.measure(cards)
    assert found.as_json()["cards_read_whole"] == 0.25
    assert (found.targets.hits, found.targets.total) == (2, 3)
    assert "1  that hums" in str(found)


def test_no_word_of_any_card_is_passed_over(paper):
    """A stray word, put at random into each face, must turn up as unread."""
    chance, missed, tried = random.Random(1), [], 0
    for face in (face for card in paper for face in card.faces):
        text = printed.simplified(face)
        # What comes before a dash is an ability word or a name, which means nothing (CR 207.2c).
        gaps = list(re.finditer(r" (?!—)(?![^\n]*— )|\.(?=$|\n| )(?![^\n]*— )", text))
        if not gaps:
            continue
        at, tried = chance.choice(gaps).start(), tried + 1
        read = faces.read(f"{text[:at]} z9z{text[at:]}", printed.is_spell(face))
        if not any("z9z" in words for words in coverage.gaps(read.abilities)):
            missed.append(f"{face.name}: {text[:at][-40:]} z9z")
    assert tried > 500
    assert missed == []


def test_every_word_taken_for_a_subtype_is_one(paper, shared):
    rules = (shared / "data/cr/MagicCompRules-20260619.txt").read_text(encoding="utf-8-sig")
    lists = " ".join(re.findall(r"^205\.3[g-mq] .*", rules.replace("’", "'"), re.MULTILINE))
    real = {*re.findall(r"[A-Z][\w'-]+", lists), "Time Lord"}
    found = {
        part.word
        for card in paper
        for face in card.faces
        for part in parts(abilities_of(face))
        if isinstance(part, terms.Trait) and part.aspect is terms.Aspect.SUBTYPE
    }
    assert len(found) > 50
    assert found.union(*SUBTYPES.values()) <= real


@pytest.mark.sweep
def test_no_card_raises_in_any_ask(oracle):
    assert list(sweep.failures(list(oracle.names())[::150], oracle)) == []


def test_starter_cards_read_as_the_real_ones(oracle):
    starter = starter_pool()
    pairs = ((starter.get(name), oracle.get(name)) for name in starter.names())
    assert [fault for pair in pairs for fault in comparison.differences(*pair)] == []


@pytest.mark.parametrize(
    "wrong", [{"text": "Destroy target creature."}, {"text": ""}, {"mana_cost": "{B}"}]
)
def test_a_starter_card_that_reads_differently_is_caught(oracle, wrong):
    facts = {"mana_cost": "{1}{B}", "text": "Destroy target nonblack creature."}

    def card(**changed):
        face = Face(
            "Doom Blade", type_line="Instant", colors=frozenset({"black"}), **facts | changed
        )
        return Card("Doom Blade", (face,), abridged=True)

    assert comparison.differences(card(), oracle.get("Doom Blade")) == []
    assert comparison.differences(card(**wrong), oracle.get("Doom Blade"))
