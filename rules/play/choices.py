"""What a card's text lets a player do or choose, as the engine reads it."""

from itertools import accumulate
from typing import NamedTuple

from rules.abilities import value
from rules.abilities.ability import Keyword, Modes, Stackable
from rules.abilities.functioning import is_mana_ability
from rules.abilities.instructions import FREE, Choose, Cost
from rules.abilities.terms import ChosenTrait, X
from rules.game.position import Kind
from rules.state import matching, measuring, plans
from rules.state.entity import Entity
from rules.state.game import Game
from rules.state.plans import Slot
from rules.state.scope import Scope
from rules.truth import Doubt

# Optional costs that can change a spell's targets or what it is.
_COSTS = {
    *("kicker", "multikicker", "entwine", "bargain", "gift", "awaken", "overload", "cleave"),
    *("bestow", "mutate", "prototype", "morph", "megamorph", "disguise"),
}


class Announcement(NamedTuple):
    """What is chosen as something is put on the stack (CR 601.2b-d), given the choices so far."""

    slots: tuple[Slot, ...] = ()
    modes: Modes | None = None
    needs_modes: bool = False
    costs: tuple[str, ...] = ()
    has_x: bool = False
    divides: bool = False
    to_divide: int | None = None
    unread: bool = False  # so it may call for anything

    def slot_of(self, number: int) -> int | None:
        """The instance of the word "target" that is filled once there are that many targets."""
        rooms = accumulate(slot.most for slot in self.slots)
        return next((index for index, room in enumerate(rooms) if number < room), None)


def usable(source: Entity) -> list[Stackable]:
    """Its abilities that use the stack, which mana abilities don't (CR 605.3b)."""
    return [
        ability
        for ability in dict.fromkeys(source.stackables())
        if ability.kind != "spell" and not is_mana_ability(ability)
    ]


def may_enchant(aura: Entity, player: Entity, game: Game) -> bool:
    """CR 702.5d."""
    qualities = (keyword.quality for keyword, _ in aura.keywords("enchant"))
    return any(
        each and matching.fits(each, player, Scope.of(aura, game)) is True for each in qualities
    )


def has_a_chosen_color(source: Entity) -> bool:
    said = value.parts(tuple(held.ability for held in source.abilities))
    return any(isinstance(each, Choose | ChosenTrait) and each.kind == "color" for each in said)


def announcement(game: Game, id_: str) -> Announcement:
    actor = game.entities[id_]
    scope = plans.scope_of(game, actor, actor.obj.choices)
    costs = _costs(actor)
    found = plans.abilities(actor, scope)
    if isinstance(found, Doubt) or len(found) != 1:
        return Announcement(costs=costs, unread=True)
    [ability] = found
    chosen = plans.chosen_modes(ability.modes, scope) if ability.modes else None
    picked = chosen if isinstance(chosen, tuple) else ()
    parts = [ability.main]
    parts += sorted(picked, key=ability.modes.options.index) if ability.modes else ()
    slots = tuple(slot for part in parts for slot in plans.slots(part.requirements, scope))
    division = next((slot.requirement.divides for slot in slots if slot.requirement.divides), None)
    total = measuring.value(division, scope.source, scope) if division else None
    cost = Cost(actor.base.mana_cost) if ability.kind == "spell" else ability.cost or FREE
    return Announcement(
        slots=slots,
        modes=ability.modes,
        needs_modes=bool(ability.modes and len(picked) < max(ability.modes.least, 1)),
        costs=costs,
        has_x="{X}" in cost.mana or X in value.parts(cost),
        divides=division is not None,
        to_divide=total if isinstance(total, int) else None,
        unread=any(part.unread for part in parts),
    )


def _costs(actor: Entity) -> tuple[str, ...]:
    obj = actor.obj
    held = (each.ability for each in actor.base.abilities if obj.kind is not Kind.ABILITY)
    printed = (each.name for each in held if isinstance(each, Keyword) and each.name in _COSTS)
    # Cast face down, it no longer has the keyword that allowed that.
    return tuple(dict.fromkeys((*printed, *map(str, obj.chosen("cost")))))
