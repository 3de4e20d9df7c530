"""Playing on through the steps of a turn (CR 500-514)."""

import pytest

from tests.rules.calls import Table


def until(t, step, *decisions):
    """It adds the lines, so that play can go on."""
    ruling = t.ask("outcome", None, until=step, decisions=list(decisions))
    assert ruling.verdict == "played", ruling.steps[-1].text
    t.add(*ruling.lines)
    return ruling


def begun(ruling):
    return " ".join(line.split()[-1].strip('"') for line in ruling.lines if "#" not in line)


def tapped(ruling):
    return {obj.id for obj in ruling.after.position.objects.values() if obj.tapped}


def test_a_turn_with_no_attackers(oracle):
    assert begun(until(Table(oracle), "precombat-main")) == (
        "beginning-of-combat declare-attackers end-of-combat postcombat-main end cleanup"
        " Ned untap upkeep draw precombat-main"
    )


@pytest.mark.parametrize(
    ("card", "owner", "decisions", "still"),
    [
        ("Sol Ring", "Ann", [], {"#1"}),
        ("Seedborn Muse", "Ann", [], set()),
        ("Winter Orb", "Ann", [["#3"]], {"#1", "#2"}),
        ("Stasis", "Ann", [], {"#1", "#2", "#3"}),
    ],
)
def test_untapping(oracle, card, owner, decisions, still):
    t = Table(oracle)
    for each in ("Ann", "Ned", "Ned"):
        t.put("Forest", each, more="tapped")
    t.put(card, owner)
    assert tapped(until(t, "upkeep", *decisions)) == still


def test_the_next_untap_step_is_only_one(oracle):
    t = Table(oracle)
    giant = t.put("Hill Giant")
    t.cast("Frost Breath", giant)
    assert [bool(tapped(until(t, "upkeep"))) for _ in range(3)] == [True, True, False]


def test_extra_turns_go_in_after_this_one(oracle):
    t = Table(oracle)
    t.cast("Time Walk")
    until(t, "resolved")
    t.cast("Time Warp", "Ned")
    order = [until(t, "upkeep").after.position.turn.player for _ in range(4)]
    assert order == ["Ned", "Ann", "Ned", "Ann"]
    t.add("precombat-main")
    t.cast("Meditate", by="Ned")
    assert until(t, "upkeep").after.position.turn.player == "Ann"


def test_an_added_combat_comes_before_the_usual_one(oracle):
    t = Table(oracle)
    t.cast("Relentless Assault")
    phases = [each for each in begun(until(t, "end")).split() if "main" in each or "begin" in each]
    assert phases == ["beginning-of-combat", "postcombat-main"] * 2


@pytest.mark.parametrize(("card", "left"), [("Forest", 7), ("Reliquary Tower", 8)])
def test_discarding_to_hand_size(oracle, card, left):
    t = Table(oracle)
    hand = [t.put("Forest", "Ann", "hand") for _ in range(8)]
    t.put(card, "Ann")
    assert until(t, "cleanup", hand[:1]).values["hand Ann"] == left


def test_a_trigger_in_cleanup_brings_another(oracle):
    t = Table(oracle)
    hand = [t.put("Forest", "Ann", "hand") for _ in range(8)]
    t.put("Megrim")
    ruling = until(t, "upkeep", hand[:1])
    assert (ruling.values["life Ann"], begun(ruling).count("cleanup")) == (18, 2)


def test_a_saga_gets_lore_after_the_draw(oracle):
    t = Table(oracle)
    saga = t.put("History of Benalia")
    t.add(f'{saga} counters "lore" 0 -> 1 by ?', '"Ann" priority')
    ruling = until(t, "precombat-main")
    assert (ruling.values[f"counters {saga}"], ruling.values["tokens Ned"]) == (2, 1)


def test_unread_words_about_the_turn_stop_play(oracle):
    t = Table(oracle)
    t.put("Forest", more="tapped")
    t.put("Storage Matrix")
    assert t.verdict("outcome", None, until="end") == "played"
    assert t.verdict("outcome", None, until="upkeep") == "unknown"
