"""The study pages, with the built-in questions."""

import re
from collections import Counter
from uuid import UUID

import pytest
from django.core.cache import cache
from django.utils.html import escape

from quiz.accounts.models import User
from quiz.bank.content import Form
from quiz.bank.models import AnswerKey, Question
from quiz.study.learners import Learner
from quiz.study.sittings import Sitting, Ticket
from tests.questions import load_targeting


@pytest.fixture(autouse=True)
def questions(db):
    load_targeting()
    questions = list(Question.objects.for_study())
    assert len(questions) == 25
    return questions


def right_choices(question):
    return [each.target or each.text for each in question.version.content.options if each.right]


def test_nothing_that_explains_the_answer_is_in_the_page_beforehand(visitor, questions):
    for question in questions:
        content = question.version.content
        page = visitor.get(question.get_absolute_url()).text
        secrets = [content.lesson, *(option.why for option in content.options)]
        secrets += filter(None, (option.misconception for option in content.options))
        assert not [secret for secret in secrets if escape(secret) in page], question.slug
        assert not re.search(r"/rules/\d|marked-|is-granted|is-right|zones since", page)


def test_the_page_is_the_same_whatever_the_key(visitor, questions):
    def page(question):
        text = visitor.get(question.get_absolute_url()).text
        return re.sub(r'name="(ticket|csrfmiddlewaretoken)" value=".*?"', "", text)

    for question in questions:
        before = page(question)
        emptied = question.key.data | {"right": [], "rulings": {}}
        AnswerKey.objects.filter(pk=question.key_id).update(data=emptied)
        cache.clear()
        assert page(question) == before, question.slug


def test_form_values_follow_the_order_shown(new_visitor, questions):
    for question in questions:
        fields = [field for field, _ in new_visitor().offers(question.slug)]
        count = 0 if question.version.form == Form.PICK else len(question.version.content.options)
        assert fields == [str(place) for place in range(1, count + 1)]


def test_the_right_option_is_as_likely_in_any_place(questions):
    key = next(each.key for each in questions if each.version.form == Form.VERDICT)
    orders = (
        Sitting(key, Ticket.issue(key, Learner(guest=UUID(int=number)), 0)).offers
        for number in range(2000)
    )
    places = Counter(o.field for offers in orders for o in offers if o.value in key.marking.right)
    assert len(places) == 4
    assert all(380 < count < 620 for count in places.values())  # six standard deviations


def test_the_order_holds_on_reloading_and_changes_between_tries(visitor, questions):
    slug = next(each.slug for each in questions if each.version.form == Form.VERDICT)
    orders = set()
    for _ in range(8):
        orders.add(order := tuple(visitor.offers(slug)))
        assert tuple(visitor.offers(slug)) == order
        visitor.answer(slug, "1")
    assert len(orders) > 1


def test_every_page_takes_a_fixed_number_of_queries(visitor, questions, django_assert_num_queries):
    visitor.force_login(User.objects.create(username="ann"))
    for question in questions:
        choices = right_choices(question)
        with django_assert_num_queries(7):
            form = visitor.form(question.slug, *choices)
        with django_assert_num_queries(8):
            result = visitor.post(question.get_absolute_url(), form).url
        with django_assert_num_queries(7):
            assert "Not quite" not in visitor.get(result).text
        with django_assert_num_queries(7):
            visitor.get("/questions/")


def test_no_page_has_inline_script_or_style(visitor, questions):
    pages = [visitor.get(path).text for path in ("/", "/questions/", "/selfcheck/")]
    for question in questions:
        pages.append(visitor.get(question.get_absolute_url()).text)
        pages.append(visitor.answer(question.slug, *right_choices(question)).text)
    for page in pages:
        assert not re.search(r"<style|<script(?![^>]* src=)|<[^>]* (style|on\w+|hx-on\S*)=", page)


def test_the_verdict_comes_with_a_rule_that_the_question_teaches(visitor, questions):
    for question in questions:
        page = visitor.answer(question.slug, *right_choices(question)).text
        verdict = page[page.index('class="verdict') : page.index("Your answer")]
        assert set(re.findall(r"/rules/(.*?)/", verdict)) & set(question.version.content.rules)
