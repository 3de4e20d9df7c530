"""Following instructions in the order written (CR 608.2c), with their conditions and choices."""

from itertools import takewhile

from rules.abilities import instructions as i
from rules.abilities.ability import Stackable
from rules.abilities.actions import Action
from rules.abilities.continuous import Until
from rules.abilities.game_rules import CantPrevent, RuleEffect
from rules.abilities.outline import steps_in
from rules.abilities.terms import Circumstance, Count, IsTarget, Referent, These, ThisWay, Unread
from rules.abilities.value import parts
from rules.play import (
    actions,
    affecting,
    choosing,
    interference,
    keyword_actions,
    returning,
    triggers,
)
from rules.play.outcome import StopError, not_yet, unplayed
from rules.play.proposals import Proposal
from rules.play.selecting import Following, these
from rules.reasons import Reason
from rules.state.entity import Entity
from rules.truth import Doubt

_MOST_REPEATS = 250


def follow(steps: i.Steps, now: Following) -> None:
    ordered = sorted(steps, key=lambda step: not _is_about_the_rest(step))
    for place, step in enumerate(ordered):
        if now.play.over:
            return
        match step:
            case i.DealDamage() if (
                _joins(step) and place and isinstance(ordered[place - 1], i.DealDamage)
            ):
                pass
            case i.DealDamage():
                also = takewhile(_joins, ordered[place + 1 :])
                lots = [each for each in (step, *also) if isinstance(each, i.DealDamage)]
                now.did = affecting.deal_damage(lots, now)
            case i.If():
                _if(step, now)
            case i.May():
                _may(step, now)
            case i.Unless():
                _unless(step, now)
            case i.Either():
                _either(step, now)
            case i.Repeat():
                _repeat(step, now)
            case i.Later() | Stackable():
                triggers.set_up(now, step)
            case Unread(words):
                raise unplayed(now.scope.unread(words).text)
            case i.Do(action) if action in keyword_actions.OF_A_PLAYER:
                _stood_for(step, now)
            case i.Do(action) if action in keyword_actions.OF_A_PERMANENT:
                _stood_for(step, now)
            case _:
                now.did = actions.take(step, now)
                returning.bring_back(now.play)


def _joins(step: i.Instruction) -> bool:
    return isinstance(step, i.DealDamage) and step.with_the_last


def _is_about_the_rest(step: i.Instruction) -> bool:
    """CR 608.2c: "the damage can't be prevented" changes what was said before it."""
    if isinstance(step, i.If):
        return (
            not step.otherwise
            and any(map(_is_about_the_rest, step.then))
            and not any(isinstance(each, i.DealDamage) for each in step.then)
        )
    lasts = not isinstance(step, RuleEffect) or step.duration is not Until.FOREVER
    return not lasts and isinstance(getattr(step, "rule", None), CantPrevent)


def _if(step: i.If, now: Following) -> None:
    named = list(parts(step.condition))
    if any(isinstance(part, IsTarget) and part.index in now.lost for part in named):
        return  # CR 608.2b: it needs to know something of an illegal target
    if Referent.ARRIVED in named and Referent.ARRIVED not in now.meant and now.reading:
        raise unplayed(now.scope.unrecorded("which object its condition is about").text)
    replaced = {ThisWay(each.action) for each in step.otherwise if isinstance(each, i.Do)}
    if any(term in named and now.meant.get(term) == These(()) for term in replaced):
        raise not_yet(f"what {now.actor.label} does in place of its own result")
    truth, did = now.holds(step.condition), now.did
    if isinstance(truth, Doubt) and not _comes_to_the_same(step, now):
        raise unplayed(truth.text)
    steps = step.otherwise if truth is False else step.then
    if not steps:
        text = f"A condition of {now.actor.label} isn't met, so that part does nothing."
        now.play.say(Reason.INSTRUCTION, text, now.actor.id)
    follow(steps, now)
    if Circumstance.DID in named and not any(isinstance(s, i.May) for s in steps_in(steps)):
        now.did = did  # "if you don't" may follow
    elif not steps:
        now.did = False


def _comes_to_the_same(step: i.If, now: Following) -> bool:
    """A small creature is destroyed with or without revolt."""
    results = []
    for steps in (step.then, step.otherwise):
        trial = now.supposing()
        try:
            follow(steps, trial)
        except StopError:
            return False
        results.append((trial.play.events, trial.play.ask.taken))
    return results[0] == results[1]


def _by(steps: i.Steps, who: i.Selection) -> i.Steps:
    """What all of `who` are told to do, as told to one of them."""
    return tuple(
        step.but(who=Referent.ACTOR) if getattr(step, "who", None) == who else step
        for step in steps
    )


def _agrees(steps: i.Steps, player: Entity, now: Following, rule: Reason) -> bool:
    play, words, label = now.play, actions.told(steps), now.actor.label
    with now.meaning(Referent.ACTOR, player):
        possible = not steps or actions.can(steps[0], player, now)
    if not possible:
        play.say(rule, f"{player.id} can't {words} ({label}).", player.id)
        return False
    unread = next((each for each in steps_in(steps) if isinstance(each, Unread)), None)
    if unread and play.ask.taken == len(play.ask.answers):  # it may not even be a choice for now
        raise unplayed(now.scope.unread(unread.words).text)
    agreed = play.ask.whether(player.id, f"Does {player.id} {words} ({label})?", rule)
    if not agreed:
        play.say(rule, f"{player.id} chooses not to {words} ({label}).", player.id)
    return agreed


def _optionally(steps: i.Steps, player: Entity, now: Following) -> None:
    was, now.optional = now.optional, True
    with now.meaning(Referent.ACTOR, player):
        follow(steps, now)
    now.optional = was


def _may(step: i.May, now: Following) -> None:
    if step.once_each_turn and _has_resolved_this_turn(now):
        raise not_yet("what may be done only once each turn")
    steps, rule = _by(step.steps, step.who), Reason.CHOICE_ON_RESOLUTION
    did = False
    for player in now.players(step.who):
        if _agrees(steps, player, now, rule):
            _optionally(steps, player, now)
            did = True
    now.did = did  # CR 118.12


def _has_resolved_this_turn(now: Following) -> bool:
    position, obj = now.play.position, now.actor.obj
    earlier = (r for r in position.resolutions if r.time > position.turn.began and r.ref != obj.ref)
    return any(r.before.objects[r.ref.id].text == obj.text for r in earlier)


def _unless(step: i.Unless, now: Following) -> None:
    """CR 118.12a."""
    anyone = isinstance(step.who, i.Some)
    players = now.players(step.who.test if isinstance(step.who, i.Some) else step.who)
    payment, unpaid = _by(step.payment, step.who), []
    for player in players:
        if not _agrees(payment, player, now, Reason.UNLESS):
            unpaid.append(player)
            continue
        _optionally(payment, player, now)
        now.did = True
        if anyone:
            return
    if anyone or not players:
        follow(step.steps, now)
    for player in () if anyone else unpaid:
        with now.meaning(Referent.ACTOR, player):
            follow(_by(step.steps, step.who), now)
    now.did = len(unpaid) < len(players)  # "if they do" is about paying


def _either(step: i.Either, now: Following) -> None:
    for player in now.players(step.who):
        with now.meaning(Referent.ACTOR, player):
            options = (_by(each, step.who) for each in step.options)
            able = [each for each in options if actions.can(each[0], player, now)]
            words = [actions.told(each) for each in able]
            if len(set(words)) < len(words):
                words = [f"{each} ({number})" for number, each in enumerate(words, 1)]
            now.did = False
            if able:
                follow(able[words.index(choosing.word(now, "option", words, player))], now)


def _repeat(step: i.Repeat, now: Following) -> None:
    times = step.times
    for_each = (
        isinstance(times, Count) and not times.distinct and Referent.EACH in parts(step.steps)
    )
    rounds: list[Entity | None] = []
    if isinstance(times, Count) and for_each:
        rounds += now.in_turn_order(now.known(times.test))
    else:
        rounds += [None] * min(now.number(times), _MOST_REPEATS + 1)
    if len(rounds) > _MOST_REPEATS:
        raise not_yet(f"an instruction that is repeated over {_MOST_REPEATS} times")
    gathered: dict[object, list[Entity]] = {}
    for it in rounds:
        before = dict(now.meant)
        with now.meaning(Referent.EACH, it):
            follow(step.steps, now)
        for term, meaning in now.meant.items():
            gathers = term in (Referent.ARRIVED, Referent.CHOSEN) or isinstance(term, ThisWay)
            if gathers and meaning is not before.get(term):
                gathered.setdefault(term, []).extend(now.known(term))  # type: ignore[arg-type]
    now.meant |= {term: these(found) for term, found in gathered.items()}


def _stood_for(step: i.Do, now: Following) -> None:
    """A keyword action, by the instructions that it stands for."""
    play, action = now.play, step.action
    of_a_player = keyword_actions.OF_A_PLAYER.get(action)
    for it in now.players(step.who) if of_a_player else now.known(step.who):
        player = play.game.entities.get(it.controller or "")
        doing = Proposal(action, None, it, now.cause, now.number(step.amount, player))
        for done in interference.happen(play, [doing]) if player else ():
            steps = (
                of_a_player(step)
                if of_a_player
                else keyword_actions.OF_A_PERMANENT[action](step, these([it]))
            )
            text = f"{it.label} is told to {actions.told((step,))}."
            play.say(Reason.KEYWORD_ACTION, text, it.id)
            with now.meaning(Referent.ACTOR, player):
                follow(steps if done.action is action else (), now)
    if action is Action.AMASS:
        now.remember(action, now.known(Referent.CHOSEN))
