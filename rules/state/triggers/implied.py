"""Actions that a record has no line for, which follow from the text of what resolved."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from rules.abilities.actions import Action
from rules.abilities.instructions import Designate, Do, Instruction, Search, Several, Some, Top
from rules.abilities.outline import steps_in
from rules.abilities.terms import Designation, Paid, Referent, Unread
from rules.game import events as e
from rules.game import log
from rules.game.position import GameObject, Kind, Ref
from rules.state import matching, plans
from rules.state.scope import Scope
from rules.state.triggers.seeing import Heading, Seen
from rules.truth import Truth, all_of, both

if TYPE_CHECKING:
    from rules.state.game import Game

_OF_PLAYERS = (
    *(Action.SCRY, Action.SURVEIL, Action.PROLIFERATE, Action.INVESTIGATE, Action.SEARCH),
    *(Action.BE_TEMPTED, Action.CLASH, Action.DISCOVER, Action.MANIFEST_DREAD, Action.FORAGE),
    *(Action.COLLECT_EVIDENCE, Action.ROLL, Action.WIN_FLIP),
)
_OF_OBJECTS = (Action.EXPLORE, Action.CONNIVE)
_OTHERS = (Action.GAIN_LEVEL, Action.TURN_FACE_UP, Action.EXPLOIT, Action.MUTATE, Action.UNLOCK)
_GAINED = (Designation.MONSTROUS, Designation.RENOWNED, Designation.SADDLED, Designation.PLOTTED)
HEADINGS = frozenset[Heading]((*_OF_PLAYERS, *_OF_OBJECTS, *_OTHERS, *_GAINED))
# These can't be counted: they may have happened with no trace in the log.
UNSEEN = frozenset((Action.RESOLVE, Action.ACTIVATE, Action.EXERT, Action.FULLY_UNLOCK))


def done_by(obj: GameObject, heading: Heading, game: Game) -> Iterator[Seen]:
    """`game` is the one in which it has all but left the stack."""
    actor = game.entities[obj.id]
    readings = plans.readings(game, actor, obj.choices)
    plan, scope = readings[0].plan, readings[0].scope
    sure = all_of(plan.doubts)
    if any(each.plan != plan for each in readings):
        sure = scope.unrecorded("which ability or mode resolved")
    unsure = scope.unrecorded("all that it did as it resolved").leaning(False)
    you = Ref(scope.you) if scope.you else None
    if heading is Action.EXPLOIT and plan.ability.keyword == "exploit":  # CR 702.110b
        began = next(each.time for each in game.position.resolutions if each.ref == obj.ref)
        for entry in log.since(game.position, began):
            if isinstance(entry.event, e.ChangeZone) and entry.event.action == "sacrifice":
                eaten = entry.before.objects[entry.event.id].ref
                yield Seen((heading,), scope.source.ref, eaten)
    if obj.kind is not Kind.ABILITY:
        if heading is Action.UNLOCK and "Room" in actor.traits:  # CR 709.5h
            yield Seen((heading,), you, Ref(obj.id, obj.zone_changes + 1), certain=unsure)
        if heading is Action.MUTATE and matching.fits(Paid("mutate"), actor, scope) is True:
            yield from (Seen((heading,), each.ref, certain=unsure) for each in obj.targets)
    for reading in readings[:1] if sure is True else readings:
        steps = tuple(
            s for part in (reading.plan.ability.main, *reading.plan.modes) for s in part.steps
        )
        for step in steps_in(steps):
            certain = sure if any(step is each for each in steps) else unsure
            if isinstance(step, Unread) and heading in _OF_PLAYERS:
                assert isinstance(heading, Action)
                yield Seen((heading,), you, certain=scope.unread(step.words).leaning(False))
            yield from _of_step(step, heading, reading.scope, certain, unsure)


def _of_step(
    step: Instruction, heading: Heading, scope: Scope, certain: Truth, unsure: Truth
) -> Iterator[Seen]:
    def each_of(selection: object) -> Iterator[tuple[Ref, Truth]]:
        match selection:
            case Some(test):
                yield from ((it.ref, unsure) for it, _ in matching.select(test, scope))
            case Top() | Several() | None:
                pass
            case _:
                found = matching.select(selection, scope)  # type: ignore[arg-type]
                yield from ((it.ref, both(certain, truth)) for it, truth in found)

    match step:
        case Search(who=who) if heading is Action.SEARCH:
            yield from (Seen((heading,), ref, certain=truth) for ref, truth in each_of(who))
        case Do(Action.FLIP_COIN, who) if heading is Action.WIN_FLIP:
            yield from (Seen((heading,), ref, certain=unsure) for ref, _ in each_of(who))
        case Do(Action.MONSTROSITY) if heading is Designation.MONSTROUS:  # CR 701.37a
            was = matching.fits(Designation.MONSTROUS, scope.source, scope)
            if was is not True:
                truth = certain if was is False else unsure
                yield Seen(what=scope.source.ref, designation=heading, certain=truth)
        case Designate(what, designation, True) if designation is heading:
            for ref, truth in each_of(what):
                yield Seen(what=ref, designation=designation, certain=truth)
        case Do(action, who, what, amount) if action is heading:
            if action in _OF_PLAYERS or (action in _OF_OBJECTS and what is None):
                repeats = action is Action.INVESTIGATE and amount != 1
                for ref, truth in each_of(who):
                    yield Seen((action,), ref, certain=unsure if repeats else truth)
            elif action in _OF_OBJECTS:
                yield from (Seen((action,), ref, certain=truth) for ref, truth in each_of(what))
            else:
                level = amount if action is Action.GAIN_LEVEL and isinstance(amount, int) else None
                for ref, truth in each_of(what or Referent.SELF):
                    yield Seen((action,), what=ref, amount=level, certain=truth)
