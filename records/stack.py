"""The stack in a replay: resolving, what a cut hides, and snapshots."""

from collections.abc import Sequence

from records.errors import LineError
from records.naming import face_of
from records.statements import Aim, Chosen, Line, Obj, StackEntry
from records.table import ReplayTable, label
from rules.game.applying import perform
from rules.game.events import Resolve
from rules.game.position import Choice, GameObject, Kind, Target, Zone


def choice(table: ReplayTable, chosen: Chosen, chooser: str | None = None) -> Choice:
    value = chosen.value
    return Choice(chosen.kind, table.ref(value) if isinstance(value, Obj) else value, chooser)


def on_stack(table: ReplayTable, subject: Obj) -> GameObject:
    """The object of a line that shows it to be on the stack, put there if that was left out."""
    obj = table.get(subject)
    if obj.zone is Zone.STACK:
        return obj
    unseen = obj.zone is None or table.may_have_moved(obj)
    if obj.kind in (Kind.EFFECT, Kind.EMBLEM) or (obj.zone is Zone.BATTLEFIELD and not unseen):
        raise LineError(
            f"Expected a spell or ability on the stack, but {label(obj)} isn't one.",
            "Give its ability a `new ability` line, and use that id here.",
        )
    if not unseen:
        table.compare(f"The zone of {label(obj)}", Zone.STACK, obj.zone)
    return table.relocate(obj, Zone.STACK, stack_unseen=True, came_from=None)


def bring_to_top(table: ReplayTable, obj: GameObject) -> None:
    """It resolves or fails to, so whatever seems to be above it can't be."""
    if table.stack[-1] == obj.id:
        return
    for id_ in table.stack[table.stack.index(obj.id) + 1 :]:
        above = table.live[id_]
        if _has_left(table, above):
            _drop(table, above)
        elif not above.stack_unseen:
            table.compare("The top of the stack", label(obj), label(above))
    table.stack = (*(id_ for id_ in table.stack if id_ != obj.id), obj.id)


def leave(table: ReplayTable, obj: GameObject, line: Line) -> None:
    """Before a move or `cease`: leaving `by rule:resolve` shows that it resolved."""
    if obj.zone is Zone.STACK and not obj.resolving and line.cause:
        if line.cause[:2] == ("rule", "resolve"):
            bring_to_top(table, obj)
            perform(table, Resolve(obj.id))
        elif line.cause[:2] == ("rule", "fizzle"):
            bring_to_top(table, obj)


def clear_finished(table: ReplayTable) -> None:
    """A step ends only with an empty stack, so what a cut left on it has gone."""
    for id_ in table.stack:
        if _has_left(table, table.live[id_]):
            _drop(table, table.live[id_])


def _has_left(table: ReplayTable, obj: GameObject) -> bool:
    return obj.resolving or table.last_cut > obj.timestamp


def _drop(table: ReplayTable, obj: GameObject) -> None:
    if obj.kind is Kind.ABILITY:
        table.end(obj)
    else:
        table.relocate(obj, None)


def snapshot(table: ReplayTable, lines: Sequence[Line], partial: bool) -> None:
    """Check a snapshot against the stack or, after a gap, believe it."""
    first = table.line
    entries = [(line, line.statement) for line in lines if isinstance(line.statement, StackEntry)]
    listed = tuple(dict.fromkeys(entry.subject.id for _, entry in reversed(entries)))
    for line, entry in reversed(entries):
        table.line = line.number
        obj = table.live.get(entry.subject.id)
        if obj and (obj.zone is Zone.STACK or not table.whole):
            _entry(table, on_stack(table, entry.subject), entry)
    table.line = first
    if partial or listed == table.stack:
        return
    unseen = any(table.live[id_].stack_unseen for id_ in table.stack)
    if not table.whole or (unseen and set(listed) == set(table.stack)):
        for id_ in table.stack:
            if id_ not in listed:
                _drop(table, table.live[id_])
        table.stack = tuple(id_ for id_ in listed if id_ in table.stack)
    else:
        table.compare("The stack", _top_first(listed), _top_first(table.stack))


def _top_first(stack: tuple[str, ...]) -> str:
    return " over ".join(reversed(stack)) or "empty"


def targets_and_choices(
    table: ReplayTable, entry: StackEntry
) -> tuple[tuple[Target, ...], tuple[Choice, ...]]:
    aims = [item for item in entry.items if isinstance(item, Aim)]
    targets = tuple(Target(table.ref(aim.who), aim.amount) for aim in aims)
    choices = tuple(choice(table, item) for item in entry.items if isinstance(item, Chosen))
    return targets, choices


def _entry(table: ReplayTable, obj: GameObject, entry: StackEntry) -> None:
    obj = table.learn_controller(obj, entry.controller)
    targets, choices = targets_and_choices(table, entry)
    face = face_of(obj.name, entry.face, entry.subject.name)
    stated = (entry.controller, face, entry.fused, _aims(targets), _choices(choices))
    replayed = (obj.controller, obj.face, obj.fused, _aims(obj.targets), _choices(obj.choices))
    if stated == replayed:
        if entry.kind and obj.text and entry.text:
            table.compare(f"The text of {obj.id}", f'"{entry.text}"', f'"{obj.text}"')
    elif obj.stack_unseen or not table.whole:
        table.update(
            obj,
            controller=entry.controller,
            face=face,
            fused=entry.fused,
            # Those already known remember which object was meant, of those with one id.
            targets=obj.targets if stated[3] == replayed[3] else targets,
            choices=obj.choices if stated[4] == replayed[4] else choices,
        )
    else:
        parts = ("controller", "face", "fusing", "targeting", "choice")
        for part, here, before in zip(parts, stated, replayed, strict=True):
            if before is not None or part == "face":
                table.compare(f"The {part} of {label(obj)}", here, before)


def _aims(targets: tuple[Target, ...]) -> str:
    shares = (ref.id if amount is None else f"{ref.id} ({amount})" for ref, amount in targets)
    return ", ".join(shares) or "nothing"


def _choices(choices: tuple[Choice, ...]) -> str:
    made = (f"{kind} {getattr(value, 'id', value)}" for kind, value, _ in choices)
    return ", ".join(made) or "nothing"
