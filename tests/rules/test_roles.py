"""What a card's text lets it be used for in a made-up scenario."""

import pytest

from rules.cards import Card, Face
from rules.roles.profiles import Limit, Role
from rules.roles.reading import profile
from rules.sources import starter_pool


def made(text, type_line="Instant", cost="{1}{R}", **card):
    size = {"power": "2", "toughness": "2"} if "Creature" in type_line else {}
    face = Face("Sample", cost, type_line, text, frozenset({"red"}), **size)
    return profile(Card("Sample", (face,), **card))


def roles(text, type_line="Instant", **card):
    found = made(text, type_line, **card)
    return set(found.roles) if found else set()


@pytest.mark.parametrize(
    ("text", "role"),
    [
        ("", Role.PLAIN_CREATURE),
        ("Flying, first strike (It hits first.)\n{T}: Add {G}.", Role.PLAIN_CREATURE),
        ("Flying; hexproof", Role.HEXPROOF),
        ("Ward {2}\nWhenever this creature attacks, draw a card.", Role.WARD),
        ("Protection from blue", Role.PROTECTION),
        ("{T}: This creature deals 1 damage to any target.", Role.SHOOTER),
        ("When this creature enters, tap target creature.", Role.GREETER),
        ("Creatures your opponents control get -1/-1.", Role.SHRINKER),
    ],
)
def test_a_creature_has_one_role(text, role):
    assert roles(text, "Creature — Bear") == {role}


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
        "Frobnicate 3",
    ],
)
def test_a_creature_whose_text_could_matter_has_none(text):
    assert not roles(text, "Creature — Bear")


@pytest.mark.parametrize(
    ("text", "wanted", "unwanted"),
    [
        ("Destroy target creature.", {Role.REMOVAL, Role.HARMFUL, Role.CREATURES_ONLY}, set()),
        ("Destroy target nonblack creature.", {Role.AT_CREATURE}, {Role.CREATURES_ONLY}),
        ("Destroy target attacking creature.", {Role.HARMFUL}, {Role.AT_CREATURE, Role.REMOVAL}),
        ("Destroy target creature. Proliferate.", {Role.AT_CREATURE}, {Role.REMOVAL}),
        ("Target creature gets +2/+2 until end of turn.", {Role.PUMP}, {Role.GUARD}),
        (
            "Target creature gets +1/+1 and gains shroud until end of turn.",
            {Role.GUARD},
            {Role.PUMP},
        ),
        ("Target creature loses flying until end of turn.", {Role.AT_CREATURE}, {Role.AT_PLAYER}),
        ("Target player discards two cards.", {Role.AT_PLAYER}, {Role.AT_CREATURE}),
        ("Tap up to two target creatures.", {Role.TWO_AT_ONCE}, {Role.UP_TO}),
        ("Tap up to two target creatures.\nDraw a card.", {Role.UP_TO}, set()),
        ("Support 2.\nDraw a card.", set(), {Role.UP_TO, Role.TWO_AT_ONCE}),
        ("Target creature fights another target creature.", {Role.ANOTHER}, set()),
        ("Destroy all creatures.", {Role.SWEEPER}, set()),
        ("Counter target creature spell.", set(), {Role.COUNTERSPELL, Role.AT_CREATURE}),
    ],
)
def test_the_roles_of_an_instant(text, wanted, unwanted):
    assert roles(text) & (wanted | unwanted) == wanted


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
    assert not roles(f"{line}\nDestroy target creature.")


def test_a_response_is_an_instant_whose_whole_text_is_known():
    text = "Destroy target creature."
    assert Role.REMOVAL not in roles(text, "Sorcery") | roles(text, abridged=True)
    assert not roles(text, paper=False)
    assert not roles(text, withdrawn=True)


def test_a_limit_is_told_from_a_condition():
    strict = made("Destroy target creature with power 3 or less.")
    iffy = made("Destroy target creature if it has mana value 2 or less.")
    assert (Role.LIMITED in strict.roles, strict.limit) == (True, Limit("power", 3))
    assert (Role.CONDITIONAL in iffy.roles, iffy.limit) == (True, Limit("mana value", 2))


@pytest.mark.parametrize(
    ("text", "more"),
    [
        ("Enchanted creature gets +2/+2 and has flying.", {Role.HELPFUL}),
        ("Enchanted creature can't attack or block.", {Role.HARMFUL}),
        ("Enchanted creature gets +2/+2 and can't block.", set()),
        (
            "When this Aura enters, draw a card.\nEnchanted creature gets -1/-1.",
            {Role.HARMFUL, Role.ARRIVAL},
        ),
    ],
)
def test_the_roles_of_an_aura(text, more):
    assert roles(f"Enchant creature\n{text}", "Enchantment — Aura") == {Role.AURA, *more}


def test_a_starter_card_has_no_role_that_the_real_card_lacks(oracle):
    ours = list(filter(None, (profile(starter_pool().get(n)) for n in starter_pool().names())))
    assert len(ours) > 100
    for each in ours:
        real = profile(oracle.get(each.name))
        assert real and each.roles <= real.roles, each.name
        assert (each.boost, each.shield, each.limit) == (real.boost, real.shield, real.limit)
