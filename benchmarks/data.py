"""Time and peak memory of importing every card, and of a cold start to the first verdict.

python benchmarks/data.py CARDS_FILE [RULES_FILE...]

Each figure is of a whole `fizzle` process, in a throwaway FIZZLE_HOME. Needs Linux or macOS.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

MANAGE = Path(__file__).resolve().parent.parent / "manage.py"
REQUEST = {
    "record": 'new card #1 "Slippery Bogle" owner "PlayerB" in battlefield\n'
    'new card #2 "Doom Blade" owner "PlayerA" in hand\n'
    '#2 "Doom Blade" cast from hand\n'
    '#2 "Doom Blade" target #1 "Slippery Bogle"\n',
    "ask": "choice",
    "object": "#2",
}
IMPORTS, STARTS = 3, 9


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def fizzle(home: str, *args: str, stdin: str = "") -> Run:
    environment = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
    started = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, MANAGE, *args],
        env=environment | {"FIZZLE_HOME": home},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        assert process.stdin and process.stdout
        process.stdin.write(stdin)
        process.stdin.close()
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    if status:
        sys.exit(f"fizzle {' '.join(args)} failed")
    return Run(seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6, output)


def report(work: str, runs: list[Run]) -> None:
    seconds = [run.seconds for run in runs]
    print(
        f"{work}: median {statistics.median(seconds):.2f} s "
        f"({min(seconds):.2f} to {max(seconds):.2f}, {len(runs)} runs), "
        f"peak {max(run.megabytes for run in runs):.0f} MB"
    )


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("files", nargs="+")
    files = parser.parse_args().files
    with tempfile.TemporaryDirectory() as scratch:
        homes = [f"{scratch}/{number}" for number in range(IMPORTS)]
        report("First use", [fizzle(home, "data", "status") for home in homes])
        imports = [fizzle(home, "data", "import", *files) for home in homes]
        print(imports[0].output, end="")
        report("Import", imports)
        line = json.dumps(REQUEST) + "\n"
        starts = [fizzle(homes[0], "judge", "--jsonl", stdin=line) for _ in range(STARTS)]
    if any(json.loads(run.output).get("verdict") != "illegal" for run in starts):
        sys.exit(f"Expected the verdict illegal, but got {starts[0].output}")
    report("Cold start to the first verdict", starts)


if __name__ == "__main__":
    main()
