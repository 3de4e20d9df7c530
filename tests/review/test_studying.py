from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from quiz.accounts.models import User
from quiz.bank.models import Question
from quiz.review.models import ExamDate
from quiz.study.models import Attempt
from quiz.variations.drawing import concept_of
from tests.questions import PICK, VERDICT, load_track

FIRST = "/questions/unsummon-in-response/"
ACCOUNT = {"username": "ann", "password": "a-long-enough-secret"}


def in_days(days):
    return (timezone.localdate() + timedelta(days=days)).isoformat()


def test_looking_stores_nothing(candidate):
    for path in ("/", "/study/", "/progress/", "/mock-exams/"):
        assert candidate.get(path).status_code == 200
    assert candidate.get("/study/now/").url == FIRST
    assert not Attempt.objects.exists()
    assert Question.objects.count() == 25


def test_a_miss_comes_back_with_other_cards_each_time(candidate):
    missed = [candidate.study(right=False).version.question]
    for _ in range(4):
        candidate.wait(minutes=11)
        missed.append(candidate.study(right=False).version.question)
    assert {concept_of(each) for each in missed} == {"unsummon-in-response"}
    assert len({tuple(each.variation.deciding) for each in missed[1:]}) == 4


def test_a_guess_is_a_miss(candidate):
    attempt = candidate.study(guessed="on")
    assert attempt.correct
    assert "1 missed 0 due 24 new" in candidate.words("/study/")
    assert "0 of 25 right, 1 to try again" in candidate.words("/questions/")


def test_a_guess_can_be_owned_up_to_afterwards_and_taken_back(candidate):
    result = candidate.study().get_absolute_url()
    assert "0 missed" in candidate.words("/study/")
    candidate.post(f"{result}guessed/", {"guessed": ""})
    assert "1 missed" in candidate.words("/study/")
    assert "counts as a miss" in candidate.words(result)
    candidate.post(f"{result}guessed/")
    assert "0 missed" in candidate.words("/study/")


def test_repeating_an_answer_just_read_doesnt_clear_the_miss(candidate):
    candidate.answer(FIRST, right=False)
    candidate.answer(FIRST)
    assert "1 missed" in candidate.words("/study/")
    candidate.wait(hours=2)
    candidate.answer(FIRST)
    assert "0 missed" in candidate.words("/study/")


def test_catching_up_offers_a_rest_and_study_now_carries_on(candidate):
    for _ in range(25):
        candidate.study()
    assert "You’re up to date. Your next review is in 1 day" in candidate.words("/study/next/")
    assert candidate.study().version.question.variation.concept == "unsummon-in-response"
    assert candidate.get("/study/next/").url.startswith("/variations/")
    candidate.wait(days=30)
    assert "0 missed 25 due 0 new" in candidate.words("/")


def test_a_question_with_no_variations_comes_back_as_it_is(client, db, tmp_path):
    assert "No question is ready" in client.get("/study/now/", follow=True).text
    load_track(tmp_path, one=VERDICT, two=PICK)
    assert client.get("/study/now/").url == "/questions/one/"


def test_a_withheld_concept_leaves_review(candidate):
    candidate.study(right=False)
    Question.objects.filter(slug="unsummon-in-response").update(key=None)
    assert "0 missed 0 due 24 new" in candidate.words("/study/")


def test_an_exam_date_brings_review_forward_until_it_is_cleared(candidate):
    candidate.study()
    candidate.wait(hours=40)
    assert "0 due" in candidate.words("/study/")
    candidate.post("/study/", {"day": in_days(1)})
    home = candidate.words("/")
    assert "1 due 24 new Study now Progress" in home
    assert "Your exam is tomorrow" in home
    candidate.post("/study/", {"day": "anything", "clear": ""})
    assert "0 due" in candidate.words("/study/")


def test_an_exam_that_has_passed_caps_nothing(candidate):
    candidate.study()
    candidate.wait(hours=40)
    candidate.post("/study/", {"day": in_days(1)})
    ExamDate.objects.update(day=in_days(-1))
    page = candidate.words("/study/")
    assert "0 due" in page
    assert "Your exam is" not in page


@pytest.mark.parametrize(
    ("day", "message"),
    [("2001-01-01", "has passed"), ("9999-12-31", "years away"), ("03/04/2030", "year, month")],
)
def test_a_date_that_wont_do_keeps_the_old_one(candidate, day, message):
    candidate.post("/study/", {"day": in_days(9)})
    page = candidate.post("/study/", {"day": day}).text
    assert message in page
    assert "in 9 days" in page


def test_today_is_the_learners_own(candidate):
    """These zones are 25 hours apart, so the first is always on a later day."""
    behind = timezone.now().astimezone(ZoneInfo("Pacific/Pago_Pago")).date()
    candidate.cookies["zone"] = "Pacific/Kiritimati"
    assert "has passed" in candidate.post("/study/", {"day": behind}).text
    candidate.cookies["zone"] = "Pacific/Pago_Pago"
    assert "exam is today" in candidate.post("/study/", {"day": behind}, follow=True).text


def test_a_guests_review_joins_their_account(candidate, new_candidate):
    elsewhere = new_candidate()
    elsewhere.force_login(User.objects.create_user(**ACCOUNT))
    elsewhere.post("/study/", {"day": in_days(20)})
    elsewhere.answer("/questions/cancel-for-prowess/")
    candidate.study(right=False)
    candidate.post("/study/", {"day": in_days(9)})
    assert "0 missed 0 due 24 new" in elsewhere.words("/study/")
    candidate.post("/accounts/login/", ACCOUNT)
    page = elsewhere.words("/study/")
    assert "1 missed 0 due 23 new" in page
    assert "in 9 days" in page
