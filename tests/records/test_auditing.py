import pytest

from benchmarks.audit import PLANTED, cards_are_known, findings, planted
from benchmarks.records import storm
from records import auditing
from records.auditing import Fault
from rules.sources import starter_pool

BOARD = """
turn 3 "Ann"
new card #1 "Grizzly Bears" owner "Ned" in battlefield
new card #2 "Hill Giant" owner "Ned" in battlefield
new card #3 "Murder" owner "Ann" in hand
new card #4 "Swerve" owner "Ned" in hand
new card #5 "Dive Down" owner "Ned" in hand
new card #6 "Jagged Lightning" owner "Ann" in hand
"""
DIVE_DOWN = """
#5 cast from hand
#5 target #1
#5 resolve
#5 move stack -> graveyard by rule:resolve
"""


def last(lines):
    return list(findings(BOARD + lines, starter_pool()))[-1]


def flagged(cards):
    return {(each.moment.line, each.fault) for each in findings(PLANTED, cards) if each.fault}


def test_every_planted_fault_is_flagged_and_nothing_else():
    assert {fault for _, fault in planted(PLANTED)} == {
        Fault.ILLEGAL_TARGET,
        Fault.WRONGLY_RESOLVED,
        Fault.WRONGLY_FIZZLED,
    }
    assert flagged(starter_pool()) == planted(PLANTED)


def test_the_same_faults_are_flagged_with_oracle_text(oracle):
    assert flagged(oracle) == planted(PLANTED)


def test_the_published_samples_raise_no_false_alarm(shared, oracle):
    texts = (path.read_text("utf-8") for path in (shared / "mtgr/samples").glob("*.mtgr"))
    found = [each for text in texts for each in findings(text, oracle)]
    assert [each.moment.line for each in found if each.agrees is False] == []
    known = [each for each in found if cards_are_known(each, oracle)]
    assert sum(each.agrees is True for each in known) >= 0.9 * len(known) > 0


def test_a_resolution_is_seen_without_its_resolve_line():
    found = last(
        f"#3 cast from hand\n#3 target #1{DIVE_DOWN}#3 move stack -> graveyard by rule:resolve"
    )
    assert found.fault is Fault.WRONGLY_RESOLVED


def test_a_spell_that_needs_a_target_and_has_none_is_flagged():
    found = list(findings(f"{BOARD}#3 cast from hand\n#3 resolve", starter_pool()))
    assert found[0].fault is Fault.ILLEGAL_TARGET


def test_a_target_that_may_have_been_changed_is_no_fault():
    swerve = (
        "#4 cast from hand\n#4 target #3\n#4 resolve\n#4 move stack -> graveyard by rule:resolve"
    )
    found = last(f"#3 cast from hand\n#3 target #1{DIVE_DOWN}{swerve}\n#3 resolve")
    assert found.agrees is None
    assert "Swerve" in found.ruling.steps[0].text


@pytest.mark.parametrize(("between", "agrees"), [("", False), ("...\n", None)])
def test_a_cut_may_hide_why_a_spell_failed(between, agrees):
    assert last(f"#3 cast from hand\n#3 target #1\n{between}#3 fizzle").agrees is agrees


@pytest.mark.parametrize(("victim", "agrees"), [("#2", True), ("#1", None)])
def test_affecting_an_illegal_target_isnt_called_sound(victim, agrees):
    cast = "#6 cast from hand\n#6 target #1\n#6 target #2"
    assert last(f"{cast}{DIVE_DOWN}#6 resolve\n#6 damage {victim} 3 by #6").agrees is agrees


def test_an_unknown_card_gives_no_fault():
    found = last('new card #9 "No Such Card" owner "Ann" in hand\n#9 cast from hand\n#9 target #1')
    assert (found.ruling.verdict, found.agrees) == ("unknown", None)


@pytest.mark.parametrize(("left", "agrees"), [(5, True), (1, False)])
def test_a_loyalty_cost_after_the_target_shows_which_ability_it_is(oracle, left, agrees):
    """Her +1 takes a player or planeswalker, and her −X a creature."""
    record = f"""{BOARD}
    new card #7 "Chandra Nalaar" owner "Ann" in battlefield
    #7 counters "loyalty" 0 -> 4 by ?
    new ability #8 loyalty of #7 ? controller "Ann" in stack
    #8 target "Ned"
    #7 counters "loyalty" 4 -> {left} by cost:#8
    """
    assert next(findings(record, oracle)).agrees is agrees


def test_the_work_of_an_audit_is_in_step_with_its_lines(monkeypatch):
    assert all(each.agrees for each in findings(storm("Shock", 30), starter_pool()))
    monkeypatch.setattr(auditing, "_WORK_AT_FIRST", 0)
    found = [each.agrees for each in findings(storm("Shock", 60), starter_pool())]
    assert len(found) == 120
    assert set(found[:20]) == {True}
    assert set(found[-20:]) == {True, None}
