"""A game being played forward, with the answers that its players have given."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from functools import cached_property
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from rules.abilities.instructions import Steps
from rules.cards import CardSource
from rules.game.applying import apply_to
from rules.game.events import Begin, Cause, CreateAbility, Event, Follow
from rules.game.position import Position, Ref
from rules.game.table import Table
from rules.play.deciding import Answers
from rules.play.outcome import Answer, Outcome, Stop, StopError, Unplayed, unplayed
from rules.reasons import Reason
from rules.ruling import Fact, Step
from rules.state.budget import TOO_MUCH
from rules.state.game import Game, History
from rules.state.scope import Scope
from rules.truth import Doubt, Truth

if TYPE_CHECKING:
    from rules.play.selecting import Following


class Batch(NamedTuple):
    """Events that happened at once."""

    before: Position
    events: tuple[Event, ...]
    after: Position


class Play:
    """`by_hand`: someone else vouches for what happens, so no doubt or effect stops it."""

    def __init__(
        self,
        position: Position,
        cards: CardSource,
        answers: Sequence[Answer] = (),
        by_hand: bool = False,
        history: History | None = None,
    ) -> None:
        self.position, self.cards, self.by_hand = position, cards, by_hand
        self.ask = Answers(answers)
        self.next_id: int | None = None
        self.history = history or History()
        self.returned: int | None = None  # until when CR 610.3 has been seen to
        self._supposed: Play | None = None
        self.batches: list[Batch] = []
        self.steps: list[Step] = []
        self.facts: Mapping[str, Fact] = {}  # found on the way, for an answer to claim
        self.start = position
        self.checked: int | None = None  # when state-based actions last were
        self.deathtouched = frozenset[Ref]()  # since then (CR 704.5h)
        self.replaced = frozenset[tuple[object, ...]]()  # the effects that led to this (CR 614.5)
        self.nesting = 0  # how many of their instructions are being followed
        self.watched = 0  # what nearly triggered up to this time has been told

    @classmethod
    def of(cls, game: Game, answers: Sequence[Answer] = ()) -> Play:
        """From a game that is already worked out, which it leaves as it is."""
        play = cls(game.position, game.cards, answers, history=game.history.branch())
        play.history.games[game.position.time, inf] = game
        return play

    def run(self, rule: Callable[[Play], object]) -> Outcome:
        stop: Stop | None = Unplayed(TOO_MUCH.text)
        with self.history.budget.task():
            try:
                rule(self)
                stop = None
            except StopError as error:
                stop = error.why
        # What is finished by hand can't list its effects, so they are left to be inferred.
        unfinished = self.position.stack
        events = (
            e for e in self.events if not (isinstance(e, Follow | Begin) and e.id in unfinished)
        )
        return Outcome(tuple(events), self.position, tuple(self.steps), stop)

    # The game as it stands.

    @cached_property
    def game(self) -> Game:
        return self.at(self.position)

    def at(self, position: Position) -> Game:
        """The game at any moment that it has been through."""
        return self.history.game(position, self.cards)

    @cached_property
    def _table(self) -> Table:
        return Table(self.position)

    @property
    def events(self) -> tuple[Event, ...]:
        return tuple(event for batch in self.batches for event in batch.events)

    @property
    def over(self) -> bool:
        """CR 104.2a, 104.4a."""
        return sum(not player.left for player in self.position.players) <= 1

    def look_again(self) -> None:
        vars(self).pop("game", None)

    def supposing(self, *events: Event) -> Play:
        """A game that goes its own way from here, and leaves this one as it is."""
        other = copy(self)
        vars(other).pop("_table", None)
        other._supposed = None
        other.history, other.ask = self.history.branch(), copy(self.ask)
        other.batches, other.steps = [*self.batches], []
        other.happen(events)
        self._supposed = other if events else None
        return other

    def sure(self, truth: Truth) -> bool:
        if not isinstance(truth, Doubt):
            return truth
        if self.by_hand:
            return truth.otherwise
        raise unplayed(truth.text)

    # What happens.

    def happen(self, events: Iterable[Event]) -> bool:
        """They are all worked out before the first is applied, as they happen at once."""
        said, happened = len(self.steps), len(self.batches)
        try:
            together = tuple(events)
        except StopError:
            if len(self.batches) == happened:
                del self.steps[said:]
            raise
        if together:
            before, self.position = self.position, apply_to(self._table, *together)
            self.batches.append(Batch(before, together, self.position))
            self.look_again()
            self._keep_what_was_supposed(before, together)
        return bool(together)

    def _keep_what_was_supposed(self, before: Position, events: tuple[Event, ...]) -> None:
        """A permanent mostly enters just as it was supposed to, so that game is worked out."""
        other, self._supposed = self._supposed, None
        last = other.batches[-1] if other and "game" in vars(other) else None
        if other and last and last.before is before and last.events == events:
            other.game.history = self.history
            self.history.games[self.position.time, inf] = other.game

    def say(
        self, reason: Reason, text: str | Callable[[], str], *ids: str, deciding: bool = False
    ) -> None:
        self.steps.append(Step(reason, None, text, ids, deciding))

    def follow(
        self, steps: Steps, scope: Scope, cause: Cause, meant: Mapping[object, object] | None = None
    ) -> bool:
        """Instructions that no spell or ability on the stack gives. Whether the last was done."""
        return self.go_on(steps, self.following(scope, cause, meant))

    def following(
        self, scope: Scope, cause: Cause, meant: Mapping[object, object] | None = None
    ) -> Following:
        from rules.play.selecting import Following  # which is built on this module

        return Following(self, scope, cause, {**(meant or {})})

    def go_on(self, steps: Steps, now: Following) -> bool:
        from rules.play import instructions  # likewise

        instructions.follow(steps, now)
        return now.did

    def new_id(self) -> str:
        if self.next_id is None:
            position = self.position
            mana = (x.event.id for x in position.log if isinstance(x.event, CreateAbility))
            ids = (*position.objects, *(ref.id for ref in position.endings), *mana)
            self.next_id = max((int(id_.lstrip("#h")) for id_ in ids), default=0) + 1
        self.next_id += 1
        return f"#{self.next_id - 1}"
