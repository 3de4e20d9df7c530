"""Resolving the top of the stack (CR 608)."""

from collections.abc import Sequence
from dataclasses import replace

from rules.abilities.actions import Action
from rules.abilities.terms import Paid
from rules.cards import CardSource
from rules.game import events as e
from rules.game.position import Kind, Position, Target, Zone
from rules.play import effects, interference, state_based, triggers, zones
from rules.play.instructions import follow
from rules.play.outcome import Outcome, not_yet, unplayed
from rules.play.playing import Play
from rules.play.proposals import Proposal
from rules.play.recalling import recall
from rules.play.selecting import Following
from rules.reasons import Reason
from rules.ruling import Verdict
from rules.state import matching, triggering
from rules.state.entity import Entity
from rules.state.plans import Reading
from rules.state.targeting.checks import still_legal
from rules.state.targeting.rechecking import as_chosen, recheck
from rules.truth import Doubt


def finish(position: Position, cards: CardSource, id_: str) -> Outcome:
    """The usual end of a resolution that was carried out by hand. Nothing about it is checked."""

    def rule(play: Play) -> None:
        it = play.game.entities[id_]
        _depart(play, it, [each for each in it.obj.targets if play.game.find(each.ref)])
        play.happen(state_based.ceasing(play.position))

    return Play(position, cards, by_hand=True).run(rule)


def is_under_way(position: Position) -> bool:
    return any(position.objects[id_].resolving for id_ in position.stack)


def resolve_top(play: Play) -> None:
    actor = play.game.entities[play.position.stack[-1]]
    if is_under_way(play.position):
        raise unplayed("The record ends in the middle of a resolution, and doesn't say where.")
    reading, *others = as_chosen(play.game, actor)
    plan, trigger = reading.plan, reading.plan.ability.trigger
    now = Following(play, reading.scope, e.Cause("object", actor.id), reading=reading)
    now.moved = triggering.became(reading.scope) if trigger else {}
    if trigger and not others and not play.sure(now.holds(trigger.intervening)):
        text = f"The condition of {actor.label} no longer holds, so it does nothing."
        play.say(Reason.CONDITION_RECHECKED, text, actor.id, deciding=True)
        play.happen([e.Cease(actor.id, cause=e.Cause("rule", "intervening-if"))])
        return
    if _fizzles(play, actor, reading):
        play.happen([e.Fizzle(actor.id)])
        gone = Proposal(Action.MOVE, actor, cause=e.FIZZLING, to=Zone.GRAVEYARD)
        interference.happen(play, [gone])
        return
    _keep_legal_targets(now, reading)
    _check_that_it_is_clear(play, reading, others)
    if not actor.obj.targets:
        play.say(Reason.RESOLVING, f"{actor.label} resolves.", actor.id)
    if trigger:
        triggers.note_what_has_gone(play, reading.scope)
    steps = tuple(step for part in (plan.ability.main, *plan.modes) for step in part.steps)
    recall(steps, now)
    partly_illegal = sum(map(len, now.targets.values())) < len(actor.obj.targets)
    listed = (e.Follow(actor.id),) if effects.need_lines(plan, partly_illegal) else ()
    play.happen([*listed, e.Resolve(actor.id)])
    follow(steps, now)
    if play.position.find(actor.ref) and not play.over:
        _depart(play, now.actor, [each for group in now.targets.values() for each in group])


def _fizzles(play: Play, actor: Entity, reading: Reading) -> bool:
    """CR 608.2b."""
    if not (actor.obj.targets or reading.plan.slots):
        return False
    ruling = recheck(play.game, actor)
    if ruling.verdict is Verdict.UNKNOWN:
        doubts = (step.result for step in ruling.steps if isinstance(step.result, Doubt))
        why = next((each.text for each in doubts), "")
        raise unplayed(f"The engine can't tell whether {actor.label} resolves. {why}".strip())
    play.steps += ruling.steps if actor.obj.targets else ()
    return ruling.verdict is Verdict.FIZZLES


def _check_that_it_is_clear(play: Play, reading: Reading, others: list[Reading]) -> None:
    actor, plan, scope = reading.actor, reading.plan, reading.scope
    if any((each.plan, each.groups) != (plan, reading.groups) for each in others):
        raise unplayed(scope.unrecorded("which ability, mode or target is which").text)
    if not play.sure(plan.modes_allowed):
        raise unplayed(f"The modes of {actor.label} aren't a choice that it allows.")
    if len(set(map(id, plan.modes))) < len(plan.modes) and actor.obj.targets:
        raise not_yet("a mode that is chosen more than once")
    if actor.obj.kind is not Kind.ABILITY and matching.fits(Paid("mutate"), actor, scope) is True:
        raise not_yet("mutate")


def _keep_legal_targets(now: Following, reading: Reading) -> None:
    play, legal = now.play, still_legal(reading) if reading.actor.obj.targets else {}
    for (wanted, *_), group in zip(reading.plan.slots, reading.groups, strict=True):
        kept = tuple(each for each in group if play.sure(legal[wanted.index, each.ref]))
        now.targets[wanted.index] = kept
        now.lost |= {wanted.index} if group and not kept else set()
    chosen = {
        index: tuple(filter(None, (play.game.find(each.ref) for each in group)))
        for index, group in now.targets.items()
    }
    now.begun = replace(reading.scope, chosen=chosen, resolved=play.position.time + 1)


def _depart(play: Play, it: Entity, targets: Sequence[Target]) -> None:
    """CR 608.2n, 608.3."""
    game = play.game
    leaving = Proposal(Action.RESOLVE, it, game.entities.get(it.controller or ""), e.RESOLVING)
    if it.obj.kind is Kind.ABILITY:  # nothing can replace that
        play.happen([e.Cease(it.id, cause=e.RESOLVING)])
    elif zones.is_permanent(play, it):
        host = game.find(targets[0].ref) if targets and "Aura" in it.traits else None  # CR 608.3c
        interference.happen(play, [leaving._replace(to=Zone.BATTLEFIELD, host=host)])
    elif "Omen" in it.traits and it.obj.owner:  # CR 720.3d
        interference.happen(play, [leaving._replace(to=Zone.LIBRARY)])
        owner = play.game.entities[it.obj.owner]
        interference.happen(play, [Proposal(Action.SHUFFLE, who=owner, cause=e.RESOLVING)])
    else:
        zone = Zone.EXILE if "Adventure" in it.traits else Zone.GRAVEYARD  # CR 715.3d
        interference.happen(play, [leaving._replace(who=it, to=zone)])
