import pytest

from rules.game.position import Kind, Ref, Target, Zone


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("untap", ["PlayerA", "PlayerB"]),
        ('"PlayerB" pass', ["PlayerA", "PlayerB"]),
        ('"Ned" pass', ["Ned", "PlayerA"]),
        ('"Ned" pass\n"Ann" pass\n"Cy" pass', ["Ned", "Ann", "Cy"]),
    ],
)
def test_the_players_are_those_named(play, text, names):
    assert [player.name for player in play(text).start.players] == names


@pytest.mark.parametrize(
    ("text", "zone"),
    [
        ("#2 target #1", None),
        ("#1 reveal by ?", None),
        ('new ability #2 activated of #1 ? controller "Ann" in stack', None),
        ('new ability #2 loyalty of #1 ? controller "Ann" in stack', Zone.BATTLEFIELD),
        ("#2 target #1\n...\n#1 move graveyard -> exile by #2", Zone.GRAVEYARD),
        ("#1 tap by ?", Zone.BATTLEFIELD),
        ("#2 block #1", Zone.BATTLEFIELD),
        ("#2 attach #1 by ?", Zone.BATTLEFIELD),
        ("#2 attach #1 by ?\n#1 move graveyard -> battlefield by #2", Zone.GRAVEYARD),
        ("#1 resolve", Zone.STACK),
    ],
)
def test_a_stranger_starts_in_the_zone_that_is_implied(play, text, zone):
    stranger = play(text).start.objects["#1"]
    assert (stranger.zone, stranger.owner) == (zone, None)


@pytest.mark.parametrize(("zone", "owner"), [("hand", "Ned"), ("exile", None)])
def test_a_payment_shows_the_controller_and_only_a_hand_the_owner(play, zone, owner):
    replay = play(f'#1 "Shock" cast from {zone}\n"Ned" pay {{R}} by cost:#1')
    spell = replay.at(1).objects["#1"]
    assert (spell.controller, spell.owner) == ("Ned", owner)


def test_a_snapshot_shows_what_was_already_on_the_stack(play):
    replay = play("""
        #3 "Opt" cast from hand
        stack
        #3 "Opt" controller "Ann"
        #2 triggered of #9 "Guard" "Ward {2}" controller "Ned"
        #1 "Shock" controller "Ann" target #9 "Guard"
    """)
    shock, ward = replay.start.objects["#1"], replay.start.objects["#2"]
    assert (replay.start.stack, replay.mismatches) == (("#1", "#2"), ())
    assert (shock.targets, shock.stack_unseen) == ((Target(Ref("#9")),), True)
    assert (ward.kind, ward.source.name, ward.controller) == (Kind.ABILITY, "Guard", "Ned")


def test_a_cut_can_hide_a_response_being_cast_and_leaving(play):
    replay = play('#1 "Murder" cast from hand\n...\n#2 "Opt" resolve\n...\n#1 fizzle')
    assert [replay.at(line).stack for line in (1, 2, 5)] == [("#1",), ("#1", "#2"), ("#1",)]
    assert replay.end.objects["#2"].zone is None
    assert [each.ref for each in replay.end.resolutions] == [Ref("#2")]


def test_a_cut_can_hide_a_zone_change(play):
    replay = play('new card #1 "Opt" owner "Ann" in hand\n...\n#1 move graveyard -> exile by ?')
    assert (replay.end.objects["#1"].zone_changes, replay.mismatches) == (2, ())


def test_a_card_is_hidden_until_it_is_identified(play):
    replay = play('#1 identify "Opt"\n#1 "Opt" cast from hand')
    first = replay.start.objects["#1"]
    assert (first.hidden, first.name, replay.at(1).objects["#1"].name) == (True, None, "Opt")


def test_a_card_drawn_after_a_shuffle_is_not_ended_by_it(play):
    end = play('"Ann" shuffle by ?\n#1 move library -> hand by ?\n#1 cast from hand').end
    assert end.stack == ("#1",)


def test_a_life_total_is_known_only_as_far_back_as_the_last_cut(play):
    replay = play('untap\n...\n"Ann" life 9 -> 7 by ?')
    assert [replay.at(line).player("Ann").life for line in (1, 2, 3)] == [None, 9, 7]
