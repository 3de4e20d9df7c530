"""One instruction: how it is carried out, whether it can be, and a few words for it."""

from collections.abc import Callable
from typing import Any

from rules.abilities import instructions as i
from rules.abilities.actions import RETARGETING, Action
from rules.abilities.continuous import Effect
from rules.abilities.game_rules import RuleEffect
from rules.game import libraries
from rules.game.position import Zone
from rules.play import (
    affecting,
    applicable,
    attaching,
    casting,
    changes,
    choosing,
    creating,
    effects,
    keyword_actions,
    moving,
    retargeting,
)
from rules.play.outcome import not_yet
from rules.play.proposals import Proposal
from rules.play.selecting import Following
from rules.state import beginnings
from rules.state.entity import Entity
from rules.text.plain import readable

_ACTIONS: dict[object, Callable[[Any, Following], bool]] = {
    Effect: effects.begin,
    RuleEffect: effects.change_the_rules,
    **dict.fromkeys(beginnings.LASTING_ACTIONS, effects.lasting_action),
    i.Designate: effects.designate,
    Action.GAIN_LEVEL: effects.gain_level,
    i.Cast: casting.cast,
    i.Move: moving.move,
    i.Search: moving.search,
    Action.DESTROY: moving.destroy,
    Action.SACRIFICE: moving.give_up,
    Action.DISCARD: moving.give_up,
    Action.COUNTER: moving.counter,
    Action.DRAW: moving.draw,
    Action.MILL: moving.mill,
    Action.REVEAL: moving.show,
    Action.LOOK: moving.show,
    Action.SHUFFLE: moving.shuffle,
    Action.SCRY: moving.look_at_the_top,
    Action.SURVEIL: moving.look_at_the_top,
    i.Create: creating.create,
    i.GetEmblem: creating.get_emblem,
    i.Copy: creating.copy,
    **dict.fromkeys(RETARGETING, retargeting.retarget),
    i.Choose: choosing.choose,
    Action.CHOOSE: choosing.choose_among,
    Action.ATTACH: attaching.attach,
    Action.UNATTACH: attaching.unattach,
    i.PutCounters: affecting.put_counters,
    i.RemoveCounters: affecting.remove_counters,
    i.PayMana: affecting.pay_mana,
    i.AddMana: affecting.add_mana,
    Action.TAP: affecting.tap,
    Action.UNTAP: affecting.tap,
    Action.TRANSFORM: affecting.transform,
    Action.CONVERT: affecting.transform,
    Action.FIGHT: affecting.fight,
    Action.GAIN_LIFE: affecting.change_life,
    Action.LOSE_LIFE: affecting.change_life,
    Action.PAY_LIFE: affecting.change_life,
    Action.SET_LIFE: affecting.change_life,
    Action.WIN: affecting.end_the_game,
    Action.LOSE: affecting.end_the_game,
    Action.MONSTROSITY: keyword_actions.monstrosity,
    Action.PROLIFERATE: keyword_actions.proliferate,
}


def take(step: i.Instruction, now: Following) -> bool:
    """Whether anything was done."""
    action = _ACTIONS.get(step.action if isinstance(step, i.Do) else type(step))
    if action is None:
        raise not_yet(f"“{told((step,))}”")
    return action(step, now)


def told(steps: i.Steps) -> str:
    """A few words for what a player may do."""
    match steps[0] if steps else None:
        case i.PayMana(symbols, amount):
            return f"pay {symbols}" if amount == 1 else "pay the mana"
        case i.Do(Action.PAY_LIFE, amount=int(amount)):
            return f"pay {amount} life"
        case i.Do(action):
            return action.name.lower().replace("_", " ")
        case i.Move(to=zone):
            return "exile it" if zone is Zone.EXILE else f"move it to the {zone}"
        case i.PutCounters(kinds):
            return " ".join(("put", *kinds[:1], "counters on it"))
        case i.Create(i.Token(name=str(name))):
            return f"create a {name} token"
        case Effect(words):
            return f"apply “{readable(words)}”"
        case step:
            return _WORDS.get(type(step), "do what it allows")


_WORDS: dict[type, str] = {
    i.Create: "create the token",
    i.Search: "search",
    i.Cast: "cast it",
    i.Copy: "copy it",
    i.DealDamage: "have the damage dealt",
    i.RemoveCounters: "remove the counters",
}


def can(step: i.Instruction, who: Entity, now: Following) -> bool:
    """CR 118.3, 608.2d, 614.17b: nobody may choose to do what is impossible or forbidden."""
    play = now.play

    def allowed(action: Action, it: Entity | None = None, counter: str | None = None) -> bool:
        proposal = Proposal(action, it, who, now.cause, counter=counter)
        return not applicable.is_forbidden(play, proposal)

    match step:
        case i.Do(action) if action in keyword_actions.OF_A_PLAYER and action is not Action.LEARN:
            return can(keyword_actions.OF_A_PLAYER[action](step)[0], who, now)
        case i.Do(Action.PAY_LIFE):  # CR 119.4
            amount = now.number(step.amount, who)
            return not amount or (changes.life_total(play, who) >= amount and allowed(step.action))
        case i.Do(Action.MILL):  # CR 701.17b
            size = libraries.size(play.position, who.id)
            return size is None or size >= now.number(step.amount, who)
        case i.Do(Action.TAP | Action.UNTAP, what=what) if what:
            tapped = step.action is Action.UNTAP
            return now.has_enough(what, who, lambda it: it.obj.tapped == tapped)
        case i.Do(action, what=what) if what and action in RETARGETING:
            return now.has_enough(what, who, lambda it: bool(it.obj.targets))
        case i.Do(Action.SACRIFICE, what=what) if what:
            return now.has_enough(
                what,
                who,
                lambda it: (
                    it.controller == who.id
                    and it.place is Zone.BATTLEFIELD
                    and allowed(Action.SACRIFICE, it)
                ),
            )
        case i.Do(Action.DISCARD, what=what) if not isinstance(what, i.Some):
            return True  # even an empty hand
        case i.Do(Action.AMASS):
            return True
        case i.PutCounters(kinds, on=what):
            either = kinds or (None,)
            return now.has_enough(
                what, who, lambda it: any(allowed(Action.PUT_COUNTERS, it, k) for k in either)
            )
        case i.Do(what=what) | i.Move(what) | i.Cast(what) if what:
            return now.has_enough(what, who)
        case i.DealDamage(to=what) | i.Create(i.TokenCopy(what)):
            return now.has_enough(what, who)
        case i.RemoveCounters(kind, amount, on) if amount is not None and not step.up_to:
            wanted = now.number(amount, who)

            def holds_them(it: Entity) -> bool:
                held = affecting.counters_on(it, now)
                return (held.get(kind, 0) if kind else sum(held.values())) >= wanted

            return now.has_enough(on, who, holds_them)
        case i.Either(_, options):
            return any(can(each[0], who, now) for each in options)
    return True
