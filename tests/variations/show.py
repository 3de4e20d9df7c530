"""Print some variations of a concept, or why it has none. It needs no database.

python -m tests.variations.show SLUG_OR_TRACK... [--pairs N] [--brief] [--cards CARDS_FILE]
"""

import argparse
from collections import Counter

from quiz.bank.files import read_track
from quiz.common.tracks import folders
from quiz.variations.choosing import Unsound
from quiz.variations.concepts import CONCEPTS
from quiz.variations.generating import tries
from quiz.variations.sorting import in_memory, starter
from rules.sources import CardFile


def show(found, brief):
    content = found.content
    print(
        f"\n{content.title} (seed {found.seed})\n{'' if brief else content.record}{content.prompt}"
    )
    for each in content.options:
        words = each.text or each.value or each.target
        print(f"  {'RIGHT' if each.right else 'wrong'} {words} [{each.misconception or ''}]")
        if each.right or not brief:
            print(f"        {each.why}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("names", nargs="+")
    parser.add_argument("--pairs", type=int, default=1)
    parser.add_argument("--brief", action="store_true")
    parser.add_argument("--cards", help="a tenth of them are sorted, to be quick")
    args = parser.parse_args()
    pool = starter()
    if args.cards:
        cards = CardFile(args.cards)
        names = {*sorted(cards.names())[::10], *pool.cards.names()}
        pool = in_memory(cards, lambda: names)
    for name in args.names:
        for slug in read_track(folders()[name]).questions if name in folders() else [name]:
            print(f"\n== {slug}")
            flaws = Counter()
            for seed in range(0, 2 * args.pairs, 2):
                for each in tries(CONCEPTS[slug], seed, pool):
                    if not isinstance(each, Unsound):
                        for found in each.values():
                            show(found, args.brief)
                        break
                    flaws[str(each)] += 1
                else:
                    print("NONE")
            for flaw, count in flaws.most_common(3):
                print(f"Turned down {count} times: {flaw}")


if __name__ == "__main__":
    main()
