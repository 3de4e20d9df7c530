"""Where the turn has got to (CR 500.1), as cards ask about it."""

from rules.abilities.actions import TurnStep
from rules.abilities.terms import During
from rules.game.position import Position
from rules.truth import Doubt, Truth, all_of

STEPS = (
    *("untap", "upkeep", "draw", "precombat-main", "beginning-of-combat", "declare-attackers"),
    *("declare-blockers", "combat-damage", "end-of-combat", "postcombat-main", "end", "cleanup"),
)
MAIN_PHASES = ("precombat-main", "postcombat-main")
COMBAT = STEPS[4:9]
_SPANS = {
    TurnStep.UNTAP: ("untap",),
    TurnStep.UPKEEP: ("upkeep",),
    TurnStep.DRAW: ("draw",),
    TurnStep.MAIN: MAIN_PHASES,
    TurnStep.FIRST_MAIN: ("precombat-main",),
    TurnStep.SECOND_MAIN: ("postcombat-main",),
    TurnStep.POSTCOMBAT_MAIN: ("postcombat-main",),
    TurnStep.COMBAT: COMBAT,
    TurnStep.ATTACKERS: ("declare-attackers",),
    TurnStep.BLOCKERS: ("declare-blockers",),
    TurnStep.COMBAT_DAMAGE: ("combat-damage",),
    TurnStep.END_OF_COMBAT: ("end-of-combat",),
    TurnStep.END: ("end",),
    TurnStep.CLEANUP: ("cleanup",),
}
NO_STEP = Doubt("The record doesn't show which step it is.")
NO_TURN = Doubt("The record doesn't show whose turn it is.")


def named(step: str) -> str:
    """The record's word for a step, as a judge would say it."""
    return step.replace("-", " ") + (" phase" if step in MAIN_PHASES else " step")


def during(test: During, position: Position) -> Truth:
    step, span = position.step, _SPANS[test.step]
    if step is None:
        return NO_STEP
    if not test.before:
        return step in span
    early = [STEPS.index(each) < STEPS.index(span[0]) for _, each in position.steps]
    if early[-1] and not all(early):  # CR 506.7c, d
        return Doubt("The engine doesn't work out which of this turn's combats is meant.")
    attacked = any(obj.last_attacked > position.turn.began for obj in position.objects.values())
    if step == "end-of-combat" and test.step is TurnStep.BLOCKERS and not attacked:  # CR 506.7f
        return Doubt("The declare blockers step may have been skipped.")
    return early[-1]


def is_turn_of(player: str | None, position: Position) -> Truth:
    return NO_TURN if None in (player, position.turn.player) else position.turn.player == player


def as_a_sorcery(player: str | None, position: Position) -> Truth:
    """CR 307.5: in their own main phase, with the stack empty."""
    main = during(During(TurnStep.MAIN), position)
    return all_of((is_turn_of(player, position), main, not position.stack))
