"""What was exiled "until" its source leaves comes back as soon as that does (CR 610.3)."""

from rules.abilities.actions import Action
from rules.abilities.instructions import Move
from rules.game import events as e
from rules.game import log
from rules.game.position import GameObject, Kind, Position, Ref, Zone
from rules.play import interference
from rules.play.outcome import not_yet
from rules.play.playing import Play
from rules.play.proposals import Proposal
from rules.reasons import Reason
from rules.state import makers


def bring_back(play: Play) -> bool:
    position = play.position
    entries = log.since(
        position, log.unwatched(position) if play.returned is None else play.returned
    )
    play.returned = position.time
    owed = [
        (card, entry.before.objects[entry.event.id])
        for entry in entries
        if isinstance(entry.event, e.ChangeZone)
        and entry.before.objects[entry.event.id].zone is Zone.BATTLEFIELD
        and _can_hold(entry.before.objects[entry.event.id], play)
        for card in _held_by(entry.before.objects[entry.event.id], entry.before, play)
    ]
    proposals = []
    for card, source in owed:
        it, zone = play.game.entities[card.id], card.came_from or Zone.BATTLEFIELD
        if "Aura" in it.traits or zone not in (Zone.BATTLEFIELD, Zone.HAND, Zone.GRAVEYARD):
            raise not_yet(f"how {it.label} returns")
        text = f"{source.name} has left, so {it.label} returns at once."
        play.say(Reason.RETURNS, text, it.id, source.id, deciding=True)
        owner, cause = play.game.entities.get(card.owner or ""), e.Cause("object", source.id)
        proposals.append(Proposal(Action.MOVE, it, owner, cause, to=zone))
    return bool(proposals and interference.happen(play, proposals))


def _can_hold(maker: GameObject, play: Play) -> bool:
    return any(each.until for each in makers.find(makers.abilities(maker, play.cards), Move))


def _held_by(source: GameObject, then: Position, play: Play) -> list[GameObject]:
    def source_of(card: GameObject) -> Ref | None:
        return card.cause.source.ref if card.cause and card.cause.source else None

    return [
        card
        for card in then.in_order()
        if card.zone is Zone.EXILE
        and card.kind is Kind.CARD
        and (card.exiled_with == source.id or source_of(card) == source.ref)
        and play.position.find(card.ref)
        and _can_hold(card.cause or source, play)
    ]
