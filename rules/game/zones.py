"""Applying the events that make an object or move it to another zone."""

from typing import Any

from rules.game import events as e
from rules.game import libraries
from rules.game.position import Copying, GameObject, Kind, Zone
from rules.game.table import Table


def _entered(table: Table, entry: e.Entry) -> dict[str, Any]:
    state: dict[str, Any] = {"face": entry.face, "tapped": entry.tapped}
    if entry.attacking:
        state["attacking"] = entry.attacking
    if entry.types:
        state.update(types=entry.types, types_stated=table.time)
    if entry.pt:
        state.update(pt=entry.pt, pt_stated=table.time)
    return state


def _fresh(table: Table, event: e.Creation, kind: Kind, owner: str, **state: Any) -> GameObject:
    # An unknown cause is how a scenario sets up a board, so it doesn't show when the object came.
    seen = kind is not Kind.CARD and not (event.cause and event.cause.kind == "unknown")
    return GameObject(
        event.id,
        kind,
        owner=owner,
        controller=owner,
        timestamp=table.time,
        arrived=table.time if seen else None,
        cause=table.causer(event.cause),
        **state,
    )


def _inherited(original: GameObject) -> dict[str, Any]:
    """CR 707.10: a copy on the stack has the decisions made for the original."""
    return {
        "fused": original.fused,
        "choices": original.choices,
        "targets": original.targets,
        "targets_inherited": True,
    }


def create(table: Table, event: e.Create) -> None:
    zone, original, state = event.zone, event.original, _entered(table, event.entry)
    if original:
        state["copying"] = Copying(original, None)
        if zone is Zone.STACK and original.zone is Zone.STACK:
            state |= _inherited(original)
    state["hidden"], state["made_as"] = event.hidden, event.made_as
    state["stack_unseen"] = zone is Zone.STACK and event.kind is Kind.CARD
    obj = _fresh(table, event, event.kind, event.owner, name=event.name, zone=zone, **state)
    table.add(obj)
    if zone is Zone.LIBRARY:
        libraries.show(table, event.owner, event.id, event.depth)
    if zone is Zone.STACK:
        table.announce(obj)


def create_ability(table: Table, event: e.CreateAbility) -> None:
    ability = _fresh(
        table,
        event,
        Kind.ABILITY,
        event.controller,
        zone=None if event.kind == "mana" else Zone.STACK,  # CR 605.3b
        ability_kind=event.kind,
        text=event.text,
        source=table.last_known(event.source),
        from_effect=event.from_effect,
    )
    if ability.zone:
        table.announce(table.add(ability))
    else:
        table.gone[event.id] = ability


def copy_ability(table: Table, event: e.CopyAbility) -> None:
    original = table.last_known(event.original)
    copy = _fresh(
        table,
        event,
        Kind.ABILITY,
        event.controller,
        zone=Zone.STACK,
        ability_kind=original.ability_kind,
        text=original.text,
        source=original.source,
        from_effect=original.from_effect,
        loyalty_paid=original.loyalty_paid,
        copying=Copying(original, None),
        **_inherited(original),
    )
    table.announce(table.add(copy))


def create_effect(table: Table, event: e.CreateEffect) -> None:
    source = table.last_known(event.source)
    table.add(_fresh(table, event, Kind.EFFECT, event.controller, text=event.text, source=source))


def create_emblem(table: Table, event: e.CreateEmblem) -> None:
    maker = table.causer(event.cause)  # what was chosen for it is the emblem's "chosen" too
    state = {"text": event.text, "zone": Zone.COMMAND, "choices": maker.choices if maker else ()}
    table.add(_fresh(table, event, Kind.EMBLEM, event.owner, **state))


def _move(
    table: Table, event: e.ChangeZone | e.PlayLand | e.Cast, zone: Zone, state: dict[str, Any]
) -> None:
    obj = table.live[event.id]
    if obj.zone is Zone.LIBRARY:
        libraries.take(table, obj, getattr(event, "action", None) in ("draw", "mill"))
    moved = table.relocate(obj, zone, arrived=table.time, cause=table.causer(event.cause), **state)
    drawn = (obj.zone is Zone.LIBRARY) - (zone is Zone.LIBRARY)
    if drawn and obj.owner and (size := table.players[obj.owner].library) is not None:
        table.update_player(obj.owner, library=max(size - drawn, 0))
    if zone is Zone.STACK:
        table.announce(moved)


def play_land(table: Table, event: e.PlayLand) -> None:
    _move(table, event, Zone.BATTLEFIELD, _entered(table, event.entry))


def cast(table: Table, event: e.Cast) -> None:
    state: dict[str, Any] = {"face": event.face, "fused": event.fused, "was_cast": True}
    if event.player:
        state["controller"] = event.player
    _move(table, event, Zone.STACK, state)


def change_zone(table: Table, event: e.ChangeZone) -> None:
    obj = table.live[event.id]
    if event.to is Zone.LIBRARY:
        if obj.zone is Zone.LIBRARY:
            libraries.take(table, obj, False)
        libraries.put(table, obj.owner, obj.id, event.depth)
        if obj.zone is Zone.LIBRARY:
            return  # only its place in the library changes
    _move(table, event, event.to, _entered(table, event.entry) | {"exiled_with": event.exiled_with})


def cease(table: Table, event: e.Cease) -> None:
    obj = table.live[event.id]
    if obj.zone is Zone.LIBRARY and obj.owner:
        size = table.players[obj.owner].library
        if obj.kind is Kind.CARD:  # it is still there, though nobody can tell which it is
            libraries.forget(table, obj.owner)
        else:
            libraries.take(table, obj, False)
            table.update_player(obj.owner, library=size and size - 1)
    table.end(obj)


def shuffle(table: Table, event: e.Shuffle) -> None:
    """Nobody can tell any longer which card is which."""
    before = table.position(ago=1)
    libraries.forget(table, event.player)
    for id_ in table.in_library.pop(event.player, ()):
        obj = table.live.get(id_)
        if obj and obj.zone is Zone.LIBRARY:
            table.end(obj, before)
