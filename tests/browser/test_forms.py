"""Each form of answer on a phone, with and without JavaScript."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_mentoring import page_of
from tests.forms import BELIEF, PLAYED, QUESTIONS, load_forms
from tests.sitting import Assigned, Mock

either_way = pytest.mark.parametrize("scripts", [True, False])


def enter(page, typed):
    page.get_by_role("textbox").fill(typed)
    page.keyboard.press("Enter")


def arrange(page, *names):
    for place, name in enumerate(names, 1):
        page.get_by_role("combobox").nth(place - 1).select_option(label=name)


@either_way
def test_each_form_in_study(open_page, tmp_path, scripts):
    load_forms(tmp_path, **QUESTIONS, played=PLAYED)
    page = open_page("phone", java_script_enabled=scripts)
    page.goto("/questions/size/")
    enter(page, "11")
    expect(page.locator("#answer-error")).to_contain_text("can’t be read")
    expect(page.get_by_role("textbox")).to_have_value("11")
    enter(page, "1 / 1")
    expect(page.locator(".choice-belief")).to_contain_text(BELIEF)

    page.goto("/questions/number/")
    enter(page, "2")
    expect(page.locator("#result")).to_contain_text("Right")

    page.goto("/questions/order/")
    arrange(page, "Humility", "Glorious Anthem")
    page.get_by_role("button", name="Give your ruling").click()
    expect(page.locator("#result")).to_contain_text("Right")

    page.goto("/questions/played/")
    page.get_by_label("Grizzly Bears", exact=True).fill("4")
    page.keyboard.press("Enter")
    expect(page.locator(".choice-belief")).to_contain_text(BELIEF)
    expect(page.locator(".finding-verdict")).to_contain_text("Grizzly Bears dies")
    page.get_by_role("link", name="Go to the end").click()
    expect(page.locator(".stepper-caption")).to_contain_text("Later")

    page.goto("/questions/each/")
    for id_ in ("#1", "#4"):
        page.locator(f'label:has([name="answer"][value="{id_}"])').click()
    page.get_by_role("button", name="Give your ruling").click()
    expect(page.locator("#result")).to_contain_text("Right")
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


@pytest.mark.parametrize(("kind", "scripts"), [(Mock, True), (Assigned, False)])
def test_an_exam_keeps_what_it_cannot_read_on_the_page(
    open_page, live_server, tmp_path, kind, scripts
):
    sat = kind(tmp_path, one=QUESTIONS["size"], two=QUESTIONS["order"])
    page = page_of(sat.ann, open_page, live_server, java_script_enabled=scripts)
    page.goto(sat.address_of(1))
    page.get_by_role("textbox").fill("2/")
    page.get_by_role("button", name="Next", exact=True).click()
    expect(page.get_by_role("alert")).to_contain_text("can’t be read")
    expect(page.get_by_role("textbox")).to_have_value("2/")
    enter(page, "2 / 2")
    expect(page.get_by_role("heading", level=1)).to_have_text("Question 2 of 2")
    arrange(page, "Humility", "Glorious Anthem")
    page.get_by_role("button", name="Previous").click()
    expect(page.get_by_role("textbox")).to_have_value("2/2")
    assert sat.saved() == {1: ["2/2"], 2: ["#3, #2"]}
