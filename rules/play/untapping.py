"""The untap step (CR 502)."""

from rules.abilities.actions import Action
from rules.abilities.continuous import Until
from rules.abilities.events import Does
from rules.abilities.game_rules import Can, Cant, Must
from rules.abilities.instructions import Do
from rules.abilities.terms import ANYTHING, Aspect, Referent
from rules.abilities.value import parts
from rules.game import events as e
from rules.game import log
from rules.game.position import Position, Zone
from rules.play import interference, turn_order
from rules.play.outcome import not_yet, unplayed
from rules.play.playing import Play
from rules.play.proposals import Proposal
from rules.reasons import Reason
from rules.state import matching, wording
from rules.state.entity import Entity
from rules.state.rule_effects import InForce
from rules.text.casting_signals import InTurn
from rules.truth import both

_UNTAP, _DAY_NIGHT = e.Cause("rule", "untap"), e.Cause("rule", "day-night")


def untap_step(play: Play) -> None:
    _phasing(play)
    _day_or_night(play)
    _untap(play)


def _permanents(play: Play) -> list[Entity]:
    return [it for it in play.game.present if it.place is Zone.BATTLEFIELD]


def _phasing(play: Play) -> None:
    """Records have no line for it: `rules.state.phasing` derives it from the turns."""
    position = play.position
    for it in _permanents(play):
        play.sure(it.phased_out)
    start = next((x.before for x in position.log if isinstance(x.event, e.BeginTurn)), None)
    for then in play.at(start).entities.values() if start and position.resolutions else ():
        now = play.game.find(then.ref)
        if then.phased_out is True and now and now.phased_out is False:
            play.say(Reason.PHASES_IN, f"{now.label} phases in.", now.id, deciding=True)


def _day_or_night(play: Play) -> None:
    position = play.position
    bound = {
        time: [it for it in _permanents(play) if any(it.keywords(f"{time}bound"))]
        for time in ("day", "night")
    }
    now = position.day_night or next((time for time, some in bound.items() if some), None)
    if now is None or len(position.turns) < 2:
        return
    last, cast = position.turns[-2], 0
    for entry in log.since(position, last.began):
        if isinstance(entry.event, e.Cast):
            cast += (entry.event.player or _controller(entry.event.id, entry.before)) == last.player
    if cast >= 2 if now == "night" else not cast:
        then = "day" if now == "night" else "night"
        text = f"{last.player} cast {wording.counted(cast, 'spell')} last turn: it becomes {then}."
        play.say(Reason.DAY_OR_NIGHT, text, deciding=True)
        play.happen([e.BecomeDayOrNight(then, cause=_DAY_NIGHT)])
        turning = (play.game.entities[it.id] for it in bound[now])  # CR 702.145b, e
        interference.happen(
            play, [Proposal(Action.TRANSFORM, x, cause=_DAY_NIGHT) for x in turning]
        )


def _controller(id_: str, position: Position) -> str | None:
    return position.objects[id_].controller


def _applies(effect: InForce, event: Does, it: Entity, play: Play) -> bool:
    test = event.who if event.action is Action.STAY_TAPPED else event.what
    fits = matching.fits(test or ANYTHING, it, effect.scope)
    earlier = play.position.turns[:-1]
    spent = effect.duration is Until.NEXT_UNTAP and any(
        turn.player == it.controller and turn.began > effect.began for turn in earlier
    )
    return not spent and play.sure(both(fits, effect.certain))


def _stays_tapped(it: Entity, play: Play) -> bool:
    for effect in play.game.in_force:
        match effect.rule:
            case Cant(Does(Action.UNTAP_IN_UNTAP_STEP) as event, more_than=0):
                if _applies(effect, event, it, play):
                    source = effect.scope.source
                    why = "" if source.id == it.id else f", because of {source.label}"
                    text = f"{it.label} doesn't untap{why}."
                    play.say(Reason.UNTAP_STEP, text, it.id, source.id, deciding=True)
                    return True
    if (blur := it.doubts.get(Aspect.KEYWORD)) is not None:
        play.sure(blur)
    if Do(Action.EXERT, what=Referent.SELF) in parts(tuple(each.ability for each in it.abilities)):
        raise unplayed(f"The record doesn't show whether {it.label} was exerted.")
    return False


def _is_kept_tapped(it: Entity, play: Play) -> bool:
    for effect in play.game.in_force:
        match effect.rule:
            case Can(Does(Action.STAY_TAPPED) as event) if _applies(effect, event, it, play):
                text = f"{it.controller} may choose not to untap {it.label}. Does it stay tapped?"
                return play.ask.whether(it.controller or "", text, Reason.UNTAP_STEP)
    return False


def _within_limits(untapping: list[Entity], player: Entity, play: Play) -> list[Entity]:
    limited: set[str] = set()
    for effect in play.game.in_force:
        match effect.rule:
            case Cant(Does(Action.UNTAP_IN_UNTAP_STEP, who) as event, more_than=most) if most:
                if not play.sure(matching.fits(who or ANYTHING, player, effect.scope)):
                    continue
                ids = [it.id for it in untapping if _applies(effect, event, it, play)]
                if limited.intersection(ids):
                    raise not_yet("two limits on untapping the same permanents")
                limited.update(ids)
                text = f"{effect.scope.source.label} lets {player.id} untap only {most} of these."
                chosen = play.ask.pick(player.id, text, Reason.UNTAP_STEP, ids, most, most)
                untapping = [it for it in untapping if it.id in chosen or it.id not in ids]
    return untapping


def _untap(play: Play) -> None:
    player = play.game.entities[play.position.turn.player or ""]
    tapped = [it for it in _permanents(play) if it.obj.tapped]
    if not tapped:
        return
    turn_order.be_sure_of(play, InTurn.UNTAP)
    for it in tapped:
        if (doubt := it.doubts.get(Aspect.CONTROL)) is not None:
            play.sure(doubt)
    own = [it for it in tapped if it.controller == player.id and not _stays_tapped(it, play)]
    untapping = _within_limits([it for it in own if not _is_kept_tapped(it, play)], player, play)
    for effect in play.game.in_force:
        match effect.rule:
            case Must(Does(Action.UNTAP_IN_UNTAP_STEP) as event):
                rest = (it for it in tapped if it not in untapping)
                untapping += [it for it in rest if _applies(effect, event, it, play)]
    if others := [it.id for it in tapped if it.controller != player.id and it not in untapping]:
        text = f"It is {player.id}'s untap step, so other players' permanents stay tapped."
        play.say(Reason.UNTAP_STEP, text, *others)
    if untapping:
        text = f"{player.id}'s permanents untap all at once, and nobody gets priority."
        play.say(Reason.UNTAP_STEP, text, player.id)
        interference.happen(play, [Proposal(Action.UNTAP, it, player, _UNTAP) for it in untapping])
