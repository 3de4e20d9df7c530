"""The actions that change a permanent or a player. Each gives its events, if it has any."""

from collections.abc import Iterator

from rules.abilities.actions import Action
from rules.abilities.terms import Aspect
from rules.game import events as e
from rules.game.position import STARTING_LIFE, Zone
from rules.play.interference import Proposal
from rules.play.outcome import not_yet, unplayed
from rules.play.playing import Play
from rules.play.zones import parties
from rules.ruling import fold
from rules.state import attaching, matching
from rules.state.entity import Entity
from rules.state.scope import Scope
from rules.truth import any_of, both

_DAMAGE = (Action.DEAL_DAMAGE, Action.DEAL_NONCOMBAT_DAMAGE)
_WORN_DOWN = {"planeswalker": "loyalty", "battle": "defense"}  # CR 120.3c, h


def tap(play: Play, it: Entity, action: Action, cause: e.Cause) -> Iterator[e.Event]:
    """CR 701.26: only what is untapped can be tapped, and the other way round."""
    if it.obj.tapped == (action is Action.TAP):
        return
    if action is Action.UNTAP and it.obj.count("stun"):  # CR 122.1d
        raise not_yet("stun counters")
    words = f"{action.name.lower()}ping {it.label}"
    play.propose(Proposal(words, (action,), parties(play, it), (it,)))
    yield (e.Tap if action is Action.TAP else e.Untap)(it.id, cause=cause)


def attach(play: Play, it: Entity, host: Entity, cause: e.Cause) -> Iterator[e.Event]:
    """CR 701.3b: it doesn't move onto what it couldn't be attached to."""
    if it.obj.attached_to == host.ref:
        return
    if host.is_player:
        raise not_yet("attaching to a player")
    event = e.Attach(it.id, host.id, cause=cause)
    there = play.supposing(event).game
    if not play.sure(fold(attaching.tests(there.entities[it.id], there))):
        play.note(f"{it.label} can't be attached to {host.label}.")
        return
    play.propose(Proposal(f"attaching {it.label}", (Action.ATTACH,), (), (it, host)))
    yield event


def change_counters(
    play: Play, it: Entity, kind: str, by: int, cause: e.Cause
) -> Iterator[e.Event]:
    holder = play.position.player(it.id) or it.obj
    by = max(by, -holder.count(kind))
    if by:
        action = Action.PUT_COUNTERS if by > 0 else Action.REMOVE_COUNTERS
        play.propose(Proposal(f"the counters on {it.label}", (action,), (), (it,)))
        if it.is_player and kind == "poison":
            yield e.ChangePoison(it.id, by, cause=cause)
        else:
            yield e.ChangeCounters(it.id, kind, by, cause=cause)


def life_total(play: Play, player: Entity) -> int:
    life = next(each.life for each in play.position.players if each.name == player.id)
    if life is None:
        play.note(f"{player.id}'s life total is taken to be {STARTING_LIFE}.")
    return STARTING_LIFE if life is None else life


def change_life(play: Play, player: Entity, by: int, cause: e.Cause) -> Iterator[e.Event]:
    if by:
        action = Action.GAIN_LIFE if by > 0 else Action.LOSE_LIFE
        play.propose(Proposal(f"{player.id}'s life total", (action,), (player,)))
        life_total(play, player)
        yield e.ChangeLife(player.id, by, cause=cause)


def deal_damage(
    play: Play, source: Entity, it: Entity, amount: int, cause: e.Cause
) -> Iterator[e.Event]:
    """Damage that isn't combat damage, and its results (CR 120.3)."""
    kinds = [
        word
        for word in ("creature", *_WORN_DOWN)
        if it.place is Zone.BATTLEFIELD and play.sure(it.has(word, Aspect.TYPE))
    ]
    if not amount or not (it.is_player or kinds):  # CR 120.1a, 120.8
        return
    play.propose(Proposal(f"the damage to {it.label}", _DAMAGE, (source,), (it,)))
    if _is_protected(play, it, source):
        play.note(f"{it.label} has protection from {source.label}, so the damage is prevented.")
        return
    if it.obj.count("shield"):  # CR 122.1c
        raise not_yet("shield counters")
    if any(play.sure(source.has_keyword(each)) for each in ("infect", "wither")):
        raise not_yet("damage from a source with infect or wither")
    yield e.DealDamage(source.id, it.id, amount, cause=cause)
    if it.is_player:
        yield from change_life(play, it, -amount, cause)
    for kind in filter(None, map(_WORN_DOWN.get, kinds)):
        yield from change_counters(play, it, kind, -amount, cause)
    if play.sure(source.has_keyword("lifelink")):
        if source.controller is None:
            raise unplayed(f"The record doesn't show who controls {source.label}.")
        yield from change_life(play, play.game.entities[source.controller], amount, cause)


def _is_protected(play: Play, it: Entity, source: Entity) -> bool:
    """CR 702.16e."""
    if not play.sure(it.has_keyword("protection")):
        return False
    scope = Scope.of(it, play.game)
    return play.sure(
        any_of(
            both(held.certain, matching.fits(keyword.quality, source, held.giver or scope))
            for keyword, held in it.keywords("protection")
            if keyword.quality
        )
    )
