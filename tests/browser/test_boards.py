import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.urls("tests.boards.pages")


def frame(page, number):
    return page.locator(f"#board-o{number} > .frame")


def caption(page):
    return page.locator("#board-caption")


@pytest.mark.parametrize("scripts", [True, False])
def test_picks_survive_stepping(open_page, size, scripts):
    page = open_page(size, java_script_enabled=scripts)
    page.goto("/picking/")
    frame(page, 1).click()
    page.get_by_role("checkbox", name="Ann").check()
    page.get_by_role("button", name="Go to the start").click()
    expect(caption(page)).to_contain_text("The board at the start.")
    expect(page.locator("#board-o1")).to_contain_text("Your pick")
    page.get_by_role("button", name="Step forward").click()
    expect(caption(page)).to_contain_text("Ann casts Murder.")
    assert "csrf" not in page.url
    page.get_by_role("button", name="Go to the end").click()
    page.get_by_role("checkbox", name="Ann").uncheck()
    frame(page, 2).click()
    page.get_by_role("button", name="Answer").click()
    expect(page.locator("body")).to_have_text("Picked: #1 #2")


def test_enter_on_a_checkbox_answers_and_does_not_step(open_page):
    page = open_page()
    page.goto("/picking/")
    box = page.get_by_role("checkbox", name="Craw Wurm")
    box.press("Space")
    box.press("Enter")
    expect(page.locator("body")).to_have_text("Picked: #2")


def test_reading_a_card_does_not_pick_it(page):
    page.goto("/picking/")
    page.get_by_role("button", name="Read Veil of Summer").click()
    expect(page.locator("#board-o4-text")).to_be_in_viewport(ratio=1)
    page.locator("#board-o4-text").get_by_role("button", name="Close").click()
    expect(page.locator("#board-o4-text")).to_be_hidden()
    expect(page.locator(":checked")).to_have_count(0)


def test_a_step_keeps_the_focus_and_what_was_unfolded(open_page):
    page = open_page()
    page.goto("/picking/")
    page.get_by_text("The record’s lines").click()
    page.get_by_role("button", name="Step back").press("Enter")
    expect(page.locator(".board-raw mark")).to_contain_text("resolve")
    expect(caption(page)).to_contain_text("Veil of Summer resolves.")
    expect(page.locator(".board-raw mark")).to_be_visible()
    expect(page.get_by_role("button", name="Step back")).to_be_focused()


def test_a_dropped_connection_keeps_the_board_and_says_so(open_page):
    page = open_page()
    page.goto("/picking/")
    frame(page, 1).click()
    page.context.set_offline(True)
    page.get_by_role("button", name="Step back").click()
    expect(page.get_by_role("alert")).to_contain_text("Check your connection")
    expect(page.locator(":checked")).to_have_count(1)


def test_the_keyboard_reads_a_card_by_reaching_it(open_page):
    page = open_page()
    page.goto("/picking/")
    page.get_by_role("checkbox", name="Grizzly Bears").press("Tab")
    expect(page.locator("#board-o1-text")).to_be_visible()
    page.keyboard.press("Tab")
    expect(page.locator("#board-o1-text")).to_be_hidden()


@pytest.mark.parametrize("scripts", [True, False])
def test_the_primer_fits_the_screen_and_steps(open_page, size, scripts):
    page = open_page(size, java_script_enabled=scripts)
    page.goto("/primer/")
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
    scene = page.locator("#veil-creature")
    expect(scene.locator(".verdict")).to_contain_text("It doesn't resolve.")
    scene.get_by_role("link", name="Go to the start").click()
    expect(scene.locator(".stack")).to_have_count(0)
    scene.get_by_role("button", name="Murder").click()
    expect(scene.locator(":popover-open")).to_contain_text("Our summary, not Oracle text.")
