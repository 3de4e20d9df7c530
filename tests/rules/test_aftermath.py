"""The values that an outcome offers to be claimed, and its result in words."""

from records.requests import rule_on
from rules.sources import starter_pool

BOARD = """\
turn 3 "Anya"
new card #1 "Grizzly Bears" owner "Nico" in battlefield
new card #2 "Craw Wurm" owner "Nico" in battlefield
new card #3 "Pyrotechnics" owner "Anya" in hand
#3 cast from hand
#3 target #1 amount 2
#3 target #2 amount 1
#3 target "Nico" amount 1
"""


def test_an_outcome_says_what_changed():
    played = rule_on({"record": BOARD, "ask": "outcome"}, starter_pool())
    expected = {
        "died": {"#1"},
        "remaining": {"#2"},
        "life Nico": 19,
        "zone #1": "graveyard",
        "size #2": "6/4",
        "damage #2": 1,
        "counters #2 +1/+1": 0,
        "division #3": ("#1: 2", "#2: 1", "Nico: 1"),
    }
    assert {name: played.values[name] for name in expected} == expected
    assert "size #1" not in played.values
    assert played.aftermath.told() == [
        "Grizzly Bears dies",
        "Craw Wurm survives as a 6/4 with 1 damage",
        "Nico goes from 20 to 19 life",
    ]
