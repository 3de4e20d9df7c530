"""What an object is, layer by layer (CR 613, 707)."""

import pytest

from records import judge
from rules.asks.registry import ASKS
from rules.state import budget


def now(table, subject):
    ruling = table.ask("characteristics", subject)
    assert ruling.verdict == "determined", [step.text for step in ruling.steps]
    return ruling.characteristics


def cited(table, subject):
    return table.ask("characteristics", subject).rules_cited


def rows(table, subject):
    found = table.ask("characteristics", subject).layers
    return [(row.layer.number, row.label, row.applies and row.result) for row in found[1:]]


def clone(table, name, original, of):
    copy = table.put(name)
    table.add(f'{copy} become-copy {original} "{of}" by {copy}')
    return copy


def test_the_table_goes_by_layer_and_not_by_time(table):
    ogre = table.put("Gray Ogre")
    table.play("Twisted Image", ogre)
    table.add(f'{ogre} counters "+1/+1" 0 -> 1 by ?')
    table.put("Castle")
    table.put("Glorious Anthem", "Ann")
    table.play("Humble", ogre)
    assert rows(table, ogre) == [
        ("6", "Humble", "no abilities"),
        ("7b", "Humble", "0/1"),
        ("7c", "a +1/+1 counter", "1/2"),
        ("7c", "Castle", "1/4"),
        ("7c", "Glorious Anthem", False),
        ("7d", "Twisted Image", "4/1"),
    ]


def test_values_are_those_that_the_ask_declares(table):
    angel, anthem = table.put("Serra Angel"), table.put("Glorious Anthem")
    values = table.ask("characteristics", angel).values
    assert values.keys() == ASKS["characteristics"].values.keys()
    assert (values["size"], values["order"], values["colors"]) == ("5/5", (anthem,), {"W"})


def test_what_is_sure_is_still_given(table):
    bears = table.put("Grizzly Bears")
    table.put("Gauntlet of Power")
    ruling = table.ask("characteristics", bears)
    given = ruling.as_reply()["characteristics"]
    assert (ruling.verdict, given["subtypes"]) == ("unknown", ["Bear"])
    assert not {"power", "size"} & {*given, *ruling.values}


@pytest.mark.parametrize(
    ("names", "size"), [(("Humility", "Opalescence"), "4/4"), (("Opalescence", "Humility"), "1/1")]
)
def test_an_effect_goes_on_once_it_has_begun(table, names, size):
    humility = {name: table.put(name) for name in names}["Humility"]
    assert (now(table, humility).size, now(table, humility).abilities) == (size, ())
    assert {"613.6", "613.7"} <= set(cited(table, humility))


def test_an_effect_waits_for_the_one_that_removes_it(table):
    forest, urborg = table.put("Forest"), table.put("Urborg, Tomb of Yawgmoth")
    assert now(table, forest).abilities == ("{T}: Add {B}.", "{T}: Add {G}.")
    table.put("Blood Moon")
    assert now(table, forest).subtypes == ("Forest",)
    assert now(table, urborg).abilities == ("{T}: Add {R}.",)
    assert "613.8a" in cited(table, forest)


def test_a_land_that_loses_all_abilities_makes_no_mana(table):
    arbor = table.put("Dryad Arbor")
    table.put("Humility")
    assert (now(table, arbor).abilities, now(table, arbor).subtypes) == ((), ("Forest", "Dryad"))


def test_setting_a_land_type_spares_granted_abilities(table):
    citadel = table.put("Darksteel Citadel")
    table.put("Chromatic Lantern")
    table.put("Blood Moon")
    assert (now(table, citadel).keywords, len(now(table, citadel).abilities)) == ((), 2)


@pytest.mark.parametrize(
    ("names", "types"),
    [
        (("Conspiracy", "Life and Limb"), {"land", "creature"}),
        (("Life and Limb", "Conspiracy"), {"creature"}),
    ],
)
def test_a_dependency_loop_goes_by_timestamps(table, names, types):
    bears, forest = table.put("Grizzly Bears"), table.put("Forest")
    conspiracy = {name: table.put(name) for name in names}["Conspiracy"]
    table.add(f'{conspiracy} choose type "Saproling"')
    assert set(now(table, bears).types) == types
    assert now(table, forest).size == "1/1"


def test_dependency_holds_however_many_effects_there_are(table):
    forest = table.put("Forest")
    for _ in range(30):
        table.put("Urborg, Tomb of Yawgmoth")
    table.put("Blood Moon")
    assert now(table, forest).subtypes == ("Forest",)


def test_past_the_budget_it_says_unknown(table, monkeypatch):
    forest = table.put("Forest")
    for _ in range(30):
        table.put("Urborg, Tomb of Yawgmoth")
    table.put("Blood Moon")
    monkeypatch.setattr(budget, "MOST_WORK", 2000)
    assert table.verdict("characteristics", forest) == "unknown"


def test_dependency_in_layer_seven(table):
    bears = table.put("Grizzly Bears")
    text = "Creatures you control with power 3 or greater get +0/+5."
    table.add(f'new emblem #90 "{text}" owner "Ned" by ?')
    assert now(table, bears).size == "2/2"
    table.add(f'{bears} counters "+1/+1" 0 -> 1 by ?')
    assert (now(table, bears).size, "613.8a" in cited(table, bears)) == ("3/8", True)


def test_a_defining_ability_works_everywhere_until_it_is_lost(table):
    dead, goyf = table.put("Tarmogoyf", zone="graveyard"), table.put("Tarmogoyf")
    assert rows(table, goyf) == [("7a", f"Tarmogoyf ({goyf})", "1/2")]
    table.put("Dress Down")
    assert (now(table, dead).size, now(table, goyf).size) == ("1/2", "0/1")


def test_a_hand_holds_what_the_record_shows(table):
    assert now(table, table.put("Maro")).size == "1/1"


def test_a_copy_with_a_set_size_leaves_out_the_defining_ability(table):
    goyf = table.put("Tarmogoyf")
    assert now(table, clone(table, "Quicksilver Gargantuan", goyf, "Tarmogoyf")).size == "7/7"


def test_a_copy_for_a_turn_ends(table):
    bears, angel = table.put("Grizzly Bears"), table.put("Serra Angel")
    spell = table.cast("Mirrorweave", angel)
    table.resolve(spell, f'{bears} become-copy {angel} "Serra Angel" by {spell}')
    assert now(table, bears).name == "Serra Angel"
    table.next_turn(6, "Ned")
    assert now(table, bears).name == "Grizzly Bears"


def test_control_is_exchanged_only_if_both_are_there(table):
    bears, angel = table.put("Grizzly Bears", "Ann"), table.put("Serra Angel")
    table.play("Switcheroo", bears, angel)
    assert [now(table, each).controller for each in (bears, angel)] == ["Ned", "Ann"]
    spell = table.cast("Switcheroo", bears, angel)
    table.add(f"{angel} move battlefield -> graveyard by ?")
    table.resolve(spell)
    assert now(table, bears).controller == "Ned"


def test_control_is_given(table):
    bears = table.put("Grizzly Bears")
    table.play("Donate", "Ann", bears)
    assert now(table, bears).controller == "Ann"


def test_exchanged_text_brings_its_static_abilities(table):
    bears, goyf = table.put("Grizzly Bears"), table.put("Tarmogoyf")
    table.put("Shock", zone="graveyard")
    table.resolve(table.ability(table.put("Exchange of Words"), bears, goyf, kind="triggered"))
    assert [now(table, each).size for each in (bears, goyf)] == ["1/2", "0/1"]


def test_a_color_word_is_replaced(table):
    knight, crusade = table.put("Black Knight"), table.put("Crusade")
    table.play("Sleight of Mind", crusade, then=("color white", "color black"))
    table.play("Sleight of Mind", knight, then=("color black", "color red"))
    assert (now(table, knight).size, now(table, knight).colors) == ("3/3", ("B",))
    table.play("Sleight of Mind", knight, then=("color white", "color green"))
    assert now(table, knight).abilities == ("First strike", "Protection from green")


def test_a_land_type_is_replaced_in_the_type_line_and_in_landwalk(table):
    swamp, wraith = table.put("Swamp"), table.put("Bog Wraith")
    for each in (swamp, wraith):
        table.play("Magical Hack", each, then=('type "Swamp"', 'type "Island"'))
    assert (now(table, swamp).name, now(table, swamp).abilities) == ("Swamp", ("{T}: Add {U}.",))
    assert now(table, wraith).keywords == ("islandwalk",)


def test_an_unrecorded_word_leaves_in_doubt_what_it_could_change(table):
    bears, crusade = table.put("Grizzly Bears"), table.put("Crusade")
    table.play("Sleight of Mind", bears)
    assert now(table, bears).size == "2/2"
    table.play("Sleight of Mind", crusade)
    assert table.ask("characteristics", bears).characteristics.unsure == {"power", "toughness"}


def test_near_misses_say_why(table):
    bears = table.put("Grizzly Bears")
    table.play("Giant Growth", bears)
    table.next_turn(6, "Ned")
    table.play("Overrun")
    late = table.put("Hill Giant")
    table.add(f"{table.put('Glorious Anthem')} move battlefield -> graveyard by ?")
    assert {"611.2c", "611.3b"} <= set(cited(table, late))
    assert "611.2a" in cited(table, bears)


def test_a_vehicle_has_a_size_only_when_crewed(table):
    copter = table.put("Smuggler's Copter")
    assert (now(table, copter).power, "208.3" in cited(table, copter)) == (None, True)
    table.resolve(table.ability(copter, by="Ned", text="Crew 1"))
    assert now(table, copter).summary == "3/3 Artifact Creature — Vehicle"


def test_numbers_are_counted_after_the_instructions_before_them(table):
    bears = table.put("Grizzly Bears")
    spell = table.cast("Confront the Unknown", bears)
    table.resolve(spell, f'new token #80 "Clue" owner "Ann" in battlefield by {spell}')
    assert now(table, bears).size == "3/3"


def test_nothing_has_happened_this_turn_but_what_the_record_shows(table):
    assert now(table, table.put("Duelist of the Mind")).size == "0/3"


@pytest.mark.parametrize(
    ("aura", "host", "field", "value"),
    [
        ("Lush Growth", "Island", "subtypes", ("Forest", "Mountain", "Plains")),
        ("Domineer", "Ornithopter", "controller", "Ann"),
        ("Ancestral Mask", "Grizzly Bears", "power", 2),
        ("Stalactite Dagger", "Grizzly Bears", "subtypes", ("*",)),
    ],
)
def test_attachments(table, aura, host, field, value):
    it = table.put(host)
    table.put(aura, "Ann", on=it)
    assert getattr(now(table, it), field) == value


def test_an_effect_that_is_read_only_in_part_is_in_doubt(table):
    bears = table.put("Grizzly Bears")
    aura = table.put("Pemmin's Aura", on=bears)
    text = "{1}: Enchanted creature gets +1/-1 or -1/+1 until end of turn."
    table.resolve(table.ability(aura, by="Ned", text=text))
    assert table.verdict("characteristics", bears) == "unknown"


@pytest.mark.parametrize(
    ("name", "field"), [("Swirl the Mists", "abilities"), ("Primal Clay", "keywords")]
)
def test_unread_words_leave_in_doubt_all_that_they_could_change(table, name, field):
    assert field in table.ask("characteristics", table.put(name)).characteristics.unsure


def test_an_ability_of_a_level_says_which(table):
    assert "Level 7+: double strike" in now(table, table.put("Student of Warfare")).abilities


def test_an_ability_is_refused(table):
    ability = table.ability(table.put("Prodigal Sorcerer"), "Ned")
    request = {"record": "\n".join(table.lines), "ask": "characteristics", "object": ability}
    assert "is an ability" in judge(request, table.cards)["error"]
