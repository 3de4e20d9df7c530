"""Whether a spell or ability can be countered."""

from collections.abc import Iterator

from rules.abilities.ability import Stackable
from rules.abilities.continuous import Blur, CantBeCountered
from rules.abilities.instructions import AddMana
from rules.abilities.outline import steps_in
from rules.abilities.terms import ANYTHING, Aspect
from rules.abilities.value import parts
from rules.game.position import Kind, Zone
from rules.reasons import Reason
from rules.ruling import Step
from rules.state import matching
from rules.state.entity import Entity
from rules.state.game import Game
from rules.state.scope import Scope
from rules.state.targeting import shields
from rules.truth import Doubt, both, negate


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
