"""Whether some effect may replace, prevent or forbid an event that is about to happen.

Such effects aren't applied. Play stops at one, so that it never goes on to a wrong result.
"""

from collections.abc import Iterable

from rules.abilities.actions import Action
from rules.abilities.game_rules import Cant, Prevent, Replace
from rules.abilities.instructions import Do
from rules.abilities.terms import Unread
from rules.play import performing
from rules.play.outcome import not_yet, unplayed
from rules.play.playing import Play
from rules.play.proposals import Proposal
from rules.reasons import Reason
from rules.state import occurrences


def happen(play: Play, proposals: Iterable[Proposal]) -> list[Proposal]:
    """They happen at once. Gives those that did."""
    final = [each for each in proposals if play.by_hand or _is_free(play, each)]
    play.happen(event for each in final for event in performing.events(play, each))
    return final


def _is_free(play: Play, proposal: Proposal) -> bool:
    game, action, it = play.game, proposal.action, proposal.what
    play.sure(True if game.overall_doubt is None else game.overall_doubt)
    if it and action is Action.DESTROY and play.sure(it.has_keyword("indestructible")):
        text = f"{it.label} is indestructible, so it isn't destroyed."
        play.say(Reason.DESTROYED, text, it.id, deciding=True)
        return False
    if it and any(map(it.obj.count, ("shield", "stun", "finality"))):
        raise not_yet("shield, stun and finality counters")
    origin = it.obj.zone if it and proposal.to else None
    actions = (action, *((Action.DEAL_NONCOMBAT_DAMAGE,) if action is Action.DEAL_DAMAGE else ()))
    seen = occurrences.Occurrence(actions, proposal.who, it, origin, proposal.to)
    for rule, scope, *_ in game.in_force:
        if isinstance(rule, Unread):
            raise unplayed(scope.unread(rule.words).text)
        if (isinstance(rule, Do) and action is Action.DESTROY) or (
            isinstance(rule, Replace | Prevent | Cant)
            and occurrences.matches(rule.event, seen, scope) is not False
        ):
            raise unplayed(f"An effect of {scope.source.label} may bear on what happens next.")
    return True
