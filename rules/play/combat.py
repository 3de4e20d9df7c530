"""The combat damage step or steps (CR 510)."""

from typing import NamedTuple

from rules.abilities.actions import Action
from rules.game import events as e
from rules.game import log
from rules.game.position import Position, Ref
from rules.play import assigning, interference
from rules.play.playing import Play
from rules.play.proposals import Proposal
from rules.reasons import Reason
from rules.state import wording
from rules.state.combat import fighting
from rules.state.entity import Entity
from rules.truth import any_of


class _DamageStep(NamedTuple):
    before: Position  # as it began
    dealers: set[str]  # the sources of the damage that lines show in it


def has_attackers(play: Play) -> bool:
    """CR 508.8: whether any was declared or put into combat, even if it has left since."""
    position = play.position
    began = max((time for time, step in position.steps if step == "declare-attackers"), default=0)
    declared = (each.event for each in log.since(position, began or position.time))
    return any(obj.attacking for obj in position.objects.values()) or any(
        isinstance(each, e.Attack) for each in declared
    )


def _damage_steps(position: Position) -> list[_DamageStep]:
    """Those of this combat so far. An excerpt may show the damage without the step's line."""
    steps: list[_DamageStep] = []
    for entry in log.since(position, position.turn.began):
        event = entry.event
        if event == e.BeginStep("combat-damage"):
            steps.append(_DamageStep(entry.before, set()))
        elif isinstance(event, e.BeginStep | e.Attack | e.Block):
            steps = []
        elif event.cause and event.cause[:2] == e.COMBAT_DAMAGE[:2]:
            steps = steps or [_DamageStep(entry.before, set())]
            steps[-1].dealers.add(getattr(event, "source", ""))
    return steps


def _fighters(play: Play) -> list[Entity]:
    game = play.game
    return [
        it
        for it in game.present
        if (it.obj.attacking or it.obj.blocking) and play.sure(fighting.stays_in_combat(it, game))
    ]


def _first_strikers(play: Play, step: _DamageStep) -> dict[Ref, Entity]:
    """Those in combat that had first strike or double strike as it began."""
    then = play.at(step.before)
    unseen = (it for it in play.game.present if it.id not in then.entities and not it.obj.arrived)
    return {
        it.ref: it
        for game, candidates in ((then, then.present), (play.game, unseen))
        for it in candidates
        if (it.obj.attacking or it.obj.blocking)
        and play.sure(any_of(map(it.has_keyword, ("first strike", "double strike"))))
        and play.sure(fighting.stays_in_combat(it, game))
    }


def needs_another_step(play: Play) -> bool:
    """CR 510.4."""
    steps = _damage_steps(play.position)
    if len(steps) != 1:
        return False
    early = {ref.id for ref in _first_strikers(play, steps[0])}
    # If others have dealt their damage, the record has left out a step's line.
    return bool(early) and steps[0].dealers <= {*early, ""}


def deal_damage(play: Play) -> None:
    """The turn-based actions of the step, unless lines show that they are done."""
    steps = _damage_steps(play.position)
    if not steps or steps[-1].dealers or len(steps) > 2:
        return
    fighters, early = _fighters(play), _first_strikers(play, steps[0])
    if len(steps) == 2 and (early or steps[0].dealers):
        dealers = [it for it in fighters if early and _deals_in_second_step(play, it, early)]
    elif early:
        dealers = [it for it in fighters if it.ref in early]
        names = wording.listed(wording.name(it, play.game) for it in early.values())
        text = (
            "There are two combat damage steps, and the first is only for creatures with first"
            f" strike or double strike: {names}."
        )
        concerned = (id_ for it in (*dealers, *fighters) for id_ in _with_its_foe(it))
        play.say(Reason.TWO_DAMAGE_STEPS, text, *dict.fromkeys(concerned), deciding=True)
    else:
        dealers = fighters
    assigned = assigning.assign(play, dealers, fighters)
    if len(assigned) > 1:
        play.say(Reason.COMBAT_DAMAGE, "All of that damage is dealt at the same time.")
    interference.happen(
        play,
        [
            Proposal(Action.DEAL_DAMAGE, to, source, e.COMBAT_DAMAGE, amount)
            for source, to, amount in assigned
        ],
    )


def _with_its_foe(it: Entity) -> tuple[str, ...]:
    return (it.id, it.obj.attacking) if it.obj.attacking else (it.id,)


def _deals_in_second_step(play: Play, it: Entity, early: dict[Ref, Entity]) -> bool:
    name, then = wording.name(it, play.game), early.get(it.ref)
    if then is None:
        if it.has_keyword("first strike") is True or it.has_keyword("double strike") is True:
            text = f"{name} didn't strike first in the first step, so it deals damage in this one."
            play.say(Reason.FIRST_STRIKE_CHANGED, text, *_with_its_foe(it), deciding=True)
        return True
    if play.sure(it.has_keyword("double strike")):
        text = f"{name} has double strike, so it deals damage in the second step too."
        play.say(Reason.DOUBLE_STRIKE, text, *_with_its_foe(it), deciding=True)
        return True
    if then.has_keyword("double strike") is True:
        text = f"{name} no longer has double strike, so it deals no damage in the second step."
        play.say(Reason.DOUBLE_STRIKE, text, *_with_its_foe(it), deciding=True)
    elif it.has_keyword("first strike") is False:
        text = f"{name} has lost first strike, but it had its turn in the first step."
        play.say(Reason.FIRST_STRIKE_CHANGED, text, *_with_its_foe(it), deciding=True)
    else:
        text = f"{name} had its turn in the first step, and deals no damage in the second."
        play.say(Reason.TWO_DAMAGE_STEPS, text, *_with_its_foe(it))
    return False
