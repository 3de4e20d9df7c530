"""Hexproof, shroud, protection, ward and their relatives."""

import pytest


@pytest.mark.parametrize(
    ("permanent", "stopped", "allowed"),
    [
        ("Stonecoil Serpent", "Terminate", "Murder"),
        ("Sphinx of the Guildpact", "Murder", "Terminate"),
        ("Mistmeadow Skulk", "Murder", "Shock"),
        ("Gaea's Revenge", "Murder", "Giant Growth"),
        ("Eradicator Valkyrie", None, "Murder"),
        ("Progenitus", "Scour from Existence", None),
        ("Guardian of the Guildpact", "Shock", "Scour from Existence"),
        ("Petrified Wood-Kin", "Shock", "Flame Slash"),
    ],
)
def test_qualities(table, permanent, stopped, allowed):
    it = table.put(permanent)
    assert not stopped or table.choice(stopped, it) == "illegal"
    assert not allowed or table.choice(allowed, it) == "legal"


def test_a_list_of_qualities_is_several_abilities(table):
    tyrant = table.put("Nevinyrral, Urborg Tyrant")
    assert table.choice("Pacifism", tyrant) == "illegal"
    assert (
        table.verdict("choice", table.ability(table.put("Icy Manipulator", "Ann"), tyrant))
        == "illegal"
    )
    assert table.choice("Murder", tyrant) == "legal"


def test_shields_work_only_on_the_battlefield(table):
    card = table.put("Simic Sky Swallower", zone="graveyard")
    spell = table.cast("Gladecover Scout", by="Ned")
    assert (table.choice("Cremate", card), table.choice("Counterspell", spell)) == (
        "legal",
        "legal",
    )
    table.put("Ground Seal")
    assert table.choice("Cremate", card) == "illegal"


def test_players_with_shroud_and_protection(table):
    table.put("Ivory Mask", "Ann")
    table.resolve(
        table.ability(
            table.put("The One Ring"),
            kind="triggered",
            by="Ned",
            text="you gain protection from everything",
        )
    )
    assert table.options("Shock") == [set()]
    table.next_turn(6, "Ned")
    assert table.options("Shock") == [{"Ned"}]


def test_losing_hexproof_for_good_beats_a_later_grant(table):
    bears = table.put("Grizzly Bears")
    table.put("Archetype of Endurance", "Ann")
    table.play("Ranger's Guile", bears)
    assert table.choice("Shock", bears) == "legal"


def test_losing_hexproof_once_does_not(table):
    knight = table.put("Knight of Grace")
    table.resolve(
        table.ability(
            table.put("Shadowspear", "Ann"),
            text=(
                "{1}: Permanents your opponents control lose hexproof and indestructible"
                " until end of turn."
            ),
        )
    )
    assert table.choice("Murder", knight) == "legal"
    table.play("Ranger's Guile", knight)
    assert table.choice("Murder", knight) == "illegal"


def test_ignoring_hexproof_and_silencing_ward(table):
    scout, aerialist = table.put("Gladecover Scout"), table.put("Waterfall Aerialist")
    table.put("Nowhere to Run", "Ann")
    assert table.choice("Shock", scout) == "legal"
    assert table.verdict("ward", table.cast("Shock", aerialist)) == "no-trigger"


def test_a_condition_is_judged_from_the_position(table):
    dragon = table.put("Dragonlord Ojutai")
    assert table.choice("Murder", dragon) == "illegal"
    table.add(f"{dragon} tap by ?")
    assert table.choice("Murder", dragon) == "legal"


def test_a_condition_that_no_record_shows_blurs_only_its_own_object(table):
    scoundrel, bears = table.put("Slippery Scoundrel"), table.put("Grizzly Bears")
    assert (table.choice("Murder", scoundrel), table.choice("Murder", bears)) == (
        "unknown",
        "legal",
    )


def test_a_designation_follows_from_the_ability_that_gives_it(table):
    lion = table.put("Fleecemane Lion")
    assert table.choice("Murder", lion) == "legal"
    table.add(f'{lion} counters "+1/+1" 0 -> 1 by ?')
    assert table.choice("Murder", lion) == "unknown"
    table.resolve(table.ability(lion, by="Ned", text="{3}{G}{W}: Monstrosity 1."))
    assert table.choice("Murder", lion) == "illegal"


@pytest.mark.parametrize(
    ("choice", "verdicts"),
    [("color red", ["illegal", "legal"]), ('option "artifacts"', ["legal", "illegal"])],
)
def test_protection_from_one_thing_or_another(table, choice, verdicts):
    bears, icy = table.put("Grizzly Bears"), table.put("Icy Manipulator", "Ann")
    table.play("Apostle's Blessing", bears, then=[choice])
    assert [
        table.choice("Shock", bears),
        table.verdict("choice", table.ability(icy, bears)),
    ] == verdicts


def test_counters_and_emblems_grant(table):
    bears, elves = table.put("Grizzly Bears"), table.put("Llanowar Elves")
    table.add(f'{bears} counters "hexproof" 0 -> 1 by ?')
    assert table.options("Murder") == [{elves}]
    table.add('new emblem #50 "Creatures you control have hexproof." owner "Ned" by ?')
    assert table.options("Murder") == [set()]


def test_ward_against_what_cannot_be_countered(table):
    aerialist = table.put("Waterfall Aerialist")
    table.put("Allosaurus Shepherd", "Ann")
    assert table.verdict("ward", table.cast("Giant Growth", aerialist)) == "cannot-counter"
    assert table.verdict("ward", table.cast("Shock", aerialist)) == "counters-unless-paid"
    assert (
        table.verdict("ward", table.cast("Banefire", aerialist, choose=["x 5"])) == "cannot-counter"
    )
    assert (
        table.verdict("ward", table.cast("Banefire", aerialist, choose=["x 4"]))
        == "counters-unless-paid"
    )


def test_cannot_be_countered_by_spells_does_not_stop_ward(table):
    aerialist = table.put("Waterfall Aerialist")
    table.play("Autumn's Veil", by="Ann")
    assert table.verdict("ward", table.cast("Shock", aerialist)) == "counters-unless-paid"


def test_a_flagbearer_binds_only_if_it_could_be_chosen(table):
    bearer, ring = table.put("Standard Bearer"), table.put("Sol Ring")
    assert table.choice("Shatter", ring) == "legal"
    assert table.choice("Shock", "Ned") == "illegal"
    assert table.choice("Arc Trail", "Ned", bearer) == "legal"
    assert table.choice("Shock", "Ann", by="Ned") == "legal"


def test_phasing_takes_attachments_and_ends_with_the_untap_step(table):
    bears = table.put("Grizzly Bears")
    sword = table.put("Bonesplitter", on=bears)
    table.play("Slip Out the Back", bears)
    assert table.options("Boomerang") == [set()]
    table.next_turn(6, "Ned")
    assert table.options("Boomerang") == [{bears, sword}]


def comes_off_by(table, attachment):
    ruling = table.ask("attachment", attachment)
    return ruling.verdict == "falls-off" and ruling.steps[-1].code.rule


def test_reconfigure_doesnt_keep_a_creature_attached(table):
    battery = table.put("Rabbit Battery", on=table.put("Hill Giant"))
    assert table.verdict("attachment", battery) == "stays"
    table.play("Karn's Touch", battery)
    assert comes_off_by(table, battery) == "704.5p"


def test_an_aura_that_was_seen_to_come_off_goes_to_the_graveyard(table):
    aura = table.play("Rancor", table.put("Hill Giant"), to="battlefield")
    assert table.verdict("attachment", aura) == "stays"
    table.add(f"{aura} unattach by ?")
    assert comes_off_by(table, aura) == "704.5m"
    assert table.verdict("attachment", table.put("Rancor")) == "unknown"


def test_a_bestowed_aura_comes_off_by_its_own_rule(table):
    aura = table.put("Nyxborn Rollicker", on=table.put("Silver Knight"))
    assert comes_off_by(table, aura) == "702.103f"
