"""A position with an empty stack, written as the lines that set it up."""

from collections.abc import Collection, Iterator, Mapping

from records.writing import quote
from rules.game.position import STARTING_LIFE, GameObject, Kind, Position, Ref, Zone


def maker(token: GameObject) -> str | None:
    """The card whose text says what a token is."""
    cause = token.cause if token.kind is Kind.TOKEN else None
    return (cause.source or cause).id if cause else None


def staged(
    position: Position, ids: Collection[str], names: Mapping[str, str], stated: bool
) -> Iterator[str]:
    """names: those of hidden cards. stated: give every permanent's recorded types and size."""
    for player in position.players:
        who = quote(player.name)
        if player.life is not None:
            yield f"{who} life {STARTING_LIFE} -> {player.life} by ?"
        if player.poison:
            yield f"{who} poison 0 -> {player.poison} by ?"
        yield from (f"{who} counters {quote(kind)} 0 -> {n} by ?" for kind, n in player.counters)
    objects = [obj for obj in position.in_order() if obj.id in ids and _can_be_written(obj)]
    objects.sort(key=lambda obj: (obj.kind is not Kind.CARD, obj.timestamp))
    written: dict[str, str] = {}
    for obj in objects:
        name = obj.name or names.get(obj.id)
        yield _new(obj, name, written)
        written[obj.id] = f"{obj.id} {quote(name)}" if name else obj.id
    for obj in objects:
        yield from (f"{written[obj.id]} {fact}" for fact in _facts(obj, position, written))
    for obj in objects:  # last, since they already count the counters and effects above
        if obj.types and (stated or obj.kind is Kind.TOKEN):
            yield f"{written[obj.id]} types ? -> {' '.join(sorted(obj.types))} by ?"
        if obj.pt and (stated or obj.kind is Kind.TOKEN):
            yield f"{written[obj.id]} pt ? -> {obj.pt[0]}/{obj.pt[1]} by ?"
    if position.day_night:
        yield f"{position.day_night} by ?"
    if position.turn.player:
        yield f"turn {position.turn.number} {quote(position.turn.player)}"
    if position.step:
        yield position.step
    if position.incomplete:
        yield f"incomplete {quote(position.incomplete)}"


def _can_be_written(obj: GameObject) -> bool:
    if obj.kind is Kind.EFFECT:
        return bool(obj.source and obj.source.name and obj.controller)
    return obj.kind is not Kind.UNSTATED and bool(obj.zone and (obj.owner or obj.controller))


def _new(obj: GameObject, name: str | None, written: Mapping[str, str]) -> str:
    owner = quote(obj.owner or obj.controller)
    if obj.kind is Kind.EFFECT and obj.source:
        source = written.get(obj.source.id, f"{obj.source.id} {quote(obj.source.name)}")
        return f"new effect {obj.id} of {source} {quote(obj.text)} controller {owner} by ?"
    if obj.kind is Kind.EMBLEM:
        return f"new emblem {obj.id} {quote(obj.text)} owner {owner} by ?"
    zone = 'outside "sideboard"' if obj.zone is Zone.OUTSIDE else obj.zone
    where = f"owner {owner} in {zone}"
    if obj.hidden and not name:
        return f"new hidden {obj.id} {where}"
    where += f"{f' face {quote(obj.face)}' if obj.face else ''}{' tapped' if obj.tapped else ''}"
    if obj.kind is Kind.CARD:
        return f"new card {obj.id} {quote(name)} {where}"
    cause = maker(obj)
    return f"new token {obj.id} {quote(name)} {where} by {cause if cause in written else '?'}"


def _facts(obj: GameObject, position: Position, written: Mapping[str, str]) -> Iterator[str]:
    if obj.zone is not Zone.BATTLEFIELD:
        return
    if obj.owner and obj.controller not in (obj.owner, None):
        yield f"control {quote(obj.controller)} by ?"
    yield from (f"counters {quote(kind)} 0 -> {count} by ?" for kind, count, _ in obj.counters)
    if obj.attached_to and position.find(obj.attached_to) and obj.attached_to.id in written:
        yield f"attach {written[obj.attached_to.id]} by ?"
    for kind, value, _ in obj.choices:
        if isinstance(value, Ref):
            yield from [f"choose object {written[value.id]}"] if value.id in written else []
        elif isinstance(value, int) or kind in ("color", "symbol"):
            yield f"choose {kind} {value}"
        elif value:
            yield f"choose {kind} {quote(value)}"
