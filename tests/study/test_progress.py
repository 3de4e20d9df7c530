import pytest

from quiz.accounts.models import User
from quiz.study.models import Attempt

pytestmark = pytest.mark.usefixtures("samples")

RIGHT, WRONG = "It doesn’t resolve: the Bears left.", "It resolves."
ACCOUNT = {"username": "ann", "password": "a-long-enough-secret"}


def tally(visitor):
    return visitor.get("/questions/").text


def test_the_latest_answer_counts_and_the_first_is_remembered(visitor):
    visitor.answer("one", WRONG)
    assert "0 of 2 right</b>, 1 to try again" in tally(visitor)
    visitor.answer("one", RIGHT)
    assert "1 of 2 right</b>. You got 0 of 1 at the first try" in tally(visitor)


def test_next_leads_to_new_questions_and_then_to_a_miss(visitor):
    visitor.answer("two", "#1")
    assert visitor.get("/study/next/").url == "/questions/one/"
    visitor.answer("one", RIGHT)
    assert visitor.get("/study/next/").url == "/questions/two/"


def test_guests_dont_share_progress(visitor, new_visitor):
    visitor.answer("one", RIGHT)
    assert "of 2 right" not in tally(new_visitor())


def test_a_damaged_cookie_makes_a_new_guest(visitor):
    visitor.cookies["guest"] = "not a guest"
    visitor.answer("one", RIGHT)
    assert "1 of 2 right" in tally(visitor)


def test_a_guests_progress_survives_signing_up(visitor, new_visitor):
    visitor.answer("one", RIGHT)
    visitor.post(
        "/accounts/signup/",
        ACCOUNT | dict.fromkeys(["password1", "password2"], ACCOUNT["password"]),
    )
    elsewhere = new_visitor()
    elsewhere.post("/accounts/login/", ACCOUNT)
    assert "1 of 2 right" in tally(elsewhere)


def test_logging_in_adds_a_guests_progress_and_logging_out_takes_it_away(visitor, new_visitor):
    elsewhere = new_visitor()
    elsewhere.force_login(User.objects.create_user(**ACCOUNT))
    elsewhere.answer("two", "#1", "#3")
    visitor.answer("one", RIGHT)
    visitor.post("/accounts/login/", ACCOUNT)
    assert "2 of 2 right" in tally(visitor)
    visitor.post("/accounts/logout/")
    assert "of 2 right" not in tally(visitor)
    assert Attempt.objects.filter(user__username="ann").count() == 2
