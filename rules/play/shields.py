"""What is left of an effect that is used up (CR 614.3, 615.7, 701.19a). The log tells."""

from rules.abilities.actions import Action
from rules.abilities.events import Does
from rules.abilities.game_rules import Enters, Prevent, Replace
from rules.game import events as e
from rules.game import log
from rules.game.position import Logged
from rules.play.outcome import unplayed
from rules.play.playing import Play
from rules.state import measuring, occurrences
from rules.state.occurrences import Occurrence
from rules.state.rule_effects import InForce


def runs_out(rule: Replace | Prevent | Enters) -> bool:
    if isinstance(rule, Prevent):
        return rule.shield
    return isinstance(rule, Replace) and (rule.once or rule.amount is not None)


def counts_damage(rule: Replace | Prevent | Enters) -> bool:
    return runs_out(rule) and not isinstance(rule, Enters) and rule.amount is not None


def maker(play: Play, effect: InForce) -> str | None:
    if not effect.began:
        return None
    return next((r.ref.id for r in play.position.resolutions if r.time <= effect.began), None)


def is_resolving(play: Play, effect: InForce) -> bool:
    obj = play.position.objects.get(maker(play, effect) or "")
    return obj is not None and obj.resolving


def left(play: Play, effect: InForce, rule: Replace | Prevent | Enters, it: Occurrence) -> int:
    """Of its amount or, if it is for the next time, of 1."""
    assert not isinstance(rule, Enters)
    scope, made_by = effect.scope, maker(play, effect)
    size = 1 if rule.amount is None else measuring.value(rule.amount, scope.source, scope) or 0
    if not isinstance(size, int):
        raise unplayed(size.doubt.text)
    if made_by is None:
        raise unplayed(scope.unrecorded("whether its effect has been used up").text)
    since = log.since(play.position, effect.began)
    around = it.what.id if it.what and (rule.amount is not None or _regenerates(rule)) else None
    uses = [
        event.amount
        for event in (each.event for each in since)
        if isinstance(event, e.UseUp) and event.maker == made_by and around in (None, event.on)
    ]
    if uses:
        return max(size - sum(uses), 0)
    return max(size - sum(_shown_use(play, each, effect, rule, it) for each in since), 0)


def _regenerates(rule: Replace | Prevent) -> bool:
    return isinstance(rule.event, Does) and rule.event.action is Action.DESTROY


def _shown_use(
    play: Play, entry: Logged, effect: InForce, rule: Replace | Prevent, it: Occurrence
) -> int:
    """Other recorders have no line for it, but they show the damage that was prevented."""
    event, ours = entry.event, (maker(play, effect), effect.scope.source.id)
    credited = event.cause.replacements if event.cause else ()
    unsure = unplayed(effect.scope.unrecorded("whether its effect has been used up").text)
    if it.what is None or entry.batch is not None or (credited and not {*credited} & {*ours}):
        return 0
    if isinstance(event, e.Tap) and event.id == it.what.id and _regenerates(rule) and event.cause:
        if credited or event.cause.value in (e.STATE_BASED.value, ours[0]):
            raise unsure
    elif isinstance(event, e.PreventDamage | e.DealDamage) and event.to == it.what.id:
        source = play.game.earlier(entry.before).entities.get(event.source)
        combat = event.cause is not None and event.cause[:2] == e.COMBAT_DAMAGE[:2]
        hit = Occurrence(occurrences.DAMAGE[combat], source, it.what, amount=event.amount)
        if occurrences.matches(rule.event, hit, effect.scope) is False:
            return 0
        rivals = sum(isinstance(each.rule, Prevent) for each in play.game.rule_effects) > 1
        if isinstance(event, e.DealDamage) and _follows_prevention(entry):
            return 0
        if (
            isinstance(event, e.DealDamage)
            or not isinstance(rule, Prevent)
            or (rivals and not credited)
        ):
            raise unsure
        return event.amount
    return 0


def _follows_prevention(entry: Logged) -> bool:
    earlier = next(iter(entry.before.log), None)
    return earlier is not None and isinstance(earlier.event, e.PreventDamage)
