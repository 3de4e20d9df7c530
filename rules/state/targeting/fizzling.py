"""What doesn't happen when a spell or ability has no legal target left (CR 608.2b)."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.abilities import instructions as i
from rules.abilities.ability import Stackable
from rules.abilities.actions import Action
from rules.game.position import Zone
from rules.ruling import Ruling
from rules.state.wording import listed

_FORGONE: Mapping[object, str] = {
    i.DealDamage: "no damage",
    i.PutCounters: "no counters",
    i.Create: "no token",
    Action.GAIN_LIFE: "no life gained",
    Action.LOSE_LIFE: "no life lost",
    Action.DRAW: "no card drawn",
    Action.DISCARD: "no discard",
    Action.SCRY: "no scry",
    Action.DESTROY: "nothing destroyed",
    Zone.EXILE: "nothing exiled",
    Action.COUNTER: "nothing countered",
    Action.FIGHT: "no fight",
}


def _kind(step: "i.Instruction") -> object:
    if isinstance(step, i.Move):
        return step.to
    return step.action if isinstance(step, i.Do) else type(step)


@dataclass(frozen=True, slots=True, kw_only=True)
class Fizzled(Ruling):
    ability: Stackable | None  # None if the record doesn't show which

    @property
    def forgone(self) -> str:
        """Part by part only if every part has a name, so that none seems to happen anyway."""
        steps = self.ability.main.steps if self.ability and not self.ability.modes else ()
        kinds = list(map(_kind, steps))
        if kinds and all(each in _FORGONE for each in kinds):
            return listed(dict.fromkeys(_FORGONE[each] for each in kinds))
        return "none of it happens"
