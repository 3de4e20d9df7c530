from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.contrib.auth import BACKEND_SESSION_KEY, authenticate
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import connection
from django.utils import timezone

from quiz.accounts.models import User
from quiz.common.prepared import Prepared
from quiz.mentoring.models import Membership
from tests.groups import Person

pytestmark = pytest.mark.django_db


@Prepared
def members(group: int, name: str):
    return Membership.objects.active().select_related("group").filter(name=name, group=group)


def test_it_gives_what_its_queryset_would(django_assert_num_queries):
    group = Person("mia").founds()
    Person("ann").joins(group, "Ann'%s")
    for name in ("Mia", "Ann'%s"):
        with django_assert_num_queries(1):
            (found,) = members(group.pk, name)
            assert found.group.name == group.name
        assert found.joined_at == members.build(group.pk, name).get().joined_at
    assert members(group.pk + 1, "Mia") == []


def test_each_thread_uses_its_own_connection(transactional_db):
    group = Person("mia").founds()

    def ask():
        try:
            return members(group.pk, "Mia")
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as other:
        assert other.submit(ask).result() == members(group.pk, "Mia") != []


def test_a_session_that_djangos_own_classes_stored_is_still_logged_in():
    ann = Person("ann")
    stored = SessionStore(ann.session.session_key)
    stored[BACKEND_SESSION_KEY] = "django.contrib.auth.backends.ModelBackend"
    stored.save()
    assert ann.get("/accounts/").status_code == 200


@pytest.mark.parametrize("ending", ["expired", "deleted", "deactivated"])
def test_a_session_ends_at_once(ending):
    ann = Person("ann")
    assert ann.get("/accounts/").status_code == 200
    if ending == "expired":
        Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1))
    elif ending == "deleted":
        Session.objects.all().delete()
    else:
        User.objects.update(is_active=False)
    assert ann.get("/accounts/").status_code == 302


def test_a_wrong_password_is_checked_once(monkeypatch):
    checked = []
    User.objects.create_user("ann")
    monkeypatch.setattr(User, "check_password", lambda self, raw: checked.append(raw))
    assert authenticate(username="ann", password="wrong") is None
    assert checked == ["wrong"]
