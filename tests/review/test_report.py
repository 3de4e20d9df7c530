from datetime import timedelta
from uuid import uuid4

import pytest
from django.db import connection
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from quiz.accounts.models import User
from quiz.bank.models import Question
from quiz.review import history
from quiz.review.history import Answer
from quiz.review.report import Level, report_of
from quiz.review.trend import trend_of
from quiz.study.learners import Learner
from quiz.study.models import Attempt
from quiz.study.sittings import Sitting, Ticket
from tests.questions import PICK, VERDICT, edited, load_track

RIGHT, CHECKED_ONCE, ANYTHING = "0", "1", "2"


@pytest.fixture
def learner(db, tmp_path, client):
    other = edited(VERDICT, '["115.2", "608.2b"]', '["400.7", "608.2b"]')
    load_track(tmp_path, one=VERDICT, two=other, three=PICK, four=edited(PICK, "Samples", "Picks"))
    user = User.objects.create(username="ann")
    client.force_login(user)
    return Learner(user.pk)


def give(learner, slug, values, guessed=False):
    """One answer a day, of each value."""
    key = Question.objects.get(slug=slug).key
    for value in values:
        sitting = Sitting(key, Ticket(key.pk, uuid4(), ""))
        attempt, _ = sitting.record(learner, sitting.fields([value]), guessed)
        at = timezone.now() - timedelta(days=500 - Attempt.objects.count())
        Attempt.objects.filter(pk=attempt.pk).update(answered_at=at)


@pytest.mark.parametrize(
    ("values", "level", "score"),
    [
        ("", Level.UNTRIED, (0, 0)),
        ("00", Level.EARLY, (2, 2)),
        ("011", Level.WEAK, (1, 3)),
        ("0011", Level.SHAKY, (2, 4)),
        ("10000", Level.STRONG, (4, 5)),
        ("1111110000000000", Level.STRONG, (10, 10)),
    ],
)
def test_a_concept_is_judged_by_its_latest_answers(learner, values, level, score):
    give(learner, "one", values)
    concept = report_of(learner).topics[0].concepts[0]
    assert (concept.level, concept.score) == (level, score)


def test_a_topic_isnt_judged_by_less_than_half_of_its_concepts(learner):
    give(learner, "one", RIGHT * 5)
    assert [each.level for each in report_of(learner).topics] == [Level.EARLY, Level.UNTRIED]
    give(learner, "two", RIGHT, guessed=True)
    topic, _ = report_of(learner).topics
    assert (topic.level, topic.score, topic.tried) == (Level.STRONG, (5, 6), 2)


def test_it_leads_with_what_is_missed_and_only_counts_untried_topics(learner, client):
    give(learner, "one", RIGHT * 3)
    give(learner, "two", ANYTHING)
    assert [each.key for each in report_of(learner).weakest] == ["two"]
    assert "1 other topic has no answer yet" in client.get("/progress/").text


def test_an_answer_counts_for_each_rule_of_its_question(learner):
    give(learner, "one", RIGHT * 3)
    give(learner, "two", ANYTHING)
    scores = [(each.key, each.score) for each in report_of(learner).rules]
    assert scores == [("115.2", (3, 3)), ("400.7", (0, 1)), ("608.2b", (3, 4))]


def test_a_misconception_recurs_from_its_second_showing(learner):
    give(learner, "one", CHECKED_ONCE + ANYTHING)
    assert report_of(learner).mistakes == []
    give(learner, "two", CHECKED_ONCE * 2 + RIGHT)
    give(learner, "three", ["#2"])
    assert [each[:4] for each in report_of(learner).mistakes] == [
        ("Anything will do", 2, 6, 0),
        ("Targets are checked only once", 3, 5, 1),
    ]


@pytest.mark.parametrize(("count", "run", "points"), [(9, 10, 0), (25, 10, 2), (450, 30, 15)])
def test_every_point_of_the_trend_has_the_same_sample_and_the_last_is_the_latest(
    count, run, points
):
    answers = [Answer(0, 0, "a", count - n <= run, n) for n in range(count)]
    trend = trend_of(answers)
    expected = [(0, run)] * (points - 1) + [(run, run)]
    assert [each.score for each in trend.points] == expected[:points]


def test_the_page_gives_its_samples_and_predicts_no_exam(learner, client):
    give(learner, "one", "1" * 7 + "0" * 13)
    page = client.get("/progress/").text
    assert "13 of 20 answers right" in page
    assert "each run of 10, oldest first: 3, 10" in page
    assert "7 times in 20 questions that tested it; 13 right since" in page
    assert "doesn’t predict a whole exam" in page


def test_shown_to_someone_else_it_links_to_nothing_of_the_learners(learner):
    give(learner, "one", CHECKED_ONCE * 2)
    page = render_to_string("review/report.html", {"report": report_of(learner)})
    assert "Targets are checked only once" in page
    assert page.count("href=") == page.count('href="/rules/')


def test_only_the_latest_answers_are_read(learner, monkeypatch):
    monkeypatch.setattr(history, "REMEMBERED", 3)
    give(learner, "one", "11000")
    assert report_of(learner).total == (3, 3)


@pytest.mark.parametrize("path", ["/", "/study/", "/progress/"])
def test_more_answers_take_no_more_queries(learner, client, path):
    counts = set()
    for slug in ("one", "two"):
        give(learner, slug, "012012")
        with CaptureQueriesContext(connection) as queries:
            client.get(path)
        counts.add(len(queries))
    assert len(counts) == 1
