import re

import pytest
from playwright.sync_api import expect

from benchmarks.audit import PLANTED
from rules.sources import CardList, starter_pool
from tests.questions import load_targeting


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def settle(page):
    expect(page.locator(".htmx-request, .htmx-settling")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def tap(page, target):
    target.tap()
    settle(page)


def find(page, typed):
    page.get_by_role("searchbox").fill(typed)
    expect(page.locator(".found-card[open] summary")).to_contain_text(typed, ignore_case=True)
    settle(page)
    return page.locator(".found-card[open]")


def add(page, typed, player, how):
    tap(page, button(find(page, typed).get_by_role("group", name=player), how))


@pytest.mark.parametrize("size", ["phone"])
def test_fatal_push_into_veil_of_summer_by_tapping(page, open_page):
    page.goto("/lab/")
    verdict = page.locator(".dock-verdict")
    add(page, "grizz", "Nico", "Battlefield")
    add(page, "fatal", "Anya", "Cast")
    expect(page.locator(".marked-legal")).to_be_in_viewport(ratio=1)
    tap(page, button(page, "Target Grizzly Bears"))
    expect(verdict).to_contain_text("Grizzly Bears dies")
    add(page, "veil of", "Nico", "Cast")
    tap(page, button(page, "Resolve Veil of Summer"))
    expect(verdict).to_contain_text("Does Fatal Push resolve? It doesn't resolve")
    expect(verdict).to_be_in_viewport()

    page.reload()
    verdict.tap()
    expect(page.locator(".verdict")).to_contain_text("702.11d")
    page.get_by_label("The question").select_option(label="Is Fatal Push targeted?")
    expect(page.locator(".verdict")).to_contain_text("It is targeted")

    page.get_by_text("Share, name or delete").tap()
    button(page, "Make a link to share").tap()
    friend = open_page("phone")
    friend.goto(page.get_by_label("Its link").input_value())
    expect(friend.locator(".table")).to_contain_text("Veil of Summer")
    button(page, "Make it a question").tap()
    expect(page).to_have_url(re.compile("/writing/drafts/"))


# A name is typed and one of its buttons tapped, or else a button is tapped.
FLOOR_CALLS = {
    "Tarmogoyf survives as a 3/4 with 3 damage": [
        ("tarmog", "Nico", "Battlefield"),
        ("forest", "Nico", "Graveyard"),
        ("thoughtseize", "Nico", "Graveyard"),
        ("lightning bolt", "Anya", "Cast"),
        "Target Tarmogoyf",
    ],
    "Lightning Helix doesn't resolve": [
        ("grizz", "Nico", "Battlefield"),
        ("lightning hel", "Anya", "Cast"),
        "Target Grizzly Bears",
        ("unsummon", "Nico", "Cast"),
        "Target Grizzly Bears",
    ],
    "Enchantment Land — Saga Mountain": [
        ("urza's saga", "Anya", "Battlefield"),
        ("blood moon", "Nico", "Battlefield"),
    ],
    "1 to Craw Wurm, 5 to Nico": [
        ("colossal dread", "Anya", "Attack"),
        ("basilisk col", "Anya", "Battlefield"),
        "Attach to Colossal Dreadmaw",
        ("craw wurm", "Nico", "Block"),
        "Play it out",
    ],
}


@pytest.mark.parametrize("size", ["phone"])
def test_floor_calls_take_at_most_ten_actions(page, oracle, monkeypatch):
    others = ("Lightning Helix", "Urza's Saga", "Basilisk Collar")
    cards = CardList(filter(None, map(oracle.get, (*starter_pool().names(), *others))))
    monkeypatch.setattr("quiz.lab.views.card_source", lambda: cards)
    for answer, actions in FLOOR_CALLS.items():
        page.goto("/lab/")
        assert sum(1 if isinstance(each, str) else 2 for each in actions) <= 10
        for each in actions:
            tap(page, button(page, each)) if isinstance(each, str) else add(page, *each)
        expect(page.locator(".dock").get_by_text(answer)).to_be_in_viewport()


@pytest.mark.parametrize("size", ["phone"])
def test_what_if_from_an_answered_question(page):
    load_targeting()
    page.goto("/questions/thoughtseize-and-veil-of-summer/")
    page.locator("label.offer").first.tap()
    button(page, "Give your ruling").tap()
    page.get_by_text("What if…?").tap()
    page.locator("button.frame", has_text="Thoughtseize").tap()
    tap(page, button(page, "Swap it…"))
    tap(page, button(find(page, "shock"), "Swap it in"))
    expect(page.locator(".side .verdict-words")).to_have_text(
        ["It doesn't resolve: none of it happens.", "It resolves."]
    )
    expect(page.locator(".side .is-different").first).to_contain_text("hexproof from black")


@pytest.mark.parametrize("size", ["desktop"])
def test_the_lab_works_by_keyboard(page):
    page.goto("/lab/")
    page.get_by_label("Add a card").focus()
    page.keyboard.type("grizz")
    button(page, "Battlefield").first.press("Enter")
    settle(page)
    page.locator("button.frame").focus()
    button(page, "Move or change…").press("Enter")
    button(page, "+1/+1").press("Enter")
    expect(page.locator(".card-size")).to_have_text("3/3")
    expect(button(page, "+1/+1")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator("dialog.sheet")).to_have_count(0)


def test_the_lab_works_without_javascript(open_page):
    page = open_page("phone", java_script_enabled=False)
    page.goto("/lab/")
    page.get_by_label("Add a card").fill("shock")
    button(page, "Search").tap()
    button(page, "Cast").first.tap()
    button(page, "Target Nico").tap()
    expect(page.locator(".dock-verdict")).to_contain_text("Nico goes from 20 to 18 life")


def test_an_uploaded_game_becomes_a_question(page):
    page.goto("/games/")
    file = {"name": "round-1.mtgr", "mimeType": "text/plain", "buffer": PLANTED.encode()}
    page.get_by_label("A .mtgr file").set_input_files(file)
    button(page, "Upload and audit").click()
    settle(page)
    page.get_by_role("link", name="Step through game 1").click()
    page.wait_for_url(re.compile("/1/$"))
    caption = page.locator("#caption")
    for key, told in [
        ("Shift+ArrowRight", "Turn 2"),
        ("n", "Shock targets Gladecover Scout"),
        ("ArrowRight", "Shock resolves"),
        ("n", "Fatal Push targets Grizzly Bears"),
        ("n", "Fatal Push resolves"),
    ]:
        page.keyboard.press(key)
        expect(caption).to_contain_text(told)
        settle(page)
    slider = page.get_by_role("slider")
    here = slider.input_value()
    slider.fill(slider.get_attribute("max"))
    expect(caption).to_contain_text("Anya concedes")
    slider.fill(here)
    expect(page.locator(".verdict")).to_contain_text("It resolved, and shouldn't have")

    button(page, "Make it a question").click()
    expect(page).to_have_url(re.compile("/writing/drafts/"))
    expect(page.locator(".table")).to_contain_text("Veil of Summer")
    button(page, "Next: the wording").click()
    page.get_by_label("Title").fill("From round 1")
    button(page, "Next: the preview").click()
    expect(page.get_by_role("heading", name="The engine agrees")).to_be_visible()
