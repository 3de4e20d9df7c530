"""The events of something that a judge says was done, whether or not it was legal."""

from collections.abc import Iterator

from rules.abilities.ability import Stackable
from rules.abilities.actions import Action
from rules.abilities.instructions import FREE, Do
from rules.abilities.terms import Referent
from rules.game import events as e
from rules.game.applying import apply
from rules.game.position import Zone
from rules.play import interference, state_based, zones
from rules.play.outcome import Outcome
from rules.play.playing import Play
from rules.play.proposals import Proposal
from rules.ruling import fold
from rules.state.countering import counterable
from rules.state.entity import Entity
from rules.state.game import Game

_PAID_WITH_ITSELF = {Action.SACRIFICE: Zone.BATTLEFIELD, Action.DISCARD: Zone.HAND}


def _proposed(game: Game, proposal: Proposal) -> Outcome:
    return Play.of(game).run(lambda play: interference.happen(play, [proposal]))


def moving(game: Game, id_: str, to: Zone, cause: e.Cause) -> tuple[e.Event, ...]:
    """It enters as effects make it (CR 614.12), as far as that takes no decision."""
    it = game.entities[id_]
    if to is Zone.BATTLEFIELD:
        owner = game.entities.get(it.obj.owner or "")
        entered = _proposed(game, Proposal(Action.MOVE, it, owner, cause, to=to))
        if entered.stop is None:
            return entered.events
    return leaving(game, id_, to, cause)


def leaving(
    game: Game, id_: str, to: Zone, cause: e.Cause, action: str | None = None
) -> tuple[e.Event, ...]:
    """It goes just there and, unless it is a card, ceases to exist."""
    event = zones.departure(game.position.objects[id_], to, cause, action)
    return (event, *state_based.ceasing(apply(game.position, event)))


def countering(game: Game, id_: str, cause: e.Cause) -> tuple[e.Event, ...]:
    """Nothing, if it surely can't be countered."""
    if fold(counterable(game.entities[id_], None, game)) is False:
        return ()
    proposal = Proposal(Action.COUNTER, game.entities[id_], cause=cause, to=Zone.GRAVEYARD)
    tried = _proposed(game, proposal)
    if tried.stop is None:
        return tried.events
    return (e.Counter(id_, cause=cause), *leaving(game, id_, Zone.GRAVEYARD, cause))


def paying(game: Game, source: Entity, ability: Stackable, id_: str) -> Iterator[e.Event]:
    """The costs of an activated ability that leave nothing to choose (CR 602.2b)."""
    cost, obj, paid = ability.cost or FREE, source.obj, e.Cause("cost", id_)
    if obj.zone is Zone.BATTLEFIELD:
        if cost.symbol is (Action.UNTAP if obj.tapped else Action.TAP):
            yield (e.Untap if obj.tapped else e.Tap)(obj.id, cause=paid)
        if isinstance(cost.loyalty, int) and (by := max(cost.loyalty, -obj.count("loyalty"))):
            yield e.ChangeCounters(obj.id, "loyalty", by, cause=paid)  # CR 606.4
    for action, zone in _PAID_WITH_ITSELF.items():
        if Do(action, what=Referent.SELF) in cost.steps and obj.zone is zone:
            yield from leaving(game, obj.id, Zone.GRAVEYARD, paid, action.name.lower())


def attacking(it: Entity, whom: str) -> Iterator[e.Event]:
    """CR 508.1f, 702.20b."""
    yield e.Attack(it.id, whom)
    if not it.obj.tapped and it.has_keyword("vigilance") is not True:
        yield e.Tap(it.id, cause=e.Cause("rule", "declare-attackers"))
