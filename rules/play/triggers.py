"""Putting what has triggered on the stack (CR 603.3), and setting up delayed triggers."""

from __future__ import annotations

from itertools import groupby
from typing import TYPE_CHECKING

from rules.abilities.ability import Stackable
from rules.abilities.events import Holds
from rules.abilities.instructions import Later
from rules.abilities.terms import Circumstance, Stat, Triggering
from rules.abilities.value import parts
from rules.game import events as e
from rules.game import log
from rules.game.position import Zone
from rules.play import aiming
from rules.play.outcome import unplayed
from rules.play.playing import Play
from rules.reasons import Reason
from rules.state import triggering, wording
from rules.state.scope import Scope
from rules.state.triggers import delayed, telling, waiting
from rules.state.triggers.firing import Check
from rules.text import plain

if TYPE_CHECKING:
    from rules.play.selecting import Following


def _triggered(play: Play) -> waiting.Triggers:
    return waiting.since(play.game, log.unwatched(play.position, whole=True))


def sources(play: Play) -> frozenset[str]:
    """Of the abilities that have triggered, or may have, and aren't on the stack yet."""
    return frozenset(each.watcher.source.id for each in _triggered(play).all_waiting())


def put_on_stack(play: Play) -> bool:
    """Whether any had triggered."""
    game, found = play.game, _triggered(play)
    if found.doubt is not None:
        play.sure(found.doubt)
    misses = (telling.missed(each, game) for each in found.worth_telling(after=play.watched))
    play.steps += (step for step in misses if step.exception)
    play.watched = play.position.time
    checks = [
        each for each in waiting.in_turn_order(found.all_waiting(), game) if play.sure(each.truth)
    ]
    steps = telling.triggered(checks, game)
    play.steps += (step._replace(result=None, exception=False) for step in steps)
    players = [(player, list(own)) for player, own in groupby(checks, lambda each: each.controller)]
    if len(players) > 1:
        if game.position.turn.player is None:
            raise unplayed("The record doesn't show whose turn it is, which orders the triggers.")
        text = f"The triggers go on the stack in turn order, {players[0][0]}'s first."
        play.say(Reason.TRIGGER_ORDER, text, deciding=True)
    for player, own in players:
        assert player
        for check in _in_chosen_order(play, player, own):
            _put(play, player, check)
    return bool(checks)


def _in_chosen_order(play: Play, player: str, own: list[Check]) -> list[Check]:
    """CR 603.3b. Those of one source keep the order in which they triggered."""
    if len({each.watcher.watch.ability.words for each in own}) == 1:
        return own
    by_source: dict[str, list[Check]] = {}
    for each in own:
        by_source.setdefault(each.watcher.source.id, []).append(each)
    names = wording.listed(dict.fromkeys(each.watcher.source.label for each in own[:6]))
    text = f"In what order does {player} put the triggers of {names} on the stack, first to last?"
    ids = play.ask.order(player, text, Reason.TRIGGER_ORDER, [e.watcher.source.id for e in own])
    said = f"{player} chooses the order of the triggers of {names}: the last one resolves first."
    if len(by_source) == 1:
        said = f"{player} may order the triggers of {names} freely. Here they go as they came."
    play.say(Reason.TRIGGER_ORDER, said, *by_source)
    return [by_source[id_].pop(0) for id_ in ids]


def _put(play: Play, player: str, check: Check) -> None:
    source, ability, later = (
        check.watcher.source,
        check.watcher.watch.ability,
        check.watcher.delayed,
    )
    id_, effect = play.new_id(), later.effect if later else None
    made = e.CreateAbility(id_, "triggered", source.id, telling.ability_text(check), player, effect)
    play.history.stacked[play.position.time + 1] = waiting.Stacked(check, ())
    play.happen([made])
    play.say(Reason.TRIGGER_STACKED, f"{player} puts {source.label}'s trigger on the stack.", id_)
    if later and effect and not later.trigger.repeats and effect in play.position.objects:
        play.happen([e.Cease(effect, cause=e.Cause("rule", "delayed-trigger"))])  # CR 603.7b
    if ability.modes or ability.main.requirements or ability.main.unread:
        aiming.announce(play, id_, ability)


def note_what_has_gone(play: Play, scope: Scope) -> None:
    """For a trigger that is about to resolve."""
    check, game = triggering.check_of(scope), play.game
    if check is None or check.watcher.delayed:
        return
    source, said = check.watcher.source, check.watcher.watch.ability.main.steps
    if source.place is Zone.BATTLEFIELD and not game.find(source.ref) and not scope.selves:
        text = f"{source.label} has left, but its ability is on the stack and resolves without it."
        play.say(Reason.LAST_KNOWN_SOURCE, text, source.id, deciding=True)
    if any(isinstance(each, Stat) and isinstance(each.of, Triggering) for each in parts(said)):
        for it in (each.what for each in check.parts if each.what):
            if not game.find(it.ref):
                text = f"{it.label} has left, so the ability goes by what it last was."
                play.say(Reason.LAST_KNOWN, text, it.id, deciding=True)


def set_up(now: Following, step: Later | Stackable) -> None:
    """CR 603.7a, 603.12. What it remembers is read back from the events around it."""
    play, ability, scope = now.play, delayed.as_ability(step), now.scope
    source, actor = scope.source, now.actor
    if ability.trigger and ability.trigger.reflexive:
        [kind, *others] = ability.trigger.events
        if others or not isinstance(kind, Holds):
            raise unplayed(scope.unread(ability.words).text)
        did = now.did if kind.condition is Circumstance.DID else now.holds(kind.condition)
        if not play.sure(did):
            text = f"That wasn't done, so the reflexive ability of {source.label} doesn't trigger."
            play.say(Reason.REFLEXIVE_TRIGGER, text, source.id, deciding=True)
            return
    else:
        text = f"{actor.label} sets up a delayed trigger, for an event that is still to come."
        play.say(Reason.LATER_TRIGGER, text, source.id)
    if scope.you is None:
        raise unplayed(scope.unrecorded("who controls it").text)
    words = plain.worded(ability.words, source.base.names[0] if source.base.names else None)
    cause = e.Cause("object", actor.id)
    play.happen([e.CreateEffect(play.new_id(), source.id, words, scope.you, cause=cause)])
