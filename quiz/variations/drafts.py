"""A concept, and the question that it drafts from the cards on a stage."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import NamedTuple

from quiz.bank.content import Claim, Form, Option
from quiz.variations.casting import Player
from quiz.variations.seeds import pair_of
from quiz.variations.stage import Asked, Piece, Stage
from rules.reasons import Reason
from rules.ruling import Verdict


class Draft(NamedTuple):
    form: Form
    title: str
    prompt: str
    options: Sequence[Option]
    crux: Asked  # the request whose verdict differs between near twins
    deciding: Sequence[Piece]  # the cards whose text or numbers decide it
    viewpoint: Player
    rules: Sequence[str] = ()  # if not those of the track's question


# Its flag says which of two near twins to draft: true for the one with the first verdict.
Scene = Callable[[Stage, bool], Draft]


@dataclass(frozen=True, slots=True)
class Concept:
    slug: str  # of the track question that it stands for
    name: str  # gives no answer away
    verdicts: tuple[Verdict, Verdict]
    decided_by: frozenset[Reason]
    lesson: str  # empty if that of the track's question holds for any cards
    scene: Scene

    def is_first(self, seed: int) -> bool:
        """Near twins have one verdict each. Which has which can't be seen in a link."""
        toss = sha256(f"{self.slug} {pair_of(seed)}".encode()).digest()[0]
        return (toss + seed) % 2 == 0

    def verdict(self, seed: int) -> Verdict:
        return self.verdicts[0 if self.is_first(seed) else 1]


def concept(
    slug: str,
    name: str,
    verdicts: tuple[Verdict, Verdict],
    *decided_by: Reason,
    lesson: str = "",
) -> Callable[[Scene], Concept]:
    return lambda scene: Concept(slug, name, verdicts, frozenset(decided_by), lesson, scene)


def option(
    text: str, *claims: Claim, why: str, right: bool = False, belief: str | None = None
) -> Option:
    """`belief` is the misconception behind choosing it if wrong, or passing it over if right."""
    return Option(right=right, why=why, text=text, claims=claims, misconception=belief)


def candidate(target: Piece | Player, legal: bool, why: str, belief: str | None = None) -> Option:
    """Something to tap on the board."""
    return Option(right=legal, why=why, target=target.id, misconception=belief)
