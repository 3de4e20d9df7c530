"""What holds of every exam, whoever set it."""

import re

import pytest
from django import forms
from django.test import Client
from django.utils import timezone
from pytest_django.asserts import assertContains

from quiz.exams.models import stamp
from quiz.exams.pages import Booklet, Place
from quiz.review.models import MockExam
from tests.sitting import Assigned, Mock

RIGHT = ["#1", "#3"]


@pytest.fixture(params=[Mock, Assigned])
def sat(request, db, tmp_path):
    return request.param(tmp_path)


def hidden_in(page):
    fields = {}
    for name, value in re.findall(r'type="hidden" name="(initial-\w+)" value="(.*?)"', page.text):
        fields.setdefault(name, []).append(value)
    return fields


@pytest.mark.parametrize("go", ["2", "submit", "hand-in"])
def test_leaving_an_untouched_page_saves_nothing(sat, go):
    idle = hidden_in(sat.ann.get(sat.address_of(1)))
    sat.save(1, RIGHT)
    assert sat.ann.post(sat.address_of(1), idle | {"go": go}).status_code == 302
    assert sat.saved() == {1: RIGHT}


def test_nor_does_a_page_put_back_the_answer_that_it_opened_with(sat):
    sat.save(1, ["#2"])
    idle = hidden_in(sat.ann.get(sat.address_of(1)))
    sat.save(1, RIGHT)
    sat.ann.post(sat.address_of(1), idle | {"answer": ["#2"]})
    assert sat.saved() == {1: RIGHT}


def test_without_a_script_an_answer_can_be_cleared(sat):
    sat.save(1, RIGHT)
    sat.ann.post(sat.address_of(1), hidden_in(sat.ann.get(sat.address_of(1))))
    assert sat.saved() == {}


@pytest.mark.parametrize("later", [RIGHT, []])
def test_the_answer_given_last_is_kept_whichever_arrives_last(sat, later):
    now = stamp(timezone.now())
    for _ in range(2):
        assert sat.save(1, later, given=now - 1000).status_code == 204
    assert sat.save(1, ["#2"], given=now - 2000).status_code == 205
    assert sat.saved().get(1, []) == later
    assertContains(sat.ann.get(sat.address_of(1)), "keeps a later answer")


def test_a_device_whose_clock_is_ahead_shuts_out_no_other(sat):
    sat.save(1, ["#2"], given=10**30)
    assert sat.save(1, RIGHT, given=stamp(timezone.now())).status_code == 204
    assert sat.save(1, ["#2"], given="soon").status_code == 400
    assert sat.saved() == {1: RIGHT}


def test_the_server_keeps_the_time(sat):
    sat.let_pass(minutes=29)
    told = sat.ann.get(sat.address_of("clock")).json()
    assert 0 < told["ends"] - told["now"] <= 60_000
    assert sat.save(1, RIGHT).status_code == 204
    sat.let_pass(minutes=1)
    assert sat.ann.get(sat.address_of("clock")).status_code == 409
    assert sat.save(2, RIGHT).status_code == 409
    page = sat.ann.get(sat.address)
    assertContains(page, "that answer wasn’t saved")
    assertContains(page, "1 of 2")


def test_coming_back_continues_at_the_first_blank(sat):
    way_back = sat.address if isinstance(sat, Mock) else sat.address_of("resume")
    assertContains(sat.ann.get("/"), f'href="{way_back}"')
    for number, onward in [(2, 1), (1, "submit")]:
        sat.save(number, RIGHT)
        assert sat.ann.get(way_back).url == sat.address_of(onward)
    sat.save(2, [])
    assert sat.ann.get(way_back).url == sat.address_of(2)


def test_its_link_asks_someone_who_is_logged_out_to_log_in(sat):
    for path in (sat.address, sat.address_of(1)):
        assert Client().get(path).url == f"/accounts/login/?next={path}"


def test_it_saves_whatever_fields_the_form_has(db, rf):
    class Typed(forms.Form):
        power = forms.IntegerField()
        cost = forms.CharField()

    exam, stored = MockExam.objects.create(guest="5eed" * 8, size=1), []
    sent = rf.post("/", {"power": "3", "cost": "{1}{G}", "initial-cost": "{1}{G}"})
    Booklet(exam, "Sizes", [Place(1, False)]).question(sent, 1, Typed, stored.append)
    assert [form.cleaned_data for form in stored] == [{"power": 3, "cost": "{1}{G}"}]
