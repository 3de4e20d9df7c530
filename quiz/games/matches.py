"""An upload replayed and audited, and arranged for stepping through."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import NamedTuple, cast

from quiz.boards.explanation import VERDICTS
from quiz.boards.steps import Stop, stops
from records import statements as s
from records.auditing import FAULTS, audit, describe
from records.auditing_play import Check, audit_play
from records.errors import Problem
from records.implied import tagged_players
from records.moments import Moment
from records.reading import read
from records.replaying import replay
from rules.caching import bounded
from rules.cards import CardSource

_STANDINGS = {True: "sound", False: "fault", None: "unsure"}
_RESULTS = {"1/2-1/2": "A draw", "*": "Not known"}


class Row(NamedTuple):
    """A finding without its ruling, which holds whole boards and is quick to make again."""

    number: int
    moment: Moment
    at: int  # the stop that shows it
    text: str
    standing: str
    verdict: str
    settled: bool  # the engine has a verdict, so it can be a question


class Lapse(NamedTuple):
    """A fault that isn't about targets."""

    check: Check
    at: int
    verdict: str
    standing: str = _STANDINGS[False]

    @property
    def text(self) -> str:
        return self.check.text


@dataclass(frozen=True)
class Reviewed:
    number: int
    game: s.Game
    stops: list[Stop]
    turns: list[int]  # the stops that begin them
    rows: list[Row]
    lapses: list[Lapse]
    checks: Counter[str]  # those beyond targets, by standing
    missing: list[str]
    mismatches: tuple[Problem, ...]

    @property
    def listed(self) -> list[Row | Lapse]:
        rows: list[Row | Lapse] = [*self.rows, *self.lapses]
        return sorted(rows, key=lambda row: row.at)

    @property
    def viewpoint(self) -> str:
        seats = [player.name for player in self.stops[0].position.players]
        return next((each for each in seats if each == self.game.tags.get("Perspective")), seats[0])

    @property
    def facts(self) -> list[tuple[str, str]]:
        tags = {name: value for name, value in self.game.tags.items() if value not in ("?", "-")}
        players = tagged_players(self.game)
        decks = (tags.get(f"Player{seat}Archetype") for seat in range(1, len(players) + 1))
        seated = (f"{n} ({deck})" if deck else n for n, deck in zip(players, decks, strict=True))
        wins = {
            score: f"{tags.get(seat, seat)} won"
            for score, seat in (("1-0", "Player1"), ("0-1", "Player2"))
        }
        result = (_RESULTS | wins).get(self.game.result or tags.get("Result", ""), "")
        how = f" ({tags['Termination']})" if result and "Termination" in tags else ""
        facts = [
            ("Players", " v. ".join(seated)),
            ("Result", result + how),
            *((name, tags.get(name, "")) for name in ("Event", "Round", "Format", "Site", "Date")),
        ]
        return [(name, value) for name, value in facts if value]

    def turn_around(self, at: int) -> range:
        count = bisect_right(self.turns, at)
        start = self.turns[count - 1] if count else 0
        return range(start, self.turns[count] if count < len(self.turns) else len(self.stops))


def neighbours(places: list[int], at: int) -> tuple[int | None, int | None]:
    """The nearest of these sorted stops on either side."""
    before, after = bisect_left(places, at), bisect_right(places, at)
    return places[before - 1] if before else None, places[after] if after < len(places) else None


def tally(standings: Iterable[str]) -> dict[str, int]:
    counts = Counter(standings)
    return {"total": counts.total()} | {each: counts[each] for each in _STANDINGS.values()}


def review(text: str, cards: CardSource) -> tuple[Reviewed, ...]:
    return _review(text, cast(Hashable, cards))


@bounded(4, size=1_000_000)  # stepping asks for the same match again and again
def _review(text: str, cards: CardSource) -> tuple[Reviewed, ...]:
    return tuple(_reviewed(number, game, cards) for number, game in enumerate(read(text).games, 1))


def _reviewed(number: int, game: s.Game, cards: CardSource) -> Reviewed:
    replayed = replay(game, cards)
    told = stops(replayed)
    lines = [stop.line.number if stop.line else 0 for stop in told]
    findings = (each for each in audit(game, replayed, cards) if each.is_about_targets)
    rows = [
        Row(
            index,
            each.moment,
            bisect_right(lines, each.moment.line) - 1,
            describe(each.moment),
            _STANDINGS[each.agrees],
            FAULTS[each.fault] if each.fault else VERDICTS[each.ruling.verdict],
            each.ruling.otherwise is None,
        )
        for index, each in enumerate(findings, 1)
    ]
    checks = list(audit_play(game, replayed, cards))
    lapses = [
        Lapse(each, bisect_right(lines, each.line) - 1, FAULTS[each.fault])
        for each in checks
        if each.fault
    ]
    counts = Counter(_STANDINGS[each.agrees] for each in checks)
    turns = [
        at for at, stop in enumerate(told) if stop.line and type(stop.line.statement) is s.TurnStart
    ]
    missing = [card.name for card in replayed.missing]
    return Reviewed(number, game, told, turns, rows, lapses, counts, missing, replayed.mismatches)
