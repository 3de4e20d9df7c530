"""Performing the actions that change a permanent or a player."""

from collections.abc import Iterator

from rules.abilities.actions import Action
from rules.game import events as e
from rules.game.position import STARTING_LIFE
from rules.play.playing import Play
from rules.play.proposals import Proposal
from rules.reasons import Reason
from rules.state import wording
from rules.state.entity import Entity

_LIFE = {
    Action.GAIN_LIFE: ("gains", Reason.LIFE_CHANGED),
    Action.LOSE_LIFE: ("loses", Reason.LIFE_CHANGED),
    Action.PAY_LIFE: ("pays", Reason.LIFE_PAID),
}


def _tell(play: Play, reason: Reason, it: Entity, words: str, *others: str) -> None:
    game = play.game
    play.say(reason, lambda: f"{wording.name(it, game)} {words}.", it.id, *others)


def tap(play: Play, proposal: Proposal) -> Iterator[e.Event]:
    """CR 701.26: only what is untapped can be tapped, and the other way round."""
    it, tapping = proposal.it, proposal.action is Action.TAP
    if it.obj.tapped != tapping:
        _tell(play, Reason.TAPPED, it, "becomes tapped" if tapping else "untaps")
        yield (e.Tap if tapping else e.Untap)(it.id, cause=proposal.cause)


def transform(play: Play, proposal: Proposal) -> Iterator[e.Event]:
    _tell(play, Reason.TRANSFORMED, proposal.it, "transforms")
    yield e.Transform(proposal.it.id, cause=proposal.cause)


def attach(play: Play, proposal: Proposal) -> Iterator[e.Event]:
    it, host = proposal.it, proposal.host
    assert host
    _tell(play, Reason.ATTACHED, it, f"becomes attached to {host.label}", host.id)
    yield e.Attach(it.id, host.id, cause=proposal.cause)


def held(play: Play, it: Entity, kind: str) -> int:
    player = play.position.player(it.id)
    return player.poison if player and kind == "poison" else (player or it.obj).count(kind)


def counters(play: Play, proposal: Proposal) -> Iterator[e.Event]:
    it, kind = proposal.it, proposal.counter
    assert kind
    put = proposal.action is Action.PUT_COUNTERS
    by = proposal.amount if put else -min(proposal.amount, held(play, it, kind))
    if by:
        number = wording.counted(abs(by), f"{kind} counter")
        _tell(play, Reason.COUNTERS_CHANGED, it, f"{'gets' if put else 'loses'} {number}")
        if it.is_player and kind == "poison":
            yield e.ChangePoison(it.id, by, cause=proposal.cause)
        else:
            yield e.ChangeCounters(it.id, kind, by, cause=proposal.cause)


def life_total(play: Play, player: Entity) -> int:
    life = next(each.life for each in play.position.players if each.name == player.id)
    if life is None:
        text = f"{player.id}'s life total is taken to be {STARTING_LIFE}."
        play.say(Reason.STARTING_LIFE, text, player.id)
    return STARTING_LIFE if life is None else life


def life(play: Play, proposal: Proposal) -> Iterator[e.Event]:
    player, amount = proposal.doer, proposal.amount
    if amount:
        life_total(play, player)
        verb, reason = _LIFE[proposal.action]
        play.say(reason, f"{player.id} {verb} {amount} life.", player.id)
        by = amount if proposal.action is Action.GAIN_LIFE else -amount
        yield e.ChangeLife(player.id, by, cause=proposal.cause)


def lose(play: Play, proposal: Proposal) -> Iterator[e.Event]:
    player = proposal.doer.id
    if proposal.cause.kind != "rule":  # the rule has a step of its own
        play.say(Reason.EFFECT_LOSES, f"{player} loses the game.", player, deciding=True)
    yield e.Lose(player, cause=proposal.cause)


def win(play: Play, proposal: Proposal) -> Iterator[e.Event]:
    """CR 104.1: that ends the game, so the others have lost."""
    player = proposal.doer.id
    play.say(Reason.EFFECT_WINS, f"{player} wins the game.", player, deciding=True)
    yield from (e.Lose(it.id, cause=proposal.cause) for it in play.game.players if it.id != player)
