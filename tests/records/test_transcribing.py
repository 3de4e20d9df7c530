from typing import get_args

import pytest

from records.reading import read
from records.replaying import replay
from records.transcribing import transcribe
from rules.game import events as e
from rules.game.applying import apply
from rules.game.position import Choice, Kind, Position, Ref, Target, Zone

BOARD = """
"Ann" life 20 -> 12 by ?
new card #1 "Grizzly Bears" owner "Ann" in battlefield
new card #2 "Delver of Secrets // Insectile Aberration" owner "Ned" in battlefield
new card #3 "Shock" owner "Ann" in hand
new card #4 "Forest" owner "Ann" in hand
new card #5 "Bonesplitter" owner "Ann" in battlefield
"""
BY_SHOCK = e.Cause("object", "#3")
SOLDIER = e.Entry(tapped=True, types=frozenset({"creature"}), pt=(1, 1))
STORY = (
    e.BeginTurn(0, None),
    e.BeginTurn(3, "Ann"),
    e.BeginStep("precombat-main"),
    e.BecomeDayOrNight("day", cause=e.UNKNOWN),
    e.PlayLand("#4", e.Entry(tapped=True)),
    e.Untap("#4"),
    e.CreateAbility("#6", "mana", "#4", None, "Ann"),
    e.AddMana("Ann", "GRR"),
    e.Cast("#3"),
    e.Choose("#3", Choice("object", Ref("#1"), "Ned")),
    e.ChooseTarget("#3", Target(Ref("#2"), 2)),
    e.RemoveMana("Ann", "R", cause=e.Cause("cost", "#3")),
    e.RemoveMana("Ann", "G"),
    e.GetPriority("Ann"),
    e.Pass("Ann"),
    e.CreateAbility("#7", "activated", "#5", "Equip {1}", "Ann"),
    e.CopyAbility("#8", "#7", "Ned", cause=BY_SHOCK),
    e.Fizzle("#8"),
    e.Cease("#8", cause=e.FIZZLING),
    e.Counter("#7"),
    e.Cease("#7", cause=BY_SHOCK),
    e.ClearTargets("#3"),
    e.Follow("#3"),
    e.Resolve("#3"),
    e.Begin("#3", 1),
    e.PreventDamage("#3", "#2", 1, cause=BY_SHOCK),
    e.UseUp("#3", "#2", 1),
    e.DealDamage("#3", "#2", 2, cause=BY_SHOCK),
    e.Create("#9", Kind.TOKEN, "Soldier", "Ann", Zone.BATTLEFIELD, SOLDIER, cause=BY_SHOCK),
    e.Create("#10", Kind.CARD, None, "Ann", Zone.LIBRARY, hidden=True),
    e.CreateEffect("#11", "#3", "Prevent it.", "Ann", cause=e.Cause("object", "#7")),
    e.CreateEmblem("#12", "You have shroud.", "Ned", cause=BY_SHOCK),
    e.ChangeZone("#4", Zone.EXILE, exiled_with="#5", cause=BY_SHOCK),
    e.ChangeZone("#3", Zone.GRAVEYARD, cause=e.RESOLVING),
    e.Shuffle("Ann"),
    e.Attach("#5", "#1"),
    e.Unattach("#5"),
    e.Transform("#2"),
    e.BecomeCopy("#9", "#1"),
    e.Goad("#1", cause=e.Cause("player", "Ned")),
    e.EndGoad("#1", "Ned"),
    e.Attack("#1", "Ned"),
    e.Tap("#1"),
    e.Block("#2", "#1"),
    e.DealDamage("#1", "Ned", 2, cause=e.COMBAT_DAMAGE),
    e.RemoveDamage("#2", 1),
    e.LeaveCombat("#2"),
    e.FailToDraw("Ned"),
    e.ChangeCounters("#1", "+1/+1", 2),
    e.ChangeCounters("#1", "+1/+1", -1),
    e.ChangeCounters("Ann", "energy", 3),
    e.ChangeLife("Ann", -2),
    e.ChangePoison("Ned", 1),
    e.GainControl("#2", "Ann"),
    e.ChangeZone("#5", Zone.GRAVEYARD, "destroy", cause=e.STATE_BASED),
    e.BeginStep("cleanup"),
    e.Lose("Ned"),
)


def replayed(*lines):
    played = replay(read(BOARD + "\n".join(lines)).games[0])
    assert played.mismatches == ()
    return played.end


def shallow(position):
    """With the time of each earlier position in place of the position."""

    def flat(value):
        if isinstance(value, Position):
            return value.time
        return tuple(map(flat, value)) if isinstance(value, tuple) else value

    return position._replace(
        objects={id_: flat(obj) for id_, obj in position.objects.items()},
        resolutions=[flat(each) for each in position.resolutions],
        endings={ref: then.time for ref, then in position.endings.items()},
    )


def test_the_story_has_every_kind_of_event():
    assert set(map(type, STORY)) == set(get_args(e.Event))


def test_each_events_line_replays_to_what_applying_it_gives():
    position = replayed()
    lines = transcribe(position, STORY)
    for count, event in enumerate(STORY, start=1):
        position = apply(position, event)
        assert shallow(position) == shallow(replayed(*lines[:count])), event
    assert shallow(apply(replayed(), *STORY)) == shallow(position)


def test_lines_give_names_zones_and_old_values():
    events = (e.ChangeLife("Ann", 3), e.ChangeZone("#1", Zone.HAND, cause=BY_SHOCK))
    assert transcribe(replayed(), events) == [
        '"Ann" life 12 -> 15 by ?',
        '#1 "Grizzly Bears" move battlefield -> hand by #3',
    ]


def test_a_life_total_that_was_never_given_starts_at_twenty():
    hurt = e.ChangeLife("Ned", -3)
    assert transcribe(replayed(), [hurt]) == ['"Ned" life 20 -> 17 by ?']
    assert apply(replayed(), hurt).player("Ned").life == 17


@pytest.mark.parametrize("player", ["Ann", "Ned"])
def test_a_card_is_cast_by_whom_the_event_says(player):
    lines = transcribe(replayed(), [e.Cast("#3", player=player)])
    assert replayed(*lines).objects["#3"].controller == player
