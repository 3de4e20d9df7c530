"""Replaying the lines that introduce an object or move it to another zone."""

from records import stack
from records import statements as s
from records.errors import LineError
from records.naming import face_of, same_name
from records.table import ReplayTable, label
from rules.game import events as e
from rules.game.applying import perform
from rules.game.position import GameObject, Kind, Zone

_KINDS = {"card": Kind.CARD, "hidden": Kind.CARD, "token": Kind.TOKEN, "copy": Kind.COPY}


def _entry(table: ReplayTable, enter: s.Enter, name: str | None, written: str | None) -> e.Entry:
    return e.Entry(
        face_of(name, enter.face, written),
        enter.tapped,
        table.ref(enter.attacking).id if enter.attacking else None,
        frozenset(enter.types) if enter.types else None,
        enter.pt if isinstance(enter.pt, tuple) else None,
    )


def _introduce(table: ReplayTable, event: e.Creation) -> None:
    if table.known(event.id):
        raise LineError(
            f"Expected a new id, but {event.id} is already used.",
            "Give each object its own number.",
        )
    perform(table, event)


def _last_on_stack(table: ReplayTable, obj: GameObject) -> GameObject:
    """A spell can be copied after it has left the stack, as storm does to a countered one."""
    if obj.zone is not Zone.STACK and obj.came_from is Zone.STACK:
        before = table.endings.get(obj.ref._replace(zone_changes=obj.zone_changes - 1))
        return before.objects[obj.id] if before else obj
    return obj


def new_object(table: ReplayTable, new: s.NewObject, line: s.Line) -> None:
    kind, zone, name = _KINDS[new.kind], new.area.zone, new.name
    original = table.any(new.original) if new.original else None
    if original:
        if zone is Zone.STACK and original.zone is not Zone.BATTLEFIELD and not new.enter.face:
            original = _last_on_stack(table, original)
        if name and original.name and same_name(name, original.name):
            name = original.name
        if zone is Zone.BATTLEFIELD:
            kind = Kind.TOKEN
    elif kind is Kind.CARD:
        name = table.names.in_full(name, line.number)
    entry = _entry(table, new.enter, name, new.name)
    if original and zone is original.zone is Zone.STACK and not new.enter.face:
        entry = entry._replace(face=original.face)
    hidden = new.kind == "hidden"
    event = e.Create(
        new.id, kind, name, new.owner, zone, entry, hidden, original, new.depth, cause=line.cause
    )
    _introduce(table, event)


def _text(source: GameObject, text: str | None) -> str | None:
    """In `of #1 "Name" controller`, the string is the source's name and the text is missing."""
    return None if text and source.name and same_name(text, source.name) else text


def new_ability(table: ReplayTable, new: s.NewAbility, line: s.Line) -> None:
    source = table.any(new.source)
    if new.kind != "activated" and not new.from_effect:  # CR 603.3a
        table.learn_controller(source, new.controller)
    text = new.text if new.source.name else _text(source, new.text)
    event = e.CreateAbility(
        new.id, new.kind, source.id, text, new.controller, new.from_effect, cause=line.cause
    )
    _introduce(table, event)


def new_ability_copy(table: ReplayTable, new: s.NewAbilityCopy, line: s.Line) -> None:
    original = table.any(new.original)
    if original.name:
        raise LineError(
            f"Expected an ability, but {label(original)} isn't one.",
            f'Write `new copy {new.id} of {label(original)} "{original.name}" owner ...`.',
        )
    _introduce(table, e.CopyAbility(new.id, original.id, new.controller, cause=line.cause))


def new_effect(table: ReplayTable, new: s.NewEffect, line: s.Line) -> None:
    source = table.any(new.source)
    text = new.text if new.source.name else _text(source, new.text)
    _introduce(table, e.CreateEffect(new.id, source.id, text, new.controller, cause=line.cause))


def new_emblem(table: ReplayTable, new: s.NewEmblem, line: s.Line) -> None:
    _introduce(table, e.CreateEmblem(new.id, new.text, new.owner, cause=line.cause))


def _leaving(table: ReplayTable, subject: s.Obj, origin: Zone) -> GameObject:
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


def play(table: ReplayTable, said: s.Play, line: s.Line) -> None:
    obj = _leaving(table, said.subject, said.origin.zone)
    entry = _entry(table, said.enter, obj.name, said.subject.name)
    perform(table, e.PlayLand(obj.id, entry, cause=line.cause))


def cast(table: ReplayTable, said: s.Cast, line: s.Line) -> None:
    obj = _leaving(table, said.subject, said.origin.zone)
    face, player = face_of(obj.name, said.face, said.subject.name), table.casters.get(line.number)
    perform(table, e.Cast(obj.id, face, said.fused, player, cause=line.cause))


def move(table: ReplayTable, said: s.Move, line: s.Line) -> None:
    obj, zone = _leaving(table, said.subject, said.origin.zone), said.destination.zone
    stack.leave(table, obj, line)
    written = said.subject.name if zone is Zone.BATTLEFIELD and obj.zone is Zone.STACK else None
    entry = _entry(table, said.enter, obj.name, written)
    event = e.ChangeZone(
        obj.id, zone, said.action, entry, said.exiled_with, said.depth, cause=line.cause
    )
    perform(table, event)
