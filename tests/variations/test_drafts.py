"""A short description is enough: the engine gives the key, and the writer the explanation."""

import pytest

from quiz.variations.cards.kinds import Printed, kind, like, named
from quiz.variations.cards.profiles import Use
from quiz.variations.drafts import TWIN, Without, concept, order, size, tap
from quiz.variations.generating import generate
from quiz.variations.sorting import in_memory, starter
from rules.abilities.continuous import SwitchPT
from rules.reasons import Reason as R

SLUG = "murder-and-momentary-blink"  # any question will do to take a topic from
ANTHEM = like("Glorious Anthem")
SHRINKING = like("Diminish", "Humble")


@kind
def switching(card: Printed):
    return "instant" in card.traits and any(card.each(SwitchPT))


def twins(describe, *reasons):
    it = concept(SLUG, "Sketch", *reasons)(describe)
    found = [generate(it, seed, starter()) for seed in sorted((0, 1), key=it.is_first)]
    return [each and each.content for each in reversed(found)]


def names(pool, use):
    return {each.name for each in pool.shelf(use)}


def test_a_size_with_the_misconceptions_behind_wrong_ones():
    def describe(s, own_anthem):
        a, n = s.players
        it, anthem = s.put(a), s.put(a if own_anthem else n, named("Glorious Anthem"))
        s.play(s.hold(n, named("Diminish")), it)
        wrong = {"set-wins": Without(anthem), "for-everyone": TWIN, "far-off": "9/9"}
        return size(f"{s.story} How big is it?", s.ask("characteristics", it), "size", wrong)

    own, theirs = twins(describe, R.SIZE_SET, R.SIZE_MODIFIED)
    assert [(each.value, each.right, each.misconception) for each in own.options] == [
        ("2/2", True, None),
        ("1/1", False, "set-wins"),
        ("9/9", False, "far-off"),
    ]
    assert [each.misconception for each in theirs.options] == [None, "for-everyone", "far-off"]
    assert "Glorious Anthem" in own.options[0].why
    assert "613.4b and 613.4c" in own.options[0].why
    assert " resolves Diminish targeting " in own.prompt


def test_an_order_follows_the_twist():
    def describe(s, pump_first):
        a, _ = s.players
        it, spells = s.put(a), [s.hold(a, Use.PUMP), s.hold(a, Use.PUMP)]
        spells = spells if pump_first else spells[::-1]
        for each in spells:
            s.play(each, it)
        asked = s.ask("characteristics", it)
        return order("Which applies first?", asked, "order", {"late": spells[::-1]}, expect=spells)

    one, other = twins(describe)
    assert one.expected == [other.options[1].value] != other.expected


def test_tapping_each_that_a_claim_is_true_of():
    def describe(s, own):
        a, n = s.players
        ours, theirs = (s.put(each, where=lambda card: card.power == 2) for each in s.players)
        s.put(a if own else n, ANTHEM)
        asked = s.ask("characteristics", "each")
        return tap(
            "Which has power 3?", asked, asked(equals={"power": 3}), {ours: "x", theirs: "y"}
        )

    marks = [[each.right for each in twin.options] for twin in twins(describe)]
    assert marks == [[True, False], [False, True]]


@pytest.mark.parametrize(("counters", "more"), [(False, {}), (True, {"expect": "99/99"})])
def test_twins_with_one_answer_or_an_unexpected_one_arent_served(counters, more, monkeypatch):
    def describe(s, first):
        s.counters(it := s.put(s.active), "+1/+1", 1 + (counters and first))
        return size("How big?", s.ask("characteristics", it), "size", {"x": "0/9"}, **more)

    monkeypatch.setattr("quiz.variations.generating._MOST_TRIES", 2)
    assert twins(describe) == [None, None]


def test_kinds_of_card_take_in_loaded_cards(oracle):
    some = [
        "Gaea's Anthem",
        "Dictate of Heliod",
        "Crusade",
        "Ovinize",
        "Strange Inversion",
        "Shock",
    ]
    pool = in_memory(oracle, lambda: [*some, "Inside Out"])
    assert names(pool, ANTHEM) == {"Glorious Anthem", "Gaea's Anthem"}
    assert names(pool, SHRINKING) == {"Diminish", "Humble", "Ovinize"}
    assert "Inside Out" in names(pool, switching) and "Shock" not in names(pool, switching)
    assert names(starter(), named("Shock", "Crusade")) == {"Shock"}
