"""What an activated ability says about activating it (CR 602.1b)."""

from typing import Any

from rules.abilities.actions import TurnStep
from rules.abilities.game_rules import CostChange, RuleEffect
from rules.abilities.instructions import If
from rules.abilities.terms import (
    ANYTHING,
    Bearing,
    During,
    Referent,
    Status,
    Test,
    Unread,
    every,
    exists,
)
from rules.text import conditions, passages, sentences
from rules.text.cursor import Context, whole

_ANYONE = "Any player may activate this ability"


def _labelled(label: str) -> Test:
    """Keywords that stand before an ability (CR 702.57b, 702.142a, 702.177a, 702.193a)."""
    once_a_turn = conditions.ONCE_EACH_TURN
    return {
        "Boast": every(exists(every(Referent.SELF, Status.ATTACKED)), once_a_turn),
        "Exhaust": conditions.ONCE,
        "Forecast": every(conditions.YOUR_TURN, During(TurnStep.UPKEEP), once_a_turn),
        "Power-up": Unread(label, frozenset({Bearing.CASTING})),
    }.get(label, ANYTHING)


def _only(words: str, context: Context) -> Test:
    found = whole(conditions.only, words, context)
    return found or Unread(words.strip(" ."), frozenset({Bearing.CASTING}))


def _cost_change(sentence: str, context: Context) -> tuple[Test, CostChange] | None:
    steps = sentences.command(sentence, context)
    match steps:
        case (If(test, (RuleEffect(CostChange() as change),), ()),):
            return test, change
        case (RuleEffect(CostChange() as change),):
            return ANYTHING, change
    return None


def terms_apart(text: str, label: str, context: Context) -> tuple[str, dict[str, Any]]:
    """The effect's words, and the fields of `Stackable` that the others fill."""
    effect, only_if, changes, anyone = [], [_labelled(label)], [], False
    for sentence in passages.split(text):
        if sentence.startswith("Activate "):
            words = sentence.removeprefix("Activate").removeprefix(" this ability")
            only_if.append(_only(words, Context()))
        elif sentence.startswith(_ANYONE):
            anyone = True
            if rest := sentence.removeprefix(_ANYONE).removeprefix(" but").strip(" ."):
                only_if.append(_only(rest, Context()))
        elif sentence.startswith("This ability costs") and (
            change := _cost_change(sentence, Context())
        ):
            changes.append(change)
        else:
            effect.append(sentence)
    terms = {"only_if": every(*only_if), "cost_changes": tuple(changes), "anyone": anyone}
    return " ".join(effect), terms
