"""Applying one replacement or prevention effect to one event (CR 614.6, 615.6)."""

from typing import NamedTuple

from rules.abilities.actions import Action
from rules.abilities.events import Does, Moves
from rules.abilities.game_rules import Prevent, Replace
from rules.abilities.instructions import (
    Arrival,
    DealDamage,
    Do,
    Instruction,
    May,
    Move,
    Spot,
    Steps,
)
from rules.abilities.terms import (
    DamagedPlayer,
    IsTarget,
    Referent,
    Relation,
    ThatMuch,
    These,
    ThisWay,
    Triggering,
    conjuncts,
)
from rules.abilities.value import parts
from rules.game import events as e
from rules.game.position import Depth, Zone
from rules.play import damage
from rules.play.applicable import Modifier
from rules.play.outcome import not_yet
from rules.play.playing import Play
from rules.play.proposals import Proposal
from rules.state.entity import Entity

_LIFE = (Action.GAIN_LIFE, Action.LOSE_LIFE)
_DEPTHS = {Spot.TOP: Depth("top", 1), Spot.BOTTOM: Depth("bottom", 1), Spot.SHUFFLED: None}
_PLAYERS = (Referent.EVENT_PLAYER, Referent.THE_OPPONENT)


class Rewrite(NamedTuple):
    """What happens in place of an event."""

    proposals: tuple[Proposal, ...] = ()  # what is left of it, modified
    events: tuple[e.Event, ...] = ()  # with it
    steps: Steps = ()  # straight afterwards (CR 615.5)
    amount: int = 0  # how much was replaced or prevented


def affected(play: Play, proposal: Proposal) -> str | None:
    """The player who chooses among the effects (CR 616.1)."""
    it = proposal.what or proposal.who
    return (it.controller or it.obj.owner) if it else play.position.turn.player


def pronouns(play: Play, modifier: Modifier, proposal: Proposal) -> dict[object, Entity]:
    """What the effect's own words about the event stand for."""
    rule, who, what = modifier.rule, proposal.who, proposal.what
    assert isinstance(rule, Replace | Prevent)
    kind, found = rule.event, {}
    subject = kind.what if isinstance(kind, Does | Moves) else None
    doer = kind.who if isinstance(kind, Does) else None
    one_of_several = conjuncts(subject) if subject and proposal.to else ()
    player = who if doer and who and who.is_player else None
    player = player or play.game.entities.get(affected(play, proposal) or "")
    for term in parts(rule.steps if isinstance(rule, Replace) else rule.then):
        party = None
        if isinstance(term, Triggering):
            acted_on = term.second or (term.kind == subject != doer) or not who or who.is_player
            party = what if acted_on else who
        elif isinstance(term, DamagedPlayer) or any(term is each for each in _PLAYERS):
            party = player
        elif isinstance(term, ThisWay | These | IsTarget) or term is Referent.ARRIVED:
            party = what if term in one_of_several else None
        if party:
            found[term] = party
    return found


def meanings(named: dict[object, Entity], steps: Steps, amount: int) -> dict[object, object]:
    meant: dict[object, object] = {term: These((it.ref,)) for term, it in named.items()}
    return meant | {term: amount for term in parts(steps) if isinstance(term, ThatMuch)}


def is_optional(modifier: Modifier) -> bool:
    rule = modifier.rule
    return isinstance(rule, Replace) and bool(rule.steps) and isinstance(rule.steps[0], May)


def prevented(play: Play, modifier: Modifier, proposal: Proposal, most: int) -> Rewrite:
    """`most`: how much of the damage it may prevent, which may be none (CR 615.12)."""
    rule, cause = modifier.rule, proposal.cause
    assert isinstance(rule, Prevent)
    if rule.amount is not None and not rule.shield:  # CR 615.10
        now = play.following(modifier.scope, cause, {ThatMuch(): proposal.amount})
        most = min(most, now.number(rule.amount))
    rest = proposal._replace(amount=proposal.amount - most)
    shown = e.PreventDamage(proposal.doer.id, proposal.it.id, most, cause=cause)
    return Rewrite((rest,) * (rest.amount > 0), (shown,) * (most > 0), rule.then, most)


def replaced(play: Play, modifier: Modifier, proposal: Proposal, most: int) -> Rewrite | None:
    """`most`: how much of the event it may replace. None: it does nothing (CR 614.9)."""
    rule = modifier.rule
    assert isinstance(rule, Replace)
    if any(each.is_reflexive for each in modifier.source.stackables()):
        raise not_yet("a trigger that a replacement effect sets off")
    steps, part = rule.steps, proposal._replace(amount=most)
    if steps and isinstance(steps[0], May):  # which its player has chosen to do
        steps = (*steps[0].steps, *steps[1:])
    steps = tuple(each for each in steps if each != Do(Action.REVEAL, what=Referent.SELF))
    untouched = (proposal._replace(amount=proposal.amount - most),) * (most < proposal.amount)
    found = _restated(play, modifier, part, steps[0]) if steps else Rewrite()
    if found is None:
        return None
    if found == Rewrite():
        return Rewrite(untouched, (), steps, most)
    return Rewrite((*found.proposals, *untouched), found.events, found.steps + steps[1:], most)


def _restated(play: Play, modifier: Modifier, was: Proposal, step: Instruction) -> Rewrite | None:
    """If the step is the same event, modified, it keeps its place among those that happen at once.
    Any other step gives an empty rewrite."""
    meant = meanings(pronouns(play, modifier, was), (step,), was.amount)
    now, action = play.following(modifier.scope, was.cause, meant), was.action

    def so(new: Proposal, *more: Instruction) -> Rewrite:
        return Rewrite((new,) * (new.amount > 0), (), more, was.amount)

    def is_(selection: object, it: Entity) -> bool:
        named = meant.get(selection, These((modifier.source.ref,)))
        particular = selection in meant or selection is Referent.SELF
        return particular and named == These((it.ref,))

    match step:
        case DealDamage(source, amount, to) if action is Action.DEAL_DAMAGE and is_(
            source, was.doer
        ):
            hit = [it for it in now.present(to) if damage.can_be_dealt(play, it)]
            return so(was._replace(what=hit[0], amount=now.number(amount))) if hit else None
        case Do(again, what=Triggering(), amount=amount) if again is action and not was.to:
            return so(was._replace(amount=now.number(amount)))
        case Do(again, who, None, amount) if again in _LIFE and action in _LIFE:
            if len(players := now.players(who)) == 1:
                return so(was._replace(action=again, who=players[0], amount=now.number(amount)))
        case Do(Action.MILL, who, None, amount) if action is Action.MILL and was.what is None:
            if now.players(who) == [play.game.entities[was.doer.id]]:
                return so(was._replace(amount=now.number(amount)))
        case Do(Action.REGENERATE | Action.REMOVE_DAMAGE as healing) if action is Action.DESTROY:
            return Rewrite((), _healed(was, healing is Action.REGENERATE), (), 1)
        case Move(what, to, _, arrival, spot, until=None) if (
            was.to and was.what and is_(what, was.it)
        ):
            if arrival.but(counters=()) == Arrival() and (spot is None or spot in _DEPTHS):
                depth = _DEPTHS[spot] if isinstance(spot, Spot) else None
                new = was._replace(to=to, depth=depth, exiled_with=_link(modifier))
                owner = play.game.entities.get(was.it.obj.owner or "")
                shuffle = [Do(Action.SHUFFLE, These((owner.ref,)))] if owner else []
                counters = (each.but(on=what) for each in arrival.counters)
                return so(new, *shuffle * (spot is Spot.SHUFFLED), *counters)
    return Rewrite()


def _link(modifier: Modifier) -> str | None:
    """CR 614.14."""
    source = modifier.source
    linked = any(Relation.EXILED_WITH in parts(held.ability) for held in source.abilities)
    return source.id if linked and source.place is Zone.BATTLEFIELD else None


def _healed(proposal: Proposal, regenerates: bool) -> tuple[e.Event, ...]:
    """CR 701.19a."""
    obj, cause = proposal.it.obj, proposal.cause
    found: list[e.Event] = [e.RemoveDamage(obj.id, obj.damage)] if obj.damage else []
    if regenerates and not obj.tapped:
        found.append(e.Tap(obj.id, cause=cause))
    if regenerates and (obj.attacking or obj.blocking):
        found.append(e.LeaveCombat(obj.id))
    return tuple(found)
