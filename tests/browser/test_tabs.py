"""Double taps, other tabs and the Back button."""

import re
import time

import pytest
from playwright.sync_api import expect

from quiz.accounts.models import RecoveryCode, User
from quiz.accounts.recovery import _digest
from quiz.authoring.models import Draft
from quiz.bank.models import Question
from quiz.common import once
from quiz.games.models import Upload
from quiz.mentoring.models import Answer, Assignment
from tests.authors import IN_RESPONSE
from tests.groups import Person, assign, new_set, work
from tests.questions import load_targeting
from tests.sites import PASSWORD, eventually

VERDICT = "unsummon-in-response"
either_way = pytest.mark.parametrize("script", [True, False], ids=["script", "no script"])


@pytest.fixture
def slowly(monkeypatch):
    """Forms take long enough for a second tap. Gives what each that arrived was taken for."""
    wait, taken = once._Sending.wait_for_turn, []

    def wait_for_turn(sending, earlier):
        wait(sending, earlier)
        taken.append("first" if sending.is_first else "repeat")
        time.sleep(0.6 * sending.is_first)

    monkeypatch.setattr(once._Sending, "wait_for_turn", wait_for_turn)
    return taken


@pytest.fixture
def mia(transactional_db):
    load_targeting()
    mia = Person("mia")
    mia.user.set_password(PASSWORD)
    mia.user.save()
    mia.set = new_set(mia.founds(), VERDICT, "two-removal-spells")
    return mia


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def tap_twice(page, name):
    target = page.get_by_role("main").get_by_role("button", name=name, exact=True)
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    with page.expect_event("load"):
        page.mouse.click(box["x"] + 9, box["y"] + 9)
        time.sleep(0.15)
        page.mouse.click(box["x"] + 9, box["y"] + 9)


def fill_passwords(page):
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)


def log_in(page, name="mia"):
    page.goto("/accounts/login/?next=/accounts/")
    page.get_by_label("Username").fill(name)
    fill_passwords(page)
    button(page, "Log in").click()
    expect(page).to_have_url("/accounts/")
    return page


def log_out_elsewhere(page):
    other = page.context.new_page()
    other.goto("/accounts/")
    button(other, "Log out").click()
    expect(other).to_have_url("/")
    return other


def shown_code(page):
    return _digest(page.locator(".notice code").inner_text())


@either_way
def test_signing_up_with_a_double_tap(open_page, slowly, script):
    page = open_page("phone", java_script_enabled=script)
    page.goto("/games/")
    page.locator("[type=file]").set_input_files(
        {"name": "one.mtgr", "mimeType": "text/plain", "buffer": IN_RESPONSE.encode()}
    )
    tap_twice(page, "Upload and audit")
    page.goto("/accounts/signup/")
    page.get_by_label("Username").fill("ann")
    fill_passwords(page)
    tap_twice(page, "Sign up")
    expect(page.get_by_role("banner")).to_contain_text("ann")
    assert shown_code(page) == RecoveryCode.objects.get().digest
    assert Upload.objects.get().user == User.objects.get()
    assert slowly == (["first"] if script else ["first", "repeat"]) * 2


def test_recovering_and_assigning_with_double_taps(open_page, mia, slowly):
    RecoveryCode.objects.create(user=mia.user, digest=_digest("ABCD"))
    page = open_page("phone", java_script_enabled=False)
    page.goto("/accounts/recover/")
    page.get_by_label("Username").fill("mia")
    page.get_by_label("Recovery code").fill("abcd")
    for field in page.locator("[type=password]").all():
        field.fill("another one")
    tap_twice(page, "Set my password")
    assert shown_code(page) == RecoveryCode.objects.get().digest
    page.goto(f"{mia.set.get_absolute_url()}assign/")
    tap_twice(page, "Assign it")
    expect(page).to_have_url(Assignment.objects.get().get_absolute_url())
    assert slowly == ["first", "repeat"] * 2


def test_a_form_shows_that_it_is_working(open_page):
    page = open_page("phone")
    page.goto("/writing/")
    page.route("**/writing/new/", lambda route: route.fulfill(status=204))  # the page stays
    page.get_by_role("button", name="Paste an excerpt").click()
    expect(page.locator("[aria-busy].is-working")).to_have_text("Paste an excerpt")


def test_an_answer_outlasts_a_log_out_and_is_never_anothers(open_page, mia):
    ann = Person("ann").joins(mia.member.group).user
    ann.set_password(PASSWORD)
    ann.save()
    page = log_in(open_page("phone"), "ann")
    page.goto(work(assign(mia.set), 1))
    page.locator("[name=answer]").first.check()
    other, notice = log_out_elsewhere(page), page.locator("#refusal")
    page.get_by_label("Step back").click()
    expect(notice).to_contain_text("You have been logged out")
    expect(notice.get_by_role("link")).to_have_attribute("href", "/accounts/login/")
    expect(page.locator(".board")).to_be_visible()
    log_in(other)
    button(page, "Give your ruling").click()
    expect(notice).to_contain_text("You are now logged in as mia")
    log_in(other, "ann")
    button(page, "Send it again").click()
    expect(page.locator("#result")).to_be_visible()
    expect(notice).to_be_hidden()
    assert Answer.objects.get().task.paper.member.user == ann


def test_the_builder_and_plain_forms_work_after_a_new_log_in(open_page, mia):
    page = log_in(open_page("phone"))
    page.goto(mia.set.get_absolute_url())
    plain = page.context.new_page()
    plain.goto(f"{mia.set.get_absolute_url()}assign/")
    other = log_out_elsewhere(page)
    down = page.get_by_role("button", name=re.compile("down", re.I)).first
    down.click()
    expect(page.locator("#refusal")).to_contain_text("You have been logged out")
    log_in(other)
    with page.expect_response(lambda response: response.ok):
        down.click()
    assert mia.set.items.last().question == Question.objects.get(slug=VERDICT)
    button(plain, "Assign it").click()
    expect(plain).to_have_url(Assignment.objects.get().get_absolute_url())


def test_rule_links_work_after_back(open_page):
    def go_and_come_back(link):
        link.click()
        with page.expect_event("load"):
            page.go_back()
        page.locator("a.rule-link:visible").first.click()
        expect(page.get_by_role("dialog", name=re.compile("Rule"))).to_be_visible()

    page = open_page("phone")
    page.goto("/games/")
    button(page, "Audit a made-up match").click()
    page.goto(f"{page.url}1/")
    page.get_by_label("Next targeting moment").click()
    go_and_come_back(page.locator("#caption a").first)
    page.goto("/lab/")
    page.get_by_text("Edit or paste").click()
    page.get_by_label("The excerpt").fill(IN_RESPONSE)
    button(page, "Use this text").click()
    go_and_come_back(page.locator(".dock-verdict"))


def at_the_wording(page):
    page.goto("/writing/")
    button(page, "Paste an excerpt").click()
    button(page, "Next: the wording").click()
    return page.get_by_label("Title"), page.locator("#saving")


def test_the_editor_says_when_it_cant_save_and_saves_when_it_can(open_page, mia):
    page = log_in(open_page("phone"))
    title, status = at_the_wording(page)
    page.context.set_offline(True)
    title.fill("Offline")
    expect(status).to_contain_text("Not saved yet")
    page.context.set_offline(False)
    expect(status).to_have_text("Saved")
    assert str(Draft.objects.get()) == "Offline"
    other = log_out_elsewhere(page)
    title.fill("Logged out")
    expect(status).to_contain_text("Not saved. You have been logged out")
    expect(page.locator("#refusal a")).to_be_visible()
    log_in(other)
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(status).to_have_text("Saved")
    assert str(Draft.objects.get()) == "Logged out"


def test_the_editor_saves_on_leaving_at_once(open_page, mia):
    page = open_page("phone")
    title, _ = at_the_wording(page)
    title.fill("Reloaded")
    page.reload()
    expect(title).to_have_value("Reloaded")
    page.wait_for_load_state()
    title.fill("Left")
    page.get_by_role("link", name="Your questions").click()
    eventually(lambda: Draft.objects.get(data__title="Left"), Draft.DoesNotExist)
