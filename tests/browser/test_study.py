import re

import pytest
from playwright.sync_api import expect

from quiz.bank.content import Form
from quiz.bank.files import BUILT_IN, read_track
from quiz.study.models import Attempt
from tests.questions import load_targeting

QUESTIONS = read_track(BUILT_IN / "targeting").questions
CHOSEN = (Form.PICK, Form.VERDICT, Form.SELECT)  # test_forms.py has those that are typed
ONE_OF_EACH = [next(slug for slug, q in QUESTIONS.items() if q.form is form) for form in CHOSEN]
PICK, VERDICT, _ = ONE_OF_EACH


@pytest.fixture(autouse=True)
def bank(transactional_db):
    load_targeting()


def control(page, option):
    """What a finger goes for: the card or player on the board, or the option's words."""
    if option.target:
        return page.locator(f'label:has([name="answer"][value="{option.target}"])')
    return page.locator("label.offer").filter(has_text=option.text.partition("{")[0])


def choose(page, slug, right=True):
    options = [option for option in QUESTIONS[slug].options if option.right is right]
    chosen = options if right else options[:1]
    for option in chosen:
        control(page, option).click()
    return chosen


def submit_button(page):
    return page.get_by_role("button", name="Give your ruling")


def result(page):
    return page.locator("#result")


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


@pytest.mark.journey
def test_all_25_answered_right(page):
    page.goto("/")
    page.get_by_role("link", name="Start").click()
    for slug, question in QUESTIONS.items():
        expect(page.get_by_role("heading", level=1)).to_have_text(question.title)
        assert fits(page), slug
        choose(page, slug)
        submit_button(page).click()
        expect(result(page)).to_contain_text("Right")
        expect(page.locator(".verdict .rule-link").first).to_be_visible()
        assert fits(page), slug
        page.locator("a[rel=next]").press("Enter")
    expect(page.get_by_role("main")).to_contain_text("You’re up to date")
    page.goto("/questions/")
    expect(page.get_by_role("main")).to_contain_text("25 of 25 right")
    assert Attempt.objects.filter(correct=True).count() == Attempt.objects.count() == 25


def test_a_wrong_answer_is_explained_and_can_be_tried_again(page):
    for slug in ONE_OF_EACH:
        page.goto(f"/questions/{slug}/")
        (option,) = choose(page, slug, right=False)
        submit_button(page).click()
        expect(result(page)).to_contain_text("Not quite")
        expect(result(page)).to_be_focused()
        expect(page.locator(".choice.is-chosen")).to_contain_text(option.why)
        expect(page.locator(".choice.is-chosen")).to_contain_text("A common misconception")
        page.reload()
        page.get_by_role("link", name="Try again").click()
        choose(page, slug)
        submit_button(page).click()
        expect(result(page)).to_contain_text("Right")
    page.goto("/questions/")
    expect(page.get_by_role("main")).to_contain_text("You got 0 of 3 at the first try")


@pytest.mark.parametrize("arrives", [False, True], ids=["request lost", "reply lost"])
@pytest.mark.parametrize("slug", [PICK, VERDICT])
def test_a_dropped_connection_keeps_the_selection_and_offers_a_retry(open_page, slug, arrives):
    def drop(route):
        if arrives:
            route.fetch(max_redirects=0)
        route.abort()

    page = open_page("phone")
    page.goto(f"/questions/{slug}/")
    chosen = choose(page, slug)
    page.route(f"**/questions/{slug}/", drop, times=1)
    submit_button(page).click()
    expect(page.get_by_role("alert")).to_contain_text("didn’t get through")
    expect(page.locator('[name="answer"]:checked')).to_have_count(len(chosen))
    assert Attempt.objects.count() == arrives
    page.get_by_role("button", name="Send it again").click()
    expect(result(page)).to_contain_text("Right")
    assert Attempt.objects.count() == 1


def test_a_double_tap_records_once(page):
    page.goto(f"/questions/{VERDICT}/")
    choose(page, VERDICT)
    submit_button(page).dblclick()
    expect(result(page)).to_contain_text("Right")
    assert Attempt.objects.count() == 1


def test_a_slow_double_tap_doesnt_skip_the_explanation(open_page):
    page = open_page("phone")
    page.goto(f"/questions/{PICK}/")
    choose(page, PICK)
    page.evaluate("scrollTo(0, 0)")
    # Look at what is under the finger the moment that the result arrives.
    tapped = submit_button(page).evaluate(
        """button => new Promise(resolve => {
            const {x, y} = button.getBoundingClientRect();
            document.addEventListener("htmx:afterSettle", () => {
                window.underFinger = () => document.elementFromPoint(x + 20, y + 20).rel;
                resolve(underFinger());
            });
            button.click();
        })"""
    )
    assert tapped != "next"
    page.wait_for_function("() => underFinger() === 'next'")


def test_one_form_arriving_several_times_at_once_records_once(open_page):
    page = open_page()
    page.goto(f"/questions/{VERDICT}/")
    choose(page, VERDICT)
    replies = page.locator("#answer-form").evaluate(
        """form => Promise.all([1, 2, 3, 4].map(async () => {
            const reply = await fetch(form.action, {method: "POST", body: new FormData(form)});
            return `${reply.status} ${new URL(reply.url).pathname}`;
        }))"""
    )
    assert set(replies) == {f"200 {Attempt.objects.get().get_absolute_url()}"}


def test_a_form_from_before_logging_in_asks_to_be_reloaded(open_page):
    page = open_page()
    page.goto(f"/questions/{VERDICT}/")
    choose(page, VERDICT)
    page.context.clear_cookies(name="csrftoken")  # logging in replaces it
    submit_button(page).click()
    page.get_by_role("link", name="Reload the question").click()
    choose(page, VERDICT)
    submit_button(page).click()
    expect(result(page)).to_contain_text("Right")


@pytest.mark.parametrize("script", [True, False], ids=["htmx", "no script"])
def test_picks_survive_stepping_through_the_game(open_page, script):
    page = open_page(java_script_enabled=script)
    page.goto(f"/questions/{PICK}/")
    choose(page, PICK)
    page.get_by_role("button", name="Step back").click()
    expect(page.locator(".stepper-count")).to_contain_text("Earlier")
    submit_button(page).click()
    expect(result(page)).to_contain_text("Right")
    page.get_by_role("link", name="Step back").click()
    expect(page.locator(".stepper-count")).to_contain_text("Earlier")
    expect(result(page)).to_contain_text("Right")


@pytest.mark.parametrize("script", [True, False], ids=["htmx", "no script"])
def test_ticked_options_survive_stepping_through_the_game(open_page, script):
    page = open_page(java_script_enabled=script)
    page.goto(f"/questions/{VERDICT}/")
    choose(page, VERDICT)
    for step, caption in [("Step back", "Earlier"), ("Go to the end", "Now")]:
        page.get_by_role("button", name=step).click()
        expect(page.locator(".stepper-count")).to_contain_text(caption)
    submit_button(page).click()
    expect(result(page)).to_contain_text("Right")


def test_a_question_can_be_answered_by_keyboard(open_page):
    page = open_page()
    page.goto(f"/questions/{VERDICT}/")
    for _ in range(60):
        page.keyboard.press("Tab")
        if page.locator('[name="answer"]:focus').count():
            break
    page.keyboard.press("Space")
    page.keyboard.press("Enter")
    expect(result(page)).to_be_focused()
    expect(page).to_have_url(re.compile("/attempts/"))


def test_a_guests_progress_survives_signing_up(page):
    page.goto(f"/questions/{VERDICT}/")
    choose(page, VERDICT)
    submit_button(page).click()
    expect(result(page)).to_contain_text("Right")
    page.goto("/questions/")
    page.get_by_role("main").get_by_role("link", name="Sign up").click()
    page.get_by_label("Username").fill("ann")
    for field in page.locator("[type=password]").all():
        field.fill("a-long-enough-secret")
    page.get_by_role("button", name="Sign up").click()
    expect(page.get_by_role("main")).to_contain_text("1 of 25 right")
    assert Attempt.objects.get().user.username == "ann"
