"""Which abilities have triggered and wait to go on the stack? (CR 603)"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from rules.asks.ask import Ask
from rules.game import log
from rules.game.position import Zone
from rules.reasons import Reason
from rules.ruling import Fact, Form, Ruling, Step, Verdict
from rules.state import wording
from rules.state.game import Game
from rules.state.triggers import telling, waiting
from rules.state.triggers.firing import Check
from rules.truth import presumed


class Waiting(NamedTuple):
    source: str
    controller: str
    text: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Triggered(Ruling):
    triggers: tuple[Waiting, ...]  # those that are sure, the active player's first

    def as_reply(self) -> dict[str, Any]:
        return Ruling.as_reply(self) | {"triggers": [each._asdict() for each in self.triggers]}


def triggers(game: Game, _: str | None = None) -> Triggered:
    game = game.as_shown()
    found = waiting.since(game, log.unwatched(game.position))
    checks = waiting.in_turn_order(found.all_waiting(), game)
    sure = [each for each in checks if each.truth is True]
    steps = list(telling.triggered(checks, game))
    steps += _repeats(sure, game)
    steps += (telling.missed(each, game) for each in found.worth_telling())
    steps += _order(sure, game)
    listed = tuple(
        Waiting(each.watcher.source.id, each.controller or "", telling.ability_text(each))
        for each in sure
    )
    verdict = Verdict.TRIGGERED if any(presumed(e.truth) for e in checks) else Verdict.NO_TRIGGER
    if found.doubt is not None:
        steps.append(Step(Reason.UNREAD, found.doubt, "Anything might have triggered."))
    if found.doubt is not None or len(sure) < len(checks):
        return Triggered(Verdict.UNKNOWN, tuple(steps), otherwise=verdict, triggers=listed)
    if not sure:
        already = " that isn't on the stack already" if found.stacked else ""
        text = f"Nothing that has just happened triggers an ability{already}."
        steps.append(Step(Reason.TRIGGERS, True, text, exception=not found.misses))
    return Triggered(verdict, tuple(steps), facts=_facts(listed, game), triggers=listed)


def _repeats(sure: list[Check], game: Game) -> Iterator[Step]:
    own = [each for each in sure if each.by is None and each.parts]
    counts = Counter((e.watcher.source, e.watcher.place, e.watcher.watch.ability) for e in own)
    for (source, _, _), count in counts.items():
        if count > 1:
            text = (
                f"{wording.name(source, game)} triggers once for each time that its event happens,"
                f" even at the same moment: {wording.counted(count, 'time')}."
            )
            yield Step(Reason.ONCE_PER_EVENT, None, text, (source.id,), exception=True)


def _order(sure: list[Check], game: Game) -> Iterator[Step]:
    players = list(dict.fromkeys(each.controller or "" for each in sure))
    if len(players) > 1 and game.position.turn.player:
        text = (
            f"They go on the stack in turn order, {players[0]}'s first, so {players[-1]}'s end up"
            " on top and resolve first."
        )
        yield Step(Reason.TRIGGER_ORDER, None, text, tuple(players), exception=True)
    elif len(sure) > 1 and len(players) == 1:
        text = f"{players[0]} puts them on the stack in any order."
        yield Step(Reason.TRIGGER_ORDER, None, text, tuple(players))


def _facts(listed: tuple[Waiting, ...], game: Game) -> dict[str, Fact]:
    counts = Counter(each.source for each in listed)
    shown = (it.id for it in game.present if not it.is_player and it.place is not Zone.LIBRARY)
    facts: dict[str, Fact] = {f"count {id_}": counts[id_] for id_ in (*shown, *counts)}
    facts |= {f"count {it.id}": sum(e.controller == it.id for e in listed) for it in game.players}
    facts |= {"count": len(listed), "sources": frozenset(counts)}
    no_choice = len({(each.controller, each.source) for each in listed}) == len(
        {each.controller for each in listed}
    )
    if no_choice and game.position.turn.player:
        facts["order"] = tuple(reversed(counts))
    return facts


ASK = Ask(
    "triggers",
    "What has triggered?",
    (Verdict.NO_TRIGGER, Verdict.TRIGGERED),
    triggers,
    about=lambda game, id_: False,
    takes_object=False,
    # "order" is that in which they resolve, if no player has a choice in it.
    values={"count": Form.NUMBER, "sources": Form.OBJECTS, "order": Form.ORDER},
)
