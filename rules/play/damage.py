"""Damage that is dealt, and its results (CR 120.3, 120.4)."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rules.abilities.actions import Action
from rules.abilities.terms import Aspect
from rules.game import events as e
from rules.game import log
from rules.game.position import Logged, Ref, Zone
from rules.play import applicable
from rules.play.applicable import Watcher
from rules.play.outcome import unplayed
from rules.play.playing import Play
from rules.play.proposals import Proposal
from rules.reasons import Reason
from rules.state import wording
from rules.state.entity import Entity
from rules.state.scope import Scope

_WORN_DOWN = {"planeswalker": "loyalty", "battle": "defense"}  # CR 120.3c, h


def _is(play: Play, it: Entity, kind: str) -> bool:
    return it.place is Zone.BATTLEFIELD and play.sure(it.has(kind, Aspect.TYPE))


def can_be_dealt(play: Play, it: Entity) -> bool:
    """CR 120.1a."""
    return it.is_player or any(_is(play, it, kind) for kind in ("creature", *_WORN_DOWN))


def _withers(play: Play, source: Entity) -> bool:
    return any(play.sure(source.has_keyword(each)) for each in ("infect", "wither"))


def _controller(play: Play, source: Entity) -> Entity | None:
    """None if that player has left the game."""
    name = source.controller or source.obj.owner
    if name is None:
        raise unplayed(f"The record doesn't show who controls {source.label}.")
    return play.game.entities.get(name)


def events(play: Play, hit: Proposal) -> Iterator[e.Event]:
    """Its results are proposed apart from it."""
    source, it, amount, game = hit.doer, hit.it, hit.amount, play.game
    creature, how = _is(play, it, "creature"), ""
    if it.is_player:
        poisons = play.sure(source.has_keyword("infect"))
        reason = Reason.DAMAGE_AS_POISON if poisons else Reason.DAMAGE_TO_PLAYER
        how = ", as poison counters" * poisons
    elif creature and _withers(play, source):
        reason, how = Reason.DAMAGE_AS_COUNTERS, ", as -1/-1 counters"
    elif creature:
        reason = Reason.DAMAGE_MARKED
    else:
        battle = _is(play, it, "battle")
        reason = Reason.DAMAGE_TO_BATTLE if battle else Reason.DAMAGE_TO_PLANESWALKER
    play.say(
        reason,
        lambda: (
            f"{wording.name(source, game)} deals {amount} damage to {wording.name(it, game)}{how}."
        ),
        it.id,
        source.id,
    )
    yield e.DealDamage(source.id, it.id, amount, cause=hit.cause)
    if not it.is_player and reason is not Reason.DAMAGE_MARKED:
        yield e.RemoveDamage(it.id, amount)
    if creature and play.sure(source.has_keyword("deathtouch")):
        play.deathtouched |= {it.ref}


def results(play: Play, done: Sequence[Proposal], watchers: list[Watcher]) -> list[Proposal]:
    """CR 120.4c. A source with lifelink makes one gain, however many it damages (CR 702.15e)."""
    hits = [each for each in done if each.action is Action.DEAL_DAMAGE]
    found: list[Proposal] = []
    lost: Counter[str] = Counter()
    gains: dict[str, Proposal] = {}
    cause = hits[0].cause._replace(replacements=()) if hits else e.UNKNOWN
    for hit in hits:
        source, it, amount = hit.doer, hit.it, hit.amount
        found += _counters(play, hit._replace(cause=cause))
        if it.is_player and not play.sure(source.has_keyword("infect")):
            lost[it.id] += amount
        if play.sure(source.has_keyword("lifelink")) and (player := _controller(play, source)):
            if source.id not in gains:
                play.say(Reason.LIFELINK, f"{source.label} has lifelink.", source.id, player.id)
            total = amount + (gains[source.id].amount if source.id in gains else 0)
            gains[source.id] = Proposal(Action.GAIN_LIFE, None, player, cause, total)
    for name, amount in lost.items():
        player = play.game.entities[name]
        gained = sum(each.amount for each in gains.values() if each.doer.id == name)
        if amount := _floored(play, player, amount, gained, watchers):
            found.append(Proposal(Action.LOSE_LIFE, None, player, cause, amount))
    return [*found, *gains.values()]


def _counters(play: Play, hit: Proposal) -> Iterator[Proposal]:
    source, it = hit.doer, hit.it
    put = hit._replace(action=Action.PUT_COUNTERS)
    if it.is_player:
        poison = hit.amount * play.sure(source.has_keyword("infect")) + _toxic(play, hit)
        if poison:
            yield put._replace(who=_controller(play, source), amount=poison, counter="poison")
        return
    if _is(play, it, "creature") and _withers(play, source):
        yield put._replace(who=_controller(play, source), counter="-1/-1")
    for kind, counter in _WORN_DOWN.items():
        if _is(play, it, kind):
            if is_uncounted(play, it, counter):
                raise unplayed(f"The record doesn't show {it.label}'s {counter}.")
            yield hit._replace(action=Action.REMOVE_COUNTERS, who=None, counter=counter)


def _toxic(play: Play, hit: Proposal) -> int:
    """CR 120.3g."""
    source = hit.doer
    if hit.cause[:2] != e.COMBAT_DAMAGE[:2] or not play.sure(source.has_keyword("toxic")):
        return 0
    now = play.following(Scope.of(source, play.game), hit.cause)
    held = (each for each, held in source.keywords("toxic") if play.sure(held.certain))
    total = sum(now.number(each.number or 0) for each in held)
    play.say(Reason.TOXIC, f"{source.label} has toxic {total}.", source.id, hit.it.id)
    return total


def _floored(play: Play, player: Entity, loss: int, gain: int, watchers: list[Watcher]) -> int:
    floor = applicable.life_floor(play, watchers, player)
    life = next(each.life_total for each in play.position.players if each.name == player.id)
    if floor is None or life < floor[0] or life + gain - loss >= floor[0]:
        return loss
    least, source = floor
    text = f"All the damage is dealt, but {source.label} keeps {player.id} at {least} life."
    play.say(Reason.DAMAGE_RESULT_REPLACED, text, player.id, source.id, deciding=True)
    return life + gain - least


# What a record leaves to be worked out.


def is_uncounted(play: Play, it: Entity, counter: str) -> bool:
    """Whether the record has only left out the counters that it must have entered with."""
    obj = it.obj
    if obj.count(counter) or (obj.arrived or 0) > play.start.time:
        return False
    card = play.cards.get(obj.name) if obj.name and not obj.copying else None
    face = card.face(obj.face) if card else None
    if obj.copying is None and (face is None or face.loyalty in (None, "0")):
        return False
    since = log.since(play.position, obj.arrived or 0)
    changes = (each.event for each in since if isinstance(each.event, e.ChangeCounters))
    return not any((each.on, each.kind) == (it.id, counter) for each in changes)


def _source(play: Play, entry: Logged) -> Entity | None:
    assert isinstance(entry.event, e.DealDamage)
    id_, game = entry.event.source, play.at(entry.before)
    lives = sorted(ref for ref in entry.before.endings if ref.id == id_)
    now = game.entities.get(id_)
    if lives and (now is None or now.place not in (Zone.BATTLEFIELD, Zone.STACK)):
        return game.last_known(lives[-1])  # CR 702.2e
    return now


def _hits(play: Play, it: Entity, since: int) -> list[Logged]:
    """The damage that the record shows it dealt since then, unless it has been healed."""
    found: list[Logged] = []
    for entry in log.since(play.start, max(since, it.obj.arrived or 0)):
        match entry.event:
            case e.DealDamage(to=it.id):
                found.append(entry)
            case e.RemoveDamage(it.id, amount):
                last = found[-1].event if found else None
                unmarked = isinstance(last, e.DealDamage) and last.amount == amount
                found = found[:-1] if unmarked else []
    return found


def recorded_deathtouch(play: Play, since: int) -> Iterator[Ref]:
    for it in play.game.present:
        if it.place is Zone.BATTLEFIELD and it.obj.last_damaged > since and it.obj.damage:
            sources = filter(None, (_source(play, each) for each in _hits(play, it, since)))
            if any(play.sure(each.has_keyword("deathtouch")) for each in sources):
                yield it.ref


def unmarked(play: Play) -> Iterator[e.Event]:
    """A damage line doesn't say that its damage took the form of counters, and wasn't marked."""
    for it in play.game.present:
        obj = it.obj
        if not obj.damage or obj.last_damaged > play.start.time:
            continue
        if it.traits & _WORN_DOWN.keys() and "creature" not in it.traits:
            yield e.RemoveDamage(it.id, obj.damage)
        elif obj.count("-1/-1"):
            hits = (
                (each.event, _source(play, each)) for each in _hits(play, it, play.start.turn.began)
            )
            withered = sum(
                event.amount
                for event, source in hits
                if isinstance(event, e.DealDamage) and source and _withers(play, source)
            )
            yield from [e.RemoveDamage(it.id, withered)] * bool(withered)
