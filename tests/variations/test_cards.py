"""What a card's text lets it be used for in a made-up scenario."""

import pytest

from quiz.variations.cards.profiles import Limit, Use
from quiz.variations.cards.reading import profile
from rules.cards import Card, Face
from rules.sources import starter_pool


def made(text, type_line="Instant", cost="{1}{R}", **card):
    size = {"power": "2", "toughness": "2"} if "Creature" in type_line else {}
    face = Face("Sample", cost, type_line, text, frozenset({"red"}), **size)
    return profile(Card("Sample", (face,), **card))


def uses(text, type_line="Instant", **card):
    found = made(text, type_line, **card)
    return set(found.uses) if found else set()


@pytest.mark.parametrize(
    ("text", "use"),
    [
        ("", Use.PLAIN_CREATURE),
        ("Flying, first strike (It hits first.)\n{T}: Add {G}.", Use.PLAIN_CREATURE),
        ("Flying; hexproof", Use.HEXPROOF),
        ("Ward {2}\nWhenever this creature attacks, draw a card.", Use.WARD),
        ("Protection from blue", Use.PROTECTION),
        ("{T}: This creature deals 1 damage to any target.", Use.ACTIVATED),
        ("When this creature enters, tap target creature.", Use.ETB_AT_CREATURE),
        ("Creatures your opponents control get -1/-1.", Use.LOWERS_TOUGHNESS),
    ],
)
def test_a_creature_has_one_role(text, use):
    assert uses(text, "Creature — Bear") == {use}


@pytest.mark.parametrize(
    "text",
    [
        "Prowess",
        "When this creature dies, draw a card.",
        "Whenever this creature becomes the target of a spell, sacrifice it.",
        "Hexproof\nWhenever you cast a spell, you gain 1 life.",
        "Hexproof\nAt the beginning of your upkeep, sacrifice a creature.",
        "Hexproof, protection from red",
        "Ward—Pay 3 life.",
        "Shroud\nWhen this creature enters, create a 1/1 green Elf creature token.",
        'Hexproof\nOther creatures you control have "{T}: Add {G}."',
        "When this creature enters, you may pay {2}. If you do, tap target creature.",
        "When this creature enters, tap another target creature.",
        "Shroud\n{G}: Until end of turn, this creature can be the target of spells and abilities "
        "controlled by target opponent as though it didn't have shroud.",
        "When this creature enters, tap target creature of an opponent's choice.",
        "Frobnicate 3",
    ],
)
def test_a_creature_whose_text_could_matter_has_none(text):
    assert not uses(text, "Creature — Bear")


@pytest.mark.parametrize(
    ("text", "wanted", "unwanted"),
    [
        ("Destroy target creature.", {Use.REMOVAL, Use.HARMFUL, Use.CREATURES_ONLY}, set()),
        ("Destroy target nonblack creature.", {Use.AT_CREATURE}, {Use.CREATURES_ONLY}),
        ("Destroy target attacking creature.", {Use.HARMFUL}, {Use.AT_CREATURE, Use.REMOVAL}),
        ("Destroy target creature. Proliferate.", {Use.AT_CREATURE}, {Use.REMOVAL}),
        ("Target creature gets +2/+2 until end of turn.", {Use.PUMP}, {Use.SHIELDS_CREATURE}),
        (
            "Target creature gets +1/+1 and gains shroud until end of turn.",
            {Use.SHIELDS_CREATURE},
            {Use.PUMP},
        ),
        ("Target creature loses flying until end of turn.", {Use.AT_CREATURE}, {Use.AT_PLAYER}),
        ("Target player discards two cards.", {Use.AT_PLAYER}, {Use.AT_CREATURE}),
        ("Tap up to two target creatures.", {Use.TWO_AT_ONCE}, {Use.UP_TO}),
        ("Tap up to two target creatures.\nDraw a card.", {Use.UP_TO}, set()),
        ("Support 2.\nDraw a card.", set(), {Use.UP_TO, Use.TWO_AT_ONCE}),
        ("Target creature fights another target creature.", {Use.ANOTHER}, set()),
        ("Destroy all creatures.", {Use.SWEEPER}, set()),
        ("Sample deals 4 damage to each creature and each planeswalker.", {Use.SWEEPER}, set()),
        ("Return target card from your graveyard to your hand.", set(), {Use.HARMFUL}),
        ("Counter target instant spell.", {Use.COUNTERSPELL}, {Use.COUNTERS_SORCERIES}),
        ("Counter target creature spell.", set(), {Use.COUNTERSPELL, Use.AT_CREATURE}),
    ],
)
def test_the_uses_of_an_instant(text, wanted, unwanted):
    assert uses(text) & (wanted | unwanted) == wanted


@pytest.mark.parametrize(
    "line",
    [
        "As an additional cost to cast this spell, sacrifice a creature.",
        "Cast this spell only during combat.",
        "Split second",
        "Storm",
        "Kicker {2}",
        "When you cast this spell, draw a card.",
        "Conjure a card named Shock into your hand.",
    ],
)
def test_a_spell_that_isnt_simply_cast_has_none(line):
    assert not uses(f"{line}\nDestroy target creature.")


def test_a_response_is_an_instant_whose_whole_text_is_known():
    text = "Destroy target creature."
    assert Use.REMOVAL not in uses(text, "Sorcery") | uses(text, abridged=True)
    assert not uses(text, paper=False)
    assert not uses(text, withdrawn=True)


def test_a_limit_is_told_from_a_condition():
    strict = made("Destroy target creature with power 3 or less.")
    iffy = made("Destroy target creature if it has mana value 2 or less.")
    assert (Use.LIMITED in strict.uses, strict.limit) == (True, Limit("power", 3))
    assert (Use.CONDITIONAL in iffy.uses, iffy.limit) == (True, Limit("mana value", 2))


@pytest.mark.parametrize(
    ("text", "more"),
    [
        ("Enchanted creature gets +2/+2 and has flying.", {Use.HELPFUL}),
        ("Enchanted creature can't attack or block.", {Use.HARMFUL}),
        ("Enchanted creature gets +2/+2 and can't block.", set()),
        (
            "When this Aura enters, draw a card.\nEnchanted creature gets -1/-1.",
            {Use.HARMFUL, Use.ETB},
        ),
    ],
)
def test_the_uses_of_an_aura(text, more):
    assert uses(f"Enchant creature\n{text}", "Enchantment — Aura") == {Use.AURA, *more}


def test_a_starter_card_has_no_uses_that_the_real_card_lacks(oracle):
    ours = list(filter(None, (profile(starter_pool().get(n)) for n in starter_pool().names())))
    assert len(ours) > 100
    for each in ours:
        real = profile(oracle.get(each.name))
        assert real and each.uses <= real.uses, each.name
        assert (each.boost, each.shield, each.limit) == (real.boost, real.shield, real.limit)
