"""How fast records are read and replayed: `python -m benchmarks.records`.

Every generated line has its own time, and the line cache is emptied before each run.
"""

import time
from collections.abc import Iterator

from records.parsing import parse
from records.reading import read
from records.replaying import replay

PLAYERS = ('"Ann"', '"Ned"')
RUNS = 3


def _turn(number: int, creatures: list[str], graveyard: list[str]) -> Iterator[str]:
    """A keyframe, then a creature spell and a removal spell, with priority and snapshots."""
    player, first = PLAYERS[number % 2], number * 4
    yield from (f"turn {number} {player}", "keyframe")
    yield from (f"player {each} life 20 poison 0 library 40" for each in PLAYERS)
    yield from creatures + graveyard
    yield from ("untap", "upkeep", "draw", "precombat-main")
    bear, shock = f'#{first} "Grizzly Bears"', f'#{first + 1} "Shock"'
    victim = creatures.pop(0).split(" battlefield")[0] if len(creatures) > 10 else bear
    for card in (bear, shock):
        target = f" target {victim}" if card is shock else ""
        yield f"new card {card} owner {player} in hand"
        yield f"{card} cast from hand"
        if target:
            yield card + target
        yield f"{player} add {{R}}{{G}} by ?"
        yield f"{player} pay {{R}}{{G}} by cost:{card.split()[0]}"
        for each in PLAYERS:
            yield from (f"{each} priority", "stack", f"{card} controller {player}{target}")
            yield f"{each} pass"
        yield f"{card} resolve"
        arrival = "graveyard" if target else "battlefield types creature pt 2/2"
        yield f"{card} move stack -> {arrival} by rule:resolve"
    creatures.append(f"{bear} battlefield {player} types creature pt 2/2")
    if victim != bear:
        yield f"{victim} move battlefield -> graveyard by rule:sba"
        yield f"{victim} untracked"
    graveyard.append(f"{shock} graveyard {player}")
    if len(graveyard) > 10:
        yield graveyard.pop(0).split(" graveyard")[0] + " untracked"
    yield from ("end", "cleanup")


def game(turns: int) -> str:
    creatures: list[str] = []
    graveyard: list[str] = []
    lines = [line for number in range(1, turns + 1) for line in _turn(number, creatures, graveyard)]
    return "".join(f"{n // 60}:{n % 60:02} {line}\n" for n, line in enumerate(lines))


def board(objects: int) -> str:
    return "".join(
        f'new card #{n} "Grizzly Bears" owner "Ann" in battlefield types creature pt 2/2\n'
        for n in range(1, objects + 1)
    )


def storm(name: str, casts: int) -> str:
    """One turn in which that spell is cast and resolves again and again, on one creature."""
    lines = ['turn 1 "Ann"', "precombat-main", board(1).strip()]
    for n in range(2, casts + 2):
        lines += (f'new card #{n} "{name}" owner "Ann" in hand', f"#{n} cast from hand")
        lines += (f"#{n} target #1", f"#{n} resolve")
        lines.append(f"#{n} move stack -> graveyard by rule:resolve")
    return "".join(f"{line}\n" for line in lines)


def seconds(text: str) -> float:
    parse.cache_clear()
    start = time.process_time()
    replayed = replay(read(text).games[0])
    elapsed = time.process_time() - start
    if replayed.mismatches:
        raise SystemExit(f"The generated record is faulty. {replayed.mismatches[0]}")
    return elapsed


def main() -> None:
    texts = {
        "game, 1x": game(40),
        "game, 10x": game(400),
        "board, 1x": board(400),
        "board, 10x": board(4000),
    }
    for name, text in texts.items():
        lines, best = text.count("\n"), min(seconds(text) for _ in range(RUNS))
        print(f"{name:<11}{lines:>7,} lines{best * 1000:>8.1f} ms{lines / best:>9,.0f} lines/s")


if __name__ == "__main__":
    main()
