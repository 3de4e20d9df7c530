"""What a learner's answers show: mastery by topic and by rule, and mistakes that recur."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple

from django.urls import reverse

from quiz.bank.models import Misconception, Question, Version
from quiz.review.history import REMEMBERED, Answer, History, history_of
from quiz.review.models import MockExam, MockQuestion, Score
from quiz.review.trend import Trend, trend_of
from quiz.study.learners import Learner
from quiz.study.models import Attempt
from quiz.variations.concepts import CONCEPTS
from rules.comprehensive import sort_key
from rules.digests import digests

_LATEST = 10  # answers to a concept or on a rule, so that early misses can be lived down
_FEWEST = 3  # to say anything from
_MOST_MISTAKES = 8
_STRONG = 80  # per cent
_TO_WORK_ON = 3
_MOST_MOCKS = 10


class Level(StrEnum):
    """The value is what the page says."""

    STRONG = "Strong"
    SHAKY = "Shaky"
    WEAK = "Weak"
    EARLY = "Too few to tell"
    UNTRIED = "Not tried"


def level_of(score: Score) -> Level:
    if score.of < _FEWEST:
        return Level.EARLY if score.of else Level.UNTRIED
    if score.percent >= _STRONG:
        return Level.STRONG
    return Level.SHAKY if score.percent >= 50 else Level.WEAK


class Mastery(NamedTuple):
    """Of a concept by its slug, or of a rule by its number."""

    key: str
    name: str
    score: Score
    practice: str = ""  # an address

    @property
    def level(self) -> Level:
        return level_of(self.score)


class Topic(NamedTuple):
    track: str  # its title
    name: str
    concepts: list[Mastery]

    @property
    def score(self) -> Score:
        scores = [each.score for each in self.concepts]
        return Score(sum(each.right for each in scores), sum(each.of for each in scores))

    @property
    def tried(self) -> int:
        return sum(bool(each.score.of) for each in self.concepts)

    @property
    def level(self) -> Level:
        """Drilling one concept says little of its topic."""
        if 0 < 2 * self.tried < len(self.concepts):
            return Level.EARLY
        return level_of(self.score)


class Mistake(NamedTuple):
    belief: str
    times: int
    chances: int  # questions in which it could have shown
    avoided: int  # of those, since it last did
    practice: str  # the address of the concept in which it last showed


@dataclass(frozen=True)
class Report:
    history: History
    mocks: list[MockExam]  # the latest first
    blanks: int  # in all their mock exams

    @property
    def total(self) -> Score:
        return _score(self.history.answers)

    @property
    def own(self) -> Score:
        return _score([each for each in self.history.answers if each.attempt])

    @property
    def assigned(self) -> Score:
        return _score([each for each in self.history.answers if not each.attempt])

    @property
    def remembered(self) -> str:
        return f"{REMEMBERED:,}"

    @cached_property
    def trend(self) -> Trend:
        return trend_of(self.history.answers)

    @cached_property
    def topics(self) -> list[Topic]:
        answers: defaultdict[str, list[Answer]] = defaultdict(list)
        for answer in self.history.answers:
            answers[answer.concept].append(answer)
        topics: defaultdict[tuple[str, str], list[Mastery]] = defaultdict(list)
        for slug, question in self.history.concepts.items():
            mastery = Mastery(
                slug, _name_of(question), _lately(answers[slug]), self._practice(slug)
            )
            track = question.track.title if question.track else "Mentors’ questions"
            topics[track, question.current.topic].append(mastery)
        return [Topic(*names, concepts) for names, concepts in topics.items()]

    @property
    def untried(self) -> int:
        return sum(not each.tried for each in self.topics)

    @property
    def weakest(self) -> list[Mastery]:
        """What to work on: the concepts with the most misses of late, for their answers."""
        concepts = (each for topic in self.topics for each in topic.concepts)
        missed = [each for each in concepts if each.score.of and each.score.percent < _STRONG]
        missed.sort(key=lambda each: (each.score.right + 1) / (each.score.of + 2))
        return missed[:_TO_WORK_ON]

    @cached_property
    def rules(self) -> list[Mastery]:
        """Those that an answer has turned on."""
        answers = self._under(_links(Version.rules.through, "version", self._versions, "rule"))
        titles = {number: each.title for number, each in digests().items()}
        return [
            Mastery(number, titles.get(number, ""), _lately(answers[number]))
            for number in sorted(answers, key=sort_key)
        ]

    @cached_property
    def mistakes(self) -> list[Mistake]:
        """Misconceptions shown more than once. Those not yet shaken off come first."""
        wrong = [each for each in self.history.answers if not each.known]
        attempts = (each.attempt for each in wrong if each.attempt)
        linked = _links(Attempt.misconceptions.through, "attempt", attempts, "misconception")
        shown = {each: {*linked[each.attempt or 0], *each.misconceptions} for each in wrong}
        times = Counter(slug for slugs in shown.values() for slug in slugs)
        latest = {slug: each for each in wrong for slug in shown[each]}
        offered = _links(Version.misconceptions.through, "version", self._versions, "misconception")
        chances = self._under(offered)
        mistakes = [
            Mistake(
                belief=each.belief,
                times=times[each.slug],
                chances=len(chances[each.slug]),
                avoided=sum(
                    later.known for later in chances[each.slug] if later.at > latest[each.slug].at
                ),
                practice=self._practice(latest[each.slug].concept),
            )
            for each in Misconception.objects.filter(slug__in=times)
            if times[each.slug] > 1
        ]
        mistakes.sort(key=lambda each: (each.avoided, -each.times, each.belief))
        return mistakes[:_MOST_MISTAKES]

    @cached_property
    def _versions(self) -> set[int]:
        return {each.version for each in self.history.answers}

    def _practice(self, concept: str) -> str:
        if concept in CONCEPTS:
            return reverse("variations:next", args=[concept])
        return self.history.address_of(concept)

    def _under(self, links: defaultdict[int, set[str]]) -> defaultdict[str, list[Answer]]:
        """The answers, under each thing that their versions are linked to."""
        answers: defaultdict[str, list[Answer]] = defaultdict(list)
        for answer in self.history.answers:
            for key in links[answer.version]:
                answers[key].append(answer)
        return answers


def report_of(learner: Learner, *, shared: bool = False) -> Report:
    """For review/report.html. If it is `shared`, it keeps mentors' own questions private."""
    history = history_of(learner).only(lambda each: bool(each.track_id) or not shared)
    mocks = MockExam.objects.of(learner)
    blanks = MockQuestion.objects.filter(exam__in=mocks.exclude(submitted_at=None), answer=[])
    return Report(history, list(mocks.results()[:_MOST_MOCKS]), blanks.count())


def _name_of(question: Question) -> str:
    concept = CONCEPTS.get(question.slug)
    return concept.name if concept else question.title


def _lately(answers: Sequence[Answer]) -> Score:
    return _score(answers[-_LATEST:])


def _score(answers: Sequence[Answer]) -> Score:
    return Score(sum(each.known for each in answers), len(answers))


def _links(table: Any, side: str, ids: Iterable[int], other: str) -> defaultdict[int, set[str]]:
    """A many-to-many table's rows for these ids."""
    links: defaultdict[int, set[str]] = defaultdict(set)
    for id_, key in table.objects.filter(**{f"{side}__in": set(ids)}).values_list(side, other):
        links[id_].add(key)
    return links
