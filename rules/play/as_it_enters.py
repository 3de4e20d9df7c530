"""Applying an effect that changes how a permanent enters (CR 614.1c, d, 614.12a, 616.1b, c)."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from rules.abilities.actions import Action
from rules.abilities.continuous import BecomeCopy, Effect
from rules.abilities.game_rules import Enters, Replace, RuleEffect
from rules.abilities.instructions import (
    Arrival,
    Choose,
    Do,
    If,
    Instruction,
    Later,
    May,
    PutCounters,
    Steps,
)
from rules.abilities.outline import steps_in
from rules.abilities.terms import Circumstance, Not, Referent, Unread
from rules.abilities.value import parts
from rules.game import events as e
from rules.play.applicable import Modifier
from rules.play.entering import Entering
from rules.play.outcome import not_yet, unplayed
from rules.reasons import Reason
from rules.state import wording
from rules.state.entity import Entity

if TYPE_CHECKING:
    from rules.play.selecting import Following


def manner(modifier: Modifier) -> Enters | None:
    """None if the effect does something in place of its entering."""
    match modifier.rule:
        case (Enters() as rule) | Replace(steps=(RuleEffect(Enters() as rule),)):
            return rule
    return None


def _rank(modifier: Modifier) -> int:
    rule = manner(modifier)
    if rule is None:
        return 2
    if rule.arrival.controller:
        return 0
    return 1 if any(isinstance(each, BecomeCopy) for each in parts(rule.steps)) else 3


def in_order(found: list[Modifier]) -> list[Modifier]:
    """Those that may be applied next: a change of control comes first, and then a copy."""
    first = min(map(_rank, found), default=0)
    return [each for each in found if _rank(each) == first]


def likeness(modifier: Modifier) -> object:
    """Equal for those whose order makes no difference."""
    return (modifier.source.id, modifier.rule) if _rank(modifier) < 2 else None


def apply(it: Entering, modifier: Modifier) -> None:
    rule = manner(modifier)
    assert rule
    now = it.play.following(modifier.scope, e.Cause("object", modifier.source.id))
    _arrive(it, rule.arrival, now)
    was = it.proposal.what
    if was and modifier.source.id == it.id:  # what is chosen for the card stays with the permanent
        now.begun = replace(now.begun, source=was)
    _follow(it, rule.steps, now)


def _arrive(it: Entering, arrival: Arrival, now: Following) -> None:
    if arrival == Arrival():
        return
    had, source, scope = dict(it.wanted), now.begun.source, replace(now.begun, each=it.permanent)
    it.arrive(arrival, scope, now.meant)
    more = {kind: count - had.get(kind, 0) for kind, count in it.wanted.items()}
    more = {kind: count for kind, count in more.items() if count or kind not in had}
    counters = (wording.counted(count, f"{kind} counter") for kind, count in more.items())
    ways = (
        *["tapped"] * arrival.tapped,
        *[f"under {it.controller}'s control"] * bool(arrival.controller),
        *[f"with {wording.listed(counters)}"] * bool(more),
    )
    if ways:
        by = "Its own ability" if source.id == it.id else source.label
        text = f"{it.label} is about to enter. {by} has it enter {' '.join(ways)}."
        reason = Reason.ENTERS_WITH if more else Reason.ENTERS_THAT_WAY
        reason = Reason.ENTERS_CONTROLLED if arrival.controller else reason
        it.play.say(reason, text, *dict.fromkeys((it.id, source.id)), deciding=True)


def _changes_it(step: Instruction) -> bool:
    """Whether it acts on the permanent, which doesn't exist yet."""
    inside = list(steps_in((step,)))
    acted_on = (getattr(each, field, None) for each in inside for field in ("what", "on"))
    lasting = any(isinstance(each, Effect | RuleEffect) for each in inside)
    return lasting or any(each is Referent.SELF for each in acted_on)


def _follow(it: Entering, steps: Steps, now: Following) -> None:
    play = it.play
    for step in steps:
        match step:
            case Choose(kind) if it.proposal.what and it.proposal.what.obj.chosen(kind):
                pass  # the record has it already
            case Later():
                pass  # it follows from the spell's resolving (CR 603.7f)
            case _ if not _changes_it(step):
                if it.token:
                    raise not_yet("what is done as a token enters")
                play.go_on((step,), now)
                it.look_again()
            case If(condition, then, otherwise):
                did = condition in (Circumstance.DID, Not(Circumstance.DID))
                holds = now.did == (condition is Circumstance.DID) if did else now.holds(condition)
                _follow(it, then if play.sure(holds) else otherwise, now)
            case May(who, inner):
                player = now.players(who)[0].id
                text = f"Does {player} use the ability of {it.label} as it enters?"
                possible = all(_originals(each, now) for each in _copies(inner))
                now.did = possible and play.ask.whether(player, text, Reason.AS_IT_ENTERS)
                _follow(it, inner if now.did else (), now)
            case RuleEffect(Enters(Referent.SELF, arrival, ())):
                _arrive(it, arrival, now)
            case PutCounters(on=Referent.SELF):
                _arrive(it, Arrival(counters=(step,)), now)
            case Do(Action.TAP, what=Referent.SELF):
                _arrive(it, Arrival(tapped=True), now)
            case Effect(changes=(BecomeCopy() as change,)):
                _copy(it, change, now)
            case _:
                raise not_yet(f"what is done as {it.label} enters")


def _copies(steps: Steps) -> list[BecomeCopy]:
    return [each for each in parts(steps[:1]) if isinstance(each, BecomeCopy)][:1]


def _originals(change: BecomeCopy, now: Following) -> list[Entity]:
    return now.present(change.original)


def _copy(it: Entering, change: BecomeCopy, now: Following) -> None:
    """CR 707.5."""
    play, source = it.play, now.begun.source
    among = {each.id: each for each in _originals(change, now) if each.id != it.id}
    if unread := next((each for each in parts(change) if isinstance(each, Unread)), None):
        raise unplayed(now.scope.unread(unread.words).text)
    if not among or not it.controller:
        return
    if it.copied and change.exceptions:
        raise not_yet("a copy of a copy that makes exceptions")
    text = f"What does {it.label} enter as a copy of?"
    (id_,) = play.ask.pick(it.controller, text, Reason.AS_IT_ENTERS, list(among))
    text = f"{it.label} enters as a copy of {among[id_].label}. That applies before anything else."
    play.say(Reason.ENTERS_AS_COPY, text, it.id, id_, deciding=True)
    it.copied.append(e.BecomeCopy(it.id, id_, cause=e.Cause("object", source.id)))
    it.look_again()
    if change.exceptions:  # CR 707.9e
        now = play.following(replace(now.begun, source=it.permanent), now.cause)
        _follow(it, change.exceptions.steps, now)
