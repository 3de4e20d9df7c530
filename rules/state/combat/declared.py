"""What a record declares in its latest combat, and the game as that was being declared."""

from typing import NamedTuple, TypeAlias

from rules.game import events as e
from rules.game import log
from rules.game.position import GameObject, Logged, Position
from rules.state.game import Game

# A creature, and what it attacks or blocks.
Pair: TypeAlias = tuple[str, str]
_TAPPING_TO_ATTACK = ("rule", "declare-attackers")


class Declared(NamedTuple):
    pairs: tuple[Pair, ...]
    game: Game  # with the declaration taken back


def attacks(game: Game) -> Declared:
    return _declared(game, e.Attack, "declare-attackers")


def blocks(game: Game) -> Declared:
    return _declared(game, e.Block, "declare-blockers")


def _since_it_began(position: Position, step: str) -> list[Logged]:
    """The log from the start of that step of the latest combat or, if it isn't shown, from where
    it could have begun."""
    found: list[Logged] = []
    for entry in position.log:
        match entry.event:
            case e.BeginStep(begun) if begun == step:
                found.append(entry)
                break
            case e.BeginTurn() | e.BeginStep("beginning-of-combat" | "declare-attackers"):
                break
        found.append(entry)
    return found[::-1]


def _is_part(event: e.Event, kind: type[e.Attack | e.Block]) -> bool:
    tapping = isinstance(event, e.Tap) and (event.cause or ())[:2] == _TAPPING_TO_ATTACK
    return isinstance(event, kind) or (tapping and kind is e.Attack)


def _declared(game: Game, kind: type[e.Attack | e.Block], step: str) -> Declared:
    entries = _since_it_began(game.position, step)
    game.budget.spend(len(entries))
    parts = [each for each in entries if _is_part(each.event, kind)]
    shown = parts or [each for each in entries[:1] if each.event == e.BeginStep(step)]
    # What happens afterwards doesn't count (CR 506.4a, 509.1b), but what only comes into view does.
    later = (each for each in entries if shown and each.time > shown[-1].time)
    position = next((each.before for each in later if _goes_on(each.event)), game.position)
    pairs: list[Pair] = []
    for entry in reversed(parts):
        position = _taken_back(entry, position)
        match entry.event:
            case e.Attack(creature, what) | e.Block(creature, what):
                pairs.append((creature, what))
    then = game if position is game.position else Game(position, game.cards, game.history)
    return Declared(tuple(dict.fromkeys(reversed(pairs))), then)


def _goes_on(event: e.Event) -> bool:
    return not (log.is_introduction(event) or isinstance(event, e.GetPriority | e.Pass))


def _taken_back(entry: Logged, position: Position) -> Position:
    changed: list[tuple[str, tuple[str, ...]]] = []
    match entry.event:
        case e.Tap(id_):
            changed = [(id_, ("tapped",))]
        case e.Attack(id_):
            changed = [(id_, ("attacking", "last_attacked"))]
        case e.Block(id_, attacker):
            changed = [(id_, ("blocking", "last_blocked")), (attacker, ("blocked",))]
    for id_, fields in changed:
        was: GameObject | None = entry.before.objects.get(id_)
        if was and (obj := position.find(was.ref)):
            obj = obj._replace(**{name: getattr(was, name) for name in fields})
            position = position._replace(objects=position.objects.insert(id_, obj))
    return position
