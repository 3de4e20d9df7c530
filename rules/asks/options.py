"""What may it target? (CR 601.2c, 603.3d)"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations

from rules.abilities import terms
from rules.abilities.ability import Stackable
from rules.asks import common
from rules.asks.ask import Ask, Field
from rules.asks.common import RequestError
from rules.game.position import Kind, Zone
from rules.reasons import Reason
from rules.ruling import Form, Ruling, Step, Verdict, fold
from rules.state import matching, plans, wording
from rules.state.entity import Entity
from rules.state.game import Game
from rules.state.plans import Plan, Slot
from rules.state.scope import Scope
from rules.state.targeting import announcing, checks, concluding, origins, together
from rules.truth import Doubt, Truth, all_of, any_of, both, presumed

_MOST_TRIES = 20_000
_NOT_WORTH_A_STEP = (Zone.LIBRARY, Zone.OUTSIDE, Zone.COMMAND, Zone.ANTE)


@dataclass(slots=True)
class _Listing:
    slot: Slot
    fitting: list[tuple[Entity, Truth]]  # those that fit, or may


def options(game: Game, object_id: str, face: str | None = None) -> Ruling:
    it = game.entities[object_id]
    if it.place is Zone.STACK:
        return of_stack_object(game, it)
    if it.obj.kind not in (Kind.CARD, Kind.COPY, Kind.UNSTATED):
        raise RequestError(f"{object_id} is neither on the stack nor a card that could be cast.")
    card = game.cards.get(it.obj.name) if it.obj.name else None
    faces = [face]
    if card and face and not card.face(face):
        raise RequestError(f"{card.name} has no face named “{face}”.")
    if card and card.layout == "split" and not face:  # CR 709.3: either half may be cast
        faces = [each.name for each in card.faces]
    casts = (game.casting(it, each) for each in faces)
    halves = [of_stack_object(cast, cast.entities[object_id]) for cast in casts]
    if len(halves) == 1:
        return halves[0]
    unsure = any(half.verdict is Verdict.UNKNOWN for half in halves)
    possible = any(Verdict.POSSIBLE in (half.verdict, half.otherwise) for half in halves)
    verdict = Verdict.POSSIBLE if possible else Verdict.IMPOSSIBLE
    return Ruling(
        Verdict.UNKNOWN if unsure else verdict,
        tuple(step for half in halves for step in half.steps),
        options=tuple(each for half in halves for each in half.options or ()),
        otherwise=verdict if unsure else None,
    )


def of_stack_object(game: Game, actor: Entity) -> Ruling:
    scope = plans.scope_of(game, actor, actor.obj.choices)
    abilities = plans.abilities(actor, scope)
    if isinstance(abilities, Doubt):
        step = Step(
            Reason.UNREAD, abilities, f"It isn't known what {actor.label} targets.", (actor.id,)
        )
        return Ruling(Verdict.UNKNOWN, (step,), options=(), otherwise=Verdict.POSSIBLE)
    if len(abilities) > 1 and actor.obj.targets:
        abilities = list(
            dict.fromkeys(
                each.plan.ability for each in plans.readings(game, actor, actor.obj.choices)
            )
        )
    return concluding.agreed([of_ability(each, actor, scope) for each in abilities], actor)


def of_ability(ability: Stackable, actor: Entity, scope: Scope) -> Ruling:
    modes = ability.modes
    stated = plans.chosen_modes(modes, scope) if modes else None
    shown = modes.options if modes else ()
    if modes and isinstance(stated, tuple):
        shown = tuple(sorted(stated, key=modes.options.index))
    parts = (ability.main, *shown)
    slots = [tuple(plans.slots(part.requirements, scope)) for part in parts]
    doubts = [scope.unread(each.words) for part in parts for each in part.unread]
    doubts += [stated] if isinstance(stated, Doubt) else []
    plan = Plan(ability, shown, tuple(slot for each in slots for slot in each), tuple(doubts))
    scope.described = {slot.requirement.index: slot.requirement.test for slot in plan.slots}

    steps = [*announcing.requirements(plan, actor, scope), *checks.source_note(actor, scope)]
    listings = [[_list(slot, actor, scope, steps) for slot in each] for each in slots]
    able = [_can_choose(each, scope) for each in listings]
    possible = (
        all_of(able)
        if not modes or stated
        else both(able[0], _enough_modes(ability, able[1:], scope))
    )
    listed = [each for part in listings for each in part]
    if listed:
        steps.append(_conclusion(possible, listed, plan, actor))
    unsure = [truth for each in listed for _, truth in each.fitting if truth is not True]
    unsure += (
        each.slot.doubt
        for each in listed
        if each.slot.doubt is not None and each.slot.requirement.only_if
    )
    found = tuple(tuple(it.id for it, truth in each.fitting if presumed(truth)) for each in listed)
    verdict = Verdict.POSSIBLE if presumed(possible) else Verdict.IMPOSSIBLE
    if unsure or doubts or isinstance(possible, Doubt):
        return Ruling(Verdict.UNKNOWN, tuple(steps), options=found, otherwise=verdict)
    return Ruling(verdict, tuple(steps), options=found)


def _list(slot: Slot, actor: Entity, scope: Scope, steps: list[Step]) -> _Listing:
    wanted = slot.requirement
    fitting: list[tuple[Entity, Truth]] = []
    if slot.doubt is not None and wanted.only_if:
        steps.append(
            Step(Reason.UNREAD, slot.doubt, f"“{wanted.words}” may not be needed.", (actor.id,))
        )
    for it in scope.game.entities.values():
        if it.place not in wanted.places and (it.obj.hidden or it.place in _NOT_WORTH_A_STEP):
            continue
        if it is actor and it.place not in wanted.places:
            continue
        tests = checks.candidate(it, wanted, actor, scope)
        steps += tests
        if it.place in wanted.places and it is not actor and not origins.is_plain(it):
            steps += origins.notes(it, wanted.test, scope)
        truth = tests[0].result if len(tests) == 1 else fold(tests)
        if truth is not False and truth is not None:
            fitting.append((it, truth))
    return _Listing(slot, fitting)


def _can_choose(listings: list[_Listing], scope: Scope) -> Truth:
    """Whether all the required targets of one set of instructions can be chosen together."""
    needed = [each for each in listings if each.slot.least]
    if _found(needed, scope, sure=True):
        # X may be 0, but a number that the game fixes may be more than there are.
        unsure = (each.slot for each in listings if each.slot.requirement.least not in (0, terms.X))
        return all_of(
            slot.doubt
            for slot in unsure
            if slot.doubt is not None and slot.requirement.per_player is None
        )
    found = _found(needed, scope, sure=False)
    if found is False:
        return False
    doubts = (truth for each in needed for _, truth in each.fitting if truth is not True)
    return next(doubts, Doubt("It isn't certain that the targets can all be chosen together."))


def _found(needed: list[_Listing], scope: Scope, sure: bool) -> bool | None:
    """Search for a legal set of targets. None: there were too many to try."""

    def passes(truth: Truth) -> bool:
        return truth is True if sure else truth is not False

    pools = [[it for it, truth in each.fitting if passes(truth)] for each in needed]
    if any(len(pool) < each.slot.least for pool, each in zip(pools, needed, strict=True)):
        return False
    if len(needed) <= 1 and all(each.slot.least == 1 for each in needed):
        return True
    tries = 0

    def extend(depth: int, chosen: dict[int, tuple[Entity, ...]]) -> Iterator[bool]:
        nonlocal tries
        bound = replace(scope, chosen=chosen)
        if depth == len(needed):
            wanted = (each.slot.requirement for each in needed)
            yield all(
                passes(matching.fits(w.test, it, bound)) for w in wanted for it in chosen[w.index]
            )
            return
        slot = needed[depth].slot
        taken = [it for index in slot.requirement.differs_from for it in chosen.get(index, ())]
        for group in combinations([it for it in pools[depth] if it not in taken], slot.least):
            tries += 1
            scope.game.budget.spend(len(group) ** 2)
            if tries > _MOST_TRIES:
                return
            if all(
                passes(together.within(limit, group, bound)) for limit in slot.requirement.together
            ):
                yield from extend(depth + 1, chosen | {slot.requirement.index: group})

    return any(extend(0, {})) or (None if tries > _MOST_TRIES else False)


def _enough_modes(ability: Stackable, able: list[Truth], scope: Scope) -> Truth:
    """CR 700.2a: a mode with no legal target can't be chosen."""
    modes = ability.modes
    assert modes

    def at_least(number: int) -> Truth:
        number = min(number, 1) if modes.repeat else number
        best = sorted(
            able, key=lambda truth: (truth is not True, not presumed(truth), truth is False)
        )
        return len(best) >= number and all_of(best[:number])

    ranges = plans.mode_counts(modes, scope)
    return any_of(both(holds, at_least(least)) for least, most, holds in ranges if least <= most)


def _conclusion(possible: Truth, listed: list[_Listing], plan: Plan, actor: Entity) -> Step:
    triggered = plan.ability.kind == "triggered"

    def text() -> str:
        if isinstance(possible, Doubt):
            return f"{actor.label} may or may not have the targets that it needs."
        if possible:
            if any(each.slot.least for each in listed):
                return f"{actor.label} has enough legal targets to choose from."
            return f"{actor.label} needs no target, since it allows zero."
        short = [each for each in listed if len(each.fitting) < each.slot.least]
        phrases = wording.listed((f"“{each.slot.requirement.words}”" for each in short), "or")
        lacks = (
            f"There aren't enough legal choices for {phrases}"
            if short
            else "The targets can't all be chosen together"
        )
        fate = {"spell": "can't be cast", "triggered": "is removed from the stack"}
        return f"{lacks}, so {actor.label} {fate.get(plan.ability.kind, 'cannot be activated')}."

    reason = Reason.TRIGGER_NEEDS_TARGETS if triggered else Reason.ENOUGH_TARGETS
    return Step(reason, possible, text, (actor.id,))


ASK = Ask(
    "options",
    "What can {} target?",
    (Verdict.POSSIBLE, Verdict.IMPOSSIBLE),
    options,
    about=common.is_or_could_be_on_stack,
    fields=(Field("face", "the face or half to cast"),),
    values={"options": Form.OBJECTS},
)
