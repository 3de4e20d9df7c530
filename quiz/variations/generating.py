"""From a concept and a seed to a question that the engine has checked. Nothing here is stored."""

from collections.abc import Container, Iterable, Iterator, Mapping
from functools import cache, lru_cache
from random import Random
from typing import NamedTuple

from quiz.bank.content import QuestionContent, Request
from quiz.bank.files import read_track
from quiz.bank.marking import Marking
from quiz.common.tracks import folders
from quiz.variations.checking import check_play, check_twins
from quiz.variations.choosing import Pool, Shared, Unsound
from quiz.variations.drafts import Concept, Draft
from quiz.variations.keying import Keyed, deciding
from quiz.variations.scenarios import Scenario
from quiz.variations.seeds import SEEDS, pair_of, twin_of

_MOST_TRIES = 60  # choices of cards, for one seed
_MOST_SEEDS = 80  # in a search; one whose cards were met costs no examination

_Drafts = dict[int, tuple[Scenario, Draft]]  # by seed


class Generated(NamedTuple):
    concept: Concept
    seed: int
    content: QuestionContent
    marking: Marking
    asked: Request  # the one whose ruling differs between near twins
    deciding: tuple[str, ...]  # the cards' names, in order


@cache
def originals() -> dict[str, QuestionContent]:
    """The tracks' questions, from which variations take their topic, level and rules."""
    tracks = map(read_track, folders().values())
    return {slug: each for track in tracks for slug, each in track.questions.items()}


def generate(concept: Concept, seed: int, pool: Pool) -> Generated | None:
    """None if no cards pass."""
    return _twins(concept, min(seed, twin_of(seed)), pool).get(seed)


# One question is wanted to find it, to show it and to mark it.
@lru_cache(maxsize=64)
def _twins(concept: Concept, even: int, pool: Pool) -> Mapping[int, Generated]:
    found = (each for each in tries(concept, even, pool) if not isinstance(each, Unsound))
    return next(found, {})


def tries(concept: Concept, seed: int, pool: Pool) -> Iterator[dict[int, Generated] | Unsound]:
    """For one choice of cards after another, the near twins by seed, or what is wrong with them."""
    for drafts in _drafts(concept, seed, pool):
        try:
            yield drafts if isinstance(drafts, Unsound) else _checked(concept, drafts, pool)
        except Unsound as flaw:
            yield flaw


def _drafts(concept: Concept, seed: int, pool: Pool) -> Iterator[_Drafts | Unsound]:
    seeds = sorted((seed, twin_of(seed)), key=concept.is_first, reverse=True)
    for number in range(_MOST_TRIES):
        shared, drafts = Shared(), {}
        try:
            for each in seeds:
                scenario = Scenario(pool, f"{concept.slug} {pair_of(seed)} {number}", shared)
                drafts[each] = (scenario, concept.describe(scenario, concept.is_first(each)))
        except Unsound as flaw:
            yield flaw
        else:
            yield drafts


def _checked(concept: Concept, drafts: _Drafts, pool: Pool) -> dict[int, Generated]:
    """Both must pass, which shows that the one changed fact is what decides."""
    original = originals()[concept.slug]
    twins = {seed: Keyed(concept, original, *each) for seed, each in drafts.items()}
    check_twins(concept, *twins.values())
    found = {}
    for seed, it in twins.items():
        content, asked = it.content(twins[twin_of(seed)]), it.draft.asked.request
        check_play(content, asked, pool)
        found[seed] = Generated(concept, seed, content, it.marking, asked, deciding(*drafts[seed]))
    return found


def search(
    concept: Concept,
    pool: Pool,
    random: Random,
    met: Container[tuple[str, ...]],
    *,
    repeat: bool = True,
    first: bool | None = None,
) -> Generated | None:
    """One whose deciding cards are neither `met` nor those of the track's question.

    Whether it is the `first` of its twins is settled before its cards, since one twin may have
    far fewer. When it has none left, a `repeat` is better than an answer that can be foretold.
    """
    record = originals()[concept.slug].record

    def is_met(names: tuple[str, ...]) -> bool:
        return names in met or all(f'"{name}"' in record for name in names)

    def fresh(seeds: Iterable[int]) -> Generated | None:
        for seed in seeds:
            # A draft costs little, and nearly always has the cards that the seed will end up with.
            drafts = (each for each in _drafts(concept, seed, pool) if isinstance(each, dict))
            if not (twins := next(drafts, None)):
                break
            if not is_met(deciding(*twins[seed])):
                found = generate(concept, seed, pool)
                # After so many tries in vain, another seed would hardly do better.
                if not found or not is_met(found.deciding):
                    return found
        return None

    first = random.random() < 0.5 if first is None else first
    seeds = [
        seed if concept.is_first(seed) == first else twin_of(seed)
        for seed in random.sample(range(SEEDS), _MOST_SEEDS)
    ]
    if found := fresh(seeds):
        return found
    return generate(concept, seeds[0], pool) if repeat else fresh(map(twin_of, seeds))
