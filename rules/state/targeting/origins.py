"""Notes on why something is not what its card says, where that bears on its being a target."""

from collections.abc import Iterator

from rules.abilities import continuous
from rules.abilities.ability import Keyword
from rules.abilities.terms import Aspect, Measure, Relation, Status, Test
from rules.abilities.value import parts
from rules.caching import bounded
from rules.characteristics import SIZE_LAYERS, Layer
from rules.game.position import Zone
from rules.reasons import Reason
from rules.ruling import Step
from rules.state import applying, measuring, relations, wording
from rules.state.entity import Entity
from rules.state.scope import Scope
from rules.text import vocabulary

_SIZES = {Measure.POWER, Measure.TOUGHNESS, Measure.TOTAL_SIZE}
_TYPES = {Aspect.TYPE, Aspect.SUBTYPE, Aspect.SUPERTYPE}
_COMBAT = {Status.ATTACKING, Status.BLOCKING, Status.BLOCKED, Status.UNBLOCKED}
# What a description may ask about, the layers that change it, and how to say so.
_CHANGES: tuple[tuple[set[object], set[Layer], Reason, str], ...] = (
    ({Relation.CONTROLLER}, {Layer.CONTROL}, Reason.CONTROL_CHANGED, "who controls it"),
    ({*_TYPES}, {Layer.TYPE}, Reason.TYPE_CHANGED, "its types"),
    ({Aspect.COLOR, Measure.COLORS}, {Layer.COLOR}, Reason.COLOR_CHANGED, "its colour"),
    ({Aspect.KEYWORD}, {Layer.ABILITY}, Reason.ABILITIES_CHANGED, "its abilities"),
    (
        {*_SIZES},
        {*SIZE_LAYERS},
        Reason.SIZE_CHANGED,
        "its power and toughness",
    ),
)


@bounded(1024, size=1_000_000)
def _asked(test: Test) -> frozenset[object]:
    kinds = Aspect | Measure | Relation | Status
    return frozenset(part for part in parts(test) if isinstance(part, kinds))


def is_plain(it: Entity) -> bool:
    """A quick test, for a listing of the whole board."""
    obj = it.obj
    altered = it.changed_by or obj.copying or obj.face or obj.choices or it.base.face_down
    return not altered and it.place is not Zone.STACK and len(it.base.names) < 2


def notes(it: Entity, test: Test, scope: Scope) -> Iterator[Step]:
    asked, ids = _asked(test), (it.id,)
    for reason, text in (
        *_copiable_values(it, asked),
        *_effects(it, asked),
        *(_mana_value(it, scope) if Measure.MANA_VALUE in asked else ()),
        *(_its_targets(it, asked, scope) if it.place is Zone.STACK else ()),
    ):
        yield Step(reason, None, text, ids)
    if it.place is not Zone.BATTLEFIELD and not it.is_player and it.place is not None:
        found = (held.ability for held in it.abilities)
        idle = [a.words for a in found if isinstance(a, Keyword) and a.name in vocabulary.SHIELDS]
        if idle:
            text = (
                f"{it.label} has {wording.listed(idle)}, but that works only on the battlefield,"
                f" and it is {wording.place(it.place)}."
            )
            yield Step(Reason.OFF_THE_BATTLEFIELD, None, text, ids, exception=True)


def _copiable_values(it: Entity, asked: frozenset[object]) -> Iterator[tuple[Reason, str]]:
    if it.base.face_down:
        yield (
            Reason.FACE_DOWN,
            f"{it.label} is a colorless 2/2 with no name, cost or creature type.",
        )
    elif it.obj.copying and it.place is Zone.BATTLEFIELD and it.base.names:
        yield Reason.COPIED, f"{it.id} is a copy of {it.label}, and is judged as that card."
    if "prototype" in str(it.obj.chosen("cost")).lower() and any(it.keywords("prototype")):
        yield Reason.PROTOTYPE, f"{it.label} was prototyped, which sets its cost, colour and size."
    if Aspect.TYPE in asked and it.obj.attached_to and any(it.keywords("reconfigure")):
        yield Reason.RECONFIGURED, f"With reconfigure, {it.label} isn't a creature while attached."
    if Aspect.SUBTYPE in asked and vocabulary.EVERY_CREATURE_TYPE in it.base.traits & it.traits:
        yield Reason.CHANGELING, f"{it.label} has changeling, so it is every creature type."


def _effects(it: Entity, asked: frozenset[object]) -> Iterator[tuple[Reason, str]]:
    for aspects, layers, reason, what in _CHANGES:
        causes = [
            active.scope.origin or active.scope.source.label
            for active in it.changed_by
            if asked & aspects
            for layer in layers & active.by_layer.keys()
            for change in active.by_layer[layer]
            if not isinstance(change, continuous.Blur | continuous.LeaveCombat)
        ]
        if causes:
            own = ("its own ability" if each == it.label else each for each in causes)
            because = wording.listed(dict.fromkeys(own))
            yield reason, f"{it.label} is judged as it is now, with {what} changed by {because}."
            yield from _own_ability_first(it, layers)
    if any(applying.sets_land_type(c) for each in it.changed_by for c in each.effect.changes):
        yield Reason.LAND_TYPE_SET, f"{it.label} has lost its own land types and abilities."
    if asked & _COMBAT and it.left_combat is True:
        yield Reason.LEFT_COMBAT, f"{it.label} has been removed from combat."


def _own_ability_first(it: Entity, layers: set[Layer]) -> Iterator[tuple[Reason, str]]:
    actives = [each for each in it.changed_by if layers & each.by_layer.keys()]
    own = any(each.ability is not None and each.scope.source is it for each in actives)
    bringer = next((each.scope.source for each in actives if it.ref in each.scope.arrived), None)
    if own and bringer:
        text = f"Its own ability applies before the effect of {bringer.label}, which brought it in."
        yield Reason.OWN_ABILITY_FIRST, text


def _mana_value(it: Entity, scope: Scope) -> Iterator[tuple[Reason, str]]:
    obj, value = it.obj, measuring.stat(Measure.MANA_VALUE, it, scope)
    shown = obj.copying.original if obj.copying else obj
    card = scope.game.cards.get(shown.name) if shown.name else None
    if card is None or not isinstance(value, int) or it.base.face_down:
        return
    has = f"so {it.label} has mana value {value}."
    if it.place is Zone.STACK and "{X}" in it.base.mana_cost:
        yield Reason.MANA_VALUE_X, f"On the stack X counts as what was chosen, {has}"
    elif card.layout == "split":
        counts = "Both halves count" if len(it.base.names) > 1 else "Only the half cast counts"
        yield Reason.MANA_VALUE_SPLIT, f"{counts}, {has}"
    elif card.layout == "transform" and card.faces[0].name not in it.base.names:
        counts = "A copy of a back face has no" if obj.copying else "A back face uses the front's"
        yield Reason.MANA_VALUE_BACK, f"{counts} cost, {has}"


def _its_targets(
    it: Entity, asked: frozenset[object], scope: Scope
) -> Iterator[tuple[Reason, str]]:
    if Measure.TARGETS in asked:
        text = "Each choice of a target counts, even a repeat or one that is no longer legal."
        yield Reason.ITS_TARGET_COUNT, text
    if Relation.ONLY_TARGET in asked:
        text = "“Targets only” counts the different things chosen, whether or not they are still"
        yield Reason.ITS_ONLY_TARGET, f"{text} legal."
    if asked & {Relation.TARGETS, Relation.ONLY_TARGET}:
        ties = relations.related(Relation.TARGETS, it, scope.game)
        now = wording.listed(dict.fromkeys(each.label for each, _ in ties if each))
        text = f"Leaving out any that has left its zone, {it.label} targets {now}."
        if all(each for each, _ in ties):
            yield Reason.ITS_TARGETS, text
