"""What a spell or ability requires, given its modes and costs, and which target is for what.

A record ties targets to the text by order alone, and may leave out modes or the text of an
ability, so there can be several readings of it.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations, combinations_with_replacement, islice
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from rules.abilities import terms
from rules.abilities.ability import Instructions, Modes, Requirement, Stackable
from rules.abilities.continuous import Effect
from rules.abilities.terms import EVERYWHERE, Amount, Not, Referent, every
from rules.game.position import Choice, Kind, Target
from rules.state import inference, matching, measuring, triggering
from rules.state.entity import Entity
from rules.state.scope import Scope
from rules.text import faces, plain
from rules.truth import Doubt, Truth

if TYPE_CHECKING:
    from rules.state.game import Game
    from rules.state.triggers.firing import Check

MOST_READINGS = 200
# Stands in for text that isn't known, so that the tests which need no text can still be run.
ANY_REQUIREMENT = Requirement(-1, "whatever it may target", terms.ANYTHING, EVERYWHERE, 0, None)


class Slot(NamedTuple):
    requirement: Requirement
    least: int
    most: float
    doubt: Doubt | None = None  # the true numbers are somewhere within these


@dataclass(frozen=True, slots=True)
class Plan:
    """One ability, with one choice of modes."""

    ability: Stackable
    modes: tuple[Instructions, ...]
    slots: tuple[Slot, ...]
    doubts: tuple[Doubt, ...] = ()
    modes_allowed: Truth = True

    @property
    def effects(self) -> list[Effect]:
        return [effect for part in (self.ability.main, *self.modes) for effect in part.effects]


class Reading(NamedTuple):
    plan: Plan
    groups: tuple[tuple[Target, ...], ...]  # the targets of each slot
    actor: Entity
    scope: Scope
    fits: bool = True  # whether the number of targets does


def scope_of(game: Game, actor: Entity, choices: tuple[Choice, ...]) -> Scope:
    source = game.source_of(actor)
    made = choices if source is actor else (*source.obj.choices, *choices)
    selves = (actor.obj.source.ref,) if actor.obj.source else ()
    scope = Scope(game, source, actor.controller, made, selves, actor.obj.timestamp)
    check = _triggering(actor, scope)
    return triggering.scope_for(check, scope) if check else scope


def _triggering(actor: Entity, scope: Scope) -> Check | None:
    """Which triggering it is, in a game that is taken to show all that has happened."""
    if actor.obj.ability_kind != "triggered" or not scope.game.history.complete:
        return None
    check = triggering.check_of(scope)
    guessed = check and check.watcher.watch.unread and not check.watcher.watch.ability.main.steps
    return None if guessed else check


def _spell(actor: Entity, scope: Scope) -> Stackable:
    if matching.fits(terms.Paid("mutate"), actor, scope) is True:  # CR 702.140a
        [ability] = faces.read("Choose target non-Human creature you own.", spell=True).stackables
        [wanted] = ability.main.requirements
        owned = terms.Related(terms.Relation.OWNER, Referent.YOU)
        if actor.obj.owner != actor.controller:
            rest = (part for part in terms.conjuncts(wanted.test) if part != owned)
            wanted = wanted.but(test=every(*rest, terms.Related(owned.relation, Not(Referent.YOU))))
        main = Instructions("", (wanted,), (inference.MERGING,))
        return Stackable("spell", "mutate", main, keyword="mutate")
    if "Aura" in actor.base.traits and (enchant := inference.enchant(actor)):  # CR 303.4a, 702.5c
        test = every(*(each.quality for each in enchant if each.quality))
        wanted = Requirement(0, enchant[0].words, test, terms.places(test))
        return Stackable("spell", wanted.words, Instructions("", (wanted,)), keyword="enchant")
    printed = Entity(actor.obj, actor.base, actor.place).stackables()
    return next((each for each in printed if each.kind == "spell"), Stackable("spell", ""))


def abilities(actor: Entity, scope: Scope) -> list[Stackable] | Doubt:
    """What the object on the stack may be."""
    obj, source = actor.obj, scope.source
    if obj.kind is not Kind.ABILITY:
        if actor.base.unknown is not None:
            return actor.base.unknown
        if any("splice" in str(cost).lower() for cost in scope.values("cost")):
            return scope.unrecorded("the text spliced onto it")
        return [_spell(actor, scope)]
    if check := _triggering(actor, scope):
        return [check.watcher.watch.ability]
    if obj.text is None:
        if source.base.unknown is not None:
            return source.base.unknown
        return inference.own(obj, source) or scope.unrecorded("which ability this is")
    if found := inference.quoted(obj, source):
        return found
    found = inference.stated(obj, source)
    if not any(part.requirements for each in found for part in each.parts) and obj.targets:
        # A client's own summary, which needn't use the word "target".
        return inference.own(obj, source) or scope.unrecorded("which ability this is")
    return found


def mode_key(words: str, scope: Scope) -> str:
    name = scope.source.base.names[0] if scope.source.base.names else None
    return re.sub(r"[^a-z0-9~]", "", plain.simplify(words, name, "Legendary").lower())


def chosen_modes(modes: Modes, scope: Scope) -> tuple[Instructions, ...] | Doubt | None:
    """None if the record leaves the modes out."""
    found = []
    for stated in scope.values("mode"):
        key = mode_key(str(stated), scope)
        keys = [(mode_key(option.words, scope), option) for option in modes.options]
        matches = [option for own, option in keys if own == key]
        matches = matches or [option for own, option in keys if key and (key in own or own in key)]
        if len(matches) != 1:
            return Doubt(f"“{stated}” isn't one of the modes of {scope.source.label}.")
        found.append(matches[0])
    return tuple(found) or None


def mode_counts(modes: Modes, scope: Scope) -> list[tuple[int, int, Truth]]:
    """How many modes may be chosen: ranges, each with whether it is the one in force."""
    if modes.wider is None:
        return [(modes.least, modes.most, True)]
    test, least, most = modes.wider
    holds = matching.fits(test, scope.source, scope)
    if isinstance(holds, Doubt):
        overlap = max(least, modes.least), min(most, modes.most), True
        return [overlap, (modes.least, modes.most, holds), (least, most, holds)]
    return [(least, most, True) if holds else (modes.least, modes.most, True)]


def _allowed(modes: Modes, picked: tuple[Instructions, ...], scope: Scope) -> Truth:
    """CR 700.2d, i."""
    if not modes.repeat and len(set(map(id, picked))) < len(picked):
        return False
    weight = sum(mode.weight for mode in picked)
    ranges = mode_counts(modes, scope)
    return next((holds for least, most, holds in ranges if least <= weight <= most), False)


def _mode_sets(modes: Modes, scope: Scope) -> Iterator[tuple[tuple[Instructions, ...], Truth]]:
    stated = chosen_modes(modes, scope)
    if isinstance(stated, tuple):
        # Targets follow the printed order (CR 608.2c), though a recorder may keep its own.
        ordered = tuple(sorted(stated, key=modes.options.index))
        for picked in dict.fromkeys((ordered, stated)):
            yield picked, _allowed(modes, picked, scope)
        return
    choose = combinations_with_replacement if modes.repeat else combinations
    for size in range(min(max(most for _, most, _ in mode_counts(modes, scope)), 8) + 1):
        for picked in choose(modes.options, size):
            scope.game.budget.spend(size + 1)
            if (allowed := _allowed(modes, picked, scope)) is not False:
                yield picked, allowed if stated is None else stated


def _number(amount: Amount | None, scope: Scope) -> tuple[float, float, Doubt | None]:
    found = inf if amount is None else measuring.value(amount, scope.source, scope) or 0
    if isinstance(found, int | float):
        return found, found, None
    return max(found.low, 0), found.high, found.doubt


def slots(requirements: tuple[Requirement, ...], scope: Scope) -> Iterator[Slot]:
    for each in requirements:
        needed = True if each.only_if is None else matching.fits(each.only_if, scope.source, scope)
        if needed is False:
            continue
        if each.least == each.most == 1 and needed is True and each.per_player is None:
            yield Slot(each, 1, 1)
            continue
        (least, _, low_doubt), (_, most, high_doubt) = (
            _number(n, scope) for n in (each.least, each.most)
        )
        doubt = high_doubt if low_doubt is None else low_doubt
        if each.per_player is not None:
            players = len(list(matching.select(each.per_player, scope)))
            if players != 1:  # it needs a target only for those who have a legal one
                least, most = 0, most * players
        if isinstance(needed, Doubt):
            least, doubt = 0, needed
        yield Slot(each, int(max(least, 0)), max(most, 0), doubt)


def plans(ability: Stackable, scope: Scope) -> Iterator[Plan]:
    sets = _mode_sets(ability.modes, scope) if ability.modes else iter([((), True)])
    for modes, allowed in islice(sets, MOST_READINGS):
        parts = (ability.main, *modes)
        found = [slot for part in parts for slot in slots(part.requirements, scope)]
        unread = [each.words for part in parts for each in part.unread]
        if unread:
            found.append(Slot(ANY_REQUIREMENT, 0, inf))
        yield Plan(ability, modes, tuple(found), tuple(map(scope.unread, unread)), allowed)


def splits(
    found: tuple[Slot, ...], targets: tuple[Target, ...]
) -> Iterator[tuple[tuple[Target, ...], ...]]:
    if not found:
        if not targets:
            yield ()
        return
    first, rest = found[0], found[1:]
    fewest = max(first.least, len(targets) - sum(slot.most for slot in rest))
    most = min(first.most, len(targets) - sum(slot.least for slot in rest))
    for size in range(int(min(most, len(targets))), int(fewest) - 1, -1):
        for others in splits(rest, targets[size:]):
            yield (targets[:size], *others)


def _amounts_agree(plan: Plan, groups: tuple[tuple[Target, ...], ...]) -> bool:
    """Where a record gives shares, they mark the targets of the divided effect."""
    return all(
        (target.amount is not None) == (slot.requirement.divides is not None)
        for slot, group in zip(plan.slots, groups, strict=True)
        for target in group
    )


def bind(
    plan: Plan, groups: tuple[tuple[Target, ...], ...], actor: Entity, scope: Scope
) -> Reading:
    chosen: dict[int, tuple[Entity, ...]] = {}
    scope.game.budget.spend(10 + sum(map(len, groups)))
    for slot, group in zip(plan.slots, groups, strict=True):
        index = slot.requirement.index
        known = (scope.game.last_known(target.ref) for target in group)
        chosen[index] = (*chosen.get(index, ()), *(each for each in known if each))
    return Reading(plan, groups, actor, replace(scope, chosen=chosen))


def _as_far_as_they_go(plan: Plan, targets: tuple[Target, ...]) -> tuple[tuple[Target, ...], ...]:
    groups = []
    for number, slot in enumerate(plan.slots, start=1):
        size = len(targets) if number == len(plan.slots) else int(min(slot.most, len(targets)))
        groups.append(targets[:size])
        targets = targets[size:]
    return tuple(groups)


def readings(game: Game, actor: Entity, choices: tuple[Choice, ...]) -> list[Reading]:
    """Every reading that has the right number of targets or, if none has, the nearest misses."""
    scope, targets = scope_of(game, actor, choices), actor.obj.targets
    candidates = abilities(actor, scope)
    if isinstance(candidates, Doubt):
        plan = Plan(Stackable("spell", ""), (), (Slot(ANY_REQUIREMENT, 0, inf),), (candidates,))
        return [bind(plan, (targets,), actor, scope)]
    found: list[Reading] = []
    misses: list[Reading] = []
    for ability in candidates:
        all_plans = list(plans(ability, scope)) or [Plan(ability, (), (), modes_allowed=False)]
        for plan in all_plans:
            ways = list(islice(splits(plan.slots, targets), MOST_READINGS))
            marked = [groups for groups in ways if _amounts_agree(plan, groups)]
            found += (bind(plan, groups, actor, scope) for groups in marked or ways)
        nearest = min(all_plans, key=lambda plan: abs(len(plan.slots) - len(targets)))
        miss = bind(nearest, _as_far_as_they_go(nearest, targets), actor, scope)
        misses.append(miss._replace(fits=False))
    if len(found) > MOST_READINGS:
        doubt = scope.unrecorded("which target is for what, and there are too many ways to try")
        return [found[0]._replace(plan=replace(found[0].plan, doubts=(doubt,)))]
    return found or misses
