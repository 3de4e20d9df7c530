"""Resolving the top of the stack: the engine plays it out, and the user does what it can't."""

from collections.abc import Iterator

from msgspec.structs import replace

from quiz.lab import asking, facts
from quiz.lab.bench import Bench, Offer
from quiz.lab.state import Doing, State
from records.log import log
from records.transcribing import transcribe
from rules.game import events as e
from rules.game.position import Zone
from rules.play import resolving, state_based
from rules.play.outcome import Answer, Asking, Decision, Outcome, Stop

_MOST_TOLD = 5


def _played(bench: Bench, answers: tuple[Answer, ...]) -> Outcome:
    return resolving.resolve(bench.end, bench.cards, answers, int(bench.excerpt.unused_id[1:]))


def _written(bench: Bench, about: str, *outcomes: Outcome) -> State:
    """With their lines added, and a note that tells them."""
    events = [event for outcome in outcomes for event in outcome.events]
    record = bench.excerpt.then(*transcribe(bench.end, events))
    after, known = bench.then(replace(bench.state, record=record)), len(bench.excerpt.lines)
    entries = (each for each in log(after.excerpt.replay) if each.frame >= known)
    told = [each.text for each in entries if not _goes_without_saying(events[each.frame - known])]
    if len(told) > _MOST_TOLD + 1:
        told[_MOST_TOLD:] = [f"{len(told) - _MOST_TOLD} more things happen."]
    for outcome in outcomes:
        told += (step.text for step in outcome.steps if step.exception)
        told += [outcome.stop.text] if outcome.stop else []
    state = bench.did(record, " ".join(told), about)
    return replace(state, asking=state.asking if state.before else None)


def _goes_without_saying(event: e.Event) -> bool:
    usual = isinstance(event, e.Cease) or getattr(event, "to", None) is Zone.GRAVEYARD
    return usual and event.cause in (e.RESOLVING, e.FIZZLING)


def resolve(bench: Bench, id_: str, *answers: Answer) -> State:
    """Nothing is written until its players have made all their decisions."""
    outcome = _played(bench, answers)
    stop = outcome.stop
    if stop is None:
        return _written(bench, id_, outcome, state_based.deaths(outcome.position, bench.cards))
    if isinstance(stop, Decision) or e.Resolve(id_) not in outcome.events:
        return replace(bench.state, doing=Doing("resolve", id_, answers=answers))
    state = _written(bench, id_, outcome)
    return replace(state, doing=Doing("retarget", stop.retargets[0])) if stop.retargets else state


def waiting_for(bench: Bench) -> Stop | None:
    """Why the resolution that was asked for has yet to be written."""
    doing = bench.state.doing
    asked = doing and doing.verb == "resolve" and bench.end.stack[-1:] == (doing.subject,)
    return _played(bench, doing.answers).stop if doing and asked and not bench.resolving else None


def offers(bench: Bench, stop: Stop | None) -> Iterator[Offer]:
    doing = bench.state.doing
    if doing and isinstance(stop, Decision):
        for each in stop.options:
            option = (str(each),) if stop.kind is Asking.PICK else each
            yield Offer(_label(bench, option), resolve, (doing.subject, *doing.answers, option))
    elif doing and stop:
        yield Offer("Resolve it by hand", begin_by_hand, (doing.subject,))
        yield Offer("It doesn’t resolve", fizzle, (doing.subject,))
    elif doing and doing.verb == "retarget":
        label = f"Ask about new targets for {bench.label(doing.subject)}"
        yield Offer(label, asking.put, ("change", doing.subject))
    elif not doing and not bench.resolving and state_based.doomed(bench.game):
        yield Offer("Check state-based actions", check_state)


def _label(bench: Bench, option: Answer) -> str:
    if isinstance(option, bool):
        return "Yes" if option else "No"
    if isinstance(option, tuple):
        return ", ".join(map(bench.label, option)) or "Nothing"
    return str(option).capitalize()


def check_state(bench: Bench) -> State:
    return _written(bench, "", state_based.deaths(bench.end, bench.cards))


# What the user vouches for.


def begin_by_hand(bench: Bench, id_: str) -> State:
    record = bench.excerpt.then(*transcribe(bench.end, [e.Resolve(id_)]))
    return bench.did(record, f"{bench.name(id_)} resolves, by your ruling.", id_)


def finish(bench: Bench) -> State:
    obj = bench.resolving
    assert obj
    events = resolving.finish(bench.end, bench.cards, obj.id).events
    record = bench.excerpt.then(*transcribe(bench.end, events))
    note = f"{bench.name(obj.id)} is finished by hand, so the engine hasn’t checked the result."
    return bench.did(record, note, obj.id)


def fizzle(bench: Bench, id_: str) -> State:
    rows = transcribe(bench.end, [e.Fizzle(id_)])
    rows += facts.leaving(bench, id_, Zone.GRAVEYARD, e.FIZZLING)
    note = f"{bench.name(id_)} doesn’t resolve, by your ruling."
    return bench.did(bench.excerpt.then(*rows), note)


def counter(bench: Bench, id_: str) -> State:
    rows = transcribe(bench.end, [e.Counter(id_, cause=bench.why)])
    rows += facts.leaving(bench, id_, Zone.GRAVEYARD, bench.why)
    return bench.did(bench.excerpt.then(*rows), f"{bench.name(id_)} is countered.")
