"""Whom and what the words being followed mean, as the game now stands."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import TypeVar

from rules.abilities.actions import Action
from rules.abilities.binding import bound
from rules.abilities.instructions import Selection, Several, Some, Top
from rules.abilities.terms import (
    Amount,
    IsTarget,
    Referent,
    Test,
    ThatMuch,
    These,
    ThisWay,
    places,
)
from rules.game import libraries
from rules.game.events import Cause
from rules.game.position import Ref, Target, Zone
from rules.play import library
from rules.play.outcome import forbidden, not_yet, unplayed
from rules.play.playing import Play
from rules.reasons import Reason
from rules.state import matching, measuring
from rules.state.entity import Entity
from rules.state.plans import Reading
from rules.state.scope import Scope
from rules.truth import Truth

T = TypeVar("T")


def these(entities: Iterable[Entity]) -> These:
    return These(tuple(it.ref for it in entities))


@dataclass
class Following:
    """A text that is being followed: a resolving spell or ability, or a replacement effect."""

    play: Play
    begun: Scope
    cause: Cause
    meant: dict[object, object] = field(default_factory=dict)  # by "this way", "that much"...
    reading: Reading | None = None  # of what is resolving
    targets: dict[int, tuple[Target, ...]] = field(default_factory=dict)  # the legal ones
    lost: frozenset[int] = frozenset()  # the instances of "target" whose targets are all illegal
    moved: dict[Ref, Ref] = field(default_factory=dict)  # it can still find these (CR 400.7j)
    did: bool = False  # what the last instruction told a player to do (CR 118.12)
    optional: bool = False  # these instructions are followed whole or not at all (CR 608.2d)

    def supposing(self) -> Following:
        return replace(self, play=self.play.supposing(), moved={**self.moved}, meant={**self.meant})

    @property
    def actor(self) -> Entity:
        """What is resolving or, with none, the source."""
        first = self.reading.actor if self.reading else self.begun.source
        return self.play.game.last_known(first.ref) or first

    @property
    def scope(self) -> Scope:
        """CR 608.2b, h: it knows nothing of an illegal target, and the rest as last known."""
        game, begun = self.play.game, self.begun
        chosen = {
            index: tuple(game.last_known(it.ref) or it for it in group)
            for index, group in begun.chosen.items()
        }
        source = game.last_known(begun.source.ref) or begun.source
        first = self.reading.actor if self.reading else begun.source
        choices = (*begun.choices, *self.actor.obj.choices[len(first.obj.choices) :])
        return replace(begun, game=game, source=source, chosen=chosen, choices=choices)

    # What its pronouns stand for.

    def closed(self, value: T, actor: Entity | None = None) -> T:
        """`actor` is the player who follows the instruction."""
        meant = {**self.meant, Referent.ACTOR: these([actor])} if actor else self.meant
        return bound(value, meant) if meant else value

    def remember(
        self, action: Action, acted_on: Iterable[Entity], amount: int | None = None
    ) -> None:
        found = these(acted_on)
        self.meant[ThisWay(action)] = found
        count = len(found.refs) if amount is None else amount
        self.meant[ThatMuch(action)] = self.meant[ThatMuch()] = count

    def holds(self, condition: Test) -> Truth:
        scope = self.scope
        return matching.fits(self.closed(condition), scope.source, scope)

    def number(
        self, amount: Amount, actor: Entity | None = None, each: Entity | None = None
    ) -> int:
        """CR 107.1b, 107.2: less than none is none, and so is what can't be determined."""
        if isinstance(amount, int):
            return max(amount, 0)
        scope = self.scope
        scope.each = each or actor or scope.each
        found = measuring.value(self.closed(amount, actor), scope.source, scope) or 0
        if not isinstance(found, int):
            raise unplayed(found.doubt.text)
        return max(found, 0)

    # Objects and players.

    def known(self, selection: Selection, actor: Entity | None = None) -> list[Entity]:
        """All that is meant, though it may have gone."""
        match selection:
            case Several(selections):
                return [it for part in selections for it in self.known(part, actor)]
            case Top():
                return [
                    it
                    for who in self.players(selection.whose, actor)
                    for it in self._top(selection, who)
                ]
            case Some():
                return self._picked(selection, actor)
        test, scope = self.closed(selection, actor), self.scope
        scope.each = actor or scope.each
        if places(test) == {Zone.LIBRARY} and not self._libraries_are_shown():
            raise unplayed(scope.unrecorded("all the cards in the library").text)
        return [it for it, truth in matching.select(test, scope) if self.play.sure(truth)]

    def latest(self, it: Entity) -> Entity | None:
        """The object that it is now, if this text can still find it."""
        ref = it.ref
        while ref in self.moved:
            ref = self.moved[ref]
        also = self.begun.selves if it.ref == self.begun.source.ref else ()
        for each in (ref, *also):
            if now := self.play.game.find(self.moved.get(each, each)):
                return now
        return None

    def present(self, selection: Selection, actor: Entity | None = None) -> list[Entity]:
        """Those that can still be acted on."""
        found = dict.fromkeys(filter(None, map(self.latest, self.known(selection, actor))))
        return [it for it in found if not self.play.sure(it.phased_out)]

    def permanents(self, selection: Selection, actor: Entity | None = None) -> list[Entity]:
        return [it for it in self.present(selection, actor) if it.place is Zone.BATTLEFIELD]

    def players(self, selection: Selection, actor: Entity | None = None) -> list[Entity]:
        """In turn order, from the active player (CR 101.4)."""
        game = self.play.game
        if selection is Referent.YOU and self.begun.you in game.entities:
            return [game.entities[self.begun.you]]
        seats, active = [player.id for player in game.players], game.position.turn.player
        first = seats.index(active) if active in seats else 0
        found = self.present(selection, actor)
        if not all(it.is_player for it in found):
            raise not_yet("that action of an object")
        return sorted(found, key=lambda it: (seats.index(it.id) - first) % len(seats))

    def shares(self, selection: Selection, total: int) -> Iterator[tuple[Entity, int]]:
        """CR 601.2d: as it was divided then. An illegal target's share is lost."""
        if not isinstance(selection, IsTarget):
            yield from self._divided_now(selection, total)
            return
        for target in self.targets.get(selection.index, ()):
            alone = len(self.actor.obj.targets) == 1 or (target.amount is None and total == 1)
            share = total if alone else target.amount
            if share is None:
                raise unplayed(self.scope.unrecorded("how it is divided").text)
            yield from ((it, share) for it in self.present(selection) if it.ref == target.ref)

    def _divided_now(self, selection: Selection, total: int) -> Iterator[tuple[Entity, int]]:
        """CR 608.2d."""
        among = self.present(selection.test if isinstance(selection, Some) else selection)
        if isinstance(selection, Some) and selection.most is not None:
            raise not_yet("this division")
        text, you = f"How is it divided for {self.actor.label}?", self.players(Referent.YOU)[0]
        ids = [it.id for it in among]
        shares = self.play.ask.divide(you.id, text, Reason.CHOICE_ON_RESOLUTION, ids, total)
        return ((it, shares[it.id]) for it in among if shares[it.id])

    def _libraries_are_shown(self) -> bool:
        position = self.play.position
        shown = sum(o.zone is Zone.LIBRARY and not o.hidden for o in position.objects.values())
        sizes = [libraries.size(position, each.name) for each in position.players]
        return None not in sizes and shown == sum(filter(None, sizes))

    def _top(self, top: Top, player: Entity) -> list[Entity]:
        play, count = self.play, self.number(top.amount, player)
        if top.bottom:
            raise not_yet("taking cards from the bottom of a library")
        if top.until is None:
            cards = library.top(play, player, count)
            return [] if self.optional and len(cards) < count else cards
        cards = []
        while count and len(found := library.top(play, player, len(cards) + 1)) > len(cards):
            cards = found
            count -= play.sure(matching.fits(self.closed(top.until), cards[-1], self.scope))
        return cards

    def _picked(self, some: Some, chooser: Entity | None) -> list[Entity]:
        candidates = self.present(some.test, chooser)
        least = self.number(some.least, chooser)
        most = len(candidates) if some.most is None else self.number(some.most, chooser)
        if len(candidates) < least and self.optional:
            return []
        if some.random and most and len(candidates) > least:
            raise unplayed(f"{self.actor.label} leaves it to chance.")
        player = (chooser or self.players(Referent.YOU)[0]).id
        text, rule = (
            f"Which does {player} choose for {self.actor.label}?",
            Reason.CHOICE_ON_RESOLUTION,
        )
        among = {it.id: it for it in candidates}
        picked = [
            among[id_] for id_ in self.play.ask.pick(player, text, rule, list(among), least, most)
        ]
        if some.total:
            measure, needed = some.total[0], self.number(some.total[1])
            sizes = [measuring.stat(measure, it, self.scope) or 0 for it in picked]
            if not all(isinstance(each, int) for each in sizes):
                raise not_yet(f"adding up a {measure.value} that is in doubt")
            if sum(each for each in sizes if isinstance(each, int)) < needed:
                raise forbidden(rule, f"Their total {measure.value} must be {needed} or more.")
        return picked
