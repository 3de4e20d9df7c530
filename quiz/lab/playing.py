"""Working through a state's plan: players' actions are written, and the engine plays the rest.

A tap on "Resolve" makes a plan of one entry. A change to the past makes one of all that followed.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import count

from msgspec.structs import replace

from quiz.bank.headlines import headline
from quiz.lab import aiming
from quiz.lab.bench import Bench
from quiz.lab.state import Asking, Doing, State
from records import statements as s
from records.editing import Change
from records.errors import Problem, RecordError
from records.reading import read
from records.scripting import Action, Passing, Script, likeness, script, settles
from records.writing import write_line
from rules.asks.outcome import Played
from rules.asks.retargeting import retargetings
from rules.game import events as e
from rules.play.outcome import Answer, Decision, Unplayed
from rules.play.outcome import Asking as Kind
from rules.ruling import Verdict

SETTLING = Passing("priority", told=True)
_MOST_ENTRIES = 150  # that one tap works through
_MOST_RECALLED = 40
_ID = re.compile(r"(?<!\w)#[0-9]+\b")
# These are put about the moment before state-based actions are checked.
_BEFORE_CHECKS = ("attachment", "characteristics", "triggers", "outcome")


def play(bench: Bench, until: str) -> State:
    state = bench.state
    stays = state.before and state.asking and state.asking.object
    asking = state.asking if stays else None
    return begin(bench, replace(state, note="", asking=asking), Passing(until, told=True))


def begin(bench: Bench, state: State, *plan: Action | Passing) -> State:
    """From that state, and before whatever is planned already."""
    bench = bench.then(replace(state, doing=None))
    if bench.resolving:  # nobody gets priority until the user has finished it
        for action in (each for each in plan if isinstance(each, Action)):
            bench = _act(bench, action, may_aim=True)
        return bench.state
    return advance(bench.then(replace(bench.state, plan=(*plan, *state.plan))))


def rewrite(
    bench: Bench, state: State, change: Change = lambda line: line, after: int | None = None
) -> State:
    """`state` has the new record as far as that line of the old, by default the opening board."""
    excerpt, pinned = bench.excerpt, state.asking
    plan: Script = script(excerpt, bench.cards, change, excerpt.opening if after is None else after)
    last = plan[-1] if plan else None
    if isinstance(last, Passing) and last.until == "resolved" and not last.had_checks:
        holds = bool(pinned and pinned.ask in _BEFORE_CHECKS)
        plan = (*plan[:-1], replace(last, stops_short=holds))
    elif isinstance(last, Action) and last.announces and not pinned:
        plan = (*plan, Passing("priority"))
    highest = int(bench.unused_id[1:]) - 1
    return advance(bench.then(replace(state, plan=(*plan, *state.plan), reserved=highest)))


def advance(bench: Bench, answers: tuple[Answer, ...] = ()) -> State:
    """Until the plan is done, or the user is needed."""
    for _ in range(_MOST_ENTRIES):
        state = bench.state
        if not state.plan:
            return replace(state, reserved=0)
        if bench.resolving or (state.doing and state.doing.holds_up_play):
            return state
        head, bench = state.plan[0], bench.then(replace(state, plan=state.plan[1:]))
        if isinstance(head, Action):
            bench = _act(bench, head, may_aim=bool(bench.state.plan))
        else:
            bench, answers = _pass(bench, head, answers), ()
    raise RecordError([Problem(None, "There is too much to play out in one go.", "Shorten it.")])


def go_on(bench: Bench) -> State:
    return advance(bench.then(replace(bench.state, doing=None)))


def give_up(bench: Bench) -> State:
    return replace(bench.state, doing=None, plan=(), reserved=0)


def _noting(bench: Bench, sentence: str) -> Bench:
    note = bench.state.note
    return (
        bench
        if sentence in note
        else bench.then(replace(bench.state, note=f"{note} {sentence}".strip()))
    )


def _with(bench: Bench, rows: Iterable[str]) -> Bench | None:
    """None if those lines can't come next."""
    try:
        after = bench.then(replace(bench.state, record=bench.excerpt.then(*rows)))
    except RecordError:
        return None
    faults = len(after.excerpt.replay.mismatches) - len(bench.excerpt.replay.mismatches)
    return None if faults > 0 else after


# What a player did.


def _act(bench: Bench, action: Action, may_aim: bool) -> Bench:
    objects, id_ = bench.end.objects, action.announces
    lines = read("\n".join(action.rows)).games[0].lines
    known = {*objects, *(line.statement.id for line in lines if isinstance(line.statement, s.New))}
    named = (
        line for line in lines if known.issuperset(_ID.findall(line.text.partition(" by ")[0]))
    )
    rows = [write_line(_rebased(bench, line)) for line in named]
    astray = [
        it for it, zone in action.needs.items() if it not in objects or objects[it].zone is not zone
    ]
    if not astray and action.altered and (anew := aiming.reactivated(bench, lines)) is not None:
        rows = anew
    after = _with(bench, rows) if rows and not astray else None
    if after is None or (id_ and id_ not in after.end.stack):
        if astray or id_:
            name = bench.name((*astray, *action.needs, id_)[0])
            return _noting(bench, f"What was done with {name} can’t be done now, and is left out.")
        return bench
    if not id_ or not (action.altered or len(rows) < len(lines)):
        return after
    after = aiming.refitted(after, id_)
    had_targets = any(isinstance(line.statement, s.Targeting) for line in lines)
    if (may_aim or had_targets) and not aiming.Aiming(after, id_).is_complete:
        return after.then(replace(after.state, doing=Doing("aim", id_)))
    return after


def _rebased(bench: Bench, line: s.Line) -> s.Line:
    """A total changes by as much as it did, from whatever it is now."""
    event, now = line.statement, None
    if isinstance(event, s.Total) and (player := bench.end.player(event.player)):
        now = player.life if event.which == "life" else player.poison
    elif isinstance(event, s.Counters) and isinstance(event.subject, s.Obj):
        now = bench.end.objects[event.subject.id].count(event.kind)
    if now is None or not isinstance(event, s.Total | s.Counters):
        return line
    new = now + event.new - event.old
    new = new if isinstance(event, s.Total) and event.which == "life" else max(new, 0)
    return line._replace(statement=event._replace(old=now, new=new))


# What the rules make happen.


def _pass(bench: Bench, head: Passing, answers: tuple[Answer, ...]) -> Bench:
    top = bench.end.stack[-1] if bench.end.stack else None
    if head.down_to is not None and (top is None or top in head.down_to):
        return bench
    if head.unfinished and top == head.subject and (begun := _begun(bench, head)):
        return begun
    played, answers = _answered(bench, head, answers)
    if played.decision:
        doing = Doing("decide", head.until, answers=answers)
        return bench.then(replace(bench.state, doing=doing, plan=(head, *bench.state.plan)))
    stuck = isinstance(played.stop, Unplayed) and not _got_there(played, head.until)
    as_it_was = (
        head.rows and head.subject in (top, "") and (stuck or (played.stop and not played.events))
    )
    if as_it_was and played.stop and (kept := _with(bench, head.rows)):
        return _noting(kept, f"{played.stop.text} So that part is kept as it was, unchecked.")
    after = written(bench, head, played)
    if head.told:
        after = _told(bench, after, played, Asking.outcome(head.until, answers, bench.excerpt.last))
    state = after.state
    if head.down_to is not None and (played.events or stuck) and not head.stops_short:
        state = replace(state, plan=(replace(head, rows=()), *state.plan))
    if stuck and not after.resolving:
        state = replace(state, doing=Doing("stuck", head.until))
    after = after.then(state)
    after = _noting(after, "The engine can’t tell what happens next.") if stuck else after
    return _noting(after, played.stop.text) if played.stop else after


def _got_there(played: Played, until: str) -> bool:
    start, end = played.start.position, played.after.position
    if until == "priority":
        return True
    if until == "resolved":
        return not start.stack or not end.find(start.objects[start.stack[-1]].ref)
    began = until == "empty-stack" or e.BeginStep(until) in played.events
    return began and not end.stack


def _begun(bench: Bench, head: Passing) -> Bench | None:
    """A record that stops in the middle of a resolution stops there again, if it can."""
    asked = Asking("resolution", head.subject)
    if bench.ask(asked).verdict is Verdict.FIZZLES:
        return None
    if head.rows:
        return _with(bench, head.rows)
    retargets = any(each.by == head.subject for each in retargetings(bench.game))
    return _with(bench, [f"{head.subject} resolve"]) if retargets else None


def _answered(
    bench: Bench, head: Passing, answers: tuple[Answer, ...]
) -> tuple[Played, tuple[Answer, ...]]:
    """What is played again is decided as it was before, where that is still allowed."""
    played = bench.played(head.until, answers)
    while not head.told and played.decision and len(answers) < _MOST_RECALLED:
        earlier = _recalled(bench.state, head, played.decision)
        tried = None if earlier is None else bench.played(head.until, (*answers, earlier))
        if earlier is None or tried is None or tried.verdict is Verdict.ILLEGAL:
            break
        played, answers = tried, (*answers, earlier)
    return played, answers


def _recalled(state: State, head: Passing, decision: Decision) -> Answer | None:
    if decision.text in state.decided:
        return state.decided[decision.text]
    same = [each for word in head.chosen for each in decision.options if str(each) == word]
    if decision.kind is Kind.PICK and same:
        return tuple(map(str, same[: decision.most]))
    return same[0] if same and decision.kind in (Kind.WORD, Kind.NUMBER) else None


def decide(bench: Bench, answer: Answer) -> State:
    state, waiting = bench.state, bench.waiting
    assert state.doing and waiting and waiting.decision
    decided = dict([*state.decided.items(), (waiting.decision.text, answer)][-_MOST_RECALLED:])
    after = bench.then(replace(state, doing=None, decided=decided))
    return advance(after, (*state.doing.answers, answer))


def written(bench: Bench, head: Passing, played: Played) -> Bench:
    """With its lines. What is made again has its old id, by which the rest of the plan knows it."""
    if not played.lines:
        return bench
    excerpt = bench.excerpt
    after = bench.then(replace(bench.state, record=excerpt.then(*played.lines)))
    lines = after.excerpt.lines[len(excerpt.lines) :]
    ids = _ids(bench, head, [line.statement for line in lines])
    rows = [_ID.sub(lambda found: ids.get(found[0], found[0]), line.text) for line in lines]
    if head.stops_short:
        rows = rows[: next((at for at, line in enumerate(lines) if settles(line)), None)]
    return after.then(replace(after.state, record=excerpt.then(*rows)))


def _ids(bench: Bench, head: Passing, statements: Sequence[s.Statement]) -> dict[str, str]:
    free = [each for each in head.made if each[0] not in bench.excerpt.ids]
    fresh, ids = count(int(bench.unused_id[1:])), dict[str, str]()
    for new in (each for each in statements if isinstance(each, s.New)):
        like = _ID.sub(lambda found: ids.get(found[0], found[0]), likeness(new))
        old = next((each for each in free if each[1] == like), None)
        ids[new.id] = free.pop(free.index(old))[0] if old else f"#{next(fresh)}"
    return ids


def _told(bench: Bench, after: Bench, played: Played, asked: Asking) -> Bench:
    if not played.events:
        return after
    resolved = [it.id for it in played.events if isinstance(it, e.Resolve)]
    first = played.start.entities.get(resolved[0]) if len(resolved) == 1 else None
    said = [f"{first.label} resolves."] if first else []
    if played.aftermath.told() or not said:
        said.append(f"{headline(played, bench.label)}.")
    state = replace(after.state, note=" ".join([bench.state.note, *said]).strip())
    if asked.given["until"] != SETTLING.until or not bench.state.note:
        changes = (*state.changes, *said)[-20:] if state.before else ()
        state = replace(state, last=asked, about=resolved[0] if resolved else "", changes=changes)
    return after.then(state)
