"""The order of a library, as far as it is known (CR 401)."""

from typing import TypeAlias

from rules.game.position import Depth, GameObject, Position, Slot, Zone
from rules.game.table import Table

_Run: TypeAlias = tuple[Slot, ...]
_UNSEEN = Slot(None)
_DEEPEST = 500


def size(position: Position, player: str) -> int | None:
    return next(each.library for each in position.players if each.name == player)


def _slot(position: Position, player: str, depth: int) -> Slot:
    held = next(each for each in position.players if each.name == player)
    if depth <= len(held.top) and held.top[depth - 1].id:
        return held.top[depth - 1]
    height = -1 if held.library is None else held.library - depth
    return held.bottom[height] if 0 <= height < len(held.bottom) else _UNSEEN


def card_at(position: Position, player: str, depth: int) -> str | None:
    """Counted from the top, from 1."""
    slot = _slot(position, player, depth)
    return slot.id if slot.sure else None


def may_be_known(position: Position, player: str, depth: int) -> bool:
    """Whether a card that the record shows, but not in a sure place, may be at that depth."""
    held = next(each for each in position.players if each.name == player)
    placed = {slot.id for slot in (*held.top, *held.bottom)}
    return _slot(position, player, depth).id is not None or any(
        obj.zone is Zone.LIBRARY and obj.owner in (player, None) and obj.id not in placed
        for obj in position.objects.values()
    )


def _padded(run: _Run, length: int) -> _Run:
    return run + (_UNSEEN,) * (length - len(run))


def show(table: Table, owner: str | None, id_: str, depth: Depth | None) -> None:
    """A card that was already there is seen in its place."""
    if owner and depth and depth.number and depth.number <= _DEEPEST:
        run = _padded(getattr(table.players[owner], depth.end), depth.number)
        run = tuple(_UNSEEN if slot.id == id_ else slot for slot in run)
        run = (*run[: depth.number - 1], Slot(id_), *run[depth.number :])
        table.update_player(owner, **{depth.end: run})


def put(table: Table, owner: str | None, id_: str, depth: Depth | None) -> None:
    if owner is None:
        return
    if depth is None or (depth.number or 1) > _DEEPEST:
        forget(table, owner)
        return
    player, above = table.players[owner], (depth.number or 1) - 1
    above = above if player.library is None else min(above, player.library)  # CR 401.7
    run = _padded(getattr(player, depth.end), above)
    slot = Slot(id_, depth.number is not None)
    table.update_player(owner, **{depth.end: (*run[:above], slot, *run[above:])})


def take(table: Table, obj: GameObject, from_the_top: bool) -> None:
    if obj.owner is None:
        return
    player = table.players[obj.owner]
    top, bottom = (tuple(s for s in run if s.id != obj.id) for run in (player.top, player.bottom))
    if len(top) + len(bottom) < len(player.top) + len(player.bottom):
        table.update_player(obj.owner, top=top, bottom=bottom)
    elif from_the_top and not (top and top[0].id):
        table.update_player(obj.owner, top=top[1:])
    else:
        forget(table, obj.owner)


def forget(table: Table, owner: str) -> None:
    player = table.players[owner]
    if player.top or player.bottom:
        table.update_player(owner, top=(), bottom=())


def all_shown(position: Position) -> bool:
    """Whether the record names every card of every library."""
    shown = sum(obj.zone is Zone.LIBRARY and not obj.hidden for obj in position.objects.values())
    sizes = [each.library for each in position.players]
    return None not in sizes and shown == sum(filter(None, sizes))


def any_shown(position: Position, player: str) -> bool:
    cards = (obj for obj in position.objects.values() if obj.zone is Zone.LIBRARY)
    return any(obj.owner == player and not obj.hidden for obj in cards)
