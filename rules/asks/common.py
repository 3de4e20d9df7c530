"""What the asks share: where an object's targets come from, and how a ruling is concluded."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from rules.abilities.ability import Stackable
from rules.abilities.terms import Paid
from rules.abilities.value import parts
from rules.game.position import Kind, Ref, Zone
from rules.reasons import Reason
from rules.ruling import Ruling, Step, Verdict
from rules.state import inference, matching, plans, wording
from rules.state.entity import Entity
from rules.state.game import Game
from rules.state.plans import Plan, Reading
from rules.state.scope import Scope
from rules.truth import Doubt, Truth, presumed

_CASTABLE_FROM = (Zone.HAND, Zone.GRAVEYARD, Zone.EXILE, Zone.COMMAND)


class RequestError(ValueError):
    """A request that makes no sense for its record."""


def is_on_stack(game: Game, object_id: str) -> bool:
    return game.entities[object_id].obj.zone is Zone.STACK


def is_or_could_be_on_stack(game: Game, object_id: str) -> bool:
    it = game.entities[object_id]
    card = it.obj.kind is Kind.CARD and not it.obj.hidden and "land" not in it.traits
    return is_on_stack(game, object_id) or (card and it.obj.zone in _CASTABLE_FROM)


def is_attachment(game: Game, object_id: str) -> bool:
    it = game.entities[object_id]
    return it.obj.zone is Zone.BATTLEFIELD and (bool(it.obj.attached_to) or "Aura" in it.traits)


def on_stack(game: Game, object_id: str) -> Entity:
    it = game.entities.get(object_id)
    if it is None or it.place is not Zone.STACK:
        where = f" It is {wording.place(it.place)}." if it and it.place else ""
        raise RequestError(f"{object_id} isn't on the stack at the end of the record.{where}")
    return it


def last_on_stack(game: Game, object_id: str) -> tuple[Game, Entity] | None:
    """The object as it is on the stack, or as it last was."""
    position = game.position
    now = position.objects.get(object_id)
    counts = [now.zone_changes] if now else []
    if now is None or now.zone is not Zone.STACK:
        counts = sorted(
            (ref.zone_changes for ref in position.endings if ref.id == object_id), reverse=True
        )
    for count in counts:
        seen = position.last_seen(Ref(object_id, count))
        if seen and seen.objects[object_id].zone is Zone.STACK:
            then = game.earlier(seen)
            return then, then.entities[object_id]
    return None


def announcement(game: Game, object_id: str) -> list[Reading]:
    """The readings of an object's targets at the moment when they were chosen."""
    found = last_on_stack(game, object_id)
    if found is None:
        raise RequestError(
            f"{object_id} is never on the stack in this record, so it has no targets."
        )
    then, actor = found
    choices, announced = actor.obj.choices, actor.obj.announced
    if announced is not None and announced.time != then.position.time:
        # Its modes and costs count even if the record lists them after its targets.
        stated = announced.objects[object_id]._replace(
            choices=choices, loyalty_paid=actor.obj.loyalty_paid
        )
        then = game.earlier(announced._replace(objects=announced.objects.insert(object_id, stated)))
    return plans.readings(then, then.entities[object_id], choices)


_KINDS = {"spell": Reason.SPELL_TARGETS, "triggered": Reason.TRIGGERED_TARGETS}
_WHEN = {"spell": "as it is cast", "triggered": "as it is put on the stack"}


def requirements(plan: Plan, actor: Entity, scope: Scope) -> Iterator[Step]:
    """Notes on what the spell or ability requires, and why."""
    ability, ids = plan.ability, (actor.id,)
    for doubt in plan.doubts:
        yield Step(Reason.UNREAD, doubt, f"It isn't certain what {actor.label} targets.", ids)
    if plan.doubts and not ability.words:
        return
    if scope.choices:
        yield from _costs(plan, actor, scope)
    if ability.modes and scope.values("mode"):
        yield Step(Reason.MODES, None, f"Only the chosen modes of {actor.label} have targets.", ids)
    if ability.is_reflexive:
        text = f"{actor.label} is a trigger of its own, apart from what set it up."
        yield Step(Reason.REFLEXIVE_TRIGGER, None, text, ids)
    if not plan.slots:
        yield from _no_targets(ability, actor)
        return

    def phrases() -> str:
        return wording.listed(f"“{slot.requirement.words}”" for slot in plan.slots)

    if ability.keyword == "enchant":
        text = f"{actor.label} is an Aura spell, so it has a target though it doesn't say “target”."
        yield Step(Reason.AURA_SPELL_TARGETS, None, text, ids)
        yield Step(Reason.ENCHANT, None, lambda: f"Its {phrases()} says what that may be.", ids)
        return
    if ability.keyword:
        keyword = ability.keyword.capitalize()
        yield Step(Reason.KEYWORD_TARGETS, None, lambda: f"{keyword} targets by its own rule.", ids)
        if reason := {"equip": Reason.EQUIP, "mutate": Reason.MUTATE}.get(ability.keyword):
            yield Step(reason, None, lambda: f"{keyword} needs {phrases()}.", ids)
            return
    when = _WHEN.get(ability.kind, "as it is activated")
    reason = _KINDS.get(ability.kind, Reason.ACTIVATED_TARGETS)
    open_modes = ability.modes and len(plan.modes) > 1 and not scope.values("mode")
    needs = "has modes that between them need" if open_modes else "needs"
    yield Step(reason, None, lambda: f"{actor.label} {needs} {phrases()}, chosen {when}.", ids)


def _targets(ability: Stackable) -> bool:
    return any(part.requirements or any(map(_targets, part.delayed)) for part in ability.parts)


def _no_targets(ability: Stackable, actor: Entity) -> Iterator[Step]:
    name, ids = actor.label, (actor.id,)
    later = [each for part in ability.parts for each in part.delayed if _targets(each)]
    text = f"{name} doesn't say “target”. What it only chooses or affects isn't a target."
    if later:
        reason = Reason.REFLEXIVE_TRIGGER if later[0].is_reflexive else Reason.LATER_TRIGGER
        yield Step(reason, None, "It sets up a trigger, which will choose its own targets.", ids)
        text = f"Apart from that trigger, {name} doesn't say “target”."
    elif ability.modes or _targets(ability):
        text = f"As it was cast or chosen, no part of {name} says “target”."
    elif ability.kind == "spell" and any(map(_targets, actor.stackables())):
        text = f"{name} has an ability that says “target”, but the spell itself has no target."
    yield Step(Reason.NO_TARGET_WORD, None, text, ids, exception=True)


def _costs(plan: Plan, actor: Entity, scope: Scope) -> Iterator[Step]:
    if actor.obj.kind is Kind.ABILITY:
        return
    conditions = [each.only_if for part in plan.ability.parts for each in part.requirements]
    costs = {part.cost for part in parts(tuple(conditions)) if isinstance(part, Paid)}
    notes = {
        "overload": (Reason.OVERLOAD, "was overloaded, so it says “each” in place of “target”"),
        "bestow": (Reason.BESTOW, "was cast with bestow, so it is an Aura spell"),
    } | {
        cost: (
            Reason.KICKER if cost == "kicker" else Reason.OPTIONAL_COST,
            f"had its {cost} cost paid, which changes the targets that it needs",
        )
        for cost in sorted(costs)
    }
    for cost, (reason, words) in notes.items():
        if matching.fits(Paid(cost), actor, scope) is True:
            yield Step(reason, None, f"{actor.label} {words}.", (actor.id,), exception=True)


def conclude(
    steps: Iterable[Step],
    truth: Truth,
    yes: Verdict,
    no: Verdict,
    illegal: Sequence[str] | None = None,
) -> Ruling:
    verdict = yes if presumed(truth) else no
    at_fault = None if illegal is None else tuple(dict.fromkeys(illegal))
    if isinstance(truth, Doubt):
        return Ruling(Verdict.UNKNOWN, tuple(steps), at_fault, otherwise=verdict)
    return Ruling(verdict, tuple(steps), at_fault)


def agreed(rulings: Sequence[Ruling], actor: Entity) -> Ruling:
    """One ruling for several readings of a record: unknown unless they all come out the same."""
    first = rulings[0]
    several = (
        f"{actor.label} can be read as more than one ability, mode or order of targets, and the"
        " steps follow just one reading."
    )
    gist = (first.verdict, set(first.illegal or ()), first.options)
    if all((each.verdict, set(each.illegal or ()), each.options) == gist for each in rulings):
        if len(rulings) == 1 or not inference.is_inferred(actor.obj):
            return first
        note = Step(Reason.UNREAD, None, f"{several} All give the same ruling.", (actor.id,))
        return replace(first, steps=(note, *first.steps))
    doubt = Doubt("The record doesn't show which, and they don't all give the same ruling.")
    step = Step(Reason.UNREAD, doubt, several, (actor.id,))
    otherwise = first.otherwise or first.verdict
    return replace(first, verdict=Verdict.UNKNOWN, steps=(step, *first.steps), otherwise=otherwise)


def by_ability(readings: Sequence[Reading], rule: Callable[[list[Reading]], Ruling]) -> Ruling:
    """Rule on each ability that the object may be, and keep what they agree on."""
    groups: dict[int, list[Reading]] = {}
    for reading in readings:
        groups.setdefault(id(reading.plan.ability), []).append(reading)
    return agreed([rule(group) for group in groups.values()], readings[0].actor)
