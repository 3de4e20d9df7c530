"""Resolving the top of the stack (CR 608). Triggers aren't followed, nor replacements applied."""

from collections.abc import Iterator, Sequence

from rules.abilities.actions import Action
from rules.abilities.terms import Paid
from rules.cards import CardSource
from rules.game import events as e
from rules.game.position import Kind, Position, Target, Zone
from rules.play import entering, state_based, zones
from rules.play.instructions import follow, holds
from rules.play.outcome import Answer, Outcome, not_yet, unplayed
from rules.play.playing import Play
from rules.play.selecting import Resolving
from rules.ruling import Verdict
from rules.state import matching
from rules.state.entity import Entity
from rules.state.plans import Reading
from rules.state.targeting.checks import still_legal
from rules.state.targeting.rechecking import as_chosen, recheck
from rules.truth import Doubt


def resolve(
    position: Position,
    cards: CardSource,
    answers: Sequence[Answer] = (),
    first_id: int | None = None,
) -> Outcome:
    """As far as the engine can be sure. New objects are numbered from `first_id`, or else from
    after the highest that the position knows."""
    if not position.stack or position.objects[position.stack[-1]].resolving:
        raise ValueError("Nothing is waiting to resolve.")
    return Play(position, cards, answers, first_id).run(_resolve)


def finish(position: Position, cards: CardSource, id_: str) -> Outcome:
    """The usual end of a resolution that was carried out by hand. Nothing about it is checked."""

    def rule(play: Play) -> None:
        it = play.game.entities[id_]
        hosts = [each for each in it.obj.targets if position.find(each.ref)]
        play.happen(_departure(play, it, hosts))
        play.happen(state_based.ceasing(play.position))

    return Play(position, cards, by_hand=True).run(rule)


def _resolve(play: Play) -> None:
    actor = play.game.entities[play.position.stack[-1]]
    ruling = recheck(play.game, actor)
    if ruling.verdict is Verdict.UNKNOWN:
        doubts = (step.result for step in ruling.steps if isinstance(step.result, Doubt))
        why = next((each.text for each in doubts), "")
        raise unplayed(f"The engine can't tell whether {actor.label} resolves. {why}".strip())
    if ruling.verdict is Verdict.FIZZLES:  # CR 608.2b
        play.happen([e.Fizzle(actor.id)])
        play.happen(zones.move(play, actor, Zone.GRAVEYARD, e.FIZZLING))
        play.happen(state_based.ceasing(play.position))
        return
    reading, *others = as_chosen(play.game, actor)
    targets, plan = _legal_targets(play, reading), reading.plan
    lost = frozenset(index for index, legal in targets.items() if not legal)
    now = Resolving(play, reading, targets, lost, {}, {})
    trigger = plan.ability.trigger
    if trigger and not others and not play.sure(holds(trigger.intervening, now)):  # CR 603.4
        play.note(f"The condition of {actor.label} no longer holds, so it does nothing.")
        play.happen([e.Cease(actor.id, cause=e.Cause("rule", "intervening-if"))])
        return
    play.horizon = play.position.time + 1  # its own effects begin when it comes to them
    play.happen([e.Resolve(actor.id)])
    _check_that_it_is_clear(play, reading, others)
    follow(tuple(step for part in (plan.ability.main, *plan.modes) for step in part.steps), now)
    if play.position.find(actor.ref):
        legal = [each for group in targets.values() for each in group]
        play.happen(_departure(play, now.actor, legal))
    play.happen(state_based.ceasing(play.position))


def _check_that_it_is_clear(play: Play, reading: Reading, others: list[Reading]) -> None:
    actor, plan, scope = reading.actor, reading.plan, reading.scope
    if any((each.plan, each.groups) != (plan, reading.groups) for each in others):
        raise unplayed(scope.unrecorded("which ability, mode or target is which").text)
    if not play.sure(plan.modes_allowed):
        raise unplayed(f"The modes of {actor.label} aren't a choice that it allows.")
    if len(set(map(id, plan.modes))) < len(plan.modes):
        raise not_yet("a mode that is chosen more than once")
    if actor.obj.kind is not Kind.ABILITY and matching.fits(Paid("mutate"), actor, scope) is True:
        raise not_yet("mutate")


def _legal_targets(play: Play, reading: Reading) -> dict[int, tuple[Target, ...]]:
    legal = still_legal(reading)
    return {
        wanted.index: tuple(each for each in group if play.sure(legal[wanted.index, each.ref]))
        for (wanted, *_), group in zip(reading.plan.slots, reading.groups, strict=True)
        if group
    }


def _departure(play: Play, it: Entity, targets: Sequence[Target]) -> Iterator[e.Event]:
    """CR 608.2n, 608.3."""
    if zones.is_permanent(play, it):
        yield from entering.enter(play, it, it.controller, e.RESOLVING)
        for host in targets[:1] if "Aura" in it.traits else ():  # CR 608.3c
            if play.position.player(host.ref.id):
                play.note(f"A record can't show that {it.label} enchants {host.ref.id}.")
            else:
                yield e.Attach(it.id, host.ref.id, cause=e.RESOLVING)
    elif "Omen" in it.traits and not play.by_hand:  # CR 720.3d
        raise not_yet("shuffling an Omen into its owner's library")
    else:
        zone = Zone.EXILE if "Adventure" in it.traits else Zone.GRAVEYARD  # CR 715.3d
        yield from zones.move(play, it, zone, e.RESOLVING, Action.RESOLVE)
