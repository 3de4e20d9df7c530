"""Following instructions in the order written (CR 608.2c), with their conditions and choices."""

from math import inf

from rules.abilities import continuous
from rules.abilities import instructions as i
from rules.abilities.ability import Stackable
from rules.abilities.continuous import Effect
from rules.abilities.game_rules import RuleEffect
from rules.abilities.terms import ChosenTrait, Circumstance, IsTarget, Not, Test, Unread, Unrecorded
from rules.abilities.value import parts
from rules.play import actions, entering
from rules.play.outcome import StopError, not_yet, unplayed
from rules.play.selecting import Following
from rules.reasons import Reason
from rules.text.plain import readable
from rules.truth import Doubt, Truth


def follow(steps: i.Steps, now: Following) -> None:
    for step in steps:
        if now.play.over:
            return
        match step:
            case i.If():
                _if(step, now)
            case i.May():
                _may(step, now)
            case i.Unless():
                _unless(step, now)
            case Effect():
                _begin(step, now)
            case RuleEffect() | i.Later() | Stackable():
                now.did = True
            case Unread(words):
                raise unplayed(now.scope.unread(words).text)
            case _:
                now.did = actions.take(step, now)


def holds(condition: Test, now: Following) -> Truth:
    if condition in (Circumstance.DID, Not(Circumstance.DID)):
        return now.did == (condition is Circumstance.DID)
    return now.holds(condition)


def _if(step: i.If, now: Following) -> None:
    if any(isinstance(part, IsTarget) and part.index in now.lost for part in parts(step.condition)):
        return  # CR 608.2b: it needs to know something of an illegal target
    truth = holds(step.condition, now)
    if isinstance(truth, Doubt) and not _comes_to_the_same(step, now):
        raise unplayed(truth.text)
    follow(step.otherwise if truth is False else step.then, now)


def _comes_to_the_same(step: i.If, now: Following) -> bool:
    """A small creature is destroyed with or without revolt."""
    results = []
    for steps in (step.then, step.otherwise):
        trial = now.supposing()
        try:
            follow(steps, trial)
        except StopError:
            return False
        results.append((trial.play.events, trial.play.horizon, trial.did))
    return results[0] == results[1]


def _one_player(who: i.Selection, now: Following) -> str | None:
    players = now.players(who)
    if len(players) > 1:
        raise not_yet("a choice that is offered to several players")
    return players[0].id if players else None


def _optionally(steps: i.Steps, player: str | None, text: str, now: Following) -> bool:
    """Whether the player chose to, and could."""
    if player is None or not now.play.ask.whether(player, text, Reason.CHOICE_ON_RESOLUTION):
        return False
    was, now.optional = now.optional, True
    follow(steps, now)
    now.optional = was
    return now.did


def _may(step: i.May, now: Following) -> None:
    player = _one_player(step.who, now)
    text = f"Does {player} {actions.told(step.steps) or 'do what it allows'} ({now.actor.label})?"
    now.did = _optionally(step.steps, player, text, now)


def _unless(step: i.Unless, now: Following) -> None:
    """CR 118.12a."""
    player = _one_player(step.who, now)
    text = f"Does {player} {actions.told(step.payment) or 'pay'} ({now.actor.label})?"
    if not _optionally(step.payment, player, text, now):
        follow(step.steps, now)


def _begin(effect: Effect, now: Following) -> None:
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
    play.say(Reason.EFFECT_BEGINS, f"An effect begins: “{readable(effect.words)}”.", now.actor.id)
    play.horizon, now.did = inf, True
    play.look_again()
