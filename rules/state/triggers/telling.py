"""The steps that say why an ability triggers, or why it doesn't."""

from collections.abc import Iterable, Iterator

from rules.abilities.actions import Action
from rules.abilities.events import Begins, Chapter, Does, Holds, Moves
from rules.game.position import Zone
from rules.reasons import Reason
from rules.ruling import Step
from rules.state import wording
from rules.state.entity import Entity
from rules.state.game import Game
from rules.state.occurrences import Occurrence
from rules.state.triggers import seeing
from rules.state.triggers.firing import Check
from rules.text import plain
from rules.truth import Doubt

_MOST_NAMED = 4
_VERBS = {
    Action.CAST: "{who} casts {what}",
    Action.PLAY: "{who} plays {what}",
    Action.DRAW: "{who} draws a card",
    Action.DISCARD: "{who} discards {what}",
    Action.CYCLE: "{who} cycles {what}",
    Action.SACRIFICE: "{what} is sacrificed",
    Action.DESTROY: "{what} is destroyed",
    Action.COUNTER: "{what} is countered",
    Action.CREATE: "{what} is created",
    Action.COPY: "{what} is made",
    Action.ACTIVATE: "{who} activates {what}",
    Action.TAP: "{what} becomes tapped",
    Action.UNTAP: "{what} becomes untapped",
    Action.TRANSFORM: "{what} transforms",
    Action.ATTACH: "{who} becomes attached to {what}",
    Action.ATTACK: "{who} attacks {what}",
    Action.BLOCK: "{who} blocks {what}",
    Action.BECOME_BLOCKED: "{who} becomes blocked by {what}",
    Action.ATTACK_UNBLOCKED: "{who} isn't blocked",
    Action.BECOME_TARGET: "{who} becomes a target of {what}",
    Action.DEAL_DAMAGE: "{what} is dealt {amount} damage",
    Action.PUT_COUNTERS: "{what} gets one or more {counter} counters",
    Action.REMOVE_COUNTERS: "{what} loses one or more {counter} counters",
    Action.GAIN_LIFE: "{who} gains {amount} life",
    Action.LOSE_LIFE: "{who} loses {amount} life",
    Action.LOSE: "{who} loses the game",
    Action.COMMIT_CRIME: "{who} commits a crime",
}


def ability_text(check: Check) -> str:
    """As a `new ability` line has it."""
    source = check.watcher.source
    name = source.base.names[0] if source.base.names else None
    return plain.worded(check.watcher.watch.ability.words, name)


def _happens(it: Occurrence, moves: bool, game: Game) -> str:
    def name(party: Entity | None) -> str:
        return wording.name(party, game) if party else "something"

    if it.steps:
        whose = f"{it.who.id}'s" if it.who else "the"
        return f"{whose} {it.steps[-1 if len(it.steps) == 2 else len(it.steps) // 2].value} begins"
    if it.designation:
        return f"{name(it.what) if it.what else 'it'} becomes {it.designation.value}"
    if it.to and (moves or not it.actions):
        if it.to is Zone.BATTLEFIELD:
            return f"{name(it.what)} enters"
        if (it.origin, it.to) == (Zone.BATTLEFIELD, Zone.GRAVEYARD):
            dies = it.what and "creature" in it.what.traits
            return f"{name(it.what)} {'dies' if dies else 'is put into a graveyard'}"
        goes = "is exiled" if it.to is Zone.EXILE else f"goes to the {it.to.value}"
        return f"{name(it.what)} {goes}"
    action = it.actions[0]
    verb = _VERBS.get(action, f"{{who}} does that ({action.name.lower().replace('_', ' ')})")
    if action is Action.DEAL_DAMAGE and it.who:
        combat = "combat " if Action.DEAL_COMBAT_DAMAGE in it.actions else ""
        verb = f"{{who}} deals {{amount}} {combat}damage to {{what}}"
    who = name(it.using or it.who or it.what)
    return verb.format(who=who, what=name(it.what), amount=it.amount, counter=it.counter)


def _event(check: Check, game: Game) -> str:
    moves = isinstance(check.watcher.watch.kind, Moves)
    told = list(dict.fromkeys(_happens(it, moves, game) for it in check.parts[:_MOST_NAMED]))
    more = ["more"] if len(check.parts) > _MOST_NAMED else []
    return wording.listed((*told, *more))


def _rule(check: Check) -> Reason:
    watcher = check.watcher
    if watcher.delayed:
        reflexive = watcher.delayed.trigger.reflexive
        return Reason.REFLEXIVE_TRIGGER if reflexive else Reason.LATER_TRIGGER
    match watcher.watch.kind:
        case Moves(to=Zone.BATTLEFIELD):
            return Reason.ENTERS_TRIGGER
        case Moves(origin=Zone.BATTLEFIELD):
            return Reason.LEAVES_TRIGGER
        case Begins():
            return Reason.STEP_TRIGGER
        case Holds():
            return Reason.STATE_TRIGGER
        case Chapter():
            return Reason.CHAPTER_TRIGGER
    return Reason.TRIGGERS


def _ids(check: Check) -> tuple[str, ...]:
    parties = (p for it in check.parts[:_MOST_NAMED] for p in (it.using or it.who, it.what) if p)
    return tuple(dict.fromkeys(it.id for it in (check.watcher.source, *parties)))


def _ability(check: Check, game: Game) -> str:
    ability, source = check.watcher.watch.ability, wording.name(check.watcher.source, game)
    if check.watcher.delayed:
        return f"the {'reflexive' if ability.is_reflexive else 'delayed'} ability of {source}"
    return f"{source}'s {ability.keyword or 'ability'}"


def triggered(checks: Iterable[Check], game: Game) -> Iterator[Step]:
    """For those that trigger, or may. What holds for each time that one does is said once."""
    said = set()
    for step in (step for check in checks for step in _steps(check, game)):
        if (key := (step.wording, step.objects[0])) not in said:
            said.add(key)
            yield step


def _steps(check: Check, game: Game) -> Iterator[Step]:
    watcher, ids, kind = check.watcher, _ids(check), check.watcher.watch.kind
    if isinstance(check.truth, Doubt):
        yield Step(
            Reason.UNREAD,
            check.truth,
            f"It isn't certain whether {_ability(check, game)} triggers.",
            ids,
        )
        return
    if by := check.by:

        def again() -> str:
            return f"{wording.name(by, game)} has {_ability(check, game)} trigger once more."

        yield Step(Reason.TRIGGERS_AGAIN, True, again, (*ids, by.id), exception=True)
        return

    def text() -> str:
        if check.parts:
            return f"{_event(check, game)}, so {_ability(check, game)} triggers."
        why = "that was done" if watcher.delayed else "its condition is true, even for a moment"
        return f"{_ability(check, game)} triggers, since {why}."

    yield Step(_rule(check), True, text, ids, exception=True)
    trigger = watcher.watch.ability.trigger
    if len(check.parts) > 1:
        once = f"{watcher.source.label} takes those together, and triggers once for them all."
        yield Step(Reason.ONCE_PER_EVENT, None, once, ids, exception=True)
    if trigger and trigger.has_condition:
        yield Step(
            Reason.INTERVENING_IF,
            True,
            f"The “if” of {watcher.source.label} is true just then.",
            ids,
        )
    gone = game.find(watcher.source.ref) is None
    if gone and seeing.looks_back(kind) and not watcher.delayed:
        back = f"The game looks back to just before, when {watcher.source.label} had that ability."
        yield Step(Reason.LOOKS_BACK, None, back, ids[:1], exception=True)
    owner = watcher.source.obj.owner
    if owner and check.controller != owner and not watcher.delayed:
        whose = f"{check.controller} controls the trigger, having controlled its source just then."
        yield Step(Reason.TRIGGER_CONTROLLER, None, whose, ids[:1], exception=True)


def missed(check: Check, game: Game) -> Step:
    """For one that nearly triggers."""
    watcher, reason, kind = check.watcher, check.reason, check.watcher.watch.kind

    def text() -> str:
        ability = _ability(check, game)
        start = f"{_event(check, game)}, but {ability}" if check.parts else ability
        return f"{start} doesn't trigger: {_why_not(check, game)}."

    if reason is Reason.TRIGGER_LOST and seeing.looks_back(kind):
        reason = Reason.LOOKS_BACK
    elif reason is Reason.NOT_ITS_EVENT and isinstance(kind, Moves) and _is_not_dying(check):
        reason = Reason.DIES
    ids = (*_ids(check), *([check.by.id] if check.by else ()))
    own = any(it.what and it.what.id == watcher.source.id for it in check.parts)
    notable = reason not in (Reason.NOT_ITS_EVENT, Reason.STATE_TRIGGER) or own
    return Step(reason, None, text, ids, exception=notable)


def _is_not_dying(check: Check) -> bool:
    kind = check.watcher.watch.kind
    dies = isinstance(kind, Moves) and (kind.origin, kind.to) == (Zone.BATTLEFIELD, Zone.GRAVEYARD)
    return dies and check.parts[0].to is not Zone.GRAVEYARD


def _why_not(check: Check, game: Game) -> str:
    watcher, kind = check.watcher, check.watcher.watch.kind
    match check.reason:
        case Reason.TRIGGER_LOST:
            when = "just before" if seeing.looks_back(kind) else "then"
            return f"{when}, {watcher.lost_to} had taken that ability away"
        case Reason.TRIGGER_STOPPED if check.by:
            return f"{wording.name(check.by, game)} stops it"
        case Reason.INTERVENING_IF:
            return "its “if” is false just then, and it is too late if that changes"
        case Reason.STATE_TRIGGER:
            return "its condition isn't true"
        case Reason.TRIGGER_LIMITED if isinstance(kind, Does) and kind.nth:
            return "it counts those of this turn, and this isn't the one"
        case Reason.TRIGGER_LIMITED:
            return "it is limited to another time"
    if _is_not_dying(check):
        return "to die is to go from the battlefield to a graveyard"
    return f"it asks for “{plain.trigger_condition(ability_text(check))}”"
