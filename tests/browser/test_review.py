import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from quiz.review.models import ExamDate, MockExam
from quiz.study.models import Attempt
from quiz.variations.drawing import concept_of
from tests.answers import fields_for, sitting_on
from tests.questions import load_targeting


@pytest.fixture(autouse=True)
def bank(transactional_db):
    load_targeting()


def choose(page, sitting, right=True):
    for field in fields_for(sitting, right):
        page.locator(f'label:has([name="answer"][value="{field}"])').click()


def answer(page, right=True, guessing=False):
    ticket = page.locator("[name=ticket]").input_value()
    choose(page, sitting_on(page.url, ticket), right)
    page.get_by_label("I’m guessing").set_checked(guessing)
    page.get_by_role("button", name="Give your ruling").click()
    expect(page.locator("#result")).to_contain_text("Right" if right else "Not quite")
    return Attempt.objects.latest("pk").version.question


def go_on(page):
    page.get_by_role("link", name="Next question").press("Enter")


def go_to(page, section):
    menus = page.get_by_role("navigation", name="site")
    menus.get_by_role("link", name=section, exact=True).click()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


@pytest.mark.journey
def test_a_review_session(page):
    main = page.get_by_role("main")
    page.goto("/")
    go_to(page, "Study")
    page.get_by_label("Your exam’s date").fill(str(timezone.localdate() + timedelta(days=14)))
    page.get_by_role("button", name="Save the date").click()
    expect(main).to_contain_text("Your exam is in 14 days")
    page.get_by_role("link", name="Study now").click()
    missed = [answer(page, right=False)]
    go_on(page)
    missed.append(answer(page, guessing=True))
    go_on(page)
    missed.append(answer(page))
    page.get_by_role("button", name="I guessed").press("Enter")
    expect(main).to_contain_text("counts as a miss")
    go_on(page)
    answer(page)
    for written in missed:
        go_on(page)
        again = answer(page)
        assert again != written
        assert concept_of(again) == written.slug
        assert fits(page)
    go_to(page, "Study")
    expect(main).to_contain_text("0 missed 0 due 21 new")
    go_to(page, "Progress")
    expect(main).to_contain_text("4 of 7 answers right without guessing")
    assert fits(page)


@pytest.mark.parametrize("size", ["phone"])
@pytest.mark.journey
def test_a_mock_exam(page):
    heading = page.get_by_role("heading", level=1)
    page.goto("/")
    go_to(page, "Mock exam")
    page.get_by_label("Timer").select_option("40 minutes")
    page.get_by_role("button", name="Start the exam").click()
    expect(page.get_by_role("timer")).to_contain_text(re.compile("40:00|39:"))
    questions = list(MockExam.objects.get().questions.all())
    for question in questions:
        expect(heading).to_have_text(f"Question {question.number} of 25")
        assert fits(page)
        if question.number != 7:
            choose(page, question.sitting, right=question.number > 5)
        page.get_by_role("button", name=re.compile("Next|Finish")).first.click()
    expect(page.get_by_role("main")).to_contain_text("1 question has no answer")
    page.get_by_role("link", name="Question 7, not answered").click()
    choose(page, questions[6].sitting)
    page.get_by_role("button", name="Finish").click()
    page.get_by_role("button", name="Hand it in").click()
    expect(heading).to_have_text("A pass: 20 of 25")
    page.get_by_role("link", name="Go through the answers").click()
    expect(page.locator("#result")).to_contain_text("Not quite")
    expect(page.locator(".verdict .rule-link").first).to_be_visible()
    go_to(page, "Progress")
    expect(page.get_by_role("img", name="Right answers in each run of 10")).to_be_visible()
    assert fits(page)


def test_a_guests_dates_are_their_devices(open_page, monkeypatch):
    evening = datetime(2026, 12, 25, 22, 42, tzinfo=ZoneInfo("Pacific/Honolulu"))
    monkeypatch.setattr(timezone, "now", lambda: evening.astimezone(UTC))
    page = open_page("phone", timezone_id="Pacific/Honolulu")
    page.goto("/study/")
    page.get_by_label("Your exam’s date").fill("2026-12-25")
    page.get_by_role("button", name="Save the date").click()
    expect(page.get_by_role("main")).to_contain_text("Your exam is today")
    mock = MockExam.objects.create(guest=ExamDate.objects.get().guest, size=1, started_at=evening)
    mock.hand_in()
    for path in ("/mock-exams/", "/progress/", mock.get_absolute_url()):
        page.goto(path)
        expect(page.get_by_role("main")).to_contain_text("25 Dec")
