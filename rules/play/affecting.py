"""The instructions that change a permanent or a player where it is."""

from collections.abc import Iterator, Sequence

from rules.abilities import instructions as i
from rules.abilities.actions import Action
from rules.abilities.terms import (
    CREATURE,
    Amount,
    Measure,
    Referent,
    Related,
    Relation,
    Stat,
    every,
)
from rules.game import events as e
from rules.game import log
from rules.game.position import Kind, Zone
from rules.play import changes, choosing, interference
from rules.play.outcome import not_yet
from rules.play.proposals import Proposal
from rules.play.selecting import Following
from rules.reasons import Reason
from rules.state import matching
from rules.state.entity import Entity

_DOUBLE_FACED = ("transform", "modal_dfc", "double_faced_token")


def tap(step: i.Do, now: Following) -> bool:
    tapping = step.action is Action.TAP
    found = {it: who for who, it in now.each_with(step) if it.place is Zone.BATTLEFIELD}
    able = (it for it in found if it.obj.tapped != tapping)
    return now.happen(step.action, [Proposal(step.action, it, found[it], now.cause) for it in able])


def transform(step: i.Do, now: Following) -> bool:
    proposals = [
        Proposal(Action.TRANSFORM, it, who, now.cause)
        for who, it in now.each_with(step)
        if it.place is Zone.BATTLEFIELD and _can_transform(it, now)
    ]
    return now.happen(Action.TRANSFORM, proposals)


def _can_transform(it: Entity, now: Following) -> bool:
    """CR 701.27c, d, f."""
    play, obj = now.play, it.obj
    if obj.copying or obj.kind is Kind.TOKEN or it.base.face_down:
        raise not_yet("transforming a copy, a token or a face-down permanent")
    card = play.cards.get(obj.name) if obj.name else None
    if not card or card.layout not in _DOUBLE_FACED:
        return False
    if any(word in each.type_line for each in card.faces for word in ("Instant", "Sorcery")):
        return False
    since = log.since(play.position, now.begun.time) if it.ref == now.begun.source.ref else []
    return not any(isinstance(each.event, e.Transform) and each.event.id == it.id for each in since)


def _recipients(
    to: i.Selection, amount: Amount, divided: bool, now: Following, actor: Entity | None = None
) -> list[tuple[Entity, int]]:
    if divided:
        return list(now.shares(to, now.number(amount, actor)))
    return [(it, now.number(amount, actor, it)) for it in now.present(to, actor)]


def deal_damage(steps: Sequence[i.DealDamage], now: Following) -> bool:
    """All at once."""
    proposals = []
    for step in steps:
        sources = now.known(step.source)
        several = len(sources) > 1 or step.to is Referent.EACH
        for source in sources:
            with now.meaning(Referent.EACH, source if several else None):
                proposals += [
                    Proposal(Action.DEAL_DAMAGE, it, source, now.cause, share)
                    for it, share in _recipients(step.to, step.amount, step.divided, now)
                    if share  # CR 120.8
                ]
    return now.happen(Action.DEAL_DAMAGE, proposals)


def fight(step: i.Do, now: Following) -> bool:
    """CR 701.14b: both fight, or neither does."""
    named = (*now.permanents(step.who), *(now.permanents(step.what) if step.what else ()))
    fighters = [it for it in named if now.play.sure(matching.fits(CREATURE, it, now.scope))]
    if len(fighters) > 2 or step.who == step.what:
        raise not_yet("a fight whose two sides aren't clear")
    if len(fighters) < 2:
        text = "A fight takes two creatures, so no damage is dealt."
        now.play.say(Reason.FIGHT, text, now.actor.id, deciding=True)
        return False
    one, other = fighters
    now.play.say(Reason.FIGHT, f"{one.label} fights {other.label}.", one.id, other.id)
    power = Stat(Measure.POWER, Referent.EACH)
    blows = [
        Proposal(Action.DEAL_DAMAGE, hit, it, now.cause, now.number(power, each=it))
        for it, hit in ((one, other), (other, one))
    ]
    now.happen(Action.DEAL_DAMAGE, [each for each in blows if each.amount])
    return True


def counters_on(it: Entity, now: Following) -> dict[str, int]:
    if player := now.play.position.player(it.id):
        return dict(player.counters) | ({"poison": player.poison} if player.poison else {})
    return {kind: count for kind, count, _ in it.obj.counters}


def put_counters(step: i.PutCounters, now: Following) -> bool:
    proposals = []
    players, on = now.players(step.who), Referent.ACTOR if step.on == step.who else step.on
    if on is Referent.ARRIVED and len(players) > 1:  # each on their own
        on = every(on, Related(Relation.CONTROLLER, Referent.ACTOR))
    for who in players:
        for it, share in _recipients(on, step.amount, step.divided, now, who):
            lots = _lots(step, it, share, who, now)
            putting = Proposal(Action.PUT_COUNTERS, it, who, now.cause)
            proposals += [putting._replace(counter=k, amount=n) for k, n in lots if n]
    return now.happen(Action.PUT_COUNTERS, proposals)


def _lots(
    step: i.PutCounters, it: Entity, share: int, who: Entity, now: Following
) -> Iterator[tuple[str, int]]:
    if step.kinds:
        yield choosing.word(now, "kind of counter", step.kinds, who), share
    for like in now.known(step.like, each=it) if step.like else ():
        yield from counters_on(like, now).items()


def remove_counters(step: i.RemoveCounters, now: Following) -> bool:
    removed: list[Proposal] = []
    onto = now.permanents(step.onto) if step.onto else []
    for who in now.players(step.who)[:1] if onto or not step.onto else ():  # CR 122.5
        for it in now.present(step.on, who):
            removing = Proposal(Action.REMOVE_COUNTERS, it, who, now.cause)
            lots = _taken(step, it, who, now).items() if it not in onto else ()
            removed += [removing._replace(counter=k, amount=n) for k, n in lots if n]
    done = now.happen(Action.REMOVE_COUNTERS, removed)
    moved = [each._replace(action=Action.PUT_COUNTERS, what=it) for each in removed for it in onto]
    if moved:
        interference.happen(now.play, [e._replace(what=now.latest(e.it)) for e in moved])
    return done


def _taken(step: i.RemoveCounters, it: Entity, who: Entity, now: Following) -> dict[str, int]:
    held = {k: n for k, n in counters_on(it, now).items() if step.kind in (k, None)}
    total = sum(held.values())
    count = total if step.amount is None else min(total, now.number(step.amount, who, it))
    if step.up_to:
        count = choosing.number(now, "How many counters", 0, count, who)
    if count == total or len(held) == 1:
        return {kind: min(count, each) for kind, each in held.items()}
    taken = dict.fromkeys(held, 0)
    for _ in range(count):
        left = [kind for kind in held if taken[kind] < held[kind]]
        taken[choosing.word(now, "kind of counter", left, who)] += 1
    return taken


def change_life(step: i.Do, now: Following) -> bool:
    play, proposals = now.play, []
    for who in now.players(step.who):
        action, amount = step.action, now.number(step.amount, who)
        if action is Action.SET_LIFE:  # CR 119.5
            by = amount - changes.life_total(play, who)
            action, amount = Action.GAIN_LIFE if by > 0 else Action.LOSE_LIFE, abs(by)
        if amount and (action is not Action.PAY_LIFE or changes.life_total(play, who) >= amount):
            proposals.append(Proposal(action, None, who, now.cause, amount))
    return now.happen(step.action, proposals) or (step.action is Action.PAY_LIFE and now.optional)


def end_the_game(step: i.Do, now: Following) -> bool:
    players = now.players(step.who)
    return now.happen(step.action, [Proposal(step.action, None, it, now.cause) for it in players])


def pay_mana(step: i.PayMana, now: Following) -> bool:
    """The mana is taken to be there."""
    for who in now.players(step.who):
        if "{X}" in step.symbols and not now.scope.values("x"):
            choosing.choose_x(now, who)
        now.play.say(Reason.PAID, f"{who.id} pays the mana for {now.actor.label}.", who.id)
    return True


def add_mana(step: i.AddMana, now: Following) -> bool:
    """Which mana it is can't matter to a judge who takes mana to be there."""
    for who in now.players(step.who):
        count = now.number(step.amount, who)
        now.play.say(Reason.MANA_ADDED, f"{who.id} adds mana ({now.actor.label}).", who.id)
        letters = step.options[0][1::3] * count if len(step.options) == 1 and count < 100 else ""
        if letters and not step.only and not step.chosen_color and set(letters) <= set("WUBRGC"):
            now.play.happen([e.AddMana(who.id, letters, cause=now.cause)])
    return True
