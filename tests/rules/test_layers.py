"""Current characteristics (CR 613)."""

import pytest


def test_sizes_come_from_anthems_counters_and_spells(table):
    bears = table.put("Grizzly Bears")
    table.put("Glorious Anthem")
    assert table.choice("Smite the Monstrous", bears) == "illegal"
    table.add(f'{bears} counters "+1/+1" 0 -> 1 by ?')
    assert table.choice("Smite the Monstrous", bears) == "legal"
    table.play("Turn to Frog", bears)  # base 1/1, and the others still apply
    assert table.choice("Smite the Monstrous", bears) == "illegal"
    table.play("Giant Growth", bears)
    assert table.choice("Smite the Monstrous", bears) == "legal"


def test_a_stated_size_is_believed_until_an_effect_outdates_it(table):
    bears = table.put("Grizzly Bears", more="types creature pt 4/4")
    assert table.choice("Smite the Monstrous", bears) == "legal"
    table.play("Disfigure", bears)
    assert table.choice("Smite the Monstrous", bears) == "unknown"
    table.add(f"{bears} pt 4/4 -> 2/2 by ?")
    assert table.choice("Smite the Monstrous", bears) == "illegal"


def test_a_size_that_the_card_defines(table):
    goyf = table.put("Tarmogoyf")
    for name in ("Shock", "Forest", "Copper Myr"):
        assert table.choice("Smite the Monstrous", goyf) == "illegal"
        table.put(name, zone="graveyard")
    assert table.choice("Smite the Monstrous", goyf) == "legal"


def test_a_bonus_for_each_of_something(table):
    bears = table.put("Grizzly Bears")
    for name in ("Forest", "Tropical Island"):
        table.put(name)
    table.play("Gaea's Might", bears)
    assert table.choice("Smite the Monstrous", bears) == "legal"


def test_an_unread_bonus_blurs_size_and_nothing_else(table):
    bears = table.put("Grizzly Bears")
    table.put("Coat of Arms")
    assert table.choice("Smite the Monstrous", bears) == "unknown"
    assert table.choice("Doom Blade", bears) == "legal"


def test_a_static_ability_that_is_removed_grants_nothing(table):
    bears = table.put("Grizzly Bears")
    table.put("Humility")
    table.put("Shalai, Voice of Plenty")  # later, but it depends on Humility (CR 613.8)
    assert table.choice("Shock", bears) == table.choice("Shock", "Ned") == "legal"


@pytest.mark.parametrize("order", [1, -1])
def test_dependency_beats_timestamps_for_land_types(table, order):
    forest = table.put("Forest")
    for name in ("Blood Moon", "Urborg, Tomb of Yawgmoth")[::order]:
        table.put(name)
    assert table.choice("Spreading Algae", forest) == "illegal"


def test_a_land_that_is_given_a_basic_type_loses_its_abilities(table):
    field = table.put("Lotus Field")
    assert table.choice("Stone Rain", field) == "illegal"
    table.put("Blood Moon")
    assert table.choice("Stone Rain", field) == "legal"


def test_types_follow_animation_crew_and_devotion(table):
    vault, copter, god = (
        table.put(n) for n in ("Mutavault", "Smuggler's Copter", "Thassa, God of the Sea")
    )
    assert table.options("Murder") == [set()]
    table.resolve(
        table.ability(
            vault,
            by="Ned",
        )
    )
    table.resolve(table.ability(copter, by="Ned", text="Crew 1"))
    jinn = [table.put("Mahamoti Djinn") for _ in range(2)]
    assert table.options("Murder") == [{vault, copter, god, *jinn}]
    assert table.options("Stone Rain") == [{vault}]


def test_a_chosen_colour_reaches_spells(table):
    knight = table.put("White Knight")
    table.add(f"{table.put('''Painter's Servant''')} choose color black")
    assert table.choice("Shock", knight) == "illegal"


def test_control_follows_from_an_aura_without_a_line_for_it(table):
    scout = table.put("Gladecover Scout")
    table.put("Control Magic", "Ann", on=scout)
    assert table.choice("Giant Growth", scout) == "legal"
    assert table.choice("Giant Growth", scout, by="Ned") == "illegal"


def test_a_copy_has_the_printed_abilities_and_its_exceptions(table):
    scout, bears = table.put("Gladecover Scout"), table.put("Grizzly Bears")
    clone, metamorph = table.put("Clone"), table.put("Phyrexian Metamorph")
    assert table.choice("Murder", clone) == "unknown"
    table.play("Ranger's Guile", bears)
    table.add(
        f"{clone} become-copy {scout} by {clone}", f"{metamorph} become-copy {bears} by {metamorph}"
    )
    assert table.options("Murder") == table.options("Shatter") == [{metamorph}]


def test_a_token_is_read_from_the_text_that_made_it(table):
    spell = table.cast("Moan of the Unhallowed", by="Ned")
    table.add(f"{spell} resolve")
    zombie = table.token("Zombie Token", by=spell)
    stranger = table.token("Thing", more="types creature pt 1/1")
    assert (table.choice("Doom Blade", zombie), table.choice("Murder", zombie)) == (
        "illegal",
        "legal",
    )
    assert (table.choice("Doom Blade", stranger), table.choice("Murder", stranger)) == (
        "unknown",
        "legal",
    )


def test_a_role_token_grants_ward(table):
    bears = table.put("Grizzly Bears")
    table.add(f"{table.token('Royal Role')} attach {bears} by ?")
    assert table.verdict("ward", table.cast("Shock", bears)) == "counters-unless-paid"


def test_a_face_down_creature_has_no_colour_or_abilities(table):
    morph = table.play("Sagu Mauler", choose=['cost "morph"'], to="battlefield")
    assert table.choice("Ultimate Price", morph) == "illegal"
    assert table.choice("Smother", morph) == "legal"


def test_mana_values_of_other_faces(table):
    back = table.put(
        "Delver of Secrets // Insectile Aberration", more='face "Insectile Aberration"'
    )
    assert table.choice("Isolate", back) == "legal"
    assert table.choice("Spell Snare", table.cast("Fire // Ice", "Ann", by="Ned")) == "legal"


def test_an_illegal_target_is_not_given_the_effect(table):
    bears, elves = table.put("Grizzly Bears"), table.put("Llanowar Elves")
    spell = table.cast("Symbiosis", bears, elves, by="Ned")
    table.play("Gods Willing", bears, then=["color green"])
    table.resolve(spell)
    assert table.options("Reave Soul") == [{bears, elves}]
    assert table.options("Defeat") == [{bears}]


@pytest.mark.parametrize(
    "unknown",
    [
        'incomplete "the connection dropped"',
        'new card #50 ? owner "Ned" in battlefield src arena:1',
        'new emblem #50 ? owner "Ned" by ?',
        'new card #50 "No Such Trick" owner "Ned" in hand\n#50 cast from hand\n#50 resolve\n'
        "#50 move stack -> graveyard by rule:resolve",
    ],
)
def test_what_might_do_anything_leaves_only_the_sure_things(table, unknown):
    scout, card = table.put("Gladecover Scout"), table.put("Grizzly Bears", zone="graveyard")
    table.add(unknown)
    assert table.choice("Murder", card) == "illegal"
    ruling = table.ask("choice", table.cast("Murder", scout))
    assert (ruling.verdict, ruling.otherwise) == ("unknown", "illegal")
