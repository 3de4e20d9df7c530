import codecs
import gzip
import io
import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.cards import from_scryfall
from rules.scryfall import CardFileError, read_cards
from rules.sources import CardFile, CardList, starter_pool
from tests.samples import MEANINGS, NAMESAKES, bulk_file, card, json_lines

TWO = card("Zap", "Deal — 1."), card("Jötun")


def read(data):
    return list(read_cards(io.BytesIO(data)))


@pytest.fixture(params=["file", "list"])
def source_of(request, tmp_path):
    def source_of(cards):
        (tmp_path / "cards").write_bytes(json_lines(*cards))
        if request.param == "file":
            return CardFile(tmp_path / "cards")
        return CardList(read(json_lines(*cards)))

    return source_of


@pytest.mark.parametrize("order", [list, reversed])
def test_a_name_means_the_same_card_in_any_order(source_of, order):
    source = source_of(list(order(NAMESAKES)))
    for typed, facts in MEANINGS.items():
        assert {fact: getattr(source.get(typed), fact) for fact in facts} == facts, typed


def test_a_token_is_no_card(source_of):
    assert source_of(NAMESAKES).get("Soldier") is None


def test_a_few_cards_are_not_the_whole_pool(source_of):
    source = source_of(TWO)
    assert list(source.names()) == ["Zap", "Jötun"]
    assert not source.complete


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("mark", [b"", codecs.BOM_UTF8])
@pytest.mark.parametrize(
    "data",
    [
        json_lines(*TWO),
        json_lines(*TWO).replace(b"\n", b"\r\n\r\n"),
        json_lines(*TWO).rstrip(),
        json.dumps(TWO).encode(),
        b"\n " + json.dumps(TWO, indent=2, ensure_ascii=False).encode(),
    ],
    ids=["lines", "crlf", "no last newline", "array", "indented array"],
)
def test_every_form_of_file_gives_the_same_cards(data, mark, pack):
    assert read(pack(mark + data)) == [from_scryfall(each) for each in TWO]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (bulk_file(*TWO)[:-10], "cut off"),
        (json_lines(*TWO)[:-10], "line 2 is cut off"),
        (json.dumps(TWO).encode()[:-1], "cut off or isn't JSON after item 2"),
        (json_lines(TWO[0], {"object": "ruling", "name": "Zap"}), "line 2 isn't a Scryfall card"),
        (json_lines({"name": "Ann", "age": 3}), "line 1 isn't a Scryfall card"),
        (json_lines(card("Zap", text=7)), "line 1 isn't a Scryfall card"),
        (json_lines(card("")), "line 1 isn't a Scryfall card"),
        (b"[1]", "item 1 isn't a Scryfall card"),
        (json_lines(*TWO).decode().encode("cp1252"), "isn't UTF-8"),
    ],
)
def test_a_bad_file_says_what_is_wrong(data, message):
    with pytest.raises(CardFileError, match=message):
        read(data)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("name"), inner),
)


@given(st.dictionaries(st.sampled_from([*TWO[0], "card_faces", "caveats", "power"]), JSON))
def test_an_odd_object_is_refused_or_gives_a_sound_card(fields):
    with suppress(CardFileError):
        (found,) = read(json_lines(TWO[0] | fields))
        assert CardList([found]).get(found.name) == found


def test_real_scryfall_objects(shared):
    cards = CardFile(shared / "data/cards/scryfall-objects.json")
    assert len(list(cards.names())) == 22  # and three tokens
    assert [face.colors for face in cards.get("Ice").faces] == [{"red"}, {"blue"}]
    assert cards.get("Nighteyes the Desecrator").faces[1].colors == {"black"}
    assert cards.get("Soporific Springs").faces[1].colors == set()
    assert cards.get("Dryad Arbor").faces[0].colors == {"green"}
    assert cards.get("Invasion of Zendikar").faces[0].loyalty == "3"


def test_the_whole_pool(oracle):
    assert oracle.complete
    assert len(list(oracle.names())) == 34_562
    assert oracle.get("Lightning Bolt").layout == "normal"  # it is also another card's face


def test_starter_cards_say_that_they_are_summaries():
    push = starter_pool().get("fatal push")
    assert push.summary
    assert push.faces[0].colors == {"black"}
    assert not starter_pool().complete


def test_starter_cards_have_their_real_facts(oracle):
    def facts(card):
        return card.name, [
            (f.name, f.mana_cost, f.type_line, f.colors, f.power, f.toughness, f.loyalty)
            for f in card.faces
        ]

    for name in starter_pool().names():
        assert facts(starter_pool().get(name)) == facts(oracle.get(name))


@pytest.mark.parametrize(
    ("digital", "vintage", "paper"),
    [(True, "not_legal", False), (True, "restricted", True), (False, "not_legal", True)],
)
def test_a_digital_printing_is_of_a_paper_card_only_if_paper_knows_it(digital, vintage, paper):
    fields = {"digital": digital, "legalities": {"historic": "legal", "vintage": vintage}}
    assert from_scryfall(TWO[0] | fields).paper is paper


def test_the_front_card_of_a_pack_is_no_card():
    assert [each.name for each in read(json_lines(TWO[0] | {"layout": "front_card"}, TWO[1]))] == [
        "Jötun"
    ]


@pytest.mark.parametrize("name", ["Momentary Blink", "Flicker of Fate"])
def test_a_starter_flicker_says_who_gets_it_back(name):
    assert starter_pool().get(name).faces[0].text.endswith("under its owner's control.")
