"""A game carried over from a moment before, when no effect could notice what has happened since.

Most events leave every permanent as it was, so playing on needn't apply the layers again.
"""

from __future__ import annotations

from itertools import islice
from math import inf
from typing import TYPE_CHECKING

from rules.abilities import continuous, terms
from rules.abilities.continuous import Effect, Until
from rules.abilities.terms import Referent, Relation, Sort
from rules.abilities.value import Term, Value, parts
from rules.caching import bounded
from rules.game import events as e
from rules.game.position import Kind, Logged, Position, Zone
from rules.state import inference
from rules.state.entity import Entity, statics_of
from rules.state.triggers import watching

if TYPE_CHECKING:
    from rules.state.game import Game, History

_FURTHEST = 300  # events back
# What depends only on which permanents there are, what they are, and who controls them.
_LOCAL_VALUES = (
    *(terms.Trait, terms.ChosenTrait, terms.Not, terms.AllOf, terms.AnyOf, terms.Related),
    *(terms.Count, terms.Compare, terms.Scaled, terms.InZone),
    *(continuous.ModifyPT, continuous.SetPT, continuous.ChangeTraits, continuous.GainControl),
)
_LOCAL_TERMS = frozenset(
    (
        *(Referent.SELF, Referent.HOST, Referent.YOU, Referent.OPPONENT, Sort.TOKEN, Sort.PLAYER),
        *(Relation.CONTROLLER, Relation.OWNER, Relation.HOST, Relation.ATTACHMENTS),
    )
)
_IN_PLAY = frozenset((Zone.BATTLEFIELD, Sort.PLAYER))


@bounded(2048, size=2_000_000)
def _is_local(effect: Effect) -> bool:
    changes = tuple(
        c for c in effect.changes if not isinstance(c, continuous.Gain | continuous.Lose)
    )
    for part in parts((effect.subject, effect.condition, changes)):
        if isinstance(part, Value) and not isinstance(part, _LOCAL_VALUES):
            return False
        if isinstance(part, Term) and part not in _LOCAL_TERMS:
            return False
        if isinstance(part, terms.Count) and not _is_in_play(part.test):
            return False
    return _is_in_play(effect.subject)


def _is_in_play(test: terms.Test) -> bool:
    own = not {Referent.SELF, Referent.HOST}.isdisjoint(terms.conjuncts(test))
    return own or terms.places(test) <= _IN_PLAY


def is_insulated(game: Game) -> bool:
    """Whether its effects notice only a change to the permanents themselves."""
    if game.overall_doubt is not None or game.rules or len(game.present) < len(game.entities):
        return False
    lasting = game.lasting.actives
    return all(isinstance(each.effect.duration, Until) for each in lasting) and all(
        _is_local(each.effect) for each in game.actives if each not in lasting
    )


def _touched(entry: Logged, position: Position) -> tuple[str, ...] | None:
    """The objects and players that it changes. None: an effect might notice."""
    before = entry.before.objects
    match entry.event:
        case e.ChangeLife() | e.ChangePoison() | e.AddMana() | e.Fizzle() | e.Counter():
            return ()
        case e.Tap(id_) | e.Untap(id_) | e.CreateAbility(id_) | e.Follow(id_) | e.Resolve(id_):
            return (id_,)
        case e.DealDamage(source, to):
            return (source, to) if source in position.objects else (to,)
        case e.ChooseTarget(id_) | e.Choose(id_) | e.Cease(id_) if before[id_].zone is Zone.STACK:
            return (id_,)
        case e.ChangeZone(id_, to) if Zone.BATTLEFIELD not in (to, before[id_].zone):
            return None if before[id_].zone is None else (id_,)
        case e.Create(id_, zone=Zone.LIBRARY):
            return (id_,)
    return None


def carried(position: Position, history: History) -> Game | None:
    ids: set[str] = set()
    resolving = []
    for entry in islice(position.log, _FURTHEST):
        touched = _touched(entry, position) if entry.batch is not None else None
        if touched is None:  # the lines of a record may change more than its events do
            return None
        ids.update(touched)
        resolving += [entry] if isinstance(entry.event, e.Resolve) else []
        if earlier := history.games.get((entry.before.time, inf)):
            if not earlier.insulated or any(_may_begin(each, earlier) for each in resolving):
                return None
            return _carry(earlier, position, history, ids)
    return None


def _may_begin(entry: Logged, game: Game) -> bool:
    """Whether effects begin with that `resolve` line."""
    assert isinstance(entry.event, e.Resolve)
    obj = entry.before.objects[entry.event.id]
    possible = inference.printed_effects(obj, game, entry.before)
    return not isinstance(possible, list) or (bool(possible) and obj.begun is None)


def _carry(earlier: Game, position: Position, history: History, ids: set[str]) -> Game | None:
    game = earlier.at(position, history)
    entities = game.entities = dict(earlier.entities)
    added = False
    for id_ in sorted(ids, key=lambda id_: (len(id_), id_)):
        old, obj = entities.get(id_), position.objects.get(id_)
        if old and old.is_player:
            obj = old.obj._replace(
                last_damaged=next(p for p in position.players if p.name == id_).last_damaged
            )
        if obj and old and (old.is_player or old.place is Zone.BATTLEFIELD):
            entities[id_] = Entity(obj, old.base, old.place)
            entities[id_].restore(old.saved())
            entities[id_].obj = obj
            continue
        new = Entity(obj, game.base(obj), obj.zone) if obj else None
        if any(it and not _is_plain(it) for it in (old, new)):
            return None
        if new:
            entities[id_], added = new, added or not old
        elif old:
            del entities[id_]
    for player in earlier.players if added else ():  # they come last
        entities[player.id] = entities.pop(player.id)
    game.players = [entities[each.id] for each in earlier.players]
    game.present = list(entities.values())
    game.watched = earlier.watched | watching.headings(entities[e] for e in ids if e in entities)
    return game


def _is_plain(it: Entity) -> bool:
    """No effect comes from it, or applies to it."""
    obj = it.obj
    own = it.base.has_statics and any(
        static.zone is not Zone.BATTLEFIELD
        for held in it.abilities
        for static in statics_of(held.ability)
    )
    return not (
        own or it.changed_by or obj.counters or obj.types or obj.pt or obj.kind is Kind.EMBLEM
    )
