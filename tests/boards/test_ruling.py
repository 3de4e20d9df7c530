import re

import pytest
from django.template import engines

from quiz.boards.explanation import VERDICTS
from quiz.boards.templatetags.boards import pips
from rules.reasons import Reason
from rules.ruling import Ruling, Step, Verdict
from rules.truth import Doubt

PASSED = Step(Reason.ZONE, True, "It is on the battlefield.")


def html(*steps, verdict=Verdict.FIZZLES, **fields):
    page = "{% load boards %}{% verdict ruling %}MINE{% checks ruling %}"
    ruling = Ruling(verdict, steps, **fields)
    return engines["django"].from_string(page).render({"ruling": ruling}).split("MINE")


def test_every_verdict_has_plain_words():
    assert set(VERDICTS) == set(Verdict)
    assert not any("fizzle" in words for words in VERDICTS.values())


def test_the_deciding_rule_comes_before_the_checks():
    verdict, checks = html(PASSED, PASSED, Step(Reason.SHROUD, False, "<b> has shroud."))
    assert 'href="/rules/702.18a/"' in verdict and "115.2" not in verdict
    assert "&lt;b&gt; has shroud." in verdict
    folded, shown = checks.split("</details>")
    assert "2 checks passed" in folded and "has shroud" in shown


def test_an_exception_that_mattered_is_not_folded():
    verdict, checks = html(Step(Reason.HEXPROOF, True, "Its own spell.", exception=True))
    assert "Its own spell." in verdict and "<details>" not in checks


def test_an_unknown_verdict_says_why_and_what_would_hold():
    unsure = Step(Reason.DESCRIPTION, Doubt("Its text is unread."), "")
    verdict, _ = html(unsure, PASSED, verdict=Verdict.UNKNOWN, otherwise=Verdict.RESOLVES)
    assert "Its text is unread." in verdict and "it resolves." in verdict


@pytest.mark.parametrize(
    ("cost", "spoken"),
    [("{2}{U}", ["2", "blue"]), ("{T}, {W/P}", ["tap", "white or 2 life"]), ("{<i>}", [])],
)
def test_pips_are_lettered_and_spoken(cost, spoken):
    assert re.findall(r'aria-label="([^"]+)"', pips(cost)) == spoken
    assert "<i>" not in pips(cost)
