"""How long it takes to judge a declaration, with twenty creatures a side and many requirements.

    python -m benchmarks.combat CARDS

CARDS is a Scryfall file.
"""

import argparse
import json
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, cycle
from pathlib import Path
from typing import NamedTuple

from benchmarks.engine import position, seconds, yardstick
from records.requests import ask
from rules.cards import CardSource
from rules.game.position import Position
from rules.ruling import Ruling
from rules.sources import CardFile
from rules.state.game import Game

SIDE = 20


class Combat(NamedTuple):
    """The cards of each side are repeated in turn. An Aura follows its host after a plus sign."""

    title: str
    attackers: tuple[str, ...]
    defenders: tuple[str, ...]
    blocks: Callable[[int], int | None] | None  # which attacker each blocks; None: judge the attack
    attacking: int = SIDE


COMBATS = (
    Combat("All attack", ("Goblin Brigand", "Mogg Flunkies"), ("Hill Giant",), None),
    Combat("Only one can attack", ("Goblin Brigand",), ("Silent Arbiter",), None, attacking=1),
    Combat("Plain blocks", ("Hill Giant", "Wind Drake"), ("Giant Spider",), lambda n: n),
    Combat("Twenty Lures", ("Hill Giant + Lure",), ("Grizzly Bears",), lambda n: n),
    Combat(
        "Lures, and blockers of two",
        ("Hill Giant + Lure", "Boggart Brute + Lure"),
        ("Foriysian Brigade",),
        lambda n: n // 2,
    ),
    Combat(
        "All must be blocked, by two",
        ("Gaea's Protector + Madcap Skills",),
        ("Grizzly Bears",),
        lambda n: n // 2,
    ),
    Combat(
        "Too few can be blocked",
        ("Hill Giant + Alpha Authority", "Phantom Warrior"),
        ("Razorgrass Screen",),
        lambda n: None if n % 2 else n,
    ),
    Combat(
        "All must be blocked, with all kinds of evasion",
        tuple(
            f"{each} + Predatory Impetus"
            for each in ("Boggart Brute", "Wind Drake", "Severed Legion", "White Knight")
        ),
        ("Razorgrass Screen", "Bog Imp", "Mogg Flunkies", "Giant Spider", "Ornithopter"),
        lambda n: None,
    ),
)


def lines(combat: Combat) -> Iterator[str]:
    yield 'turn 9 "Ann"'
    auras = count(300)
    for first, owner, names in ((100, "Ann", combat.attackers), (200, "Ned", combat.defenders)):
        for id_, entry in zip(range(first, first + SIDE), cycle(names)):
            name, *worn = map(json.dumps, entry.split(" + "))
            yield f'new card #{id_} {name} owner "{owner}" in battlefield'
            for each, aura in zip(worn, auras, strict=False):
                yield f'new card #{aura} {each} owner "{owner}" in battlefield'
                yield f"#{aura} attach #{id_} by ?"
    yield "declare-attackers"
    yield from (f'#{100 + n} attack "Ned"' for n in range(combat.attacking))
    if combat.blocks:
        yield "declare-blockers"
        blocked = ((n, combat.blocks(n)) for n in range(SIDE))
        yield from (f"#{200 + n} block #{100 + at}" for n, at in blocked if at is not None)


def judged(end: Position, cards: CardSource, question: str) -> Ruling:
    return ask(Game(end, cards), {"ask": question})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cards", type=Path)
    cards, unit = CardFile(parser.parse_args().cards), yardstick()
    print(f"Yardstick: {unit * 1000:.2f} ms")
    for combat in COMBATS:
        end = position("\n".join(lines(combat)), cards)
        work = partial(judged, end, cards, "block" if combat.blocks else "attack")
        time = seconds(work)
        print(
            f"{combat.title}: {work().verdict}, {time * 1000:.0f} ms ({time / unit:.1f} yardsticks)"
        )


if __name__ == "__main__":
    main()
