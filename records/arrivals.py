"""Replaying the lines that introduce an object or move it to another zone."""

from typing import Any

from records import stack
from records import statements as s
from records.errors import LineError
from records.naming import face_of, same_name
from records.table import Table, changed, label
from rules.game.position import Copying, GameObject, Kind, Zone

_KINDS = {"card": Kind.CARD, "hidden": Kind.CARD, "token": Kind.TOKEN, "copy": Kind.COPY}


def stated(table: Table, enter: s.Enter, name: str | None, written: str | None) -> dict[str, Any]:
    """The fields that a line's `face`, `tapped`, `attacking`, `types` and `pt` set."""
    state: dict[str, Any] = {"face": face_of(name, enter.face, written), "tapped": enter.tapped}
    if enter.attacking:
        state["attacking"] = table.ref(enter.attacking).id
    if enter.types:
        state.update(types=frozenset(enter.types), types_stated=table.time)
    if isinstance(enter.pt, tuple):
        state.update(pt=enter.pt, pt_stated=table.time)
    return state


def _fresh(
    table: Table, id_: str, kind: Kind, owner: str, line: s.Line, **state: Any
) -> GameObject:
    if table.known(id_):
        raise LineError(
            f"Expected a new id, but {id_} is already used.", "Give each object its own number."
        )
    # `by ?` is how a scenario sets up a board, so it doesn't show when the object came.
    seen = kind is not Kind.CARD and not (line.cause and line.cause.kind == "unknown")
    obj = GameObject(
        id_,
        kind,
        owner=owner,
        controller=owner,
        timestamp=table.time,
        arrived=table.time if seen else None,
        cause=table.cause(line),
    )
    return changed(obj, state)


def _inherited(original: GameObject) -> dict[str, Any]:
    """CR 707.10: a copy on the stack has the decisions made for the original."""
    return {
        "face": original.face,
        "fused": original.fused,
        "choices": original.choices,
        "targets": original.targets,
        "targets_inherited": True,
    }


def _last_on_stack(table: Table, obj: GameObject) -> GameObject:
    """A spell can be copied after it has left the stack, as storm does to a countered one."""
    if obj.zone is not Zone.STACK and obj.came_from is Zone.STACK:
        before = table.endings.get(obj.ref._replace(zone_changes=obj.zone_changes - 1))
        return before.objects[obj.id] if before else obj
    return obj


def new_object(table: Table, new: s.NewObject, line: s.Line) -> None:
    kind, zone, name = _KINDS[new.kind], new.area.zone, new.name
    copy: dict[str, Any] = {}
    if new.original:
        original = table.any(new.original)
        if zone is Zone.STACK and original.zone is not Zone.BATTLEFIELD and not new.enter.face:
            original = _last_on_stack(table, original)
        if name and original.name and same_name(name, original.name):
            name = original.name
        if zone is Zone.BATTLEFIELD:
            kind = Kind.TOKEN
        elif zone is Zone.STACK and original.zone is Zone.STACK:
            copy = _inherited(original)
        copy["copying"] = Copying(original, None)
    elif kind is Kind.CARD:
        name = table.names.in_full(name, line.number)
    state = stated(table, new.enter, name, new.name)
    state |= copy | ({"face": state["face"]} if new.enter.face else {})
    state["hidden"] = new.kind == "hidden"
    state["stack_unseen"] = zone is Zone.STACK and kind is Kind.CARD
    obj = table.add(_fresh(table, new.id, kind, new.owner, line, name=name, zone=zone, **state))
    if zone is Zone.STACK:
        table.announce(obj)


def _text(source: GameObject, text: str | None) -> str | None:
    """In `of #1 "Name" controller`, the string is the source's name and the text is missing."""
    return None if text and source.name and same_name(text, source.name) else text


def new_ability(table: Table, new: s.NewAbility, line: s.Line) -> None:
    source = table.any(new.source)
    if new.kind != "activated" and not new.from_effect:  # CR 603.3a
        source = table.learn_controller(source, new.controller)
    ability = _fresh(
        table,
        new.id,
        Kind.ABILITY,
        new.controller,
        line,
        zone=None if new.kind == "mana" else Zone.STACK,
        ability_kind=new.kind,
        text=new.text if new.source.name else _text(source, new.text),
        source=source,
        from_effect=new.from_effect,
    )
    if ability.zone:
        table.announce(table.add(ability))
    else:
        table.gone[new.id] = ability


def new_ability_copy(table: Table, new: s.NewAbilityCopy, line: s.Line) -> None:
    original = table.any(new.original)
    if original.name:
        raise LineError(
            f"Expected an ability, but {label(original)} isn't one.",
            f'Write `new copy {new.id} of {label(original)} "{original.name}" owner ...`.',
        )
    copy = _fresh(
        table,
        new.id,
        Kind.ABILITY,
        new.controller,
        line,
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


def new_effect(table: Table, new: s.NewEffect, line: s.Line) -> None:
    source = table.any(new.source)
    text = new.text if new.source.name else _text(source, new.text)
    table.add(_fresh(table, new.id, Kind.EFFECT, new.controller, line, text=text, source=source))


def new_emblem(table: Table, new: s.NewEmblem, line: s.Line) -> None:
    cause = table.cause(line)  # what was chosen for it is the emblem's "chosen" too
    state = {"text": new.text, "zone": Zone.COMMAND, "choices": cause.choices if cause else ()}
    table.add(_fresh(table, new.id, Kind.EMBLEM, new.owner, line, **state))


def _leaving(table: Table, subject: s.Obj, origin: Zone) -> GameObject:
    """The object in the zone that the line says it leaves, which is believed."""
    obj = table.get(subject)
    if obj.kind in (Kind.ABILITY, Kind.EFFECT, Kind.EMBLEM):
        raise LineError(
            f"Expected a card, token or copy, but {obj.id} is an {obj.kind}.",
            f"To end it, write `{obj.id} cease by rule:resolve`.",
        )
    if obj.zone is origin:
        return obj
    if obj.zone is None:
        if origin is not Zone.STACK:
            return table.update(obj, zone=origin)
    elif not table.may_have_moved(obj) and not obj.resolving:
        table.compare(f"The zone of {label(obj)}", origin, obj.zone)
    return table.relocate(obj, origin, stack_unseen=origin is Zone.STACK, came_from=None)


def _change_zone(
    table: Table, obj: GameObject, zone: Zone, line: s.Line, state: dict[str, Any]
) -> GameObject:
    moved = table.relocate(obj, zone, arrived=table.time, cause=table.cause(line), **state)
    drawn = (obj.zone is Zone.LIBRARY) - (zone is Zone.LIBRARY)
    if drawn and obj.owner and (size := table.players[obj.owner].library) is not None:
        table.update_player(obj.owner, library=max(size - drawn, 0))
    return moved


def play(table: Table, event: s.Play, line: s.Line) -> None:
    obj = _leaving(table, event.subject, event.origin.zone)
    state = stated(table, event.enter, obj.name, event.subject.name)
    _change_zone(table, obj, Zone.BATTLEFIELD, line, state)


def cast(table: Table, event: s.Cast, line: s.Line) -> None:
    obj = _leaving(table, event.subject, event.origin.zone)
    face = face_of(obj.name, event.face, event.subject.name)
    state: dict[str, Any] = {"face": face, "fused": event.fused, "was_cast": True}
    if line.number in table.casters:
        state["controller"] = table.casters[line.number]
    table.announce(_change_zone(table, obj, Zone.STACK, line, state))


def move(table: Table, event: s.Move, line: s.Line) -> None:
    obj = stack.leave(table, _leaving(table, event.subject, event.origin.zone), line)
    zone = event.destination.zone
    if zone is Zone.LIBRARY and obj.zone is Zone.LIBRARY:
        return  # only its place in the library changes
    written = event.subject.name if zone is Zone.BATTLEFIELD and obj.zone is Zone.STACK else None
    state = stated(table, event.enter, obj.name, written)
    state["exiled_with"] = event.exiled_with
    moved = _change_zone(table, obj, zone, line, state)
    if zone is Zone.STACK:
        table.announce(moved)
