"""Applying the events that change an object where it is."""

from typing import Any

from rules.cards import FACE_SEPARATOR
from rules.game import events as e
from rules.game.position import Copying, GameObject, Hit, Kind, Player
from rules.game.table import Table

OUT_OF_COMBAT: dict[str, Any] = {"attacking": None, "blocking": (), "blocked": False}
# The types and size that were seen don't outlast a new face or name.
_UNSTATED: dict[str, Any] = {"types": None, "types_stated": 0, "pt": None, "pt_stated": 0}


def tap(table: Table, event: e.Tap) -> None:
    table.update(table.live[event.id], tapped=True)


def untap(table: Table, event: e.Untap) -> None:
    table.update(table.live[event.id], tapped=False, last_untapped=table.time)


def attach(table: Table, event: e.Attach) -> None:
    obj, host = table.live[event.id], table.ref_of(event.host)
    if host != obj.attached_to:  # CR 701.3b
        table.update(obj, attached_to=host, unattached=False, timestamp=table.time)


def unattach(table: Table, event: e.Unattach) -> None:
    table.update(table.live[event.id], attached_to=None, unattached=True)


def gain_control(table: Table, event: e.GainControl) -> None:
    former = table.live[event.id].controller
    obj = table.update(table.live[event.id], controller=event.player, control_stated=table.time)
    if former not in (event.player, None):  # CR 506.4
        table.update(obj, last_changed_hands=table.time, former_controller=former, **OUT_OF_COMBAT)


def transform(table: Table, event: e.Transform) -> None:
    obj = table.live[event.id]
    back = (obj.name or "").partition(FACE_SEPARATOR)[2] or None
    unstated = _UNSTATED if back else {}
    table.update(obj, face=None if obj.face else back, timestamp=table.time, **unstated)


def become_copy(table: Table, event: e.BecomeCopy) -> None:
    obj, original = table.live[event.id], table.last_known(event.original)
    again = obj.copying and (obj.copying.own_name or obj.kind is Kind.CARD)
    copying = Copying(original, obj.copying.own_name if obj.copying and again else obj.name)
    cause = table.causer(event.cause)
    table.update(
        obj, name=original.name, face=original.face, copying=copying, cause=cause, **_UNSTATED
    )


def goad(table: Table, event: e.Goad) -> None:
    obj, source = table.live[event.id], table.causer(event.cause)
    by = event.cause.value if event.cause and event.cause.kind == "player" else None
    goader = source.controller if source else by
    if goader and goader not in obj.goaded_by:
        table.update(obj, goaded_by=(*obj.goaded_by, goader))


def end_goad(table: Table, event: e.EndGoad) -> None:
    obj = table.live[event.id]
    table.update(obj, goaded_by=tuple(each for each in obj.goaded_by if each != event.player))


def attack(table: Table, event: e.Attack) -> None:
    table.in_combat.add(event.id)
    table.update(table.live[event.id], attacking=event.defender, last_attacked=table.time)


def block(table: Table, event: e.Block) -> None:
    attacker = table.update(table.live[event.attacker], blocked=True)
    obj = table.live[event.id]
    table.in_combat.update((obj.id, attacker.id))
    table.update(obj, blocking=(*obj.blocking, attacker.ref), last_blocked=table.time)


def deal_damage(table: Table, event: e.DealDamage) -> None:
    if not event.amount:  # CR 120.8
        return
    source, cause = table.last_known(event.source), event.cause
    combat = cause[:2] == e.COMBAT_DAMAGE[:2] if cause and cause.kind != "unknown" else None
    table.damage = table.damage.push_front(Hit(source.ref, table.ref_of(event.to), combat))
    if source.id in table.live:
        table.update(source, last_dealt_damage=table.time)
    if event.to in table.players:
        table.update_player(event.to, last_damaged=table.time)
    else:
        obj = table.live[event.to]
        table.damaged.add(obj.id)
        table.update(obj, damage=obj.damage + event.amount, last_damaged=table.time)


def remove_damage(table: Table, event: e.RemoveDamage) -> None:
    obj = table.live[event.id]
    table.update(obj, damage=max(obj.damage - event.amount, 0))


def leave_combat(table: Table, event: e.LeaveCombat) -> None:
    table.update(table.live[event.id], **OUT_OF_COMBAT)


def change_counters(table: Table, event: e.ChangeCounters) -> None:
    holder = table.players.get(event.on) or table.live[event.on]
    set_counters(table, holder, event.kind, holder.count(event.kind) + event.by, event.by > 0)
    payer = table.paid_for(event.cause)
    if event.kind == "loyalty" and payer and payer.source and payer.source.id == event.on:
        table.update(payer, loyalty_paid=event.by)


def set_counters(
    table: Table, holder: GameObject | Player, kind: str, count: int, added: bool = False
) -> None:
    """`added`: they all get a new timestamp (CR 613.7c)."""
    if isinstance(holder, Player):
        others = tuple(each for each in holder.counters if each[0] != kind)
        table.update_player(holder.name, counters=(*others, (kind, count)) if count > 0 else others)
        return
    since = next((time for each, _, time in holder.counters if each == kind), holder.timestamp)
    rest = tuple(each for each in holder.counters if each[0] != kind)
    entry = (kind, count, table.time if added else since)
    table.update(holder, counters=(*rest, entry) if count > 0 else rest)
