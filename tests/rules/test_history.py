"""What follows from earlier events that have no line of their own."""

import pytest


def test_losing_all_creature_types_leaves_a_creature(table):
    angel = table.put("Serra Angel")
    assert table.choice("Power Word Kill", angel) == "illegal"
    table.play("Ego Erasure", "Ned")
    assert table.choice("Power Word Kill", angel) == "legal"


def test_losing_land_types_and_abilities(table):
    field = table.put("Lotus Field")
    assert table.choice("Stone Rain", field) == "illegal"
    table.put("Lithoform Blight", "Ann", on=field)
    assert table.choice("Stone Rain", field) == "legal"


def test_everything_else_may_be_face_down(table):
    scout = table.put("Gladecover Scout")
    table.put("Ixidron")
    assert table.choice("Shock", scout) == "unknown"


def test_removed_from_combat(table):
    bears, spires = table.put("Grizzly Bears", "Ann"), table.put("Spires of Orazca")
    table.add("declare-attackers", f'{bears} attack "Ned"')
    assert table.choice("Divine Verdict", bears, by="Ned") == "legal"
    table.resolve(table.ability(spires, bears, by="Ned"))
    assert table.choice("Divine Verdict", bears, by="Ned") == "illegal"


@pytest.mark.parametrize("ending", ["untap", "phase"])
def test_for_as_long_as_never_begins_again(table, ending):
    bears, source = table.put("Grizzly Bears"), table.put("Hisoka's Guard")
    text = "{T}: Target creature has shroud for as long as this creature remains tapped."
    table.add(f"{source} tap by ?")
    table.resolve(table.ability(source, bears, by="Ned", text=text))
    assert table.choice("Shock", bears) == "illegal"
    if ending == "untap":
        table.add(f"{source} untap by ?", f"{source} tap by ?")
    else:
        table.play("Slip Out the Back", source)
        table.next_turn(6, "Ned")
    assert table.choice("Shock", bears) == "legal"


@pytest.mark.parametrize("text", [None, "Embalm {W}"])
def test_an_embalmed_token_is_a_white_zombie_with_no_cost(table, text):
    card = table.put("Honored Hydra", zone="exile")
    token = table.token("Honored Hydra", by=table.ability(card, by="Ned", text=text))
    assert table.choice("Victim of Night", token) == "illegal"
    assert table.choice("Smother", token) == "legal"
    assert table.choice("Deathmark", token) == "legal"
    assert table.choice("Hunt the Hunter", table.put("Grizzly Bears", "Ann"), token) == "illegal"


def test_a_card_that_mutated_is_not_taken_for_a_creature_of_its_own(table):
    bears = table.put("Grizzly Bears")
    card = table.play("Gemrazer", bears, choose=['cost "mutate"'], to="battlefield")
    assert table.choice("Murder", card) == "unknown"


def test_the_same_is_true_for_other_keywords_and_objects(table):
    wanderer = table.put("Cairn Wanderer")
    assert table.choice("Murder", wanderer) == "legal"
    table.put("Kalonian Behemoth", zone="graveyard")
    assert table.choice("Murder", wanderer) == "illegal"
    table.put("Maskwood Nexus", "Ann")
    assert table.choice("Boggart Birth Rite", table.put("Craw Wurm", "Ann", "graveyard")) == "legal"


def test_equipment_that_limits_its_host(table):
    for name, verdict in (("Craw Wurm", "stays"), ("Llanowar Elves", "falls-off")):
        smasher = table.put("Gate Smasher", on=table.put(name))
        assert table.verdict("attachment", smasher) == verdict


def cited(table, spell, target):
    ruling = table.ask("choice", table.cast(spell, target))
    return {step.rule: step.text for step in ruling.steps}


def test_steps_say_where_a_characteristic_came_from(table):
    bears = table.put("Grizzly Bears")
    table.put("Darkest Hour")
    table.play("Giant Growth", bears)
    assert "Darkest Hour" in cited(table, "Doom Blade", bears)["613.1e"]
    assert "Giant Growth" in cited(table, "Reave Soul", bears)["613.4"]
    assert not {"613.1e", "613.4"} & cited(table, "Murder", bears).keys()
    assert "702.73a" in cited(table, "Power Word Kill", table.put("Woodland Changeling"))


def test_steps_cite_the_rules_for_targets_on_the_stack(table):
    shock = table.cast("Shock", "Ann", by="Ned")
    assert "115.9a" in cited(table, "Swerve", shock)
    assert "Shock targets Ann" in cited(table, "Hindering Light", shock)["115.9b"]
    assert "113.6" in cited(table, "Cancel", table.cast("Gladecover Scout", by="Ned"))
    assert (
        "mana value 2"
        in cited(
            table, "Spell Snare", table.cast("Fire // Ice", "Ann", by="Ned", how='face "Fire"')
        )["202.3d"]
    )


def test_a_permanent_spell_is_untargeted_whatever_its_abilities_say(table):
    ruling = table.ask("targeted", table.cast("Gravedigger"))
    assert ruling.verdict == "untargeted"
    assert "has an ability that says “target”" in ruling.deciding[0].text


def test_what_a_departed_player_owns_has_left_too(table):
    table.put("Forest")
    bears = table.put("Grizzly Bears", "Nia")
    shock = table.cast("Shock", bears)
    table.add('"Nia" concede')
    ruling = table.ask("resolution", shock)
    assert ruling.verdict == "fizzles"
    assert "800.4a" in ruling.rules_cited


def test_a_token_copy_of_a_copy_keeps_its_exceptions(table):
    bears, metamorph = table.put("Grizzly Bears"), table.put("Phyrexian Metamorph")
    table.add(f"{metamorph} become-copy {bears} by {metamorph}")
    for original, verdict in ((bears, "illegal"), (metamorph, "legal")):
        spell = table.cast("Cackling Counterpart", original, by="Ned")
        table.add(f"{spell} resolve")
        token = table.token("Grizzly Bears", by=spell)
        table.add(f"{spell} move stack -> graveyard by rule:resolve")
        assert table.choice("Shatter", token) == verdict


def test_turned_face_down_and_up_by_effects(table):
    mauler = table.put("Sagu Mauler")
    table.play("Backslide", mauler)
    assert table.choice("Shock", mauler) == "legal"
    table.play("Break Open", mauler, by="Ann")
    assert table.choice("Shock", mauler) == "illegal"


def test_a_designation_from_an_ability_with_no_text(table):
    lion = table.put("Fleecemane Lion")
    table.resolve(table.ability(lion, by="Ned"), f'{lion} counters "+1/+1" 0 -> 1 by ?')
    assert table.choice("Shock", lion) == "illegal"


@pytest.mark.parametrize(
    ("name", "choose", "total"),
    [
        ("Avacyn's Judgment", ["x 5"], 2),
        ("Avacyn's Judgment", ['cost "madness"', "x 5"], 5),
        ("Shatterskull Smashing", ["x 5"], 5),
        ("Shatterskull Smashing", ["x 6"], 12),
        ("Sundering Stroke", [], 7),
    ],
)
def test_a_later_sentence_may_change_how_much_is_divided(table, name, choose, total):
    first, second = table.put("Grizzly Bears"), table.put("Hill Giant")
    assert table.choice(name, (first, 1), (second, total - 1), choose=choose) == "legal"
    assert table.choice(name, (first, 1), (second, total), choose=choose) == "illegal"


@pytest.mark.parametrize(
    ("cause", "verdict"), [("rule:combat-damage", "legal"), ("{hope}", "illegal"), ("?", "unknown")]
)
@pytest.mark.parametrize("sacrificed_first", [False, True])
def test_who_was_dealt_combat_damage_by_it(table, cause, verdict, sacrificed_first):
    hope = table.put("Hope of Ghirapur", "Ann")
    table.add(f'{hope} damage "Ned" 1 by {cause.format(hope=hope)}')
    if sacrificed_first:
        table.add(f"{hope} move battlefield -> graveyard by ?")
    assert table.verdict("choice", table.ability(hope, "Ned")) == verdict
    assert table.verdict("choice", table.ability(hope, "Ann")) == "illegal"


def test_damage_to_you_counts_only_this_turn(table):
    bears = table.put("Grizzly Bears", "Ann")
    table.add(f'{bears} damage "Ned" 2 by rule:combat-damage')
    assert table.choice("Reciprocate", bears, by="Ned") == "legal"
    table.next_turn(6, "Ned")
    assert table.choice("Reciprocate", bears, by="Ned") == "illegal"


def test_a_spell_cast_in_response_is_not_the_next_spell(table):
    terror = table.put("Tolarian Terror")
    overmaster = table.cast("Overmaster")
    table.play("Opt", by="Ann")
    table.resolve(overmaster)
    assert table.verdict("ward", table.cast("Murder", terror)) == "cannot-counter"
    assert table.verdict("ward", table.cast("Murder", terror)) == "counters-unless-paid"


@pytest.mark.parametrize(
    ("land", "verdict"),
    [("Boseiju, Who Shelters All", "unknown"), ("Delighted Halfling", "counters-unless-paid")],
)
def test_mana_is_paid_after_targets_are_chosen(table, land, verdict):
    terror, source = table.put("Tolarian Terror"), table.put(land, "Ann")
    murder = table.cast("Murder", terror)
    table.add(f"{source} tap by ?")
    assert table.verdict("ward", murder) == verdict


@pytest.mark.parametrize(("lands", "verdict"), [(9, "illegal"), (8, "unknown")])
def test_ten_permanents_show_the_citys_blessing(table, lands, verdict):
    scoundrel = table.put("Slippery Scoundrel")
    for _ in range(lands):
        table.put("Island")
    assert table.choice("Murder", scoundrel) == verdict


def test_a_copy_keeps_what_its_exceptions_say(table):
    guide, lazav = (
        table.put("Goblin Guide", "Ann", "graveyard"),
        table.put("Lazav, Dimir Mastermind"),
    )
    trigger = table.ability(lazav, kind="triggered", by="Ned")
    table.resolve(trigger, f"{lazav} become-copy {guide} by {trigger}")
    ruling = table.ask("choice", table.cast("Shock", lazav))
    assert ruling.verdict == "illegal"
    assert "Lazav, Dimir Mastermind has hexproof" in ruling.deciding[0].text


def test_one_target_for_each_opponent_who_has_one(table):
    forest, primordial = table.put("Forest"), table.put("Sylvan Primordial", "Ann")
    table.put("Grizzly Bears", "Eve")
    assert table.verdict("choice", table.ability(primordial, forest, kind="triggered")) == "legal"
    table.put("Sol Ring", "Eve")
    assert table.verdict("choice", table.ability(primordial, forest, kind="triggered")) == "illegal"


@pytest.mark.parametrize(("thief", "illegal"), [("Ned", False), ("Zoe", True), ("Ann", True)])
def test_a_target_for_each_opponent_stays_tied_to_its_player(table, thief, illegal):
    neds, zoes = table.put("Sol Ring"), table.put("Sol Ring", "Zoe")
    trigger = table.ability(table.put("Grasp of Fate", "Ann"), neds, zoes, kind="triggered")
    table.add(f'{neds} control "{thief}" by ?')
    ruling = table.ask("resolution", trigger)
    expected = ("partial", (neds,)) if illegal else ("resolves", ())
    assert (ruling.verdict, ruling.illegal) == expected


@pytest.mark.parametrize(("owner", "verdict"), [("Ned", "legal"), ("Zoe", "illegal")])
def test_such_a_target_changes_only_to_one_of_that_player(table, owner, verdict):
    old, new, _ = (table.put("Sol Ring", who) for who in ("Ned", owner, "Zoe"))
    trigger = table.ability(table.put("Grasp of Fate", "Ann"), old, kind="triggered")
    assert table.verdict("change", trigger, how="choose-new-targets", to=[new]) == verdict


def test_that_player_is_the_one_whose_ability_set_it_off(table):
    king, _ = table.put("Black Bolt, Inhuman King", "Ann"), table.put("Sol Ring")
    pinger = table.put("Prodigal Pyromancer", "Zoe")
    table.cast("Shock", "Ann", by="Ned")
    table.ability(pinger, king, by="Zoe")
    trigger = table.ability(king, kind="triggered", text="destroy target nonland permanent")
    ruling = table.ask("options", trigger)
    assert (ruling.verdict, ruling.options) == ("possible", ((pinger,),))


@pytest.mark.parametrize(("others", "verdict"), [((), "illegal"), (("Zoe",), "unknown")])
def test_that_player_is_unknown_if_either_of_two_may_be(table, others, verdict):
    source, ring = table.put("Grizzly Bears", "Ann"), table.put("Sol Ring", "Zoe")
    # Outside a resolution, a trigger would have come between the two (CR 603.3).
    maker = table.cast("Divination")
    table.add(f"{maker} resolve")
    for who in (*others, "Ned"):
        table.cast("Shock", "Ann", by=who)
    table.add(f"{maker} move stack -> graveyard by rule:resolve")
    text = "Whenever an opponent casts a spell, tap target artifact that player controls."
    trigger = table.ability(source, ring, kind="triggered", text=text)
    assert table.verdict("choice", trigger) == verdict


@pytest.mark.parametrize(("discarded", "verdict"), [(0, "unknown"), (1, "illegal"), (2, "legal")])
def test_that_many_is_how_many_were_discarded(table, discarded, verdict):
    demon, bears = table.put("Miasma Demon", "Ann"), table.put("Grizzly Bears")
    cards = [table.put("Swamp", "Ann", "hand") for _ in range(discarded)]
    parent = table.ability(demon, kind="triggered")
    table.resolve(parent, *(f"{card} move hand -> graveyard by {parent}" for card in cards))
    trigger = table.ability(demon, demon, bears, kind="triggered")
    assert table.verdict("choice", trigger) == verdict


@pytest.mark.parametrize(
    ("door", "since", "verdict"),
    [
        ("Bottomless Pool", None, "legal"),
        ("Locker Room", None, "illegal"),
        ("Bottomless Pool", "payment", "unknown"),
        ("Bottomless Pool", "effect", "unknown"),
    ],
)
def test_a_room_has_the_door_that_was_cast(table, door, since, verdict):
    room = table.cast("Bottomless Pool // Locker Room", by="Ned", how=f'face "{door}"')
    table.resolve(room, to="battlefield")
    if since == "payment":
        table.add(f'"Ned" pay {{U}}{{U}}{{U}}{{U}}{{U}} by cost:{room}')
    elif since == "effect":
        table.resolve(table.ability(table.put("Keys to the House"), room, by="Ned"))
    assert table.choice("Abrupt Decay", room) == verdict


@pytest.mark.parametrize("shown_by", ["snapshot", "payment", "trigger"])
def test_a_card_from_a_keyframe_has_the_controller_that_later_lines_show(table, shown_by):
    table.add("keyframe", '#50 "Elvish Visionary" exile', "precombat-main", "#50 cast from exile")
    table.add(
        *{
            "snapshot": ("stack", '#50 "Elvish Visionary" controller "Ned"'),
            "payment": ('"Ned" pay {G}{G} by cost:#50',),
        }.get(shown_by, ())
    )
    table.resolve("#50", to="battlefield")
    if shown_by == "trigger":
        table.add('new ability #51 triggered of #50 ? controller "Ned" in stack')
    assert table.choice("Sheltering Word", "#50", by="Ned") == "legal"
    assert table.choice("Sheltering Word", "#50", by="Ann") == "illegal"
