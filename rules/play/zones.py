"""Performing the actions that move or make an object."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.abilities.actions import Action
from rules.abilities.terms import Aspect
from rules.game import events as e
from rules.game import libraries
from rules.game.position import Depth, GameObject, Kind, Zone
from rules.play.outcome import unplayed
from rules.play.playing import Play
from rules.play.proposals import Proposal
from rules.reasons import Reason
from rules.state import wording
from rules.state.entity import Entity

MOST_AT_ONCE = 250  # cards taken from a library, or tokens made
# The record's word, the rule, and what is said of the object.
_NAMED = {
    Action.DESTROY: ("destroy", Reason.DESTROYED, "is destroyed"),
    Action.DISCARD: ("discard", Reason.DISCARDED, "is discarded"),
    Action.SACRIFICE: ("sacrifice", Reason.SACRIFICED, "is sacrificed"),
    Action.MILL: ("mill", Reason.MILLED, "is milled"),
    Action.COUNTER: (None, Reason.COUNTERED, "is countered"),
    Action.RESOLVE: (None, Reason.LEAVES_THE_STACK, "has finished resolving"),
}


def departure(obj: GameObject, to: Zone, cause: e.Cause, action: str | None = None) -> e.Event:
    """An ability that leaves the stack goes nowhere (CR 608.2n, 701.6a)."""
    if obj.kind is Kind.ABILITY:
        return e.Cease(obj.id, cause=cause)
    return e.ChangeZone(obj.id, to, action, cause=cause)


def is_permanent(play: Play, it: Entity) -> bool:
    """Whether it could be on the battlefield (CR 110.4, 304.4, 307.4)."""
    if it.obj.kind is Kind.ABILITY or not it.traits:
        return False
    return not any(play.sure(it.has(word, Aspect.TYPE)) for word in ("instant", "sorcery"))


def _where(to: Zone, depth: Depth | None) -> str:
    if to is Zone.LIBRARY and depth:
        nth = f", {depth.number} cards from it" if (depth.number or 1) > 1 else ""
        return f"to the {depth.end} of its owner's library{nth}"
    owned = to in (Zone.HAND, Zone.GRAVEYARD, Zone.LIBRARY)
    return f"to its owner's {to}" if owned else f"to {to}"


def move(play: Play, proposal: Proposal) -> Iterator[e.Event]:
    """To any zone but the battlefield."""
    it, to, cause, game = proposal.it, proposal.to, proposal.cause, play.game
    assert to
    if it.obj.zone is None:
        raise unplayed(f"The record doesn't say which zone {it.label} is in.")
    plain = (None, Reason.EXILED if to is Zone.EXILE else Reason.INSTRUCTION, "")
    word, reason, verb = _NAMED.get(proposal.action, plain)
    ability = it.obj.kind is Kind.ABILITY
    goes = "leaves the stack" if ability else f"goes {_where(to, proposal.depth)}"
    if verb or cause.kind != "rule":  # the rule that moves it has a step of its own
        said = f"{verb}, and {goes}" if verb else goes
        play.say(reason, lambda: f"{wording.name(it, game)} {said}.", it.id)
    if proposal.action is Action.COUNTER:
        yield e.Counter(it.id, cause=cause)
    if ability:
        yield e.Cease(it.id, cause=cause)
    else:
        link = proposal.exiled_with if to is Zone.EXILE else None
        depth = proposal.depth if to is Zone.LIBRARY else None
        yield e.ChangeZone(it.id, to, word, exiled_with=link, depth=depth, cause=cause)


def unseen(play: Play, player: str, depth: int) -> e.Create:
    """A card of a library that the record hasn't shown."""
    where = Depth("top", depth)
    return e.Create(play.new_id(), Kind.CARD, None, player, Zone.LIBRARY, hidden=True, depth=where)


def card_at(play: Play, player: str, depth: int) -> str | None:
    """Counted from the top, from 1. None: it is a card that the record hasn't shown."""
    if found := libraries.card_at(play.position, player, depth):
        return found
    if libraries.may_be_known(play.position, player, depth):
        raise unplayed(f"The record doesn't show the order of {player}'s library.")
    return None


def draw(play: Play, proposal: Proposal) -> Iterator[e.Event]:
    """CR 121.1."""
    player = proposal.doer.id
    if libraries.size(play.position, player) == 0:
        text = f"{player} has no card to draw."
        play.say(Reason.NOTHING_TO_DRAW, text, player, deciding=True)
        yield e.FailToDraw(player)
        return
    id_ = card_at(play, player, 1)
    name = play.position.objects[id_].name if id_ else None
    if id_ is None:
        card = unseen(play, player, 1)
        id_ = card.id
        yield card
    play.say(Reason.DRAWN, f"{player} draws {name or 'a card'}.", player, id_)
    yield e.ChangeZone(id_, Zone.HAND, "draw", cause=proposal.cause)


def shuffle(play: Play, proposal: Proposal) -> Iterator[e.Event]:
    player = proposal.doer.id
    play.say(Reason.SHUFFLED, f"{player} shuffles their library.", player)
    yield e.Shuffle(player, cause=proposal.cause)


def tokens(play: Play, proposal: Proposal) -> list[e.Create]:
    """CR 111.2."""
    token, player, count = proposal.token, proposal.doer.id, proposal.amount
    assert token
    if count > MOST_AT_ONCE:
        raise unplayed(f"{count} tokens are too many for the engine to follow.")
    made = [
        replace(token, id=play.new_id(), owner=player, cause=proposal.cause) for _ in range(count)
    ]
    noun = wording.token_noun(token.name or "")
    text = f"{player} creates {wording.counted(count, noun)}."
    play.say(Reason.TOKEN_CREATED, text, player, *(each.id for each in made))
    return made
