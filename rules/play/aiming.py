"""Choosing the modes and targets of a trigger as it is put on the stack (CR 603.3c, d)."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, combinations, islice, product
from typing import TypeAlias

from rules.abilities.ability import Instructions, Modes, Stackable
from rules.game import events as e
from rules.game.position import Choice, Target
from rules.play.outcome import forbidden, not_yet, unplayed
from rules.play.playing import Play
from rules.reasons import Reason
from rules.ruling import Step, fold
from rules.state import measuring, plans, wording
from rules.state.entity import Entity
from rules.state.plans import Plan, Slot
from rules.state.scope import Scope
from rules.state.targeting import checks, together
from rules.text import plain

Groups: TypeAlias = tuple[tuple[Target, ...], ...]
_MOST_TRIED = 500


class _Aiming:
    """The targets that one choice of modes could have."""

    def __init__(
        self, play: Play, actor: Entity, ability: Stackable, modes: tuple[Instructions, ...]
    ) -> None:
        self.play, self.actor = play, actor
        self.scope = scope = plans.scope_of(play.game, actor, actor.obj.choices)
        parts = (ability.main, *modes)
        if unread := [each for part in parts for each in part.unread]:
            raise unplayed(scope.unread(unread[0].words).text)
        slots = tuple(slot for part in parts for slot in plans.slots(part.requirements, scope))
        self.plan = Plan(ability, modes, slots)
        loosely = replace(scope, described={s.requirement.index: s.requirement.test for s in slots})
        self.pools = [self._pool(slot, loosely) for slot in slots]

    def _pool(self, slot: Slot, scope: Scope) -> list[Target]:
        if slot.doubt is not None:
            raise unplayed(slot.doubt.text)
        wanted = slot.requirement
        placed = (it for it in scope.game.present if it.place in wanted.places)
        return [
            Target(it.ref)
            for it in placed
            if self.play.sure(fold(checks.candidate(it, wanted, self.actor, scope)))
        ]

    def faults(self, groups: Groups) -> list[Step]:
        reading = plans.bind(self.plan, groups, self.actor, self.scope)
        steps = [*together.repeats(reading), *together.limits(reading)]
        for slot, group in zip(self.plan.slots, groups, strict=True):
            for each in group:
                steps += checks.target(each.ref, slot.requirement, self.actor, reading.scope)
        return [
            step for step in steps if step.result is not None and not self.play.sure(step.result)
        ]

    def _sizes(self, slot: Slot, pool: list[Target]) -> range:
        # CR 601.2c: "for each opponent" takes one wherever there is one.
        each = slot.requirement.per_player is not None and slot.requirement.least != 0
        least = max(slot.least, 1) if each and pool else slot.least
        return range(least, int(min(slot.most, len(pool))) + 1)

    def some_legal(self) -> list[Groups]:
        """Enough of the legal choices to tell none from one, and one from more."""
        each = (
            list(
                islice(
                    chain.from_iterable(combinations(pool, n) for n in self._sizes(slot, pool)),
                    _MOST_TRIED,
                )
            )
            for slot, pool in zip(self.plan.slots, self.pools, strict=True)
        )
        found: list[Groups] = []
        for tried, groups in enumerate(product(*each)):
            if tried == _MOST_TRIED:
                raise not_yet("a choice among so many sets of targets")
            found += [] if self.faults(groups) else [groups]
            if len(found) == 2:
                break
        return found

    def ask(self, player: str) -> Groups:
        """One answer holds all its targets, in the order of its text."""
        slots, game = self.plan.slots, self.scope.game
        sizes = [self._sizes(slot, pool) for slot, pool in zip(slots, self.pools, strict=True)]
        wanted = wording.listed(f"“{slot.requirement.words}”" for slot in slots)
        text = f"What does {player} choose as {wanted} for {self.actor.label}?"
        ids = list(dict.fromkeys(each.ref.id for pool in self.pools for each in pool))
        least, most = sum(each[0] for each in sizes), sum(each[-1] for each in sizes)
        picked = self.play.ask.targets(player, text, Reason.TRIGGERED_TARGETS, ids, least, most)
        targets = tuple(Target(game.entities[id_].ref) for id_ in picked)
        faults: list[Step] = []
        for groups in islice(plans.splits(slots, targets), _MOST_TRIED):
            if not (found := self.faults(groups)):
                return groups
            faults = faults or found
        why = faults[0].text if faults else "Those aren't a choice that it allows."
        raise forbidden(faults[0].code if faults else Reason.TARGET_COUNT, why)

    def divided(self, player: str, groups: Groups) -> Iterator[Target]:
        """CR 601.2d."""
        for slot, group in zip(self.plan.slots, groups, strict=True):
            if slot.requirement.divides is None or not group:
                yield from group
                continue
            total = measuring.value(slot.requirement.divides, self.scope.source, self.scope) or 0
            if not isinstance(total, int):
                raise unplayed(total.doubt.text)
            if total < len(group):
                raise forbidden(Reason.DIVISION, "Each target must get at least 1.")
            text, ids = f"How does {player} divide the {total}?", [each.ref.id for each in group]
            shares = self.play.ask.divide(player, text, Reason.DIVISION, ids, total, least=1)
            yield from (each._replace(amount=shares[each.ref.id]) for each in group)


def announce(play: Play, id_: str, ability: Stackable) -> None:
    """Or remove it from the stack, if no legal choice can be made."""
    actor = play.game.entities[id_]
    player = actor.controller or ""
    modes = _modes(play, actor, ability, ability.modes) if ability.modes else ()
    aims = _Aiming(play, play.game.entities[id_], ability, modes)
    legal = aims.some_legal() if modes or not ability.modes else []
    if not legal:
        unchosen = ability.modes and not modes
        reason = Reason.TRIGGER_MODES if unchosen else Reason.TRIGGER_NEEDS_TARGETS
        lack = "no mode is chosen" if unchosen else "there is no legal choice of targets"
        text = f"{actor.label} is removed from the stack, since {lack}."
        play.say(reason, text, id_, deciding=True)
        play.happen([e.Cease(id_, cause=e.Cause("rule", "no-choice"))])
        return
    targets = list(aims.divided(player, legal[0] if len(legal) == 1 else aims.ask(player)))
    if targets:
        names = wording.listed(checks.label(each.ref, aims.scope) for each in targets)
        ids = (each.ref.id for each in targets)
        play.say(Reason.TRIGGERED_TARGETS, f"{actor.label} targets {names}.", id_, *ids)
    play.happen(e.ChooseTarget(id_, each) for each in targets)


def _modes(play: Play, actor: Entity, ability: Stackable, modes: Modes) -> tuple[Instructions, ...]:
    """CR 700.2b: a mode with no legal target can't be chosen."""
    player, scope = actor.controller or "", plans.scope_of(play.game, actor, ())
    if modes.random or modes.different_players or (modes.unchosen and _was_used(play, scope)):
        raise not_yet("this choice of modes")
    least, most, _ = next(each for each in plans.mode_counts(modes, scope) if play.sure(each[2]))
    name = scope.source.base.names[0] if scope.source.base.names else None
    left = [each for each in modes.options if _Aiming(play, actor, ability, (each,)).some_legal()]
    chosen: list[Instructions] = []
    rule, text = Reason.TRIGGER_MODES, f"Which mode does {player} choose for {actor.label}?"
    while left and len(chosen) < most:
        more = f"Does {player} choose {'another' if chosen else 'a'} mode for {actor.label}?"
        if len(chosen) >= least and not play.ask.whether(player, more, rule):
            break
        words = {plain.worded(each.words, name): each for each in left}
        said = next(iter(words))
        if modes.repeat or len(left) > least - len(chosen):
            said = play.ask.word(
                player, text, rule, list(words), lambda w: plans.mode_key(w, scope)
            )
        chosen.append(words[said])
        left = [each for each in left if modes.repeat or each is not words[said]]
    chosen.sort(key=modes.options.index)
    for each in chosen:
        said = plain.worded(each.words, name)
        play.say(rule, f"{player} chooses “{said}”", actor.id)
        play.happen([e.Choose(actor.id, Choice("mode", said))])
    return tuple(chosen)


def _was_used(play: Play, scope: Scope) -> bool:
    """Whether an ability of that source has had a mode before."""
    earlier = (each.before.objects[each.ref.id] for each in play.position.resolutions)
    stacked = map(play.position.objects.__getitem__, play.position.stack)
    return any(
        obj.source and obj.source.ref == scope.source.ref and obj.chosen("mode")
        for obj in (*earlier, *stacked)
    )
