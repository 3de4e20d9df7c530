"""From a concept and a seed to a question that the engine has checked. Nothing here is stored."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from random import Random
from typing import NamedTuple, TypeVar

import msgspec

from quiz.bank.content import Form, QuestionContent, Request
from quiz.bank.examining import examine
from quiz.bank.files import read_track
from quiz.bank.marking import Marking
from quiz.common.tracks import folders
from quiz.variations.casting import Miscast, Pool
from quiz.variations.checking import check_crux, check_play
from quiz.variations.drafts import Concept, Draft
from quiz.variations.seeds import SEEDS, pair_of, twin_of
from quiz.variations.stage import Stage
from rules.ruling import Verdict

_MOST_CASTINGS = 60  # for one seed
_MOST_SEEDS = 80  # in a search; one whose cards were met costs no examination

_Drafted = tuple[int, Stage, Draft]  # with its seed
_Table = TypeVar("_Table", bound=msgspec.Struct)


class Generated(NamedTuple):
    concept: Concept
    seed: int
    content: QuestionContent
    marking: Marking
    crux: Request
    verdict: Verdict  # of the crux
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
    """Both must pass, which shows that the one changed fact is what decides."""
    for drafts in _castings(concept, (even, twin_of(even)), pool):
        with suppress(Miscast):
            twins = [_checked(concept, *each, pool) for each in drafts]
            check_crux(concept, [(t.crux.about(t.content.record), t.verdict) for t in twins], pool)
            return {each.seed: each for each in twins}
    return {}


def _castings(concept: Concept, seeds: Sequence[int], pool: Pool) -> Iterator[list[_Drafted]]:
    """A draft for each of the seeds, from one draw of cards after another."""
    for number in range(_MOST_CASTINGS):
        fits: dict[str, bool] = {}
        drafts = []
        try:
            for seed in seeds:
                stage = Stage(pool, f"{concept.slug} {pair_of(seed)} {number}", fits)
                drafts.append((seed, stage, concept.scene(stage, concept.is_first(seed))))
        except Miscast:
            continue
        yield drafts


def search(
    concept: Concept,
    pool: Pool,
    random: Random,
    met: Container[tuple[str, ...]],
    *,
    repeat: bool = True,
    verdict: Verdict | None = None,
) -> Generated | None:
    """One whose deciding cards are neither `met` nor those of the track's question.

    The verdict is settled first, since one verdict may have far fewer cards than the other. When
    it has none left, a `repeat` is better than a verdict that can be foretold.
    """
    record = originals()[concept.slug].record

    def is_met(deciding: tuple[str, ...]) -> bool:
        return deciding in met or all(f'"{name}"' in record for name in deciding)

    def fresh(seeds: Iterable[int]) -> Generated | None:
        for seed in seeds:
            # A draft costs little, and nearly always has the cards that the seed will end up with.
            drafts = next(_castings(concept, [seed], pool), None)
            if drafts is None:
                break
            if not is_met(_deciding(drafts[0][2])):
                found = generate(concept, seed, pool)
                if found and not is_met(found.deciding):
                    return found
        return None

    verdict = verdict or random.choice(concept.verdicts)
    seeds = [
        seed if concept.verdict(seed) is verdict else twin_of(seed)
        for seed in random.sample(range(SEEDS), _MOST_SEEDS)
    ]
    if found := fresh(seeds):
        return found
    return generate(concept, seeds[0], pool) if repeat else fresh(map(twin_of, seeds))


def _deciding(draft: Draft) -> tuple[str, ...]:
    return tuple(sorted({piece.card.name for piece in draft.deciding}))


def _checked(concept: Concept, seed: int, stage: Stage, draft: Draft, pool: Pool) -> Generated:
    content = _content(concept, stage, draft)
    examination = examine(content, pool.cards)
    if examination.faults or not examination.marking or not examination.marking.right:
        raise Miscast(" ".join(examination.faults))
    check_play(content, draft.crux.request, pool)
    marking, verdict = examination.marking, concept.verdict(seed)
    return Generated(concept, seed, content, marking, draft.crux.request, verdict, _deciding(draft))


def _content(concept: Concept, stage: Stage, draft: Draft) -> QuestionContent:
    original = originals()[concept.slug]
    claimed = {claim.request for option in draft.options for claim in option.claims}
    requests = {
        name: _typeset(request, "label")
        for name, request in stage.requests.items()
        if name in claimed or (draft.form is Form.PICK and request.ask == "options")
    }
    content = QuestionContent(
        format=1,
        title=draft.title,
        topic=original.topic,
        level=original.level,
        form=draft.form,
        rules=tuple(draft.rules) or original.rules,
        prompt=draft.prompt,
        lesson=concept.lesson or original.lesson,
        record=stage.record,
        requests=requests,
        options=tuple(_typeset(option, "text", "why") for option in draft.options),
        viewpoint=draft.viewpoint.name,
    )
    return _typeset(content, "title", "prompt")


def _typeset(table: _Table, *fields: str) -> _Table:
    """Card names have straight apostrophes, and a sentence may start with “the ability”."""
    texts = {name: text.replace("'", "’") for name in fields if (text := getattr(table, name))}
    return msgspec.structs.replace(table, **{n: t[0].upper() + t[1:] for n, t in texts.items()})
