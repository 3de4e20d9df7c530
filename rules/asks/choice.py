"""Were the targets a legal choice, in number and in kind? (CR 601.2c, d)"""

from rules.asks import common
from rules.asks.ask import Ask
from rules.ruling import Form, Ruling, Verdict
from rules.state.game import Game
from rules.state.plans import Reading
from rules.state.targeting import choosing, concluding


def choice(game: Game, object_id: str) -> Ruling:
    return concluding.by_ability(common.announcement(game, object_id), _kindest)


def _kindest(readings: list[Reading]) -> Ruling:
    """Where modes or the split of targets aren't recorded, one legal reading is enough."""
    return min(map(choosing.judge, readings), key=distance)


def distance(ruling: Ruling) -> tuple[bool, bool, int]:
    failures = sum(step.result is False for step in ruling.steps)
    return ruling.verdict is Verdict.ILLEGAL, ruling.verdict is Verdict.UNKNOWN, failures


ASK = Ask(
    "choice",
    "Is the choice of targets for {} legal?",
    (Verdict.LEGAL, Verdict.ILLEGAL),
    choice,
    about=common.is_on_stack,
    of_the_past=True,
    of_the_ended=True,
    values={"illegal": Form.OBJECTS},
)
