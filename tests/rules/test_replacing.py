"""Replacement and prevention, damage, entering and state-based actions (CR 120, 614-616, 704)."""

import pytest

from tests.rules.test_play import asked, played, size, tokens


def burn(table, target, *decisions, spell="Lightning Bolt"):
    table.cast(spell, target)
    return played(table, *decisions)


def test_a_shield_stays_used_up_once_the_lines_are_replayed(table):
    table.cast("Mending Hands", "Ned", by="Ned")
    played(table)
    assert [burn(table, "Ned")["Ned"]["life"] for _ in range(3)] == [20, 18, 15]


def test_prevention_that_another_recorder_shows_uses_up_the_shield(table):
    table.play("Mending Hands", "Ned")
    bolt = table.cast("Lightning Bolt", "Ned")
    table.resolve(bolt, f'{bolt} damage "Ned" 3 prevented by {bolt}')
    assert burn(table, "Ned")["Ned"]["life"] == 18


def test_a_regeneration_shield_works_once(table):
    bears = table.put("Grizzly Bears")
    table.play("Death Ward", bears)
    saved = burn(table, bears)[bears]
    assert (saved["tapped"], saved["damage"]) == (True, 0)
    assert burn(table, bears)[bears]["zone"] == "graveyard"


@pytest.mark.parametrize(
    ("helper", "spell", "expected"),
    [
        ("Soul-Scar Mage", "Shock", {"damage": 0, "counters": {"-1/-1": 2}}),
        ("Torbran, Thane of Red Fell", "Shock", {"zone": "graveyard"}),
        ("Ghosts of the Innocent", "Lightning Bolt", {"damage": 1}),
        ("Kalitas, Traitor of Ghet", "Murder", {"zone": "exile"}),
        ("Island", "Puncture Bolt", {"damage": 1, "counters": {"-1/-1": 1}}),
        ("Island", "Virulent Wound", {"counters": {"-1/-1": 1}}),
        ("Island", "Lava Coil", {"zone": "exile"}),
    ],
)
def test_what_becomes_of_a_giant(table, helper, spell, expected):
    giant = table.put("Hill Giant")
    table.put(helper, "Ann")
    assert burn(table, giant, spell=spell)[giant].items() >= expected.items()


def test_each_death_is_replaced_though_the_source_dies_too(table):
    table.put("Kalitas, Traitor of Ghet", "Ann")
    table.put("Grizzly Bears"), table.put("Hill Giant")
    table.cast("Day of Judgment")
    assert [size(each) for each in tokens(played(table))] == ["2/2", "2/2"]


@pytest.mark.parametrize(("spell", "zone"), [("Shock", "hand"), ("Think Twice", "exile")])
def test_a_self_replacement_comes_first_and_flashback_still_applies(table, spell, zone):
    flashback = spell == "Think Twice"
    card = table.put(spell, "Ann", "graveyard" if flashback else "hand")
    table.add(f"{card} cast from {'graveyard' if flashback else 'hand'}")
    table.announce(card, [] if flashback else ["Ned"], ['cost "flashback"'] * flashback)
    table.put("Leyline of the Void")
    table.cast("Remand", card, by="Ned")
    assert played(table)[card]["zone"] == zone


def test_a_shield_counter_and_umbra_armor_stand_in_for_the_creature(table):
    bears, giant = table.put("Grizzly Bears"), table.put("Hill Giant")
    umbra = table.put("Hyena Umbra", on=bears)
    table.add(f'{giant} counters "shield" 0 -> 1 by ?')
    table.cast("Wrath of God")
    end = played(table)
    assert [end[each]["zone"] for each in (bears, umbra)] == ["battlefield", "graveyard"]
    assert end[giant]["counters"] == {}


def test_redirected_damage_and_a_floor_on_life(table):
    wurm = table.put("Craw Wurm")
    table.put("Pariah", on=wurm), table.put("Ali from Cairo")
    table.add('"Ned" life 20 -> 2 by ?')
    assert burn(table, "Ned", spell="Lava Axe")["Ned"]["life"] == 2
    assert burn(table, "Ned", spell="Lava Axe")["Ned"]["life"] == 1


def test_a_clone_enters_as_its_original_would(table):
    original = table.put("Spike Feeder")
    table.add(f'{original} counters "+1/+1" 0 -> 5 by ?')
    table.put("Hardened Scales", "Ann")
    clone = table.cast("Clone")
    assert played(table, True)[clone]["counters"] == {"+1/+1": 3}


@pytest.mark.parametrize(("pays", "life"), [(True, 18), (False, 20)])
def test_a_choice_is_made_as_it_enters(table, pays, life):
    land = table.put("Steam Vents", "Ann", "graveyard")
    table.cast("Splendid Reclamation")
    end = played(table, pays)
    assert (end["Ann"]["life"], end[land]["tapped"]) == (life, True)


def test_what_is_chosen_as_it_enters_stays_with_the_permanent(table):
    voice = table.cast("Voice of All")
    played(table, "red")
    assert table.choice("Shock", voice) == "illegal"


@pytest.mark.parametrize(
    ("guard", "zone"), [("Containment Priest", "exile"), ("Grafdigger's Cage", "graveyard")]
)
def test_entering_is_replaced_or_forbidden(table, guard, zone):
    table.put(guard)
    bears = table.put("Grizzly Bears", "Ann", "graveyard")
    assert burn(table, bears, spell="Zombify")[bears]["zone"] == zone


def test_unread_words_stop_only_the_events_that_they_may_be_about(table):
    table.put("Rain of Gore")
    assert burn(table, table.put("Craw Wurm"))["Ned"]["life"] == 20
    table.cast("Sacred Nectar")
    assert asked(table)["verdict"] == "unknown"


@pytest.mark.parametrize(
    ("source", "counters", "zone"),
    [("Typhoid Rats", 0, "graveyard"), ("Glistener Elf", 1, "battlefield")],
)
def test_recorded_damage_has_the_results_of_its_source(table, source, counters, zone):
    bears, source = table.put("Grizzly Bears"), table.put(source, "Ann")
    table.add(f"{source} damage {bears} 1 by ?")
    table.add(*[f'{bears} counters "-1/-1" 0 -> 1 by ?'] * counters)
    assert played(table)[bears]["zone"] == zone


def test_counters_cancel_and_only_the_newest_world_stays(table):
    bears = table.put("Grizzly Bears")
    worlds = [table.put("Concordant Crossroads", who) for who in ("Ann", "Ned")]
    table.add(f'{bears} counters "+1/+1" 0 -> 2 by ?', f'{bears} counters "-1/-1" 0 -> 1 by ?')
    end = played(table)
    assert end[bears]["counters"] == {"+1/+1": 1}
    assert [end[each]["zone"] for each in worlds] == ["graveyard", "battlefield"]
