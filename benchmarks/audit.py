"""How right and how fast the audit is: `python -m benchmarks.audit [CARDS [SAMPLES]]`.

CARDS is a Scryfall file, and SAMPLES a folder of records that hold no fault. Without them, only
the planted faults and the timings are reported. Times are the best of three, in CPU time, and
include reading and replaying. The match repeats its lines, which the reader caches, so the one
long game is the harder test.
"""

import re
import sys
import time
from collections import Counter, deque
from collections.abc import Iterator
from pathlib import Path

from benchmarks.records import game, storm
from records.auditing import Finding, audit
from records.auditing_play import Check, audit_play
from records.parsing import parse
from records.reading import read
from records.replaying import replay
from rules.cards import CardSource
from rules.game.position import GameObject, Kind, Zone
from rules.sources import CardFile, starter_pool

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"
PLANTED = (ROOT / "quiz/games/sample.mtgr").read_text("utf-8")
RUNS = 3


def findings(text: str, cards: CardSource) -> Iterator[Finding]:
    for each in read(text).games:
        yield from audit(each, replay(each, cards), cards)


def checks(text: str, cards: CardSource) -> Iterator[Check]:
    for each in read(text).games:
        yield from audit_play(each, replay(each, cards), cards)


def planted(text: str) -> set[tuple[int, str]]:
    marks = (re.search(r"; planted (\S+)", line) for line in text.splitlines())
    return {(number, mark[1]) for number, mark in enumerate(marks, 1) if mark}


def cards_are_known(finding: Finding, cards: CardSource) -> bool:
    """Every card on the battlefield, and the spell or source: any of them could bear on it."""

    def known(obj: GameObject) -> bool:
        card = obj.source or obj
        return card.kind is Kind.TOKEN or bool(card.name and cards.get(card.name))

    moment = finding.moment
    permanents = (obj for obj in moment.position.objects.values() if obj.zone is Zone.BATTLEFIELD)
    return known(moment.stay.obj) and all(map(known, permanents))


def report_samples(folder: Path, cards: CardSource) -> None:
    paths = sorted(folder.glob("*.mtgr"))
    found = [each for path in paths for each in findings(path.read_text("utf-8"), cards)]
    print(f"{len(paths)} samples: {sum(each.agrees is False for each in found)} false alarms")
    others = Counter(e.agrees for path in paths for e in checks(path.read_text("utf-8"), cards))
    print(f"  beyond targets: {others[False]} false alarms, {others[True]} sound", end="")
    print(f", {others[None]} unsure")
    targeted = [each for each in found if each.is_about_targets]
    groups = {
        "all moments": found,
        "moments whose cards are known": [each for each in found if cards_are_known(each, cards)],
        "moments with targets": targeted,
        "with targets, cards known": [each for each in targeted if cards_are_known(each, cards)],
    }
    for name, group in groups.items():
        counts = Counter(each.agrees is not None for each in group)
        print(f"  {name:<32}ruled on {counts[True]} of {len(group)}")


def report_planted() -> None:
    flagged = {(f.moment.line, f.fault) for f in findings(PLANTED, starter_pool()) if f.fault}
    wanted = planted(PLANTED)
    print(
        f"Planted faults: {len(flagged & wanted)} of {len(wanted)} flagged, "
        f"{len(flagged - wanted)} false alarms"
    )


def seconds(text: str) -> float:
    parse.cache_clear()
    start = time.process_time()
    for each in read(text).games:
        replayed = replay(each, starter_pool())
        for walk in (audit, audit_play):
            deque(walk(each, replayed, starter_pool()), maxlen=0)
    return time.process_time() - start


def report_scaling() -> None:
    pairs = {
        "a match": (PLANTED, "\n".join([PLANTED] * 10)),
        "one long game": (game(40), game(400)),
        "Shocks in a turn": (storm("Shock", 100), storm("Shock", 1000)),
        "Giant Growths": (storm("Giant Growth", 19), storm("Giant Growth", 190)),
    }
    for name, texts in pairs.items():
        short, long = (min(seconds(text) for _ in range(RUNS)) for text in texts)
        few, many = (text.count("\n") for text in texts)
        sure = [each.agrees is not None for each in findings(texts[1], starter_pool())]
        print(
            f"{name:<18}{few:>6,} lines {short * 1000:>5.0f} ms, {many:>6,} lines "
            f"{long * 1000:>5.0f} ms: {many / few:.1f} times the lines, {long / short:.1f} the time"
            f", ruling on {sum(sure):,} of {len(sure):,} moments"
        )


def main() -> None:
    defaults = [SHARED / "data/cards/oracle-cards.jsonl.gz", SHARED / "mtgr/samples"]
    cards, samples = [*map(Path, sys.argv[1:]), *defaults[len(sys.argv) - 1 :]]
    report_planted()
    report_scaling()
    if cards.exists() and samples.is_dir():
        report_samples(samples, CardFile(cards))


if __name__ == "__main__":
    main()
