"""How a receipt works. tests/access/test_once.py puts every form through it."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from http.cookies import SimpleCookie

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from quiz.accounts.models import User
from quiz.authoring.models import Draft
from quiz.common.models import Receipt
from tests.authors import Fields
from tests.sites import PASSWORD, Browser

pytestmark = pytest.mark.django_db

ANN = {"username": "ann", "password1": PASSWORD, "password2": PASSWORD}


@pytest.fixture
def client():
    return Client(enforce_csrf_checks=True)


def token(client, path):
    return {"csrfmiddlewaretoken": Fields(client.get(path)).values["csrfmiddlewaretoken"]}


def test_a_receipt_gives_nothing_away(client):
    reply = client.post("/accounts/signup/", token(client, "/accounts/signup/") | ANN)
    stored = str(Receipt.objects.values_list().get())
    assert not any(reply.cookies[name].value in stored for name in ("sessionid", "messages"))


@pytest.mark.parametrize("cookies", [{}, {"csrftoken": "x" * 32}])
def test_another_browser_is_not_given_the_reply(client, cookies):
    form = token(client, "/accounts/signup/") | ANN
    client.post("/accounts/signup/", form)
    client.cookies = SimpleCookie(cookies)
    reply = client.post("/accounts/signup/", form)
    assert reply.status_code == 403 and "sessionid" not in reply.cookies


def test_the_same_form_on_a_page_drawn_again_is_done_again(client):
    for _ in range(2):
        client.post("/writing/new/", token(client, "/writing/"))
    assert Draft.objects.count() == 2


def test_going_back_to_an_earlier_choice_is_not_taken_for_a_repeat(client):
    client.force_login(User.objects.create_user("ann"))
    form = token(client, "/accounts/time-zone/")
    for zone in ("Asia/Tokyo", "Europe/Oslo", "Asia/Tokyo"):
        client.post("/accounts/time-zone/", form | {"time_zone": zone})
        assert User.objects.get().time_zone == zone


def test_a_receipt_whose_worker_died_runs_out(client):
    form = token(client, "/writing/")
    client.post("/writing/new/", form)
    Draft.objects.all().delete()
    Receipt.objects.update(reply="", until=timezone.now() + timedelta(seconds=0.1))
    client.post("/writing/new/", form)
    assert Draft.objects.count() == Receipt.objects.count() == 1


def test_a_refused_form_leaves_no_receipt_and_a_page_takes_none(client):
    with CaptureQueriesContext(connection) as queries:
        form = token(client, "/accounts/signup/")
    assert "receipt" not in str(queries.captured_queries)
    assert client.post("/accounts/signup/", form).status_code == 200
    assert not Receipt.objects.exists()


def test_a_server_signs_up_once_for_requests_that_race_or_hang_up(new_site):
    with new_site().serving() as server, ThreadPoolExecutor(4) as pool:
        form = server.client.hidden_fields("/accounts/signup/") | ANN

        def tap(patience):
            with Browser(server.url) as browser:
                browser.cookies.update(dict(server.client.cookies))
                reply = browser.post("/accounts/signup/", data=form, timeout=patience)
                return re.findall("<code>(.*?)</code>", browser.get(reply.headers["Location"]).text)

        # Hashing the password takes longer than this one waits.
        assert "Timeout" in repr(pool.submit(tap, 0.08).exception())
        first, *others = pool.map(tap, [60] * 4)
        assert re.fullmatch(r"(\w{4}-?){4}", first[0]) and others == [first] * 3
