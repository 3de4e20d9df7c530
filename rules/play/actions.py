"""One instruction turned into its events."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from rules.abilities import events as kinds
from rules.abilities import instructions as i
from rules.abilities.actions import Action
from rules.abilities.terms import (
    ANYTHING,
    CREATURE,
    Amount,
    Measure,
    Referent,
    Related,
    Relation,
    Stat,
    every,
)
from rules.abilities.value import parts, swapped
from rules.game import events as e
from rules.game.position import Kind, Ref, Zone
from rules.play import changes, entering, zones
from rules.play.entering import number
from rules.play.interference import Proposal
from rules.play.outcome import StopError, Unplayed, not_yet
from rules.play.selecting import Resolving
from rules.state import matching
from rules.state.entity import Entity

Events = Iterator[e.Event]
_UNTIL_IT_LEAVES = kinds.Moves(Referent.SELF, Zone.BATTLEFIELD)
_NOT_PLAYED: dict[type, str] = {
    i.Search: "a search",
    i.Create: "making a token",
    i.GetEmblem: "getting an emblem",
    i.AddMana: "adding mana",
    i.Cast: "casting a spell during a resolution",
    i.Designate: "a change of designation",
    i.Either: "a choice between instructions",
    i.Repeat: "a repeated instruction",
}


def take(step: i.Instruction, now: Resolving) -> bool:
    """Whether anything was done."""
    play = now.play
    if isinstance(step, i.PayMana):  # the mana is taken to be there
        play.note(f"{' and '.join(each.id for each in now.players(step.who))} pays the mana.")
        return True
    action = _ACTIONS.get(step.action if isinstance(step, i.Do) else type(step))
    if action is None:
        named = f"“{_words(step.action)}”" if isinstance(step, i.Do) else None
        raise not_yet(named or _NOT_PLAYED.get(type(step), "that instruction"))
    before, count = play.position, len(play.events)
    did = play.happen(action(step, now))
    moved = [each.id for each in play.events[count:] if isinstance(each, e.ChangeZone)]
    for id_ in filter(before.objects.__contains__, moved):
        now.moved[before.objects[id_].ref] = play.position.objects[id_].ref
    return did or (isinstance(step, i.Do) and step.action in (Action.SCRY, Action.SURVEIL))


def _words(action: Action) -> str:
    return action.name.lower().replace("_", " ")


def told(steps: i.Steps) -> str | None:
    """A few words for what a player may do, if it is one simple thing."""
    match steps:
        case (i.PayMana(symbols, 1),):
            return f"pay {symbols}"
        case (i.Do(Action.PAY_LIFE, amount=int(amount)),):
            return f"pay {amount} life"
        case (i.Move(to=zone),):
            return "exile it" if zone is Zone.EXILE else f"move it to the {zone}"
        case (i.Do(action),):
            return _words(action)
    return None


def _objects(step: i.Do) -> i.Selection:
    if step.what is None:
        raise not_yet(f"“{_words(step.action)}” with no object")
    return step.what


def _each(step: i.Do, now: Resolving, what: i.Selection) -> list[tuple[Entity, Entity]]:
    """Each player who follows it, with each thing that they act on."""
    return [(who, it) for who in now.players(step.who) for it in now.present(what, who)]


def _on_the_battlefield(step: i.Do, now: Resolving) -> list[Entity]:
    found = (it for _, it in _each(step, now, _objects(step)))
    return [it for it in dict.fromkeys(found) if it.place is Zone.BATTLEFIELD]


# Zones.


def _move(step: i.Move, now: Resolving) -> Events:
    play, source = now.play, now.scope.source
    if step.until and step.until != _UNTIL_IT_LEAVES:
        raise not_yet("a move that lasts until some event")
    if step.until and play.game.find(source.ref) is None:  # CR 610.3a, b
        play.note(f"{source.label} has already left the battlefield, so nothing is moved.")
        return
    if step.to is not Zone.BATTLEFIELD and step.arrival != i.Arrival():
        raise not_yet("a move with counters or face down")
    found = {it: who for who in now.players(step.who) for it in now.present(step.what, who)}
    for it, who in found.items():
        if it.place is step.to:
            continue
        if step.to is Zone.BATTLEFIELD:
            named = step.arrival.controller
            player = next(iter(now.known(named, it)), None) if named else who  # CR 110.2a
            arrival = (step.arrival, now.scope)
            yield from entering.enter(play, it, player.id if player else None, now.cause, arrival)
        elif step.until:
            play.note(f"The engine doesn't return {it.label} when {source.label} leaves.")
            moves = zones.move(play, it, step.to, now.cause)
            yield from (replace(each, exiled_with=source.id) for each in moves)
        else:
            yield from zones.move(play, it, step.to, now.cause)


def _destroy(step: i.Do, now: Resolving) -> Events:
    for it in _on_the_battlefield(step, now):
        yield from zones.destroy(now.play, it, now.cause)


def _give_up(step: i.Do, now: Resolving) -> Events:
    """CR 701.9a, 701.21a: a card of their own hand, or a permanent that they control."""
    what, zone = _objects(step), Zone.HAND if step.action is Action.DISCARD else Zone.BATTLEFIELD
    if isinstance(what, i.Some) and zone is Zone.BATTLEFIELD:
        what = what.but(test=every(what.test, Related(Relation.CONTROLLER, Referent.ACTOR)))
    found = [
        it for who, it in _each(step, now, what) if it.place is zone and it.controller == who.id
    ]
    if not found:
        now.play.note(f"The record shows nothing to {_words(step.action)}.")
    for it in found:
        yield from zones.move(now.play, it, Zone.GRAVEYARD, now.cause, step.action)


def _counter(step: i.Do, now: Resolving) -> Events:
    for it in now.present(_objects(step)):
        if it.place is Zone.STACK and it.id != now.actor.id:
            yield from zones.counter(now.play, it, now.actor, now.cause)


def _draw(step: i.Do, now: Resolving) -> Events:
    for player in now.players(step.who):
        count = _amount(step, now, player)
        yield from zones.from_library(now.play, player, count, Action.DRAW, now.cause)


def _look_at_the_top(step: i.Do, now: Resolving) -> Events:
    """Nobody has seen the cards, so their order makes no difference to the position."""
    play, verb = now.play, _words(step.action)
    for player in now.players(step.who):
        count = _amount(step, now, player)
        play.propose(Proposal(f"{player.id}'s {verb}", (step.action,), (player,)))
        play.note(f"{player.id} gets to {verb} {count}.")
        if step.action is Action.SURVEIL:  # CR 701.25a
            text = f"How many cards does {player.id} put into their graveyard?"
            count = play.decide(player.id, text, range(min(count, 9) + 1))
            yield from zones.from_library(play, player, count, step.action, now.cause)


# The stack.


def _copy(step: i.Copy, now: Resolving) -> Events:
    """CR 707.10."""
    play, copies = now.play, []
    for player in now.players(step.who):
        for it in now.known(step.what):
            if it.place is not Zone.STACK or step.exceptions:
                raise not_yet("a copy of a card, or a copy with exceptions")
            play.propose(Proposal(f"copying {it.label}", (Action.COPY,), (player,), (it,)))
            id_, obj = play.new_id(), it.obj
            copies.append(Ref(id_))
            if obj.kind is Kind.ABILITY:
                yield e.CopyAbility(id_, obj.id, player.id, cause=now.cause)
            else:
                where = (player.id, Zone.STACK, e.Entry(obj.face))
                yield e.Create(id_, Kind.COPY, obj.name, *where, original=obj, cause=now.cause)
    now.acted_on[Action.COPY] = tuple(copies)


def _retarget(step: i.Do, now: Resolving) -> Iterable[e.Event]:
    if aimed := tuple(it.id for it in now.present(_objects(step)) if it.obj.targets):
        raise StopError(Unplayed("The engine doesn't play out a change of targets.", aimed))
    return ()


def _choose(step: i.Choose, now: Resolving) -> Events:
    players = now.players(step.who)
    if (step.kind, step.among) != ("color", ANYTHING) or len(players) != 1:
        raise not_yet(f"this choice of a {step.kind}")
    yield from entering.choose_color(now.play, now.actor, players[0].id)


# Permanents and players.


def _tap(step: i.Do, now: Resolving) -> Events:
    for it in _on_the_battlefield(step, now):
        yield from changes.tap(now.play, it, step.action, now.cause)


def _attach(step: i.Do, now: Resolving) -> Events:
    for it in _on_the_battlefield(step, now):
        for host in now.present(step.to)[:1] if step.to else ():
            yield from changes.attach(now.play, it, host, now.cause)


def _recipients(
    to: i.Selection, amount: int, divided: bool, now: Resolving
) -> Iterable[tuple[Entity, int]]:
    return now.shares(to, amount) if divided else ((it, amount) for it in now.present(to))


def _deal_damage(step: i.DealDamage, now: Resolving) -> Events:
    _is_the_same_for_all(step.amount)
    for source in now.known(step.source):
        amount = number(step.amount, now.scope)
        for it, share in _recipients(step.to, amount, step.divided, now):
            yield from changes.deal_damage(now.play, source, it, share, now.cause)


def _fight(step: i.Do, now: Resolving) -> Events:
    """CR 701.14b: both fight, or neither does."""
    scope, play = now.scope, now.play
    named = (*now.permanents(step.who), *(now.permanents(step.what) if step.what else ()))
    fighters = [it for it in named if play.sure(matching.fits(CREATURE, it, scope))]
    if len(fighters) > 2:
        raise not_yet("a fight among more than two")
    for it, other in (fighters, fighters[::-1]) if len(fighters) == 2 else ():
        scope.each = it
        power = number(Stat(Measure.POWER, Referent.EACH), scope)
        yield from changes.deal_damage(play, it, other, power, now.cause)


def _put_counters(step: i.PutCounters, now: Resolving) -> Events:
    _is_the_same_for_all(step.amount)
    kind, amount = entering.only_kind(step), number(step.amount, now.scope)
    for it, share in _recipients(step.on, amount, step.divided, now):
        yield from changes.change_counters(now.play, it, kind, share, now.cause)


def _remove_counters(step: i.RemoveCounters, now: Resolving) -> Events:
    if step.kind is None or step.up_to or step.onto or step.kind == "poison":
        raise not_yet("this way of removing counters")
    for it in now.present(step.on):
        held = (now.play.position.player(it.id) or it.obj).count(step.kind)
        amount = held if step.amount is None else number(step.amount, now.scope)
        if held >= amount or not now.optional:
            yield from changes.change_counters(now.play, it, step.kind, -amount, now.cause)


def _change_life(step: i.Do, now: Resolving) -> Events:
    play = now.play
    for player in now.players(step.who):
        amount = _amount(step, now, player)
        if step.action is Action.PAY_LIFE:  # CR 119.4
            play.propose(Proposal(f"{player.id}'s payment", (step.action,), (player,)))
            amount = amount if changes.life_total(play, player) >= amount else 0
        by = amount if step.action is Action.GAIN_LIFE else -amount
        yield from changes.change_life(play, player, by, now.cause)


def _amount(step: i.Do, now: Resolving, player: Entity) -> int:
    scope = now.scope
    scope.each = player
    return number(swapped(step.amount, Referent.ACTOR, Referent.EACH), scope)


def _is_the_same_for_all(amount: Amount) -> None:
    for part in parts(amount):
        if part is Referent.EACH or part is Referent.ACTOR:
            raise not_yet("an amount that differs for each recipient")


_ACTIONS: dict[object, Callable[[Any, Resolving], Iterable[e.Event]]] = {
    i.Move: _move,
    i.Copy: _copy,
    i.Choose: _choose,
    i.DealDamage: _deal_damage,
    i.PutCounters: _put_counters,
    i.RemoveCounters: _remove_counters,
    Action.DESTROY: _destroy,
    Action.SACRIFICE: _give_up,
    Action.DISCARD: _give_up,
    Action.COUNTER: _counter,
    Action.DRAW: _draw,
    Action.SCRY: _look_at_the_top,
    Action.SURVEIL: _look_at_the_top,
    Action.CHANGE_TARGET: _retarget,
    Action.CHOOSE_NEW_TARGETS: _retarget,
    Action.TAP: _tap,
    Action.UNTAP: _tap,
    Action.ATTACH: _attach,
    Action.FIGHT: _fight,
    Action.GAIN_LIFE: _change_life,
    Action.LOSE_LIFE: _change_life,
    Action.PAY_LIFE: _change_life,
}
