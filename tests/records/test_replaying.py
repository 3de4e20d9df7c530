import pytest

from records import limits
from records.errors import RecordError
from records.log import log
from rules.cards import Card, Face
from rules.game.position import Choice, Kind, Ref, Target, Zone
from rules.sources import CardList

SHOCKED = """
    turn 3 "Ann"
    new card #1 "Grizzly Bears" owner "Ned" in battlefield
    new card #2 "Shock" owner "Ann" in hand
    #2 "Shock" cast from hand
    #2 "Shock" target #1 "Grizzly Bears"
"""
CARDS = CardList([Card("Fire // Ice", (Face("Fire"), Face("Ice")), "split")])


def test_every_form_replays_in_step_with_its_keyframes(play, every_form):
    replay = play(every_form)
    assert replay.mismatches == ()
    assert [frame.position.time for frame in replay.frames] == [*range(1, len(replay.frames) + 1)]
    assert [(each.life, each.left) for each in replay.end.players] == [(20, False), (-1, True)]
    assert "#h1" not in replay.end.objects


def test_a_flickered_target_is_a_new_object(play):
    end = play(
        SHOCKED
        + """#1 choose color red
        #1 counters "+1/+1" 0 -> 1 by ?
        #1 control "Ann" by ?
        #1 move battlefield -> exile by #2
        #1 move exile -> battlefield by #2"""
    ).end
    bears, (target,) = end.objects["#1"], end.objects["#2"].targets
    assert end.find(target.ref) is None
    assert end.last_seen(target.ref).objects["#1"].controller == "Ann"
    assert bears.zone_changes == 2
    assert (bears.controller, bears.choices, bears.counters) == ("Ned", (), ())
    assert (bears.came_from, bears.arrived, bears.cause.id) == (Zone.EXILE, end.time, "#2")


def test_announced_is_the_position_at_the_last_target(play):
    end = play(SHOCKED + '#2 target "Ned"\n#1 tap by ?').end
    announced = end.objects["#2"].announced
    assert not announced.objects["#1"].tapped
    assert len(announced.objects["#2"].targets) == 2
    assert len(announced.objects["#2"].announced.objects["#2"].targets) == 1


def test_a_permanent_keeps_its_spells_controller_and_choices(play):
    permanent = play(
        SHOCKED
        + '#2 control "Ned" by ?\n#2 choose x 2\n#2 move stack -> battlefield by rule:resolve'
    ).end.objects["#2"]
    assert (permanent.controller, permanent.was_cast, permanent.targets) == ("Ned", True, ())
    assert permanent.choices == (Choice("x", 2),)


def test_a_land_keeps_the_choice_made_as_it_is_played(play):
    end = play('#1 "Blood Crypt" choose option "pay"\n#1 play from hand').end
    assert end.objects["#1"].chosen("option") == ["pay"]


@pytest.mark.parametrize("resolve", ["#2 resolve\n", ""])
def test_a_resolution_is_noted_once(play, resolve):
    end = play(SHOCKED + resolve + "#2 move stack -> graveyard by rule:resolve").end
    (resolution,) = end.resolutions
    assert resolution.before.find(resolution.ref).zone is Zone.STACK


def test_a_countered_spell_has_not_resolved(play):
    end = play(SHOCKED + "#2 countered by ?\n#2 move stack -> graveyard by ?").end
    assert (len(end.resolutions), end.stack) == (0, ())


def test_a_copy_inherits_targets_until_it_has_its_own(play):
    replay = play(SHOCKED + 'new copy #3 of #2 "Shock" owner "Ned" in stack by ?\n#3 target "Ann"')
    inherited, own = (frame.position.objects["#3"] for frame in replay.frames[-2:])
    assert (inherited.targets, inherited.was_cast) == ((Target(Ref("#1")),), False)
    assert (own.targets, own.targets_inherited) == ((Target(Ref("Ann")),), False)


def test_a_copy_that_resolves_onto_the_battlefield_is_a_token(play):
    token = play(
        SHOCKED
        + """new copy #3 of #2 "Shock" owner "Ned" in stack by ?
        #3 move stack -> battlefield by rule:resolve"""
    ).end.objects["#3"]
    assert (token.kind, token.copying.original.id) == (Kind.TOKEN, "#2")


def test_a_card_is_a_copy_until_it_leaves_the_battlefield(play):
    replay = play(
        SHOCKED
        + """new card #3 "Clone" owner "Ann" in battlefield
        #3 "Clone" become-copy #1 by #3
        #3 "Grizzly Bears" move battlefield -> hand by ?"""
    )
    names = [frame.position.objects["#3"].name for frame in replay.frames[-3:]]
    assert names == ["Clone", "Grizzly Bears", "Clone"]


def test_an_ability_may_come_from_a_token_that_has_ceased(play):
    end = play("""
        new token #1 "Food" owner "Ann" in battlefield by ?
        #1 cease by ?
        new ability #2 activated of #1 "Food" ? controller "Ann" in stack
    """).end
    assert end.last_seen(end.objects["#2"].source.ref).objects["#1"].zone is Zone.BATTLEFIELD


def test_combat_and_damage_end_in_their_own_steps(play):
    replay = play(
        SHOCKED
        + """new card #3 "Craw Wurm" owner "Ann" in battlefield
        #3 attack "Ned"
        #1 block #3
        #1 damage #3 2 by rule:combat-damage
        end-of-combat
        postcombat-main
        cleanup"""
    )
    wurms = [frame.position.objects["#3"] for frame in replay.frames[-3:]]
    assert [(each.attacking, each.blocked, each.damage) for each in wurms] == [
        ("Ned", True, 2),
        (None, False, 2),
        (None, False, 0),
    ]


def test_incomplete_lasts_to_the_end_of_the_turn(play):
    replay = play('turn 1 "Ann"\nincomplete "lag"\nend\nturn 2 "Ned"')
    assert [frame.position.incomplete for frame in replay.frames] == [None, "lag", "lag", None]


def test_names_are_completed_from_the_card_data(play):
    end = play(
        """new card #1 "fire" owner "Ann" in hand
        new card #2 "FIRE//ICE" owner "Ann" in hand
        new token #3 "fire" owner "Ann" in battlefield by ?
        #1 "Fire // Ice" cast from hand
        #2 "Ice" cast from hand""",
        CARDS,
    ).end
    assert [(each.name, each.face) for each in end.in_order()] == [
        ("Fire // Ice", None),
        ("Fire // Ice", "Ice"),
        ("fire", None),
    ]


def test_a_missing_card_is_listed_with_its_first_line(play):
    assert play(SHOCKED, CARDS).missing == (("Grizzly Bears", 3), ("Shock", 4))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('#1 "Shock" tap by ?', 'Expected "Grizzly Bears" beside #1'),
        ('new card #1 "Shock" owner "Ann" in hand', "already used"),
        ('#1 target "Ann"', "on the stack"),
        ('#9 tap by ?\nnew hidden #9 owner "Ann" in hand', "before it is used"),
        ('"Nedd" pass', "Did you mean `Ned`?"),
        ('#2 identify "Murder"', 'Expected "Shock"'),
    ],
)
def test_a_line_that_cannot_be_so_stops_the_replay_and_keeps_the_prefix(play, line, words):
    with pytest.raises(RecordError) as raised:
        play('[Player1 "Ann"]\n[Player2 "Ned"]' + SHOCKED + line)
    assert words in str(raised.value)
    assert raised.value.problems[0].line == 8
    assert raised.value.prefix.end.stack == ("#2",)


def test_a_shuffle_ends_the_ids_in_that_library(play):
    with pytest.raises(RecordError, match="has ended"):
        play(
            'new hidden #1 owner "Ann" in library\n"Ann" shuffle by ?\n#1 move library -> hand by ?'
        )


@pytest.mark.parametrize(
    ("line", "limit"),
    [
        ('"P{}" pass', limits.PLAYERS),
        ('turn {} "Ann"', limits.TURNS),
        ("upkeep", limits.STEPS_IN_A_TURN),
        ('new hidden #{} owner "Ann" in hand', limits.LIVE_OBJECTS),
        ("#{} cast from hand", limits.STACK),
        ('#1 target "Ann"', limits.ITEMS),
        ('"Ann" add {{G}} by ?', limits.MANA),
    ],
)
def test_a_limit_is_exact(play, line, limit):
    with pytest.raises(RecordError, match=f"^Line {limit + 1}: Expected at most"):
        play("\n".join(line.format(n + 1) for n in range(limit + 1)))


def test_the_log_tells_events_and_skips_bookkeeping(play):
    replay = play(SHOCKED + '"Ann" pay {R} by cost:#2\n"Ann" priority\n#2 fizzle')
    assert [entry.text for entry in log(replay)] == [
        "Turn 3: Ann",
        "Ned controls Grizzly Bears.",
        "Ann has Shock in their hand.",
        "Ann casts Shock.",
        "Shock targets Grizzly Bears.",
        "Shock doesn't resolve: it has no legal target left.",
    ]
