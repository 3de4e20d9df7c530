import re
from io import StringIO

import pytest
from django.contrib.auth import get_user
from django.core.management import CommandError, call_command
from django.test import Client
from pytest_django.asserts import assertContains

from quiz.accounts.models import RecoveryCode, User
from tests.sites import PASSWORD

pytestmark = pytest.mark.django_db
NEW = {"new_password1": "a fresh opening hand", "new_password2": "a fresh opening hand"}


def shown_code(response):
    return re.search(r"<code>([A-Z0-9-]{19})</code>", response.text)[1]


@pytest.fixture
def code(client):
    form = {"username": "ann", "password1": PASSWORD, "password2": PASSWORD}
    return shown_code(client.post("/accounts/signup/", form, follow=True))


def recover(code, username="ann", **changes):
    form = {"username": username, "code": code} | NEW | changes
    return Client().post("/accounts/recover/", form, follow=True)


def link_for(username):
    out = StringIO()
    call_command("recover", username, stdout=out, stderr=StringIO())
    return out.getvalue().strip()


def test_the_code_is_shown_once_and_not_stored(client, code):
    assert code not in client.get("/accounts/").text
    assert code.replace("-", "") not in RecoveryCode.objects.get().digest.upper()


def test_the_code_sets_a_password_and_logs_other_devices_out(client, code):
    response = recover(f" {code.lower().replace('-', ' ')} ", username="Ann")
    assert get_user(response.client).check_password(NEW["new_password1"])
    assert not get_user(client).is_authenticated


def test_a_used_code_is_replaced(code):
    fresh = shown_code(recover(code))
    assertContains(recover(code), "isn’t the recovery code")
    assert get_user(recover(fresh).client).is_authenticated


def test_a_weak_password_does_not_use_the_code_up(code):
    assertContains(recover(code, new_password1="password", new_password2="password"), "too common")
    assert get_user(recover(code).client).is_authenticated


def test_a_code_opens_only_its_own_account(code):
    User.objects.create_user("ned", password=PASSWORD)
    assertContains(recover(code, username="ned"), "isn’t the recovery code")


def test_replacing_the_code_takes_the_password(client, code):
    assertContains(client.post("/accounts/recovery-code/", {"password": "no"}), "isn’t your")
    response = client.post("/accounts/recovery-code/", {"password": PASSWORD}, follow=True)
    assert shown_code(response) != code
    assertContains(recover(code), "isn’t the recovery code")


def test_the_operators_link_works_once(code):
    link, browser = link_for("ANN"), Client()
    response = browser.post(browser.get(link).url, NEW, follow=True)
    assert get_user(browser).check_password(NEW["new_password1"])
    assert shown_code(response) != code
    assertContains(Client().get(link, follow=True), "no longer works")


def test_a_link_for_nobody():
    with pytest.raises(CommandError, match='No active account is named "nobody"'):
        link_for("nobody")
