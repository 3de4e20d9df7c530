"""The keyword actions that stand for other instructions (CR 701)."""

from collections.abc import Callable

from rules.abilities import instructions as i
from rules.abilities.actions import Action
from rules.abilities.terms import (
    CREATURE,
    PERMANENT,
    Aspect,
    Compare,
    Count,
    Counters,
    Designated,
    InZone,
    Measure,
    Not,
    Referent,
    Related,
    Relation,
    Sort,
    Stat,
    These,
    ThisWay,
    Trait,
    every,
    exists,
    some,
)
from rules.game.position import Zone
from rules.play import affecting
from rules.play.proposals import Proposal
from rules.play.selecting import Following
from rules.state import matching, tokens

_PLUS = ("+1/+1",)
_LAND = Trait(Aspect.TYPE, "land")
_THEIRS = every(PERMANENT, Related(Relation.CONTROLLER, Referent.ACTOR))
_THEIR_CREATURE = every(_THEIRS, CREATURE)
_A_CARD_IN_HAND = i.Some(every(InZone(Zone.HAND), Related(Relation.OWNER, Referent.ACTOR)))
_IN_THEIR_GRAVEYARD = every(InZone(Zone.GRAVEYARD), Related(Relation.OWNER, Referent.ACTOR))
_YOU = Referent.ACTOR


def _bolster(step: i.Do) -> i.Steps:
    least = Stat(Measure.TOUGHNESS, _THEIR_CREATURE, least=True)
    weakest = every(_THEIR_CREATURE, Compare(Stat(Measure.TOUGHNESS), "=", least))
    return (i.PutCounters(_PLUS, step.amount, i.Some(weakest), _YOU),)


def _amass(step: i.Do) -> i.Steps:
    army = every(_THEIR_CREATURE, Trait(Aspect.SUBTYPE, "Army"))
    return (
        i.If(Not(exists(army)), (i.Create(tokens.stood_for(step), 1, _YOU),)),
        i.Do(Action.CHOOSE, _YOU, i.Some(army)),
        i.PutCounters(_PLUS, step.amount, Referent.CHOSEN, _YOU),
    )


def _forage(_: i.Do) -> i.Steps:
    food = i.Do(Action.SACRIFICE, _YOU, i.Some(every(PERMANENT, Trait(Aspect.SUBTYPE, "Food"))))
    exile = i.Move(i.Some(_IN_THEIR_GRAVEYARD, 3, 3), Zone.EXILE, _YOU)
    return (i.Either(_YOU, ((exile,), (food,))),)


def _manifest(step: i.Do) -> i.Steps:
    """That it is face down follows from the text that put it there."""
    return (i.Move(step.what, Zone.BATTLEFIELD, _YOU),) if step.what else ()


def _with_counters(token: i.Token, step: i.Do) -> i.Create:
    counters = (i.PutCounters(_PLUS, step.amount, Referent.SELF),)
    return i.Create(token, 1, _YOU, i.Arrival(counters=counters))


# What a player does, who is then Referent.ACTOR.
OF_A_PLAYER: dict[Action, Callable[[i.Do], i.Steps]] = {
    Action.INVESTIGATE: lambda step: (i.Create(i.Token(name="Clue"), step.amount, _YOU),),
    Action.INCUBATE: lambda step: (_with_counters(i.Token(name="Incubator"), step),),
    Action.MANIFEST: _manifest,
    Action.CLOAK: _manifest,
    Action.MANIFEST_DREAD: lambda step: (
        i.Do(Action.LOOK, _YOU, i.Top(2, _YOU)),
        i.Move(i.Some(ThisWay(Action.LOOK)), Zone.BATTLEFIELD, _YOU),
        i.Move(Referent.THE_REST, Zone.GRAVEYARD, _YOU),
    ),
    Action.BOLSTER: _bolster,
    Action.AMASS: _amass,
    Action.FORAGE: _forage,
    Action.POPULATE: lambda step: (
        i.Create(i.TokenCopy(i.Some(every(_THEIR_CREATURE, Sort.TOKEN))), 1, _YOU),
    ),
    Action.BLIGHT: lambda step: (
        i.PutCounters(("-1/-1",), step.amount, i.Some(_THEIR_CREATURE), _YOU),
    ),
    Action.COLLECT_EVIDENCE: lambda step: (
        i.Move(
            i.Some(_IN_THEIR_GRAVEYARD, 1, None, total=(Measure.MANA_VALUE, step.amount)),
            Zone.EXILE,
            _YOU,
        ),
    ),
    Action.LEARN: lambda step: (
        i.May(_YOU, (i.Do(Action.DISCARD, _YOU, _A_CARD_IN_HAND), i.Do(Action.DRAW, _YOU))),
    ),
    Action.ADAPT: lambda step: (
        i.If(
            Compare(Counters(_PLUS[0], Referent.SELF), "=", 0),
            (i.PutCounters(_PLUS, step.amount, Referent.SELF, _YOU),),
        ),
    ),
}


def _explore(_: i.Do, it: These) -> i.Steps:
    card = ThisWay(Action.REVEAL)
    bury = i.May(_YOU, (i.Move(card, Zone.GRAVEYARD, _YOU),))
    return (
        i.Do(Action.REVEAL, _YOU, i.Top(1, _YOU)),
        i.If(
            exists(every(card, _LAND)),
            (i.Move(card, Zone.HAND, _YOU),),
            (i.PutCounters(_PLUS, 1, every(it, PERMANENT), _YOU), bury),
        ),
    )


def _connive(step: i.Do, it: These) -> i.Steps:
    discarded = _A_CARD_IN_HAND.but(least=step.amount, most=step.amount)
    nonlands = Count(every(ThisWay(Action.DISCARD), Not(_LAND)))
    return (
        i.Do(Action.DRAW, _YOU, amount=step.amount),
        i.Do(Action.DISCARD, _YOU, discarded),
        i.PutCounters(_PLUS, nonlands, every(it, PERMANENT), _YOU),
    )


def _endure(step: i.Do, it: These) -> i.Steps:
    counters = i.PutCounters(_PLUS, step.amount, every(it, PERMANENT), _YOU)
    return (i.Unless(_YOU, (counters,), (i.Create(tokens.stood_for(step), 1, _YOU),)),)


# What a permanent does. Its controller is then Referent.ACTOR.
OF_A_PERMANENT: dict[Action, Callable[[i.Do, These], i.Steps]] = {
    Action.EXPLORE: _explore,
    Action.CONNIVE: _connive,
    Action.ENDURE: _endure,
}


def proliferate(step: i.Do, now: Following) -> bool:
    """CR 701.34a."""
    for who in now.players(step.who):
        anyone = some(PERMANENT, Sort.PLAYER)
        marked = [it for it in now.present(anyone) if affecting.counters_on(it, now)]
        putting = Proposal(Action.PUT_COUNTERS, None, who, now.cause)
        now.happen(
            Action.PUT_COUNTERS,
            [
                putting._replace(what=it, counter=kind)
                for it in now.pick(i.Some(anyone, 0, None), marked, who)
                for kind in affecting.counters_on(it, now)
            ],
        )
    return True


def monstrosity(step: i.Do, now: Following) -> bool:
    """CR 701.37a. That it is then monstrous follows from the resolution."""
    was = now.begun
    if now.play.sure(matching.fits(Designated("monstrosity", _PLUS[0]), was.source, was)):
        return False
    return affecting.put_counters(
        i.PutCounters(_PLUS, step.amount, every(Referent.SELF, PERMANENT)), now
    )
