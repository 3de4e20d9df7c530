"""Changing the targets of a spell or ability (CR 115.7, 707.10c)."""

from rules.abilities import instructions as i
from rules.abilities.actions import Action
from rules.game import events as e
from rules.game.position import Target, Zone
from rules.play.outcome import forbidden, not_yet
from rules.play.selecting import Following
from rules.reasons import Reason
from rules.ruling import fold
from rules.state.entity import Entity
from rules.state.targeting import checks, together
from rules.state.targeting.rechecking import as_chosen


def retarget(step: i.Do, now: Following) -> bool:
    play, changed = now.play, False
    for who, found in now.each_with(step):
        it = play.game.entities[found.id]
        if it.place is not Zone.STACK or not it.obj.targets:
            continue
        if step.action is Action.CHANGE_A_TARGET and len(it.obj.targets) > 1:
            raise not_yet("changing one of several targets")
        new = _new_targets(step, it, who, now)
        if new != it.obj.targets:
            text = f"{who.id} changes the targets of {it.label}."
            play.say(Reason.NEW_TARGETS, text, it.id, *(each.ref.id for each in new))
            cleared = () if it.obj.targets_inherited else (e.ClearTargets(it.id),)
            play.happen([*cleared, *(e.ChooseTarget(it.id, each) for each in new)])
            _check_together(it.id, now)
            changed = True
    return changed


def _new_targets(step: i.Do, it: Entity, who: Entity, now: Following) -> tuple[Target, ...]:
    play, game = now.play, now.play.game
    may_keep = step.action in (Action.CHOOSE_NEW_TARGETS, Action.CHANGE_ANY_TARGETS)
    candidates = now.present(step.to) if step.to else game.present
    reading, *others = as_chosen(game, it)
    if any(each.groups != reading.groups for each in others) or reading.plan.doubts:
        raise not_yet("changing targets that could be read in several ways")
    rule, new = Reason.NEW_TARGETS if may_keep else Reason.CHANGE_ALL, list[Target]()
    for slot, group in zip(reading.plan.slots, reading.groups, strict=True):
        old = {each.ref.id: each.ref for each in group}
        legal = {
            each.id: each.ref
            for each in (candidates if group else ())
            if each.place in slot.requirement.places
            and (may_keep or len(group) > 1 or each.ref not in old.values())
            and play.sure(fold(checks.target(each.ref, slot.requirement, it, reading.scope)))
        }
        options = legal | old if may_keep else legal
        if len(options) < len(group):  # CR 115.7a
            play.say(rule, f"{it.label} has no other legal target.", it.id, deciding=True)
            return it.obj.targets
        text = f"What does {who.id} have {it.label} target?"
        picked = play.ask.pick(who.id, text, rule, list(options), len(group), len(group))
        if set(picked) == set(old):
            picked = tuple(old)
        new += (Target(options[n], each.amount) for n, each in zip(picked, group, strict=True))
    if any(game.find(each.ref) is None for each in new) and tuple(new) != it.obj.targets:
        raise not_yet("keeping a target that has gone while changing another")
    return tuple(new)


def _check_together(id_: str, now: Following) -> None:
    game = now.play.game
    reading = as_chosen(game, game.entities[id_])[0]
    for step in (*together.repeats(reading), *together.limits(reading)):
        if step.result is False:
            raise forbidden(step.code, step.text)
