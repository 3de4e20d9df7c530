import re
from pathlib import Path

import pytest
from django.db import DatabaseError, connection
from django.test import Client
from pytest_django.asserts import assertContains

from quiz.reference import book
from quiz.site.models import Setup

pytestmark = pytest.mark.django_db


def break_down(*args):
    raise DatabaseError("gone")


def test_healthz(client):
    assertContains(client.get("/healthz"), "ok")


def test_healthz_without_a_database(client, monkeypatch):
    monkeypatch.setattr(Setup.objects, "exists", break_down)
    assert client.get("/healthz").status_code == 503


def test_a_page_carries_the_fan_content_notice(client):
    assertContains(client.get("/rules/"), "Fizzle is unofficial Fan Content permitted under")


def test_a_missing_page(client):
    assertContains(client.get("/nowhere/"), "There is no such page", status_code=404)


def test_a_fault_of_ours(monkeypatch):
    monkeypatch.setattr(book, "look_up", break_down)
    page = Client(raise_request_exception=False).get("/rules/115.1/")
    assertContains(page, "Something went wrong on our side", status_code=500)


def test_an_expired_form():
    page = Client(enforce_csrf_checks=True).post("/accounts/login/")
    assertContains(page, "That form had expired", status_code=403)


def test_an_unknown_host_name(client):
    page = client.get("/rules/", headers={"Host": "judges.example"})
    assertContains(page, "FIZZLE_ALLOWED_HOSTS", status_code=400)


def test_no_template_has_inline_script_or_style(settings):
    inline = re.compile(r"<style|\sstyle=|\son[a-z]+=\"|\shx-on|<script(?![^>]*\s(?:src|type)=)")
    templates = list(Path(settings.TEMPLATES[0]["DIRS"][0]).rglob("*.html"))
    assert templates
    assert [path.name for path in templates if inline.search(path.read_text("utf-8"))] == []


@pytest.mark.parametrize("path", ["/", "/nowhere/", "/static/site/icon.svg"])
def test_everything_has_the_content_security_policy(client, path):
    policy = client.get(path)["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


def test_a_huge_upload_is_refused_unread(client):
    page = client.post("/accounts/login/", CONTENT_LENGTH=str(10**10))
    assertContains(page, "at most 10 MB", status_code=413)


def test_htmx_gets_a_refusal_as_a_sentence(client):
    reply = client.post("/", CONTENT_LENGTH=str(10**10), headers={"HX-Request": "true"})
    assert reply.text == "That is too large. This site takes at most 10 MB at a time."


@pytest.mark.parametrize("path", ["/rules/a%00/", "/rules/?q=a%00"])
def test_a_null_character_never_reaches_the_database(client, path):
    assertContains(client.get(path), "That address is damaged", status_code=400)


def test_a_guest_who_finds_no_page_is_offered_the_way_to_their_own(client, db):
    path = f"/questions/any/attempts/{'5eed' * 2}-5eed-5eed-5eed-{'5eed' * 3}/"
    page = client.get(path)
    assert page.status_code == 404
    assert f'next={path}">log in to see it' in page.text


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    "fields",
    [
        {"ask": "options\0", "object": "#1"},
        {"ask": "options", "object": "#1\0"},
        {"request": '{"ask": "options", "object": "#1\\u0000"}'},
        {"request": '{"ask": "change", "object": "#1", "how": "\\u0000", "to": ["\\u0000"]}'},
        {"request": '{"ask": "options", "object": "#1"}', "viewpoint": '"\\u0000"'},
    ],
)
def test_a_null_character_in_a_form_is_stored_or_refused(client, fields):
    record = 'new card #1 "Shock" owner "Ann" in hand'
    page = client.post("/lab/open/", fields | {"record": record}, follow=True)
    assert page.status_code in (200, 400)


def test_a_body_without_a_length_is_not_taken_for_an_empty_one(client):
    page = client.generic("POST", "/lab/open/", headers={"Transfer-Encoding": "chunked"})
    assertContains(page, "That has no length", status_code=411)


def test_the_api_answers_in_json_without_a_database(client):
    with connection.execute_wrapper(break_down):
        reply = client.post("/api/v1/rulings", "{}", "application/json")
    assert (reply.status_code, "database" in reply.json()["error"]) == (503, True)
