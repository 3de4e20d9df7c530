"""What a text's pronouns refer to before it has done anything: its costs, and linked abilities."""

from rules.abilities import instructions as i
from rules.abilities.actions import Action
from rules.abilities.events import Does
from rules.abilities.instructions import Do, Instruction, Move, Steps
from rules.abilities.outline import steps_in
from rules.abilities.terms import Referent, ThatMuch, These, ThisWay, Times
from rules.abilities.value import parts
from rules.game import events as e
from rules.game import log
from rules.game.position import Logged, Ref, Zone
from rules.play.selecting import Following, these
from rules.state import relations

_ORDERS: dict[type, Action] = {
    i.Create: Action.CREATE,
    i.Search: Action.SEARCH,
    i.Copy: Action.COPY,
    i.Cast: Action.CAST,
    i.DealDamage: Action.DEAL_DAMAGE,
    i.PutCounters: Action.PUT_COUNTERS,
    i.RemoveCounters: Action.REMOVE_COUNTERS,
}
_WITH_AMOUNTS = (
    *(Action.DEAL_DAMAGE, Action.DEAL_COMBAT_DAMAGE, Action.DEAL_NONCOMBAT_DAMAGE),
    *(Action.GAIN_LIFE, Action.LOSE_LIFE, Action.PUT_COUNTERS),
)


def recall(steps: Steps, now: Following) -> None:
    game, actor, named = now.play.game, now.actor, set(parts(steps))
    ordered = {_action(step) for step in steps_in(steps)}
    trigger = now.reading.plan.ability.trigger if now.reading else None
    now.event_has_amount = trigger is not None and any(
        isinstance(each, Does) and each.action in _WITH_AMOUNTS for each in trigger.events
    )
    if Referent.CHOSEN in named and Action.CHOOSE in ordered:
        now.meant[Referent.CHOSEN] = These(())
    if Referent.HOST in named:
        _recall_the_host(now)
    for part in named:
        if isinstance(part, Times) and (count := _times_used(part, now)) is not None:
            now.meant[part] = count
    wanted = {part.action for part in named if isinstance(part, ThisWay | ThatMuch)}
    for action in filter(None, wanted & ordered):
        now.meant[ThisWay(action)], now.meant[ThatMuch(action)] = These(()), 0
    if Action.EXILE in wanted - ordered:  # CR 607.2a
        linked = [it for it in game.present if it.obj.exiled_with == now.begun.source.id]
        now.meant |= {ThisWay(Action.EXILE): these(linked)} if linked else {}
    payer = actor.obj.copying.original.id if actor.obj.copying else actor.id
    paid: dict[Action, list[tuple[Ref, int]]] = {}
    for entry in log.since(game.position, game.position.turn.began) if wanted else ():
        if entry.event.cause == e.Cause("cost", payer) and (found := _paid(entry)):
            paid.setdefault(found[0], []).append(found[1:])
    for action, parts_paid in paid.items():
        things = filter(None, (game.last_known(ref) for ref, _ in parts_paid))
        now.remember(action, things, sum(amount for _, amount in parts_paid))


def _recall_the_host(now: Following) -> None:
    """CR 608.2h: what it was attached to, if that has gone."""
    game, trigger = now.play.game, now.reading and now.reading.plan.ability.trigger
    ref = relations.host_ref(now.begun.source, game)
    if trigger and Referent.HOST in parts(trigger.events) and len(now.moved) == 1:
        ref = next(iter(now.moved))
    if ref and not game.find(ref):
        now.meant[Referent.HOST] = These((ref,))


def _times_used(times: Times, now: Following) -> int | None:
    """How often this very ability has resolved this turn, counting now, or been activated."""
    position, obj = now.play.position, now.actor.obj
    if Referent.THIS_ABILITY not in parts(times) or times.period != "this turn" or not obj.source:
        return None
    entries = log.since(position, position.turn.began)
    match times.event:
        case Does(Action.RESOLVE):
            found = [
                obj,
                *(x.before.objects[x.event.id] for x in entries if isinstance(x.event, e.Resolve)),
            ]
            uses = [(each.source and each.source.ref, each.text) for each in found]
        case Does(Action.ACTIVATE):
            uses = [
                (source.ref, x.event.text)
                for x in entries
                if isinstance(x.event, e.CreateAbility)
                and (source := x.before.objects.get(x.event.source))
            ]
        case _:
            return None
    return uses.count((obj.source.ref, obj.text))


def _action(step: Instruction) -> Action | None:
    if isinstance(step, Move):
        return Action.EXILE if step.to is Zone.EXILE else Action.MOVE
    return step.action if isinstance(step, Do) else _ORDERS.get(type(step))


def _paid(entry: Logged) -> tuple[Action, Ref, int] | None:
    objects = entry.before.objects
    match entry.event:
        case e.ChangeZone(id_, to, word):
            plain = Action.EXILE if to is Zone.EXILE else Action.MOVE
            return Action[word.upper()] if word else plain, objects[id_].ref, 1
        case e.Tap(id_):
            return Action.TAP, objects[id_].ref, 1
        case e.ChangeCounters(on, _, by) if by < 0 and on in objects:
            return Action.REMOVE_COUNTERS, objects[on].ref, -by
        case e.ChangeLife(player, by):
            return Action.PAY_LIFE, Ref(player), -by
    return None
