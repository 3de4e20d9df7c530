"""Calls on which the lab once taught a wrong ruling, or offered what the rules forbid."""

import pytest

from quiz.lab import asking, finder, flagging


@pytest.fixture
def table(new_table, oracle):
    return new_table(oracle)


def test_tarmogoyf_survives_the_bolt_that_grows_it(table):
    table.add("Tarmogoyf", "Nico").add("Forest", "Nico", "Graveyard")
    table.add("Duress", "Nico", "Graveyard").cast("Lightning Bolt", "Anya", "Tarmogoyf")
    assert table.headline == "Tarmogoyf survives as a 3/4 with 3 damage"
    assert table.tap("Resolve Lightning Bolt").find("Tarmogoyf").zone == "battlefield"
    assert asking.current(table.bench).question == "What happened?"


def test_murder_finds_nothing_after_evacuation(table):
    table.add("Craw Wurm", "Nico").cast("Murder", "Anya", "Craw Wurm").cast("Evacuation", "Nico")
    assert table.tap("Resolve Evacuation").ruled == ("resolution", "fizzles")


def test_murder_finds_nothing_after_a_creature_exiles_itself(table):
    table.add("Aetherling", "Nico").cast("Murder", "Anya", "Aetherling")
    table.tap(next(each for each in table.labels if "Exile" in each), "Play it out")
    assert (table.find("Aetherling").zone, table.ruled[1]) == ("exile", "fizzles")


def test_two_counters_are_two(table):
    table.add("Craw Wurm", "Anya").cast("Increasing Savagery", "Anya", "Craw Wurm")
    assert table.tap("Resolve Increasing Savagery").find("Craw Wurm").count("+1/+1") == 5
    table.cast("Dragonscale Boon", "Anya", "Craw Wurm").tap("Resolve Dragonscale Boon")
    assert table.find("Craw Wurm").count("+1/+1") == 7


def test_creatures_enter_with_their_counters(table):
    table.add("Kalonian Hydra", "Nico").cast("Walking Ballista", "Anya")
    table.tap("3", "Done", "Resolve Walking Ballista")
    assert table.find("Kalonian Hydra").count("+1/+1") == 4
    assert table.find("Walking Ballista").count("+1/+1") == 3


def test_what_cant_be_countered_has_no_button_for_it(table):
    table.add("Grizzly Bears", "Nico").cast("Abrupt Decay", "Anya", "Grizzly Bears")
    assert "Counter it" not in table.on("Abrupt Decay", "Move or change…").labels
    table.tap("Close").cast("Shock", "Nico", "Anya").on("Shock", "Move or change…", "Counter it")
    assert table.find("Shock").zone == "graveyard"


@pytest.mark.parametrize(("spell", "name"), [("Murder", "Darksteel Myr"), ("Shock", "Craw Wurm")])
def test_a_creature_that_should_survive_does(table, spell, name):
    table.add(name, "Nico").cast(spell, "Anya", name)
    assert [each.label for each in table.menus.dock] == [f"Resolve {spell}"]
    assert table.tap(f"Resolve {spell}").find(name).zone == "battlefield"
    assert not table.menus.dock + table.choices


def test_ward_comes_first_and_says_whose_decision_it_is(table):
    table.add("Toadstool Admirer", "Nico").cast("Murder", "Anya", "Toadstool Admirer")
    assert "Resolve Murder" not in table.labels
    [decision] = table.tap("Play it out").menus.choices
    assert (decision.title, table.choices) == ("Anya decides", ["Yes", "No"])
    assert table.tap("Yes").find("Toadstool Admirer").zone == "graveyard"


def test_a_spell_is_judged_after_what_is_above_it(table):
    table.add("Grizzly Bears", "Nico").cast("Fatal Push", "Anya", "Grizzly Bears")
    assert table.cast("Veil of Summer", "Nico").headline.startswith("Fatal Push doesn't resolve")
    table.bench = table.bench.then(asking.put(table.bench, "resolution", "#2"))
    assert table.ruled == ("resolution", "fizzles")


def test_spellskite_opens_on_its_own_wording_and_itself(table):
    table.add("Grizzly Bears", "Anya").add("Spellskite", "Nico")
    table.cast("Vines of Vastwood", "Anya", "Grizzly Bears")
    table.tap(next(it for it in table.labels if "Change a" in it), "Target Vines of Vastwood")
    answer = asking.current(table.bench)
    assert (answer.asking.how, answer.asking.to) == ("change-a-target", ("#2",))
    assert answer.ruling.verdict == "legal"


def test_a_curse_is_attached_to_a_player(table):
    table.add("Curse of the Pierced Heart", "Anya").tap("Attach to Nico")
    table.tap("Change Nico", "Upkeep step")
    assert table.bench.end.player("Nico").life == 19


def test_a_colour_is_chosen_for_gods_willing(table):
    table.add("Grizzly Bears", "Nico").cast("Shock", "Anya", "Grizzly Bears")
    table.cast("Gods Willing", "Nico", "Grizzly Bears").tap("Resolve Gods Willing", "Red")
    while table.choices:
        table.tap(table.choices[-1])
    assert table.ruled == ("resolution", "fizzles")


def test_a_spell_cant_be_swapped_for_a_land(table):
    table.cast("Shock", "Anya", "Nico").on("Shock", "Swap it…")
    assert finder.uses(table.bench, table.bench.cards.get("Forest")) == []


def test_only_legal_divisions_of_combat_damage_are_offered(table):
    table.add("Colossal Dreadmaw", "Anya", "Attack").add("Hill Giant", "Nico", "Block")
    assert table.tap("Play it out").choices[0] == "3 to Hill Giant, 3 to Nico"
    assert len(table.choices) == 4
    assert table.tap(table.choices[0]).bench.end.player("Nico").life == 17


def test_an_illegal_cast_attack_or_block_is_allowed_and_flagged(table):
    table.cast("Grizzly Bears", "Nico")
    assert table.ruled == ("cast", "illegal")
    table.tap("Resolve Grizzly Bears").add("Wall of Wood", "Anya", "Attack")
    assert table.ruled == ("attack", "illegal")
    table.add("Wind Drake", "Anya", "Attack").on("Grizzly Bears", "Block Wind Drake")
    assert table.ruled == ("block", "illegal")
    assert [each.asking.ask for each in flagging.flagged(table.bench)] == [
        "cast",
        "attack",
        "block",
    ]
