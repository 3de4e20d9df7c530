"""Playing a land (CR 305)."""

from collections.abc import Iterator

from rules.abilities.game_rules import Allow, Allowance
from rules.game import log
from rules.game.events import PlayLand
from rules.play.announcing.attempt import Attempt, origin
from rules.reasons import Reason
from rules.ruling import Step
from rules.state import matching, timing, wording
from rules.text.casting_signals import Might
from rules.truth import Doubt, Truth, any_of, both


def played(attempt: Attempt) -> int:
    """Only the active player can have played one this turn (CR 305.3)."""
    position = attempt.game.position
    if position.turn.player not in (attempt.player.id, None):
        return 0
    return sum(isinstance(e.event, PlayLand) for e in log.since(position, position.turn.began))


def land_plays(attempt: Attempt) -> Iterator[Step]:
    player, position, ids = attempt.player.id, attempt.game.position, attempt.ids
    if timing.is_turn_of(player, position) is False:
        text = f"It isn't {player}'s turn, and no effect lets a land be played on another's."
        yield Step(Reason.LAND_ON_OWN_TURN, False, text, ids)
        return
    used, most, sources = played(attempt), 1, []
    unsure: list[Truth] = [attempt.unread(Might.PERMIT)]
    for effect in attempt.effects:
        rule = effect.rule
        if not isinstance(rule, Allow) or rule.allowance is not Allowance.LAND_PLAYS:
            continue
        applies = both(effect.certain, matching.fits(rule.who, attempt.player, effect.scope))
        more = used if rule.amount is None else attempt.number(rule.amount, effect.scope)
        if applies is True and isinstance(more, int):
            most += more
            sources.append(origin(effect))
        else:
            unsure.append(both(applies, True if isinstance(more, int) else more.doubt))
    able = used < most or any_of(unsure)
    allowed = "may play another" if able is True else f"may play only {most}"
    allowed = "may have another play" if isinstance(able, Doubt) else allowed
    text = f"{player} has played {wording.counted(used, 'land')} this turn"
    text += f", and {allowed}" if used else ""
    text += f" (with {wording.listed(sources)})." if sources and used else "."
    yield Step(Reason.LAND_PLAYS, able, text, ids, exception=bool(used))
