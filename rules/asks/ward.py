"""What does ward do about its targets? (CR 702.21a)"""

from collections.abc import Iterator

from rules.abilities import terms
from rules.abilities.continuous import SilenceWard
from rules.abilities.terms import PERMANENT, Aspect
from rules.asks import common
from rules.asks.ask import Ask
from rules.reasons import Reason
from rules.ruling import Ruling, Step, Verdict, fold
from rules.state import countering, matching, wording
from rules.state.entity import Entity
from rules.state.game import Game
from rules.state.scope import Scope
from rules.state.targeting import announcing, shields
from rules.truth import Doubt, Truth, all_of, any_of, negate, presumed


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
        steps += announcing.requirements(reading.plan, actor, scope)
        text = f"{actor.label} has no target, so no ward ability triggers."
        steps = [step for step in steps if step.result is None]
        steps.append(Step(Reason.WARD, True, text, (actor.id,), exception=True))
    triggered = any_of(triggers)
    if triggered is False:
        return Ruling(Verdict.NO_TRIGGER, tuple(steps))
    # CR 601.2g, h: its mana is paid after its targets are chosen.
    paid, _ = announcing.last_on_stack(game, object_id) or (game, None)
    tests = list(countering.counterable(actor, None, scope.game, paid))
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


ASK = Ask(
    "ward",
    "What does ward do to {}?",
    (Verdict.NO_TRIGGER, Verdict.COUNTERS_UNLESS_PAID, Verdict.CANNOT_COUNTER),
    ward,
    about=common.is_on_stack,
    of_the_past=True,
    of_the_ended=True,
)
