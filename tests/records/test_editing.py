import pytest

from records.editing import Excerpt, removing, swapping
from records.errors import RecordError
from records.requests import judge
from records.writing import write_line
from rules.sources import starter_pool

RECORD = """\
turn 3 "Ann"
new card #1 "Craw Wurm" owner "Ned" in battlefield types creature pt 6/4
new card #2 "Reave Soul" owner "Ann" in hand   ; as it was typed
#1 "Craw Wurm" pt 6/4 -> 7/5 by ?
#2 "Reave Soul" cast from hand
#2 "Reave Soul" target #1 "Craw Wurm"
new copy #3 of #2 "Reave Soul" "Reave Soul" owner "Ned" in stack by ?
"""


@pytest.fixture
def excerpt():
    return Excerpt(RECORD, starter_pool())


def changed(excerpt, change):
    lines = filter(None, map(change, excerpt.lines))
    return Excerpt("\n".join(map(write_line, lines)), starter_pool())


def test_a_swapped_card_loses_the_old_ones_recorded_types_and_size(excerpt):
    swapped = excerpt.opening_with(swapping("#1", "Grizzly Bears"))
    assert "types" not in swapped
    assert " pt " not in swapped
    assert "in hand   ; as it was typed" in swapped
    whole = "\n".join(changed(excerpt, swapping("#1", "Grizzly Bears")).rows)
    request = {"ask": "choice", "object": "#2"}
    assert judge(request | {"record": RECORD})["verdict"] == "illegal"
    assert judge(request | {"record": whole})["verdict"] == "legal"


def test_a_swap_reaches_the_cards_copies(excerpt):
    assert changed(excerpt, swapping("#2", "Murder")).end.objects["#3"].name == "Murder"


def test_a_swap_reaches_keyframes():
    record = (
        'new card #1 "Craw Wurm" owner "Ned" in battlefield\nturn 2 "Ned"\nkeyframe\n'
        'player "Ned" life 20 poison 0 library 9\n'
        '#1 "Craw Wurm" battlefield "Ned" types creature pt 6/4\nupkeep\n'
    )
    swapped = Excerpt(
        Excerpt(record, starter_pool()).opening_with(swapping("#1", "Mind Stone")), starter_pool()
    )
    stone = swapped.end.objects["#1"]
    assert (stone.name, stone.types, stone.pt) == ("Mind Stone", None, None)
    added = swapped.from_the_start('new card #2 "Shock" owner "Ned" in hand')
    assert "#2" in Excerpt(added, starter_pool()).end.objects


def test_removing_a_spell_removes_its_copies(excerpt):
    assert set(changed(excerpt, removing("#2", excerpt.ids)).end.objects) == {"#1"}


def test_the_opening_board_ends_before_the_first_spell(excerpt):
    assert excerpt.from_the_start("day by ?").splitlines()[4:6] == [
        "day by ?",
        '#2 "Reave Soul" cast from hand',
    ]


def test_two_games_are_refused():
    with pytest.raises(RecordError, match="Expected one game, but found 2"):
        Excerpt(f"{RECORD}*\n\n{RECORD}*\n", starter_pool())
