# ruff: noqa: SIM102
"""One instruction carried out."""

from collections.abc import Callable, Iterable
from typing import Any

from rules.abilities import events as kinds
from rules.abilities import instructions as i
from rules.abilities.actions import RETARGETING, Action
from rules.abilities.terms import (
    ANYTHING,
    CREATURE,
    Measure,
    Referent,
    Related,
    Relation,
    Stat,
    These,
    ThisWay,
    every,
)
from rules.game import events as e
from rules.game.position import Kind, Ref, Zone
from rules.play import changes, entering, interference, library
from rules.play.outcome import StopError, Unplayed, not_yet
from rules.play.proposals import Proposal
from rules.play.selecting import Following
from rules.reasons import Reason
from rules.ruling import fold
from rules.state import attaching, matching
from rules.state.countering import counterable
from rules.state.entity import Entity

_UNTIL_IT_LEAVES = kinds.Moves(Referent.SELF, Zone.BATTLEFIELD)


def take(step: i.Instruction, now: Following) -> bool:
    """Whether anything was done."""
    action = _ACTIONS.get(step.action if isinstance(step, i.Do) else type(step))
    if action is None:
        raise not_yet(f"“{_words(step.action)}”" if isinstance(step, i.Do) else "that instruction")
    return action(step, now)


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


def _happen(now: Following, proposals: Iterable[Proposal]) -> bool:
    done = interference.happen(now.play, list(proposals))
    for each in done:
        if each.to and each.what and (new := now.play.position.objects.get(each.what.id)):
            if new.ref != each.what.ref:
                now.moved[each.what.ref] = new.ref
    return bool(done)


def _each(step: i.Do, now: Following, what: i.Selection | None) -> list[tuple[Entity, Entity]]:
    if what is None:
        raise not_yet(f"“{_words(step.action)}” with no object")
    return [(who, it) for who in now.players(step.who) for it in now.present(what, who)]


def _pay(step: i.PayMana, now: Following) -> bool:
    return True


def _move(step: i.Move, now: Following) -> bool:
    if step.until or step.to is Zone.LIBRARY or step.arrival.attached_to:
        raise not_yet("that move")
    found = {it: who for who in now.players(step.who) for it in now.present(step.what, who)}
    named = step.arrival.controller
    return _happen(
        now,
        (
            Proposal(
                Action.MOVE,
                it,
                next(iter(now.known(named, it)), None) if named else who,
                now.cause,
                to=step.to,
                arrival=step.arrival,
                scope=now.scope,
            )
            for it, who in found.items()
            if it.place is not step.to
        ),
    )


def _simple(step: i.Do, now: Following) -> bool:
    to = Zone.GRAVEYARD if step.action is Action.DESTROY else None
    found = _each(step, now, step.what)
    return _happen(
        now,
        (
            Proposal(step.action, it, who, now.cause, to=to)
            for who, it in found
            if it.place is Zone.BATTLEFIELD
        ),
    )


def _give_up(step: i.Do, now: Following) -> bool:
    """CR 701.9a, 701.21a: a card of their own hand, or a permanent that they control."""
    what, zone = step.what, Zone.HAND if step.action is Action.DISCARD else Zone.BATTLEFIELD
    if isinstance(what, i.Some) and zone is Zone.BATTLEFIELD:
        what = what.but(test=every(what.test, Related(Relation.CONTROLLER, Referent.ACTOR)))
    found = [
        (who, it)
        for who, it in _each(step, now, what)
        if it.place is zone and it.controller == who.id
    ]
    return _happen(
        now, (Proposal(step.action, it, who, now.cause, to=Zone.GRAVEYARD) for who, it in found)
    )


def _counter(step: i.Do, now: Following) -> bool:
    play, by, found = now.play, now.actor, []
    for who, it in _each(step, now, step.what):
        if it.place is Zone.STACK and it.id != by.id:
            if play.sure(
                fold(counterable(it, None if by.obj.kind is Kind.ABILITY else by, play.game))
            ):
                found.append(Proposal(step.action, it, who, now.cause, to=Zone.GRAVEYARD))
            else:
                play.say(
                    Reason.CANT_BE_COUNTERED,
                    f"{it.label} can't be countered.",
                    it.id,
                    deciding=True,
                )
    return _happen(now, found)


def _draw(step: i.Do, now: Following) -> bool:
    for player in now.players(step.who):
        library.draw(now.play, player, now.number(step.amount, player), now.cause)
    return True


def _scry(step: i.Do, now: Following) -> bool:
    return True


def _copy(step: i.Copy, now: Following) -> bool:
    """CR 707.10."""
    play, copies = now.play, []
    for player in now.players(step.who):
        for it in now.known(step.what):
            if it.place is not Zone.STACK or step.exceptions:
                raise not_yet("a copy of a card, or a copy with exceptions")
            id_, obj = play.new_id(), it.obj
            copies.append(Ref(id_))
            if obj.kind is Kind.ABILITY:
                play.happen([e.CopyAbility(id_, obj.id, player.id, cause=now.cause)])
            else:
                where = (player.id, Zone.STACK, e.Entry(obj.face))
                play.happen(
                    [e.Create(id_, Kind.COPY, obj.name, *where, original=obj, cause=now.cause)]
                )
    now.meant[ThisWay(Action.COPY)] = These(tuple(copies))
    return bool(copies)


def _retarget(step: i.Do, now: Following) -> bool:
    if aimed := tuple(it.id for _, it in _each(step, now, step.what) if it.obj.targets):
        raise StopError(Unplayed("The engine doesn't play out a change of targets.", aimed))
    return False


def _choose(step: i.Choose, now: Following) -> bool:
    players = now.players(step.who)
    if (step.kind, step.among) != ("color", ANYTHING) or len(players) != 1:
        raise not_yet(f"this choice of a {step.kind}")
    return now.play.happen(entering.choose_color(now.play, now.actor, players[0].id))


def _attach(step: i.Do, now: Following) -> bool:
    play, found = now.play, []
    for who, it in _each(step, now, step.what):
        for host in now.present(step.to)[:1] if step.to and it.place is Zone.BATTLEFIELD else ():
            there = play.supposing(e.Attach(it.id, host.id)).game
            if play.sure(fold(attaching.tests(there.entities[it.id], there))):
                found.append(Proposal(step.action, it, who, now.cause, host=host))
    return _happen(now, found)


def _recipients(
    to: i.Selection, amount: Any, divided: bool, now: Following
) -> Iterable[tuple[Entity, int]]:
    if divided:
        return now.shares(to, now.number(amount))
    return ((it, now.number(amount, each=it)) for it in now.present(to))


def _deal_damage(step: i.DealDamage, now: Following) -> bool:
    return _happen(
        now,
        (
            Proposal(Action.DEAL_DAMAGE, it, source, now.cause, share)
            for source in now.known(step.source)
            for it, share in _recipients(step.to, step.amount, step.divided, now)
        ),
    )


def _fight(step: i.Do, now: Following) -> bool:
    """CR 701.14b: both fight, or neither does."""
    named = (*now.permanents(step.who), *(now.permanents(step.what) if step.what else ()))
    fighters = [it for it in named if now.play.sure(matching.fits(CREATURE, it, now.scope))]
    if len(fighters) > 2:
        raise not_yet("a fight among more than two")
    power = Stat(Measure.POWER, Referent.EACH)
    return _happen(
        now,
        (
            Proposal(Action.DEAL_DAMAGE, other, it, now.cause, now.number(power, each=it))
            for it, other in ((fighters, fighters[::-1]) if len(fighters) == 2 else ())
        ),
    )


def _put_counters(step: i.PutCounters, now: Following) -> bool:
    kind = entering.only_kind(step)
    return _happen(
        now,
        (
            Proposal(Action.PUT_COUNTERS, it, who, now.cause, share, counter=kind)
            for who in now.players(step.who)
            for it, share in _recipients(step.on, step.amount, step.divided, now)
        ),
    )


def _change_life(step: i.Do, now: Following) -> bool:
    amounts = ((who, now.number(step.amount, who)) for who in now.players(step.who))
    return _happen(
        now,
        (
            Proposal(step.action, None, who, now.cause, amount)
            for who, amount in amounts
            if step.action is not Action.PAY_LIFE or changes.life_total(now.play, who) >= amount
        ),
    )


_ACTIONS: dict[object, Callable[[Any, Following], bool]] = {
    i.PayMana: _pay,
    i.Move: _move,
    i.Copy: _copy,
    i.Choose: _choose,
    i.DealDamage: _deal_damage,
    i.PutCounters: _put_counters,
    Action.DESTROY: _simple,
    Action.SACRIFICE: _give_up,
    Action.DISCARD: _give_up,
    Action.COUNTER: _counter,
    Action.DRAW: _draw,
    Action.SCRY: _scry,
    **dict.fromkeys(RETARGETING, _retarget),
    Action.TAP: _simple,
    Action.UNTAP: _simple,
    Action.ATTACH: _attach,
    Action.FIGHT: _fight,
    Action.GAIN_LIFE: _change_life,
    Action.LOSE_LIFE: _change_life,
    Action.PAY_LIFE: _change_life,
}
