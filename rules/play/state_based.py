"""Those state-based actions that follow at once from what a resolution does (CR 704.5d-i)."""

from collections.abc import Iterator
from itertools import islice

from rules.abilities.actions import Action
from rules.abilities.terms import Aspect
from rules.cards import CardSource
from rules.game import events as e
from rules.game.position import Kind, Position, Zone
from rules.play import interference
from rules.play.outcome import Outcome
from rules.play.playing import Play
from rules.play.proposals import Proposal
from rules.state.entity import Entity
from rules.state.game import Game


def ceasing(position: Position) -> Iterator[e.Event]:
    """CR 704.5d, e."""
    for obj in position.in_order():
        home = Zone.BATTLEFIELD if obj.kind is Kind.TOKEN else Zone.STACK
        if obj.kind in (Kind.TOKEN, Kind.COPY) and obj.zone not in (home, None):
            yield e.Cease(obj.id, cause=e.STATE_BASED)


def _has_nothing_left(it: Entity) -> bool:
    """CR 704.5f, i."""
    if it.has("planeswalker", Aspect.TYPE) is True and it.obj.last_damaged:
        return not it.obj.count("loyalty")  # undamaged, the record may only have left them out
    toughness = it.toughness if it.has("creature", Aspect.TYPE) is True else None
    return isinstance(toughness, int) and toughness <= 0


def _has_lethal_damage(it: Entity, game: Game) -> bool:
    """CR 704.5g, h."""
    toughness = it.toughness if it.has("creature", Aspect.TYPE) is True else None
    if not isinstance(toughness, int) or not it.obj.damage:
        return False
    lethal = toughness <= it.obj.damage or _met_deathtouch(it, game)
    return lethal and it.has_keyword("indestructible") is not True


def _met_deathtouch(it: Entity, game: Game) -> bool:
    """In the latest resolution, since which nothing can have gained or lost that keyword."""
    position = game.position
    latest = next(iter(position.resolutions), None)
    if latest is None or latest.time < position.turn.began:
        return False
    hits = islice(position.damage, len(position.damage) - len(latest.before.damage))
    sources = (game.last_known(hit.source) for hit in hits if hit.to == it.ref)
    return any(each and each.has_keyword("deathtouch") is True for each in sources)


def doomed(game: Game) -> list[Entity]:
    """The permanents that toughness, damage or loyalty surely condemns just now."""
    permanents = (it for it in game.present if it.place is Zone.BATTLEFIELD)
    return [it for it in permanents if _has_nothing_left(it) or _has_lethal_damage(it, game)]


def check(play: Play) -> bool:
    """One check, in which they all go at once (CR 704.3)."""
    before = play.position
    actions = (
        (it, Action.MOVE if _has_nothing_left(it) else Action.DESTROY) for it in doomed(play.game)
    )
    interference.happen(
        play,
        [Proposal(action, it, cause=e.STATE_BASED, to=Zone.GRAVEYARD) for it, action in actions],
    )
    play.happen(ceasing(play.position))
    return play.position is not before


def deaths(position: Position, cards: CardSource) -> Outcome:
    return Play(position, cards).run(check)
