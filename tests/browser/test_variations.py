import re

from playwright.sync_api import expect

from quiz.variations.concepts import CONCEPTS
from quiz.variations.generating import generate
from quiz.variations.shelves import pool
from tests.questions import load_targeting


def answer(page, slug):
    seed = int(re.search(r"/(\d+)/$", page.url)[1])
    found = generate(CONCEPTS[slug], seed, pool())
    expect(page.get_by_role("heading", level=1)).to_have_text(found.content.title)
    for option in found.content.options:
        if option.right and option.target:
            page.locator(f'label:has([name="answer"][value="{option.target}"])').click()
        elif option.right:
            page.get_by_text(option.text, exact=True).click()
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    page.get_by_role("button", name="Give your ruling").click()
    expect(page.locator("#result")).to_contain_text("Right")
    return found.marking.right


def test_a_variation_and_then_its_near_twin(page):
    load_targeting()
    for slug in ("giant-growth-among-friends", "murder-and-momentary-blink"):
        page.goto("/variations/")
        page.get_by_role("link", name=CONCEPTS[slug].name).click()
        page.wait_for_url(re.compile(r"/\d+/$"))
        first = answer(page, slug)
        page.get_by_role("link", name="its near twin").press("Enter")
        page.wait_for_url(re.compile(r"/variations/.*/\d+/$"))
        assert answer(page, slug) != first
