"""Mock and assigned exams on a phone, with a second device, a reload and a poor connection."""

import re

import pytest
from playwright.sync_api import expect

from quiz.mentoring.models import Paper
from tests.browser.test_mentoring import page_of
from tests.sitting import Assigned, Mock

pytestmark = pytest.mark.journey
RIGHT = ["#1", "#3"]


@pytest.fixture
def kind():
    return Mock


either_kind = pytest.mark.parametrize("kind", [Mock, Assigned])


@pytest.fixture
def sat(kind, transactional_db, tmp_path):
    return kind(tmp_path)


@pytest.fixture
def device(sat, open_page, live_server):
    def device(page=1, **options):
        tab = page_of(sat.ann, open_page, live_server, **options)
        tab.on("dialog", lambda dialog: dialog.accept())
        tab.clock.install()
        tab.goto(sat.address_of(page))
        return tab

    return device


def tick(page, values=RIGHT):
    for value in values:
        page.locator(f'label:has([name="answer"][value="{value}"])').click()


def expect_saved(page, values=RIGHT):
    expect(page.locator("#saved")).to_have_text("Saved")
    expect(page.locator('[name="answer"]:checked')).to_have_count(len(values))


def lose_answers(page):
    page.route("**/", lambda to: to.abort() if to.request.method == "POST" else to.continue_())


@either_kind
def test_an_idle_page_leaves_a_saved_answer_alone_at_time_up(sat, device):
    idle, phone = device(), device()
    sent = []
    idle.on("request", lambda request: sent.append(request.method))
    tick(phone)
    expect_saved(phone)
    sat.let_pass(minutes=30)
    idle.clock.fast_forward("30:00")
    expect(idle.get_by_role("main")).to_contain_text(re.compile(r"yet: 1 of 2|1 of 2 right"))
    assert set(sent) == {"GET"}
    assert sat.saved() == {1: RIGHT}


def test_an_idle_page_catches_up_with_another_device(sat, device):
    idle = device()
    sat.save(1, RIGHT)
    idle.clock.fast_forward("00:21")
    expect_saved(idle)


def test_a_tick_and_a_guess_survive_a_reload(sat, device):
    page = device()
    tick(page)
    page.get_by_label("I’m guessing").check()
    page.reload()
    expect_saved(page)
    expect(page.get_by_label("I’m guessing")).to_be_checked()
    expect(page.get_by_role("button", name="Question 1, guessed")).to_be_visible()
    assert sat.saved() == {1: RIGHT}


@either_kind
def test_an_answer_given_offline_is_saved_when_the_connection_returns(sat, device):
    page = device()
    page.context.set_offline(True)
    tick(page)
    page.get_by_role("button", name="Next").click()
    expect(page.locator("#saved")).to_contain_text("Not saved yet")
    page.context.set_offline(False)
    expect(page.get_by_role("heading", level=1)).to_have_text("Question 2 of 2")
    assert sat.saved() == {1: RIGHT}


def test_an_answer_that_never_arrived_outlives_its_page(sat, device):
    page = device()
    lose_answers(page)
    tick(page)
    page.reload()
    expect(page.locator("#saved")).to_contain_text("Not saved yet")
    expect(page.locator('[name="answer"]:checked')).to_have_count(2)
    page.goto(sat.address_of("submit"))
    expect(page.get_by_role("main")).to_contain_text("2 questions have no answer")
    page.unroute_all()
    expect(page.get_by_role("main")).to_contain_text("1 question has no answer")
    assert sat.saved() == {1: RIGHT}


def test_but_it_gives_way_to_a_later_one(sat, device):
    page = device()
    lose_answers(page)
    tick(page, ["#2"])
    expect(page.locator("#saved")).to_contain_text("Not saved yet")
    sat.save(1, RIGHT)
    page.unroute_all()
    expect_saved(page)
    assert sat.saved() == {1: RIGHT}


def test_a_typed_value_is_sent_as_a_tick_is(sat, device):
    def with_a_box(route):
        page = route.fetch().text().replace('data-fields="', 'data-fields="power ')
        route.fulfill(
            body=page.replace("</h1>", '</h1><input name="power">'), content_type="text/html"
        )

    page = device()
    page.route("**/1/", with_a_box, times=1)
    page.reload()
    lose_answers(page)
    with page.expect_request(lambda request: request.method == "POST") as sent:
        page.locator("[name=power]").fill("3/4")
    assert sent.value.post_data_json["power"] == "3/4"
    page.route("**/1/", lambda to: with_a_box(to) if to.request.method == "GET" else to.abort())
    page.reload()
    expect(page.locator("[name=power]")).to_have_value("3/4")


@pytest.mark.parametrize("kind", [Assigned])
def test_the_clock_stays_in_view_and_follows_an_extension(sat, device):
    sat.let_pass(minutes=29)
    page = device(viewport={"width": 360, "height": 400})
    expect(page.locator("#exam-news")).to_contain_text("Two minutes")
    page.get_by_role("button", name="Question 2, not answered").scroll_into_view_if_needed()
    assert page.evaluate("scrollY") > 200
    expect(page.get_by_role("timer")).to_be_in_viewport(ratio=1)
    Paper.objects.update(extra_minutes=15)
    page.clock.fast_forward("01:00")
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"1[56]:\d\d left"))
    expect(page.locator("#exam-news")).to_contain_text("more time")
    tick(page)
    expect_saved(page)


@either_kind
def test_an_exam_needs_no_script(sat, device):
    page = device(java_script_enabled=False)
    tick(page)
    for button in ("Step back", "Next", "Finish", "Hand it in"):
        page.get_by_role("button", name=button, exact=True).click()
    expect(page.get_by_role("main")).to_contain_text(re.compile(r"yet: 1 of 2|1 of 2 right"))


def test_an_answer_given_while_logged_out_is_saved_on_logging_in_again(sat, device):
    page = device()
    session = [each for each in page.context.cookies() if each["name"] == "sessionid"]
    page.context.clear_cookies(name="sessionid")
    tick(page)
    expect(page.locator("#saved")).to_contain_text(re.compile("Not saved yet.*logged"))
    page.context.add_cookies(session)
    page.clock.fast_forward("00:21")
    expect_saved(page)
    assert sat.saved() == {1: RIGHT}
