import csv
import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from quiz.bank.files import BUILT_IN, read_track
from tests.questions import BOARD, load_targeting
from tests.sites import PASSWORD

QUESTIONS = read_track(BUILT_IN / "targeting").questions
CHANGING = [each for each in QUESTIONS.values() if each.topic == "Changing targets"]


@pytest.fixture(autouse=True)
def bank(transactional_db):
    load_targeting()


def look(page, name):
    """Set SCREENSHOTS to a folder to keep a picture of each step."""
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}.png", full_page=True)


def press(page, name):
    main = page.get_by_role("main")
    button, link = (main.get_by_role(role, name=name, exact=True) for role in ("button", "link"))
    button.or_(link).first.click()


def sign_up(page, username):
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)


def choose(page, question, right=True):
    options = [option for option in question.options if option.right is right]
    for option in options if right else options[:1]:
        if option.target:
            page.locator(f'label:has([name="answer"][value="{option.target}"])').click()
        else:
            page.locator("label.offer").filter(has_text=option.text.partition("{")[0]).click()


def page_of(person, open_page, live_server, **options):
    page = open_page("phone", **options)
    session = person.cookies["sessionid"]
    page.context.add_cookies(
        [{"name": session.key, "value": session.value, "url": live_server.url}]
    )
    return page


def write_a_question(mentor):
    """It ends up in the group's builder, where a filter finds it."""
    mentor.get_by_role("link", name="Autumn class").click()
    press(mentor, "Sets")
    sets = mentor.url
    press(mentor, "Write your own questions")
    press(mentor, "Paste an excerpt")
    mentor.get_by_label("A .mtgr excerpt").fill(BOARD + '#4 "Murder" target #2\n')
    expect(mentor.locator("#live .verdict")).to_contain_text("hexproof")
    press(mentor, "Next: the wording")
    mentor.get_by_label("Title").fill("A Scout in the crosshairs")
    press(mentor, "Next: the preview")
    expect(mentor.get_by_text("The engine agrees, on this much")).to_be_visible()
    look(mentor, "12-written")
    press(mentor, "Publish")
    expect(mentor.get_by_role("heading", level=1)).to_have_text("A Scout in the crosshairs")
    mentor.goto(sets)
    mentor.get_by_role("link", name="Changing targets 3 questions").click()
    mentor.get_by_label("Text", exact=True).fill("crosshairs")
    press(mentor, "Filter")
    press(mentor, "Add all 1")
    expect(mentor.locator(".set-items > li").last).to_contain_text("A Scout in the crosshairs")


@pytest.mark.journey
def test_the_week(open_page):
    mentor = open_page("desktop", timezone_id="Europe/Paris")
    mentor.goto("/accounts/signup/?next=/groups/")
    sign_up(mentor, "mia")
    press(mentor, "Sign up")
    press(mentor, "Start a group")
    mentor.get_by_label("The group’s name").fill("Autumn class")
    press(mentor, "Start the group")
    code, link = (mentor.locator(f".join-{part}").inner_text() for part in ("code", "link"))
    look(mentor, "01-group")

    press(mentor, "Build a set")
    mentor.get_by_label("The set’s title").fill("Changing targets")
    press(mentor, "Choose its questions")
    mentor.get_by_label("Topic").select_option("Changing targets")
    press(mentor, "Add all 3")
    expect(mentor.get_by_role("heading", name="In the set: 3")).to_be_visible()
    press(mentor, "Move question 1 down")
    expect(mentor.locator(".set-items > li").first).to_contain_text(CHANGING[1].title)
    order = [CHANGING[1], CHANGING[0], CHANGING[2]]
    look(mentor, "02-set")

    press(mentor, "Assign")
    mentor.get_by_label("Exam:").check()
    expect(mentor.get_by_text("An unsupervised exam is open-book.")).to_be_visible()
    mentor.get_by_label("As soon as they hand it in").check()
    mentor.get_by_label("Time limit").fill("30")
    mentor.get_by_label("Due", exact=True).fill("2099-01-09T18:00")
    look(mentor, "03-assign")
    press(mentor, "Assign it")

    ann = open_page("phone", timezone_id="America/New_York")
    ann.goto(link)
    ned = open_page("phone", "dark", timezone_id="Asia/Tokyo")
    ned.goto("/groups/")
    ned.get_by_label("The code from your mentor").fill(code.lower())
    press(ned, "Find the group")
    look(ned, "04-join")
    people = [(ann, "ann", "Zoë", "12:00", ()), (ned, "ned", "=1+1", "02:00", (0, 2))]
    for phone, username, name, due, misses in people:
        phone.get_by_label("Your name").fill(name)
        sign_up(phone, username)
        press(phone, "Join the group")
        expect(phone.get_by_text("Write down your recovery code")).to_be_visible()
        expect(phone.locator("time")).to_contain_text(due)
        look(phone, f"05-{username}-joined")
        press(phone, "Start Changing targets")
        look(phone, f"06-{username}-cover")
        press(phone, "Start the exam")
        for place, question in enumerate(order):
            expect(phone.get_by_role("heading", level=1)).to_have_text(f"Question {place + 1} of 3")
            expect(phone.get_by_role("timer")).to_contain_text("left")
            choose(phone, question, right=place not in misses)
            look(phone, f"07-{username}-question")
            press(phone, "Next" if place < 2 else "Finish")
        press(phone, "Hand it in")
        expect(phone.locator(".score")).to_contain_text(f"{3 - len(misses)} of 3 right")
        look(phone, f"08-{username}-result")

    ned.get_by_role("link", name=order[0].title).click()
    ned.get_by_text("Dispute this ruling").click()
    ned.get_by_label("What do you think is wrong").fill("Doesn’t 115.7 allow it?")
    press(ned, "Send it to my mentors")
    look(ned, "09-dispute")

    mentor.reload()
    expect(mentor.locator(".grid .is-right")).to_have_count(4)
    expect(mentor.locator(".bars").first).to_contain_text("by 1 person")
    look(mentor, "10-grid")
    with mentor.expect_download() as download:
        press(mentor, "Export CSV")
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        rows = [row[:3] for row in csv.reader(file)][1:]
    assert sorted(rows) == [["'=1+1", "Not passed", "1"], ["Zoë", "Passed", "3"]]
    results = mentor.url
    press(mentor, "=1+1, question 1: wrong, disputed")
    look(mentor, "11-cell")
    mentor.get_by_label("Your reply").fill("Look at the last check.")
    press(mentor, "Send the reply")
    ned.reload()
    expect(ned.get_by_text("Look at the last check.")).to_be_visible()

    write_a_question(mentor)
    mentor.goto(results)
    press(mentor, "Assign each their misses")
    expect(mentor.get_by_text("1 candidate has their own misses")).to_be_visible()
    ned.goto("/")
    look(ned, "13-home")
    press(ned, "Start Misses: Changing targets")
    for question, onward in ((order[0], "Next question"), (order[2], "See your result")):
        expect(ned.get_by_role("heading", level=1)).to_have_text(question.title)
        choose(ned, question)
        press(ned, "Give your ruling")
        expect(ned.locator("#result")).to_contain_text("Right")
        look(ned, "14-practice")
        ned.get_by_role("link", name=onward).press("Enter")
    expect(ned.locator(".score")).to_contain_text("2 of 2 right")
