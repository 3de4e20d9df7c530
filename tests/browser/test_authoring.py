import pytest
from playwright.sync_api import expect

from quiz.bank.models import Question
from tests.authors import IN_RESPONSE
from tests.sites import PASSWORD


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    expect(page.locator(".htmx-request, .htmx-settling")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def heading(page, name):
    return page.get_by_role("heading", name=name)


@pytest.mark.parametrize("size", ["phone"])
def test_a_position_from_the_lab_is_published_without_a_line_of_text(page):
    page.goto("/lab/")
    for card, player, place in (
        ("Grizzly Bears", "Nico", "Battlefield"),
        ("Murder", "Anya", "Cast"),
    ):
        page.get_by_label("Add a card").fill(card)
        found = page.locator(".found-card[open]", has_text=card)
        found.get_by_role("group", name=player).get_by_role("button", name=place).click()
        expect(page.locator(".htmx-request, .htmx-settling")).to_have_count(0)
    press(page, "Target Grizzly Bears")
    press(page, "Make it a question")
    expect(page.get_by_label("A .mtgr excerpt")).to_be_hidden()
    page.get_by_label("What to ask").select_option(label="What can Murder target?")
    expect(page.get_by_label("How candidates answer")).to_have_value("pick")
    press(page, "Next: the wording")
    page.get_by_label("Title").fill("A first Murder")
    page.get_by_label("Title").press("Enter")
    expect(heading(page, "The engine agrees")).to_be_visible()
    page.get_by_role("link", name="Sign up to publish").click()
    page.get_by_label("Username").fill("morgan")
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    field.press("Enter")
    press(page, "Publish")
    expect(page.get_by_role("heading", level=1)).to_have_text("A first Murder")
    assert Question.objects.get().key.marking.right == ("#1",)


@pytest.mark.parametrize("size", ["desktop"])
def test_typing_an_excerpt_and_disagreeing_with_the_engine(page):
    page.goto("/writing/")
    press(page, "Paste an excerpt")
    source = page.get_by_label("A .mtgr excerpt")
    source.fill(IN_RESPONSE.replace("cast from", "csat from"))
    page.get_by_role("link", name="Line 4").click()
    page.keyboard.type('#2 "Murder" cast from hand')
    expect(page.locator("#live .verdict")).to_contain_text("It doesn't resolve")
    expect(source).to_be_focused()
    page.get_by_label("Step back").click()
    expect(page.locator(".stepper-count")).to_contain_text("Earlier")
    press(page, "Next: the wording")

    with page.expect_response(lambda response: response.status == 204):
        page.get_by_label("Title").fill("Saved as it is typed")
    page.reload()
    expect(page.get_by_label("Title")).to_have_value("Saved as it is typed")
    page.get_by_label("Option 2 is right").check()
    press(page, "Remove option 3")
    press(page, "Next: the preview")
    expect(heading(page, "You and the engine differ")).to_be_visible()
    expect(page.locator(".proof .check.is-fail").first).to_contain_text("Grizzly Bears has left")
    page.get_by_role("link", name="After a right answer").click()
    expect(page.locator(".keyed")).to_contain_text("The author overrode the engine")
