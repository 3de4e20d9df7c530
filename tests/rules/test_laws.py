"""Laws that hold for any position, tried on boards of real cards."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rules.calls import Table

PERMANENTS = [
    "Grizzly Bears",
    "Serra Angel",
    "Scathe Zombies",
    "Copper Myr",
    "Gladecover Scout",
    "Simic Sky Swallower",
    "White Knight",
    "Knight of Grace",
    "Waterfall Aerialist",
    "Shalai, Voice of Plenty",
    "Humility",
    "Dryad Arbor",
    "Glorious Anthem",
    "Leyline of Sanctity",
    "Privileged Position",
    "Sol Ring",
    "Forest",
    "Blood Moon",
    "Lotus Field",
    "Opalescence",
    "Mycosynth Lattice",
    "Tarmogoyf",
    "Glaring Spotlight",
    "Dense Foliage",
    "Woodland Changeling",
    "Archetype of Endurance",
    "Darkest Hour",
    "Thassa, God of the Sea",
    "Fleecemane Lion",
]
ATTACHMENTS = [
    "Swiftfoot Boots",
    "Control Magic",
    "Song of the Dryads",
    "Frogify",
    "Spirit Mantle",
    "Rancor",
]
TRICKS = [
    "Giant Growth",
    "Vines of Vastwood",
    "Turn to Frog",
    "Slip Out the Back",
    "Deathlace",
    "Mizzium Skin",
]
SPELLS = [
    "Shock",
    "Doom Blade",
    "Abrupt Decay",
    "Smite the Monstrous",
    "Plummet",
    "Naturalize",
    "Stone Rain",
    "Pacifism",
    "Cloudshift",
    "Thoughtseize",
    "Boomerang",
    "Victim of Night",
    "Cut Down",
    "Cyclonic Rift",
]
PLAYERS = st.sampled_from(["Ann", "Ned"])
ASKS = ("options", "targeted", "choice", "ward", "resolution")
more_examples = settings(max_examples=max(150, settings().max_examples))


@st.composite
def scenes(draw):
    """A function that sets a table, and returns it with its permanents, a spell and its target."""
    permanents = draw(
        st.lists(st.tuples(st.sampled_from(PERMANENTS), PLAYERS), min_size=1, max_size=6)
    )
    which = st.integers(0, len(permanents) - 1)
    attached = draw(st.lists(st.tuples(st.sampled_from(ATTACHMENTS), PLAYERS, which), max_size=2))
    tricks = draw(st.lists(st.tuples(st.sampled_from(TRICKS), PLAYERS, which), max_size=2))
    spell, target = draw(st.sampled_from(SPELLS)), draw(which | PLAYERS)

    def play(cards):
        table = Table(cards)
        ids = [table.put(name, owner) for name, owner in permanents]
        ids += [table.put(name, owner, on=ids[host]) for name, owner, host in attached]
        for name, caster, index in tricks:
            table.play(name, ids[index], by=caster)
        aim = ids[target] if isinstance(target, int) else target
        return table, ids, table.cast(spell, aim), aim

    return play


def gist(table, spell, rename=lambda each: each):
    rulings = [table.ask(question, spell) for question in ASKS]
    return [
        (
            each.verdict,
            {*map(rename, each.illegal or ())},
            [{*map(rename, o)} for o in each.options or ()],
        )
        for each in rulings
    ]


def rewritten(table, rewrite):
    other = Table(table.cards)
    other.lines = [rewrite(line) for line in table.lines]
    return other


@pytest.fixture(scope="module")
def cards(oracle):
    assert all(map(oracle.get, PERMANENTS + ATTACHMENTS + TRICKS + SPELLS))
    return oracle


@given(scenes())
def test_renumbering_ids_and_swapping_seats_changes_nothing(cards, scene):
    def rewrite(text):
        text = re.sub(r"#(\d+)", lambda match: f"#{5000 - int(match[1])}", text)
        return re.sub(r"\b(Ann|Ned)\b", lambda match: "Ned" if match[0] == "Ann" else "Ann", text)

    table, _, spell, _ = scene(cards)
    assert gist(rewritten(table, rewrite), rewrite(spell)) == gist(table, spell, rewrite)


@given(scenes(), PLAYERS)
def test_an_unrelated_vanilla_card_changes_nothing(cards, scene, owner):
    table, _, spell, _ = scene(cards)
    before = gist(table, spell)
    table.lines.insert(3, f'new card #500 "Hill Giant" owner "{owner}" in battlefield')
    after = gist(table, spell)
    assert after[1:] == before[1:]
    assert [each - {"#500"} for each in after[0][2]] == before[0][2]


@more_examples
@given(scenes())
def test_options_and_choice_agree(cards, scene):
    table, _, spell, target = scene(cards)
    options, choice = table.ask("options", spell), table.ask("choice", spell)
    assert (target in options.options[0]) == ((choice.otherwise or choice.verdict) == "legal")
    assert choice.verdict != "unknown" or options.verdict == "unknown"


@given(scenes())
def test_shroud_never_adds_an_option(cards, scene):
    table, _, spell, _ = scene(cards)
    [before] = table.ask("options", spell).options
    table.add('new emblem #500 "All creatures have shroud." owner "Ned" by ?')
    [after] = table.ask("options", spell).options
    assert set(after) <= set(before)


@more_examples
@given(scenes(), st.data())
def test_an_unknown_card_flips_a_verdict_only_to_unknown(cards, scene, data):
    table, ids, spell, _ = scene(cards)
    replaced = data.draw(st.sampled_from(ids))
    blurred = rewritten(
        table, lambda line: re.sub(f'card {replaced} "[^"]+"', f'card {replaced} "Mystery"', line)
    )
    for known, unsure in zip(gist(table, spell), gist(blurred, spell), strict=True):
        assert unsure == known or unsure[0] == "unknown"
