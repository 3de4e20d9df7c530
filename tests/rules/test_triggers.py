"""Judge calls on triggered abilities, beyond those that the track's questions hold."""

import pytest

from records.requests import judge


def triggered(table):
    ruling = table.ask("triggers", None)
    assert ruling.verdict != "unknown", [step.text for step in ruling.steps]
    return [each.source for each in ruling.triggers]


def played(table, **more):
    """The reply, whose lines then join the record."""
    reply = judge({"record": "\n".join(table.lines), "ask": "outcome", **more}, table.cards)
    assert reply["verdict"] == "played", reply["steps"][-1]["text"]
    table.add(*reply["lines"].splitlines())
    table.last_id += 50
    return reply["position"]


def enter(table, name, by="Ann"):
    return table.resolve(table.cast(name, by=by), to="battlefield")


def dies(*creatures, by):
    return [f"{each} move battlefield -> graveyard as destroy by {by}" for each in creatures]


def test_one_that_is_on_the_stack_no_longer_waits(table):
    first, second = table.put("Soul Warden"), table.put("Essence Warden", "Ann")
    enter(table, "Grizzly Bears")
    assert triggered(table) == [second, first]
    table.ability(second, kind="triggered")
    assert triggered(table) == [first]


def test_a_step_begins_only_for_what_is_there_but_other_events_for_all(table):
    table.add("upkeep")
    table.put("Copper Tablet")
    assert triggered(table) == []
    enter(table, "Grizzly Bears")
    warden = table.put("Soul Warden")
    assert triggered(table) == [warden]


def test_a_spell_is_cast_only_once_its_targets_are_chosen_and_its_costs_paid(table):
    hero, sniper = table.put("Favored Hoplite", "Ann"), table.put("Guttersnipe", "Ann")
    spell = table.cast("Fling", hero)
    table.add(f"{sniper} move battlefield -> graveyard as sacrifice by cost:{spell}")
    assert triggered(table) == [hero]


@pytest.mark.parametrize(
    ("other", "times"), [("Teysa Karlov", 4), ("Hushbringer", 0), ("Grizzly Bears", 2)]
)
def test_what_doubles_or_stops_a_trigger_counts_though_it_dies_too(table, other, times):
    artist, it = table.put("Blood Artist"), table.put(other)
    wrath = table.cast("Day of Judgment")
    table.resolve(wrath, *dies(artist, it, by=wrath))
    assert triggered(table) == [artist] * times


def test_from_anywhere_does_not_look_back(table):
    table.put("Humility")
    avatar, traveler = table.put("Serra Avatar"), table.put("Doomed Traveler")
    wrath = table.cast("Day of Judgment")
    table.resolve(wrath, *dies(avatar, traveler, by=wrath))
    assert triggered(table) == [avatar]


def test_only_once_each_turn(table):
    rogue, *bears = [table.put(each) for each in ("Morbid Opportunist", *["Grizzly Bears"] * 2)]
    for bear, expected in zip(bears, ([rogue], []), strict=True):
        murder = table.cast("Murder", bear)
        table.resolve(murder, *dies(bear, by=murder))
        assert triggered(table) == expected


def test_each_source_with_lifelink_is_a_gain_of_its_own(table):
    cat = table.put("Ajani's Pridemate", "Ann")
    vampires = [table.put("Child of Night", "Ann") for _ in range(2)]
    table.add("combat-damage", *(f'{it} damage "Ned" 2 by rule:combat-damage' for it in vampires))
    table.add('"Ann" life 20 -> 24 by rule:combat-damage')
    assert triggered(table) == [cat, cat]


def test_an_action_with_no_line_follows_from_what_resolved(table):
    elf = table.put("Chance-Met Elves", "Ann")
    table.play("Opt", by="Ann")
    assert triggered(table) == [elf]


@pytest.mark.parametrize(("later", "fires"), [((), True), (('turn 6 "Ned"',), False)])
def test_a_delayed_trigger_fires_once_though_no_line_shows_it(table, later, fires):
    bear = table.put("Grizzly Bears")
    mist = table.cast("Turn to Mist", bear)
    table.resolve(mist, f"{bear} move battlefield -> exile by {mist}")
    table.add(*later, "end")
    assert triggered(table) == [mist] * fires


def test_a_delayed_trigger_loses_an_object_that_has_changed_zones(table):
    giant = table.put("Hill Giant", "Ann", "hand")
    table.cast("Through the Breach")
    played(table, decisions=[True])
    table.cast("Cloudshift", giant)
    assert played(table, until="end")["objects"][giant]["zone"] == "battlefield"


def test_that_much_and_that_creature_are_known_after_the_lines_are_replayed(table):
    champion = table.put("Woodland Champion", "Ann")
    table.cast("Captain's Call")
    assert len(played(table, until="resolved")["stack"]) == 1
    assert played(table)["objects"][champion]["counters"] == {"+1/+1": 3}


def test_a_trigger_with_no_legal_target_is_removed(table):
    enter(table, "Manic Vandal")
    assert played(table, until="priority")["stack"] == []
    assert triggered(table) == []


def test_a_mode_is_chosen_before_its_target(table):
    ring, _ = table.put("Sol Ring"), table.put("Mind Stone")
    enter(table, "Knight of Autumn")
    after = played(table, decisions=["Destroy target artifact or enchantment.", [ring]])
    assert after["objects"][ring]["zone"] == "graveyard"


def test_an_unread_trigger_makes_unknown_only_what_it_could_be_about(table):
    table.put("Psychic Battle")
    table.add("upkeep")
    assert triggered(table) == []
    table.cast("Shock", "Ned")
    assert table.verdict("triggers", None) == "unknown"


def test_an_aura_knows_what_it_enchanted(table):
    giant = table.put("Hill Giant")
    table.put("Fool's Demise", "Ann", on=giant)
    table.cast("Murder", giant)
    after = played(table)["objects"]
    assert (after[giant]["controller"], after["#2"]["zone"]) == ("Ann", "hand")


def test_echo_triggers_in_the_first_upkeep_only(table):
    shredder = enter(table, "Bone Shredder")
    for turn, expected in ((7, [shredder]), (9, [])):
        table.add(f'turn {turn - 1} "Ned"', f'turn {turn} "Ann"', "upkeep")
        assert triggered(table) == expected


def test_the_first_draw_of_a_draw_step_can_be_left_out(table):
    orcs = table.put("Orcish Bowmasters")
    table.add("draw")
    for expected in ([], [orcs]):
        card = table.put("Forest", "Ann", "library")
        table.add('"Ann" priority', f"{card} move library -> hand as draw by ?")
        assert triggered(table) == expected


def test_a_replacement_effect_sets_up_one_delayed_trigger(table):
    spell = table.cast("Staggershock", "Ned")
    played(table)
    table.add('turn 6 "Ned"', 'turn 7 "Ann"', "upkeep")
    assert triggered(table) == [spell]
