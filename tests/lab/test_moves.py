"""Positions built by tapping, and the lines that the lab writes for them."""

import random

import pytest

from quiz.lab import asking, comparing, finder, flagging
from quiz.lab.bench import Bench
from quiz.lab.state import State
from records.errors import RecordError
from records.requests import ASKS, judge
from rules.sources import starter_pool


@pytest.fixture
def veiled(table):
    table.add("Grizzly Bears", "Nico").cast("Fatal Push", "Anya", "Grizzly Bears")
    return table.cast("Veil of Summer", "Nico").tap("Resolve Veil of Summer")


def test_it_writes_the_excerpt_that_a_judge_would(veiled):
    assert [each for each in veiled.lines[4:] if not each.startswith("FIZZLE_")] == [
        'new card #1 "Grizzly Bears" owner "Nico" in battlefield',
        'new card #2 "Fatal Push" owner "Anya" in hand',
        'new card #3 "Veil of Summer" owner "Nico" in hand',
        '#2 "Fatal Push" cast from hand',
        '#2 "Fatal Push" target #1 "Grizzly Bears"',
        '#3 "Veil of Summer" cast from hand',
        '#3 "Veil of Summer" resolve',
        'new hidden #4 owner "Nico" in library top 1',
        "#4 move library -> hand as draw by #3",
        '#3 "Veil of Summer" move stack -> graveyard by rule:resolve',
    ]
    assert veiled.ruled == ("resolution", "fizzles")


def test_a_spell_with_no_legal_target_leaves_the_stack_and_keeps_its_ruling(veiled):
    veiled.tap("Resolve Fatal Push")
    assert veiled.lines[-2] == '#2 "Fatal Push" fizzle'
    assert veiled.find("Grizzly Bears").zone == "battlefield"
    answer = asking.current(veiled.bench)
    assert answer.ruling.verdict == "fizzles"
    assert judge(answer.asking.request | {"record": answer.record})["verdict"] == "fizzles"


def test_legal_targets_are_marked_but_an_illegal_one_can_be_chosen(table):
    table.add("Gladecover Scout", "Nico").add("Grizzly Bears", "Nico").cast("Murder", "Anya")
    assert table.menus.aiming.legal == (table.find("Grizzly Bears").id,)
    assert asking.current(table.bench).headline == "Grizzly Bears"
    assert table.tap("Target Gladecover Scout").ruled == ("choice", "illegal")


def test_a_new_target_is_chosen_when_the_spell_was_cast(veiled):
    veiled.add("Hill Giant", "Nico").on("Fatal Push", "Other targets", "Target Hill Giant")
    cast = veiled.lines.index('#2 "Fatal Push" cast from hand')
    assert veiled.lines[cast + 1] == '#2 "Fatal Push" target #5 "Hill Giant"'
    assert veiled.ruled == ("resolution", "fizzles")
    assert not flagging.faults(veiled.bench, None)


@pytest.mark.parametrize(
    ("spell", "zone"),
    [
        ("Murder", "graveyard"),
        ("Unsummon", "hand"),
        ("Shock", "graveyard"),
        ("Momentary Blink", "battlefield"),
    ],
)
def test_resolving_does_what_the_card_says(table, spell, zone):
    table.add("Grizzly Bears", "Anya").cast(spell, "Anya", "Grizzly Bears").tap(f"Resolve {spell}")
    assert (table.find("Grizzly Bears").zone, table.find(spell).zone) == (zone, "graveyard")
    assert table.find("Grizzly Bears").zone_changes
    assert "Grizzly Bears" in table.bench.state.note


def test_a_decision_writes_nothing_until_it_is_made(table):
    table.add("Grizzly Bears", "Nico").cast("Feat of Resistance", "Nico", "Grizzly Bears")
    before = table.lines
    assert table.tap("Resolve Feat of Resistance").menus.prompt.startswith("Which colour does Nico")
    assert table.tap("Not yet").lines == before


def test_what_the_engine_cant_play_is_left_to_the_user_and_said_to_be(new_table, oracle):
    table = new_table(oracle).add("Grizzly Bears", "Nico").cast("Goblin Game", "Anya")
    table.tap(*["Done"] * bool(table.menus.aiming), "Resolve Goblin Game")
    assert "can't read" in table.menus.prompt
    assert "Carry out the rest yourself" in table.menus.prompt
    table.on("Grizzly Bears", "Move or change…", "Exile").tap("Finish")
    assert "hasn’t checked" in table.bench.state.note
    assert not table.bench.stack


@pytest.mark.parametrize(
    ("ruling", "line"), [("Resolve it by hand", "#2 resolve"), ("It doesn’t resolve", "#2 fizzle")]
)
def test_the_user_rules_where_the_engine_cant_tell(new_table, oracle, ruling, line):
    record = 'new card #1 "No Such Card" owner "Nico" in battlefield\n"Anya" life 20 -> 20 by ?\n'
    table = new_table(oracle, record).cast("Murder", "Anya", "No Such Card").tap("Resolve Murder")
    assert "can’t tell what happens next. “No Such Card”" in table.menus.prompt
    assert line in table.tap(ruling).bench.state.record.replace(' "Murder"', "")
    assert "by your ruling" in table.bench.state.note


def test_a_change_of_targets_leads_to_its_question(new_table, oracle):
    table = new_table(oracle).add("Grizzly Bears", "Nico").cast("Shock", "Anya", "Grizzly Bears")
    table.cast("Deflection", "Nico", "Shock")
    assert table.ruled == ("change", "legal")
    assert table.tap("Resolve Deflection", "Anya").headline == "Anya goes from 20 to 18 life"


def test_state_based_actions_are_offered_after_a_change_by_hand(table):
    table.add("Grizzly Bears", "Nico").on("Grizzly Bears", "Move or change…", "-1/-1", "-1/-1")
    table.tap("Close", "Play it out")
    assert table.find("Grizzly Bears").zone == "graveyard"


def test_nothing_happens_to_an_illegal_target(table):
    table.add("Grizzly Bears", "Nico").add("Hill Giant", "Nico")
    table.cast("Jagged Lightning", "Anya", "Grizzly Bears", "Hill Giant")
    table.cast("Dive Down", "Nico", "Grizzly Bears").tap("Resolve Dive Down")
    assert table.ruled == ("resolution", "partial")
    table.tap("Resolve Jagged Lightning")
    assert (table.find("Grizzly Bears").damage, table.find("Hill Giant").zone) == (0, "graveyard")


def test_a_color_is_chosen_on_resolution(table):
    table.add("Grizzly Bears", "Nico").cast("Shock", "Anya", "Grizzly Bears")
    table.cast("Feat of Resistance", "Nico", "Grizzly Bears")
    table.tap("Resolve Feat of Resistance", "Red")
    assert table.find("Grizzly Bears").count("+1/+1") == 1
    assert table.bench.resolving is None
    assert table.ruled == ("resolution", "fizzles")


def test_an_aura_resolves_attached_and_falls_off_what_it_cant_enchant(table):
    table.add("Grizzly Bears", "Nico").add("Black Knight", "Nico")
    table.cast("Pacifism", "Anya", "Grizzly Bears").tap("Resolve Pacifism")
    assert table.find("Pacifism").attached_to == table.find("Grizzly Bears").ref
    table.on("Pacifism", "Move or change…", "Attach it to…", "Attach to Black Knight")
    assert table.ruled == ("attachment", "falls-off")


def test_equip_is_activated_aimed_and_attached(table):
    table.add("Grizzly Bears", "Anya").add("Lightning Greaves", "Anya").tap("Leave it")
    table.on("Lightning Greaves", "Activate: Equip {0}", "Target Grizzly Bears")
    table.tap("Resolve Lightning Greaves's ability")
    assert table.cast("Giant Growth", "Anya", "Grizzly Bears").ruled == ("choice", "illegal")


def test_an_ability_is_aimed_before_its_source_is_sacrificed(table):
    table.add("Silver Knight", "Nico").add("Seal of Fire", "Anya")
    [use] = [o.label for o in table.menus.sheets["#2"] if o.label.startswith("Activate")]
    table.tap(use, "Target Silver Knight")
    assert "target" in table.lines[-2]
    assert "as sacrifice by cost:#3" in table.lines[-1]
    assert table.ruled == ("choice", "illegal")


def test_a_trigger_goes_on_the_stack_as_its_creature_enters(table):
    table.add("Hill Giant", "Anya", "Graveyard").cast("Gravedigger", "Anya")
    table.tap("Resolve Gravedigger")
    table.tap("Resolve Gravedigger's trigger", "Yes")
    assert table.find("Hill Giant").zone == "hand"
    assert not table.bench.stack


@pytest.mark.parametrize(("spell", "zone"), [("Murder", "graveyard"), ("Abrupt Decay", "stack")])
def test_ward_counters_only_what_it_can(table, spell, zone):
    table.add("Toadstool Admirer", "Nico").cast(spell, "Anya", "Toadstool Admirer")
    assert table.ruled[0] == "ward"
    table.tap("Resolve Toadstool Admirer's trigger")
    assert table.tap("No").find(spell).zone == zone


def test_each_tap_divides_one_point(table):
    table.add("Grizzly Bears", "Nico")
    table.cast("Pyrotechnics", "Anya", "Nico", "Grizzly Bears", "Nico", "Grizzly Bears")
    assert [each.amount for each in table.find("Pyrotechnics").targets] == [2, 2]
    assert table.headline == "Grizzly Bears dies; Nico goes from 20 to 18 life"


def test_an_effect_ends_with_the_turn(table):
    table.add("Grizzly Bears", "Nico").cast("Veil of Summer", "Nico").tap("Resolve Veil of Summer")
    table.tap("Change Anya", "First main phase")
    assert table.cast("Murder", "Anya", "Grizzly Bears").headline == "Grizzly Bears dies"


@pytest.mark.parametrize(("when", "choice"), [("From now", "legal"), ("From the start", "illegal")])
def test_a_fact_holds_from_now_or_from_the_start(table, when, choice):
    table.add("Grizzly Bears", "Nico").cast("Murder", "Anya", "Grizzly Bears")
    table.on("Grizzly Bears", "Move or change…", when, "hexproof", "Close")
    request = {"record": table.bench.state.record, "object": "#2"}
    assert judge(request | {"ask": "choice"})["verdict"] == choice
    assert judge(request | {"ask": "resolution"})["verdict"] == "fizzles"


def test_modes_costs_and_x_are_chosen_before_targets(new_table, oracle):
    table = new_table(oracle).add("Mind Stone", "Nico").add("Hill Giant", "Nico")
    table.cast("Kolaghan's Command", "Anya")
    table.tap(*table.choices[2:], "Target Mind Stone", "Target Hill Giant")
    table.tap("Resolve Kolaghan's Command")
    assert (table.find("Mind Stone").zone, table.find("Hill Giant").damage) == ("graveyard", 2)
    table.cast("Cyclonic Rift", "Anya").tap("Overload", "Done")
    table.cast("Spell Blast", "Nico", "Cyclonic Rift").tap("2", "Done")
    assert table.lines[-2].endswith("choose x 2")
    assert table.headline == "Cyclonic Rift is countered"


def test_all_asks_can_be_put(veiled):
    veiled.add("Pacifism", "Anya").tap("Attach to Grizzly Bears").add("Rod of Ruin", "Anya")
    values = [value for each in asking.questions(veiled.bench).values() for value in each]
    assert {value.split()[0] for value in values} == set(ASKS)
    for value in values:
        state = asking.put(veiled.bench, *value.split())
        asked = asking.current(veiled.bench.then(state)).asking
        assert f"{asked.ask} {asked.object}".strip() == value


def test_what_if_marks_only_the_steps_that_differ(veiled):
    veiled.tap("What if…?").on("Fatal Push", "Swap it…").add("Shock", label="Swap it in")
    both = comparing.comparison(veiled.bench, asking.current(veiled.bench))
    assert [side.ruling.verdict for side in both] == ["fizzles", "resolves"]
    for side in both:
        assert [step.rule for step in side.differing] == ["702.11d", "608.2b"]
    assert veiled.tap("Put it back").ruled == ("resolution", "fizzles")


def test_a_swap_that_makes_the_past_impossible_is_pointed_out(veiled):
    veiled.on("Grizzly Bears", "Swap it…").add("Gladecover Scout", label="Swap it in")
    [fault] = flagging.faults(veiled.bench, None)
    assert "The choice of targets was illegal" in fault


def test_an_instant_cant_take_a_permanents_place(veiled):
    veiled.on("Grizzly Bears", "Swap it…")
    assert finder.uses(veiled.bench, starter_pool().get("Shock")) == []


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("FATAL  p", "Fatal Push"),
        ("councils judg", "Council's Judgment"),
        ("Council’s", "Council's Judgment"),
        ("norn grand", "Elesh Norn, Grand Cenobite"),
        ("grizly bears", "Grizzly Bears"),
        ("shock", "Shock"),
    ],
)
def test_a_card_is_found_as_people_type_it(typed, first):
    assert finder.search(typed, starter_pool())[0].name == first


def test_cards_are_found_by_a_word_on_them():
    found = finder.search("shroud", starter_pool())
    assert found
    assert all("shroud" in card.faces[0].text.lower() for card in found)


@pytest.mark.parametrize("seed", range(8))
def test_any_run_of_taps_leaves_a_record_that_replays(seed, new_table):
    """Only rewriting the past may be refused, since later lines can depend on it."""
    rng, cards = random.Random(seed), starter_pool()
    names, table = sorted(cards.names()), new_table(cards)
    for _ in range(40):
        bench, menus = table.bench, table.menus
        added = [o for g in finder.uses(bench, cards.get(rng.choice(names))) for o in g.offers]
        pools = [
            list(menus.offers()),
            menus.dock,
            list(menus.taps.values()) if menus.verb else added,
            [offer for group in menus.choices for offer in group.offers],
        ]
        pools += [added] if menus.verb == "swap" else [g.offers for g in menus.panel]
        offer = rng.choice(rng.choice([each for each in pools if each]))
        try:
            table.bench = bench.then(offer.take(bench))
        except RecordError:
            assert offer.move.__name__ in ("remove", "swap"), (offer, bench.state.record)
        answer = asking.current(table.bench)
        comparing.comparison(table.bench, answer)
        flagging.faults(table.bench, None)
        flagging.flagged(table.bench)
    assert Bench(State(table.bench.state.record), cards).excerpt.replay.frames
