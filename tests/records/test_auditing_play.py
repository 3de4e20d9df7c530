import pytest

from benchmarks.audit import PLANTED, checks, planted
from rules.sources import starter_pool

BOARD = """
turn 3 "Ann"
new card #1 "Grizzly Bears" owner "Ned" in battlefield
new card #2 "Serra Angel" owner "Ann" in battlefield
new card #3 "Shock" owner "Ann" in hand
new card #4 "Hill Giant" owner "Ann" in hand
new card #5 "Wall of Wood" owner "Ann" in battlefield
new card #6 "Colossal Dreadmaw" owner "Ann" in battlefield
"""
SHOCK = "precombat-main / #3 cast from hand / #3 target #1 / #3 resolve / #3 damage #1 {} by #3"
SHOCK += " / #3 move stack -> graveyard by rule:resolve"
DIES = "#1 move battlefield -> graveyard by rule:sba"
GIANT = "#4 cast from hand / #4 resolve / #4 move stack -> battlefield by rule:resolve"
WARDEN = f'new card #7 "Soul Warden" owner "Ann" in battlefield / precombat-main / {GIANT}'
GAIN = """new ability #8 triggered of #7 ? controller "Ann" in stack / #8 resolve
    "Ann" life 20 -> 21 by #8 / #8 cease by rule:resolve"""
ANGEL = 'declare-attackers / #2 attack "Ned" / declare-blockers'
HIT = 'combat-damage / #2 damage "Ned" {0} by rule:combat-damage'
HIT += ' / "Ned" life 20 -> {1} by rule:combat-damage'
TRAMPLE = """declare-attackers / #6 attack "Ned" / declare-blockers / #1 block #6 / combat-damage
    #6 damage #1 {} by rule:combat-damage / #6 damage "Ned" {} by rule:combat-damage
    #1 damage #6 2 by rule:combat-damage / "Ned" life 20 -> {} by rule:combat-damage"""


def faults(lines, cards):
    found = list(checks(f"{BOARD}{lines} / end".replace(" / ", "\n"), cards))
    assert any(each.agrees is not None for each in found)
    return [each.fault for each in found if each.fault]


@pytest.mark.parametrize(
    ("fault", "faulty", "sound"),
    [
        ("missed-state-based-action", SHOCK.format(2), f"{SHOCK.format(2)} / {DIES}"),
        ("wrong-result", SHOCK.format(1), f"{SHOCK.format(2)} / {DIES}"),
        ("missed-trigger", WARDEN, f"{WARDEN} / {GAIN}"),
        ("wrong-result", f"{WARDEN} / {GAIN.replace('21', '22')}", f"{WARDEN} / {GAIN}"),
        ("wrong-time", f"upkeep / {GIANT}", f"precombat-main / {GIANT}"),
        ("illegal-attack", 'declare-attackers / #5 attack "Ned"', ANGEL),
        ("illegal-block", f"{ANGEL} / #1 block #2", ANGEL),
        ("wrong-combat-damage", f"{ANGEL} / {HIT.format(3, 17)}", f"{ANGEL} / {HIT.format(4, 16)}"),
        ("wrong-combat-damage", TRAMPLE.format(1, 5, 15), f"{TRAMPLE.format(3, 3, 17)} / {DIES}"),
    ],
)
def test_a_planted_fault_is_flagged_once_and_its_twin_is_not(oracle, fault, faulty, sound):
    assert faults(faulty, oracle) == [fault]
    assert faults(sound, oracle) == []


def test_nothing_is_a_fault_after_a_cut(oracle):
    assert faults(f"{SHOCK.format(2)} / ...", oracle) == []


def test_the_made_up_match_has_only_faults_of_targeting():
    found = list(checks(PLANTED, starter_pool()))
    assert sum(each.agrees is True for each in found) > 100
    assert {each.line for each in found if each.fault} <= {line for line, _ in planted(PLANTED)}


def test_the_published_samples_raise_no_false_alarm(shared, oracle):
    paths = (shared / "mtgr/samples").glob("*.mtgr")
    found = [(p.name, each) for p in paths for each in checks(p.read_text("utf-8"), oracle)]
    assert [(name, each.line, each.text) for name, each in found if each.fault] == []
    assert sum(each.agrees is True for _, each in found) > 50
