"""Distinct questions for each concept, the balance of their twins, and the time to make one.

python -m benchmarks.variations [CARDS_FILE] [--goal N]

With no file it uses the starter pool. A file is imported into a throwaway FIZZLE_HOME, so the
times include reading cards from the database, and the first questions pay for cold caches.

Each concept is timed on 40 pairs of near twins. Then questions are asked for as a learner gets
them, until `goal` sets of deciding cards have been met or ten running bring no new one. The share
of the commoner twin is of all these. With every card it takes two minutes; a lower goal, less.
"""

import argparse
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random

ROOT = Path(__file__).resolve().parent.parent
TIMED = 40  # pairs of seeds for each concept


def percentile_95(times: list[float]) -> float:
    return statistics.quantiles(times, n=20)[-1] * 1000


def measure(goal: int) -> None:
    from quiz.variations.concepts import CONCEPTS
    from quiz.variations.generating import generate, search
    from quiz.variations.shelves import pool

    print(f"{'concept':34}{'distinct':>9}{'commoner twin':>18}{'p95, ms':>9}")
    every_time: list[float] = []
    cpu_times: list[float] = []
    for slug, concept in CONCEPTS.items():
        random, times, verdicts = Random(slug), [], Counter[bool]()
        met: set[tuple[str, ...]] = set()
        for seed in range(2 * TIMED):
            started, cpu = time.perf_counter(), time.process_time()
            found = generate(concept, seed, pool())
            if seed % 2 == 0:  # its twin is made with it, and remembered
                times.append(time.perf_counter() - started)
                cpu_times.append(time.process_time() - cpu)
            if not found:
                sys.exit(f"The seed {seed} gives no question of {slug}.")
            met.add(found.deciding)
            verdicts[concept.is_first(found.seed)] += 1
        cards, repeats = pool(), 0
        while len(met) < goal and repeats < 10:
            found = search(concept, cards, random, met)
            assert found
            repeats = repeats + 1 if found.deciding in met else 0
            met.add(found.deciding)
            verdicts[concept.is_first(found.seed)] += 1
        distinct = f"{len(met)}{'+' if len(met) >= goal else ' '}"
        share = f"{max(verdicts.values()) / verdicts.total():.0%} of {verdicts.total()}"
        print(f"{slug:34}{distinct:>9}{share:>18}{percentile_95(times):9.0f}", flush=True)
        every_time += times
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(
        f"All {len(every_time):,} timed: median {statistics.median(every_time) * 1000:.0f} ms, "
        f"95th percentile {percentile_95(every_time):.0f} ms "
        f"({percentile_95(cpu_times):.0f} ms of CPU). "
        f"Peak memory {megabytes:.0f} MB."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("cards", nargs="?", metavar="CARDS_FILE")
    parser.add_argument("--goal", type=int, help="default: 200 with a file, 20 without")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(FIZZLE_HOME=home, DJANGO_SETTINGS_MODULE="quiz.site.settings")
        command = ("import", args.cards) if args.cards else ("status",)
        fizzle = (sys.executable, ROOT / "manage.py", "data", *command)
        subprocess.run(fizzle, check=True, stdout=subprocess.DEVNULL)
        import django

        django.setup()
        measure(args.goal or (200 if args.cards else 20))


if __name__ == "__main__":
    main()
