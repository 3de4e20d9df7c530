"""Playing a land (CR 305)."""

from rules.abilities.game_rules import Allow, Allowance
from rules.game import log
from rules.game.events import PlayLand
from rules.play.announcing.attempt import Attempt, origin
from rules.reasons import Reason
from rules.ruling import Step
from rules.state import matching, timing, wording
from rules.text.casting_signals import Might
from rules.truth import Truth, any_of, both


def played(attempt: Attempt) -> int:
    """Only the active player can have played one this turn (CR 305.3)."""
    position = attempt.game.position
    if position.turn.player not in (attempt.player.id, None):
        return 0
    return sum(isinstance(e.event, PlayLand) for e in log.since(position, position.turn.began))


def land_plays(attempt: Attempt) -> tuple[Step, int | None]:
    """With how many are left this turn, if that is a sure number."""
    player, position, ids = attempt.player.id, attempt.game.position, attempt.ids
    if timing.is_turn_of(player, position) is False:
        text = f"It isn't {player}'s turn, and no effect lets a land be played on another's."
        return Step(Reason.LAND_ON_OWN_TURN, False, text, ids), 0
    used, most, sources = played(attempt), 1, []
    unsure: list[Truth] = [attempt.unread(Might.PERMIT)]
    for effect in attempt.effects:
        rule = effect.rule
        if not isinstance(rule, Allow) or rule.allowance is not Allowance.LAND_PLAYS:
            continue
        applies = both(effect.certain, matching.fits(rule.who, attempt.player, effect.scope))
        if applies is True and rule.amount is None:
            text = f"{origin(effect)} lets {player} play any number of lands."
            return Step(Reason.LAND_PLAYS, True, text, ids, exception=bool(used)), None
        more = attempt.number(rule.amount or 0, effect.scope)
        if applies is True and isinstance(more, int):
            most += more
            sources.append(origin(effect))
        else:
            unsure.append(both(applies, True if isinstance(more, int) else more.doubt))
    further = any_of(unsure)
    helped = f"With {wording.listed(sources)}, " if sources else ""
    text = (
        f"{helped}{player} may play {wording.counted(most, 'land')} this turn,"
        f" and has played {wording.counted(used, 'land')}."
    )
    step = Step(Reason.LAND_PLAYS, used < most or further, text, ids, exception=bool(used))
    return step, max(most - used, 0) if further is False else None
