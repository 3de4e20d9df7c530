"""What does ward do about its targets? (CR 702.21a)"""

from collections.abc import Iterator

from rules.abilities import terms
from rules.abilities.ability import Stackable
from rules.abilities.continuous import Blur, CantBeCountered, SilenceWard
from rules.abilities.instructions import AddMana
from rules.abilities.outline import steps_in
from rules.abilities.terms import ANYTHING, PERMANENT, Aspect
from rules.abilities.value import parts
from rules.asks import common
from rules.asks.ask import Ask
from rules.game.position import Kind, Zone
from rules.reasons import Reason
from rules.ruling import Ruling, Step, Verdict, fold
from rules.state import matching, wording
from rules.state.entity import Entity
from rules.state.game import Game
from rules.state.scope import Scope
from rules.state.targeting import shields
from rules.truth import Doubt, Truth, all_of, any_of, both, negate, presumed


def ward(game: Game, object_id: str) -> Ruling:
    reading = common.announcement(game, object_id)[0]
    actor, scope = reading.actor, reading.scope
    refs = dict.fromkeys(each.ref for each in actor.obj.targets)
    steps: list[Step] = []
    triggers: list[Truth] = []
    for it in filter(None, map(scope.game.find, refs)):
        found = list(_triggers(it, actor, scope))
        steps += (step for step, _ in found)
        triggers += (truth for _, truth in found)
        steps += shields.near_misses(it, scope.game, frozenset({"ward"}))
    if not refs and reading.plan.slots and (not reading.fits or actor.obj.stack_unseen):
        triggers.append(scope.unrecorded("which targets were chosen").leaning(False))
        steps.append(Step(Reason.UNREAD, triggers[-1], "", (actor.id,)))
    elif not refs:
        steps += common.requirements(reading.plan, actor, scope)
        text = f"{actor.label} has no target, so no ward ability triggers."
        steps = [step for step in steps if step.result is None]
        steps.append(Step(Reason.WARD, True, text, (actor.id,), exception=True))
    triggered = any_of(triggers)
    if triggered is False:
        return Ruling(Verdict.NO_TRIGGER, tuple(steps))
    # CR 601.2g, h: its mana is paid after its targets are chosen.
    paid, _ = common.last_on_stack(game, object_id) or (game, None)
    tests = list(counterable(actor, None, scope.game, paid))
    can_counter = fold(tests)
    verdict = Verdict.COUNTERS_UNLESS_PAID if presumed(can_counter) else Verdict.CANNOT_COUNTER
    if isinstance(triggered, Doubt) or isinstance(can_counter, Doubt):
        otherwise = verdict if presumed(triggered) else Verdict.NO_TRIGGER
        return Ruling(Verdict.UNKNOWN, (*steps, *tests), otherwise=otherwise)
    if can_counter:
        text = f"As it resolves, it counters {actor.label} unless {actor.controller} pays the cost."
        tests.append(Step(Reason.WARD, None, text, (actor.id,)))
    return Ruling(verdict, (*steps, *tests))


def _triggers(it: Entity, actor: Entity, scope: Scope) -> Iterator[tuple[Step, Truth]]:
    game = scope.game
    name, ids = wording.name(it, game), (it.id, actor.id)
    permanent = matching.fits(PERMANENT, it, scope)
    opposed = negate(matching.fits(terms.YOURS, it, scope))
    silencers = list(shields.in_force(SilenceWard, it, game))
    silenced = any_of(truth for _, _, truth in silencers)
    wards = list(it.keywords("ward")) if permanent is not False else []
    if wards and it.base.face_down:
        text = f"{name} has only the abilities of the way in which it was turned face down."
        yield Step(Reason.FACE_DOWN, None, text, ids), False
    for keyword, held in wards:
        has = shields.has_it(keyword, held, it, game)
        fires = all_of((permanent, held.certain, opposed, negate(silenced)))
        if opposed is False:
            text = (
                f"{has}, but it triggers only for opponents, and {actor.controller} controls both."
            )
        elif silenced is True:
            text = f"{has}, but {silencers[0][1].scope.source.label} stops it from triggering."
        else:
            text = f"{has}, which triggers because an opponent targets it with {actor.label}."
        result = fires if isinstance(fires, Doubt) else True
        yield Step(Reason.WARD, result, text, ids, exception=True), fires
    blur = it.doubts.get(Aspect.WARD)
    if blur is not None and all_of((permanent, opposed)) is not False:
        yield (
            Step(Reason.UNREAD, blur, f"{name} may or may not have ward.", ids),
            blur.leaning(False),
        )
    elif not wards:
        yield Step(Reason.WARD, True, f"{name} has no ward ability at work.", ids), False


def _may_have_paid(ability: Stackable, it: Entity, scope: Scope) -> bool:
    """Whether it makes mana that would make this spell impossible to counter."""
    mana = [each for each in steps_in(ability.main.steps) if isinstance(each, AddMana)]
    riders = (each.rider for each in mana if each.rider)
    return any(
        any(isinstance(change, CantBeCountered) for change in rider.changes)
        and matching.fits(rider.subject, it, scope) is not False
        for rider in riders
    ) or any(
        isinstance(each, Blur) and each.aspect is Aspect.COUNTERING
        for each in parts(ability.main.effects if mana else ())
    )


def counterable(it: Entity, by: Entity | None, game: Game, *later: Game) -> Iterator[Step]:
    """CR 101.2. `by` is the spell that would counter it, or None for an ability such as ward."""
    for change, active, covers in shields.in_force(CantBeCountered, it, game):
        source = active.scope.source
        if change.by is not ANYTHING:
            covers = both(covers, by is not None and matching.fits(change.by, by, active.scope))
        if covers is not False:
            because = "" if source.id == it.id else f", because of {source.label}"
            text = f"{it.label} can't be countered{because}, and “can't” wins over ward."
            if covers is not True:
                text = f"{it.label} may be impossible to counter{because}."
            yield Step(Reason.CANT_BE_COUNTERED, negate(covers), text, (it.id, source.id))
    doubt = it.doubts.get(Aspect.COUNTERING)
    seen = (each for moment in (game, *later) for each in moment.present)
    for each in seen if it.obj.kind is not Kind.ABILITY else ():
        # Mana abilities don't resolve in a record, and it doesn't say which mana paid for what.
        if each.place is Zone.BATTLEFIELD and each.obj.tapped and each.controller == it.controller:
            for ability in each.stackables():
                if _may_have_paid(ability, it, Scope.of(each, game)):
                    doubt = Doubt(
                        f"The record doesn't show whether {each.label}'s mana bears on it."
                    )
    if doubt is not None:
        yield Step(
            Reason.UNREAD,
            doubt.leaning(True),
            f"{it.label} may be impossible to counter.",
            (it.id,),
        )


ASK = Ask(
    "ward",
    "What does ward do to {}?",
    (Verdict.NO_TRIGGER, Verdict.COUNTERS_UNLESS_PAID, Verdict.CANNOT_COUNTER),
    ward,
    about=common.is_on_stack,
    of_the_past=True,
    of_the_ended=True,
)
