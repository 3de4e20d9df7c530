"""What a lab tap costs, how that grows with a position, and what unknown names cost a ruling:
`python -m benchmarks.lab [CARDS]`.

It uses a throwaway FIZZLE_HOME, with the Scryfall file CARDS imported if one is given. Times are
the best of three, in CPU time.
"""

import json
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial

import django
from django.core.management import call_command
from django.test import Client

from benchmarks.records import storm

RUNS = 3
_BOARD = ("Grizzly Bears", "Serra Angel", "Glorious Anthem", "Craw Wurm", "Hill Giant", "Forest")
TAPS: list[tuple[str, list[object]]] = [
    *((name, ["add", name, "Nico", "battlefield"]) for name in _BOARD),
    ("Murder", ["add_and_cast", "Murder", "Anya", None]),
    ("", ["aim", "#7", "#2"]),
    ("Momentary Blink", ["add_and_cast", "Momentary Blink", "Nico", None]),
    ("", ["aim", "#8", "#2"]),
    ("", ["play", "resolved"]),
    ("", ["compare_from_here"]),
    ("", ["begin", "swap", "#8"]),
    ("Giant Growth", ["swap", "#8", "Giant Growth"]),
    ("", ["play", "resolved"]),
    ("Hill Giant", ["add_to_combat", "Hill Giant", "Anya", "Nico"]),
    ("", ["block", "#4", "#9"]),
    ("", ["play", "end-of-combat"]),
]


def best(work: Callable[[int], object]) -> float:
    times = []
    for run in range(RUNS):
        start = time.process_time()
        work(run)
        times.append(time.process_time() - start)
    return min(times)


def open_in_lab(casts: int, run: int) -> None:
    form = {"record": storm("Giant Growth", casts)}
    page = Client(HTTP_HOST="localhost").post("/lab/", form, follow=True)
    assert page.redirect_chain and page.status_code == 200


def taps() -> dict[str, float]:
    """Each tap of a floor call and a what-if, as a phone sends it, with its page."""
    client, address, times = Client(HTTP_HOST="localhost"), "/lab/", {}
    for revision, (card, move) in enumerate(TAPS):
        form = {"revision": revision, "card": card, "do": json.dumps(move, separators=(",", ":"))}
        start = time.process_time()
        page = client.post(address, form, headers={"HX-Request": "true"})
        times[f"{revision + 1}. {move[0]}"] = time.process_time() - start
        assert "can’t be done" not in page.content.decode(), move
        address = page.headers.get("HX-Push-Url", address)
    return times


def rule_with_unknown(names: int, run: int) -> None:
    fresh = (f"Grizly Bear {run}{names}{n}" for n in range(names))
    lines = [f'new card #{n} "{name}" owner "A" in battlefield' for n, name in enumerate(fresh, 1)]
    record = "\n".join([*lines, 'new card #999 "Murder" owner "A" in hand'])
    request = {"record": record, "ask": "options", "object": "#999"}
    reply = Client(HTTP_HOST="localhost").post("/api/v1/rulings", request, "application/json")
    assert reply.json()["verdict"] == "unknown"


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(FIZZLE_HOME=home, DJANGO_SETTINGS_MODULE="quiz.site.settings")
        django.setup()
        call_command("migrate", verbosity=0)
        if sys.argv[1:]:
            call_command("data", "import", sys.argv[1])
        runs = [taps() for _ in range(RUNS)]
        times = {tap: min(run[tap] for run in runs) * 1000 for tap in runs[0]}
        slowest = max(times, key=times.__getitem__)
        middle = statistics.median(times.values())
        print(f"A tap: {middle:.0f} ms at the median, {times[slowest]:.0f} at most ({slowest})")
        for what, work, few, many in (
            ("Giant Growths in the lab", open_in_lab, 8, 80),
            ("Giant Growths in the lab", open_in_lab, 19, 190),
            ("unknown names in a request", rule_with_unknown, 1, 40),
        ):
            short, long = (best(partial(work, size)) for size in (few, many))
            print(
                f"{few} and {many} {what}: {short * 1000:.0f} and {long * 1000:.0f} ms,"
                f" {long / short:.1f} times"
            )


if __name__ == "__main__":
    main()
