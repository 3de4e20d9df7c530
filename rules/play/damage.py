"""Dealing damage, and its results (CR 120.3)."""

from collections.abc import Iterator

from rules.abilities.actions import Action
from rules.abilities.terms import Aspect
from rules.game import events as e
from rules.game.position import Zone
from rules.play import changes
from rules.play.outcome import not_yet, unplayed
from rules.play.playing import Play
from rules.play.proposals import Proposal
from rules.reasons import Reason
from rules.state import matching
from rules.state.entity import Entity
from rules.state.scope import Scope
from rules.truth import any_of, both

_WORN_DOWN = {"planeswalker": "loyalty", "battle": "defense"}  # CR 120.3c, h


def events(play: Play, proposal: Proposal) -> Iterator[e.Event]:
    source, it, amount, cause = proposal.doer, proposal.it, proposal.amount, proposal.cause
    kinds = [
        word
        for word in ("creature", *_WORN_DOWN)
        if it.place is Zone.BATTLEFIELD and play.sure(it.has(word, Aspect.TYPE))
    ]
    if not amount or not (it.is_player or kinds):  # CR 120.1a, 120.8
        return
    if _is_protected(play, it, source):
        text = f"{it.label} has protection from {source.label}, so the damage is prevented."
        play.say(Reason.PROTECTION, text, it.id, deciding=True)
        return
    if any(play.sure(source.has_keyword(each)) for each in ("infect", "wither")):
        raise not_yet("damage from a source with infect or wither")
    play.say(Reason.INSTRUCTION, f"{source.label} deals {amount} damage to {it.label}.", it.id)
    yield e.DealDamage(source.id, it.id, amount, cause=cause)
    if it.is_player:
        yield from changes.life(play, Proposal(Action.LOSE_LIFE, None, it, cause, amount))
    for kind in filter(None, map(_WORN_DOWN.get, kinds)):
        worn = Proposal(Action.REMOVE_COUNTERS, it, None, cause, amount, counter=kind)
        yield from changes.counters(play, worn)
    if play.sure(source.has_keyword("lifelink")):
        if source.controller is None:
            raise unplayed(f"The record doesn't show who controls {source.label}.")
        player = play.game.entities[source.controller]
        yield from changes.life(play, Proposal(Action.GAIN_LIFE, None, player, cause, amount))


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
