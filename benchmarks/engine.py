"""How long a ruling takes, in yardsticks, and how that grows with the board.

    python -m benchmarks.engine CARDS CASES

CARDS is a Scryfall file, and CASES the folder that holds `options-board.mtgr` and
`options-xmage.jsonl.gz`. Every tenth case is timed, each as the best of a few runs.
"""

import argparse
import gzip
import json
import re
import statistics
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path

from records.reading import read
from records.replaying import replay
from records.requests import ask
from rules.cards import CardSource
from rules.game.position import Position
from rules.sources import CardFile
from rules.state.game import Game

# XMage on the same board, in yardsticks.
XMAGE_LISTING, XMAGE_WHOLE = 0.01, 0.21


def seconds(work: Callable[[], object], runs: int = 5) -> float:
    return min(timeit.repeat(work, number=1, repeat=runs))


def yardstick() -> float:
    return seconds(lambda: sum(i * i for i in range(100000)), runs=30)


def position(text: str, cards: CardSource) -> Position:
    return replay(read(text).games[0], cards).end


def added(row: dict[str, str]) -> tuple[str, str]:
    """The lines that add a case's card, and the id that is asked about."""
    card = f"#900 {json.dumps(row['card'], ensure_ascii=False)}"
    if "kind" not in row:
        return f'new card {card} owner "PlayerA" in hand\n', "#900"
    text = json.dumps(row["text"], ensure_ascii=False)
    return (
        f'new card {card} owner "PlayerA" in battlefield\n'
        f'new ability #901 {row["kind"]} of {card} {text} controller "PlayerA" in stack\n'
    ), "#901"


def afresh(end: Position, cards: CardSource, request: dict[str, str]) -> object:
    return ask(Game(end, cards), request)


def multiplied(board: str, times: int) -> str:
    """The board's permanents and graveyards, over and over."""
    lines = [
        line for line in board.splitlines() if re.match(r"new .* in (battlefield|grave)", line)
    ]
    return "".join(
        re.sub(r"#(\d+)", rf"#{copy + 1}000\1", line) + "\n"
        for copy in range(times)
        for line in lines
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cards", type=Path)
    parser.add_argument("cases", type=Path)
    args = parser.parse_args()
    cards = CardFile(args.cards)
    board = (args.cases / "options-board.mtgr").read_text(encoding="utf-8")
    with gzip.open(args.cases / "options-xmage.jsonl.gz", "rt", encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines][::10]

    before = yardstick()
    built, whole = [], []
    for row in rows:
        text, subject = added(row)
        end, request = position(board + text, cards), {"ask": "options", "object": subject}
        built.append(seconds(partial(ask, Game(end, cards), request)))
        whole.append(seconds(partial(afresh, end, cards, request)))
    unit = min(before, yardstick())
    print(f"Yardstick: {unit * 1000:.2f} ms; {len(rows)} cases")
    for name, times, theirs in (
        ("Position already built", built, XMAGE_LISTING),
        ("Characteristics derived afresh", whole, XMAGE_WHOLE),
    ):
        median = statistics.median(times)
        ratio = median / unit
        print(
            f"{name}: {median * 1000:.3f} ms, {ratio:.3f} yardsticks, {ratio / theirs:.2f} x XMage"
        )

    text, subject = added({"card": "Murder"})
    for times in (1, 10, 80):
        end = position(multiplied(board, times) + text, cards)
        took = seconds(partial(afresh, end, cards, {"ask": "options", "object": subject}))
        print(f"A board of {len(end.objects)} objects: {took * 1000:.2f} ms")


if __name__ == "__main__":
    main()
