"""What is particular to the targeting track."""

import re
from collections import Counter

import pytest

from quiz.bank.content import Form
from quiz.bank.files import BUILT_IN, read_track
from quiz.common.tracks import folders

TRACK = read_track(BUILT_IN / "targeting")
QUESTIONS = list(TRACK.questions.values())
SYLLABUS = """115.1 115.1a 115.1b 115.1c 115.1d 115.1e 115.2 115.3 115.4 115.5 115.6 115.7a 115.7d
115.7e 115.7f 400.7 601.2c 603.3 608.2b 702.5 702.11 702.11b 702.16b 702.16c 702.18 702.18a"""


def of_form(form):
    return [question for question in QUESTIONS if question.form is form]


def test_it_keeps_its_questions_and_its_place():
    assert (len(QUESTIONS), next(iter(folders()))) == (25, "targeting")


def test_the_syllabus_is_covered():
    assert set(SYLLABUS.split()) <= {rule for question in QUESTIONS for rule in question.rules}


def test_each_form_is_well_used():
    assert all(len(of_form(form)) >= 5 for form in (Form.PICK, Form.VERDICT, Form.SELECT))


@pytest.mark.parametrize("slug", TRACK.questions)
def test_nothing_shown_beforehand_names_a_verdict_or_a_rule(slug):
    question = TRACK.questions[slug]
    assert not re.search(r"legal|fizzl|resolv|can.?t|stays|\d{3}", f"{slug} {question.title}")
    assert not re.search(r"fizzle|countered by|;|\$|\d{3}\.\d", question.record)


@pytest.mark.parametrize("guess", [min, max])
def test_guessing_by_length_does_little_better_than_chance(guess):
    questions = of_form(Form.VERDICT)
    wins = sum(guess(each.options, key=lambda o: len(o.text)).right for each in questions)
    assert 1 <= wins <= len(questions) / 3


@pytest.mark.parametrize("form", [Form.VERDICT, Form.SELECT])
def test_right_and_wrong_options_are_about_as_long(form):
    lengths = {True: [], False: []}
    for question in of_form(form):
        mean = sum(len(option.text) for option in question.options) / len(question.options)
        for option in question.options:
            lengths[option.right].append(len(option.text) / mean)
    right, wrong = (sum(each) / len(each) for each in lengths.values())
    assert abs(right - wrong) < 0.08


def test_the_number_of_right_options_varies():
    counts = Counter(sum(option.right for option in each.options) for each in of_form(Form.SELECT))
    assert max(counts.values()) <= counts.total() / 2


def test_many_wrong_options_have_the_right_verdict_for_the_wrong_reason():
    def verdicts(option):
        return {(claim.request, claim.verdict) for claim in option.claims}

    def has_one(question):
        (key,) = (option for option in question.options if option.right)
        lead = (key.claims[0].request, key.claims[0].verdict)
        return any(lead in verdicts(each) for each in question.options if not each.right)

    assert sum(map(has_one, of_form(Form.VERDICT))) >= 6
