"""Laws that hold for any play, tried on boards of real cards."""

import json
import re

from hypothesis import given, settings
from hypothesis import strategies as st

from records import judge
from tests.rules.calls import Table

PERMANENTS = [
    *("Grizzly Bears", "Serra Angel", "Kitchen Finks", "Blood Artist", "Soul Warden", "Tarmogoyf"),
    *("Glorious Anthem", "Rest in Peace", "Furnace of Rath", "Hardened Scales", "Doomed Traveler"),
    *(
        "Darksteel Myr",
        "Young Pyromancer",
        "Elvish Archdruid",
        "Phyrexian Arena",
        "Wurmcoil Engine",
    ),
]
AIMED = [
    *("Lightning Helix", "Murder", "Giant Growth", "Cloudshift", "Act of Treason", "Pongify"),
    *("Battlegrowth", "Swords to Plowshares", "Time Ebb", "Turn to Frog", "Heat Shimmer", "Rancor"),
]
UNAIMED = ["Pyroclasm", "Divination", "Raise the Alarm", "Innocent Blood", "Flametongue Kavu"]
PLAYERS = st.sampled_from(["Ann", "Ned"])
few = settings(max_examples=max(12, settings().max_examples // 10))


@st.composite
def scenes(draw):
    """A function that writes a record with spells on the stack."""
    permanents = draw(st.lists(st.tuples(st.sampled_from(PERMANENTS), PLAYERS), max_size=5))
    spell = st.tuples(st.sampled_from(AIMED + UNAIMED), PLAYERS, st.integers(0, 9))
    spells = draw(st.lists(spell, min_size=1, max_size=3))

    def record(cards):
        table = Table(cards)
        ids = [table.put(*each) for each in (("Hill Giant", "Ned"), *permanents)]
        for name, caster, index in spells:
            table.cast(name, *[ids[index % len(ids)]][: name in AIMED], by=caster)
        return "".join(f"{line}\n" for line in table.lines)

    return record


def outcome(record, cards, until="empty-stack"):
    """Every player takes the first answer on offer."""
    decisions = []
    while True:
        request = {"record": record, "ask": "outcome", "until": until, "decisions": decisions}
        reply = judge(request, cards)
        if reply["verdict"] != "decision":
            assert reply["verdict"] in ("played", "unknown"), reply["steps"][-1]
            return reply
        decision = reply["decision"]
        listed = decision["kind"] in ("pick", "order")
        options = decision["options"]
        decisions.append(options[: decision["most"]] if listed else options[0])


@few
@given(scenes(), st.sampled_from(["resolved", "empty-stack", "end", "upkeep"]))
def test_the_lines_replay_to_the_position(oracle, scene, until):
    record = scene(oracle)
    reply = outcome(record, oracle, until)
    if reply["verdict"] == "played":
        again = outcome(record + reply["lines"], oracle, "priority")
        assert (again["position"], again["lines"]) == (reply["position"], "")


@few
@given(scenes())
def test_small_steps_equal_one_large_step(oracle, scene):
    record = scene(oracle)
    whole, reply = outcome(record, oracle), outcome(record, oracle, "priority")
    while reply["verdict"] == "played" and reply["position"]["stack"]:
        if any(each["lost"] for each in reply["position"]["players"].values()):
            break
        record += reply["lines"]
        reply = outcome(record, oracle, "resolved")
    assert (reply["verdict"], reply["position"]) == (whole["verdict"], whole["position"])


@few
@given(scenes())
def test_an_unrelated_vanilla_card_changes_nothing(oracle, scene):
    record = scene(oracle)
    bystander = 'new card #4000 "Wastes" owner "Ned" in battlefield\n'
    plain, crowded = outcome(record, oracle), outcome(bystander + record, oracle)
    del crowded["position"]["objects"]["#4000"]
    assert [crowded[k] for k in ("verdict", "position")] == [
        plain[k] for k in ("verdict", "position")
    ]


@few
@given(scenes())
def test_swapping_seats_changes_nothing(oracle, scene):
    record = scene(oracle)
    ned_first = 'new hidden #4000 owner "Ned" in exile\n' + record
    ann_first = 'new hidden #4000 owner "Ann" in exile\n' + record

    def swapped(text):
        return re.sub(r"Ann\b|Ned\b", lambda name: "Ned" if name[0] == "Ann" else "Ann", text)

    first, second = outcome(ann_first, oracle), outcome(swapped(ann_first), oracle)
    assert json.loads(swapped(json.dumps(second["position"]))) == first["position"]
    assert outcome(ned_first, oracle)["verdict"] == first["verdict"] == second["verdict"]
