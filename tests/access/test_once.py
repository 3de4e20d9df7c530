"""Every form, sent twice as a double tap sends it, by one rule: it is done once."""

from collections import Counter
from http.cookies import SimpleCookie
from io import BytesIO

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client, RequestFactory
from django.urls import resolve, reverse

from quiz.accounts.models import RecoveryCode
from quiz.accounts.recovery import _digest
from quiz.authoring.archives import zipped
from quiz.authoring.exchanging import exported
from tests.access.rules_lab import RECORD
from tests.access.stating import CANDIDATE, GUEST, MENTOR
from tests.access.test_every_url import BOOKKEEPING, RULES, WRITE
from tests.sites import PASSWORD

pytestmark = pytest.mark.django_db

TOKEN = "t" * 32
FORMS = [name for name, rule in RULES.items() if rule.post and name != "rulings"]
# These take no receipt. A repeat stores the same answer in the same place, or stores nothing.
REPEATABLE = {
    "review:again",
    "boards:step",
    "mentoring:question",
    "review:mock-question",
    "study:question",
    "variations:question",
}


def file(content, name):
    made = BytesIO(content)
    made.name = name
    return made


def with_password(world):
    # The hash is left alone, since a change would end the world's sessions.
    return {"password": PASSWORD, "new_password1": "another one", "new_password2": "another one"}


def recovering(world):
    RecoveryCode.objects.create(user=world.candidate, digest=_digest("ABCD"))
    return with_password(world) | {"username": "ann", "code": "ABCD"}


def new_account(world):
    return {"username": "zoe", "name": "Zoe", "password1": PASSWORD, "password2": PASSWORD}


# Who sends what, where an access rule's data isn't enough to get anything done.
FILLED_IN = {
    "accounts:signup": (GUEST, new_account),
    "accounts:recover": (GUEST, recovering),
    "accounts:login": (GUEST, lambda w: {"username": "ann", "password": PASSWORD}),
    "accounts:password": (CANDIDATE, with_password),
    "accounts:recovery-code": (CANDIDATE, with_password),
    "accounts:delete": (CANDIDATE, with_password),
    "mentoring:join": (GUEST, new_account),
    "mentoring:assign": (MENTOR, RULES["mentoring:assign"].data),
    "mentoring:misses": (MENTOR, lambda w: {}),
    "games:uploads": (GUEST, lambda w: {"file": file(RECORD.encode(), "one.mtgr")}),
    "authoring:position": (MENTOR, lambda w: {"go": "lab"}),
    "authoring:upload": (GUEST, lambda w: {"file": file(RECORD.encode(), "one.mtgr")}),
    "authoring:import": (MENTOR, lambda w: {"files": file(zipped(exported(w.set), "a"), "a.zip")}),
}


def rows():
    ours = (model for model in apps.get_models() if model._meta.db_table not in BOOKKEEPING)
    return Counter({model: model._base_manager.count() for model in ours})


def send(cookies, path, data):
    """The response and the tables that it wrote to, for a browser with those cookies."""
    client, written = Client(enforce_csrf_checks=True), set()
    client.cookies = SimpleCookie(cookies)

    def note(execute, sql, *args):
        written.update(WRITE.findall(sql))
        return execute(sql, *args)

    for each in data.values():
        if isinstance(each, BytesIO):
            each.seek(0)
    with connection.execute_wrapper(note):
        return client.post(path, data), written


def cookies_of(response):
    return {name: each.value for name, each in response.cookies.items()}


@pytest.mark.parametrize("name", FORMS)
def test_a_form_sent_twice_is_done_once(world, name, monkeypatch):
    monkeypatch.setattr(type(world.candidate), "check_password", lambda _, raw: raw == PASSWORD)
    rule = RULES[name]
    who, fill = FILLED_IN.get(name, (min(rule.post), rule.data))
    path = reverse(name, args=rule.args(world))
    data = fill(world) | {"csrfmiddlewaretoken": TOKEN}
    cookies = world.cookies.get(who, {}) | {"csrftoken": TOKEN}
    spared = getattr(resolve(path).func, "is_repeatable", lambda request: False)
    assert spared(RequestFactory().post(path)) == (name in REPEATABLE)

    first, written = send(cookies, path, data)
    assert first.status_code != 403
    assert written - BOOKKEEPING or name not in FILLED_IN, "the form was refused"
    if name in REPEATABLE:
        before = rows()
        send(cookies, path, data)
        assert "site_receipt" not in written and rows() == before
    elif "Location" not in first:
        assert not written - BOOKKEEPING, "a form that makes something has to redirect"
    else:
        # The browser abandoned the first reply, or had it and was loading the next page.
        for held in (cookies, cookies | cookies_of(first)):
            again, written = send(held, path, data)
            assert (again["Location"], written) == (first["Location"], set())
            assert again.cookies.output() == first.cookies.output()
