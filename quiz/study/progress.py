"""How far a learner has come through the questions."""

from collections import defaultdict
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple
from uuid import UUID

from quiz.bank.models import Question, Track
from quiz.study.learners import Learner
from quiz.study.models import Attempt


class Standing(StrEnum):
    """By the latest answer. The value is what the page says."""

    NEW = "Not tried"
    MISSED = "Missed"
    RIGHT = "Right"


class Try(NamedTuple):
    token: UUID
    correct: bool


class Entry(NamedTuple):
    number: int  # in its track
    question: Question
    tries: list[Try]  # the earliest first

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
        runs = groupby(self.entries, lambda entry: entry.question.current.topic)
        return [(topic, list(entries)) for topic, entries in runs]

    def next_up(self, after: Entry | None = None) -> Entry | None:
        """The nearest question not yet tried, going round the track; then the nearest missed."""
        entries = self.entries
        if after:
            entries = entries[after.number :] + entries[: after.number - 1]
        wanted = (Standing.NEW, Standing.MISSED)
        return next((each for kind in wanted for each in entries if each.standing is kind), None)


class Place(NamedTuple):
    progress: Progress
    entry: Entry

    @property
    def following(self) -> Entry | None:
        return self.progress.next_up(self.entry)


def progress_of(learner: Learner) -> list[Progress]:
    """Through each track, in two queries."""
    tries: defaultdict[int, list[Try]] = defaultdict(list)
    attempts = Attempt.objects.by(learner).order_by("pk")
    for id_, token, correct in attempts.values_list("version__question", "token", "correct"):
        tries[id_].append(Try(token, correct))
    return [
        Progress(track, [Entry(n, each, tries[each.pk]) for n, each in enumerate(questions, 1)])
        for track, questions in groupby(Question.objects.for_study(), lambda each: each.track)
        if track
    ]


def place_of(slug: str, learner: Learner) -> Place | None:
    """None if there is no such question to study."""
    places = (Place(each, entry) for each in progress_of(learner) for entry in each.entries)
    return next((place for place in places if place.entry.question.slug == slug), None)
