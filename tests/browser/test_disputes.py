import pytest
from playwright.sync_api import expect

from tests.browser.test_mentoring import look, page_of, press
from tests.groups import RIGHT, WRONG, Person, assign, new_set, work
from tests.questions import PICK, VERDICT, load_track


@pytest.fixture
def pages(open_page, live_server, tmp_path):
    """Ann has failed an exam and disputed its first question, which her mentor has open."""
    load_track(tmp_path, one=VERDICT, two=PICK)
    group = (mia := Person("mia")).founds()
    exam = assign(new_set(group, "one", "two"), mode="exam")
    for name in ("ned", "ann"):
        person = Person(name).joins(group)
        person.start(exam), person.answer(exam, 1, WRONG[1]), person.answer(exam, 2, RIGHT[2])
        person.hand_in(exam)
    mentor, ann = (page_of(each, open_page, live_server) for each in (mia, person))
    ann.goto(work(exam, 1))
    ann.get_by_text("Dispute this ruling").click()
    ann.get_by_label("What do you think is wrong").fill("Weren’t the Bears still there?")
    press(ann, "Send it to my mentors")
    expect(ann.get_by_text("No reply yet")).to_be_visible()
    ann.goto(group.get_absolute_url())
    mentor.goto(group.get_absolute_url())
    press(mentor, "1 dispute waits for a reply")
    mentor.get_by_role("link", name="Weren’t the Bears").click()
    return mentor, ann


def read_the_reply(ann, score):
    ann.reload()
    ann.get_by_role("listitem").filter(has_text="Mentor replied").get_by_role("link").click()
    expect(ann.locator(".score")).to_contain_text(score)
    look(ann, f"dispute-cover-{score[0]}")
    ann.get_by_role("listitem").filter(has_text="Mentor replied").get_by_role("link").click()


def test_dispute_reply_drop_and_read(pages):
    mentor, ann = pages
    mentor.get_by_label("Your reply").fill("It was unclear, so I am dropping it.")
    press(mentor, "Send the reply")
    expect(mentor.get_by_text("Ann can now read your reply")).to_be_visible()
    press(mentor, "Question 1")
    expect(mentor.get_by_text("Ann: not passed (50%) → passed (100%)")).to_be_visible()
    look(mentor, "dispute-dropping")
    press(mentor, "Drop it")
    expect(mentor.get_by_text("Question 1 no longer counts")).to_be_visible()
    read_the_reply(ann, "1 of 1 right")
    expect(ann.get_by_text("It was unclear, so I am dropping it.")).to_be_visible()
    expect(ann.get_by_text("Your mentor has dropped this question")).to_be_visible()
    look(ann, "dispute-dropped")


def test_upholding_needs_no_reply(pages):
    mentor, ann = pages
    look(mentor, "dispute-deciding")
    press(mentor, "Uphold it for all")
    expect(mentor.get_by_text("2 marks changed. Ann: passed. Ned: passed.")).to_be_visible()
    read_the_reply(ann, "2 of 2 right")
    expect(ann.get_by_text("this answer counts as right")).to_be_visible()
    look(ann, "dispute-upheld")
