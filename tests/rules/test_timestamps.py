"""Which effect comes first, and what each reaches (CR 611.2c, 613.7, 613.8)."""

import pytest


def strip_hexproof(table):
    spear = table.put("Shadowspear", "Ann")
    table.resolve(table.ability(spear, text="lose hexproof and indestructible until end of turn"))


@pytest.mark.parametrize(("stolen", "verdict"), [(True, "legal"), (False, "illegal")])
def test_control_of_an_aura_comes_before_the_control_that_it_gives(table, stolen, verdict):
    giant = table.put("Hill Giant")
    aura = table.put("Mind Control", "Ann", on=giant)
    if stolen:
        table.put("Steal Enchantment", on=aura)
    assert table.choice("Sheltering Word", giant, by="Ned") == verdict


@pytest.mark.parametrize(("granted_first", "verdict"), [(True, "legal"), (False, "illegal")])
def test_a_granted_static_ability_takes_its_turn(table, granted_first, verdict):
    giant, source = table.put("Hill Giant"), table.put("Grizzly Bears")
    text = '{1}: This creature gains "Creatures you control have hexproof" until end of turn.'
    if not granted_first:
        strip_hexproof(table)
    table.resolve(table.ability(source, by="Ned", text=text))
    if granted_first:
        strip_hexproof(table)
    assert table.choice("Murder", giant) == verdict


@pytest.mark.parametrize(("turned_last", "verdict"), [(True, "illegal"), (False, "legal")])
def test_turning_face_up_gives_a_new_timestamp(table, turned_last, verdict):
    sigarda, human = table.put("Sigarda, Heron's Grace"), table.put("Elite Vanguard")
    table.play("Cyber Conversion", sigarda, by="Ann")
    if turned_last:
        strip_hexproof(table)
    table.play("Break Open", sigarda, by="Ann")
    if not turned_last:
        strip_hexproof(table)
    assert table.choice("Murder", human) == verdict


def test_its_own_ability_comes_before_the_effect_that_brought_it_in(table):
    thassa = table.put("Thassa, God of the Sea", "Ann", "graveyard")
    spell = table.cast("Relive the Past", thassa)
    table.resolve(spell, f"{thassa} move graveyard -> battlefield by {spell}")
    ruling = table.ask("choice", table.cast("Murder", thassa, by="Ned"))
    assert ruling.verdict == "legal"
    assert "613.7n" in {step.code.rule for step in ruling.steps}


def test_a_mode_reaches_what_an_earlier_mode_put_in(table):
    modes = ['mode "Create a 3/2 red and white Spirit"', 'mode "Creatures you control get +1/+0"']
    spell = table.cast("Lorehold Command", by="Ned", choose=modes)
    table.add(f"{spell} resolve")
    spirit = table.token("Spirit", by=spell)
    table.add(f"{spell} move stack -> graveyard by rule:resolve")
    table.put("Hill Giant")
    assert table.options("Smite the Monstrous") == [{spirit}]


def test_a_trigger_on_spending_mana_follows_the_spell_to_the_battlefield(table):
    orb = table.put("A-Jade Orb of Dragonkind")
    dragon = table.cast("Shivan Dragon", by="Ned")
    table.resolve(table.ability(orb, kind="triggered", by="Ned"))
    table.resolve(dragon, to="battlefield")
    assert table.choice("Murder", dragon) == "illegal"
    table.next_turn(6, "Ned")
    assert table.choice("Murder", dragon) == "legal"


@pytest.mark.parametrize(("pumped", "verdict"), [(True, "legal"), (False, "illegal")])
def test_each_instance_of_target_is_legal_or_not_by_itself(table, pumped, verdict):
    bears = table.put("Grizzly Bears")
    text = "{1}: Tap target creature. Target creature with power 2 or less gains shroud."
    ability = table.ability(bears, bears, bears, by="Ned", text=text)
    if pumped:
        table.play("Giant Growth", bears)
    table.resolve(ability)
    assert table.choice("Murder", bears) == verdict
