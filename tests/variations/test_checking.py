"""A draft that the engine doesn't bear out is never served."""

from dataclasses import replace

import pytest

from quiz.variations.cards.reading import profile
from quiz.variations.drafts import concept, says, verdict
from quiz.variations.generating import generate
from quiz.variations.sorting import starter
from rules.cards import Card, Face
from rules.reasons import Reason
from rules.ruling import Verdict
from rules.sources import CardList

FATE = (Verdict.RESOLVES, Verdict.FIZZLES)


def card(name):
    return profile(starter().cards.get(name))


def sketch(spell="Murder", victim="Hill Giant", response="Unsummon", before=None, key=True):
    """In one twin the response is on a bystander, and in the other on the spell's target."""

    @concept("murder-and-momentary-blink", "Sketch", Reason.NEW_OBJECT, verdicts=FATE)
    def describe(s, elsewhere):
        a, n = s.active, s.nonactive
        s.bystanders()
        cast, trick = s.hold(a, card(spell)), s.hold(n, card(response))
        target, other = s.put(n, card(victim)), s.put(n, card("Grizzly Bears"))
        if before:
            before(s, other)
        s.cast(cast, target)
        s.play(trick, other if elsewhere else target)
        fate = s.ask("resolution", cast)
        yes = says("Yes.", fate(Verdict.RESOLVES), belief="checked-only-once")
        no = says("No.", fate(Verdict.FIZZLES if key else Verdict.RESOLVES), belief="limit-misread")
        return verdict("Does it resolve?", fate, yes, no)

    return describe


@pytest.fixture(autouse=True)
def few_castings(monkeypatch):
    monkeypatch.setattr("quiz.variations.generating._MOST_TRIES", 2)


def weigh_down(s, creature):
    s.attach(s.put(s.active, card("Dead Weight")), creature)


def test_a_sound_draft_is_served():
    assert {generate(sketch(), seed, starter()).marking.right for seed in (0, 1)} == {
        ("0",),
        ("1",),
    }


@pytest.mark.parametrize(
    "flaw",
    [
        pytest.param({"key": False}, id="two options are true"),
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
