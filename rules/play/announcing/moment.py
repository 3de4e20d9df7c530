"""Whether this is a time for it (CR 117.1). The player is taken to have priority."""

from collections.abc import Iterator

from rules.abilities.game_rules import AsThough
from rules.abilities.terms import Aspect
from rules.play.announcing.attempt import Attempt, quoted
from rules.reasons import Reason
from rules.ruling import Step
from rules.state import timing, wording
from rules.text.casting_signals import Might
from rules.truth import Truth, any_of


def priority(attempt: Attempt) -> Iterator[Step]:
    if attempt.game.position.step == "untap":
        text = "Nobody gets priority in the untap step."
        yield Step(Reason.NO_PRIORITY_IN_UNTAP, False, text, attempt.ids)


def as_a_sorcery(attempt: Attempt, reason: Reason, needs: str, unless: Truth = False) -> Step:
    """`needs` begins the sentence, as in "A land is played"."""
    player, position = attempt.player.id, attempt.game.position
    right = timing.as_a_sorcery(player, position)
    faults = []
    if timing.is_turn_of(player, position) is False:
        faults.append(f"it is {position.turn.player}'s turn")
    if position.step and position.step not in timing.MAIN_PHASES:
        faults.append(f"this is the {timing.named(position.step)}")
    if position.stack:
        faults.append(f"{attempt.game.entities[position.stack[-1]].label} is on the stack")
    text = f"{needs} only in {player}'s own main phase with the stack empty"
    text += (
        f", but {wording.listed(faults)}."
        if faults
        else ". That is so now."
        if right is True
        else "."
    )
    return Step(reason, any_of((right, unless)), text, attempt.ids)


def of_a_spell(attempt: Attempt) -> Step:
    spell, label, ids = attempt.it, attempt.label, attempt.ids
    any_time = f"{attempt.player.id} may cast it whenever they have priority."
    instant, flash = spell.has("instant", Aspect.TYPE), spell.has_keyword("flash")
    if instant is True:
        return Step(Reason.SPELL_TIMING, True, f"{label} is an instant, so {any_time}", ids)
    unusual = timing.as_a_sorcery(attempt.player.id, attempt.game.position) is not True
    if flash is True:
        return Step(Reason.FLASH, True, f"{label} has flash, so {any_time}", ids, unusual)
    unsure = [instant, flash, attempt.unread(Might.HASTEN)]
    for rule, effect, truth in attempt.under(AsThough):
        if rule.keyword == "flash" and truth is True and unusual:
            text = f"Because of {quoted(effect)}, {any_time}"
            return Step(Reason.FLASH, True, text, (*ids, effect.scope.source.id), exception=True)
        unsure.append(rule.keyword == "flash" and truth)
    needs = f"{label} isn't an instant and has no flash, so it can be cast"
    return as_a_sorcery(attempt, Reason.SPELL_TIMING, needs, any_of(unsure))
