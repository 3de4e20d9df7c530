"""What a scenario tells leaves one reading."""

import pytest

from quiz.variations.cards.kinds import named
from quiz.variations.choosing import Shared
from quiz.variations.concepts import CONCEPTS
from quiz.variations.generating import generate
from quiz.variations.scenarios import Scenario, names
from quiz.variations.sorting import starter


@pytest.mark.parametrize(
    ("things", "told"),
    [
        (["A", "B", "C"], "A, B and C"),
        (["A, the B"], "A, the B"),
        (["A, the B", "C"], "both A, the B and C"),
        (["A", "B, the C", "D"], "A; B, the C; and D"),
    ],
)
def test_a_name_with_a_comma_is_one_item(things, told):
    assert names(things) == told


@pytest.mark.parametrize(("name", "has_kicker"), [("Burst Lightning", True), ("Shock", False)])
def test_a_kicker_is_said_to_be_unpaid(name, has_kicker):
    s = Scenario(starter(), "", Shared())
    s.cast(s.hold(s.active, named(name)), s.nonactive)
    assert s.story.endswith(", unkicked.") == has_kicker


@pytest.mark.parametrize("seed", [0, 2, 4])
def test_a_hand_that_is_asked_about_hides_nothing(seed):
    content = generate(CONCEPTS["a-hand-in-the-upkeep"], seed, starter()).content
    assert not any("hidden" in line and 'owner "A' in line for line in content.record.splitlines())


def test_a_call_is_told_in_several_ways():
    def told(seed):
        return generate(CONCEPTS["murder-and-momentary-blink"], seed, starter()).content.prompt

    prompts = [told(seed) for seed in range(24)]
    for words in ("In response", "still on the stack", " targeting ", "You are"):
        assert {words in each for each in prompts} == {True, False}, words
