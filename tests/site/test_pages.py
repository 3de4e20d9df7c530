import re
from pathlib import Path

import pytest
from django.db import DatabaseError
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
