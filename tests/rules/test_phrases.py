"""Target phrases, read from text alone."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.abilities import terms
from rules.abilities.ability import Requirement
from rules.abilities.value import parts
from rules.cards import Card, Face
from rules.sources import CardList, starter_pool
from rules.state.printed import abilities_of
from tests.rules.calls import Table


def requirements(text, type_line="Instant"):
    found = parts(abilities_of(Face("Trial", type_line=type_line, text=text)))
    return [each for each in found if isinstance(each, Requirement)]


def made_up(name, type_line, text="", cost="{1}", colors=(), size=(None, None)):
    return Card(name, (Face(name, cost, type_line, text, frozenset(colors), *size),))


BOARD = {
    "bird": made_up("bird", "Creature — Bird", "Flying", "{1}{W}", ["white"], ("1", "3")),
    "ogre": made_up(
        "ogre", "Legendary Creature — Ogre", "", "{3}{B}{R}", ["black", "red"], ("5", "4")
    ),
    "golem": made_up("golem", "Artifact Creature — Golem", "", "{3}", [], ("3", "3")),
    "shifter": made_up(
        "shifter", "Creature — Shapeshifter", "Changeling", "{G}", ["green"], ("1", "1")
    ),
    "rock": made_up("rock", "Artifact", "", "{2}"),
    "shrine": made_up("shrine", "Enchantment — Shrine", "", "{4}{U}", ["blue"]),
    "cave": made_up("cave", "Land — Cave", cost=""),
}


def table_with(text):
    starter = starter_pool()
    cards = [*BOARD.values(), made_up("Trial", "Instant", text), *map(starter.get, starter.names())]
    table = Table(CardList(cards))
    return table, {table.put(name): name for name in BOARD}


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("target nonartifact, nonblack creature", "bird shifter"),
        ("target white or red creature", "bird ogre"),
        ("target artifact creature", "golem"),
        ("target artifact, enchantment, or creature with flying", "bird golem rock shrine"),
        ("target artifact or creature with mana value 2 or less", "bird shifter rock"),
        ("target noncreature artifact or noncreature enchantment", "rock shrine"),
        ("target Ogre, creature with flying, or land", "ogre shifter bird cave"),
        ("target Bird or Golem creature", "bird golem shifter"),
        ("target non-Ogre creature", "bird golem"),
        ("target Shrine", "shrine"),
        ("target colorless nonland permanent", "golem rock"),
        ("target multicolored permanent", "ogre"),
        ("target historic permanent", "ogre golem rock"),
        ("target creature with power or toughness 4 or greater", "ogre"),
        ("target creature with total power and toughness 4 or less", "bird shifter"),
        ("target creature without flying that's white or green", "shifter"),
        ("target creature with the greatest power among creatures your opponents control", "ogre"),
        ("target creature whose power and toughness aren't equal", "bird ogre"),
        ("target permanent with an even mana value", "bird rock cave"),
        ("target creature you control", ""),
        ("target opponent or land", "Ned cave"),
    ],
)
def test_phrase_picks_out(phrase, expected):
    table, names = table_with(f"Choose {phrase}.")
    [found] = table.options("Trial")
    assert {names.get(each, each) for each in found} == set(expected.split())


@pytest.mark.parametrize(
    ("text", "least", "most"),
    [
        ("Tap up to three target creatures.", 0, 3),
        ("Tap two target creatures.", 2, 2),
        ("Tap one or two target creatures.", 1, 2),
        ("Tap any number of target creatures.", 0, None),
        ("Tap X target creatures.", terms.X, terms.X),
        ("Trial deals 3 damage divided as you choose among one, two, or three targets.", 1, 3),
        ("Support 2.", 0, 2),
    ],
)
def test_counts(text, least, most):
    [wanted] = requirements(text)
    assert (wanted.least, wanted.most) == (least, most)


@pytest.mark.parametrize(
    "text",
    [
        "Copy that spell. You may choose new targets for the copy.",
        "Spells that target you cost {1} more to cast this turn.",
        "Creatures can't be the targets of spells this turn.",
        "Trial costs {1} less to cast if it targets a tapped creature.",
    ],
)
def test_speaking_of_targets_is_not_targeting(text):
    assert requirements(text) == []


@pytest.mark.parametrize(
    "phrase",
    ["creature that hums", "creature with a fine hat", "glittering creature", "creature or wish"],
)
def test_an_unread_word_is_never_dropped(phrase):
    table, names = table_with(f"Destroy target {phrase}.")
    bird = next(each for each, name in names.items() if name == "bird")
    ruling = table.ask("choice", table.cast("Trial", bird))
    assert (ruling.verdict, ruling.otherwise) == ("unknown", "legal")
    assert any(
        phrase.split()[-1] in step.text for step in ruling.steps if step.outcome == "unknown"
    )


@pytest.mark.parametrize(
    ("phrase", "verdict"),
    [("creature that hums", "illegal"), ("creature that hums or noisy land", "unknown")],
)
def test_a_sure_no_beats_unread_words_unless_they_could_widen_the_phrase(phrase, verdict):
    table, names = table_with(f"Destroy target {phrase}.")
    cave = next(each for each, name in names.items() if name == "cave")
    assert table.choice("Trial", cave) == verdict


def test_a_reflexive_trigger_has_its_own_targets():
    [spell] = abilities_of(
        Face("Trial", type_line="Sorcery", text="Discard a card. When you do, tap target land.")
    )
    assert spell.main.requirements == ()
    assert [each.words for each in spell.main.delayed[0].main.requirements] == ["target land"]


WORDS = (
    "target Target targets another any up to two X creature card spell ability player you control"
    " with without that that's or and and/or , . : ; — • \n \" ' ~ @0 §0 If When"
    " Whenever until end of"
    " turn gets +1/+1 gains has hexproof from protection ward {2} Choose one among divided for each"
    " instead where is becomes a copy except loses all abilities Enchant Equip LEVEL 1+ | ( ) non-"
)


@given(
    st.lists(st.sampled_from(WORDS.split(" ")), max_size=25),
    st.sampled_from(["Instant", "Creature"]),
)
def test_odd_text_is_never_an_error(words, type_line):
    text = " ".join(words).replace(" ,", ",").replace(" .", ".")
    assert isinstance(abilities_of(Face("Trial", type_line=type_line, text=text)), tuple)
