"""Which ability an object on the stack is, when a record gives its text loosely or not at all."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from rules.abilities import functioning
from rules.abilities.ability import Keyword, Stackable
from rules.abilities.continuous import BecomeCopy, Effect, Until
from rules.abilities.events import Moves
from rules.abilities.terms import IsTarget, Referent, Scaled
from rules.cards import CardSource
from rules.game.position import GameObject, Kind, Position, Zone
from rules.state import makers, printed
from rules.state.budget import TOO_MUCH
from rules.state.entity import Copiable, Entity
from rules.text import faces, instructions, plain
from rules.text.cursor import Context
from rules.truth import Doubt

if TYPE_CHECKING:
    from rules.state.game import Game

# A merged permanent has the abilities of all its cards (CR 702.140e), which records don't track.
MERGING = Effect("mutate", IsTarget(0), (BecomeCopy(),))


def _with_delayed(abilities: Iterable[Stackable]) -> Iterator[Stackable]:
    for ability in abilities:
        yield ability
        for part in ability.parts:
            yield from _with_delayed(part.delayed)


def _of_kind(abilities: Iterable[Stackable], kind: str | None) -> list[Stackable]:
    kinds = ("activated", "loyalty") if kind in ("activated", "loyalty") else ("triggered",)
    found = [
        each for each in abilities if each.kind in kinds or (not kind and each.kind != "spell")
    ]
    exact = [each for each in found if each.kind == kind]
    return list(dict.fromkeys(exact if exact and kind == "loyalty" else found))


def _key(words: str) -> str:
    return re.sub(r"[^a-z0-9~]|thebattlefield", "", words.lower().replace(" the battlefield", ""))


def _stated_text(obj: GameObject, source: Entity) -> str:
    name = source.base.names[0] if source.base.names else None
    legendary = "Legendary" if "legendary" in source.base.traits else ""
    return plain.simplify(obj.text or "", name, legendary)


def stated(obj: GameObject, source: Entity) -> list[Stackable]:
    """The ability as the record words it."""
    text = _stated_text(obj, source)
    holder = Entity(obj, printed.with_abilities(Copiable(), faces.read(text).abilities), None)
    found = _of_kind(_with_delayed(holder.stackables()), obj.ability_kind)
    if found or not text:
        return found
    # Only its effect is given.
    quotes: list[str] = []
    effect = instructions.read(plain.set_quotes_aside(text, quotes), Context(quotes=tuple(quotes)))
    return [Stackable(obj.ability_kind or "triggered", text, effect)]


def _all_of_its_kind(obj: GameObject, source: Entity) -> list[Stackable]:
    former = Entity(source.obj, source.base, source.place)  # it may have lost the ability since
    found = _with_delayed((*source.stackables(), *former.stackables()))
    return _of_kind(found, obj.ability_kind)


def own(obj: GameObject, source: Entity) -> list[Stackable]:
    """Those of the source's abilities that it could be."""
    found = _all_of_its_kind(obj, source)
    return [each for each in found if _could_be(each, obj)] or found


_LEAVES = (Moves(Referent.SELF, Zone.BATTLEFIELD),)
_ENTERS = (Moves(Referent.SELF, to=Zone.BATTLEFIELD),)


def _could_be(ability: Stackable, obj: GameObject) -> bool:
    """No mana ability uses the stack (CR 605.3b), and each works from its own zone (CR 113.6)."""
    source = obj.source
    if functioning.is_mana_ability(ability):
        return False
    loyalty = ability.cost.loyalty if ability.cost else None
    if obj.loyalty_paid is not None and loyalty is not None:
        by_x = isinstance(loyalty, Scaled) and loyalty.times * obj.loyalty_paid >= 0
        return by_x or loyalty == obj.loyalty_paid
    elsewhere = functioning.is_off_the_battlefield(ability)
    if source and source.zone is Zone.BATTLEFIELD:
        events = ability.trigger.events if ability.trigger else ()
        never_left = source.came_from is not Zone.EXILE
        settled = obj.announced is not None and source.timestamp < obj.announced.turn.began
        return not (
            elsewhere
            or (never_left and events == _LEAVES)
            or (settled and source.arrived is not None and events == _ENTERS)
        )
    if source and Zone.HAND in (source.zone, source.came_from) and ability.kind == "activated":
        return elsewhere
    return True


def works_from_graveyard(obj: GameObject, cards: CardSource) -> bool:
    said = makers.abilities(obj, cards) if obj.text else ()
    stated = (each for each in said if isinstance(each, Stackable))
    return any(Zone.GRAVEYARD in functioning.stated_zones(each) for each in stated)


def quoted(obj: GameObject, source: Entity) -> list[Stackable]:
    """Those of the source's abilities that the record's words are, or are a part of."""
    key = _key(_stated_text(obj, source))
    candidates = _all_of_its_kind(obj, source)
    exact = [
        each
        for each in candidates
        if key in (_key(each.words), _key(each.words.partition("\n")[0]))  # without its modes
    ]
    found = exact or [each for each in candidates if len(key) > 8 and key in _key(each.words)]
    # A record may give a reflexive trigger the whole text of the ability that set it up.
    targeted = any(part.requirements for each in found for part in each.parts)
    return found if targeted else _of_kind(_with_delayed(found), obj.ability_kind)


def says(obj: GameObject, ability: Stackable, source: Entity) -> bool:
    """Whether the record's words for an ability or an effect are that one's, or a part of them."""
    if obj.text == plain.worded(ability.words, next(iter(source.base.names), None)):
        return True
    key, own = _key(_stated_text(obj, source)), _key(ability.words)
    return bool(key) and (key == own or (len(key) > 8 and key in own))


def wordings(obj: GameObject, source: Entity) -> list[str]:
    return [obj.text] if obj.text else [each.words for each in own(obj, source)]


def is_inferred(obj: GameObject) -> bool:
    return obj.kind is Kind.ABILITY and obj.text is None


def printed_source(obj: GameObject, game: Game, position: Position) -> Entity:
    """A spell, or the source of an ability, as it is printed."""
    source = obj if obj.kind not in (Kind.ABILITY, Kind.EFFECT) else obj.source
    if source is None:
        doubt = Doubt(f"The record doesn't say what {obj.id} is an ability of.")
        return Entity(obj, printed.unknown(doubt), None)
    return Entity(source, game.copiable(source, position), source.zone)


def _effects(abilities: Iterable[Stackable]) -> list[Effect]:
    return [effect for each in abilities for part in each.parts for effect in part.effects]


def printed_effects(obj: GameObject, game: Game, position: Position) -> list[Effect] | Doubt:
    """Every effect that a resolving object might make: a quick test of whether it matters."""
    if not game.budget.may_read(obj.text):
        return TOO_MUCH
    source = printed_source(obj, game, position)
    if source.base.unknown is not None and obj.text is None:
        cause = source.base.unknown
        return Doubt(lambda: f"Something resolved this turn that might do anything: {cause.text}")
    if obj.kind is Kind.ABILITY:
        found = quoted(obj, source) if obj.text else []
        return _effects(found or [*stated(obj, source), *own(obj, source)])
    if any("mutate" in str(cost).lower() for cost in obj.chosen("cost")):
        return [MERGING]
    return _effects(each for each in source.stackables() if each.kind == "spell")


def outlasting_effects(obj: GameObject, source: Entity) -> list[Effect]:
    """What an `effect` object may stand for."""
    if obj.text:
        return _effects(faces.read(_stated_text(obj, source), spell=True).stackables)
    effects = _effects(source.stackables())
    return [
        each for each in effects if each.duration not in (Until.END_OF_TURN, Until.END_OF_COMBAT)
    ]


def enchant(entity: Entity) -> list[Keyword]:
    return [keyword for keyword, _ in entity.keywords("enchant")]
