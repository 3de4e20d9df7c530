"""The lasting effects of a resolution that the engine played, each as its own line states it.

Which of them began, when, and what their pronouns meant are then known, and needn't be inferred.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from rules.abilities.ability import Stackable
from rules.abilities.actions import Action
from rules.abilities.binding import bound
from rules.abilities.continuous import Effect, Gain, Until
from rules.abilities.game_rules import RuleEffect
from rules.abilities.instructions import Designate, Do, Instruction
from rules.abilities.outline import steps_in
from rules.abilities.terms import ANYTHING, IsTarget, Referent, ThatMuch, These, ThisWay
from rules.abilities.value import parts
from rules.game.events import Begin, Meaning
from rules.game.position import GameObject, Resolution
from rules.state.plans import Plan
from rules.state.scope import Scope

if TYPE_CHECKING:
    from rules.state.game import Game

OPTION = "option"  # which of the abilities that it offers
# The keyword actions that are nothing but a lasting effect.
LASTING_ACTIONS = {
    Action.REGENERATE: Until.END_OF_TURN,  # CR 701.19a
    Action.GOAD: Until.YOUR_NEXT_TURN,  # CR 701.15a
    Action.DETAIN: Until.YOUR_NEXT_TURN,  # CR 701.35a
    Action.TAKE_EXTRA_TURN: Until.FOREVER,  # CR 500.7; the turns since then show if it is used
    Action.SKIP_TURN: Until.FOREVER,
    Action.ADD_COMBAT: Until.END_OF_TURN,  # CR 500.8
    Action.ADD_MAIN_PHASE: Until.END_OF_TURN,
}
PRONOUNS = (Referent.CHOSEN, Referent.ARRIVED, Referent.THE_REST, Referent.EACH, Referent.ACTOR)


class Begun(NamedTuple):
    step: Instruction
    scope: Scope  # as the game then stood
    time: int
    ability: Stackable


def lasting_steps(plan: Plan) -> list[Instruction]:
    steps = (step for part in (plan.ability.main, *plan.modes) for step in steps_in(part.steps))
    return [
        step
        for step in steps
        if isinstance(step, Effect | RuleEffect | Designate)
        or (isinstance(step, Do) and step.action in LASTING_ACTIONS)
    ]


def pronouns(step: Instruction) -> Iterator[tuple[str, object]]:
    """Those in it, each with the word that stands for it in a record."""
    for part in parts(step):
        match part:
            case IsTarget(index) if index < 26:
                yield f"target-{chr(ord('a') + index)}", part
            case ThisWay(action):
                yield f"{_word(action.name)}-this-way", part
            case ThatMuch(action):
                yield f"that-much-{_word(action.name)}" if action else "that-much", part
            case Referent() if part in PRONOUNS:
                yield _word(part.name), part


def _word(name: str) -> str:
    return name.lower().replace("_", "-")


def begun(resolution: Resolution, obj: GameObject, game: Game) -> Iterator[Begun]:
    """`obj` is the spell or ability as last seen."""
    from rules.state.targeting.rechecking import as_chosen  # it is built on the layers

    if not obj.begun:
        return
    before = game.earlier(resolution.before)
    reading = as_chosen(before, before.entities[obj.id])[0]
    steps, first = lasting_steps(reading.plan), reading.scope
    for entry in obj.begun:
        event, then = entry.event, game.earlier(entry.before)
        if not isinstance(event, Begin) or not 0 < event.step <= len(steps):
            continue
        later = entry.before.objects[obj.id].choices[len(reading.actor.obj.choices) :]
        scope = replace(
            first,
            game=then,
            source=then.last_known(first.source.ref) or first.source,
            choices=(*first.choices, *later),
            chosen={
                index: tuple(then.last_known(it.ref) or it for it in group)
                for index, group in first.chosen.items()
            },
            resolved=resolution.time,
        )
        step = _closed(steps[event.step - 1], dict(event.meant), scope)
        yield Begun(step, scope, entry.time, reading.plan.ability)


def _closed(step: Instruction, stated: Mapping[str, Meaning], scope: Scope) -> Instruction:
    meant: dict[object, object] = {}
    for word, term in pronouns(step):
        meaning = stated.get(word)
        if isinstance(meaning, int) and isinstance(term, ThatMuch):
            meant[term] = meaning
        elif isinstance(meaning, tuple) and isinstance(term, IsTarget):
            found = tuple(filter(None, map(scope.game.last_known, meaning)))
            scope.chosen = {**scope.chosen, term.index: found}
        elif isinstance(meaning, tuple) and not isinstance(term, ThatMuch):
            meant[term] = These(meaning)
        elif term == ThisWay(Action.DESTROY):  # it is said of what comes next
            meant[term] = ANYTHING
    option = stated.get(OPTION)
    for part in parts(step) if isinstance(option, int) else ():
        if isinstance(part, Gain) and part.one_of and isinstance(option, int):
            meant[part] = Gain(part.abilities[option - 1 : option])
    return bound(step, meant)
