from datetime import timedelta

import pytest
from django.db.models import F

from quiz.accounts.models import User
from quiz.bank.models import Question
from quiz.review import mocks
from quiz.review.models import MockExam
from quiz.study.models import Attempt
from tests.answers import fields_for


def start(candidate, minutes=""):
    candidate.post("/mock-exams/", {"minutes": minutes})
    return MockExam.objects.latest("pk")


def answer(candidate, question, right=True, **more):
    form = {"answer": fields_for(question.sitting, right)} | more
    return candidate.post(question.get_absolute_url(), form)


def let_pass(**span):
    MockExam.objects.update(started_at=F("started_at") - timedelta(**span))


def cards(exam):
    variations = (each.key.version.question.variation for each in exam.questions.all())
    return {(each.concept, *each.deciding) for each in variations}


def test_it_has_unseen_variations_and_no_concept_twice(candidate):
    candidate.answer("/variations/cancel-for-prowess/")
    met = Attempt.objects.get().version.question.variation
    first = start(candidate)
    candidate.post(first.get_absolute_url())
    second = start(candidate)
    assert len(cards(first) | cards(second) | {(met.concept, *met.deciding)}) == 51
    for exam in (first, second):
        assert len({concept for concept, *_ in cards(exam)}) == 25


@pytest.mark.parametrize(("right", "result"), [(20, "A pass"), (19, "Not a pass yet")])
def test_80_per_cent_passes(candidate, right, result):
    exam = start(candidate)
    for question in exam.questions.all()[:23]:
        answer(candidate, question, question.number <= right, guessed=question.number == 1)
    assert "2 questions have no answer" in candidate.words(exam.address_of("submit"))
    for _ in range(2):
        candidate.post(exam.get_absolute_url())
    page = candidate.words(exam.get_absolute_url())
    assert f"{result}: {right} of 25" in page
    assert "1 right answer was a guess" in page
    progress = candidate.words("/progress/")
    assert f"{right - 1} of 23 answers right without guessing" in progress
    assert "That leaves out 2 questions left blank in mock exams" in progress
    assert f"{right} of 25 2 left blank" in progress


def test_nothing_is_marked_until_it_is_handed_in_and_then_everything_is_explained(candidate):
    exam = start(candidate)
    questions = list(exam.questions.all())
    assert answer(candidate, questions[0], right=False).url == questions[1].get_absolute_url()
    assert not Attempt.objects.exists()
    for question in questions:
        page = candidate.get(question.get_absolute_url()).text
        assert not [part for part in ('id="result"', "marked-", "/lab/open") if part in page]
    candidate.post(exam.get_absolute_url())
    for question in questions:
        page = candidate.words(question.get_absolute_url())
        assert "Every check, in order" in page
        assert ("you left this blank" in page) is (question.number > 1)


def test_an_answer_can_be_changed_until_the_exam_is_handed_in(candidate):
    exam = start(candidate)
    question = exam.questions.get(number=3)
    answer(candidate, question, right=False)
    assert answer(candidate, question, go="submit").url == exam.address_of("submit")
    page = candidate.get(question.get_absolute_url()).text
    assert page.count(" checked>") == len(question.key.marking.right)
    refused = candidate.post(question.get_absolute_url(), {"answer": "nothing on offer"})
    assert "isn’t one of the choices" in refused.text
    assert candidate.post("/mock-exams/").url == exam.get_absolute_url()
    candidate.post(exam.get_absolute_url())
    answer(candidate, question, right=False)
    page = candidate.words(exam.get_absolute_url())
    assert "that answer wasn’t saved" in page
    assert "1 of 25" in page
    assert Attempt.objects.get().correct


def test_the_server_keeps_the_time(candidate):
    exam = start(candidate, 25)
    first, second, *_ = exam.questions.all()
    let_pass(minutes=24, seconds=30)
    answer(candidate, first)
    let_pass(seconds=30)
    answer(candidate, second)
    assert "time ran out Not a pass yet: 1 of 25" in candidate.words(exam.get_absolute_url())


def test_an_abandoned_exam_is_marked_if_it_was_timed_and_waits_if_not(candidate):
    answer(candidate, start(candidate, 40).questions.first(), right=False)
    let_pass(days=2)
    assert "1 missed" in candidate.words("/")
    start(candidate)
    let_pass(days=2)
    assert "in the middle of a mock exam" in candidate.words("/")


def test_a_guest_can_log_in_half_way(candidate, new_candidate):
    exam = start(candidate)
    answer(candidate, exam.questions.first())
    assert new_candidate().get(exam.get_absolute_url()).status_code == 404
    user = User.objects.create_user("ann", password="a-long-enough-secret")
    candidate.post("/accounts/login/", {"username": "ann", "password": "a-long-enough-secret"})
    candidate.post(exam.get_absolute_url())
    assert Attempt.objects.get().user == user


def test_when_a_topics_cards_run_out_it_says_so(candidate, monkeypatch):
    changing = Question.objects.for_study().filter(version__topic="Changing targets")
    used_up, unseen = {each.slug for each in changing}, mocks.unseen

    def sparing(concept, seen, repeat=True):
        return unseen(concept, seen, repeat=repeat) if repeat or concept not in used_up else None

    monkeypatch.setattr(mocks, "unseen", sparing)
    page = candidate.post(start(candidate).get_absolute_url(), follow=True).text
    assert "3 questions turned on cards that you had met before" in page


def test_it_isnt_started_without_questions_or_with_a_timer_that_isnt_offered(client, db):
    assert "can’t make 25 questions" in client.post("/mock-exams/").text
    assert "valid choice" in client.post("/mock-exams/", {"minutes": "-1"}).text
    assert not MockExam.objects.exists()
