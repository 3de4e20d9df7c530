"""Walks through instructions that hold other instructions."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from rules.abilities.continuous import Blur, Effect, ModifyPT
from rules.abilities.game_rules import Enters, Prevent, Replace, RuleEffect
from rules.abilities.instructions import Either, If, Instruction, Later, May, Repeat, Steps, Unless
from rules.abilities.terms import ANYTHING, Aspect, Circumstance, Count, Not, Referent, Test, every
from rules.abilities.value import swapped


def branches(step: Instruction) -> list[tuple[Steps, Test]]:
    """The instructions inside one, each lot with what must be so for it to be followed."""
    match step:
        case If(condition, then, otherwise):
            return [(then, condition), (otherwise, Not(condition))]
        case Either(_, options):
            return [(each, Circumstance.DID) for each in options]
        case Unless(_, payment, steps):
            return [(payment, Circumstance.DID), (steps, Circumstance.DID)]
        case May() | Repeat() | Later():
            return [(step.steps, Circumstance.DID)]
        case RuleEffect(Enters(steps=steps) | Replace(steps=steps) | Prevent(then=steps)):
            return [(steps, Circumstance.DID)]
    return []


def steps_in(steps: Steps) -> Iterator[Instruction]:
    """Each instruction, and then those inside it. Granted abilities are left closed."""
    for step in steps:
        yield step
        for inner, _ in branches(step):
            yield from steps_in(inner)


def effects_in(steps: Steps, given: Test = ANYTHING) -> Iterator[Effect]:
    """The effects on objects that following them may make, each with all that it depends on."""
    for step in steps:
        if isinstance(step, Effect):
            yield step if given is ANYTHING else step.but(condition=every(given, step.condition))
        for inner, condition in branches(step):
            found = effects_in(inner, every(given, condition))
            yield from (_repeated(e, step) for e in found) if isinstance(step, Repeat) else found


def _repeated(effect: Effect, repeat: Repeat) -> Effect:
    """On anything that it is repeated for, and any number of times."""
    if isinstance(repeat.times, Count):
        effect = effect.but(subject=swapped(effect.subject, Referent.EACH, repeat.times.test))
    blur = Blur(Aspect.PT, effect.words)
    return effect.but(changes=tuple(blur if isinstance(c, ModifyPT) else c for c in effect.changes))


def revised(steps: Steps, revise: Callable[[Instruction], Instruction]) -> Steps:
    """With a change made to each instruction that is followed now, however conditionally."""

    def one(step: Instruction) -> Instruction:
        match step:
            case If(condition, then, otherwise):
                step = If(condition, revised(then, revise), revised(otherwise, revise))
            case Either(who, options):
                step = Either(who, tuple(revised(each, revise) for each in options))
            case May() | Repeat() | Unless():
                step = step.but(steps=revised(step.steps, revise))
        return revise(step)

    return tuple(map(one, steps))
