"""Is this combat's declaration of attackers, or of blockers, legal? (CR 508.1, 509.1)"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from rules.asks.ask import Ask
from rules.reasons import Reason
from rules.ruling import Fact, Form, Ruling, Step, Verdict, fold
from rules.state import wording
from rules.state.combat import blocking, declared
from rules.state.combat.attacking import Attacking
from rules.state.combat.judging import Judging
from rules.state.combat.possibilities import possibilities
from rules.state.game import Game
from rules.state.targeting import concluding
from rules.truth import Doubt


class _Possibilities(Mapping[str, Fact]):
    """They take many searches, so they are worked out only if they are asked for."""

    def __init__(self, judging: Judging) -> None:
        self.judging = judging

    @cached_property
    def found(self) -> dict[str, Fact]:
        found: dict[str, Fact] = {}
        with self.judging.budget.task():
            found.update(possibilities(self.judging))
        return found

    def __getitem__(self, name: str) -> Fact:
        return self.found[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.found)

    def __len__(self) -> int:
        return len(self.found)


def _ruling(declarations: Sequence[Judging], more: Sequence[Step] = ()) -> Ruling:
    steps = [*(step for each in declarations for step in each.steps()), *more]
    ruling = concluding.conclude(steps, fold(steps), Verdict.LEGAL, Verdict.ILLEGAL)
    if len(declarations) == 1:
        return replace(ruling, facts=_Possibilities(declarations[0]))
    return ruling


def attack(game: Game, _: None = None) -> Ruling:
    pairs, game = declared.attacks(game.as_shown())
    attackers = (game.entities[id_].controller for id_, _ in pairs if id_ in game.entities)
    player = game.position.turn.player or next(attackers, None)
    if player is None:
        doubt = Doubt("The record doesn't show whose turn it is.")
        return _ruling((), [Step(Reason.CAN_ATTACK, doubt, "")])
    return _ruling([Judging(Attacking(game, player), pairs)])


def block(game: Game, _: None = None) -> Ruling:
    """CR 802.4: each defending player makes a declaration of their own."""
    pairs, game = declared.blocks(game.as_shown())
    attackers = blocking.attackers(game)
    if unplaced := attackers.get(None):
        doubt = Doubt(f"The record doesn't show who defends against {unplaced[0].label}.")
        return _ruling((), [Step(Reason.CAN_BLOCK, doubt, "")])
    defenders = [player for player in attackers if player]
    if not defenders:
        names = (wording.name(game.entities[id_], game) for id_, _ in pairs if id_ in game.entities)
        nobody = wording.listed(dict.fromkeys(names)) if pairs else "any creature"
        text = f"No creature is attacking, so there is nothing for {nobody} to block."
        return _ruling((), [Step(Reason.CAN_BLOCK, not pairs, text)])

    def declarer(blocker: str) -> str:
        it = game.entities.get(blocker)
        return it.controller if it and it.controller in defenders else defenders[0]

    return _ruling(
        [
            Judging(
                blocking.Blocking(game, player, attackers[player]),
                [pair for pair in pairs if declarer(pair[0]) == player],
            )
            for player in defenders
        ]
    )


_VALUES = {
    "able": Form.OBJECTS,
    "required": Form.OBJECTS,
    "most": Form.NUMBER,
    "obeyed": Form.NUMBER,
}
ATTACK = Ask(
    "attack",
    "Is the attack legal?",
    (Verdict.LEGAL, Verdict.ILLEGAL),
    attack,
    about=lambda game, id_: game.entities[id_].obj.attacking is not None,
    values=_VALUES,
    takes_object=False,
)
BLOCK = Ask(
    "block",
    "Are the blocks legal?",
    (Verdict.LEGAL, Verdict.ILLEGAL),
    block,
    about=lambda game, id_: bool(game.entities[id_].obj.blocking),
    values=_VALUES,
    takes_object=False,
)
