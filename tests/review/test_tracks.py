"""Study and mock exams over several tracks."""

from datetime import timedelta

import pytest
from django.utils import timezone

from quiz.bank.files import BUILT_IN, read_track
from quiz.bank.loading import load
from quiz.bank.models import Question
from quiz.review.models import MockExam
from tests.answers import fields_for


@pytest.fixture(autouse=True)
def second_track(candidate):
    load(*(read_track(BUILT_IN / name) for name in ("targeting", "layers")))


def written(version):
    question = version.question
    return question if question.track else Question.objects.get(slug=question.variation.concept)


def studied(candidate, count):
    return [written(candidate.study().version) for _ in range(count)]


def dealt(candidate, shape):
    candidate.post("/mock-exams/", {"shape": shape})
    exam = MockExam.objects.latest("pk")
    return exam, {each: written(each.key.version) for each in exam.questions.all()}


def test_study_mixes_the_tracks_or_keeps_to_one(candidate):
    assert [each.track.slug for each in studied(candidate, 4)] == ["targeting", "layers"] * 2
    candidate.post("/study/", {"track": "layers"})
    assert [each.track.slug for each in studied(candidate, 2)] == ["layers"] * 2
    candidate.post("/study/", {"track": ""})
    assert studied(candidate, 1)[0].track.slug == "targeting"


def test_level_one_is_20_questions_of_which_14_pass(candidate):
    exam, questions = dealt(candidate, "level-one")
    assert len(set(questions.values())) == 20
    assert {each.track.slug for each in questions.values()} == {"targeting", "layers"}
    assert max(each.current.level for each in questions.values()) == 2
    exam.right = 14
    assert exam.passes
    exam.right = 13
    assert not exam.passes


def test_a_tracks_mock_has_each_of_its_concepts_once(candidate):
    _, questions = dealt(candidate, "track-layers")
    assert sorted(q.pk for q in questions.values()) == sorted(
        Question.objects.filter(track__slug="layers").values_list("pk", flat=True)
    )


def test_placement_skips_the_basics_of_a_track_that_was_known(candidate):
    exam, questions = dealt(candidate, "placement")
    for each, concept in questions.items():
        if concept.track.slug == "targeting":
            candidate.post(each.get_absolute_url(), {"answer": fields_for(each.sitting)})
    candidate.post(exam.get_absolute_url())
    assert "skips the basics of: Targeting." in candidate.words(exam.get_absolute_url())
    basics = Question.objects.filter(track__slug="targeting", version__level=1).count()
    assert f"{Question.objects.for_study().count() - basics - 2} new" in candidate.words("/")


def test_an_exam_date_gives_a_daily_goal(candidate):
    concepts = Question.objects.for_study().count()
    candidate.post("/study/", {"day": timezone.localdate() + timedelta(days=concepts)})
    assert "0 of 2 answers today" in candidate.words("/study/")
    candidate.study()
    candidate.wait(days=1)
    assert "At 1 a day, as in the last week, you are behind" in candidate.words("/")
    studied(candidate, 2)
    assert "2 of 2 answers today. You are on course." in candidate.words("/")
