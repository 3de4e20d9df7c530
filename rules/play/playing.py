"""A game being played forward, with the answers that its players have given."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from functools import cached_property
from math import inf
from typing import TypeVar

from rules.cards import CardSource
from rules.game.applying import apply
from rules.game.events import Event
from rules.game.position import Position
from rules.play.interference import InForce, Proposal, in_force, interference
from rules.play.outcome import Answer, Decision, Outcome, StopError, Unplayed, unplayed
from rules.state.budget import TOO_MUCH
from rules.state.game import Game, History
from rules.truth import Doubt, Truth

A = TypeVar("A", bound=Answer)


class Play:
    """`by_hand`: someone else vouches for what happens, so no doubt or effect stops it."""

    def __init__(
        self,
        position: Position,
        cards: CardSource,
        answers: Sequence[Answer] = (),
        first_id: int | None = None,
        by_hand: bool = False,
    ) -> None:
        self.position, self.cards, self.by_hand = position, cards, by_hand
        self.answers = tuple(answers)
        self.next_id = first_id
        self.history = History()
        self.horizon = inf  # effects that begin at this time or later aren't in force yet
        self.made: tuple[InForce, ...] = ()  # by what is resolving
        self.events: tuple[Event, ...] = ()
        self.notes: tuple[str, ...] = ()

    def run(self, rule: Callable[[Play], object]) -> Outcome:
        stop: Decision | Unplayed | None = Unplayed(TOO_MUCH.text)
        with self.history.budget.task():
            try:
                rule(self)
                stop = None
            except StopError as error:
                stop = error.why
        return Outcome(self.events, self.position, self.notes, stop)

    # The game as it stands.

    @cached_property
    def game(self) -> Game:
        return Game(self.position, self.cards, self.history, self.horizon)

    @cached_property
    def in_force(self) -> tuple[InForce, ...]:
        return tuple(in_force(self.game))

    def look_again(self) -> None:
        for name in ("game", "in_force"):
            vars(self).pop(name, None)

    def supposing(self, *events: Event) -> Play:
        """A game that goes its own way from here, and leaves this one as it is."""
        other = copy(self)
        other.history = History(budget=self.history.budget)  # which knows a moment by its time
        other.look_again()
        other.happen(events)
        return other

    # What stops play.

    def sure(self, truth: Truth) -> bool:
        if not isinstance(truth, Doubt):
            return truth
        if self.by_hand:
            return truth.otherwise
        raise unplayed(truth.text)

    def propose(self, proposal: Proposal) -> None:
        """Go on only if no effect could replace, prevent or forbid it (CR 101.2, 614, 615)."""
        if not self.by_hand:
            doubt = interference(proposal, (*self.made, *self.in_force), self.game)
            self.sure(True if doubt is None else doubt)

    def decide(self, player: str, text: str, options: Sequence[A]) -> A:
        """The player's next answer. With only one option, none is taken."""
        if len(options) == 1:
            return options[0]
        if not self.answers:
            raise StopError(Decision(player, text, tuple(options)))
        answer, self.answers = self.answers[0], self.answers[1:]
        for option in options:
            if option == answer and type(option) is type(answer):
                return option
        raise unplayed(f"{text} The answer {answer!r} isn't one of the options.")

    # What happens.

    def happen(self, events: Iterable[Event]) -> bool:
        """They are all worked out before the first is applied, as they happen at once."""
        notes = self.notes
        try:
            together = tuple(events)
        except StopError:
            self.notes = notes
            raise
        if together:
            self.events += together
            self.position = apply(self.position, *together)
            self.look_again()
        return bool(together)

    def note(self, text: str) -> None:
        self.notes += (text,)

    def new_id(self) -> str:
        if self.next_id is None:
            ids = (*self.position.objects, *(ref.id for ref in self.position.endings))
            self.next_id = max((int(id_.lstrip("#h")) for id_ in ids), default=0) + 1
        self.next_id += 1
        return f"#{self.next_id - 1}"
