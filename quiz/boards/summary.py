"""A position as JSON and as text, as the record states it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from records.log import STEP_NAMES, title
from rules.game.position import GameObject, Kind, Position, Ref, Zone


def as_json(position: Position) -> dict[str, Any]:
    """null is something that the record doesn't say."""
    return {
        "turn": position.turn.number if position.turns else None,
        "active": position.turn.player,
        "step": position.step,
        "priority": position.priority,
        "day_night": position.day_night,
        "players": {
            player.name: {
                "life": player.life,
                "poison": player.poison,
                "library": player.library,
                "counters": dict(player.counters),
                "mana": player.mana,
                "left": player.left,
            }
            for player in position.players
        },
        "stack": list(reversed(position.stack)),
        "objects": {obj.id: _object(obj) for obj in position.in_order()},
    }


def _object(obj: GameObject) -> dict[str, Any]:
    always = ("name", "zone", "kind", "owner", "controller")
    where_set = {
        "hidden": obj.hidden,
        "face": obj.face,
        "tapped": obj.tapped,
        "types": sorted(obj.types or ()),
        "pt": obj.pt,
        "counters": {kind: count for kind, count, _ in obj.counters},
        "damage": obj.damage,
        "attached_to": obj.attached_to and obj.attached_to.id,
        "exiled_with": obj.exiled_with,
        "attacking": obj.attacking,
        "blocking": [ref.id for ref in obj.blocking],
        "source": obj.source and obj.source.id,
        "text": obj.text,
        "choices": [
            {"kind": kind, "value": value.id if isinstance(value, Ref) else value}
            for kind, value, _ in obj.choices
        ],
        "targets": [target.ref.id for target in obj.targets],
        "amounts": [target.amount for target in obj.targets if target.amount is not None],
    }
    stated = {key: value for key, value in where_set.items() if value}
    return {key: getattr(obj, key) for key in always} | stated


def as_text(position: Position) -> Iterator[str]:
    if position.turn.player:
        step = f", {STEP_NAMES[position.step]}" if position.step else ""
        yield f"Turn {position.turn.number}: {position.turn.player}{step}\n"
    places: defaultdict[str | None, defaultdict[str, list[GameObject]]]
    places = defaultdict(lambda: defaultdict(list))
    for obj in position.in_order():
        if obj.zone is not Zone.STACK:
            zone = "effects" if obj.kind is Kind.EFFECT else obj.zone or "zone not stated"
            places[obj.controller][zone].append(obj)
    for player in position.players:
        facts = [
            "life not stated" if player.life is None else f"{player.life} life",
            player.poison and f"{player.poison} poison",
            *(f"{count} {kind}" for kind, count in player.counters),
            player.library is not None and f"{player.library} in library",
            player.left and "out of the game",
        ]
        yield f"{player.name}: {', '.join(fact for fact in facts if isinstance(fact, str))}"
        yield from _zones(places[player.name], position)
    if places[None]:
        yield "Player not stated:"
        yield from _zones(places[None], position)
    yield "Stack, top first:" if position.stack else "The stack is empty."
    for id_ in reversed(position.stack):
        yield f"  {_described(position.objects[id_], position)}"


def _zones(zones: dict[str, list[GameObject]], position: Position) -> Iterator[str]:
    for zone, objects in sorted(zones.items()):
        yield f"  {zone}"
        yield from (f"    {_described(obj, position)}" for obj in objects)


def _described(obj: GameObject, position: Position) -> str:
    def named(id_: str) -> str:
        found = position.objects.get(id_)
        return f"{id_} {title(found)}" if found else id_

    facts = [
        obj.zone is Zone.STACK and obj.controller and f"{obj.controller}'s",
        obj.kind is Kind.TOKEN and "token",
        obj.pt and f"{obj.pt[0]}/{obj.pt[1]}",
        obj.tapped and "tapped",
        *(f"{count} x {kind}" for kind, count, _ in obj.counters),
        obj.attached_to and f"attached to {named(obj.attached_to.id)}",
        obj.attacking and f"attacks {named(obj.attacking)}",
        *(f"blocks {named(ref.id)}" for ref in obj.blocking),
        *(f"targets {named(target.ref.id)}" for target in obj.targets),
        obj.resolving and "resolving",
    ]
    listed = "; ".join(fact for fact in facts if isinstance(fact, str))
    return f"{named(obj.id)} ({listed})" if listed else named(obj.id)
