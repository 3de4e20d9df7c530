"""The abilities that have triggered of late, and which of them are on the stack (CR 603.3)."""

from __future__ import annotations

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from rules.abilities.ability import Stackable
from rules.abilities.events import Does, Holds, Trigger
from rules.abilities.terms import Referent
from rules.game import events as e
from rules.game import log
from rules.game.position import GameObject, Kind, Position, Zone
from rules.reasons import Reason
from rules.state import inference
from rules.state.triggers import delayed, firing, moments, watching
from rules.state.triggers.firing import Check
from rules.state.triggers.watching import Watcher
from rules.truth import Doubt

if TYPE_CHECKING:
    from rules.state.game import Game

_ROUTINE = (Reason.NOT_ITS_EVENT, Reason.STATE_TRIGGER)


class Stacked(NamedTuple):
    """What an ability on the stack triggered on. A record shows only what it could have been."""

    check: Check  # of several that it could be, the first that no earlier ability has taken
    others: tuple[Check, ...]


@dataclass
class Triggers:
    waiting: dict[str, list[Check]] = field(default_factory=dict)  # by source; some are in doubt
    stacked: dict[int, Stacked] = field(default_factory=dict)  # by when each was put there
    misses: list[tuple[int, Check]] = field(default_factory=list)  # each with its time
    doubt: Doubt | None = None  # anything might have triggered

    def add(self, check: Check, time: int) -> None:
        if check.truth is False:
            self.misses.append((time, check))
        else:
            self.waiting.setdefault(check.watcher.source.id, []).append(check)

    def pair(self, obj: GameObject) -> None:
        """With the triggering that a `new ability` line stands for."""
        own = self.waiting.get(obj.source.id if obj.source else "", [])
        found = [each for each in own if _is_worded_as(obj, each)]
        if not found and own and not inference.quoted(obj, own[0].watcher.source):
            found = own  # its text is left out, or is a client's summary
        found = [each for each in found if _effect(each) == obj.from_effect] or found
        if found:
            first = next((each for each in found if each.truth is True), found[0])
            paired = (each for each in self.stacked.values() if each.others)
            alike = next((e.others for e in paired if any(first is o for o in e.others)), found)
            self.stacked[obj.timestamp] = Stacked(first, tuple(alike) if len(alike) > 1 else ())
            del own[next(n for n, each in enumerate(own) if each is first)]

    def all_waiting(self) -> list[Check]:
        return [check for own in self.waiting.values() for check in own]

    def worth_telling(self, after: int = 0) -> list[Check]:
        """One near miss for each ability, unless it triggers on something else."""
        stacked = (each.check for each in self.stacked.values())
        fired = {_which(each) for each in (*self.all_waiting(), *stacked)}
        found: dict[object, Check] = {}
        for time, each in sorted(self.misses, key=lambda miss: miss[1].reason in _ROUTINE):
            if time > after and not (each.reason in _ROUTINE and _which(each) in fired):
                found.setdefault(_which(each), each)
        return list(found.values())


def _which(check: Check) -> tuple[str, int]:
    return check.watcher.source.id, id(check.watcher.watch.ability)


def in_turn_order(checks: list[Check], game: Game) -> list[Check]:
    """CR 101.4. One player's go by the ids of their sources."""
    places = game.position.turn_order()

    def place(check: Check) -> tuple[int, int, str]:
        source = check.watcher.source.id
        return places.get(check.controller, 0), len(source), source

    left = {each.name for each in game.position.players if each.left}  # CR 800.4d
    return sorted((each for each in checks if each.controller not in left), key=place)


def _effect(check: Check) -> str | None:
    return check.watcher.delayed.effect if check.watcher.delayed else None


def _is_worded_as(obj: GameObject, check: Check) -> bool:
    return inference.says(obj, check.watcher.watch.ability, check.watcher.source)


def since(game: Game, start: int) -> Triggers:
    """From the events after that time."""
    found, position = Triggers(), game.position
    set_up = delayed.set_up(game)
    known = game.history.checks
    past: list[moments.Moment] = []
    for moment in moments.between(game, start):
        for entry in moment.batch.entries:
            made = entry.event.id if isinstance(entry.event, e.CreateAbility) else ""
            if (obj := moment.batch.after.objects.get(made)) and obj.ability_kind == "triggered":
                found.pair(obj)
                if obj.timestamp not in found.stacked and (stated := _as_stated(obj, past, game)):
                    found.stacked[obj.timestamp] = Stacked(stated[0], stated if stated[1:] else ())
        past.append(moment)
        if moment.key not in known:
            known[moment.key] = tuple(firing.checks(moment, list(delayed.watchers(set_up, moment))))
        for check in known[moment.key]:
            found.add(check, moment.batch.time)
        for watcher in delayed.reflexive(set_up, moment):
            check = firing.reflexive_check(watcher, game)
            found.add(check, moment.batch.time)
        if moment.seen or moment.departed:
            found.doubt = _doubt(found.doubt, moment)
            _add_state_triggers(found, moment.after)
    if not position.log or start < position.time:
        _add_state_triggers(found, game)
    return found


def _with_its_mana_spent(ability: Stackable) -> Stackable | None:
    """CR 106.6. No line says whose mana paid for a spell, but that it triggered shows it."""
    match ability.trigger:
        case Trigger((Does(using=Referent.THE_MANA) as spending,)) as trigger:
            return ability.but(trigger=trigger.but(events=(spending.but(using=None),)))
    return None


def _as_stated(obj: GameObject, past: list[moments.Moment], game: Game) -> tuple[Check, ...]:
    """The record is believed, if it words an ability that its source doesn't seem to have."""
    source = obj.source and game.last_known(obj.source.ref)
    if not source or not game.budget.may_read(obj.text or ""):
        return ()
    meant = inference.quoted(obj, source) if obj.text else inference.own(obj, source)
    on_spending = [found for each in meant if (found := _with_its_mana_spent(each))]
    if not (len(meant) == len(on_spending) == 1) and (meant or not obj.text):
        return ()
    source = copy(source)
    source.controller = obj.controller
    said = on_spending or [each for each in inference.stated(obj, source)[:1] if each.trigger]
    watches = [watch for each in said for watch in watching.of_trigger(each) if not watch.unread]
    game.budget.spend(len(past) * len(watches))
    checks = (
        check
        for moment in past
        for watch in watches
        for check in firing.of_watcher(Watcher(source, watch), moment)
    )
    return tuple(each for each in checks if each.truth is not False)


def _doubt(earlier: Doubt | None, moment: moments.Moment) -> Doubt | None:
    left = any(each.origin is Zone.BATTLEFIELD for each in moment.seen)
    games = (moment.after, moment.before) if left else (moment.after,)
    return next((d for d in (earlier, *(g.overall_doubt for g in games)) if d is not None), None)


def _add_state_triggers(found: Triggers, game: Game) -> None:
    for watcher in game.watchers.get(None, ()) if None in game.watched else ():
        if isinstance(watcher.watch.kind, Holds) and not _is_pending(watcher, found, game.position):
            for check in firing.state_check(watcher, game):
                found.add(check, game.position.time)


def _is_pending(watcher: Watcher, found: Triggers, position: Position) -> bool:
    """CR 603.8: it doesn't trigger again until it has left the stack."""
    source, ability = watcher.source, watcher.watch.ability
    if any(each.watcher.watch.ability is ability for each in found.waiting.get(source.id, ())):
        return True
    return any(
        obj.ability_kind == "triggered"
        and obj.source is not None
        and obj.source.ref == source.ref
        and (inference.says(obj, ability, source) or not inference.quoted(obj, source))
        for obj in map(position.objects.__getitem__, position.stack)
    )


def of_ability(game: Game, time: int) -> Stacked | None:
    """For the triggered ability that was put on the stack at that time."""
    known = game.history.stacked
    if time not in known:
        known[time] = None
        known.update(_looked_up(game, time))
    return known[time]


def _looked_up(game: Game, time: int) -> Iterator[tuple[int, Stacked | None]]:
    entries = log.since(game.position, time - 1)
    game.budget.spend(len(entries))
    match entries[0].event if entries and entries[0].time == time else None:
        case e.CopyAbility(_, original):
            obj = entries[0].before.objects.get(original)
            if obj and obj.kind is Kind.ABILITY:
                yield time, of_ability(game, obj.timestamp)
        case e.CreateAbility(kind="triggered"):
            # Those that follow it at once are looked up with it, so that each costs little.
            with_it = (e.CreateAbility, e.ChooseTarget, e.Choose)
            later = (each.before for each in entries if not isinstance(each.event, with_it))
            then = game.earlier(next(later, game.position))
            yield from since(then, log.unwatched(entries[0].before, whole=True)).stacked.items()
