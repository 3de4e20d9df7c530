"""Download, deletion and expiry, on a site where every model has rows."""

from datetime import timedelta

import pytest
from django.apps import apps
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.test import Client
from django.utils import timezone

from quiz.accounts.download import everything_of
from quiz.accounts.models import User
from quiz.bank.models import Question
from quiz.common.signals import load_builtin
from quiz.games.models import Upload
from quiz.review.models import MockExam
from quiz.site import expiry
from tests.sites import PASSWORD
from tests.using import use_everything

pytestmark = pytest.mark.django_db

OWN = {
    *("study.attempt", "review.examdate", "review.mockexam", "review.mockquestion"),
    *("review.focus", "lab.experiment", "games.upload", "authoring.draft", "reports.report"),
}
ACCOUNTS = {"accounts.user", "accounts.recoverycode", "mentoring.membership"}
CANDIDATES = {"mentoring.paper", "mentoring.task", "mentoring.answer", "mentoring.dispute"}
MENTORS = {"mentoring.invitation"}
# These outlive whoever made them, since others' work hangs on them.
SHARED = {
    *("bank.question", "bank.version", "bank.answerkey", "bank.misconception", "bank.track"),
    *("mentoring.group", "mentoring.questionset", "mentoring.setitem", "mentoring.assignment"),
    *("mentoring.item", "mentoring.recheck", "mentoring.share", "mentoring.upheldanswer"),
    "variations.variation",
}


@pytest.fixture(scope="module")
def site(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), transaction.atomic():
        load_builtin.send(sender=None)
        yield use_everything()
        transaction.set_rollback(True)


def stored():
    """Every row of ours, but for official data and bookkeeping."""
    return {
        model._meta.label_lower: {
            row[model._meta.pk.attname]: row for row in model.objects.values()
        }
        for model in apps.get_models()
        if model.__module__.startswith("quiz.")
        and model._meta.app_label not in ("reference", "site")
        and model._meta.label != "variations.Shelf"
    }


def lost(before):
    after = stored()
    return {name for name, rows in before.items() if rows.keys() - after[name].keys()}


def logged_in(user):
    User.objects.filter(pk=user.pk).update(password=make_password(PASSWORD))
    client = Client()
    client.force_login(User.objects.get(pk=user.pk))
    return client


def delete(user):
    assert logged_in(user).post("/accounts/delete/", {"password": PASSWORD}).status_code == 302


def test_every_model_has_rows_and_is_either_someones_or_shared(site):
    assert stored().keys() == OWN | ACCOUNTS | CANDIDATES | MENTORS | SHARED
    assert [name for name, rows in stored().items() if not rows] == []


def test_a_download_has_all_of_ones_own_and_nothing_else(site):
    reply = logged_in(site.ann).get("/accounts/download/")
    assert reply.json().keys() == (OWN | ACCOUNTS | CANDIDATES) - {"accounts.recoverycode"}
    assert "Ann disagrees" in reply.text
    assert [each for each in ("Ned", "secret digest", "password") if each in reply.text] == []


def test_a_download_gives_answers_in_words(site):
    key = next(each.key for each in Question.objects.for_study() if each.current.form == "verdict")
    content = key.version.content
    mock = MockExam.objects.create(user=site.olga, size=1)
    mock.questions.create(number=1, key=key, answer=["1"])
    mock.hand_in()
    data = everything_of(site.olga)
    for (row,) in (data["study.attempt"], data["review.mockquestion"]):
        assert (row["question"], row["answer"]) == (content.prompt, [content.options[1].text])
    assert set(data["study.attempt"][0]["shown"]) == {each.text for each in content.options}


def test_a_mentors_download_has_their_questions_but_not_their_candidates_work(site):
    data = everything_of(site.mia)
    (question,) = data["bank.question"]
    assert [version["question"] for version in data["bank.version"]] == [question["slug"]]
    assert not data.keys() & CANDIDATES


def test_deleting_a_candidate_removes_all_that_is_theirs_and_no_more(site):
    before, neds, downloaded = stored(), everything_of(site.ned), everything_of(site.ann)
    delete(site.ann)
    assert lost(before) == OWN | ACCOUNTS | CANDIDATES
    after = stored()
    for name, rows in downloaded.items():
        assert before[name].keys() - after[name].keys() == {row["id"] for row in rows}
    assert everything_of(site.ned) == neds


def test_deleting_a_mentor_keeps_everyone_elses_work(site):
    before = stored()
    delete(site.mia)
    assert lost(before) == OWN | ACCOUNTS | MENTORS
    assert stored()["mentoring.answer"] == before["mentoring.answer"]
    client, paper = logged_in(site.ann), site.ann.memberships.get().papers.get()
    cover = paper.get_absolute_url()
    for path in ("/", "/groups/", paper.assignment.group.get_absolute_url(), cover, f"{cover}2/"):
        assert client.get(path).status_code == 200, path


def test_deleting_takes_the_password(site):
    page = logged_in(site.ann).post("/accounts/delete/", {"password": "a guess"})
    assert "That isn’t your password" in page.text
    assert User.objects.filter(username="ann").exists()


def days_pass(monkeypatch, days):
    later = timezone.now() + timedelta(days)
    monkeypatch.setattr(timezone, "now", lambda: later)


def test_a_guest_who_stays_away_is_forgotten_and_no_account_is(site, monkeypatch):
    before, anns = stored(), everything_of(site.ann)
    days_pass(monkeypatch, 181)
    expiry.expire()
    assert lost(before) == OWN
    assert [row for rows in stored().values() for row in rows.values() if row.get("guest")] == []
    assert everything_of(site.ann) == anns


def test_a_guest_who_does_anything_keeps_everything(site, monkeypatch):
    days_pass(monkeypatch, 100)
    Upload.objects.create(guest=site.guest)
    before = stored()
    days_pass(monkeypatch, 100)
    expiry.expire()
    assert stored() == before


def test_the_operator_can_open_every_table_and_a_row_of_it(site):
    client = logged_in(User.objects.create_superuser("root"))
    for name, rows in stored().items():
        if name != "accounts.recoverycode":
            table = f"/admin/{name.replace('.', '/')}/"
            assert client.get(table, {"q": "a"}).status_code == 200, name
            assert client.get(f"{table}{next(iter(rows))}/change/").status_code == 200, name


def test_the_operator_can_delete_an_account(site):
    before, client = stored(), logged_in(User.objects.create_superuser("root"))
    reply = client.post(f"/admin/accounts/user/{site.ann.pk}/delete/", {"post": "yes"})
    assert (reply.status_code, lost(before)) == (302, OWN | ACCOUNTS | CANDIDATES)
