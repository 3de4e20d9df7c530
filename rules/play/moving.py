"""The instructions that move cards, or look through them."""

from collections.abc import Iterator

from rules.abilities import events as kinds
from rules.abilities import instructions as i
from rules.abilities.actions import Action
from rules.abilities.terms import (
    InZone,
    Referent,
    Related,
    Relation,
    Sort,
    conjuncts,
    every,
    places,
)
from rules.game import libraries
from rules.game.position import Depth, Kind, Zone
from rules.play import choosing, interference, library
from rules.play.outcome import not_yet, unplayed
from rules.play.proposals import Proposal
from rules.play.selecting import Following, these
from rules.reasons import Reason
from rules.ruling import fold
from rules.state import matching, wording
from rules.state.countering import counterable
from rules.state.entity import Entity

UNTIL_IT_LEAVES = kinds.Moves(Referent.SELF, Zone.BATTLEFIELD)


def move(step: i.Move, now: Following) -> bool:
    play, source = now.play, now.scope.source
    if step.until and step.until != UNTIL_IT_LEAVES:
        raise not_yet("a move that lasts until some event")
    here = play.game.find(source.ref)
    if step.until and not (here and here.place is Zone.BATTLEFIELD):  # CR 610.3a, b
        text = f"{source.label} has already left the battlefield, so nothing is moved."
        play.say(Reason.ALREADY_LEFT, text, source.id, deciding=True)
        return False
    found = {it: who for who in now.players(step.who) for it in now.present(step.what, who)}
    found = {
        it: who
        for it, who in found.items()
        if not it.is_player and (it.place is not step.to or step.to is Zone.LIBRARY)
    }
    if step.to is Zone.LIBRARY:
        return _to_the_library(step, found, now)
    if step.to is Zone.BATTLEFIELD:
        proposals = list(_entering(step, found, now))
    else:
        link = source.id if here and here.place is Zone.BATTLEFIELD else None
        plain = Proposal(Action.MOVE, cause=now.cause, to=step.to, exiled_with=link)
        proposals = [plain._replace(what=it, who=who) for it, who in found.items()]
    done = now.happen(Action.EXILE if step.to is Zone.EXILE else Action.MOVE, proposals)
    arrived = [it for it in map(now.latest, found) if it and it.place is step.to]
    if isinstance(step.what, i.Top):
        now.meant[Referent.THE_REST] = these(arrived)
    for put in step.arrival.counters if step.to is not Zone.BATTLEFIELD else ():
        counters = Proposal(Action.PUT_COUNTERS, None, now.you, now.cause, now.number(put.amount))
        interference.happen(
            play, [counters._replace(what=it, counter=put.kinds[0]) for it in arrived]
        )
    return done


def _entering(step: i.Move, found: dict[Entity, Entity], now: Following) -> Iterator[Proposal]:
    arrival = step.arrival
    for it, who in found.items():
        player: Entity | None = who  # CR 110.2a
        if arrival.controller:
            player = next(iter(now.known(arrival.controller, each=it)), None)
        if player:
            proposal = Proposal(Action.MOVE, it, player, now.cause, to=Zone.BATTLEFIELD)
            yield now.arriving(proposal, arrival)


def _to_the_library(step: i.Move, found: dict[Entity, Entity], now: Following) -> bool:
    spot, proposals = step.spot, []
    for owner in now.players(Sort.PLAYER):
        cards = [it for it in found if it.obj.owner == owner.id]
        chooser = found[cards[0]] if cards and cards[0].place is Zone.LIBRARY else owner
        end = "bottom" if spot is i.Spot.BOTTOM else "top"
        if cards and spot is i.Spot.TOP_OR_BOTTOM:
            end = choosing.word(now, "end of the library", ("top", "bottom"), found[cards[0]])
        depth: Depth | None = Depth(end, spot if isinstance(spot, int) else 1)
        if spot is i.Spot.SHUFFLED:
            depth = None
        elif step.random_order and len(cards) > 1:
            depth = Depth(end, None)
        elif not isinstance(step.what, i.Some):  # or else they go in the order chosen
            cards = arranged(cards, chooser, now)
        moving = Proposal(Action.MOVE, cause=now.cause, to=Zone.LIBRARY, depth=depth)
        in_turn = reversed(cards) if end == "top" else cards
        proposals += [moving._replace(what=it, who=found[it]) for it in in_turn]
    done = now.happen(Action.MOVE, proposals)
    if spot is i.Spot.SHUFFLED:  # CR 701.24c, d
        owners = {it.obj.owner for it in found} or {it.id for it in now.players(step.who)}
        _shuffle([it for it in now.players(Sort.PLAYER) if it.id in owners], now)
    return done


def arranged(cards: list[Entity], player: Entity, now: Following) -> list[Entity]:
    """CR 401.4: from the top down. The order of cards that are alike makes no difference."""
    if len({it.obj.name for it in cards if it.obj.kind is Kind.CARD}) <= 1:
        return cards
    text = f"In which order does {player.id} put them, from the top down ({now.actor.label})?"
    order = now.play.ask.order(player.id, text, Reason.LIBRARY_ORDER, [it.id for it in cards])
    return sorted(cards, key=lambda it: order.index(it.id))


def _shuffle(players: list[Entity], now: Following) -> bool:
    proposals = [Proposal(Action.SHUFFLE, who=each, cause=now.cause) for each in players]
    return bool(interference.happen(now.play, proposals))


def shuffle(step: i.Do, now: Following) -> bool:
    return _shuffle(now.players(step.who), now)


def destroy(step: i.Do, now: Following) -> bool:
    found = {it: who for who, it in now.each_with(step) if it.place is Zone.BATTLEFIELD}
    dying = Proposal(step.action, cause=now.cause, to=Zone.GRAVEYARD)
    return now.happen(step.action, [dying._replace(what=it, who=who) for it, who in found.items()])


def own(step: i.Do) -> i.Do:
    """CR 701.21a: a player can sacrifice only what they control."""
    if step.action is Action.SACRIFICE and isinstance(step.what, i.Some):
        yours = every(step.what.test, Related(Relation.CONTROLLER, Referent.ACTOR))
        return step.but(what=step.what.but(test=yours))
    return step


def give_up(step: i.Do, now: Following) -> bool:
    """CR 701.9a, 701.21a: a card of their own hand, or a permanent that they control."""
    zone = Zone.HAND if step.action is Action.DISCARD else Zone.BATTLEFIELD
    proposals = [
        Proposal(step.action, it, who, now.cause, to=Zone.GRAVEYARD)
        for who, it in now.each_with(own(step))
        if it.place is zone and it.controller == who.id
    ]
    if not proposals:
        text = f"There is nothing to {step.action.name.lower()} for {now.actor.label}."
        now.play.say(Reason.IMPOSSIBLE, text, now.actor.id)
    return now.happen(step.action, proposals)


def counter(step: i.Do, now: Following) -> bool:
    """CR 701.6a."""
    play, by, proposals = now.play, now.actor, []
    for who, it in now.each_with(step):
        if it.place is not Zone.STACK or it.id == by.id:
            continue
        if play.sure(fold(counterable(it, None if by.obj.kind is Kind.ABILITY else by, play.game))):
            proposals.append(Proposal(step.action, it, who, now.cause, to=Zone.GRAVEYARD))
        else:
            text = f"{it.label} can't be countered."
            play.say(Reason.CANT_BE_COUNTERED, text, it.id, deciding=True)
    return now.happen(step.action, proposals)


def draw(step: i.Do, now: Following) -> bool:
    play, before = now.play, now.play.position
    counts = [(who, now.number(step.amount, who)) for who in now.players(step.who)]
    total = sum(library.draw(play, who, count, now.cause) for who, count in counts)
    hands = (it for it in play.game.present if it.place is Zone.HAND)
    now.remember(Action.DRAW, (it for it in hands if not before.find(it.ref)), total)
    return bool(counts)


def mill(step: i.Do, now: Following) -> bool:
    """CR 701.17."""
    play, milled = now.play, []
    for who in now.players(step.who):
        count = interference.how_many(
            play, step.action, who, now.number(step.amount, who), now.cause
        )
        milled += [(who, it.id) for it in library.top(play, who, count)]
    cards = play.game.entities
    milling = Proposal(step.action, cause=now.cause, to=Zone.GRAVEYARD)
    done = now.happen(step.action, [milling._replace(what=cards[n], who=who) for who, n in milled])
    now.meant[Referent.THE_REST] = these(play.game.entities[id_] for _, id_ in milled)
    return done


def show(step: i.Do, now: Following) -> bool:
    """Revealing and looking move nothing (CR 701.20b, e)."""
    found = now.each_with(step)
    for who in dict.fromkeys(who for who, _ in found):
        cards = [it for each, it in found if each is who]
        verb = "reveals" if step.action is Action.REVEAL else "looks at"
        names = wording.listed(it.obj.name or "a hidden card" for it in cards)
        now.play.say(Reason.REVEALED, f"{who.id} {verb} {names}.", who.id, *(it.id for it in cards))
    now.remember(step.action, (it for _, it in found))
    if isinstance(step.what, i.Top) or not (
        isinstance(step.what, i.Some) or Referent.THE_REST in now.meant
    ):
        now.meant[Referent.THE_REST] = these(it for _, it in found)
    return bool(found) or not isinstance(step.what, i.Some)


def search(step: i.Search, now: Following) -> bool:
    """CR 701.23."""
    play, found = now.play, []
    for who in now.players(step.who):
        if not interference.happen(play, [Proposal(Action.SEARCH, who=who, cause=now.cause)]):
            continue
        play.say(Reason.SEARCHED, f"{who.id} searches ({now.actor.label}).", who.id)
        wanted = step.what.selections if isinstance(step.what, i.Several) else (step.what,)
        for each in wanted:
            found += _look_for(each if isinstance(each, i.Some) else None, step, who, now)
    now.remember(Action.SEARCH, found)
    now.meant[Referent.THE_REST] = these(found)
    return True


def _look_for(some: i.Some | None, step: i.Search, who: Entity, now: Following) -> list[Entity]:
    if some is None:
        return now.present(step.what, who)
    play, scope, test = now.play, now.scope, now.closed(some.test, who)
    shown = (it for it in play.game.present if not it.obj.hidden)
    cards = [it for it in shown if play.sure(matching.fits(test, it, scope))]
    if not cards and Zone.LIBRARY in places(test) and not libraries.all_shown(play.position):
        raise unplayed(scope.unrecorded("which cards the search can find").text)
    anything = all(
        part is Sort.CARD or isinstance(part, InZone | Related) for part in conjuncts(test)
    )
    return now.pick(some if anything else some.but(least=0), cards, who)  # CR 701.23b, d


def look_at_the_top(step: i.Do, now: Following) -> bool:
    """Scry and surveil (CR 701.22a, 701.25a)."""
    play, scry = now.play, step.action is Action.SCRY
    verb, where = ("scries", "on the bottom") if scry else ("surveils", "into their graveyard")
    for who in now.players(step.who):
        count = now.number(step.amount, who)
        looking = [Proposal(step.action, who=who, cause=now.cause, amount=count)] if count else []
        for done in interference.happen(play, looking):
            reason = Reason.SCRIED if scry else Reason.SURVEILLED
            play.say(reason, f"{who.id} {verb} {done.amount}.", who.id)
            if scry and not libraries.any_shown(play.position, who.id):
                continue  # the order of unseen cards makes no difference
            cards = {it.id: it for it in library.top(play, who, done.amount)}
            text = f"Which cards does {who.id} put {where}?"
            away = play.ask.pick(who.id, text, reason, list(cards), 0, len(cards))
            kept = [it for it in cards.values() if it.id not in away]
            order = arranged(kept, who, now)
            back = Proposal(Action.MOVE, None, who, now.cause, to=Zone.LIBRARY)
            off = back._replace(depth=Depth("bottom", 1))
            off = off if scry else back._replace(to=Zone.GRAVEYARD)
            proposals = [off._replace(what=cards[id_]) for id_ in away]
            if order != kept:
                proposals += [back._replace(what=it, depth=Depth("top", 1)) for it in order[::-1]]
            now.happen(step.action, proposals)
    return True
