import pytest

from records.reading import read
from records.replaying import replay
from records.transcribing import transcribe
from rules.play.outcome import Decision, Unplayed
from rules.play.resolving import resolve
from rules.play.state_based import deaths


def position(table):
    played = replay(read("\n".join(table.lines)).games[0], table.cards)
    assert played.mismatches == ()
    return played.end


def written(table, rule, *answers):
    """Play it, and add its lines to the record."""
    before = position(table)
    outcome = rule(before, table.cards, *answers)
    table.add(*transcribe(before, outcome.events))
    table.last_id = max(table.last_id, *(int(id_[1:]) for id_ in outcome.position.objects))
    assert position(table).time == outcome.position.time
    return outcome


def played(table, *answers):
    outcome = written(table, resolve, answers)
    assert outcome.stop is None
    return position(table)


def stopped(table, *answers):
    return resolve(position(table), table.cards, answers)


@pytest.mark.parametrize(
    ("spell", "zone", "zone_changes"),
    [
        ("Murder", "graveyard", 1),
        ("Fatal Push", "graveyard", 1),
        ("Terminate", "graveyard", 1),
        ("Unmake", "exile", 1),
        ("Unsummon", "hand", 1),
        ("Cloudshift", "battlefield", 2),
        ("Giant Growth", "battlefield", 0),
    ],
)
def test_a_spell_does_what_it_says_and_goes_to_the_graveyard(table, spell, zone, zone_changes):
    bears = table.put("Grizzly Bears", "Ann")
    spell = table.cast(spell, bears)
    objects = played(table).objects
    assert (objects[bears].zone, objects[bears].zone_changes) == (zone, zone_changes)
    assert objects[spell].zone == "graveyard"


def test_a_spell_with_no_legal_target_does_nothing(table):
    bears = table.put("Grizzly Bears")
    table.cast("Lightning Helix", bears)
    table.play("Unsummon", bears)
    table.add(f"{bears} move battlefield -> hand by ?")
    played(table)
    assert [line.split('" ')[1] for line in table.lines[-2:]] == [
        "fizzle",
        "move stack -> graveyard by rule:fizzle",
    ]


def test_an_illegal_target_loses_its_share(table):
    bears, giant = table.put("Grizzly Bears"), table.put("Hill Giant")
    table.cast("Electrolyze", (bears, 1), (giant, 1))
    table.play("Blossoming Defense", bears)
    end = played(table)
    assert (end.objects[bears].damage, end.objects[giant].damage) == (0, 1)
    assert "move library -> hand as draw" in table.lines[-2]


def test_neither_fights_if_one_is_illegal(table):
    mine, theirs = table.put("Hill Giant", "Ann"), table.put("Grizzly Bears")
    table.cast("Prey Upon", mine, theirs)
    fought = stopped(table).position.objects
    assert (fought[mine].damage, fought[theirs].damage) == (2, 3)
    table.play("Blossoming Defense", theirs)
    objects = played(table).objects
    assert (objects[mine].damage, objects[theirs].damage) == (0, 0)


def test_what_has_left_is_taken_as_last_known(table):
    bears = table.put("Grizzly Bears")
    table.add('"Ned" life 20 -> 10 by ?')
    table.play("Giant Growth", bears)
    table.cast("Swords to Plowshares", bears)
    assert played(table).player("Ned").life == 15


def test_damage_has_its_results(table):
    hawk, jace = table.put("Vampire Nighthawk", "Ann"), table.put("Jace Beleren")
    table.add(f'{jace} counters "loyalty" 0 -> 3 by ?')
    table.cast("Lightning Bolt", "Ned")
    assert played(table).player("Ned").life == 17
    table.cast("Bite Down", hawk, jace)
    end = played(table)
    assert (end.objects[jace].count("loyalty"), end.player("Ann").life) == (1, 22)


def test_lethal_damage_kills_only_when_it_is_checked(table):
    names = ("Grizzly Bears", "Hill Giant", "Darksteel Myr", "Silver Knight")
    creatures = [table.put(name) for name in names]
    table.cast("Pyroclasm")
    assert played(table).objects[creatures[0]].zone == "battlefield"
    objects = written(table, deaths).position.objects
    assert [each for each in creatures if objects[each].zone == "graveyard"] == creatures[:1]
    assert objects[creatures[3]].damage == 0


def test_any_damage_from_deathtouch_is_lethal(table):
    rats, giant = table.put("Typhoid Rats", "Ann"), table.put("Hill Giant")
    table.cast("Rabid Bite", rats, giant)
    played(table)
    assert written(table, deaths).position.objects[giant].zone == "graveyard"


def test_everything_is_destroyed_at_once(table):
    knight, bears = table.put("Knight Exemplar"), table.put("White Knight")
    table.cast("Day of Judgment")
    objects = played(table).objects
    assert (objects[knight].zone, objects[bears].zone) == ("graveyard", "battlefield")


def test_a_token_that_is_flickered_is_gone(table):
    token = table.token("Soldier", "Ann", more="types creature pt 1/1")
    table.cast("Cloudshift", token)
    assert token not in played(table).objects


def test_a_card_returns_under_the_control_that_is_stated(table):
    bears = table.put("Grizzly Bears", "Ned")
    table.add(f'{bears} control "Ann" by ?')
    table.cast("Cloudshift", bears)
    assert played(table).objects[bears].controller == "Ann"
    table.cast("Momentary Blink", bears)
    assert played(table).objects[bears].controller == "Ned"


@pytest.mark.parametrize(("pays", "zone"), [(True, "stack"), (False, "graveyard")])
def test_a_payment_is_its_players_decision(table, pays, zone):
    bears = table.cast("Grizzly Bears")
    table.cast("Mana Leak", bears, by="Ned")
    assert stopped(table).stop == Decision("Ann", "Does Ann pay {3} (Mana Leak)?", (True, False))
    assert isinstance(stopped(table, "red").stop, Unplayed)
    assert played(table, pays).objects[bears].zone == zone


def test_what_cant_be_countered_stays(table):
    decay = table.cast("Abrupt Decay", table.put("Grizzly Bears"))
    table.cast("Counterspell", decay, by="Ned")
    assert played(table).stack == (decay,)


def test_an_edict_lets_its_target_choose_among_their_own(table):
    table.put("Runeclaw Bear", "Ann")
    bears, giant = table.put("Grizzly Bears"), table.put("Hill Giant")
    table.cast("Diabolic Edict", "Ned")
    assert stopped(table).stop[::2] == ("Ned", ((bears,), (giant,)))
    played(table, (giant,))
    assert 'Hill Giant" move battlefield -> graveyard as sacrifice' in table.lines[-2]


def test_a_chosen_color_is_the_one_protected_from(table):
    bears = table.put("Grizzly Bears")
    shock = table.cast("Shock", bears)
    table.cast("Gods Willing", bears, by="Ned")
    played(table, "red")
    assert table.verdict("resolution", shock) == "fizzles"


@pytest.mark.parametrize(("first", "draws"), [("Murder", True), ("Shock", False)])
def test_a_condition_looks_at_what_was_cast(table, first, draws):
    table.cast(first, table.put("Grizzly Bears"))
    table.cast("Veil of Summer", by="Ned")
    played(table)
    assert ("as draw" in table.lines[-2]) == draws


def test_permanents_enter_as_they_and_others_say(table):
    table.put("Thalia, Heretic Cathar")
    ballista = table.cast("Walking Ballista", choose=["x 2"])
    entered = played(table).objects[ballista]
    assert (entered.tapped, entered.count("+1/+1")) == (True, 2)
    jace = table.cast("Jace Beleren")
    entered = played(table).objects[jace]
    assert (entered.tapped, entered.count("loyalty")) == (False, 3)
    voice = table.cast("Voice of All")
    assert played(table, "blue").objects[voice].chosen("color") == ["blue"]


def test_a_trigger_acts_on_what_set_it_off(table):
    flash = table.put("Aether Flash")
    giant = table.play("Hill Giant", by="Ann", to="battlefield")
    table.ability(flash, kind="triggered", by="Ned")
    assert played(table).objects[giant].damage == 2


def test_a_trigger_whose_condition_has_failed_does_nothing(table):
    sovereign = table.put("Felidar Sovereign", "Ann")
    table.add('"Ann" life 40 -> 39 by ?')
    table.ability(sovereign, kind="triggered")
    assert played(table).stack == ()
    assert table.lines[-1].endswith("cease by rule:intervening-if")


@pytest.mark.parametrize(
    ("other", "spell"),
    [
        ("Rest in Peace", "Murder"),
        ("Furnace of Rath", "Shock"),
        ("Hardened Scales", "Battlegrowth"),
        ("Hyena Umbra", "Murder"),
        ("No Such Card", "Murder"),
    ],
)
def test_play_stops_before_what_an_effect_might_change(table, other, spell):
    bears = table.put("Grizzly Bears", "Ann")
    table.put(other, "Ann", on=bears if "Umbra" in other else None)
    table.cast(spell, bears)
    outcome = stopped(table)
    assert other in outcome.stop.text
    assert outcome.position.objects[bears] == position(table).objects[bears]


def test_an_effect_on_other_events_stops_nothing(table):
    table.put("Furnace of Rath")
    table.play("Fog")
    bears = table.put("Grizzly Bears")
    table.cast("Murder", bears)
    assert played(table).objects[bears].zone == "graveyard"


def test_a_regeneration_shield_stops_play_until_the_turn_ends(table):
    skeletons = table.put("Drudge Skeletons")
    table.resolve(table.ability(skeletons, by="Ned"))
    kept = list(table.lines)
    table.cast("Murder", skeletons)
    assert "Drudge Skeletons may bear on" in stopped(table).stop.text
    table.lines = kept
    table.next_turn(6, "Ned")
    table.cast("Murder", skeletons)
    assert played(table).objects[skeletons].zone == "graveyard"


def test_it_keeps_what_came_before_an_instruction_that_it_cant_play(table):
    bears = table.put("Grizzly Bears")
    pongify = table.cast("Pongify", bears)
    outcome = stopped(table)
    assert outcome.stop == Unplayed("The engine doesn't play out making a token.")
    assert outcome.position.objects[bears].zone == "graveyard"
    assert outcome.position.objects[pongify].resolving


def test_a_condition_in_doubt_stops_play_if_it_matters(table):
    table.cast("Fatal Push", table.put("Hill Giant"))
    assert isinstance(stopped(table).stop, Unplayed)
