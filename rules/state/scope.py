"""The point of view from which a text is read: who "you" are, and what was chosen (CR 109.5)."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from rules.abilities.terms import Test
from rules.game.position import Choice, Ref
from rules.state.entity import Entity
from rules.text.plain import readable
from rules.truth import Doubt, Truth

if TYPE_CHECKING:
    from rules.state.game import Game
    from rules.state.occurrences import Occurrence


@dataclass(slots=True)
class Scope:
    game: Game
    source: Entity  # what ~ stands for, as last known
    you: str | None
    choices: tuple[Choice, ...] = ()
    selves: tuple[Ref, ...] = ()  # other lives of the source that still count as ~ (CR 400.7e)
    time: int = 0  # when the spell or ability was put on the stack
    resolved: int = 0  # when it began to resolve, if it has
    chosen: Mapping[int, tuple[Entity, ...]] = field(default_factory=dict)  # targets, by instance
    described: Mapping[int, Test] = field(default_factory=dict)  # stands in for targets not chosen
    arrived: frozenset[Ref] = frozenset()
    affected: tuple[tuple[Entity, Truth], ...] = ()  # by an exchange, as they were then
    defending: str | None = None  # the defending player, for one part of a declaration
    each: Entity | None = None
    bearer: Entity | None = None
    event: tuple[Occurrence, ...] | None = None  # that it triggers on or replaces, if in hand
    recheck: bool = False  # its targets were chosen earlier
    origin: str | None = None  # how to name what gave an ability, if not by the source

    @classmethod
    def of(cls, entity: Entity, game: Game) -> Scope:
        """For an object's own static abilities."""
        return cls(game, entity, entity.controller, entity.obj.choices)

    def values(self, kind: str) -> list[str | int | Ref | None]:
        return [choice.value for choice in self.choices if choice.kind == kind]

    def unread(self, words: str) -> Doubt:
        return Doubt(lambda: f"The engine can't read “{readable(words)}” on {self.source.label}.")

    def unrecorded(self, what: str) -> Doubt:
        return Doubt(lambda: f"For {self.source.label}, the record doesn't show {readable(what)}.")
