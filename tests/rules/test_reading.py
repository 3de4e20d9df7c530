"""What the grammar makes of a card's words: costs, triggers, instructions and rules."""

import pytest

from rules.abilities.actions import Action, TurnStep
from rules.abilities.continuous import Effect, ModifyPT, Until
from rules.abilities.events import Begins, Does, Moves, Trigger
from rules.abilities.game_rules import (
    AdditionalCost,
    Can,
    Cant,
    CostChange,
    Enters,
    Prevent,
    Replace,
    RuleEffect,
)
from rules.abilities.instructions import (
    AddMana,
    Arrival,
    Cost,
    DealDamage,
    Do,
    If,
    Later,
    May,
    Move,
    PayMana,
    PutCounters,
    Search,
    Some,
    Top,
    Unless,
)
from rules.abilities.terms import (
    ANYTHING,
    CREATURE,
    PERMANENT,
    YOURS,
    Bearing,
    Circumstance,
    IsTarget,
    Measure,
    Not,
    Paid,
    Referent,
    Scaled,
    Stat,
    ThatMuch,
    ThisWay,
    Unread,
    conjuncts,
    controller_of,
    every,
)
from rules.abilities.value import parts
from rules.coverage import gaps
from rules.game.position import Zone
from rules.text import faces, keywords, meanings, vocabulary

SELF, YOU, IT = Referent.SELF, Referent.YOU, IsTarget(0)
A_CREATURE = every(PERMANENT, CREATURE)


def ability(text, spell=False):
    *_, found = faces.read(text, spell).abilities
    assert gaps(found) == set()
    return found


def steps(text):
    return ability(text, spell=True).main.steps


def rules(text):
    return [each.rule for each in ability(text).steps]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Destroy target creature.", [Do(Action.DESTROY, what=IT)]),
        (
            "~ deals 2 damage to any target and you gain 3 life.",
            [DealDamage(SELF, 2, IT), Do(Action.GAIN_LIFE, amount=3)],
        ),
        (
            "Exile target creature. Its controller draws cards equal to its power.",
            [
                Move(IT, Zone.EXILE),
                Do(Action.DRAW, controller_of(IT), amount=Stat(Measure.POWER, IT)),
            ],
        ),
        (
            "Counter target spell unless its controller pays {3}.",
            [
                Unless(
                    controller_of(IT),
                    (PayMana("{3}", who=controller_of(IT)),),
                    (Do(Action.COUNTER, what=IT),),
                )
            ],
        ),
        (
            "You may sacrifice a creature. If you do, scry 2. Otherwise, mill a card.",
            [
                May(YOU, (Do(Action.SACRIFICE, what=Some(A_CREATURE)),)),
                If(Circumstance.DID, (Do(Action.SCRY, amount=2),), (Do(Action.MILL),)),
            ],
        ),
        (
            "~ deals 2 damage to any target. If ~ was kicked, it deals 4 damage instead.",
            [If(Paid("kicker"), (DealDamage(SELF, 4, IT),), (DealDamage(SELF, 2, IT),))],
        ),
        (
            "Sacrifice target creature at the beginning of the next end step.",
            [
                Later(
                    Trigger((Begins(TurnStep.END),)),
                    (Do(Action.SACRIFICE, what=IT),),
                    "Sacrifice target creature at the beginning of the next end step.",
                )
            ],
        ),
        (
            "Exile the top card of your library. You may play that card this turn.",
            [
                Move(Top(1, YOU), Zone.EXILE),
                RuleEffect(Can(Does(Action.PLAY, YOU, ThisWay(Action.EXILE))), Until.END_OF_TURN),
            ],
        ),
    ],
)
def test_instructions(text, expected):
    assert list(steps(text)) == expected


def test_a_search_is_followed_through():
    search, put, shuffle = steps(
        "Search your library for a land card, put it onto the battlefield tapped, then shuffle."
    )
    assert isinstance(search, Search)
    assert put == Move(ThisWay(Action.SEARCH), Zone.BATTLEFIELD, arrival=Arrival(tapped=True))
    assert shuffle == Do(Action.SHUFFLE)


def test_its_in_a_definition_of_x_is_the_creature_spoken_of():
    [effect] = steps("Target creature gets +X/+0 until end of turn, where X is its toughness.")
    assert effect.changes == (ModifyPT(Scaled(Stat(Measure.TOUGHNESS, IT)), 0),)


def test_that_creature_is_the_target_and_not_the_others_that_were_named():
    *_, effect = steps(
        "All creatures able to block target creature this turn do so. That creature gets +1/+1."
    )
    assert effect.subject == IT


def test_unless_limits_only_its_own_verb():
    [found] = faces.read("~ gets +2/+2 and can't block unless it hums.").abilities
    assert [each.condition for each in found.effects] == [ANYTHING]


def test_a_cost_keeps_its_parts_in_order():
    found = ability("{1}{B}, {T}, Pay 2 life, Sacrifice ~: Add {C}. Activate only as a sorcery.")
    assert found.cost == Cost(
        "{1}{B}",
        (Do(Action.TAP, what=SELF), Do(Action.PAY_LIFE, amount=2), Do(Action.SACRIFICE, what=SELF)),
        Action.TAP,
    )
    assert found.main.steps == (AddMana(("{C}",)),)
    assert found.only_if is Circumstance.SORCERY_TIMING


@pytest.mark.parametrize(("cost", "loyalty"), [("+2", 2), ("−3", -3), ("0", 0)])
def test_a_loyalty_cost(cost, loyalty):
    assert ability(f"{cost}: Draw a card.").cost == Cost(loyalty=loyalty)


@pytest.mark.parametrize(
    ("words", "events"),
    [
        ("When ~ enters", [Moves(SELF, to=Zone.BATTLEFIELD)]),
        (
            "Whenever another creature you control dies",
            [Moves(every(A_CREATURE, YOURS, Not(SELF)), Zone.BATTLEFIELD, Zone.GRAVEYARD)],
        ),
        ("Whenever ~ attacks or blocks", [Does(Action.ATTACK, SELF), Does(Action.BLOCK, SELF)]),
        ("Whenever one or more creatures attack", [Does(Action.ATTACK, A_CREATURE, at_least=1)]),
        ("Whenever you gain life", [Does(Action.GAIN_LIFE, YOU)]),
        ("At the beginning of your upkeep", [Begins(TurnStep.UPKEEP, YOU)]),
    ],
)
def test_a_trigger_condition_ends_at_its_comma(words, events):
    found = ability(f"{words}, draw a card.")
    assert list(found.trigger.events) == events
    assert found.main.steps == (Do(Action.DRAW),)


def test_an_intervening_if_is_a_part_of_the_trigger():
    found = ability("When ~ enters, if it was kicked, draw a card.")
    assert found.trigger.intervening == Paid("kicker")
    assert found.main.steps == (Do(Action.DRAW),)


def test_restrictions():
    assert rules("Enchanted creature can't attack or block.") == [
        Cant(Does(Action.ATTACK, Referent.HOST)),
        Cant(Does(Action.BLOCK, Referent.HOST)),
    ]


def test_a_change_of_cost():
    [rule] = rules("Noncreature spells cost {1} more to cast.")
    assert isinstance(rule, CostChange)
    assert (rule.mana, rule.more, rule.event.action) == ("{1}", True, Action.CAST)
    assert Not(CREATURE) in conjuncts(rule.event.what)


def test_entering_with_counters():
    counters = (PutCounters(("+1/+1",), 2, SELF),)
    assert rules("~ enters with two +1/+1 counters on it.") == [
        Enters(SELF, Arrival(counters=counters))
    ]


def test_replacement_and_prevention():
    [double] = rules("If you would gain life, you gain twice that much life instead.")
    more = Do(Action.GAIN_LIFE, amount=Scaled(ThatMuch(), 2))
    assert double == Replace(Does(Action.GAIN_LIFE, YOU), (more,))
    assert rules("Prevent all combat damage that would be dealt to ~.") == [
        Prevent(Does(Action.DEAL_COMBAT_DAMAGE, ANYTHING, SELF))
    ]


def test_a_keyword_stands_for_its_text_with_its_own_cost():
    [static] = ability("Kicker—Sacrifice a creature.").means
    cost = Cost(steps=(Do(Action.SACRIFICE, what=Some(A_CREATURE)),))
    casts = Does(Action.CAST, None, SELF)
    assert static.steps == (RuleEffect(AdditionalCost(casts, cost, True, name="kicker")),)


IN_PART = ["demonstrate", "haunt", "myriad"]


@pytest.mark.parametrize("name", IN_PART)
def test_a_meaning_that_is_read_in_part_is_still_seen_to_trigger(name):
    found = keywords.plain(name)
    assert gaps(found)
    assert not any(gaps(each.trigger) for each in found.means)


@pytest.mark.parametrize("name", sorted(meanings.MEANINGS.keys() - IN_PART))
def test_every_meaning_is_read_whole(name):
    name = {"typecycling": "elfcycling"}.get(name, name)
    found = keywords.plain(name, number="2", cost="{1}{R}", kind="Elf")
    assert found.means
    assert gaps(found) == set()


def test_a_keyword_with_no_meaning_is_unread():
    known = meanings.MEANINGS.keys() | meanings.BUILT_IN
    assert all(gaps(keywords.plain(name)) for name in vocabulary.KEYWORDS - known)


def test_unread_words_say_what_they_might_affect():
    [combat] = faces.read("Nobody hums while blocking.").abilities
    assert combat.steps[0].bears_on == {Bearing.COMBAT, Bearing.EVENTS}
    [size] = faces.read("Each creature that hums gets +1/+1 softly.").abilities
    assert any(Bearing.OBJECTS in each.bears_on for each in parts(size) if isinstance(each, Unread))
    assert all(isinstance(each, Effect) and each.condition != ANYTHING for each in size.effects)


def test_a_static_ability_does_nothing_just_once():
    assert gaps(faces.read("Draw a card.").abilities)


def test_otherwise_is_about_what_would_have_moved():
    [step] = steps(
        "If it's your turn, return target creature card from your graveyard to the battlefield."
        " Otherwise, put it into your hand."
    )
    assert step.otherwise == (Move(IT, Zone.HAND),)


def test_that_creature_is_one_and_not_each_of_several():
    *_, back = steps(
        "Target creature deals 1 damage to each other creature,"
        " then each of those creatures deals 1 damage to that creature."
    )
    assert back.to == IT


def test_leave_to_play_what_a_delayed_trigger_exiles_is_a_part_of_it():
    [delayed] = steps(
        "Until end of turn, whenever a creature dies, exile the top card of your library."
        " You may play it this turn."
    )
    assert [type(each) for each in delayed.main.steps] == [Move, RuleEffect]


def test_a_condition_on_a_hosts_size_makes_it_the_host():
    text = "As long as equipped creature's toughness is greater than its power, it has reach."
    [step] = ability(text).steps
    assert step.condition.right == Stat(Measure.POWER, Referent.HOST)
    assert step.then[0].subject is Referent.HOST


def test_a_given_ability_doesnt_take_its_givers_name_for_its_holders():
    text = 'Creatures have "~ gets +1/+1 for each card named ~ in each graveyard."'
    assert gaps(faces.read(text).abilities)
