import pytest
from playwright.sync_api import expect

from rules.digests import digests


def open_rule(page, number):
    page.get_by_role("main").get_by_role("link", name=number, exact=True).click()
    return page.get_by_role("dialog")


def test_a_rule_opens_in_place_with_its_edition(page):
    page.goto("/rules/115.1d/")
    popover = open_rule(page, "603.3d")
    expect(popover).to_contain_text("A trigger’s targets")
    expect(popover).to_contain_text("2026-06-19")
    popover.get_by_role("link", name="601.2d").click()
    expect(popover).to_contain_text(digests()["601.2d"].text)
    popover.get_by_role("button", name="Close").click()
    expect(popover).to_be_hidden()
    assert page.url.endswith("/rules/115.1d/")


def test_a_rule_opens_and_closes_by_keyboard(open_page):
    page = open_page()
    page.goto("/rules/115.1d/")
    link = page.get_by_role("main").get_by_role("link", name="603.3d")
    link.press("Enter")
    expect(page.get_by_role("dialog", name="Rule 603.3d")).to_be_visible()
    page.keyboard.press("Escape")
    expect(link).to_be_focused()


def test_a_dropped_connection_keeps_the_page(open_page):
    page = open_page()
    page.goto("/rules/115.1d/")
    page.context.set_offline(True)
    expect(open_rule(page, "603.3d")).to_contain_text("Check your connection")


def test_without_javascript_a_rule_is_a_link(open_page):
    page = open_page(java_script_enabled=False)
    page.goto("/rules/115.1d/")
    open_rule(page, "603.3d")
    expect(page).to_have_url("/rules/603.3d/")


def test_signing_up_comes_back_to_the_page(page):
    page.goto("/rules/115.5/")
    page.get_by_role("banner").get_by_role("link", name="Sign up").click()
    page.get_by_label("Username").fill("ann")
    page.get_by_label("Password", exact=True).fill("stack them high")
    page.get_by_label("Password again").fill("stack them high")
    page.get_by_role("button", name="Sign up").click()
    expect(page).to_have_url("/rules/115.5/")
    expect(page.get_by_role("status")).to_contain_text(["your recovery code", "Welcome, ann"])
    page.get_by_role("button", name="Log out").click()
    expect(page.get_by_role("banner").get_by_role("link", name="Log in")).to_be_visible()


@pytest.mark.parametrize("path", ["/rules/", "/rules/702.16/", "/accounts/signup/"])
def test_a_page_fits_a_phone(open_page, path):
    page = open_page("phone")
    page.goto(path)
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_script_and_style_that_get_into_a_page_are_blocked_and_noticed(open_page, errors):
    page = open_page()
    page.goto("/rules/")
    planted = """<b id="planted" style="display: none" onclick="this.remove()">Planted</b>"""
    page.locator("h1").evaluate("(heading, html) => heading.innerHTML = html", planted)
    page.locator("#planted").click()
    expect(page.locator("#planted")).to_be_visible()
    assert len(errors) >= 2
    errors.clear()
