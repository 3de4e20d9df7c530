"""How often single-answer variations can be answered from their options' wording alone.

python -m benchmarks.guessing [--pairs N] [--track NAME]

A guesser sees options with names and numbers hidden. It learns from half of each concept's
questions, and answers the other half. The goal is to stay within 12 points of chance.
"""

import argparse
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

from quiz.bank.content import Form, QuestionContent
from quiz.bank.files import read_track
from quiz.common.tracks import folders
from quiz.variations.concepts import CONCEPTS
from quiz.variations.generating import generate
from quiz.variations.sorting import starter

GOAL = 0.12


class Seen(NamedTuple):
    concept: str
    options: tuple[str, ...]
    right: int


Score = Callable[[Seen, str], float]


def hidden(concept: str, content: QuestionContent) -> Seen:
    quoted = {name.replace("'", "’") for name in re.findall(r'"([A-Z][^"]*)"', content.record)}
    names = "|".join(map(re.escape, sorted(quoted, key=len, reverse=True)))
    pattern = rf"{names}|\b(?:[0-9]+|s?he|his|her)\b"
    options = tuple(re.sub(pattern, "_", each.text or "") for each in content.options)
    return Seen(concept, options, int(content.expected[0]))


def sample(slugs: Iterable[str], pairs: range) -> list[Seen]:
    found = []
    for slug in slugs:
        for seed in (2 * pair + twin for pair in pairs for twin in (0, 1)):
            it = generate(CONCEPTS[slug], seed, starter())
            if not it or it.content.form is not Form.VERDICT:
                break
            found.append(hidden(slug, it.content))
    return found


def learnt(lessons: Sequence[Seen]) -> Score:
    """How often an option was right among the same options or, failing that, anywhere."""
    offered, right = Counter[object](), Counter[object]()
    for each in lessons:
        for index, option in enumerate(each.options):
            for key in (option, (frozenset(each.options), option)):
                offered[key] += 1
                right[key] += index == each.right

    def score(seen: Seen, option: str) -> float:
        among = (frozenset(seen.options), option)
        key = among if offered[among] else option
        return (right[key] + 0.25) / (offered[key] + 1)

    return score


def hits(questions: Sequence[Seen], score: Score) -> float:
    """A tie is broken at random."""

    def hit(seen: Seen) -> float:
        scores = [score(seen, each) for each in seen.options]
        return (scores[seen.right] == max(scores)) / scores.count(max(scores))

    return fmean(map(hit, questions))


def chance(questions: Sequence[Seen]) -> float:
    return hits(questions, lambda seen, option: 0)


def guessers(lessons: Sequence[Seen]) -> dict[str, Score]:
    return {
        "wording": learnt(lessons),
        "longest": lambda seen, option: len(option),
        "shortest": lambda seen, option: -len(option),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--pairs", type=int, default=30, help="of near twins, for each concept")
    parser.add_argument("--track", choices=folders())
    args = parser.parse_args()
    slugs = read_track(folders()[args.track]).questions if args.track else CONCEPTS
    half = args.pairs // 2
    lessons, questions = sample(slugs, range(half)), sample(slugs, range(half, args.pairs))
    if not questions:
        sys.exit("Every answer there is typed, tapped or selected.")
    scores = guessers(lessons)
    print(f"{'concept':40}{'chance':>9}" + "".join(f"{name:>9}" for name in scores))
    for slug in (*dict.fromkeys(each.concept for each in questions), ""):
        some = [each for each in questions if slug in ("", each.concept)]
        shares = (chance(some), *(hits(some, each) for each in scores.values()))
        print(f"{slug or f'All {len(some)}':40}" + "".join(f"{each:9.0%}" for each in shares))
    if max(shares) - shares[0] > GOAL:
        sys.exit(f"That is more than {GOAL:.0%} above chance.")


if __name__ == "__main__":
    main()
