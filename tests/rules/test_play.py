"""Resolving (CR 608), through the `outcome` ask."""

import pytest

from records import judge


def asked(table, *decisions, **more):
    request = {"record": "\n".join(table.lines), "ask": "outcome", "decisions": list(decisions)}
    return judge(request | more, table.cards)


def played(table, *decisions, **more):
    """The objects and players at the end. The lines are added, and must replay to just that."""
    reply = asked(table, *decisions, **more)
    assert reply["verdict"] == "played", reply["steps"][-1]["text"]
    table.add(*reply["lines"].splitlines())
    ids = [
        int(word[1:]) for word in reply["lines"].split() if word[1:].isdecimal() and word[0] == "#"
    ]
    table.last_id = max([table.last_id, *ids])
    again = asked(table, until="priority")
    assert (again["position"], again["lines"]) == (reply["position"], "")
    return reply["position"]["objects"] | reply["position"]["players"]


def size(it):
    return f"{it['power']}/{it['toughness']}"


def tokens(end):
    return [it for it in end.values() if it.get("token")]


def library(table, *names):
    return [table.put(n, "Ann", "library", f"top {depth}") for depth, n in enumerate(names, 1)]


@pytest.mark.parametrize(
    ("spell", "zone"),
    [
        ("Murder", "graveyard"),
        ("Fatal Push", "graveyard"),
        ("Terminate", "graveyard"),
        ("Unmake", "exile"),
        ("Unsummon", "hand"),
        ("Time Ebb", "library"),
        ("Cloudshift", "battlefield"),
    ],
)
def test_a_spell_does_what_it_says_and_goes_to_the_graveyard(table, spell, zone):
    bears = table.put("Grizzly Bears", "Ann")
    spell = table.cast(spell, bears)
    end = played(table)
    assert (end[bears]["zone"], end[spell]["zone"]) == (zone, "graveyard")


def test_a_spell_with_no_legal_target_does_nothing(table):
    bears = table.put("Grizzly Bears")
    table.cast("Lightning Helix", bears)
    table.cast("Unsummon", bears, by="Ned")
    assert "608.2b" in [step["rule"] for step in asked(table)["steps"] if step["deciding"]]
    assert played(table)["Ann"]["life"] == 20


def test_an_illegal_target_loses_its_share(table):
    bears, giant = table.put("Grizzly Bears"), table.put("Hill Giant")
    table.cast("Electrolyze", (bears, 1), (giant, 1))
    table.cast("Blossoming Defense", bears, by="Ned")
    end = played(table)
    assert (end[bears]["damage"], end[giant]["damage"], end["Ann"]["hand"]) == (0, 1, 1)


@pytest.mark.parametrize(("answer", "damage"), [(None, 2), ("Blossoming Defense", 0)])
def test_neither_fights_if_one_is_illegal(table, answer, damage):
    mine, theirs = table.put("Hill Giant", "Ann"), table.put("Grizzly Bears")
    table.cast("Prey Upon", mine, theirs)
    if answer:
        table.cast(answer, theirs, by="Ned")
    assert played(table)[mine]["damage"] == damage


def test_what_has_left_is_taken_as_last_known(table):
    bears = table.put("Grizzly Bears")
    table.cast("Swords to Plowshares", bears)
    table.cast("Giant Growth", bears, by="Ned")
    assert played(table)["Ned"]["life"] == 25


def test_what_paid_a_cost_is_taken_as_last_known(table):
    bears = table.put("Grizzly Bears", "Ann")
    table.play("Giant Growth", bears, by="Ann")
    fling = table.cast("Fling", "Ned")
    table.add(f"{bears} move battlefield -> graveyard as sacrifice by cost:{fling}")
    assert played(table)["Ned"]["life"] == 15


def test_this_way_counts_only_what_happened(table):
    names = ("Knight Exemplar", "White Knight", "Grizzly Bears")
    _, knight, _ = (table.put(name) for name in names)
    table.cast("Fumigate")
    end = played(table)
    assert (end[knight]["zone"], end["Ann"]["life"]) == ("battlefield", 22)


def test_a_token_that_is_flickered_is_gone(table):
    token = table.token("Kobolds of Kher Keep", "Ann")
    table.cast("Cloudshift", token)
    assert token not in played(table)


def test_a_card_returns_under_the_control_that_is_stated(table):
    bears = table.put("Grizzly Bears", "Ned")
    table.add(f'{bears} control "Ann" by ?')
    table.cast("Cloudshift", bears)
    assert played(table)[bears]["controller"] == "Ann"
    table.cast("Momentary Blink", bears)
    assert played(table)[bears]["controller"] == "Ned"


@pytest.mark.parametrize(("pays", "zone"), [(True, "battlefield"), (False, "graveyard")])
def test_a_payment_is_its_players_decision(table, pays, zone):
    bears = table.cast("Grizzly Bears")
    table.cast("Mana Leak", bears, by="Ned")
    decision = asked(table)["decision"]
    assert (decision["player"], decision["options"]) == ("Ann", [True, False])
    assert asked(table, "red")["verdict"] == "illegal"
    assert played(table, pays)[bears]["zone"] == zone


def test_nobody_is_asked_to_do_what_is_impossible(table):
    table.add('"Ned" life 20 -> 6 by ?')
    table.cast("Tyrannize", "Ned")
    assert played(table)["Ned"]["hand"] == 0


def test_what_cant_be_countered_stays(table):
    bears = table.put("Grizzly Bears")
    table.cast("Counterspell", table.cast("Abrupt Decay", bears), by="Ned")
    assert played(table)[bears]["zone"] == "graveyard"


def test_each_player_chooses_among_their_own_in_turn_order(table):
    mine = [table.put(name, "Ann") for name in ("Runeclaw Bear", "Craw Wurm")]
    bears, giant = table.put("Grizzly Bears"), table.put("Hill Giant")
    table.cast("Innocent Blood")
    assert asked(table)["decision"]["options"] == mine
    assert asked(table, mine[:1], mine[1:])["verdict"] == "illegal"
    end = played(table, mine[:1], [giant])
    assert [end[each]["zone"] for each in (bears, giant)] == ["battlefield", "graveyard"]


def test_a_chosen_color_is_the_one_protected_from(table):
    bears = table.put("Grizzly Bears")
    table.cast("Shock", bears)
    table.cast("Gods Willing", bears, by="Ned")
    assert asked(table, "blue")["position"]["objects"][bears]["zone"] == "graveyard"
    assert played(table, "red")[bears]["zone"] == "battlefield"


@pytest.mark.parametrize(("first", "cards"), [("Murder", 2), ("Shock", 1)])
def test_a_condition_looks_at_what_was_cast(table, first, cards):
    table.cast(first, table.put("Hill Giant"))
    table.cast("Veil of Summer", by="Ned")
    assert played(table)["Ned"]["hand"] == cards


@pytest.mark.parametrize(("agrees", "grown"), [(True, "5/5"), (False, "2/2")])
def test_an_optional_effect_begins_only_if_it_is_chosen(table, agrees, grown):
    bears = table.put("Grizzly Bears", "Ann")
    text = "When this creature enters, you may have target creature get +3/+3 until end of turn."
    table.ability(table.put("Hill Giant", "Ann"), bears, kind="triggered", text=text)
    assert size(played(table, agrees)[bears]) == grown


def test_a_token_keeps_the_size_that_it_was_made_with(table):
    table.put("Glorious Anthem", "Ann")
    table.cast("Slime Molding", choose=["x 4"])
    assert list(map(size, tokens(played(table)))) == ["5/5"]


def test_a_token_copy_has_its_exceptions(table):
    table.cast("Quasiduplicate", table.put("Serra Angel", "Ann"))
    table.cast("Heat Shimmer", table.put("Hill Giant"))
    made = {it["name"]: it["keywords"] for it in tokens(played(table))}
    assert made == {"Hill Giant": ["haste"], "Serra Angel": ["flying", "vigilance"]}


def test_amass_makes_one_army(table):
    table.cast("Relentless Advance")
    table.cast("Lazotep Plating")
    assert list(map(size, tokens(played(table)))) == ["4/4"]


def test_a_library_keeps_its_order(table):
    first, second, third = library(table, "Forest", "Island", "Swamp")
    table.cast("Divination")
    table.cast("Time Ebb", bears := table.put("Grizzly Bears", "Ann"))
    end = played(table)
    assert [end[n]["zone"] for n in (bears, first, second)] == ["hand", "hand", "library"]
    table.cast("Opt")
    assert played(table, [second])[third]["zone"] == "hand"


def test_a_card_whose_place_isnt_shown_makes_a_draw_unknown(table):
    table.put("Forest", "Ann", "library")
    table.cast("Divination")
    assert asked(table)["verdict"] == "unknown"


def test_a_copy_may_have_a_new_target(table):
    bears, giant = table.put("Grizzly Bears"), table.put("Hill Giant")
    scout = table.put("Gladecover Scout")
    table.cast("Twincast", table.cast("Lightning Bolt", bears))
    assert asked(table, True, [scout])["verdict"] == "illegal"
    end = played(table, True, [giant])
    assert end[bears]["zone"] == end[giant]["zone"] == "graveyard"


def test_what_is_exiled_until_its_source_leaves_returns_at_once(table):
    bears, light = table.put("Grizzly Bears"), table.cast("Banishing Light")
    assert played(table)[bears]["zone"] == "exile"
    table.cast("Naturalize", light, by="Ned")
    assert played(table, until="resolved")[bears]["zone"] == "battlefield"


def test_nothing_is_exiled_if_the_source_has_already_left(table):
    bears, light = table.put("Grizzly Bears"), table.cast("Banishing Light")
    played(table, until="resolved")
    table.cast("Naturalize", light, by="Ned")
    assert played(table)[bears]["zone"] == "battlefield"
    assert not any("exile" in line for line in table.lines if " move " in line)


def test_a_trigger_whose_condition_has_failed_does_nothing(table):
    table.add('"Ann" life 40 -> 39 by ?')
    table.ability(table.put("Felidar Sovereign", "Ann"), kind="triggered")
    assert not played(table)["Ned"]["lost"]
    assert table.lines[-1].endswith("cease by rule:intervening-if")


def test_what_came_before_unread_words_is_kept(table):
    bears = table.put("Grizzly Bears")
    text = "{T}: Destroy target creature. Frobnicate the widget."
    table.ability(table.put("Hill Giant", "Ann"), bears, text=text)
    reply = asked(table)
    assert (reply["verdict"], reply["position"]["objects"][bears]["zone"]) == (
        "unknown",
        "graveyard",
    )
    assert "widget" in reply["steps"][-1]["text"]


def test_chance_is_unknown(table):
    table.put("Forest", zone="hand")
    table.put("Island", zone="hand")
    table.cast("Hymn to Tourach", "Ned")
    assert asked(table)["verdict"] == "unknown"


def test_an_endless_loop_is_a_draw(table):
    for _ in range(2):
        table.cast("Oblivion Ring")
        played(table)
    table.cast("Oblivion Ring")
    reply = asked(table)
    assert "104.4b" in [step["rule"] for step in reply["steps"] if step["deciding"]]
    assert all(each["lost"] for each in reply["position"]["players"].values())


def test_what_cant_happen_cant_be_chosen(table):
    table.put("Solemnity")
    table.cast("Glint-Sleeve Artisan")
    assert len(tokens(played(table))) == 1


def test_a_creature_can_enter_attacking_as_combat_ends(table):
    table.add("end-of-combat")
    table.ability(table.put("Hanweir Garrison", "Ann"), kind="triggered")
    assert asked(table)["lines"].count('attacking "Ned"') == 2


def test_an_equipment_is_never_taken_to_mean_itself_as_its_host(table):
    sword, memnite = table.put("Sword of the Meek", "Ann", "graveyard"), table.cast("Memnite")
    reply = asked(table, True)
    host = reply["position"]["objects"][sword]["attached_to"]
    assert reply["verdict"] == "unknown" or host == memnite


def test_huge_play_is_refused(table):
    table.cast("Secure the Wastes", choose=["x 100000"])
    assert asked(table)["verdict"] == "unknown"


@pytest.mark.parametrize("decisions", [[None], [[1]], [{"#1": "a"}], "yes", [1.5]])
def test_an_answer_of_no_known_form_is_an_error(table, decisions):
    request = {"record": "\n".join(table.lines), "ask": "outcome", "decisions": decisions}
    assert "decisions" in judge(request, table.cards)["error"]


def test_a_permanent_knows_where_it_was_cast_from(table):
    myojin = table.cast("Myojin of Seeing Winds")
    assert played(table)[myojin]["counters"] == {"divinity": 1}


def test_one_verb_deals_all_its_damage_at_once(table):
    table.put("Tamanoa", "Ann")
    table.cast("Arc Trail", table.put("Hill Giant"), "Ned")
    assert played(table)["Ann"]["life"] == 23
    assert sum(" triggered " in line for line in table.lines) == 1


def test_an_aura_that_has_gone_remembers_its_host(table):
    bears = table.put("Grizzly Bears")
    table.put("Demonic Vigor", on=bears)
    table.cast("Murder", bears)
    assert played(table)[bears]["zone"] == "hand"


def test_that_many_is_each_players_own(table):
    for name in ("Forest", "Island", "Swamp"):
        table.put(name, "Ann", "hand")
    table.cast("Dark Deal")
    end = played(table)
    assert (end["Ann"]["hand"], end["Ned"]["hand"]) == (2, 0)


def test_a_delayed_trigger_finds_a_source_that_never_moved(table):
    whelp = table.put("Dragon Whelp", "Ann")
    for _ in range(4):
        table.ability(whelp, text=table.cards.get("Dragon Whelp").faces[0].text.split("\n")[1])
    assert played(table, until="end")[whelp]["zone"] == "graveyard"


def test_a_new_object_takes_an_id_after_those_of_mana_abilities(table):
    island = table.put("Island", "Ann")
    table.cast("Divination")
    table.add(f'new ability #5000 mana of {island} "Island" ? controller "Ann"')
    assert played(table)["#5001"]["zone"] == "hand"
