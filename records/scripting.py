"""An excerpt as what its players did, so that the rest can be played again after a change."""

from collections.abc import Iterator
from typing import TypeAlias

from msgspec import Struct

from records import statements as s
from records.editing import Change, Excerpt
from records.requests import ask
from records.writing import write_line
from rules.cards import CardSource
from rules.game.position import Position, Zone
from rules.state.game import Game, History

_DAMAGE_STEP = s.StepStart("combat-damage")
# Lines with these causes belong to a player's action, or to a step that the record keeps.
_KEPT_RULES = ("declare-attackers", "untap", "draw", "lore", "cleanup", "duration")


class Action(Struct, frozen=True, omit_defaults=True, tag=True):
    """Something that a player did, or that the user vouched for."""

    rows: tuple[str, ...]
    needs: dict[str, Zone] = {}  # where its objects have to be
    announces: str = ""  # the spell or ability that it puts on the stack
    altered: bool = False  # so that its choices may no longer fit


class Passing(Struct, frozen=True, omit_defaults=True, tag=True):
    """Every player passes, and the engine plays on."""

    until: str
    down_to: tuple[str, ...] | None = None  # again and again, until one of these is on top
    told: bool = False  # the user asked for it, so is told the result and makes every decision
    stops_short: bool = False  # of state-based actions and triggers
    # The rest is what the record had here.
    subject: str = ""  # what began to resolve
    unfinished: bool = False
    had_checks: bool = False  # state-based actions and triggers followed
    rows: tuple[str, ...] = ()  # if the change left them alone
    made: tuple[tuple[str, str], ...] = ()  # each new object's id and `likeness`
    chosen: tuple[str, ...] = ()  # the words and ids of its choices


Script: TypeAlias = tuple[Action | Passing, ...]


def likeness(new: s.New) -> str:
    """By which an object that is made again is known for the same one."""
    if isinstance(new, s.NewObject):
        return f"{new.kind} {new.owner} {new.original.id if new.original else new.name}"
    source = getattr(new, "source", None) or getattr(new, "original", None)
    return f"{type(new).__name__} {source.id if source else ''}"


def settles(line: s.Line) -> bool:
    """Whether it is part of what happens before a player gets priority (CR 117.5)."""
    event = line.statement
    triggered = isinstance(event, s.NewAbility) and event.kind == "triggered"
    return triggered or (line.cause is not None and line.cause[:2] == ("rule", "sba"))


class _Run:
    """Neighbouring lines that make one entry of a script."""

    def __init__(self, before: Position, by_the_rules: bool) -> None:
        self.before = self.after = before
        self.by_the_rules = by_the_rules
        self.lines: list[s.Line] = []

    @property
    def announces(self) -> str:
        first = self.lines[0].statement
        if isinstance(first, s.Cast):
            return first.subject.id
        new = isinstance(first, s.New) and first.id in self.after.stack
        return first.id if new and isinstance(first, s.New) else ""

    def goes_on_with(self, line: s.Line) -> bool:
        """Of an announcement: its choices, its targets and its costs."""
        event, id_ = line.statement, self.announces
        if isinstance(event, s.Choose | s.Targeting):
            return isinstance(event.subject, s.Obj) and event.subject.id == id_
        return bool(id_) and line.cause is not None and line.cause[:2] == ("cost", id_)


def script(excerpt: Excerpt, cards: CardSource, change: Change, after: int) -> Script:
    """Of the lines after that one, with the change made to them."""
    changed = {line.number: change(line) for line in excerpt.lines}
    found: list[Action | Passing] = []
    for run in _runs(excerpt, cards, after):
        lines = [new for line in run.lines if (new := changed[line.number])]
        if run.by_the_rules:
            found += _passings(run, lines == run.lines)
        elif lines and changed[run.lines[0].number]:
            if _takes_priority(run, found):
                found.append(Passing("priority") if run.before.stack else Passing("empty-stack"))
            rows = tuple(map(write_line, lines))
            found.append(Action(rows, _needs(run), run.announces, lines != run.lines))
    return tuple(found)


def _runs(excerpt: Excerpt, cards: CardSource, after: int) -> list[_Run]:
    runs: list[_Run] = []
    before, history = excerpt.replay.start, History()
    for line, position in excerpt.replay.frames:
        last = runs[-1] if runs else None
        if line.number > after and not _is_commentary(line):
            if not (last and not last.by_the_rules and last.goes_on_with(line)):
                follows = bool(last and last.by_the_rules)
                derived = _is_derived(line, Game(before, cards, history), follows)
                heralded = bool(last and _heralds(last.lines[-1]))
                if not (derived and follows) or (_begins_something(line, before) and not heralded):
                    runs.append(_Run(before, derived))
            runs[-1].lines.append(line)
            runs[-1].after = position
        before = position
    return runs


def _is_commentary(line: s.Line) -> bool:
    event = line.statement
    passes = isinstance(event, s.PlayerAct) and event.verb == "pass"
    return passes or line.marks("stack") or isinstance(event, s.StackEntry)


def _resolving(position: Position) -> str:
    return next((id_ for id_ in position.stack if position.objects[id_].resolving), "")


def _begins_something(line: s.Line, before: Position) -> bool:
    event = line.statement
    begins = isinstance(event, s.Act) and event.verb in ("resolve", "fizzle")
    return ((begins or _heralds(line)) and not _resolving(before)) or event == _DAMAGE_STEP


def _heralds(line: s.Line) -> bool:
    """The engine may write this just above a `resolve` line."""
    return isinstance(line.statement, s.Extension) and line.statement.name == "FIZZLE_follow"


def _is_derived(line: s.Line, game: Game, follows: bool) -> bool:
    """follows: the line before it was."""
    event, cause, before = line.statement, line.cause, game.position
    if _resolving(before) or _begins_something(line, before):
        return True
    if isinstance(event, s.NewAbility) and event.kind == "triggered":
        # One that the engine knows nothing of was put there by hand, and stays.
        sources = ask(game, {"ask": "triggers"}).values.get("sources")
        return isinstance(sources, frozenset) and event.source.id in sources
    if cause and cause.kind == "rule":
        return cause.value not in _KEPT_RULES
    if cause and cause.kind == "object":
        return follows or cause.value in before.stack
    if isinstance(event, s.StepStart):
        return follows and event.step == "end-of-combat" and before.step == _DAMAGE_STEP.step
    return follows and isinstance(event, s.Choose | s.Targeting | s.Extension)


def _takes_priority(run: _Run, earlier: list[Action | Passing]) -> bool:
    """Then whatever has triggered goes on the stack first."""
    event = run.lines[0].statement
    if earlier and isinstance(earlier[-1], Passing):
        return False
    if isinstance(event, s.NewAbility) and event.kind == "triggered":
        return False
    return bool(run.announces) or isinstance(event, s.Play | s.StepStart)


def _needs(run: _Run) -> dict[str, Zone]:
    known = (run.before.objects.get(obj.id) for obj in run.lines[0].objects)
    return {obj.id: obj.zone for obj in known if obj and obj.zone}


def _passings(run: _Run, unchanged: bool) -> Iterator[Passing]:
    events = [line.statement for line in run.lines]
    steps = [each.step for each in events if isinstance(each, s.StepStart)]
    hit = any(line.cause and line.cause[:2] == ("rule", "combat-damage") for line in run.lines)
    top = run.before.stack[-1] if run.before.stack else ""
    unfinished = _resolving(run.after)
    subject = unfinished or (top if top not in run.after.stack else "")
    made = tuple((each.id, likeness(each)) for each in events if isinstance(each, s.New))
    until = steps[-1] if steps else "resolved" if subject else "priority"
    if hit and not steps:
        until = "combat-damage"
    if subject:
        yield Passing("priority")
    yield Passing(
        until,
        down_to=run.after.stack if until == "resolved" else None,
        subject=subject,
        unfinished=bool(unfinished),
        had_checks=any(map(settles, run.lines)),
        rows=tuple(map(write_line, run.lines)) if unchanged else (),
        made=made,
        chosen=tuple(dict.fromkeys(word for each in events for word in _chosen(each))),
    )


def _chosen(event: s.Statement) -> Iterator[str]:
    said: object = None
    if isinstance(event, s.Choose):
        said = event.chosen.value
    elif isinstance(event, s.Targeting):
        said = event.aim.who
    elif isinstance(event, s.Move) and event.action in ("sacrifice", "discard"):
        said = event.subject
    if said is not None:
        yield said.id if isinstance(said, s.Obj) else str(said)
