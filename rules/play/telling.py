"""The steps that say what a replacement, a prevention or a "can't" did to an event."""

from rules.abilities.actions import Action
from rules.abilities.game_rules import Prevent, Replace
from rules.abilities.instructions import Do
from rules.game.position import Zone
from rules.play.applicable import Modifier
from rules.play.playing import Play
from rules.play.proposals import Proposal
from rules.play.replacing import Rewrite
from rules.reasons import Reason
from rules.state import wording

_OF_PLAYERS = {
    Action.GAIN_LIFE: "gain {} life",
    Action.LOSE_LIFE: "lose {} life",
    Action.PAY_LIFE: "pay {} life",
    Action.LOSE: "lose the game",
    Action.WIN: "win the game",
}
_COUNTED = {Action.DRAW: "card", Action.MILL: "card", Action.CREATE: "token"}
_OF_OBJECTS = {Action.DESTROY: "be destroyed", Action.TAP: "become tapped", Action.UNTAP: "untap"}


def _going(proposal: Proposal) -> str:
    if proposal.to is Zone.BATTLEFIELD:
        return "enter the battlefield"
    owned = proposal.to in (Zone.HAND, Zone.GRAVEYARD, Zone.LIBRARY)
    return f"go to its owner's {proposal.to}" if owned else f"go to {proposal.to}"


def would(play: Play, proposal: Proposal) -> str:
    action, what, who, amount = proposal.action, proposal.what, proposal.who, proposal.amount
    name, verb = wording.name(what, play.game) if what else "", action.name.lower()
    if action is Action.DEAL_DAMAGE:
        return f"{wording.name(proposal.doer, play.game)} would deal {amount} damage to {name}"
    if proposal.counter:
        verb = "get" if action is Action.PUT_COUNTERS else "lose"
        return f"{name} would {verb} {wording.counted(amount, f'{proposal.counter} counter')}"
    if what and action in _OF_OBJECTS and proposal.to in (None, Zone.GRAVEYARD):
        return f"{name} would {_OF_OBJECTS[action]}"
    if action is Action.SACRIFICE and proposal.to is Zone.GRAVEYARD:
        return f"{name} would be sacrificed"
    if proposal.to:
        return f"{name or 'the token'} would {_going(proposal)}"
    doing = _OF_PLAYERS.get(action, verb.replace("_", " ")).format(amount)
    if action in _COUNTED:
        doing = f"{verb} {wording.counted(amount, _COUNTED[action])}"
    return f"{who.id if who else name} would {doing}"


def parties(proposal: Proposal) -> tuple[str, ...]:
    return tuple(each.id for each in (proposal.what, proposal.who) if each)


def say(play: Play, reason: Reason, proposal: Proposal, then: str, *ids: str) -> None:
    """Once, though state-based actions may propose the same thing at every check."""
    text = f"{would(play, proposal)}{then}."
    repeats = proposal.cause.kind == "rule" and reason in (Reason.CANT, Reason.INDESTRUCTIBLE)
    if not repeats or not any(step.wording == text for step in play.steps):
        play.say(reason, text, *dict.fromkeys((*parties(proposal), *ids)), deciding=True)


def rewritten(play: Play, modifier: Modifier, was: Proposal, now: Rewrite, own: bool) -> None:
    """`own`: it is a self-replacement effect."""
    reason, then = (_prevented if isinstance(modifier.rule, Prevent) else _replaced)(
        play, modifier, was, now
    )
    reason = modifier.reason or (Reason.SELF_REPLACEMENT if own else reason)
    say(play, reason, was, f", but {then}", modifier.source.id)


def _prevented(_: Play, modifier: Modifier, was: Proposal, now: Rewrite) -> tuple[Reason, str]:
    rule, name = modifier.rule, modifier.name
    assert isinstance(rule, Prevent)
    words = f"{name} prevents {'it' if now.amount == was.amount else f'{now.amount} of it'}"
    if modifier.left is not None:
        left = modifier.left - now.amount
        shield = f"leaves {left} of its shield" if left else "uses up its shield"
        return Reason.PREVENTION_SHIELD, f"{words}, which {shield}"
    if rule.shield:
        return Reason.NEXT_DAMAGE, f"{words}, and is then used up"
    return Reason.PREVENTED if rule.amount is None else Reason.PARTLY_PREVENTED, words


def _replaced(play: Play, modifier: Modifier, was: Proposal, now: Rewrite) -> tuple[Reason, str]:
    rule, name = modifier.rule, modifier.name
    assert isinstance(rule, Replace)
    new = now.proposals[0] if now.proposals else None
    match rule.steps[:1], new:
        case (Do(Action.REGENERATE),), None:
            text = "it regenerates: it is tapped, loses its damage and leaves combat instead"
            return Reason.REGENERATED, text
        case (), _:
            return Reason.SKIPPED, f"{name} replaces that with nothing"
        case _, None:
            return Reason.REPLACED, f"{name} replaces that, so it never happens"
    assert new
    if new.to != was.to or new.depth != was.depth:
        return Reason.REPLACED, f"{name} has it {_going(new)} instead"
    if new.what and was.what and new.what.id != was.what.id:
        to = wording.name(new.what, play.game)
        return Reason.REDIRECTED, f"{name} has {new.amount} of it dealt to {to} instead"
    if new.action is not was.action:
        return Reason.REPLACED, f"{name} has them {_OF_PLAYERS[new.action].format(new.amount)}"
    if new.amount == was.amount:
        return Reason.REPLACED, f"{name} adds to that"
    return Reason.REPLACED, f"{name} makes it {new.amount} instead"
