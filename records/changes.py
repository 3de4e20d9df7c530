"""Replaying the lines that change an object where it is, a player or the turn.

Each is checked against the lines before it, and then applied as an event.
"""

from collections.abc import Callable
from typing import Any

from records import limits, stack
from records import statements as s
from records.errors import too_many
from records.naming import face_of
from records.table import ReplayTable, label, needs_room
from rules.game import events as e
from rules.game.applying import perform
from rules.game.permanents import OUT_OF_COMBAT, set_counters
from rules.game.position import GameObject, Target, Zone

# Each takes the subject and then, if the line has one, the other party.
ACTS: dict[str, Callable[..., e.Event]] = {
    "tap": e.Tap,
    "untap": e.Untap,
    "attach": e.Attach,
    "unattach": e.Unattach,
    "control": e.GainControl,
    "transform": e.Transform,
    "become-copy": e.BecomeCopy,
    "goad": e.Goad,
    "end-goad": e.EndGoad,
    "attack": e.Attack,
    "block": e.Block,
    "resolve": e.Resolve,
    "fizzle": e.Fizzle,
    "countered": e.Counter,
    "cease": e.Cease,
}
PLAYER_ACTS: dict[str, Callable[..., e.Event]] = {
    "pass": e.Pass,
    "shuffle": e.Shuffle,
    "concede": e.Lose,
    "lose": e.Lose,
}

# The turn.


def marker(table: ReplayTable, said: s.Marker, line: s.Line) -> None:
    if said.word == s.CUT:
        table.last_cut, table.whole, table.priority = table.time, False, None
    elif said.word == "pregame":
        _begin_turn(table, e.BeginTurn(0, None))
    elif said.word in ("day", "night"):
        perform(table, e.BecomeDayOrNight(said.word, cause=line.cause))


def turn(table: ReplayTable, said: s.TurnStart, line: s.Line) -> None:
    _begin_turn(table, e.BeginTurn(said.number, said.player))


def _begin_turn(table: ReplayTable, event: e.BeginTurn) -> None:
    if len(table.turns) >= limits.TURNS:
        raise too_many("turns", limits.TURNS)
    stack.clear_finished(table)
    perform(table, event)


def step(table: ReplayTable, said: s.StepStart, line: s.Line) -> None:
    if len(table.steps) >= limits.STEPS_IN_A_TURN:
        raise too_many("steps in a turn", limits.STEPS_IN_A_TURN)
    stack.clear_finished(table)
    perform(table, e.BeginStep(said.step))


def incomplete(table: ReplayTable, said: s.Incomplete, line: s.Line) -> None:
    table.incomplete, table.whole, table.patchy = said.reason, False, True


# Objects.


def choose(table: ReplayTable, said: s.Choose, line: s.Line) -> None:
    made = stack.choice(table, said.chosen, line.cause.value if line.cause else None)
    # Mana abilities make choices too, and aren't kept.
    if isinstance(said.subject, s.Obj) and table.any(said.subject).ability_kind != "mana":
        obj = table.get(said.subject)
        needs_room(obj.choices, "choices for one object")
        perform(table, e.Choose(obj.id, made))


def target(table: ReplayTable, said: s.Targeting, line: s.Line) -> None:
    obj = stack.on_stack(table, said.subject)
    aimed = Target(table.ref(said.aim.who), said.aim.amount)
    needs_room(() if obj.targets_inherited else obj.targets, "targets")
    perform(table, e.ChooseTarget(obj.id, aimed))


def act(table: ReplayTable, said: s.Act, line: s.Line) -> None:
    subject, verb = said.subject, said.verb
    match verb:
        case "resolve" | "fizzle":
            obj = stack.on_stack(table, subject)
            stack.bring_to_top(table, obj)
            if obj.resolving:
                return
        case "countered":
            stack.on_stack(table, subject)
        case "cease" | "untracked":
            if table.any(subject).id not in table.live:
                return
            stack.leave(table, table.get(subject), line)
            verb = "cease"
        case "reveal" | "look":
            table.any(subject)
            return
        case _:
            _check_act(table, table.get(subject), said)
    others = () if said.other is None else (table.ref(said.other).id,)
    perform(table, ACTS[verb](subject.id, *others, cause=line.cause))


def _check_act(table: ReplayTable, obj: GameObject, said: s.Act) -> None:
    match said.verb, said.other:
        case "tap" | "untap", _ if table.exact and obj.tapped == (said.verb == "tap"):
            words = ("untapped", "tapped")
            table.compare(label(obj), words[not obj.tapped], words[obj.tapped])
        case "become-copy", s.Obj() as other:
            names = table.former_names[obj.id]
            names.update(name for name in (obj.name, table.any(other).name) if name)
            if len(names) > limits.ITEMS:
                raise too_many("names for one object", limits.ITEMS)
        case "block", s.Obj() as other:
            table.get(other)
            needs_room(obj.blocking, "blocks by one creature")


def counters(table: ReplayTable, said: s.Counters, line: s.Line) -> None:
    subject, kind = said.subject, said.kind
    holder = table.players[subject] if isinstance(subject, str) else table.get(subject)
    held = holder.count(kind)
    if table.exact or held:
        name = label(holder) if isinstance(holder, GameObject) else subject
        table.compare(f"The number of {kind} counters on {name}", said.old, held)
    if said.new and not held:
        needs_room(holder.counters, "kinds of counter")
    if held != said.old:
        set_counters(table, holder, kind, said.old)
    by = said.new - said.old
    perform(table, e.ChangeCounters(table.ref(subject).id, kind, by, cause=line.cause))


def damage(table: ReplayTable, said: s.Damage, line: s.Line) -> None:
    source, to = table.any(said.subject), said.recipient
    if said.amount and not said.prevented:
        to = to if isinstance(to, str) else table.get(to).id
        perform(table, e.DealDamage(source.id, to, said.amount, cause=line.cause))
    elif said.amount:
        to = to if isinstance(to, str) else to.id
        perform(table, e.PreventDamage(source.id, to, said.amount, cause=line.cause))


# What was seen of an object. These aren't events.


def pt_words(pt: s.PT | None) -> str:
    return f"{pt[0]}/{pt[1]}" if isinstance(pt, tuple) else "none"


def pt(table: ReplayTable, said: s.PtChange, line: s.Line) -> None:
    obj = table.get(said.subject)
    if obj.pt and said.old != "?":
        table.compare(f"The size of {label(obj)}", pt_words(said.old), pt_words(obj.pt))
    new = said.new if isinstance(said.new, tuple) else None
    table.update(obj, pt=new, pt_stated=table.time if new else 0)


def types(table: ReplayTable, said: s.TypesChange, line: s.Line) -> None:
    obj = table.get(said.subject)
    if obj.types and said.old:
        table.compare(f"The type of {label(obj)}", " ".join(said.old), " ".join(sorted(obj.types)))
    new = frozenset(said.new) or None
    combat: dict[str, Any] = OUT_OF_COMBAT if new and "creature" not in new else {}  # CR 506.4
    table.update(obj, types=new, types_stated=table.time if new else 0, **combat)


def identify(table: ReplayTable, said: s.Identify, line: s.Line) -> None:
    table.check_name(s.Obj(said.subject.id, said.name))
    obj = table.get(said.subject)
    table.update(obj, hidden=False, face=face_of(obj.name, obj.face))


# Players.


def total(table: ReplayTable, said: s.Total, line: s.Line) -> None:
    old = getattr(table.players[said.player], said.which)
    if old != said.old:
        if old is not None and (old or table.exact):
            table.compare(f"{said.player}'s {said.which}", said.old, old)
        table.update_player(said.player, **{said.which: said.old})
    change = e.ChangeLife if said.which == "life" else e.ChangePoison
    perform(table, change(said.player, said.new - said.old, cause=line.cause))


def mana(table: ReplayTable, said: s.Mana, line: s.Line) -> None:
    letters = said.symbols[1::3]
    if said.verb == "add":
        if len(table.players[said.player].mana) + len(letters) > limits.MANA:
            raise too_many("mana in a pool", limits.MANA)
        perform(table, e.AddMana(said.player, letters, cause=line.cause))
        return
    if (obj := table.paid_for(line.cause)) and obj.zone is Zone.STACK:
        table.learn_controller(obj, said.player)
    perform(table, e.RemoveMana(said.player, letters, cause=line.cause))


def priority(table: ReplayTable, said: s.Priority, line: s.Line) -> None:
    perform(table, e.GetPriority(said.player))


def player_act(table: ReplayTable, said: s.PlayerAct, line: s.Line) -> None:
    if event := PLAYER_ACTS.get(said.verb):
        perform(table, event(said.player, cause=line.cause))
