"""What happens if it begins to resolve now? (CR 608.2b, 608.3b)"""

from rules.asks import common
from rules.asks.ask import Ask
from rules.ruling import Form, Ruling, Verdict
from rules.state.game import Game
from rules.state.targeting import rechecking


def resolution(game: Game, object_id: str) -> Ruling:
    actor = common.on_stack(game, object_id)
    if actor.obj.resolving:  # what it has done so far came after its targets were checked
        begun = next((each for each in game.position.resolutions if each.ref == actor.ref), None)
        if begun is not None:
            game = game.earlier(begun.before, begun.time)
            actor = game.entities[object_id]
    return rechecking.recheck(game, actor)


ASK = Ask(
    "resolution",
    "Does {} resolve?",
    (Verdict.RESOLVES, Verdict.FIZZLES, Verdict.PARTIAL, Verdict.RESOLVES_AS_CREATURE),
    resolution,
    about=common.is_on_stack,
    of_the_past=True,
    values={"illegal": Form.OBJECTS},
)
