import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

pytestmark = pytest.mark.urls("tests.boards.pages")
NARROW = {"width": 360, "height": 740}


def tapped(page):
    page.goto("/layered/")
    page.locator("#board-o1 > .frame").click()
    return page.locator(":popover-open")


def test_a_tap_shows_the_layers_without_scripts(open_page):
    page = open_page("phone", java_script_enabled=False, viewport=NARROW)
    row = tapped(page).get_by_role("row").filter(has_text="It sets power")
    expect(row.get_by_role("cell").last).to_have_text("1/1")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_table_fits_and_is_accessible(open_page, scheme):
    page = open_page("phone", scheme, viewport=NARROW)
    sheet = tapped(page)
    expect(page.locator(".verdict")).to_have_text("It is a white 1/1 Creature — Angel.")
    expect(page.locator("#ruling").get_by_role("table", name="Layer by layer")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == NARROW["width"]
    assert sheet.evaluate("sheet => sheet.scrollWidth <= sheet.clientWidth")
    found = Axe().run(page, context=".layers")
    assert not found.violations_count, found.generate_report()
