import pytest

from records.errors import RecordError
from rules.game.position import Ref


def altered(text, old, new):
    """With the last `old` replaced, and the number of that line."""
    before, found, after = text.rpartition(old)
    assert found
    return before + new + after, before.count("\n") + 1


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("life 17 poison 1", "life 16 poison 1"),
        ("poison 1 library 40", "poison 0 library 40"),
        ("poison 1 library 40", "poison 1 library 39"),
        ('"energy" 2', '"energy" 3'),
        ("types land tapped", "types land"),
        ("types land tapped", "types artifact land tapped"),
        (' face "Insectile Aberration"', ""),
        ("pt 3/2", "pt 3/3"),
        ('#5 battlefield "Noé"', '#5 battlefield "Ann"'),
        ('"stun" 2', '"stun" 1'),
        (' goaded "Ann"', ""),
        ("attached #3", "attached #5"),
        ("exile with #6", "exile"),
        ("exile with #6", 'graveyard "Ann"'),
        ('"Fire" controller "Ann"', '"Fire" controller "Noé"'),
        ("x 0 symbol", "x 1 symbol"),
        ('amount 1 target "Noé"', 'amount 1 target "Ann"'),
        ("life 20 -> 17", "life 19 -> 17"),
        ('"stun" 0 -> 2', '"stun" 1 -> 2'),
        ('move outside "sideboard"', "move hand"),
    ],
)
def test_a_disagreement_is_reported_at_its_line(play, every_form, old, new):
    text, line = altered(every_form, old, new)
    assert line in [mismatch.line for mismatch in play(text).mismatches]


def test_an_unlisted_object_ends(play, every_form):
    replay = play(altered(every_form, '10:00     #1 "Forest"', "% ")[0])
    assert ['#1 "Forest" is missing' in str(each) for each in replay.mismatches] == [True]
    assert "#1" not in replay.end.objects
    assert replay.end.last_seen(Ref("#1", 2)).objects["#1"].tapped


def test_a_keyframe_is_believed(play, every_form):
    text, _ = altered(every_form, "types land tapped", "types land")
    assert not play(text).end.objects["#1"].tapped


def test_a_keyframe_that_agrees_renews_only_what_is_stated(play, every_form):
    replay, line = play(every_form), altered(every_form, "keyframe", "")[1]
    before, after = replay.at(line - 1), replay.at(line)
    assert [(each.ref, each.timestamp, each.counters) for each in after.in_order()] == [
        (each.ref, each.timestamp, each.counters) for each in before.in_order()
    ]
    stated = after.objects["#5"]
    assert stated.types_stated == stated.pt_stated == stated.control_stated == after.time


def test_nothing_is_checked_after_incomplete(play, every_form):
    text, _ = altered(every_form, '"Noé" life 20 -> 17 by rule:combat-damage', 'incomplete "lag"')
    assert play(text).mismatches == ()


@pytest.mark.parametrize(("tag", "count"), [("", 1), ('[Partial "library effects"]\n', 0)])
def test_a_tag_waives_what_it_leaves_out(play, every_form, tag, count):
    assert len(play(tag + altered(every_form, "10:00     #10", "%")[0]).mismatches) == count


@pytest.mark.parametrize(("rest", "ids"), [("...", "#1 #2"), ("", "#1 #2"), ("untap", "#2")])
def test_a_keyframe_that_is_cut_short_ends_nothing(play, rest, ids):
    end = play('new hidden #1 owner "Ann" in hand\nkeyframe\n#2 hand "Ann"\n' + rest).end
    assert sorted(end.objects) == ids.split()


def test_an_object_listed_twice_is_refused(play):
    with pytest.raises(RecordError, match="Line 3: Expected #1 only once"):
        play('keyframe\n#1 hand "Ann"\n#1 exile')
