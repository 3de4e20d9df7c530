"""Replaying the lines that change an object where it is, a player or the turn."""

from typing import Any

from rpds import List

from records import limits, stack
from records import statements as s
from records.errors import too_many
from records.naming import face_of
from records.table import Table, appended, label
from rules.cards import FACE_SEPARATOR
from rules.game.position import Copying, GameObject, Hit, Kind, Target, Turn, Zone

_AFTER_ATTACKERS = ("declare-blockers", "combat-damage", "end-of-combat")
_OUT_OF_COMBAT: dict[str, Any] = {"attacking": None, "blocking": (), "blocked": False}
# An excerpt may leave out the `types` and `pt` lines that follow a new face or name.
_UNSTATED: dict[str, Any] = {"types": None, "types_stated": 0, "pt": None, "pt_stated": 0}

# The turn.


def marker(table: Table, event: s.Marker, line: s.Line) -> None:
    if event.word == s.CUT:
        table.last_cut, table.whole, table.priority = table.time, False, None
    elif event.word == "pregame":
        _begin_turn(table, 0, None)
    elif event.word in ("day", "night"):
        table.day_night = event.word


def turn(table: Table, event: s.TurnStart, line: s.Line) -> None:
    _begin_turn(table, event.number, event.player)


def _begin_turn(table: Table, number: int, player: str | None) -> None:
    if len(table.turns) >= limits.TURNS:
        raise too_many("turns", limits.TURNS)
    _end_step(table, combat=True, damage=True)
    table.turns += (Turn(table.time, number, player),)
    table.steps, table.incomplete, table.damage = (), None, List()


def step(table: Table, event: s.StepStart, line: s.Line) -> None:
    if len(table.steps) >= limits.STEPS_IN_A_TURN:
        raise too_many("steps in a turn", limits.STEPS_IN_A_TURN)
    _end_step(table, combat=event.step not in _AFTER_ATTACKERS, damage=event.step == "cleanup")
    table.steps += ((table.time, event.step),)


def _end_step(table: Table, combat: bool, damage: bool) -> None:
    stack.clear_finished(table)
    table.priority = None
    for player in table.players.values():
        if player.mana:
            table.update_player(player.name, mana="")
    if combat:
        _reset(table, table.in_combat, _OUT_OF_COMBAT)
    if damage:
        _reset(table, table.damaged, {"damage": 0})


def _reset(table: Table, ids: set[str], state: dict[str, Any]) -> None:
    while ids:
        if obj := table.live.get(ids.pop()):
            table.update(obj, **state)


def incomplete(table: Table, event: s.Incomplete, line: s.Line) -> None:
    table.incomplete, table.whole, table.patchy = event.reason, False, True


# Objects.


def choose(table: Table, event: s.Choose, line: s.Line) -> None:
    made = stack.choice(table, event.chosen, line.cause.value if line.cause else None)
    # Mana abilities make choices too, and aren't kept.
    if isinstance(event.subject, s.Obj) and table.any(event.subject).ability_kind != "mana":
        obj = table.get(event.subject)
        table.update(obj, choices=appended(obj.choices, made, "choices for one object"))


def target(table: Table, event: s.Targeting, line: s.Line) -> None:
    obj = stack.on_stack(table, event.subject)
    aimed = Target(table.ref(event.aim.who), event.aim.amount)
    targets = appended(() if obj.targets_inherited else obj.targets, aimed, "targets")
    table.announce(table.update(obj, targets=targets, targets_inherited=False))


def act(table: Table, event: s.Act, line: s.Line) -> None:
    match event.verb:
        case "resolve":
            obj = stack.on_stack(table, event.subject)
            stack.bring_to_top(table, obj)
            if not obj.resolving:
                stack.begin_resolving(table, obj)
        case "fizzle":
            stack.bring_to_top(table, stack.on_stack(table, event.subject))
        case "countered":
            stack.on_stack(table, event.subject)
        case "cease" | "untracked":
            if table.any(event.subject).id in table.live:
                table.end(stack.leave(table, table.get(event.subject), line))
        case "reveal" | "look":
            table.any(event.subject)
        case _:
            obj = table.get(event.subject)
            changes = _changes(table, obj, event, line)
            table.update(table.live[obj.id], **changes)


def _changes(table: Table, obj: GameObject, event: s.Act, line: s.Line) -> dict[str, Any]:
    match event.verb, event.other:
        case "tap" | "untap", _:
            tapped = event.verb == "tap"
            if table.exact and obj.tapped == tapped:
                words = ("untapped", "tapped")
                table.compare(label(obj), words[not tapped], words[tapped])
            return {"tapped": True} if tapped else {"tapped": False, "last_untapped": table.time}
        case "attach", s.Obj() as host:
            ref = table.ref(host)  # CR 701.3b: attaching it where it is does nothing
            moved = {"attached_to": ref, "unattached": False, "timestamp": table.time}
            return {} if ref == obj.attached_to else moved
        case "unattach", _:
            return {"attached_to": None, "unattached": True}
        case "control", str(player):
            stated = {"controller": player, "control_stated": table.time}
            if obj.controller in (player, None):
                return stated
            return (
                stated
                | _OUT_OF_COMBAT
                | {"last_changed_hands": table.time, "former_controller": obj.controller}
            )
        case "transform", _:
            back = (obj.name or "").partition(FACE_SEPARATOR)[2] or None
            unstated = _UNSTATED if back else {}
            return {"face": None if obj.face else back, "timestamp": table.time} | unstated
        case "become-copy", s.Obj() as other:
            return _become_copy(table, obj, table.any(other)) | {"cause": table.cause(line)}
        case "goad", _:
            cause = table.cause(line)
            by = line.cause.value if line.cause and line.cause.kind == "player" else None
            goader = cause.controller if cause else by
            new = (goader,) if goader and goader not in obj.goaded_by else ()
            return {"goaded_by": obj.goaded_by + new}
        case "end-goad", str(player):
            return {"goaded_by": tuple(each for each in obj.goaded_by if each != player)}
        case "attack", str() | s.Obj() as defender:
            table.in_combat.add(obj.id)
            return {"attacking": table.ref(defender).id, "last_attacked": table.time}
        case "block", s.Obj() as other:
            attacker = table.update(table.get(other), blocked=True)
            table.in_combat.update((obj.id, attacker.id))
            blocking = appended(obj.blocking, attacker.ref, "blocks by one creature")
            return {"blocking": blocking, "last_blocked": table.time}
    raise AssertionError(event)


def _become_copy(table: Table, obj: GameObject, original: GameObject) -> dict[str, Any]:
    names = table.former_names[obj.id]
    names.update(name for name in (obj.name, original.name) if name)
    if len(names) > limits.ITEMS:
        raise too_many("names for one object", limits.ITEMS)
    again = obj.copying and (obj.copying.own_name or obj.kind is Kind.CARD)
    copying = Copying(original, obj.copying.own_name if obj.copying and again else obj.name)
    return {"name": original.name, "face": original.face, "copying": copying} | _UNSTATED


def _paid_for(table: Table, line: s.Line) -> GameObject | None:
    return table.live.get(line.cause.value) if line.cause and line.cause.kind == "cost" else None


def counters(table: Table, event: s.Counters, line: s.Line) -> None:
    kind, what = event.kind, f"The number of {event.kind} counters on"
    if isinstance(event.subject, str):
        held = dict(table.players[event.subject].counters)
        if table.exact or kind in held:
            table.compare(f"{what} {event.subject}", event.old, held.get(kind, 0))
        others = tuple(each for each in held.items() if each[0] != kind)
        total = appended(others, (kind, event.new), "kinds of counter") if event.new else others
        table.update_player(event.subject, counters=total)
        return
    obj = table.get(event.subject)
    if table.exact or obj.count(kind):
        table.compare(f"{what} {label(obj)}", event.old, obj.count(kind))
    payer = _paid_for(table, line)
    if kind == "loyalty" and payer and payer.source and payer.source.id == obj.id:
        table.update(payer, loyalty_paid=event.new - event.old)
    added = next((time for each, _, time in obj.counters if each == kind), obj.timestamp)
    entry = (kind, event.new, table.time if event.new > event.old else added)
    rest = tuple(each for each in obj.counters if each[0] != kind)
    table.update(obj, counters=appended(rest, entry, "kinds of counter") if event.new else rest)


def pt_words(pt: s.PT | None) -> str:
    return f"{pt[0]}/{pt[1]}" if isinstance(pt, tuple) else "none"


def pt(table: Table, event: s.PtChange, line: s.Line) -> None:
    obj = table.get(event.subject)
    if obj.pt and event.old != "?":
        table.compare(f"The size of {label(obj)}", pt_words(event.old), pt_words(obj.pt))
    new = event.new if isinstance(event.new, tuple) else None
    table.update(obj, pt=new, pt_stated=table.time if new else 0)


def types(table: Table, event: s.TypesChange, line: s.Line) -> None:
    obj = table.get(event.subject)
    if obj.types and event.old:
        table.compare(f"The type of {label(obj)}", " ".join(event.old), " ".join(sorted(obj.types)))
    new = frozenset(event.new) or None
    combat = _OUT_OF_COMBAT if new and "creature" not in new else {}  # CR 506.4
    table.update(obj, types=new, types_stated=table.time if new else 0, **combat)


def identify(table: Table, event: s.Identify, line: s.Line) -> None:
    table.check_name(s.Obj(event.subject.id, event.name))
    obj = table.get(event.subject)
    table.update(obj, hidden=False, face=face_of(obj.name, obj.face))


def damage(table: Table, event: s.Damage, line: s.Line) -> None:
    source = table.any(event.subject)
    if event.prevented or not event.amount:  # CR 120.8
        return
    cause = line.cause
    combat = cause[:2] == ("rule", "combat-damage") if cause and cause.kind != "unknown" else None
    table.damage = table.damage.push_front(Hit(source.ref, table.ref(event.recipient), combat))
    if source.id in table.live:
        table.update(source, last_dealt_damage=table.time)
    if isinstance(event.recipient, s.Obj):
        obj = table.get(event.recipient)
        table.damaged.add(obj.id)
        table.update(obj, damage=obj.damage + event.amount, last_damaged=table.time)
    else:
        table.update_player(event.recipient, last_damaged=table.time)


# Players.


def total(table: Table, event: s.Total, line: s.Line) -> None:
    old = getattr(table.players[event.player], event.which)
    if old is not None and (old or table.exact):
        table.compare(f"{event.player}'s {event.which}", event.old, old)
    table.update_player(event.player, **{event.which: event.new})


def mana(table: Table, event: s.Mana, line: s.Line) -> None:
    pool, letters = table.players[event.player].mana, event.symbols[1::3]
    if event.verb == "add":
        pool += letters
        if len(pool) > limits.MANA:
            raise too_many("mana in a pool", limits.MANA)
    else:
        for letter in letters:  # an excerpt may pay what it never added
            pool = pool.replace(letter, "", 1)
        if (obj := _paid_for(table, line)) and obj.zone is Zone.BATTLEFIELD:
            table.update(obj, paid_for=True)
        elif obj and obj.zone is Zone.STACK:
            table.learn_controller(obj, event.player)
    table.update_player(event.player, mana=pool)


def priority(table: Table, event: s.Priority, line: s.Line) -> None:
    table.priority = event.player


def player_act(table: Table, event: s.PlayerAct, line: s.Line) -> None:
    if event.verb == "pass":
        table.priority = None
    elif event.verb in ("concede", "lose"):
        table.update_player(event.player, left=True)
    elif event.verb == "shuffle":
        before = table.position(ago=1)
        for id_ in table.in_library.pop(event.player, ()):
            obj = table.live.get(id_)
            if obj and obj.zone is Zone.LIBRARY:
                table.end(obj, before)
