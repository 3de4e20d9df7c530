"""How much processor time playing a spell out takes, and how that grows with the game.

    python -m benchmarks.outcome CARDS CASES

CARDS is a Scryfall file, and CASES the folder that holds `boards/` and `xmage/`. Every tenth
`resolving` case is timed, each as the best of a few runs.
"""

import argparse
import gzip
import json
import statistics
import time
import timeit
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from benchmarks.engine import position
from records.requests import ask
from rules.cards import CardSource
from rules.sources import CardFile
from rules.state.game import Game

XMAGE = 0.2  # yardsticks
_START = 'turn 3 "PlayerA"\nprecombat-main\n'
_CAST = 'new card #9000 "{}" owner "PlayerA" in hand\n#9000 cast from hand\n'


def seconds(work: Callable[[], object], runs: int = 3) -> float:
    return min(timeit.repeat(work, timer=time.process_time, number=1, repeat=runs))


def played(record: str, request: Mapping[str, object], cards: CardSource) -> float:
    """With the position already read. Nothing that a run works out is kept for the next."""
    end = position(record, cards)
    games = [Game(end, cards).as_shown() for _ in range(3)]
    return min(seconds(partial(ask, game, request), runs=1) for game in games)


def crowd(names: tuple[str, ...], times: int, spell: str) -> str:
    permanents = (
        f'new card #{number} "{name}" owner "Player{"AB"[number % 2]}" in battlefield\n'
        for number, name in enumerate(names * times, 1)
    )
    return "".join((*permanents, _START, _CAST.format(spell)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cards", type=Path)
    parser.add_argument("cases", type=Path)
    args = parser.parse_args()
    cards = CardFile(args.cards)
    with gzip.open(args.cases / "xmage/resolving.jsonl.gz", "rt", encoding="utf-8") as lines:
        cases = [json.loads(line) for line in lines][::10]

    def yardstick() -> float:
        return seconds(lambda: sum(i * i for i in range(100000)), runs=30)

    before = yardstick()
    times = [
        played((args.cases / "boards" / c["board"]).read_text("utf-8") + c["record"], c, cards)
        for c in cases
    ]
    unit, median = min(before, yardstick()), statistics.median(times)
    print(f"Yardstick: {unit * 1000:.2f} ms; {len(cases)} cases")
    ratio = median / unit
    print(f"To an empty stack: {median * 1000:.2f} ms, {ratio:.2f} yardsticks,", end=" ")
    print(f"{ratio / XMAGE:.1f} x XMage")

    for what, names, spell in (
        ("permanents", ("Grizzly Bears", "Serra Angel", "Forest", "Hill Giant") * 5, "Pyroclasm"),
        ("triggers", ("Soul Warden",) * 10, "Grizzly Bears"),
    ):
        few, many = (played(crowd(names, n, spell), {"ask": "outcome"}, cards) for n in (1, 10))
        print(f"{len(names)} {what}: {few * 1000:.1f} ms; ten times as many: {many / few:.1f} x")


if __name__ == "__main__":
    main()
