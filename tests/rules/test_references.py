"""Words that point at something else: "it", "that player", "the same controller"."""


def test_a_negation_is_read_with_the_words_that_narrow_it(table):
    from_hand = table.cast("Shock", "Ann", by="Ned")
    assert table.choice("Wash Away", from_hand) == "illegal"
    flashback = table.put("Firebolt", zone="graveyard")
    table.add(f"{flashback} cast from graveyard", f'{flashback} target "Ann"')
    assert table.choice("Wash Away", flashback) == "legal"


def test_unread_words_after_a_negation_may_undo_it(table):
    source, shock = table.put("Grizzly Bears", "Ann"), table.cast("Shock", "Ann", by="Ned")
    text = "{1}: Counter target spell that wasn't cast under a full moon."
    assert table.verdict("choice", table.ability(source, shock, text=text)) == "unknown"


def test_its_controller_is_the_targets(table):
    bears = table.put("Grizzly Bears")
    for owner, verdict in (("Ann", "illegal"), ("Ned", "legal")):
        table.put("Forest", owner, "graveyard")
        table.put("Island", owner, "graveyard")
        assert table.choice("Drown in the Loch", bears) == verdict


def test_a_second_target_is_compared_with_the_first(table):
    mischief, bears = table.put("Puca's Mischief", "Ann"), table.put("Grizzly Bears", "Ann")
    for name, verdict in (("Llanowar Elves", "legal"), ("Gray Ogre", "illegal")):
        trigger = table.ability(mischief, bears, table.put(name), kind="triggered")
        assert table.verdict("choice", trigger) == verdict
    thief, ring = table.put("Daring Thief", "Ann"), table.put("Sol Ring", "Ann")
    for name, verdict in (("Mind Stone", "legal"), ("Gray Ogre", "illegal")):
        trigger = table.ability(thief, ring, table.put(name), kind="triggered")
        assert table.verdict("choice", trigger) == verdict


def test_another_permanent_is_other_than_the_target(table):
    yenna, anthem = table.put("Yenna, Redtooth Regent", "Ann"), table.put("Glorious Anthem", "Ann")
    assert table.verdict("choice", table.ability(yenna, anthem)) == "legal"
    table.put("Glorious Anthem", "Ann")
    assert table.verdict("choice", table.ability(yenna, anthem)) == "illegal"


def test_the_same_controller_and_that_player(table):
    bears, ogre = table.put("Grizzly Bears"), table.put("Gray Ogre")
    mine = table.put("Craw Wurm", "Ann")
    for name in ("Bioshift", "Mutiny"):
        assert table.choice(name, bears, ogre) == "legal"
        assert table.choice(name, bears, mine) == "illegal"


def test_the_controller_of_a_target_that_has_left_is_as_last_known(table):
    jace, bears = table.put("Jace Beleren"), table.put("Grizzly Bears")
    blaze = table.cast("Searing Blaze", jace, bears)
    table.add(f"{jace} move battlefield -> hand by ?")
    ruling = table.ask("resolution", blaze)
    assert (ruling.verdict, ruling.illegal) == ("partial", (jace,))


def test_a_limit_stated_once_for_two_targets(table):
    shock = table.put("Shock", "Ann", "graveyard")
    cancel = table.put("Cancel", "Ann", "graveyard")
    assert table.choice("Finale of Promise", shock, choose=["x 2"]) == "legal"
    assert table.choice("Finale of Promise", cancel, choose=["x 2"]) == "illegal"


def test_either_of_two_qualifiers(table):
    source = table.put("Desdemona, Freedom's Edge", "Ann")
    for name, verdict in (
        ("Juggernaut", "legal"),
        ("Gray Ogre", "legal"),
        ("Craw Wurm", "illegal"),
    ):
        trigger = table.ability(source, table.put(name, "Ann", "graveyard"), kind="triggered")
        assert table.verdict("choice", trigger) == verdict


def test_what_holds_as_you_activate_is_not_rechecked(table):
    keeper = table.put("Keeper of the Beasts", "Ann")
    assert table.verdict("choice", table.ability(keeper, "Ned")) == "illegal"
    bears, _ = table.put("Grizzly Bears"), table.put("Gray Ogre")
    ability = table.ability(keeper, "Ned")
    assert table.verdict("choice", ability) == "legal"
    table.add(f"{bears} move battlefield -> graveyard by ?")
    assert table.verdict("resolution", ability) == "resolves"


def test_that_permanent_is_the_source_of_the_countered_ability(table):
    troll = table.put("Troll Ascetic")
    regeneration = table.ability(troll, by="Ned")
    binder = table.put("Tishana's Tidebinder", "Ann")
    trigger = table.ability(binder, regeneration, kind="triggered")
    table.resolve(trigger, f"{regeneration} cease by {trigger}")
    assert table.choice("Shock", troll) == "legal"
    table.add(f"{binder} move battlefield -> graveyard by ?")
    assert table.choice("Shock", troll) == "illegal"


def test_a_player_who_was_dealt_damage(table):
    assert table.choice("Needle Drop", "Ned") == "illegal"
    shock = table.cast("Shock", "Ned")
    table.resolve(shock, f'{shock} damage "Ned" 2 by {shock}')
    assert table.choice("Needle Drop", "Ned") == "legal"


def test_an_ability_that_says_it_still_resolves(table):
    bears = table.put("Grizzly Bears")
    trigger = table.ability(table.put("Gilded Drake", "Ann"), bears, kind="triggered")
    table.add(f"{bears} move battlefield -> hand by ?")
    assert table.verdict("resolution", trigger) == "partial"


def test_an_ability_with_no_text_is_one_that_could_be_on_the_stack(table):
    bears = table.put("Grizzly Bears")
    for name in ("Kessig Wolf Run", "Twisted Abomination"):  # a mana ability; swampcycling
        ruling = table.ask("options", table.ability(table.put(name, "Ann")))
        assert ruling.verdict == "possible"
        assert any(bears in each for each in ruling.options) == (name == "Kessig Wolf Run")


def test_lesser_than_whatever_set_the_trigger_off(table):
    trawler, ring = table.put("Scrap Trawler", "Ann"), table.put("Sol Ring", "Ann", "graveyard")
    myr = table.put("Copper Myr", "Ann", "graveyard")
    unseen = table.ability(trawler, myr, kind="triggered")
    assert table.verdict("choice", unseen) == "unknown"
    for dying, options in ((table.put("Mind Stone", "Ann"), {ring}), (trawler, {ring, myr})):
        table.resolve(unseen)
        table.add(f"{dying} move battlefield -> graveyard by ?")
        unseen = table.ability(trawler, kind="triggered")
        ruling = table.ask("options", unseen)
        assert ruling.verdict == "possible"
        assert set(ruling.options[0]) & {ring, myr} == options
