"""Whether an object or player fits a description."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from rules.abilities import terms
from rules.abilities.terms import Aspect, Referent, Relation, Sort, Status, Test
from rules.cards import name_key
from rules.game import libraries
from rules.game.position import Kind, Zone
from rules.state import (
    designations,
    happenings,
    measuring,
    relations,
    statuses,
    timing,
    triggering,
    values,
)
from rules.state.entity import Entity, aspect_of
from rules.state.scope import Scope
from rules.text import vocabulary
from rules.truth import Doubt, Truth, any_of, both, negate

_IN_PLAY = terms.some(terms.PERMANENT, terms.InZone(Zone.STACK))


def fits(test: Test, it: Entity, scope: Scope) -> Truth:
    return _TESTS[type(test)](test, it, scope)


def select(test: Test, scope: Scope) -> Iterator[tuple[Entity, Truth]]:
    """Everything that fits or may fit. The source and the targets count as last known."""
    if isinstance(test, terms.Triggering):
        yield from triggering.candidates(test, scope)
        return
    candidates: Any = scope.game.present
    for part in terms.conjuncts(test):
        if part is Referent.SELF:
            candidates = (scope.source,)
        elif part is Referent.EACH or part is Referent.BEARER:
            candidates = ((scope.each if part is Referent.EACH else scope.bearer) or scope.source,)
        elif isinstance(part, terms.IsTarget) and part.index in scope.chosen:
            candidates = scope.chosen[part.index]
        elif part is Referent.HOST and (former := triggering.former_host(scope)):
            candidates = (former,)
        elif isinstance(part, terms.Triggering):
            candidates = [it for it, _ in triggering.candidates(part, scope)]
        elif isinstance(part, terms.These):
            candidates = list(filter(None, map(scope.game.last_known, part.refs)))
    scope.game.budget.spend(len(candidates))
    for it in candidates:
        truth = fits(test, it, scope)
        if truth is not False:
            yield it, truth if it.phased_out is False else both(truth, negate(it.phased_out))


def _all_of(test: terms.AllOf, it: Entity, scope: Scope) -> Truth:
    result: Truth = True
    for part in test.tests:
        truth = _TESTS[type(part)](part, it, scope)
        if truth is False:
            return False
        if truth is not True:
            result = both(result, truth)
    return result


def _any_of(test: terms.AnyOf, it: Entity, scope: Scope) -> Truth:
    result: Truth = False
    for part in test.tests:
        truth = _TESTS[type(part)](part, it, scope)
        if truth is True:
            return True
        if truth is not False:
            result = any_of((result, truth))
    return result


def _in_zone(test: terms.InZone, it: Entity, _: Scope) -> Truth:
    if it.place is None:
        return Doubt(lambda: f"The record doesn't say which zone {it.label} is in.")
    return it.place is test.zone


def _trait(test: terms.Trait, it: Entity, _: Scope) -> Truth:
    if test.aspect is Aspect.KEYWORD:
        return it.has_keyword(test.word)
    return it.has(test.word, test.aspect)


def _named(name: str, it: Entity) -> Truth:
    key = name_key(name)
    named = any(name_key(each) == key for each in (*it.base.names, " // ".join(it.base.names)))
    doubt = it.doubts.get(Aspect.NAME)
    return named if doubt is None else doubt.leaning(named)


def trait_word(chosen: str) -> str:
    """A chosen colour or type, spelt as traits are."""
    word = chosen.strip()
    return word.lower() if aspect_of(word.lower()) is not Aspect.SUBTYPE else word.title()


def _chosen_trait(test: terms.ChosenTrait, it: Entity, scope: Scope) -> Truth:
    chosen = scope.values(test.kind)
    if not chosen and test.kind == "color":  # a recorder may give it as a plain option
        words = " ".join(map(str, scope.values("option"))).lower().split()
        chosen = [word for word in words if word in vocabulary.COLORS]
    if not chosen:
        return scope.unrecorded(f"which {test.kind} was chosen").leaning(False)
    if test.kind == "name":
        return _named(str(chosen[-1]), it)
    word = trait_word(str(chosen[-1]))
    return it.has(word, aspect_of(word))


def share(aspect: Aspect, one: Entity, other: Entity) -> Truth:
    if aspect is Aspect.NAME:
        doubt = other.doubts.get(Aspect.NAME)
        named = [_named(name, one) for name in other.base.names]
        return any_of(named) if doubt is None else doubt.leaning(False)
    words = {*one.words(aspect), *other.words(aspect)}
    if aspect is Aspect.SUBTYPE:
        words = {word for word in words if vocabulary.type_of(word) == "creature"}
    doubts = (each.doubt_about(aspect) for each in (one, other))
    return any_of(
        [
            *(both(one.has(word, aspect), other.has(word, aspect)) for word in sorted(words)),
            *(doubt.leaning(False) for doubt in doubts if doubt is not None),
        ]
    )


def _shares(test: terms.Shares, it: Entity, scope: Scope) -> Truth:
    others = select(test.other, scope)
    return any_of(both(truth, share(test.aspect, it, other)) for other, truth in others)


def _is_target(test: terms.IsTarget, it: Entity, scope: Scope) -> Truth:
    if test.index in scope.chosen:
        return any(each.id == it.id and each.ref == it.ref for each in scope.chosen[test.index])
    if test.index not in scope.described:
        return False
    # Taken alone, it is enough that this could be that other target.
    described = scope.described
    scope.described = {index: each for index, each in described.items() if index != test.index}
    try:
        return fits(described[test.index], it, scope)
    finally:
        scope.described = described


def _itself(test: terms.Itself, it: Entity, scope: Scope) -> Truth:
    return fits(test.test, it, replace(scope, each=it))


def _controls(controlled: Test, it: Entity, scope: Scope) -> Truth:
    """Of a particular object, the controller is as last known (CR 608.2h)."""
    return any_of(
        both(truth, sure)
        for other, truth in select(controlled, scope)
        if not other.is_player
        for who, sure in relations.controllers(other, scope.game)
        if who is None or who.id == it.id
    )


def _related(test: terms.Related, it: Entity, scope: Scope) -> Truth:
    if test.relation is Relation.CONTROLS:
        particular = isinstance(
            test.other, Referent | terms.IsTarget | terms.Triggering | terms.These
        )
        return _controls(test.other if particular else terms.every(test.other, _IN_PLAY), it, scope)
    if test.relation is Relation.OWNS:
        owned = select(test.other, scope)
        return any_of(
            both(t, each.obj.owner == it.id or (each.obj.owner is None and _some_player(it, scope)))
            for each, t in owned
        )
    if (
        test.other is Referent.SELF
        and (known := _tied_to_source(test.relation, it, scope)) is not None
    ):
        return known
    result: Truth = False
    for other, truth in relations.related(test.relation, it, scope.game):
        if other is not None:
            truth = both(truth, fits(test.other, other, scope))
        if truth is True:
            return True
        if truth is not False:
            result = any_of((result, truth))
    return result


def _tied_to_source(relation: Relation, it: Entity, scope: Scope) -> bool | None:
    """CR 113.7a, 607.2a: as last known, if the source has gone. None: the usual test decides."""
    source, game = scope.source, scope.game
    if relation is Relation.EXILED_WITH and not it.obj.exiled_with:
        then, cause = game.position.last_seen(source.ref), it.obj.cause
        was = then.find(it.ref) if then else None
        if (was and was.exiled_with == source.id) or (
            cause and cause.source and cause.source.ref == source.ref
        ):
            return True
        return False if game.history.complete and cause else None
    if relation in (Relation.BLOCKS, Relation.BLOCKERS) and not game.find(source.ref):
        blocker, attacker = (it, source) if relation is Relation.BLOCKS else (source, it)
        return attacker.ref in blocker.obj.blocking
    return None


def _compare(test: terms.Compare, it: Entity, scope: Scope) -> Truth:
    left = measuring.value(test.left, it, scope)
    right = measuring.value(test.right, it, scope)
    return left is not None and right is not None and values.compare(left, test.operator, right)


def _paid(test: terms.Paid, _: Entity, scope: Scope) -> Truth:
    stated = [str(value).lower() for value in (*scope.values("cost"), *scope.values("option"))]
    stem = test.cost.removesuffix("er")  # a recorder may say "kicked"
    if any(stem in each and not each.startswith(("don't", "no ", "not ", "un")) for each in stated):
        return True
    unnamed = test.cost == "additional" and stated  # a recorder has its own word for it
    if unnamed or (scope.game.position.omits_costs and not stated):
        return scope.unrecorded(f"whether its {test.cost} cost was paid").leaning(False)
    return False


def _picked(test: terms.Picked, _: Entity, scope: Scope) -> Truth:
    stated = [
        str(value).lower() for kind in ("option", "type", "color") for value in scope.values(kind)
    ]
    return (
        any(test.word in each for each in stated) if stated else scope.unrecorded("what was chosen")
    )


def _you(it: Entity, scope: Scope) -> Truth:
    if it.place is not Sort.PLAYER:
        return False
    return scope.unrecorded("who controls it") if scope.you is None else it.id == scope.you


def _the_opponent(it: Entity, scope: Scope) -> Truth:
    opponent = it.is_player and negate(_you(it, scope))
    if len(scope.game.players) <= 2:
        return opponent
    return both(opponent, _event_player(it, scope, "which opponent is meant"))


def _event_player(it: Entity, scope: Scope, what: str = "which player is meant") -> Truth:
    known = it.is_player and triggering.is_its_player(it, scope)
    return scope.unrecorded(what) if known is None else known


def _this_way(test: terms.ThisWay, it: Entity, scope: Scope) -> Truth:
    known = triggering.this_way(test, it, scope)
    return _some_object(it, scope) if known is None else known


def _active(it: Entity, scope: Scope) -> Truth:
    active = scope.game.position.turn.player
    if active is None and it.is_player:
        return scope.unrecorded("whose turn it is")
    return it.id == active


def _defending(it: Entity, scope: Scope) -> Truth:
    """CR 508.5: the player whom the source is attacking, or else the nonactive player."""
    if scope.defending:
        return it.id == scope.defending
    game = scope.game
    attacked = game.entities.get(scope.source.obj.attacking or "")
    if not it.is_player or (attacked and "battle" not in attacked.traits):
        return it.is_player and attacked is not None and it.id == attacked.controller
    nonactive = negate(_active(it, scope))
    if len(game.players) <= 2:
        return nonactive
    return both(nonactive, scope.unrecorded("which player is defending"))


def _chosen(it: Entity, scope: Scope) -> Truth:
    chosen = scope.values("player" if it.is_player else "object")
    if not chosen:
        return scope.unrecorded(f"which {'player' if it.is_player else 'object'} was chosen")
    return (it.id if it.is_player else it.ref) in chosen


def _host(it: Entity, scope: Scope) -> Truth:
    if former := triggering.former_host(scope):
        return it.ref == former.ref
    return any_of(
        both(truth, it.is_player if host is None else host.id == it.id)
        for host, truth in relations.hosts(scope.source, scope.game)
    )


def _is_self(it: Entity, scope: Scope) -> bool:
    source = scope.source
    if it.id != source.id:
        return False
    since = source.obj.zone_changes - it.obj.zone_changes
    its_spell = since == 1 and it.place is Zone.STACK and source.place is Zone.BATTLEFIELD
    return not since or its_spell or it.ref in scope.selves


def _some_player(it: Entity, scope: Scope) -> Truth:
    return it.is_player and scope.unrecorded("which player is meant")


def _some_object(it: Entity, scope: Scope) -> Truth:
    return not it.is_player and scope.unrecorded("which object is meant")


def _remembered(test: terms.Remembered, it: Entity, scope: Scope) -> Truth:
    possible = it.place is None or it.place in terms.places(test)
    return possible and scope.unrecorded("what its delayed trigger was set up for")


_REFERENTS: dict[Referent, Callable[[Entity, Scope], Truth]] = {
    Referent.SELF: _is_self,
    Referent.HOST: _host,
    Referent.YOU: _you,
    Referent.OPPONENT: lambda it, scope: it.is_player and negate(_you(it, scope)),
    Referent.THE_OPPONENT: _the_opponent,
    Referent.DEFENDING: _defending,
    Referent.ACTIVE: _active,
    Referent.CHOSEN: _chosen,
    Referent.ACTOR: _some_player,
    Referent.EVENT_PLAYER: _event_player,
    Referent.THE_REST: _some_object,
    Referent.THIS_ABILITY: _some_object,
    Referent.THE_MANA: lambda it, scope: False,
    Referent.EARLIER: lambda it, scope: it.obj.timestamp < scope.source.obj.timestamp,
    Referent.ARRIVED: lambda it, scope: it.ref in scope.arrived,
    Referent.ATTACHED_EARLIER: lambda it, scope: it.obj.timestamp <= scope.source.obj.timestamp,
    Referent.BEARER: lambda it, scope: it is (scope.bearer or scope.source),
    Referent.EACH: lambda it, scope: it is (scope.each or scope.source),
}


def _sort(sort: Sort, it: Entity, _: Scope) -> Truth:
    obj = it.obj
    if sort is Sort.PLAYER or it.is_player:
        return sort is it.place
    if obj.kind is Kind.UNSTATED:
        return Doubt(f"The record doesn't say what {it.id} is.")
    if sort is Sort.SPELL:
        return it.place is Zone.STACK and obj.kind is not Kind.ABILITY
    if sort is Sort.CARD or sort is Sort.TOKEN:
        return obj.kind is (Kind.CARD if sort is Sort.CARD else Kind.TOKEN)
    if obj.kind is not Kind.ABILITY or sort is Sort.ABILITY:
        return obj.kind is Kind.ABILITY
    if obj.ability_kind is None:
        return Doubt(f"The record doesn't say what kind of ability {it.id} is.")
    if sort is Sort.MANA_ABILITY:
        return obj.ability_kind == "mana"
    kinds = {Sort.ACTIVATED: ("activated", "loyalty"), Sort.LOYALTY: ("loyalty",)}
    return obj.ability_kind in kinds.get(sort, ("triggered",))


def _circumstance(test: terms.Circumstance, it: Entity, scope: Scope) -> Truth:
    if test is terms.Circumstance.NEW_SINCE_UPKEEP:
        return statuses.new_since_upkeep(scope.source, scope)
    if test is terms.Circumstance.SORCERY_TIMING:
        return timing.as_a_sorcery(it.controller, scope.game.position)
    return test is terms.Circumstance.INSTANT_TIMING or scope.unrecorded(test.value)


def _is_on_top(_: terms.TopOfLibrary, it: Entity, scope: Scope) -> Truth:
    if it.place is not Zone.LIBRARY:
        return False
    top = it.obj.owner and libraries.card_at(scope.game.position, it.obj.owner, 1)
    return top == it.id if top else scope.unrecorded("which card is on top")


def _during(test: terms.During, _: Entity, scope: Scope) -> Truth:
    return timing.during(test, scope.game.position)


_TESTS: dict[type, Callable[[Any, Entity, Scope], Truth]] = {
    Referent: lambda referent, it, scope: _REFERENTS[referent](it, scope),
    Status: lambda status, it, scope: statuses.TESTS[status](it, scope),
    Sort: _sort,
    terms.Trait: _trait,
    terms.ChosenTrait: _chosen_trait,
    terms.Named: lambda test, it, _: _named(test.name, it),
    terms.Shares: _shares,
    terms.InZone: _in_zone,
    terms.CameFrom: statuses.came_from,
    terms.IsTarget: _is_target,
    terms.These: lambda test, it, scope: it.ref in test.refs,
    terms.Related: _related,
    terms.Compare: _compare,
    terms.Paid: _paid,
    terms.Picked: _picked,
    terms.Designated: statuses.designated,
    terms.Triggering: lambda test, it, scope: triggering.triggered_it(test, it, scope),
    terms.NextSpell: lambda test, it, scope: happenings.is_next(test, it, scope),
    terms.Damage: lambda test, it, scope: happenings.damage(test, it, scope),
    terms.DamagedPlayer: lambda test, it, scope: happenings.was_damaged(test, it, scope),
    terms.TriggeringPlayer: lambda test, it, scope: triggering.is_triggering_player(it, scope),
    terms.Itself: _itself,
    terms.Not: lambda test, it, scope: negate(fits(test.test, it, scope)),
    terms.AllOf: _all_of,
    terms.AnyOf: _any_of,
    terms.Designation: lambda test, it, scope: designations.has(test, it, scope),
    terms.Circumstance: _circumstance,
    terms.ThisWay: _this_way,
    terms.Remembered: _remembered,
    terms.During: _during,
    terms.ManaSpent: lambda test, it, scope: scope.unrecorded("which mana was spent"),
    terms.TopOfLibrary: _is_on_top,
    terms.NthSpell: lambda test, it, scope: happenings.is_nth(test, it, scope),
    terms.Together: lambda test, it, scope: True,
    terms.Unrecorded: lambda test, it, scope: scope.unrecorded(test.words),
    terms.Unread: lambda test, it, scope: scope.unread(test.words),
}
