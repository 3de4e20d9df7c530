"""The change of targets that something on the stack is about to make (CR 115.7)."""

from typing import NamedTuple

from rules.abilities.actions import Action
from rules.abilities.instructions import Do
from rules.abilities.terms import IsTarget, Referent
from rules.abilities.value import parts
from rules.asks.change import How, change
from rules.asks.options import options
from rules.game.position import Zone
from rules.ruling import Verdict
from rules.state import plans
from rules.state.entity import Entity
from rules.state.game import Game
from rules.truth import Doubt

_HOWS = {
    Action.CHANGE_TARGET: How.ALL,
    Action.CHANGE_A_TARGET: How.ONE,
    Action.CHANGE_ANY_TARGETS: How.ANY,
    Action.CHOOSE_NEW_TARGETS: How.NEW,
}
_MOST_TRIED = 8


class Retargeting(NamedTuple):
    by: str  # the spell or ability that makes it
    of: str
    how: How
    onto: str | None  # the new target, if the text names it


def retargetings(game: Game) -> list[Retargeting]:
    """From the top of the stack down."""
    stack = (game.entities[id_] for id_ in reversed(game.position.stack))
    return [found for it in stack if (found := _made_by(it, game))]


def _made_by(it: Entity, game: Game) -> Retargeting | None:
    aimed = (game.find(each.ref) for each in it.obj.targets)
    other = next((each for each in aimed if each and each.place is Zone.STACK), None)
    if other is None or not other.obj.targets:
        return None
    scope = plans.scope_of(game, it, it.obj.choices)
    abilities = plans.abilities(it, scope)
    for part in () if isinstance(abilities, Doubt) else parts(tuple(abilities)):
        if isinstance(part, Do) and part.action in _HOWS and isinstance(part.what, IsTarget):
            onto = scope.source.id if part.to is Referent.SELF else None
            return Retargeting(it.id, other.id, _HOWS[part.action], onto)
    return None


def likeliest(game: Game, id_: str, how: How, onto: str | None) -> tuple[str, ...]:
    """The final targets that are most worth asking about: a legal change, if there is one."""
    old = tuple(each.ref.id for each in game.entities[id_].obj.targets)
    lists = [(onto,)] * len(old) if onto else options(game, id_).options or ()
    finals = [
        (*old[:place], new, *old[place + 1 :])
        for place, fitting in enumerate(lists[: len(old)])
        for new in fitting
        if new not in old or onto
    ]
    if how is How.ALL and not onto and len(old) > 1:
        finals.insert(0, (*old[1:], old[0]))
    tried = finals[:_MOST_TRIED]
    legal = (each for each in tried if change(game, id_, how, each).verdict is Verdict.LEGAL)
    return next(legal, tried[0] if tried else old)
