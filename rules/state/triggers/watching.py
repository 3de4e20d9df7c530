"""The triggered abilities that are at work in a game, and what each is watching for."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from rules.abilities import functioning
from rules.abilities.ability import Ability, Keyword, Stackable, Static
from rules.abilities.actions import Action
from rules.abilities.continuous import Blur
from rules.abilities.events import Does, Event, Moves, Trigger
from rules.abilities.game_rules import CantTrigger, TriggersAgain
from rules.abilities.outline import steps_in
from rules.abilities.terms import AllOf, AnyOf, Aspect, Referent, Test, Unread
from rules.caching import bounded
from rules.game.position import Kind, Zone
from rules.state.entity import Entity
from rules.state.triggers import seeing
from rules.text import unread_triggers
from rules.truth import Truth, both, negate

if TYPE_CHECKING:
    from rules.state.game import Game
    from rules.state.rule_effects import InForce
    from rules.state.triggers.delayed import Delayed

_OF_A_CARD = (
    *(Action.CAST, Action.CYCLE, Action.DISCARD, Action.MILL, Action.COUNTER, Action.DRAW),
    *(Action.REMOVE_COUNTERS, Action.COPY),
)


class Watch(NamedTuple):
    """One of the events on which an ability triggers."""

    ability: Stackable
    kind: Event
    zones: frozenset[Zone]  # in which it works (CR 113.6)
    follows_it: bool  # from any other zone, it sees what happens to its own card (CR 113.6k)
    unread: str | None = None  # these words, for which `kind` is only a wide guess


class Watcher(NamedTuple):
    source: Entity
    watch: Watch
    certain: Truth = True
    place: int = 0  # among its source's abilities, as it may have one twice
    lost_to: str | None = None  # what has taken the ability away
    delayed: Delayed | None = None


def _names_itself(test: Test | None) -> bool:
    if isinstance(test, AllOf | AnyOf):
        return any(map(_names_itself, test.tests))
    return test is Referent.SELF or test is Referent.HOST


def _watch(ability: Stackable, kind: Event, unread: str | None = None) -> Watch:
    who, what = getattr(kind, "who", None), getattr(kind, "what", None)
    trigger = (ability.trigger or Trigger(())).but(events=(kind,))
    zones = functioning.stated_zones(ability.but(trigger=trigger)) or {Zone.BATTLEFIELD}
    if _names_itself(who) or _names_itself(what):  # CR 113.6m
        zones = {Zone.BATTLEFIELD}
    of_a_card = isinstance(kind, Moves) or (isinstance(kind, Does) and kind.action in _OF_A_CARD)
    return Watch(ability, kind, frozenset(zones), of_a_card and _names_itself(what), unread)


def _guesses(ability: Stackable, words: str) -> Iterator[Watch]:
    return (_watch(ability, kind, words) for kind in unread_triggers.may_watch(words))


def of_trigger(ability: Stackable) -> Iterator[Watch]:
    for kind in ability.trigger.events if ability.trigger else (Unread(ability.words),):
        if isinstance(kind, Unread):
            yield from _guesses(ability, kind.words)
        else:
            yield _watch(ability, kind)


def _hidden_in(words: str) -> Iterator[Watch]:
    """What unread words may be, or may give, besides what they seem."""
    if unread_triggers.may_hold_one(words):
        yield from _guesses(Stackable("triggered", words, trigger=Trigger(())), words)


@bounded(4096, size=4_000_000)
def _watches(ability: Ability) -> tuple[Watch, ...]:
    found: list[Watch] = []
    for each in ability.means if isinstance(ability, Keyword) else (ability,):
        if isinstance(each, Static):
            unread = (step.words for step in steps_in(each.steps) if isinstance(step, Unread))
            found += (watch for words in unread for watch in _hidden_in(words))
        elif each.kind == "triggered" and not functioning.is_mana_ability(each):
            found += of_trigger(each)
    return tuple(found)


def _watchers(it: Entity) -> Iterator[Watcher]:
    present = negate(it.phased_out)
    for place, held in enumerate(it.abilities):
        for watch in _watches(held.ability):
            yield Watcher(it, watch, both(held.certain, present), place)
    for held, taker in it.lost:
        yield from (Watcher(it, watch, False, -1, taker) for watch in _watches(held.ability))
    if it.doubts and it.place in (Zone.BATTLEFIELD, Zone.STACK):
        yield from _unknown_abilities(it)


def _unknown_abilities(it: Entity) -> Iterator[Watcher]:
    doubt = it.doubts.get(Aspect.KEYWORD, it.doubts.get(Aspect.WARD))
    if doubt is None:
        return
    blurs = [c for each in it.changed_by for c in each.effect.changes if isinstance(c, Blur)]
    said = [each.words for each in blurs if each.aspect in (Aspect.KEYWORD, Aspect.WARD)]
    if not said or Aspect.NAME in it.doubts:
        said = [unread_triggers.ANY]
    for words in said:
        yield from (Watcher(it, watch, doubt.leaning(False), -1) for watch in _hidden_in(words))


def works(watcher: Watcher) -> bool:
    it = watcher.source
    return it.place in watcher.watch.zones or it.obj.kind is Kind.EMBLEM


def headings(entities: Iterable[Entity]) -> frozenset[seeing.Heading | None]:
    """All that they might watch for."""
    able = (it for it in entities if it.abilities or it.lost or it.doubts)
    return frozenset(seeing.heading(each.watch.kind) for it in able for each in _watchers(it))


def index(game: Game) -> dict[seeing.Heading | None, list[Watcher]]:
    """For `Game.watchers`. State triggers are filed under None."""
    found: dict[seeing.Heading | None, list[Watcher]] = {}
    game.budget.spend(len(game.present))
    for it in game.present:
        if (it.abilities or it.lost or it.doubts) and it.obj.kind is not Kind.ABILITY:
            for watcher in _watchers(it):
                watch = watcher.watch
                if works(watcher) or watch.follows_it:
                    found.setdefault(seeing.heading(watch.kind), []).append(watcher)
    return found


def rules_on_triggering(game: Game) -> tuple[InForce, ...]:
    """For `Game.trigger_rules`."""
    return tuple(
        each
        for each in game.in_force
        if isinstance(each.rule, CantTrigger | TriggersAgain)
        or (isinstance(each.rule, Unread) and unread_triggers.may_change_them(each.rule.words))
    )
