"""What the `cast` and `activate` asks share."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from rules.asks.ask import Field
from rules.asks.common import RequestError
from rules.play.announcing.attempt import Attempt
from rules.play.announcing.totalling import Total
from rules.reasons import Reason
from rules.ruling import Fact, Form, Outcome, Ruling, Step, Verdict, fold
from rules.state import wording
from rules.state.entity import Entity
from rules.state.game import Game
from rules.state.targeting import concluding

X = Field("x", "the value of X", int)
VALUES = {"cost": Form.COST, "mana": Form.NUMBER}  # of the total cost: its mana, and how much


@dataclass(frozen=True, slots=True)
class WithCost(Ruling):
    def as_reply(self) -> dict[str, Any]:
        return Ruling.as_reply(self) | {"cost": self.facts["cost"]}


def player(game: Game, name: str | None, x: int) -> Entity:
    if x < 0:
        raise RequestError("`x` can't be negative.")
    found = next((each for each in game.players if each.id == name), None)
    if found is None:
        raise RequestError(f"`player` is {wording.listed((e.id for e in game.players), 'or')}.")
    return found


def targets(options: Ruling, attempt: Attempt) -> Iterator[Step]:
    """From the ruling on what it may target: if there is enough, and what stands in the way."""
    enough = [each for each in options.steps if each.code is Reason.ENOUGH_TARGETS]
    if any(each.result is False for each in enough):
        shields = (e for e in options.steps if e.result is False and e.rule.startswith("702"))
        yield from (each._replace(result=None) for each in shields)
    yield from enough
    unsure = [each for each in options.steps if each.outcome is Outcome.UNKNOWN]
    unread = any(part.unread for part in attempt.parts)
    if unread or not enough:
        yield from unsure[:1]


def conclude(steps: list[Step], total: Total | None = None) -> Ruling:
    ruling = concluding.conclude(steps, fold(steps), Verdict.LEGAL, Verdict.ILLEGAL)
    if ruling.verdict is Verdict.ILLEGAL and total:  # the sum is beside the point
        summed = {id(each) for each in total.steps if each.result is not False}
        return replace(ruling, steps=tuple(each for each in steps if id(each) not in summed))
    if ruling.verdict is Verdict.LEGAL and total:
        facts: dict[str, Fact] = {"cost": str(total.mana), "mana": total.mana.amount}
        return WithCost(ruling.verdict, ruling.steps, facts=facts)
    return ruling
