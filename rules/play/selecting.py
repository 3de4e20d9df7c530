"""Whom and what the words being followed mean, as the game now stands."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import TypeVar

from rules.abilities.actions import Action
from rules.abilities.binding import bound
from rules.abilities.instructions import Arrival, Do, Selection, Several, Some, Top
from rules.abilities.terms import (
    ANYTHING,
    Amount,
    Circumstance,
    IsTarget,
    Not,
    Referent,
    Test,
    ThatMuch,
    These,
    ThisWay,
    Total,
    conjuncts,
    places,
)
from rules.game import events as e
from rules.game import libraries, log
from rules.game.events import Cause
from rules.game.position import Ref, Target, Zone
from rules.game.table import CONTROLLED
from rules.play import interference, library
from rules.play.outcome import forbidden, not_yet, unplayed
from rules.play.playing import Play
from rules.play.proposals import Proposal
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
    own_amounts: dict[str, int] = field(default_factory=dict)  # "that many", for each player
    did: bool = False  # what the last instruction told a player to do (CR 118.12)
    event_has_amount: bool = False  # so that "that much" stays the amount in the event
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

    @property
    def you(self) -> Entity:
        if (player := self.play.game.entities.get(self.begun.you or "")) is None:
            raise unplayed(self.begun.unrecorded("who controls it").text)
        return player

    def happen(self, action: Action, proposals: Sequence[Proposal]) -> bool:
        """One instruction's, at once. What it acted on is kept for the words that follow."""
        play, before, batches = self.play, self.play.position, len(self.play.batches)
        done = interference.happen(play, proposals) if proposals else []
        arrived = []
        for event in (each for batch in play.batches[batches:] for each in batch.events):
            if isinstance(event, e.ChangeZone | e.Create) and not log.is_introduction(event):
                old, new = (at.objects.get(event.id) for at in (before, play.position))
                if old and new and old.ref != new.ref:
                    self.moved[old.ref] = new.ref
                if new and new.zone is Zone.BATTLEFIELD:
                    arrived.append(new.ref)
        entering = any(each.to is Zone.BATTLEFIELD for each in proposals)
        if entering or action is Action.CREATE:
            earlier = self.meant.get(Referent.ARRIVED) if action is Action.CREATE else None
            kept = earlier.refs if isinstance(earlier, These) else ()
            self.meant[Referent.ARRIVED] = These(tuple(dict.fromkeys((*kept, *arrived))))
        own = [each for each in done if each.action in (action, *(p.action for p in proposals[:1]))]
        objects = dict.fromkeys(each.what for each in own if each.what)
        # A card is the same wherever it is, but a permanent or a spell is as it last was.
        acted_on = [it if it.place in CONTROLLED else self.latest(it) or it for it in objects]
        self.remember(action, acted_on, sum(each.amount for each in own))
        doers = {each.who.id for each in proposals if each.who and each.who.is_player}
        if len(doers) > 1 and not self.event_has_amount:
            self.own_amounts = {
                id_: sum(each.amount for each in own if each.who and each.who.id == id_)
                for id_ in (each.id for each in play.game.players)
            }
        if action is Action.CREATE:
            self.meant[ThisWay(action)] = These(tuple(arrived))
        self.set_aside([each.what.ref for each in proposals if each.what and each.to])
        return bool(done) or len(play.batches) > batches

    def arriving(self, proposal: Proposal, arrival: Arrival) -> Proposal:
        """With how it is to enter, in words that need no more of this text."""
        if arrival.attached_to:
            arrival = arrival.but(
                attached_to=these(self.present(arrival.attached_to, proposal.who))
            )
        return proposal._replace(arrival=self.closed(arrival, proposal.who), scope=self.scope)

    # What its pronouns stand for.

    def closed(self, value: T, actor: Entity | None = None) -> T:
        """`actor` is the player who follows the instruction."""
        meant = {**self.meant, Referent.ACTOR: these([actor])} if actor else self.meant
        if actor and actor.id in self.own_amounts:
            meant[ThatMuch()] = self.own_amounts[actor.id]
        return bound(value, meant) if meant else value

    @contextmanager
    def meaning(self, term: Referent, it: Entity | None) -> Iterator[None]:
        earlier = self.meant.get(term)
        if it:
            self.meant[term] = these([it])
        yield
        if earlier:
            self.meant[term] = earlier
        elif it:
            del self.meant[term]

    def remember(
        self, action: Action, acted_on: Iterable[Entity], amount: int | None = None
    ) -> None:
        found = these(acted_on)
        self.meant[ThisWay(action)], self.own_amounts = found, {}
        self.meant[ThatMuch(action)] = len(found.refs) if amount is None else amount
        if not self.event_has_amount:
            self.meant[ThatMuch()] = self.meant[ThatMuch(action)]

    def set_aside(self, refs: Sequence[Ref], among: Iterable[Entity] = ()) -> None:
        """They are no longer of "the rest"."""
        rest = self.meant.get(Referent.THE_REST) or (these(among) if among else None)
        if isinstance(rest, These):
            self.meant[Referent.THE_REST] = These(tuple(r for r in rest.refs if r not in refs))

    def holds(self, condition: Test) -> Truth:
        scope, did = self.scope, ANYTHING if self.did else Not(ANYTHING)
        test = bound(condition, {**self.meant, Circumstance.DID: did})
        return matching.fits(test, scope.source, scope)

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

    def known(
        self, selection: Selection, actor: Entity | None = None, each: Entity | None = None
    ) -> list[Entity]:
        """All that is meant, though it may have gone."""
        match selection:
            case Several(selections):
                return [it for part in selections for it in self.known(part, actor)]
            case Top():
                owners = self.players(selection.whose, actor)
                return [it for who in owners for it in self._top(selection, who)]
            case Some():
                return self.pick(selection, self.present(selection.test, actor), actor or self.you)
        test, scope = self.closed(selection, actor), self.scope
        scope.each = each or actor or scope.each
        unseen = places(test) == {Zone.LIBRARY} and These not in map(type, conjuncts(test))
        if unseen and not libraries.all_shown(self.play.position):
            raise unplayed(scope.unrecorded("all the cards in the library").text)
        return [it for it, truth in matching.select(test, scope) if self.play.sure(truth)]

    def each_with(self, step: Do) -> list[tuple[Entity, Entity]]:
        """Each player who follows it, with each thing that they act on."""
        if step.what is None:
            raise not_yet(f"“{step.action.name.lower()}” with no object")
        return [(who, it) for who in self.players(step.who) for it in self.present(step.what, who)]

    def has_enough(
        self, selection: Selection, actor: Entity, fit: Callable[[Entity], bool] = bool
    ) -> bool:
        match selection:
            case Several(selections):
                return all(self.has_enough(each, actor, fit) for each in selections)
            case Top():
                return True
            case Some(test, least):
                found = list(filter(fit, self.present(test, actor)))
                return len(found) >= max(self.number(least, actor), 1) and self._add_up(
                    selection, found
                )
        return any(map(fit, self.present(selection, actor)))

    def newest(self, ref: Ref) -> Ref:
        while self.moved.get(ref, ref).zone_changes > ref.zone_changes:
            ref = self.moved[ref]
        return ref

    def latest(self, it: Entity) -> Entity | None:
        """The object that it is now, if this text can still find it."""
        also = self.begun.selves if it.ref == self.begun.source.ref else ()
        found = (self.play.game.find(self.newest(ref)) for ref in (it.ref, *also))
        return next(filter(None, found), None)

    def present(self, selection: Selection, actor: Entity | None = None) -> list[Entity]:
        """Those that can still be acted on."""
        found = dict.fromkeys(filter(None, map(self.latest, self.known(selection, actor))))
        return [it for it in found if not self.play.sure(it.phased_out)]

    def permanents(self, selection: Selection, actor: Entity | None = None) -> list[Entity]:
        return [it for it in self.present(selection, actor) if it.place is Zone.BATTLEFIELD]

    def players(self, selection: Selection, actor: Entity | None = None) -> list[Entity]:
        if selection is Referent.YOU:
            return [self.you]
        found = self.present(selection, actor)
        if not all(it.is_player for it in found):
            raise not_yet("that action of an object")
        return self.in_turn_order(found)

    def in_turn_order(self, found: list[Entity]) -> list[Entity]:
        """By their controllers, from the active player (CR 101.4)."""
        places = self.play.position.turn_order()
        return sorted(found, key=lambda it: places.get(it.controller, 0))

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
        text, you = f"How is it divided for {self.actor.label}?", self.you
        ids = [it.id for it in among]
        shares = self.play.ask.divide(you.id, text, Reason.CHOICE_ON_RESOLUTION, ids, total)
        return ((it, shares[it.id]) for it in among if shares[it.id])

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

    def pick(self, some: Some, candidates: list[Entity], chooser: Entity) -> list[Entity]:
        least = self.number(some.least, chooser)
        most = len(candidates) if some.most is None else self.number(some.most, chooser)
        if some.random and most and len(candidates) > least:
            raise unplayed(f"{self.actor.label} leaves it to chance.")
        text = f"Which does {chooser.id} choose for {self.actor.label}?"
        among, rule = {it.id: it for it in candidates}, Reason.CHOICE_ON_RESOLUTION
        ids = self.play.ask.pick(chooser.id, text, rule, list(among), least, most)
        picked = [among[id_] for id_ in ids]
        if some.total and not self._add_up(some, picked):
            raise forbidden(rule, f"Their total {some.total[0].value} isn't enough.")
        self.set_aside([it.ref for it in picked], candidates)
        return picked

    def _add_up(self, some: Some, found: list[Entity]) -> bool:
        if some.total is None:
            return True
        measure, needed = some.total
        return self.number(Total(measure, these(found))) >= self.number(needed)
