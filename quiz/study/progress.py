"""How far a learner has come through the questions."""

from collections import defaultdict
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple
from uuid import UUID

from django.urls import reverse

from quiz.bank.content import LEVELS
from quiz.bank.models import Question, Track, Version
from quiz.study.learners import Learner
from quiz.study.models import Attempt

_TRACK = ("track", "track__slug", "track__title", "track__summary")
_ENTRY = ("slug", "version", "key", "version__title", "version__topic", "version__level")


class Standing(StrEnum):
    """By the latest answer. The value is what the page says."""

    NEW = "Not tried"
    MISSED = "Missed"
    RIGHT = "Right"


class Try(NamedTuple):
    token: UUID
    correct: bool  # and not a guess


class Entry(NamedTuple):
    """Plain columns: a model for each of a track's questions would slow every question's page."""

    number: int  # in its track
    tries: list[Try]  # the earliest first
    slug: str
    version_id: int
    key_id: int
    title: str
    topic: str
    level: int

    def get_absolute_url(self) -> str:
        return reverse("study:question", args=[self.slug])

    @property
    def level_name(self) -> str:
        return LEVELS[self.level]

    @property
    def standing(self) -> Standing:
        if not self.tries:
            return Standing.NEW
        return Standing.RIGHT if self.latest.correct else Standing.MISSED

    @property
    def latest(self) -> Try:
        return self.tries[-1]


@dataclass(frozen=True, slots=True)
class Progress:
    track: Track
    entries: list[Entry]

    @property
    def tried(self) -> int:
        return sum(bool(entry.tries) for entry in self.entries)

    @property
    def right(self) -> int:
        return sum(entry.standing is Standing.RIGHT for entry in self.entries)

    @property
    def missed(self) -> int:
        return self.tried - self.right

    @property
    def right_first_time(self) -> int:
        return sum(entry.tries[0].correct for entry in self.entries if entry.tries)

    @property
    def topics(self) -> list[tuple[str, list[Entry]]]:
        runs = groupby(self.entries, lambda entry: entry.topic)
        return [(topic, list(entries)) for topic, entries in runs]

    def marks(self, here: Entry | None = None) -> list[str]:
        """The classes of the strip's marks."""
        return [
            f"is-{each.standing.name.lower()}{' is-here' * (each is here)}" for each in self.entries
        ]

    @property
    def next_up(self) -> Entry | None:
        """The first question not yet tried, or else the first missed."""
        wanted = (Standing.NEW, Standing.MISSED)
        entries = (each for kind in wanted for each in self.entries if each.standing is kind)
        return next(entries, None)


class Place(NamedTuple):
    progress: Progress
    entry: Entry

    @property
    def marks(self) -> list[str]:
        return self.progress.marks(self.entry)


def progress_of(learner: Learner) -> list[Progress]:
    """Through each track, in two queries."""
    tries: defaultdict[int, list[Try]] = defaultdict(list)
    # Not a join, which would be made for each of the learner's variations too.
    written = Version.objects.filter(question__track__in=Track.objects.all())
    attempts = Attempt.objects.by(learner).filter(version__in=written).order_by("pk")
    answers = attempts.values_list("version__question", "token", "correct", "guessed")
    for question, token, correct, guessed in answers:
        tries[question].append(Try(token, correct and not guessed))
    questions = Question.objects.for_study().values_list(*_TRACK, "pk", *_ENTRY)
    return [
        Progress(
            Track(*track),
            [Entry(n, tries[pk], *rest) for n, (_, _, _, _, pk, *rest) in enumerate(rows, 1)],
        )
        for track, rows in groupby(questions, lambda row: row[: len(_TRACK)])
    ]


def place_of(slug: str, learner: Learner) -> Place | None:
    """None if there is no such question to study."""
    places = (Place(each, entry) for each in progress_of(learner) for entry in each.entries)
    return next((place for place in places if place.entry.slug == slug), None)
