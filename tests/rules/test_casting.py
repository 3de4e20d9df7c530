"""Casting, playing and activating (CR 305, 601, 602). An answer is a cost, or the rules broken."""

import pytest

from records.requests import RequestError
from tests.rules.calls import Table


def answer(ruling):
    if ruling.verdict == "illegal":
        return " ".join(step.rule for step in ruling.deciding)
    return ruling.values.get("cost", ruling.verdict)


def table(oracle, board):
    """Names are Ann's permanents, unless they begin with "Ned> " or with one of her zones."""
    t = Table(oracle)
    for each in filter(None, board.split("; ")):
        where, _, name = each.partition("> ") if "> " in each else ("battlefield", "", each)
        owner, zone = ("Ned", "battlefield") if where == "Ned" else ("Ann", where)
        t.put(name, owner, zone)
    return t


@pytest.mark.parametrize(
    ("card", "board", "fields", "expected"),
    [
        ("Ancestral Vision", "", {}, "118.6"),
        ("Ancestral Vision", "Omniscience", {"paying": ["alternative"]}, "{0}"),
        ("Craw Wurm", "Omniscience; Ned> Trinisphere", {"paying": ["alternative"]}, "{3}"),
        ("graveyard> Craw Wurm", "Omniscience", {"paying": ["alternative"]}, "601.3 601.2b"),
        ("Blaze", "Omniscience", {"paying": ["alternative"], "x": 5}, "107.3b"),
        ("Blaze", "Omniscience", {"paying": ["alternative"]}, "{0}"),
        ("Sickening Shoal", "Hill Giant; hand> Murder", {"paying": ["alternative"], "x": 3}, "{0}"),
        ("Toxic Deluge", "Platinum Emperion", {"x": 2}, "unknown"),
        ("Toxic Deluge", "Platinum Emperion", {}, "{2}{B}"),
        ("Fireblast", "Mountain", {"paying": ["alternative"]}, "118.3"),
        ("Fireblast", "Mountain; Badlands", {"paying": ["alternative"]}, "{0}"),
        ("Mulldrifter", "Ned> Sphere of Resistance", {"paying": ["evoke"]}, "{3}{U}"),
        ("Mulldrifter", "Omniscience", {"paying": ["evoke", "alternative"]}, "118.9a"),
        ("Shock", "", {"paying": ["kicker"]}, "601.2b"),
        ("Everflowing Chalice", "", {"paying": ["kicker", "kicker"]}, "{4}"),
        ("Exalted Angel", "Ned> Gaddock Teeg; Heartless Summoning", {"paying": ["morph"]}, "{1}"),
        ("Boon Satyr", "Ned> Gaddock Teeg; Ned> Glowrider", {"paying": ["bestow"]}, "{4}{G}{G}"),
        ("Walking Ballista", "Etherium Sculptor", {"x": 2}, "{3}"),
        ("Frogmite", "Sol Ring; Ornithopter; Ned> Sphere of Resistance", {}, "{3}"),
        ("Stoke the Flames", "Grizzly Bears", {"paying": ["convoke"]}, "{2}{R}{R}"),
        ("Soul Warden", "Edgewalker; Ned> Sphere of Resistance", {}, "{1}"),
        ("Kitchen Finks", "", {}, "{1}{G/W}{G/W}"),
        ("Bone Splinters", "Ned> Hill Giant", {}, "118.3"),
        ("Spark Harvest", "Ned> Hill Giant", {}, "{3}{B}{B}"),
        ("Tormenting Voice", "", {}, "118.3"),
        ("Tormenting Voice", "hand> Forest", {}, "{1}{R}"),
        ("Toxic Deluge", "", {"x": 21}, "118.3"),
        ("Urza's Ruinous Blast", "Grizzly Bears", {}, "205.4e"),
        ("Fire // Ice", "Goblin Electromancer", {"face": "Ice"}, "{U}"),
        ("Wear // Tear", "Sol Ring; Glorious Anthem", {"paying": ["fuse"]}, "{1}{W}{R}"),
        ("Cut // Ribbons", "", {"face": "Ribbons"}, "601.3"),
        ("graveyard> Cut // Ribbons", "", {"face": "Ribbons", "x": 1}, "{1}{B}{B}"),
        ("graveyard> Cut // Ribbons", "Hill Giant", {"face": "Cut"}, "601.3"),
        ("Delver of Secrets", "", {"face": "Insectile Aberration"}, "601.3e 118.6"),
        ("graveyard> Lunarch Veteran", "", {"paying": ["disturb"]}, "{1}{W}"),
        ("Bala Ged Recovery", "", {"face": "Bala Ged Sanctuary"}, "legal"),
        ("Think Twice", "", {"paying": ["flashback"]}, "601.2b"),
        ("graveyard> Think Twice", "", {}, "601.3"),
        ("graveyard> Raven's Crime", "hand> Shock", {"paying": ["retrace"]}, "118.3"),
        ("graveyard> Raven's Crime", "hand> Swamp", {"paying": ["retrace"]}, "{B}"),
        ("graveyard> Uro, Titan of Nature's Wrath", "", {"paying": ["escape"]}, "118.3"),
        ("graveyard> Gravecrawler", "Walking Corpse", {}, "{B}"),
        ("graveyard> Gravecrawler", "Walking Corpse; Ned> Drannith Magistrate", {}, "601.3"),
        ("graveyard> Forest", "Crucible of Worlds; Ned> Grafdigger's Cage", {}, "legal"),
        ("Dryad Arbor", "Ned> Steel Golem; Steel Golem", {}, "legal"),
        ("Shock", "Ned> Dosan the Falling Leaf", {}, "{R}"),
        ("Shock", "", {"player": "Ned"}, "601.3"),
        ("Doom Blade", "Ned> Gladecover Scout", {}, "601.2c"),
        ("Pacifism", "", {}, "601.2c"),
        ("Shock", "Ned> No Such Card", {}, "unknown"),
        ("Divination", "Island; Island; Ned> Lavinia, Azorius Renegade", {}, "601.3"),
        ("Opt", "Island; Ned> Lavinia, Azorius Renegade", {}, "{U}"),
        ("Shock", "Ned> Kopala, Warden of Waves", {}, "unknown"),
        ("Divination", "Ned> Kopala, Warden of Waves", {}, "{2}{U}"),
    ],
)
def test_casting(oracle, card, board, fields, expected):
    t = table(oracle, board)
    zone, _, name = card.rpartition("> ")
    assert answer(t.ask("cast", t.put(name, "Ann", zone or "hand"), **fields)) == expected


@pytest.mark.parametrize(
    ("board", "fields", "expected"),
    [
        ("Forest", {}, "{0}"),
        ("Mutavault; Ned> Blood Moon", {"ability": 2}, "613.1f"),
        ("Sol Ring; Ned> Null Rod", {}, "602.5"),
        ("Llanowar Elves; Ned> Cursed Totem", {}, "602.5"),
        ("Llanowar Elves; Ned> Suppression Field", {}, "{0}"),
        ("Prodigal Sorcerer; Ned> Suppression Field", {}, "{2}"),
        ("Prodigal Sorcerer", {"player": "Ned"}, "602.2"),
        ("Azure Mage; Training Grounds; Training Grounds", {}, "{U}"),
        ("Dragon Engine; Training Grounds", {}, "{1}"),
        ("Bonesplitter", {}, "601.2c"),
        ("Loxodon Warhammer; Auriok Steelshaper", {}, "unknown"),
        ("Prodigal Sorcerer; Auriok Steelshaper; Leather Armor", {}, "{0}"),
        ("Loxodon Warhammer; Bureau Headmaster", {}, "{2}"),
        ("Smuggler's Copter; Ornithopter", {}, "118.3"),
        ("Smuggler's Copter; Grizzly Bears", {}, "{0}"),
        ("Springleaf Drum", {}, "118.3"),
        ("Walking Ballista", {"ability": 2}, "118.3"),
        ("Barren Moor", {"ability": 2}, "113.6 118.3"),
        ("hand> Barren Moor", {"ability": 2}, "{B}"),
        ("hand> Barren Moor; Ned> Stabilizer", {"ability": 2}, "unknown"),
        ("graveyard> Reassembling Skeleton", {}, "{1}{B}"),
        ("Reassembling Skeleton", {}, "113.6"),
        ("Mox Opal; Sol Ring", {}, "602.5"),
        ("Mox Opal; Sol Ring; Ornithopter", {}, "{0}"),
    ],
)
def test_activating(oracle, board, fields, expected):
    assert answer(table(oracle, board).ask("activate", "#1", **fields)) == expected


def test_what_has_resolved_this_turn_counts(oracle):
    t = table(oracle, "graveyard> Shock; graveyard> Forest; hand> Opt; Ned> Damping Sphere")
    t.play("Yawgmoth's Will", by="Ann")
    assert [answer(t.ask("cast", each)) for each in ("#1", "#2")] == ["{1}{R}", "legal"]
    t.play("Silence")
    assert [answer(t.ask("cast", each)) for each in ("#3", "#2")] == ["601.3", "legal"]
    t.next_turn(6, "Ned")
    assert [answer(t.ask("cast", each)) for each in ("#3", "#1")] == ["{U}", "601.3"]


def test_granted_flashback_costs_the_mana_cost(oracle):
    t = table(oracle, "graveyard> Divination; Snapcaster Mage")
    t.resolve(t.ability("#2", "#1", kind="triggered"))
    assert answer(t.ask("cast", "#1", paying=["flashback"])) == "{2}{U}"
    t.add("end")
    assert answer(t.ask("cast", "#1", paying=["flashback"])) == "117.1a"


def test_a_restriction_on_timing_beats_flash(oracle):
    t = table(oracle, "hand> Divination; Vedalken Orrery")
    t.add("end")
    assert answer(t.ask("cast", "#1")) == "{2}{U}"
    t.put("Teferi, Time Raveler")
    assert answer(t.ask("cast", "#1")) == "601.3"


def test_an_adventurer_comes_back_only_as_itself(oracle):
    t = Table(oracle)
    card = t.cast("Bonecrusher Giant // Stomp", "Ned", how='face "Stomp"')
    t.resolve(card, to="exile")
    assert answer(t.ask("cast", card)) == "{2}{R}"
    assert answer(t.ask("cast", card, face="Stomp")) == "601.3"


def test_limits_on_use_belong_to_the_object(oracle):
    t = table(oracle, "Basking Rootwalla; Jace Beleren")
    t.add('#2 counters "loyalty" 0 -> 3 by ?')
    assert answer(t.ask("activate", "#2", ability=3)) == "606.6"
    t.resolve(t.ability("#1"))
    t.resolve(t.ability("#2", kind="loyalty", text="+2: Each player draws a card."))
    assert [answer(t.ask("activate", each)) for each in ("#1", "#2")] == ["602.5b", "606.3"]
    for each in ("#1", "#2"):
        t.add(f"{each} move battlefield -> exile by ?", f"{each} move exile -> battlefield by ?")
    assert [answer(t.ask("activate", each)) for each in ("#1", "#2")] == ["{1}{G}", "{0}"]


@pytest.mark.parametrize(
    ("ask", "fields"),
    [
        ("activate", {"ability": 2}),
        ("activate", {"ability": "1"}),
        ("activate", {"player": "Nobody"}),
        ("cast", {"x": -1}),
        ("cast", {"x": 10**12}),
        ("cast", {"face": "Stomp"}),
    ],
)
def test_a_senseless_request_is_refused(oracle, ask, fields):
    with pytest.raises(RequestError):
        table(oracle, "hand> Llanowar Elves").ask(ask, "#1", **fields)
