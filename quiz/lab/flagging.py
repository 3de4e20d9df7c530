"""The lab lets players do what they may not. Here the engine is asked whether they did."""

from collections.abc import Iterator
from typing import NamedTuple

from quiz.lab.bench import Bench, worded
from quiz.lab.state import Asking
from records import statements as s
from records.auditing import FAULTS, describe, examine
from records.moments import moments
from records.requests import RequestError
from rules.play.announcing.abilities import activated
from rules.ruling import Verdict

# Since it is done at every tap, only the latest are looked at.
_MOST_MOMENTS, _MOST_ACTIONS = 20, 6


class Flag(NamedTuple):
    asking: Asking
    text: str
    is_latest: bool  # no player has done anything since


def flagged(bench: Bench) -> list[Flag]:
    """The casts, land plays, activations, attacks and blocks that were illegal."""
    actions, flags = list(_actions(bench))[-_MOST_ACTIONS:], []
    for asking, what in actions:
        try:
            ruling = bench.ask(asking)
        except RequestError:
            continue
        if ruling.verdict is Verdict.ILLEGAL:
            why = " ".join(f"{step.text} ({step.rule})" for step in ruling.deciding[:1])
            is_latest = asking is actions[-1][0] and not bench.state.last
            flags.append(Flag(asking, f"{what} isn’t legal. {why}", is_latest))
    return flags


def _actions(bench: Bench) -> Iterator[tuple[Asking, str]]:
    frames = bench.excerpt.replay.frames
    for index, (line, after) in enumerate(frames):
        event, before = line.statement, frames[index - 1].position if index else after
        if line.cause or any(before.objects[id_].resolving for id_ in before.stack):
            continue  # an effect may let it be done
        if isinstance(event, s.Cast | s.Play):
            verb = "Casting" if isinstance(event, s.Cast) else "Playing"
            yield _cast(bench, line, event), f"{verb} {bench.name(event.subject.id)}"
        elif isinstance(event, s.NewAbility) and event.kind in ("activated", "loyalty"):
            if asking := _activation(bench, line, event):
                yield asking, f"Activating {bench.name(event.source.id)}"
        elif isinstance(event, s.Act) and event.verb in ("attack", "block"):
            later = (each.line for each in frames[index + 1 :] if not _is_tapping(each.line))
            following = next(later, None)
            if following is None or getattr(following.statement, "verb", "") != event.verb:
                last = following.number - 1 if following else None
                yield Asking(event.verb, line=last), f"That {event.verb}"


def _is_tapping(line: s.Line) -> bool:
    return line.cause is not None and line.cause[:2] == ("rule", "declare-attackers")


def _cast(bench: Bench, line: s.Line, event: s.Cast | s.Play) -> Asking:
    id_ = event.subject.id
    stay, face = bench.stays.get(id_), event.face if isinstance(event, s.Cast) else event.enter.face
    x, costs = (stay.obj.chosen("x"), stay.obj.chosen("cost")) if stay else ([], [])
    fields = {"face": face, "x": x[0] if x else None, "paying": costs}
    request = {"ask": "cast", "object": id_, "line": line.number - 1}
    return Asking.of(request | {name: value for name, value in fields.items() if value})


def _activation(bench: Bench, line: s.Line, event: s.NewAbility) -> Asking | None:
    """None if its words don't tell which ability it is."""
    source = bench.game_at(line.number - 1).entities.get(event.source.id)
    words = [worded(each.words, source) for each, _ in activated(source)] if source else []
    if event.text not in words:
        return None
    stay = bench.stays.get(event.id)
    x = next((each for each in stay.obj.chosen("x") if isinstance(each, int)), 0) if stay else 0
    given = {"ability": words.index(event.text) + 1, "player": event.controller, "x": x}
    return Asking.of(
        {"ask": "activate", "object": event.source.id, "line": line.number - 1} | given
    )


def faults(bench: Bench, shown: Asking | None) -> list[str]:
    """What in the record couldn't have happened to targets, as may be after a card is swapped."""
    excerpt, history = bench.excerpt, bench.game.history
    skipped = shown.request if shown and shown.ask == "choice" else None
    latest = (each for each in moments(excerpt.replay)[-_MOST_MOMENTS:] if each.request != skipped)
    found = (examine(each, excerpt.game, bench.cards, history) for each in latest)
    return [f"{describe(each.moment)} {FAULTS[each.fault]}." for each in found if each.fault]
