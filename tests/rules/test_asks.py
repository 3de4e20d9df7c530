"""Changing targets, staying attached, and the shape of replies."""

import pytest

from records import judge
from rules.reasons import Reason


@pytest.fixture
def two_targets(table):
    creatures = [
        table.put(name) for name in ("Grizzly Bears", "Llanowar Elves", "Serra Angel", "Craw Wurm")
    ]
    return table.cast("Symbiosis", *creatures[:2]), creatures


@pytest.mark.parametrize(
    ("how", "legal_numbers_changed"),
    [
        ("change-the-targets", {2}),
        ("change-a-target", {1}),
        ("change-any-targets", {0, 1, 2}),
        ("choose-new-targets", {0, 1, 2}),
    ],
)
def test_how_many_targets_each_wording_changes(table, two_targets, how, legal_numbers_changed):
    spell, (a, b, c, d) = two_targets
    finals = {0: [a, b], 1: [c, b], 2: [c, d]}
    legal = {
        n for n, to in finals.items() if table.verdict("change", spell, how=how, to=to) == "legal"
    }
    assert legal == legal_numbers_changed


def test_targets_stay_when_no_legal_change_exists(table):
    bears = table.put("Grizzly Bears")
    table.put("Gladecover Scout")
    murder = table.cast("Murder", bears)
    assert table.verdict("change", murder, how="change-the-targets", to=[bears]) == "legal"


def test_an_illegal_target_may_be_kept_but_not_newly_chosen(table, two_targets):
    spell, (a, b, c, _) = two_targets
    table.play("Ranger's Guile", a)
    assert table.verdict("change", spell, how="choose-new-targets", to=[a, c]) == "legal"
    assert table.verdict("change", spell, how="choose-new-targets", to=[b, a]) == "illegal"
    assert table.verdict("change", spell, how="choose-new-targets", to=[c]) == "illegal"


def test_a_change_may_not_spoil_a_kept_target(table):
    card = table.put("Shock", zone="graveyard")
    journey = table.cast("Memory's Journey", "Ned", card)
    ruling = table.ask("change", journey, how="choose-new-targets", to=["Ann", card])
    assert ruling.verdict == "illegal"
    assert Reason.KEPT_TARGET in [step.code for step in ruling.deciding]


def test_a_division_is_fixed(table):
    bears = table.put("Grizzly Bears")
    spell = table.cast("Arc Lightning", ("Ned", 2), ("Ann", 1))
    change = {"how": "choose-new-targets", "to": [bears, "Ann"]}
    assert table.verdict("change", spell, **change, amounts=[2, 1]) == "legal"
    assert table.verdict("change", spell, **change, amounts=[3, 0]) == "illegal"


def test_a_copy_may_keep_a_target_that_has_become_illegal(table):
    bears = table.put("Grizzly Bears")
    shock = table.cast("Shock", bears)
    table.play("Ranger's Guile", bears)
    table.add(f'new copy #50 of {shock} "Shock" "Shock" owner "Ann" in stack by ?')
    assert (table.verdict("choice", "#50"), table.verdict("resolution", "#50")) == (
        "legal",
        "fizzles",
    )


def test_equipment_falls_off_what_stops_being_a_creature(table):
    bears = table.put("Grizzly Bears")
    sword, pacifism = table.put("Bonesplitter", on=bears), table.put("Pacifism", on=bears)
    song = table.put("Song of the Dryads", on=bears)
    verdicts = [table.verdict("attachment", each) for each in (sword, pacifism, song)]
    assert verdicts == ["falls-off", "falls-off", "stays"]


def test_an_aura_falls_off_a_flickered_creature(table):
    bears = table.put("Grizzly Bears")
    aura = table.put("Pacifism", on=bears)
    table.add(f"{bears} move battlefield -> exile by ?", f"{bears} move exile -> battlefield by ?")
    assert table.verdict("attachment", aura) == "falls-off"


def test_a_curse_stays_through_hexproof_but_not_protection(table):
    curse = table.play("Curse of the Pierced Heart", "Ned", by="Ann", to="battlefield")
    table.put("Leyline of Sanctity")
    assert table.verdict("attachment", curse) == "stays"
    table.play("Teferi's Protection", to="exile")
    assert table.verdict("attachment", curse) == "falls-off"


def test_an_aura_that_rewrites_its_enchant_ability_is_not_ruled_off(table):
    aura = table.put("Animate Dead", on=table.put("Grizzly Bears"))
    assert table.verdict("attachment", aura) == "unknown"


def test_only_the_newest_role_stays(table):
    bears = table.put("Grizzly Bears")
    roles = [table.token(name) for name in ("Monster Role", "Wicked Role")]
    table.add(*(f"{role} attach {bears} by ?" for role in roles))
    assert [table.verdict("attachment", role) for role in roles] == ["falls-off", "stays"]


def test_every_failing_reason_is_reported_and_names_its_origin(table):
    zombies = table.put("Scathe Zombies")
    table.put("Lightning Greaves", on=zombies)
    ruling = table.ask("choice", table.cast("Doom Blade", zombies))
    assert [step.text for step in ruling.deciding] == [
        "Scathe Zombies doesn't fit “target nonblack creature”: it is black.",
        "Scathe Zombies has shroud (from Lightning Greaves), so no spell or ability can target it.",
    ]


RECORD = """
new card #1 "Grizzly Bears" owner "Ned" in battlefield
new card #2 "Shock" owner "Ann" in hand
#2 "Shock" cast from hand
#2 "Shock" target #1 "Grizzly Bears"
"""


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"ask": "resolutoin"}, "Did you mean `resolution`?"),
        ({"object": "Shock"}, "an id such as"),
        ({"object": "#9"}, "#9 isn't an object"),
        ({"object": "#1"}, "isn't on the stack"),
        ({"record": 7}, "needs `record`"),
        ({"record": RECORD + "#2 sizzle"}, "Line 6"),
        ({"ask": "change", "how": "choose-new-targets"}, "`to` is a list"),
        ({"ask": "change", "how": "choose-new-targets", "to": ["Bob"]}, "names Bob"),
        ({"ask": "change", "how": "choose-new-targets", "to": ["Ned"] * 999}, "at most 250"),
    ],
)
def test_a_request_that_cannot_be_read_gets_its_cause(fields, message):
    reply = judge({"record": RECORD, "ask": "resolution", "object": "#2"} | fields)
    assert list(reply) == ["error"]
    assert message in reply["error"]


def test_a_misspelt_card_is_unknown_with_advice():
    reply = judge({"record": RECORD.replace("Grizzly", "Grizly"), "ask": "choice", "object": "#2"})
    assert (reply["verdict"], reply["otherwise"]) == ("unknown", "legal")
    assert any('Did you mean "Grizzly Bears"?' in step["text"] for step in reply["steps"])
