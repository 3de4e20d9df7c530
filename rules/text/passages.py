"""Sentences in a row, each of which may add to the earlier ones, amend them or replace them."""

import re
from dataclasses import dataclass, field

from rules.abilities.ability import Stackable
from rules.abilities.actions import Action
from rules.abilities.instructions import Do, If, Instruction, Move, Steps
from rules.abilities.outline import steps_in
from rules.abilities.terms import Not, Referent, Test, Unread, X
from rules.text import amendments, instead, modifiers, repeats, selections, sentences
from rules.text.cursor import Context, Cursor


def split(text: str) -> list[str]:
    """A quoted ability that ends with its own full stop ends the sentence too."""
    return [part for part in re.split(r"(?<=\.) (?=[A-Z~@§+{])|\n", text) if part.strip()]


def unmarked(text: str, context: Context) -> str:
    return re.sub(r"§(\d+)", lambda match: f"“{context.quotes[int(match[1])]}”", text)


def _kinds(steps: Steps) -> set[Action | type]:
    found = (each for each in steps_in(steps) if not hasattr(each, "steps"))
    return {each.action if isinstance(each, Do) else type(each) for each in found} - {If}


@dataclass(slots=True)
class Passage:
    context: Context
    steps: list[Instruction] = field(default_factory=list)
    last: int = 0  # where the last sentence's steps begin

    def add(self, sentence: str, shown: str, following: str = "") -> None:
        """`shown` is the sentence as a step should quote it."""
        context, steps = self.context, self.steps
        context.shown, context.after = shown, following
        previous = tuple(steps[self.last :])
        cursor = Cursor(sentences.lowered(sentence), context)
        if previous and (found := amendments.amended(previous, sentence, cursor)):
            steps[self.last :] = found
            return
        if previous and (found := repeats.same_again(sentence, previous, shown)):
            steps += found
            return
        if ", where X is" in sentence:
            context.x = X
        if sentence.startswith("Otherwise") and context.it is Referent.ARRIVED:
            # Nothing arrived, so "it" is what would have.
            context.it = context.that = context.doer = self._last_moved() or context.it
        given, rest = instead.if_prevented(sentence, context)
        read = sentences.read(rest, context)
        new: Steps = (If(given, tuple(read.steps)),) if given else tuple(read.steps)
        if not read.instead and (found := instead.continued(previous, new, sentence, context)):
            steps[self.last :], context.condition = found, read.stated
            return
        match steps[-1:], new:
            case [If(test, then, ())], (If(other, otherwise, ()),) if other == Not(test):
                if sentence.startswith("Otherwise"):
                    steps[-1] = If(test, then, otherwise)
                    return
        context.condition = read.stated
        if not (read.instead and self._replace(new)):
            self.last = len(steps)
            steps += (Unread("instead"),) * read.instead + new

    def _last_moved(self) -> Test | None:
        moves = (
            each for each in steps_in(tuple(self.steps[self.last :])) if isinstance(each, Move)
        )
        return next((selections.as_test(each.what) for each in moves), None)

    def set_up(self, before: str, delayed: Stackable) -> None:
        """`before` is what the sentence says ahead of its delayed trigger."""
        cursor = Cursor(sentences.lowered(before.strip(" ,")) if before else "", self.context)
        cursor.take("then")
        if cursor.take("until end of turn|this turn") and delayed.trigger:
            delayed = delayed.but(trigger=delayed.trigger.but(this_turn=True))
        test = modifiers.condition(cursor)
        if not cursor.done:
            self.add(cursor.rest, before)
        self.last = len(self.steps)
        self.steps.append(If(test, (delayed,)) if test else delayed)

    def _replace(self, new: Steps) -> bool:
        """CR 614.15: in place of the earlier steps of its kind or, with none, the last sentence."""
        steps = self.steps
        match new:
            case (If(test, then, ()), *more) if steps:
                alike = [n for n, each in enumerate(steps) if _kinds((each,)) & _kinds(then)]
                recent = [n for n in alike if n >= self.last] or alike[-1:]
                start, end = (recent[0], recent[-1] + 1) if recent else (self.last, len(steps))
                steps[start:end] = [If(test, then, tuple(steps[start:end]))]
                steps += more
                self.last = min(start, self.last)
                return True
        # What it replaces, and when, isn't known.
        unsure = If(Unread("instead"), (), tuple(steps[self.last :]))
        steps[self.last :] = [unsure]
        return False
