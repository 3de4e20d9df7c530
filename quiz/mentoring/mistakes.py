"""Wrong first answers, ranked by the misconception behind them and by the rule at stake."""

from collections import Counter, defaultdict
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet

from quiz.bank.models import AnswerKey, Misconception, Origin
from quiz.mentoring.models import Answer, Paper
from rules.digests import digests


class Bar(NamedTuple):
    rule: str  # its number, if the bar is a rule's
    label: str
    misses: int
    note: str
    length: int  # per cent of the longest


class Mistakes(NamedTuple):
    wrong: int
    answered: int
    by_misconception: list[Bar]
    by_rule: list[Bar]


def _first_answers(papers: QuerySet[Paper]) -> QuerySet[Answer]:
    return Answer.objects.filter(task__paper__in=papers, task__item__dropped=False, number=1)


def mistakes_in(papers: QuerySet[Paper]) -> Mistakes:
    per_key = (
        _first_answers(papers)
        .values_list("task__key")
        .annotate(wrong=Count("pk", filter=Q(correct=False)), answered=Count("pk"))
    )
    tallies = {key: (wrong, answered) for key, wrong, answered in per_key}
    return Mistakes(
        wrong=sum(wrong for wrong, _ in tallies.values()),
        answered=sum(answered for _, answered in tallies.values()),
        by_misconception=misconceptions_in(papers),
        by_rule=_by_rule(papers, tallies),
    )


def misconceptions_in(papers: QuerySet[Paper]) -> list[Bar]:
    wrong = _first_answers(papers).filter(correct=False)
    counts: Counter[str] = Counter()
    people = defaultdict(set)
    for slugs, member in wrong.values_list("misconceptions", "task__paper__member"):
        counts.update(slugs)
        for slug in slugs:
            people[slug].add(member)
    beliefs = Misconception.objects.filter(slug__in=counts).values_list("slug", "belief")
    return _ranked(
        [("", belief, counts[slug], _headcount(len(people[slug]))) for slug, belief in beliefs]
    )


def _by_rule(papers: QuerySet[Paper], tallies: dict[int, tuple[int, int]]) -> list[Bar]:
    wrong: Counter[str] = Counter()
    answered: Counter[str] = Counter()
    # A subquery, since a list of a large group's keys could outgrow what SQLite takes.
    keys = AnswerKey.objects.filter(pk__in=papers.values("tasks__key"))
    written = keys.filter(version__question__origin=Origin.WRITTEN)
    policies = written.values_list("pk", "version__data__policy")
    for key, rule in (
        *keys.filter(version__rules__isnull=False).values_list("pk", "version__rules"),
        *((key, each) for key, cited in policies for each in cited or ()),
    ):
        if key in tallies:
            wrong[rule] += tallies[key][0]
            answered[rule] += tallies[key][1]
    return _ranked(
        [
            (rule, digests()[rule].title if rule in digests() else "", n, f"of {answered[rule]}")
            for rule, n in wrong.items()
            if n
        ]
    )


def _headcount(people: int) -> str:
    return "by 1 person" if people == 1 else f"by {people} people"


def _ranked(bars: list[tuple[str, str, int, str]]) -> list[Bar]:
    bars.sort(key=lambda bar: (-bar[2], bar))
    return [Bar(*bar, length=max(1, bar[2] * 100 // bars[0][2])) for bar in bars]
