from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from itertools import count

import pytest
from django.contrib.auth.models import AnonymousUser
from django.db import connection
from django.test import Client
from django.utils import timezone
from pytest_django.asserts import assertContains

from quiz.accounts.models import User
from quiz.common import throttles
from quiz.common.models import Tally
from quiz.common.tallies import Allowance, unsaved
from quiz.common.throttles import Limit, Throttled, address_of
from quiz.mentoring import joining

pytestmark = pytest.mark.django_db
PASSWORD = "stack them high"
KNOCKS = Limit("knocks", each=2, address=5, minutes=10)


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Stopped, so that no period ends in mid-test."""
    now = [datetime(2100, 1, 1, 12, 1, tzinfo=UTC)]
    monkeypatch.setattr(timezone, "now", lambda: now[0])
    return now


@pytest.fixture
def knock(rf):
    def knock(browser, user=None, address="192.0.2.1"):
        request = rf.post("/", REMOTE_ADDR=address)
        request.user, request.COOKIES["browser"] = user or AnonymousUser(), browser
        try:
            KNOCKS.spend(request)
        except Throttled:
            return False
        return True

    return knock


def log_in(client, username="ann", password="wrong", address="192.0.2.1"):
    form = {"username": username, "password": password}
    return client.post("/accounts/login/", form, REMOTE_ADDR=address)


def test_one_impatient_guest_leaves_the_rest_of_the_address_its_share(knock):
    assert [knock("first") for _ in range(9)] == [True] * 2 + [False] * 7
    assert [knock(f"other {number}") for number in range(4)] == [True] * 3 + [False]


def test_a_full_address_holds_up_neither_accounts_nor_other_addresses(knock):
    assert [knock("") for _ in range(6)] == [True] * 5 + [False]
    assert knock("", address="192.0.2.2")
    ann = User.objects.create_user("ann")
    assert [knock("", ann) for _ in range(3)] == [True, True, False]


def test_refusals_store_nothing_more(knock):
    for number in range(30):
        knock(f"new cookie {number}")
    assert Tally.objects.count() == 1 + KNOCKS.address


def test_an_allowance_comes_back(knock, clock):
    assert [knock("first") for _ in range(3)] == [True, True, False]
    clock[0] += timedelta(minutes=9)
    assert knock("first")


@pytest.mark.django_db(transaction=True)
def test_requests_that_race_cannot_overdraw():
    def take(_):
        try:
            return Allowance.of("knocks", "ann", 7, minutes=1).take()
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(take, range(24))) == 7


def test_guessing_a_password_is_stopped_even_when_it_is_then_right(client):
    User.objects.create_user("ann", password=PASSWORD)
    assert {log_in(client).status_code for _ in range(10)} == {200}
    refusal = log_in(client, password=PASSWORD)
    assertContains(refusal, "too many wrong passwords. Try again in 14 minutes.", status_code=429)
    assert refusal["Retry-After"] == "840"
    assert log_in(client, password=PASSWORD, address="192.0.2.2").status_code == 302


def test_guessing_from_many_addresses_is_stopped_but_the_owner_gets_in(client):
    User.objects.create_user("ann", password=PASSWORD)
    log_in(client, password=PASSWORD)
    client.post("/accounts/logout/")
    codes = [log_in(Client(), address=f"192.0.2.{number}").status_code for number in range(101)]
    assert codes == [200] * 100 + [429]
    assert log_in(client, password=PASSWORD).status_code == 302


def test_a_browser_known_to_one_account_gets_no_more_guesses_at_another(client):
    User.objects.create_user("nick", password=PASSWORD)
    for _ in range(10):
        log_in(Client())
    log_in(client, "nick", PASSWORD)
    assert log_in(client).status_code == 429


def test_a_class_signs_up_mistypes_and_logs_in_from_one_address():
    for number in range(40):
        name = f"candidate{number}"
        form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
        assert Client().post("/accounts/signup/", form).status_code == 302
        typed = ("oops", "oops", PASSWORD)
        codes = [log_in(Client(), name, each, "127.0.0.1").status_code for each in typed]
        assert codes == [200, 200, 302]


def test_sign_ups_are_limited(monkeypatch):
    monkeypatch.setattr("quiz.accounts.views.SIGN_UPS", KNOCKS)
    for number in range(6):
        form = {"username": f"bot{number}", "password1": PASSWORD, "password2": PASSWORD}
        page = Client().post("/accounts/signup/", form)
    assert (page.status_code, User.objects.count()) == (429, 5)


def test_logging_in_and_out_gives_a_browser_no_more_new_accounts(client, monkeypatch):
    def sign_up(name):
        client.get("/accounts/signup/")
        form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
        status = client.post("/accounts/signup/", form).status_code
        client.post("/accounts/logout/")
        return status

    monkeypatch.setattr("quiz.accounts.views.SIGN_UPS", KNOCKS)
    assert [sign_up(name) for name in ("one", "two", "three")] == [302, 302, 429]


@pytest.fixture
def right_link(monkeypatch):
    monkeypatch.setattr("quiz.mentoring.views.joining.GUESSES", KNOCKS)
    return (
        f"/groups/join/{joining.found(User.objects.create_user('mia'), 'Class', 'Mia').group.code}/"
    )


def test_a_wrong_link_counts_once_however_often_it_is_opened(client, right_link):
    for browser in [client] * 9 + [Client() for _ in range(9)]:
        assert browser.get("/groups/join/AAAA-AAAA/").status_code == 404
    assert [browser.get(right_link).status_code for browser in (client, Client())] == [200, 200]


def test_a_browser_that_guesses_at_links_locks_out_only_itself(client, right_link):
    guesses = [client.get(f"/groups/join/AAAA{number}/").status_code for number in range(9)]
    assert guesses == [404] * 2 + [429] * 7
    assert [browser.get(right_link).status_code for browser in (client, Client())] == [429, 200]


def test_dropping_cookies_gives_a_guesser_only_the_address_s_share(client, right_link):
    guesses = [Client().get(f"/groups/join/AAAA{number}/").status_code for number in range(6)]
    assert guesses == [404] * 5 + [429]
    assert Client().get(right_link).status_code == 429
    client.force_login(User.objects.create_user("ann"))
    assert client.get(right_link).status_code == 200


def test_what_a_reader_uses_counts_once_before_and_after_it_is_saved(rf, clock):
    request = rf.get("/")
    request.user = User.objects.create_user("ann")
    KNOCKS.note(request)
    assert not Tally.objects.exists()
    unsaved.save()
    KNOCKS.note(request)
    with pytest.raises(Throttled):
        KNOCKS.note(request)
    clock[0] += timedelta(minutes=10)
    KNOCKS.note(request)
    assert len(unsaved.amounts) == 1


def test_the_api_is_charged_by_the_time_that_it_takes(client, monkeypatch):
    seconds = count(step=100)
    monkeypatch.setattr(throttles.time, "thread_time", lambda: next(seconds))
    replies = [client.post("/api/v1/rulings", "{}", "application/json") for _ in range(4)]
    assert [reply.status_code for reply in replies] == [400, 400, 400, 429]
    assert "Try again in 9 minutes" in replies[-1].json()["error"]


@pytest.mark.parametrize(
    ("public", "forwarded", "address"),
    [
        ("", "192.0.2.9", "127.0.0.1"),
        ("https://judges.example", "192.0.2.1, 192.0.2.9", "192.0.2.9"),
        ("https://judges.example", "2001:db8::1:2", "2001:db8::/64"),
        ("https://judges.example", "::ffff:192.0.2.9", "192.0.2.9"),
        ("https://judges.example", "rubbish", "unknown"),
    ],
)
def test_only_our_own_proxy_says_who_is_asking(rf, settings, public, forwarded, address):
    settings.PUBLIC_URL = public
    assert address_of(rf.get("/", headers={"X-Forwarded-For": forwarded})) == address
