"""A draft that the engine doesn't bear out is never served."""

from dataclasses import replace

import pytest

from quiz.bank.content import Form
from quiz.variations.cards.reading import profile
from quiz.variations.drafts import Draft, concept, option
from quiz.variations.generating import generate
from quiz.variations.shelves import starter
from rules.cards import Card, Face
from rules.reasons import Reason
from rules.ruling import Verdict
from rules.sources import CardList

FATE = (Verdict.RESOLVES, Verdict.FIZZLES)


def card(name):
    return profile(starter().cards.get(name))


def sketch(spell="Murder", victim="Hill Giant", response="Unsummon", before=None, key=True):
    """In one twin the response is on a bystander, and in the other on the spell's target."""

    @concept("murder-and-momentary-blink", "Sketch", FATE, Reason.NEW_OBJECT)
    def scene(stage, elsewhere):
        a, n = stage.active, stage.nonactive
        stage.bystanders()
        cast, trick = stage.hold(a, card(spell)), stage.hold(n, card(response))
        target, other = stage.put(n, card(victim)), stage.put(n, card("Grizzly Bears"))
        if before:
            before(stage, other)
        stage.cast(cast, target)
        stage.play(trick, other if elsewhere else target)
        fate = stage.ask("resolution", cast)
        options = [
            option("Yes.", fate(Verdict.RESOLVES), right=elsewhere == key, why="So."),
            option("No.", fate(Verdict.FIZZLES), right=elsewhere != key, why="So."),
        ]
        return Draft(Form.VERDICT, "Title", "Does it resolve?", options, fate, [cast], a)

    return scene


@pytest.fixture(autouse=True)
def few_castings(monkeypatch):
    monkeypatch.setattr("quiz.variations.generating._MOST_CASTINGS", 2)


def weigh_down(stage, creature):
    stage.attach(stage.put(stage.active, card("Dead Weight")), creature)


def test_a_sound_draft_is_served():
    assert {generate(sketch(), seed, starter()).verdict for seed in (0, 1)} == set(FATE)


@pytest.mark.parametrize(
    "flaw",
    [
        pytest.param({"key": False}, id="the key is wrong"),
        pytest.param({"spell": "Doom Blade", "victim": "Walking Corpse"}, id="an illegal target"),
        pytest.param({"victim": "Tomakul Honor Guard"}, id="ward is ignored"),
        pytest.param({"response": "Into the Void"}, id="a sorcery in response"),
        pytest.param({"response": "Dive Down"}, id="another rule decides"),
        pytest.param({"before": weigh_down}, id="a creature should have died"),
    ],
)
def test_a_flawed_draft_isnt(flaw):
    assert generate(sketch(**flaw), 0, starter()) is None


def test_nor_is_one_whose_twin_has_the_same_verdict():
    twice = replace(sketch(), verdicts=(Verdict.RESOLVES, Verdict.RESOLVES))
    assert [generate(twice, seed, starter()) for seed in (0, 1)] == [None, None]


def test_nor_is_one_that_the_engine_cant_rule_on():
    cards = [starter().cards.get(name) for name in starter().cards.names()]
    unread = Card("Murder", (Face("Murder", "{B}", "Instant", "Destroy target florp creature."),))
    assert generate(sketch(), 0, replace(starter(), cards=CardList([*cards, unread]))) is None
