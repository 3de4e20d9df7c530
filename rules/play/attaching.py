"""The instructions that attach an object to something, or take it off (CR 701.3)."""

from rules.abilities import instructions as i
from rules.abilities.actions import Action
from rules.abilities.terms import IsTarget
from rules.game import events as e
from rules.game.position import Zone
from rules.play.outcome import not_yet
from rules.play.playing import Play
from rules.play.proposals import Proposal
from rules.play.selecting import Following
from rules.reasons import Reason
from rules.ruling import fold
from rules.state import attaching, relations
from rules.state.entity import Entity


def _fits(play: Play, id_: str, host: Entity) -> bool:
    there = play.supposing(e.Attach(id_, host.id)).game
    return play.sure(fold(attaching.tests(there.entities[id_], there)))


def attach(step: i.Do, now: Following) -> bool:
    """CR 701.3b: it doesn't move onto what it couldn't be attached to."""
    play, proposals = now.play, []
    for who, it in now.each_with(step):
        hosts = now.present(step.to, who) if step.to and it.place is Zone.BATTLEFIELD else []
        if len(hosts) > 1:
            hosts = now.pick(i.Some(step.to), hosts, who)  # type: ignore[arg-type]
        for host in hosts:
            if host.id == it.id and not isinstance(step.to, IsTarget | i.Some):
                raise not_yet(f"attaching {it.label} where the text's pronouns aren't clear")
            if relations.host_ref(it, play.game) == host.ref:
                continue
            if _fits(play, it.id, host):
                proposals.append(Proposal(Action.ATTACH, it, who, now.cause, host=host))
            else:
                text = f"{it.label} can't be attached to {host.label}, so it doesn't move."
                play.say(Reason.ATTACHED, text, it.id, host.id, deciding=True)
    return now.happen(Action.ATTACH, proposals)


def unattach(step: i.Do, now: Following) -> bool:
    found = [it for _, it in now.each_with(step) if relations.host_ref(it, now.play.game)]
    for it in found:
        now.play.say(Reason.ATTACHED, f"{it.label} becomes unattached.", it.id)
    now.remember(step.action, found)
    return now.play.happen([e.Unattach(it.id, cause=now.cause) for it in found])
