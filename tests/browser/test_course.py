"""A four-week course on two phones: the mentor's, and a candidate's in their first week."""

from datetime import timedelta

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.db.models import F
from django.utils import timezone
from playwright.sync_api import expect

from quiz.bank.content import Form
from quiz.bank.loading import load_built_in
from quiz.bank.models import Question
from quiz.mentoring.answering import sitting_of
from quiz.mentoring.models import Answer, Assignment, Task
from quiz.review.models import MockExam
from tests.answers import fields_for, sitting_on
from tests.browser.test_mentoring import look, press, sign_up

PHONE = {"width": 390, "height": 844}
# A link in a sentence is as tall as its line. A tick's target is its label, and ::after may
# widen a button's.
SMALL_TARGETS = """() => [...document.querySelectorAll(
    "main :is(a, button, summary, select, textarea, input)")]
  .map(each => each.matches("[type=radio], [type=checkbox]") && each.closest("label") || each)
  .filter(each => each.checkVisibility() && getComputedStyle(each).display !== "inline")
  .filter(each => !each.matches(".visually-hidden"))
  .filter(each => ["width", "height"].some(side => 43.5 > Math.max(
    each.getBoundingClientRect()[side], parseFloat(getComputedStyle(each, "::after")[side]) || 0)))
  .map(each => each.outerHTML.slice(0, 90))"""


@pytest.fixture(autouse=True)
def bank(transactional_db):
    load_built_in()


@pytest.fixture
def phone(open_page):
    def phone():
        page = open_page("phone", viewport=PHONE)
        page.add_init_script(Axe().axe_script)
        return page

    return phone


def inspect(page, name):
    expect(page.locator(".htmx-request, .htmx-settling")).to_have_count(0)
    page.wait_for_load_state()
    look(page, name)
    found = page.evaluate("async () => (await axe.run({resultTypes: ['violations']})).violations")
    assert [each["id"] for each in found if each["impact"] in ("serious", "critical")] == [], name
    small = page.evaluate(SMALL_TARGETS)
    assert not small, "\n".join([name, *small])


def enter(page, sitting, right=True):
    form, fields = sitting.content.form, fields_for(sitting, right)
    for place, field in enumerate(fields):
        if form is Form.ORDER:
            page.locator("select[name=answer]").nth(place).select_option(field)
        elif form.is_typed:
            page.locator("input[name=answer]").nth(place).fill(field)
        else:
            page.locator(f'label:has([name="answer"][value="{field}"])').click()


def give(page, sitting, right=True):
    enter(page, sitting, right)
    press(page, "Give your ruling")
    expect(page.locator("#result")).to_contain_text("Right" if right else "Not quite")


def shown(page):
    return sitting_on(page.url, page.locator("[name=ticket]").input_value())


def go_on(page, name="Next question"):
    """By keyboard, since the button ignores a tap that follows the answer at once."""
    with page.expect_navigation():
        page.get_by_role("link", name=name).press("Enter")


def days_pass(days):
    span = timedelta(days=days)
    Assignment.objects.update(opens_at=F("opens_at") - span, due_at=F("due_at") - span)
    Answer.objects.update(answered_at=F("answered_at") - span)


def in_view(page, selector):
    """Whether it begins above the bar of buttons."""
    top = page.locator(selector).first.bounding_box()["y"]
    return 0 <= top < page.locator(".call-actions").bounding_box()["y"] - 20


def lay_out_a_course(mentor):
    mentor.goto("/accounts/signup/?next=/groups/")
    sign_up(mentor, "mia")
    press(mentor, "Sign up")
    press(mentor, "Start a group")
    mentor.get_by_label("The group’s name").fill("Spring class")
    press(mentor, "Start the group")
    link = mentor.locator(".join-link").inner_text()
    press(mentor, "Lay out a course")
    mentor.locator("[name=start]").fill(str(timezone.localdate()))
    inspect(mentor, "course-01-lay-out")
    mentor.get_by_role("main").get_by_role("button").click()
    expect(mentor.locator(".entries > li")).to_have_count(8)
    inspect(mentor, "course-02-group")
    return link


def add_a_policy_question(mentor):
    group = mentor.url
    press(mentor, "Assign a set")
    mentor.get_by_label("The set’s title").fill("Policy")
    press(mentor, "Choose its questions")
    mentor.goto("/writing/")
    press(mentor, "Key one yourself")
    inspect(mentor, "course-03-own-key")
    press(mentor, "Next: the wording")
    mentor.get_by_label("Title").fill("At the shop")
    mentor.get_by_label("The question").fill("Which document covers Regular REL?")
    for place, words in enumerate(("The JAR", "The IPG")):
        mentor.get_by_label("Its words").nth(place).fill(words)
    mentor.get_by_label("Option 1 is right").check()
    mentor.get_by_label("To remember").fill("Regular events have a document of their own.")
    mentor.get_by_label("Rules").fill("jar")
    mentor.get_by_label("Topic").fill("Policy")
    inspect(mentor, "course-04-wording")
    press(mentor, "Next: the preview")
    expect(mentor.get_by_role("heading", name="Not checked by the engine")).to_be_visible()
    inspect(mentor, "course-05-preview")
    press(mentor, "Publish")
    mentor.get_by_label("Add it to a set").select_option(label="Policy (Spring class)")
    press(mentor, "Add")
    press(mentor, "Policy")
    press(mentor, "Assign")
    mentor.locator("[name=note]").fill("Read the JAR first.")
    inspect(mentor, "course-06-assign")
    press(mentor, "Assign it")
    mentor.goto(group)


def do_homework(page, title, misses):
    page.goto("/")
    press(page, f"Start {title}")
    expect(page.get_by_role("heading", name="Read first")).to_be_visible()
    inspect(page, f"course-08-cover-{title[:4]}")
    press(page, "Start")
    tasks = Task.objects.filter(paper__assignment__title=title).order_by("item__number")
    for number, task in enumerate(tasks, 1):
        if number > 1:
            go_on(page)
        give(page, sitting_of(task), number > misses)
    inspect(page, f"course-09-result-{title[:4]}")
    go_on(page, "See your result")


@pytest.mark.journey
def test_a_mentors_course(phone):
    mentor, ann = phone(), phone()
    link = lay_out_a_course(mentor)
    add_a_policy_question(mentor)

    ann.goto(link)
    ann.get_by_label("Your name").fill("Ann")
    sign_up(ann, "ann")
    ann.get_by_role("main").get_by_role("button").first.click()
    ann.goto("/")
    expect(ann.get_by_role("main")).to_contain_text("Week 1: Targeting")
    expect(ann.get_by_role("main")).not_to_contain_text("Week 2")
    inspect(ann, "course-07-home")
    do_homework(ann, "Week 1: Targeting", misses=2)
    expect(ann.locator(".score")).to_have_text("10 of 12 right at the first try")
    do_homework(ann, "Policy", misses=1)

    days_pass(8)
    ann.goto("/")
    expect(ann.locator(".waiting")).to_contain_text("3 missed")
    ann.goto("/progress/")
    expect(ann.get_by_role("main")).to_contain_text("10 of 13 assigned answers right")
    inspect(ann, "course-10-progress")
    press(ann, "At the shop")
    inspect(ann, "course-11-again")
    give(ann, shown(ann))

    mentor.reload()
    expect(mentor.get_by_role("main")).to_contain_text("Ann: 1 overdue")
    expect(mentor.get_by_role("main")).to_contain_text("Most often believed")
    inspect(mentor, "course-12-behind")

    days_pass(18)
    ann.goto("/")
    press(ann, "Start Level One exam")
    press(ann, "Start the exam")
    tasks = Task.objects.filter(paper__assignment__title="Level One exam")
    for number in range(1, 21):
        expect(ann.get_by_role("heading", level=1)).to_have_text(f"Question {number} of 20")
        if number <= 14:
            enter(ann, sitting_of(tasks.get(item__number=number)))
        press(ann, "Next" if number < 20 else "Finish")
    press(ann, "Hand it in")
    expect(ann.get_by_role("main")).to_contain_text("Your answers are in")
    days_pass(3)
    ann.reload()
    expect(ann.locator(".score")).to_contain_text("14 of 20 right, 70% Passed")
    mentor.reload()
    mentor.get_by_role("link", name="Level One exam").click()
    expect(mentor.get_by_role("row", name="Ann")).to_contain_text("70%")
    look(mentor, "course-13-grid")


@pytest.mark.journey
def test_a_candidates_first_week(phone):
    page = phone()
    main = page.get_by_role("main")
    page.goto("/")
    inspect(page, "week-01-home")
    press(page, "Skip the basics")
    inspect(page, "week-02-placement")
    press(page, "Start the exam")
    for question in MockExam.objects.get().questions.all():
        expect(main).to_contain_text(f"Question {question.number} of 14")
        enter(page, question.sitting, right=question.number > 1)
        press(page, "Next" if question.number < 14 else "Finish")
    press(page, "Hand it in")
    expect(main).to_contain_text("Placement: 13 of 14")
    expect(page.get_by_role("row", name="Layers")).to_contain_text("of 2")
    inspect(page, "week-03-placed")

    page.goto("/study/")
    page.get_by_label("Your exam’s date").fill(str(timezone.localdate() + timedelta(days=28)))
    press(page, "Save the date")
    expect(main).to_contain_text("You are on course")
    inspect(page, "week-04-study")
    press(page, "Study now")
    give(page, shown(page), right=False)
    go_on(page)
    give(page, shown(page))
    press(page, "Report a problem with this question")
    page.get_by_role("textbox").fill("Is this so under 608.2b?")
    inspect(page, "week-05-report")
    main.get_by_role("button").click()
    inspect(page, "week-06-reported")

    page.goto("/search/?q=trample+deathtouch")
    expect(main).to_contain_text("702.2c")
    inspect(page, "week-07-search")
    page.goto("/cards/Blood Moon/")
    inspect(page, "week-08-card")
    page.goto("/progress/")
    expect(main.get_by_role("heading", level=2).first).to_have_text("To work on")
    inspect(page, "week-09-progress")
    page.goto("/")
    inspect(page, "week-10-home")


def test_each_form_and_its_result_fit_a_phone(phone):
    page = phone()
    for form in Form:
        page.goto(Question.objects.for_study().filter(version__form=form)[0].get_absolute_url())
        assert in_view(page, "#prompt")
        assert in_view(page, ".board" if form is Form.PICK else "#offers"), form
        inspect(page, f"form-{form}")
        if form is not Form.PICK:
            press(page, "See the board ↓")
            expect(page.locator(".board .frame").first).to_be_in_viewport()
        give(page, shown(page), right=False)
        inspect(page, f"form-{form}-result")
        assert in_view(page, "#result")
        assert in_view(page, ".lesson-first > :last-child"), form
