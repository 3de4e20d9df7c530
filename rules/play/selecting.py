"""Whom and what the words of a resolving spell or ability mean, as the game now stands."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.abilities.actions import Action
from rules.abilities.events import Does
from rules.abilities.instructions import Selection, Several, Some, Top
from rules.abilities.terms import (
    IsTarget,
    Referent,
    ThisWay,
    Triggering,
    places,
)
from rules.abilities.value import parts, swapped
from rules.game.events import Cause
from rules.game.position import Ref, Target, Zone
from rules.play.entering import number
from rules.play.outcome import not_yet, unplayed
from rules.play.playing import Play
from rules.state import matching
from rules.state.entity import Entity
from rules.state.plans import Reading
from rules.state.scope import Scope

_BECOMES_TARGET = (Action.BECOME_TARGET, Referent.SELF)


@dataclass
class Resolving:
    play: Play
    reading: Reading
    targets: dict[int, tuple[Target, ...]]  # the legal ones, by instance of the word "target"
    lost: frozenset[int]  # the instances whose targets are all illegal
    moved: dict[Ref, Ref]  # what it has moved, which it can still find (CR 400.7j)
    acted_on: dict[Action, tuple[Ref, ...]]
    did: bool = False  # what the last instruction told a player to do (CR 118.12)
    optional: bool = False  # these instructions are followed whole or not at all (CR 608.2d)

    def supposing(self) -> Resolving:
        play = self.play.supposing()
        return replace(self, play=play, moved={**self.moved}, acted_on={**self.acted_on})

    @property
    def actor(self) -> Entity:
        return self.play.game.last_known(self.reading.actor.ref) or self.reading.actor

    @property
    def cause(self) -> Cause:
        return Cause("object", self.reading.actor.id)

    @property
    def scope(self) -> Scope:
        """CR 608.2b, h: it knows nothing of an illegal target, and the rest as last known."""
        game, begun = self.play.game, self.reading.scope
        chosen = {
            index: tuple(filter(None, (game.last_known(each.ref) for each in targets)))
            for index, targets in self.targets.items()
        }
        source = game.last_known(begun.source.ref) or begun.source
        later = self.actor.obj.choices[len(self.reading.actor.obj.choices) :]
        choices = (*begun.choices, *later)
        return replace(begun, game=game, source=source, chosen=chosen, choices=choices)

    def known(self, selection: Selection, each: Entity | None = None) -> list[Entity]:
        """All that is meant, though it may have gone. `each` follows the instruction."""
        play = self.play
        match selection:
            case Several(selections):
                return [it for part in selections for it in self.known(part, each)]
            case Top():
                raise not_yet("instructions about the top of a library")
            case Some():
                return self._picked(selection, each)
            case ThisWay(action) if action in self.acted_on:
                return list(filter(None, map(play.game.last_known, self.acted_on[action])))
            case Triggering(second=True) if self._was_targeted():
                return [self._targeter(selection)]
        if places(selection) == {Zone.LIBRARY}:
            raise not_yet("instructions about the cards in a library")
        scope, test = self.scope, selection
        if each is not None:
            scope.each, test = each, swapped(test, Referent.ACTOR, Referent.EACH)
        return [it for it, truth in matching.select(test, scope) if play.sure(truth)]

    def present(self, selection: Selection, each: Entity | None = None) -> list[Entity]:
        """Those that can still be acted on."""
        found = []
        for it in self.known(selection, each):
            ref = it.ref
            while ref in self.moved:
                ref = self.moved[ref]
            also = self.reading.scope.selves if it.ref == self.reading.scope.source.ref else ()
            now = next(filter(None, map(self.play.game.find, (ref, *also))), None)
            if now is None and any(isinstance(part, Triggering) for part in parts(selection)):
                if it.place is not Zone.STACK:  # CR 400.7e may let it find the new object
                    raise not_yet("finding a card that has moved since it triggered an ability")
            elif now is not None and not self.play.sure(now.phased_out):
                found.append(now)
        return found

    def permanents(self, selection: Selection, each: Entity | None = None) -> list[Entity]:
        return [it for it in self.present(selection, each) if it.place is Zone.BATTLEFIELD]

    def players(self, selection: Selection) -> list[Entity]:
        """In turn order, from the active player (CR 101.4)."""
        seats = [player.id for player in self.play.game.players]
        active = self.play.position.turn.player
        first = seats.index(active) if active in seats else 0
        found = self.present(selection)
        if not all(it.is_player for it in found):
            raise not_yet("that action of an object")
        return sorted(found, key=lambda it: (seats.index(it.id) - first) % len(seats))

    def shares(self, selection: Selection, total: int) -> Iterator[tuple[Entity, int]]:
        """CR 601.2d: as it was divided then. An illegal target's share is lost."""
        if not isinstance(selection, IsTarget):
            raise not_yet("a division that is made on resolution")
        for target in self.targets.get(selection.index, ()):
            share = total if len(self.reading.actor.obj.targets) == 1 else target.amount
            if share is None:
                raise unplayed(self.scope.unrecorded("how it is divided").text)
            yield from ((it, share) for it in self.present(selection) if it.ref == target.ref)

    def _picked(self, some: Some, chooser: Entity | None) -> list[Entity]:
        candidates = self.present(some.test, chooser)
        least = number(some.least, self.scope)
        if len(candidates) < least and self.optional:
            return []
        if len(candidates) <= least and not some.total:  # CR 609.3
            return candidates
        player = chooser.id if chooser else self.scope.you
        if some.most != 1 or some.random or some.total or player is None:
            raise not_yet("a choice of several objects, or a random one")
        options = [*((it.id,) for it in candidates), *([] if least else [()])]
        text = f"Which does {player} choose for {self.actor.label}?"
        answer: tuple[str, ...] = self.play.decide(player, text, options)
        return [it for it in candidates if it.id in answer]

    def _was_targeted(self) -> bool:
        trigger = self.reading.plan.ability.trigger
        kinds = trigger.events if trigger else ()
        return bool(kinds) and all(
            isinstance(kind, Does) and (kind.action, kind.who) == _BECOMES_TARGET for kind in kinds
        )

    def _targeter(self, test: Triggering) -> Entity:
        """The one spell or ability that can have set it off, as with ward."""
        obj, scope = self.reading.actor.obj, self.scope
        then = scope.game.earlier(obj.announced) if obj.announced else scope.game
        found = [
            it
            for it, truth in matching.select(test.kind, replace(scope, game=then))
            if any(each.ref == scope.source.ref for each in it.obj.targets)
            and self.play.sure(truth)
        ]
        if len(found) != 1:
            raise unplayed(scope.unrecorded("which spell or ability set off its trigger").text)
        return found[0]
