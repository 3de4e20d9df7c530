"""Modes, optional costs, faces, keywords and abilities whose text a record leaves out."""

import pytest


def test_modes_left_out_are_read_from_the_targets(table):
    ring = table.put("Sol Ring")
    assert table.choice("Abrade", ring) == "legal"
    assert table.choice("Abrade", "Ned") == "illegal"
    assert (
        table.choice("Abrade", ring, choose=['mode "Abrade deals 3 damage to target creature."'])
        == "illegal"
    )


def test_a_modal_card_lists_every_mode_and_needs_only_enough_of_them(table):
    ring = table.put("Sol Ring")
    ruling = table.ask("options", table.put("Abrade", "Ann", "hand"))
    assert (ruling.verdict, ruling.options) == ("possible", ((), (ring,)))


def test_too_many_modes(table):
    ring, bears = table.put("Sol Ring"), table.put("Grizzly Bears")
    modes = ['mode "Abrade deals 3 damage to target creature."', 'mode "Destroy target artifact."']
    assert table.choice("Abrade", bears, ring, choose=modes) == "illegal"


def test_a_target_whose_mode_is_unrecorded_is_ruled_on_only_if_the_modes_agree(table):
    myr = table.put("Copper Myr")
    spell = table.cast("Abrade", myr)
    assert table.verdict("resolution", spell) == "resolves"
    table.add(f"{myr} types artifact creature -> artifact by ?")
    assert table.verdict("resolution", spell) == "unknown"


@pytest.mark.parametrize(("cost", "verdict"), [([], "illegal"), (['cost "gift"'], "legal")])
def test_a_promised_gift_replaces_the_target(table, cost, verdict):
    assert table.choice("Into the Flood Maw", table.put("Sol Ring"), choose=cost) == verdict


@pytest.mark.parametrize(("cost", "verdict"), [([], "illegal"), (['cost "cleave"'], "legal")])
def test_cleave_removes_the_words_in_brackets(table, cost, verdict):
    assert table.choice("Alchemist's Retrieval", table.put("Sol Ring"), choose=cost) == verdict


def test_kicker_adds_a_target(table):
    one, two = table.put("Forest"), table.put("Island")
    assert table.choice("Dwarven Landslide", one, two) == "illegal"
    assert table.choice("Dwarven Landslide", one, two, choose=['cost "kicker"']) == "legal"
    assert table.choice("Dwarven Landslide", one, one, choose=['cost "kicker"']) == "illegal"


def test_a_record_that_omits_costs_leaves_kicker_open(table):
    table.lines.insert(0, '[Omits "costs"]')
    assert table.choice("Bloodchief's Thirst", table.put("Serra Angel")) == "unknown"


def test_each_half_of_a_split_card_has_its_own_colour(table):
    firewalker = table.put("Kor Firewalker")
    assert table.options("Fire // Ice") == [{"Ann", "Ned"}, {firewalker}]


def test_an_adventure_targets_and_its_creature_does_not(table):
    stomp = table.cast("Bonecrusher Giant // Stomp", "Ned", how='face "Stomp"')
    assert table.verdict("choice", stomp) == "legal"
    assert table.verdict("targeted", table.cast("Bonecrusher Giant // Stomp")) == "untargeted"


@pytest.mark.parametrize(
    ("name", "cost"), [("Nyxborn Rollicker", "bestow"), ("Gemrazer", "mutate")]
)
def test_losing_the_target_leaves_a_creature_spell(table, name, cost):
    bears = table.put("Grizzly Bears", "Ann")
    spell = table.cast(name, bears, choose=[f'cost "{cost}"'])
    assert table.verdict("choice", spell) == "legal"
    table.add(f"{bears} move battlefield -> hand by ?")
    assert table.verdict("resolution", spell) == "resolves-as-creature"


def test_mutate_needs_a_non_human_of_the_same_owner(table):
    for name, owner in (("Elite Vanguard", "Ann"), ("Grizzly Bears", "Ned")):
        assert (
            table.choice("Gemrazer", table.put(name, owner), choose=['cost "mutate"']) == "illegal"
        )


def test_keywords_that_target(table):
    myr, bears = table.put("Copper Myr"), table.put("Grizzly Bears", "Ann")
    worker = table.put("Arcbound Worker", "Ann", "graveyard")
    assert table.ask("options", table.ability(worker, kind="triggered")).options == ((myr,),)
    battery = table.put("Rabbit Battery", "Ann")
    assert table.verdict("choice", table.ability(battery, bears)) == "legal"
    assert table.verdict("choice", table.ability(battery, battery)) == "illegal"


def test_abilities_without_text_are_ruled_on_only_where_they_agree(table):
    bears, ring = table.put("Grizzly Bears"), table.put("Sol Ring")
    staff = table.put("Staff of Domination", "Ann")
    assert table.verdict("choice", table.ability(staff, bears)) == "legal"
    assert table.verdict("choice", table.ability(staff, ring)) == "illegal"
    shaman = table.put("Deathrite Shaman", "Ann")
    assert (
        table.verdict("choice", table.ability(shaman, table.put("Shock", zone="graveyard")))
        == "unknown"
    )


def test_a_granted_ability_is_inferred_too(table):
    bears = table.put("Grizzly Bears", "Ann")
    table.put("Hermetic Study", "Ann", on=bears)
    assert table.verdict("choice", table.ability(bears, "Ned")) == "legal"


def test_a_client_summary_is_not_taken_for_the_text(table):
    sorcerer = table.put("Prodigal Sorcerer", "Ann")
    assert table.verdict("choice", table.ability(sorcerer, "Ned", text="Ping")) == "legal"


def test_one_target_can_depend_on_another(table):
    mine, theirs = (table.put("Shock", owner, "graveyard") for owner in ("Ann", "Ned"))
    assert table.choice("Memory's Journey", "Ned", theirs) == "legal"
    assert table.choice("Memory's Journey", "Ned", mine) == "illegal"


def test_limits_on_the_targets_together(table):
    mine, theirs, more = (table.put("Shock", owner, "graveyard") for owner in ("Ann", "Ned", "Ned"))
    assert table.choice("Decompose", theirs, more) == "legal"
    assert table.choice("Decompose", theirs, mine) == "illegal"


def test_x_fixes_the_number_of_targets(table):
    one, two = table.put("Sol Ring"), table.put("Mind Stone")
    verdicts = [table.choice("By Force", one, two, choose=x) for x in (["x 2"], ["x 3"], [])]
    assert verdicts == ["legal", "illegal", "unknown"]


def test_a_division_must_add_up(table):
    assert table.choice("Arc Lightning", ("Ned", 2), ("Ann", 2)) == "illegal"
    assert table.choice("Forked Bolt", "Ned", "Ann") == "legal"


def test_spells_that_look_at_targets(table):
    bears = table.put("Grizzly Bears", "Ann")
    shock = table.cast("Shock", bears, by="Ned")
    trail = table.cast("Arc Trail", "Ann", "Ned", by="Ned")
    assert table.options("Swerve") == [{shock}]
    assert table.options("Turn Aside") == [{shock}]
    table.add(f"{bears} move battlefield -> hand by ?")
    assert table.options("Turn Aside") == [set()]
    assert table.options("Negate") == [{shock, trail}]


def test_a_limit_on_casting_is_not_checked_again(table):
    bears = table.put("Grizzly Bears")
    assert table.choice("Enthralling Hold", bears) == "illegal"
    table.add(f"{bears} tap by ?")
    hold = table.cast("Enthralling Hold", bears)
    table.add(f"{bears} untap by ?")
    assert (table.verdict("choice", hold), table.verdict("resolution", hold)) == (
        "legal",
        "resolves",
    )


def test_the_modes_of_a_reflexive_trigger_are_its_own(table):
    source = table.put("Fifth Stage of Magic Design", "Ann")  # each of its modes has a target
    parent = table.ability(source, kind="triggered", text="remove a resonance counter from")
    assert table.verdict("targeted", parent) == "untargeted"
    immard = table.put("Immard, the Stormcleaver", "Ann")
    text = "When you remove a counter this way, choose one —"
    mode = ['mode "Immard deals 4 damage to any target."']
    for targets, verdict in ((["Ned"], "legal"), ([], "illegal")):
        trigger = table.ability(immard, *targets, kind="triggered", text=text, choose=mode)
        assert table.verdict("choice", trigger) == verdict


def test_only_one_target_is_no_instance_of_the_word(table):
    dragon = table.put("Quicksilver Dragon")
    spell = table.cast("Murder", dragon)
    assert table.choice("Meddle", spell, by="Ned") == "legal"
    assert table.verdict("choice", table.ability(dragon, spell, by="Ned")) == "legal"


def test_a_delayed_trigger_doesnt_take_in_the_next_paragraph(table):
    land = table.put("Plains", "Ann")
    assert table.choice("Ondu Rising", land, choose=['cost "awaken"']) == "legal"
    assert table.choice("Ondu Rising", choose=['cost "awaken"']) == "illegal"
    assert table.choice("Ondu Rising") == "legal"
