"""When each concept is due, and which to study next.

Nothing here is stored. FSRS is run over the learner's answers, so a guess owned up to later, a
guest's answers joining an account and a new exam date all take effect at once.
"""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cached_property
from math import ceil
from typing import NamedTuple, Self

from django.utils import timezone
from fsrs import Card, Rating, Scheduler

from quiz.review.history import Answer, History, history_of, in_turn
from quiz.review.models import ExamDate, Focus, MockExam
from quiz.study.learners import Learner

_AFTER_A_MISS = (timedelta(minutes=10),)
_FSRS = Scheduler(
    learning_steps=_AFTER_A_MISS, relearning_steps=_AFTER_A_MISS, enable_fuzzing=False
)
_SHORTEST_CAP = timedelta(hours=12)
_WEEK = timedelta(days=7)
_OTHERS_BETWEEN = 3  # questions before a miss comes back, for each miss in a row


@dataclass(slots=True)
class Memory:
    """Of one concept."""

    card: Card
    latest: Answer
    due: datetime
    place: int  # of the latest answer among all the learner's
    misses: int  # in a row
    was_early: bool  # the latest answer came before it was needed


class Pace(NamedTuple):
    """In answers a day."""

    goal: int
    today: int
    lately: int | None  # over the last week, if there were any

    @property
    def is_on_course(self) -> bool:
        return max(self.today, self.lately or 0) >= self.goal


@dataclass(frozen=True)
class Schedule:
    history: History
    exam_day: date | None
    now: datetime  # in the learner's time zone
    focus: str | None = None  # the track that study keeps to
    mastered: frozenset[int] = frozenset()  # tracks whose basics a placement test has skipped

    @classmethod
    def of(cls, learner: Learner) -> Self:
        now = timezone.localtime()
        day = ExamDate.objects.of(learner).values_list("day", flat=True).last()
        history = history_of(learner).only(lambda each: bool(each.key_id))
        focus = Focus.objects.of(learner).values_list("track", flat=True).last()
        kept = history.only(lambda each: bool(each.track and each.track.slug == focus))
        placed = MockExam.objects.of(learner).filter(pass_mark=0).exclude(submitted_at=None).last()
        return cls(
            kept if kept.concepts else history,
            day if day and day >= now.date() else None,
            now,
            focus if kept.concepts else None,
            frozenset(placed.tracks_mastered() if placed else ()),
        )

    @cached_property
    def memories(self) -> dict[str, Memory]:
        memories: dict[str, Memory] = {}
        for place, answer in enumerate(self.history.answers):
            old = memories.get(answer.concept)
            card = old.card if old else Card(card_id=0, due=answer.at)
            rating = Rating.Good if answer.known else Rating.Again
            card, _ = _FSRS.review_card(card, rating, answer.at)
            memories[answer.concept] = Memory(
                card=card,
                latest=answer,
                due=self._capped(card.due, answer.at),
                place=place,
                misses=0 if answer.known else 1 + (old.misses if old else 0),
                was_early=bool(old and not old.misses and answer.at < old.due),
            )
        return memories

    @property
    def missed(self) -> list[str]:
        """The longest ago first."""
        slugs = (slug for slug, each in self.memories.items() if each.misses)
        return sorted(slugs, key=lambda slug: self.memories[slug].place)

    @property
    def due(self) -> list[str]:
        """Known last time. The likeliest to have been forgotten first."""
        known = ((slug, each) for slug, each in self.memories.items() if not each.misses)
        return sorted((slug for slug, each in known if each.due <= self.now), key=self._recall)

    @property
    def new(self) -> list[str]:
        """From each track in turn, beginning after the one in which a concept was last met."""
        concepts = list(self.history.concepts.values())
        if latest := self.history.concepts.get(next(reversed(self.memories), "")):
            start, track = concepts.index(latest), latest.track_id
            concepts = sorted(
                concepts[start:] + concepts[:start], key=lambda e: e.track_id == track
            )
        unmet = (each for each in concepts if each.slug not in self.memories)
        wanted = (e for e in unmet if e.track_id not in self.mastered or e.current.level > 1)
        return [each.slug for each in in_turn(wanted, lambda each: each.track_id)]

    @property
    def is_up_to_date(self) -> bool:
        return not (self.missed or self.due or self.new)

    @property
    def has_just_caught_up(self) -> bool:
        """It is the moment to offer a rest. Whoever carries on isn't asked after each answer."""
        if not self.memories or not self.is_up_to_date:
            return False
        return not self.memories[self.history.answers[-1].concept].was_early

    @property
    def next_due(self) -> datetime | None:
        return min((each.due for each in self.memories.values()), default=None)

    @property
    def days_to_exam(self) -> int | None:
        return (self.exam_day - self.now.date()).days if self.exam_day else None

    @property
    def pace(self) -> "Pace | None":
        """Each concept that isn't yet known is allowed two answers before the exam's day."""
        if not self.days_to_exam:
            return None
        days = [
            timezone.localtime(each.at, self.now.tzinfo).date() for each in self.history.answers
        ]
        today = self.now.date()
        done = days.count(today)
        left = 2 * (len(self.new) + len(self.missed)) + done
        goal = ceil(left / self.days_to_exam) + len(self.due)
        earlier = [day for day in days if today - _WEEK <= day < today]
        span = (today - earlier[0]).days if earlier else 0
        return Pace(goal, done, round(len(earlier) / span) if span else None)

    @property
    def queue(self) -> list[str]:
        """Every concept, the best to study first."""
        missed = self.missed
        ready = [slug for slug in missed if self._has_rested(self.memories[slug])]
        latest = len(self.history.answers) - 1
        rest = sorted(
            self.memories,
            key=lambda slug: (self.memories[slug].place == latest, self._recall(slug)),
        )
        return list(dict.fromkeys([*ready, *self.due, *self.new, *missed, *rest]))

    def _capped(self, due: datetime, answered_at: datetime) -> datetime:
        """No wait is over half the time left, so each concept comes up in the last days."""
        if not self.exam_day:
            return due
        left = datetime.combine(self.exam_day, time.min, self.now.tzinfo) - answered_at
        return min(due, answered_at + max(left / 2, _SHORTEST_CAP))

    def _has_rested(self, missed: Memory) -> bool:
        """The gap widens, so that a few hard concepts can't crowd out all the others."""
        others = len(self.history.answers) - 1 - missed.place
        return others >= _OTHERS_BETWEEN * missed.misses or missed.due <= self.now

    def _recall(self, slug: str) -> tuple[float, int]:
        """FSRS counts whole days, so of today's concepts the longest ago is taken as weakest."""
        memory = self.memories[slug]
        return _FSRS.get_card_retrievability(memory.card, self.now), memory.place
