"""A concept, and the question that it drafts about a scenario. The engine supplies the key."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import partial
from hashlib import sha256
from typing import Any, NamedTuple, TypeAlias, TypedDict, Unpack

from quiz.bank.content import Claim, Form, Option
from quiz.variations.choosing import Player
from quiz.variations.scenarios import Asked, Object, Scenario
from quiz.variations.seeds import pair_of
from rules.reasons import Reason
from rules.ruling import Verdict


class _Twin(Enum):
    ANSWER = "the near twin's answer"


TWIN = _Twin.ANSWER


class Without(NamedTuple):
    """The answer that the engine would give if this had never been there."""

    it: Object


Value: TypeAlias = int | str | Sequence[Object | Player] | Mapping[Any, int]
# By misconception, the answer that it would give. One that comes out right is left out.
Wrong: TypeAlias = Mapping[str, Value | _Twin | Without | None]
# For each object or player that might be misjudged, the misconception behind that.
Beliefs: TypeAlias = Mapping[Any, str]


class More(TypedDict, total=False):
    title: str  # by default, the first two cards that the prompt names
    deciding: Sequence[Object]  # whose text or numbers decide it; by default, all that it names
    viewpoint: Player  # by default, the active player
    rules: Sequence[str]  # by default, those of the track's question
    expect: Value  # other cards are chosen unless the engine's answer is this
    why: str  # goes before the engine's explanation of each option


@dataclass(frozen=True, slots=True)
class Draft:
    form: Form
    prompt: str
    asked: Asked  # the request whose ruling differs between near twins
    more: More
    options: Sequence[Option] = ()  # to be marked right or wrong by the engine
    wrong: Wrong = field(default_factory=dict)
    beliefs: Beliefs = field(default_factory=dict)
    value: str | None = None  # of the ruling: the one that is typed or tapped
    tap: Claim | None = None


def says(text: str, *claims: Claim, belief: str, why: str = "") -> Option:
    """`belief` is behind misjudging it. `why` holds for either twin, and the engine adds to it."""
    return Option(right=False, why=why, text=text, claims=claims, misconception=belief)


def verdict(prompt: str, asked: Asked, *options: Option, **more: Unpack[More]) -> Draft:
    """Exactly one option is true."""
    return Draft(Form.VERDICT, prompt, asked, more, options)


def select(prompt: str, asked: Asked, *options: Option, **more: Unpack[More]) -> Draft:
    return Draft(Form.SELECT, prompt, asked, more, options)


def tap(
    prompt: str, asked: Asked, what: str | Claim, beliefs: Beliefs, **more: Unpack[More]
) -> Draft:
    """`what` names a value of the ruling, or is true of "each" that is to be tapped."""
    if isinstance(what, Claim):
        return Draft(Form.PICK, prompt, asked, more, beliefs=beliefs, tap=what)
    return Draft(Form.PICK, prompt, asked, more, beliefs=beliefs, value=what)


def targets(prompt: str, asked: Asked, beliefs: Beliefs, **more: Unpack[More]) -> Draft:
    """Tap every legal target. `asked` is for its options."""
    return Draft(Form.PICK, prompt, asked, more, beliefs=beliefs)


def _typed(
    form: Form, prompt: str, asked: Asked, value: str, wrong: Wrong, **more: Unpack[More]
) -> Draft:
    return Draft(form, prompt, asked, more, wrong=wrong, value=value)


number, size, cost, order, division = (
    partial(_typed, form) for form in (Form.NUMBER, Form.SIZE, Form.COST, Form.ORDER, Form.DIVISION)
)

# Its flag says which of two near twins to draft.
Describe: TypeAlias = Callable[[Scenario, bool], Draft]


@dataclass(frozen=True, slots=True)
class Concept:
    slug: str  # of the track question that it stands for
    name: str  # gives no answer away
    describe: Describe
    decided_by: frozenset[Reason]
    lesson: str = ""  # empty if that of the track's question holds for any cards
    verdicts: tuple[Verdict, Verdict] | None = None  # of the twins, if it is a verdict that differs

    def is_first(self, seed: int) -> bool:
        """Which of two near twins a seed gives can't be seen in a link."""
        toss = sha256(f"{self.slug} {pair_of(seed)}".encode()).digest()[0]
        return (toss + seed) % 2 == 0


def concept(
    slug: str,
    name: str,
    *decided_by: Reason,
    lesson: str = "",
    verdicts: tuple[Verdict, Verdict] | None = None,
) -> Callable[[Describe], Concept]:
    return lambda describe: Concept(slug, name, describe, frozenset(decided_by), lesson, verdicts)
