"""What a delayed trigger's pronouns meant to the spell or ability that set it up (CR 603.7c)."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from rules.abilities import terms
from rules.abilities.ability import Stackable
from rules.abilities.actions import Action
from rules.abilities.binding import bound
from rules.abilities.instructions import Create, Move
from rules.abilities.terms import IsTarget, Referent, Remembered, Test, ThatMuch, These, ThisWay
from rules.abilities.value import parts
from rules.game import events as e
from rules.game import log
from rules.game.position import Position, Ref, Resolution, Zone
from rules.state import lasting, matching, measuring, triggering
from rules.state.scope import Scope
from rules.state.triggers import seeing

if TYPE_CHECKING:
    from rules.state.game import Game
    from rules.state.plans import Reading

# The actions that a record shows, with what each was done to.
SHOWN = frozenset(
    (
        *(Action.SACRIFICE, Action.DISCARD, Action.DESTROY, Action.MILL, Action.DRAW, Action.TAP),
        *(Action.UNTAP, Action.EXILE, Action.MOVE, Action.COUNTER, Action.PUT_COUNTERS),
        *(Action.DEAL_DAMAGE, Action.CAST, Action.CREATE, Action.COPY),
    )
)
_OF_ITS_EVENT = (terms.Triggering, terms.DamagedPlayer, terms.TriggeringPlayer)
_REFERENTS = (Referent.ARRIVED, Referent.EVENT_PLAYER, Referent.HOST, Referent.DEFENDING)


class Resolved(NamedTuple):
    """A resolution that is over."""

    scope: Scope  # as it ended
    seen: list[seeing.Seen]
    moved: dict[Ref, Ref]
    paid: bool  # some mana

    @classmethod
    def of(cls, resolution: Resolution, reading: Reading, ended: Position, game: Game) -> Resolved:
        seen = [e for each in log.batches(ended, resolution.time) for e in seeing.in_batch(each)]
        steps = triggering.became(reading.scope) | {
            each.what: Ref(each.what.id, each.what.zone_changes + 1)
            for each in seen
            if each.what and each.origin
        }
        own = resolution.ref
        steps[own] = Ref(own.id, own.zone_changes + 1)
        source = reading.scope.source.ref
        for each_self in reading.scope.selves[:1]:
            steps.setdefault(source, each_self)
        moved = {ref: _last(ref, steps) for ref in steps}
        arrived = frozenset(
            steps.get(each.what, each.what) if each.origin else each.what
            for each in seen
            if each.what and each.to is Zone.BATTLEFIELD
        )
        legal = lasting.legal_targets(reading) if sum(map(len, reading.groups)) > 1 else {}
        chosen = {
            index: tuple(it for it in group if legal.get((index, it.ref)) is not False)
            for index, group in reading.scope.chosen.items()
        }
        scope = replace(reading.scope, game=game.earlier(ended), chosen=chosen, arrived=arrived)
        entries = log.since(ended, resolution.time)
        return cls(scope, seen, moved, any(isinstance(x.event, e.RemoveMana) for x in entries))

    def acted_on(self, action: Action) -> tuple[Ref, ...]:
        def was(each: seeing.Seen) -> bool:
            if action in (Action.EXILE, Action.MOVE):
                plain = each.origin is not None and not each.actions
                return plain and (each.to is Zone.EXILE) == (action is Action.EXILE)
            return action in each.actions

        return tuple(dict.fromkeys(each.what for each in self.seen if each.what and was(each)))

    def closed_test(self, test: Test) -> Test:
        ways = {each for each in parts(test) if isinstance(each, ThisWay) and each.action in SHOWN}
        return bound(test, {each: These(self.acted_on(each.action)) for each in ways})

    def _meaning(self, test: Test) -> Test:
        if test is Referent.ARRIVED:
            return These(tuple(sorted(self.scope.arrived)))
        found = list(matching.select(self.closed_test(test), self.scope))
        if any(truth is not True for _, truth in found):
            return Remembered(test)
        return These(tuple(it.ref for it, _ in found))

    def closed(self, ability: Stackable, everything: bool) -> Stackable:
        """`everything`: it has no targets or event of its own, so all its pronouns look back."""
        meant: dict[object, object] = {}
        said = (ability.trigger, ability.main, ability.modes)
        first = ability.main.steps[:1]
        for part in set(map(_pronoun, parts(said))):
            if isinstance(part, Remembered):
                meant[part] = self._meaning(part.test)
            elif isinstance(part, ThisWay) and (everything or self.acted_on(part.action)):
                meant[part] = self._meaning(part)
            elif everything and isinstance(part, ThatMuch) and part in parts(first):
                amount = measuring.value(part, self.scope.source, self.scope)
                meant |= {part: amount} if isinstance(amount, int) and not self.seen else {}
            elif everything and isinstance(part, (IsTarget, Referent, *_OF_ITS_EVENT)):
                its_own = part is Referent.ARRIVED and part not in parts(first)
                if not (its_own and first and isinstance(first[0], Move | Create)):
                    meant[part] = self._meaning(part)
        trigger, main, modes = bound(said, meant)
        return ability.but(trigger=trigger, main=main, modes=modes)


def _pronoun(part: object) -> object:
    kinds = (Remembered, ThisWay, ThatMuch, IsTarget, *_OF_ITS_EVENT)
    return part if isinstance(part, kinds) or any(part is each for each in _REFERENTS) else None


def _last(ref: Ref, steps: dict[Ref, Ref]) -> Ref:
    while ref in steps and steps[ref].zone_changes > ref.zone_changes:
        ref = steps[ref]
    return ref


def forgotten(ability: Stackable) -> Stackable:
    """As it is if the record doesn't show it being set up."""
    if ability.main.requirements:
        return ability
    kinds = (IsTarget, ThisWay, *_OF_ITS_EVENT)
    meant: dict[object, object] = {
        part: Remembered(part)
        for part in parts(ability.main)
        if isinstance(part, kinds) or part is Referent.ARRIVED
    }
    return ability.but(main=bound(ability.main, meant))
