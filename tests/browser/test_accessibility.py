"""axe-core on every kind of page, and a question as a keyboard and a screen reader meet it."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.test import Client
from django.urls import reverse
from playwright.sync_api import expect

from benchmarks.audit import PLANTED
from quiz.bank.content import Form
from quiz.bank.models import Question
from quiz.games.models import Upload
from quiz.review import mocks
from quiz.review.shapes import LEVEL_TWO, shapes
from quiz.study.learners import Learner
from tests.access.stating import CANDIDATE, GUEST, MENTOR, OUTSIDER
from tests.access.test_every_url import RULES
from tests.access.world import make_world
from tests.answers import fields_for, sitting_on
from tests.groups import assign, new_set, work
from tests.questions import load_targeting

_VIOLATIONS = "async options => (await axe.run(options)).violations"
_COLOR_RULES = {"runOnly": ["color-contrast", "link-in-text-block"]}


class Inspector:
    """Each page is looked at whole on a phone in the light, and for color on a dark desktop."""

    def __init__(self, page, url, world):
        self.page, self.url, self.world = page, url, world
        self.faults = []
        page.add_init_script(Axe().axe_script)  # Axe.run would send it afresh for each look

    def open(self, path, who=CANDIDATE):
        self.page.context.clear_cookies()
        cookies = self.world.cookies.get(who, {}).items()
        self.page.context.add_cookies(
            [{"name": n, "value": v, "url": self.url} for n, v in cookies]
        )
        self.page.goto(path)
        self.inspect()

    def press(self, name, role="button"):
        self.page.get_by_role(role, name=name).first.press("Enter")

    def inspect(self, once=None):
        """`once` is a selector for something that an action is bringing to the page."""
        if once:
            self.page.locator(once).first.wait_for()
            expect(self.page.locator(".htmx-request, .htmx-settling")).to_have_count(0)
        self.page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        for scheme, width, options in (("dark", 1280, _COLOR_RULES), ("light", 360, {})):
            self.page.emulate_media(color_scheme=scheme)
            self.page.set_viewport_size({"width": width, "height": 800})
            found = self.page.evaluate(_VIOLATIONS, options | {"resultTypes": ["violations"]})
            self.faults += (
                f"{self.page.url} ({scheme}) {fault['id']}: {node['html'][:160]}"
                for fault in found
                for node in fault["nodes"][:3]
                if fault["impact"] in ("serious", "critical")
            )
        if self.page.evaluate("document.documentElement.scrollWidth") > 360:
            self.faults.append(f"{self.page.url} is wider than a phone")


@pytest.fixture
def inspector(open_page, live_server):
    return Inspector(open_page(), live_server.url, make_world())


def test_a_planted_fault_is_found_in_each_scheme(inspector):
    inspector.open("/study/")
    inspector.page.evaluate("document.querySelector('.lede').style.color = 'var(--line)'")
    inspector.inspect()
    assert [re.search(r"\((\w+)\) color-contrast", each)[1] for each in inspector.faults] == [
        "dark",
        "light",
    ]


@pytest.mark.sweep
def test_every_address_that_gives_a_page(inspector):
    """From the table of access rules, so that a new page is inspected without being listed."""
    world, pages = inspector.world, 0
    for name, rule in RULES.items():
        if who := next(
            (each for each in (GUEST, CANDIDATE, MENTOR, OUTSIDER) if each in rule.get), ""
        ):
            client, path = Client(), reverse(name, args=rule.args(world))
            client.cookies.load(world.cookies.get(who, {}))
            response = client.get(path)
            if response.status_code == 200 and response["Content-Type"].startswith("text/html"):
                inspector.open(path, who)
                pages += 1
    assert pages > 55
    assert not inspector.faults, "\n".join(inspector.faults)


@pytest.mark.journey
def test_the_pages_that_only_use_fills(inspector):
    page, world = inspector.page, inspector.world
    exam = mocks.deal(Learner(world.candidate.pk), shapes()[LEVEL_TWO], 60)
    for question in exam.questions.all()[:23]:
        question.answer = question.sitting.values(fields_for(question.sitting, question.number % 3))
        question.save()
    forms = {each.key.version.form: each.get_absolute_url() for each in exam.questions.all()}
    for path in (*forms.values(), exam.address_of("submit")):
        inspector.open(path)
    exam.hand_in()
    for path in (exam.get_absolute_url(), "/", "/progress/", "/groups/", "/no-such-page/"):
        inspector.open(path)
    for path in forms.values():
        inspector.open(path)
    page.locator(".verdict .rule-link").first.press("Enter")
    inspector.inspect(".rule-popover-body h2")
    page.keyboard.press("Escape")
    page.locator("button.frame").first.click()
    inspector.inspect(".card-sheet:popover-open")
    page.locator("button[name=request]").first.press("Enter")
    inspector.inspect(".dock-verdict")
    page.get_by_label("Add a card").fill("grizz")
    inspector.inspect(".found-card")

    upload = Upload.objects.create(user=world.candidate, name="Faults", text=PLANTED)
    inspector.open(reverse("games:match", args=[upload.token]))
    inspector.open(reverse("games:game", args=[upload.token, 1]))

    questions = new_set(world.group, world.question.slug)
    sat = assign(questions, [world.member], mode="exam", minutes=30)
    inspector.open(work(sat))
    inspector.press("Start")
    inspector.inspect("[name=answer]")

    inspector.open("/accounts/login/", GUEST)
    page.get_by_label("Username").fill("ann")
    page.get_by_label("Password").fill("not it")
    inspector.press("Log in")
    inspector.inspect(".notice.error")
    assert not inspector.faults, "\n".join(inspector.faults)


class Listener:
    """Moves by Tab, and hears what Chromium tells a screen reader of the control in focus."""

    def __init__(self, page):
        self.page, self.devtools = page, page.context.new_cdp_session(page)

    def hear(self):
        focus = self.devtools.send("Runtime.evaluate", {"expression": "document.activeElement"})
        asked = {"objectId": focus["result"]["objectId"], "fetchRelatives": False}
        (node,) = self.devtools.send("Accessibility.getPartialAXTree", asked)["nodes"]
        return [node.get(part, {}).get("value", "") for part in ("role", "name", "description")]

    def tab_to(self, name):
        """Gives each control on the way, with the keyboard on it."""
        for _ in range(80):
            self.page.keyboard.press("Tab")
            if (heard := self.hear())[1] == name:
                return
            yield heard
        pytest.fail(f"Tab never reached {name}")


@pytest.mark.parametrize("form", [Form.PICK, Form.VERDICT, Form.SELECT])
def test_a_question_is_answered_by_keyboard_and_by_ear(open_page, form):
    load_targeting()
    page = open_page()
    page.goto(Question.objects.for_study().filter(version__form=form)[0].get_absolute_url())
    sitting = sitting_on(page.url, page.locator("[name=ticket]").input_value())
    offers, right = {each.field: each.text for each in sitting.offers}, fields_for(sitting)
    listener, said = Listener(page), []
    for role, name, description in listener.tab_to("Give your ruling"):
        assert name, f"a {role} has no name"
        said.append(f"{name} {description}")
        if role == "radio":
            page.keyboard.press("Space")
            for _ in range(int(right[0]) - 1):
                page.keyboard.press("ArrowDown")
            assert listener.hear()[1] == offers[right[0]]
        elif role == "checkbox":
            field = page.evaluate("document.activeElement.value")
            assert offers[field].lower() in name.lower()
            if field in right:
                page.keyboard.press("Space")
    for card in sitting.key.marking.cards:
        rules_text = re.split(r"[{(\n]", card.faces[0].text)[0].strip()
        assert any(card.name in each and rules_text in each for each in said), card.name
    page.keyboard.press("Enter")
    expect(page.locator("#result")).to_be_focused()
    assert listener.hear()[:2] == ["heading", "Right"]
    expect(page).to_have_title(re.compile("^Right: "))
    list(listener.tab_to("Next question"))
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Give your ruling")).to_be_visible()
