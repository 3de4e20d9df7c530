"""The share of answers known, in runs of equal length, placed on a chart."""

from collections.abc import Sequence
from datetime import datetime
from math import ceil
from typing import NamedTuple

from quiz.review.history import Answer
from quiz.review.models import Score

_SHORTEST_RUN = 10
_MOST_POINTS = 20


class Point(NamedTuple):
    score: Score
    until: datetime
    x: float  # per cent of the chart, from its top left
    y: float


class Trend(NamedTuple):
    run: int
    points: list[Point]

    @property
    def segments(self) -> list[tuple[Point, Point]]:
        return list(zip(self.points, self.points[1:], strict=False))


def trend_of(answers: Sequence[Answer]) -> Trend:
    """Runs are counted back from the latest answer, so that every point has the same sample."""
    run = _SHORTEST_RUN * max(1, ceil(len(answers) / (_SHORTEST_RUN * _MOST_POINTS)))
    count, spare = divmod(len(answers), run)
    points = []
    for index in range(count):
        some = answers[spare + index * run :][:run]
        score = Score(sum(each.known for each in some), run)
        x = round(100 * (index + 0.5) / count, 1)
        points.append(Point(score, some[-1].at, x, 100 - score.percent))
    return Trend(run, points)
