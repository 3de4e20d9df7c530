import pytest
from django.contrib.auth import get_user
from django.contrib.auth.signals import user_logged_in
from pytest_django.asserts import assertContains

from quiz.accounts.forms import SignUpForm
from quiz.accounts.models import User

pytestmark = pytest.mark.django_db
PASSWORD = "stack them high"


def sign_up(client, username="ann", password=PASSWORD, **more):
    form = {"username": username, "password1": password, "password2": password}
    return client.post("/accounts/signup/", form | more)


def test_signing_up_needs_no_email_and_logs_in(client):
    assert sign_up(client, next="/rules/").url == "/rules/"
    assert (get_user(client).username, get_user(client).email) == ("ann", "")


def test_a_guests_session_is_there_when_they_log_in(client):
    session = client.session
    session["progress"] = 7
    session.save()
    seen = []

    def receiver(request, **kwargs):
        seen.append(request.session["progress"])

    user_logged_in.connect(receiver)
    try:
        sign_up(client)
    finally:
        user_logged_in.disconnect(receiver)
    assert seen == [7]


@pytest.mark.parametrize("onward", ["https://example.com/", "//example.com/", "healthz"])
def test_signing_up_leads_only_to_our_own_pages(client, onward):
    assert sign_up(client, next=onward).url == "/"


def test_a_name_is_taken_in_any_case(client):
    User.objects.create_user("Ann")
    assertContains(sign_up(client), "already exists")


def test_a_name_taken_at_the_same_moment(client, monkeypatch):
    save = SignUpForm.save

    def save_after_a_rival(form, commit):
        User.objects.create_user("ann")
        return save(form, commit)

    monkeypatch.setattr(SignUpForm, "save", save_after_a_rival)
    assertContains(sign_up(client), "has just been taken")


def test_a_weak_password_is_refused(client):
    assertContains(sign_up(client, password="password"), "too common")
    assert not User.objects.exists()


def test_logging_in_and_out(client):
    User.objects.create_user("ann", password=PASSWORD)
    refusal = client.post("/accounts/login/", {"username": "ann", "password": "wrong"})
    assertContains(refusal, "correct username and password")
    client.post("/accounts/login/", {"username": "ann", "password": PASSWORD})
    assertContains(client.get("/rules/"), "Log out")
    client.post("/accounts/logout/")
    assert not get_user(client).is_authenticated


@pytest.mark.parametrize(
    ("accounts", "typed", "gets"),
    [
        (["Maya"], "maya", "Maya"),
        (["élodie"], "Élodie", "élodie"),
        (["Maya", "maya"], "maya", "maya"),
        (["Maya", "maya"], "Maya", "Maya"),
        (["Maya", "maya"], "MAYA", ""),
        (["Maya"], "m.y(a", ""),
    ],
)
def test_a_username_may_be_typed_in_any_case(client, accounts, typed, gets):
    for name in accounts:
        User.objects.create_user(name, password=PASSWORD)
    client.post("/accounts/login/", {"username": typed, "password": PASSWORD})
    assert get_user(client).username == gets
