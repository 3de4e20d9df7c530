"""Following instructions in the order written (CR 608.2c), with their conditions and choices."""

from math import inf

from rules.abilities import continuous
from rules.abilities import instructions as i
from rules.abilities.ability import Stackable
from rules.abilities.continuous import Effect, Until
from rules.abilities.game_rules import RuleEffect
from rules.abilities.terms import ChosenTrait, Circumstance, IsTarget, Not, Test, Unread, Unrecorded
from rules.abilities.value import parts
from rules.play import actions, entering
from rules.play.interference import InForce, meddling
from rules.play.outcome import StopError, not_yet, unplayed
from rules.play.selecting import Resolving
from rules.state import matching
from rules.text.plain import readable
from rules.truth import Doubt, Truth

_YES_OR_NO = (True, False)


def follow(steps: i.Steps, now: Resolving) -> None:
    for step in steps:
        match step:
            case i.If():
                _if(step, now)
            case i.May():
                _may(step, now)
            case i.Unless():
                _unless(step, now)
            case Effect():
                _begin(step, now)
            case RuleEffect():
                _change_the_rules(step, now)
            case i.Later() | Stackable():
                now.play.note(
                    f"{now.actor.label} sets up a trigger, which the engine doesn't follow."
                )
                now.did = True
            case Unread(words):
                raise unplayed(now.scope.unread(words).text)
            case _:
                now.did = actions.take(step, now)


def holds(condition: Test, now: Resolving) -> Truth:
    if condition in (Circumstance.DID, Not(Circumstance.DID)):
        return now.did == (condition is Circumstance.DID)
    scope = now.scope
    return matching.fits(condition, scope.source, scope)


def _if(step: i.If, now: Resolving) -> None:
    if any(isinstance(part, IsTarget) and part.index in now.lost for part in parts(step.condition)):
        return  # CR 608.2b: it needs to know something of an illegal target
    truth = holds(step.condition, now)
    if isinstance(truth, Doubt) and not _comes_to_the_same(step, now):
        raise unplayed(truth.text)
    follow(step.otherwise if truth is False else step.then, now)


def _comes_to_the_same(step: i.If, now: Resolving) -> bool:
    """Fatal Push destroys a small creature with or without revolt."""
    results = []
    for steps in (step.then, step.otherwise):
        trial = now.supposing()
        try:
            follow(steps, trial)
        except StopError:
            return False
        play = trial.play
        results.append((play.events, play.notes, play.horizon, len(play.made), trial.did))
    return results[0] == results[1]


def _one_player(who: i.Selection, now: Resolving) -> str | None:
    players = now.players(who)
    if len(players) > 1:
        raise not_yet("a choice that is offered to several players")
    return players[0].id if players else None


def _optionally(steps: i.Steps, player: str | None, text: str, now: Resolving) -> bool:
    """Whether the player chose to, and could."""
    if player is None or not now.play.decide(player, text, _YES_OR_NO):
        return False
    was, now.optional = now.optional, True
    follow(steps, now)
    now.optional = was
    return now.did


def _may(step: i.May, now: Resolving) -> None:
    player = _one_player(step.who, now)
    text = f"Does {player} {actions.told(step.steps) or 'do what it allows'} ({now.actor.label})?"
    now.did = _optionally(step.steps, player, text, now)


def _unless(step: i.Unless, now: Resolving) -> None:
    """CR 118.12a."""
    player = _one_player(step.who, now)
    text = f"Does {player} {actions.told(step.payment) or 'pay'} ({now.actor.label})?"
    if not _optionally(step.payment, player, text, now):
        follow(step.steps, now)


def _begin(effect: Effect, now: Resolving) -> None:
    """It needs no event: the layers read it from the resolution (CR 611.2)."""
    play, scope = now.play, now.scope
    for part in parts(effect):
        match part:
            case Unread(words) | continuous.Blur(words=words):
                raise unplayed(scope.unread(words).text)
            case Unrecorded(words):
                raise unplayed(scope.unrecorded(words).text)
            case continuous.BecomeCopy() | continuous.ReplaceWord() | continuous.Gain(one_of=True):
                raise not_yet(f"“{readable(effect.words)}”")
            case ChosenTrait(kind) | continuous.ChangeTraits(chosen=str(kind)):
                if kind != "color" and not scope.values(kind):
                    raise not_yet(f"choosing a {kind}")
                if not scope.values(kind) and scope.you:
                    play.happen(entering.choose_color(play, now.actor, scope.you))
    play.horizon, now.did = inf, True
    play.look_again()


def _change_the_rules(effect: RuleEffect, now: Resolving) -> None:
    if rule := meddling(effect):
        now.play.made += (InForce(rule, now.scope),)
    if effect.duration is not Until.FOREVER:
        now.play.note(f"{now.actor.label} has a lasting effect that the engine doesn't apply.")
    now.did = True
