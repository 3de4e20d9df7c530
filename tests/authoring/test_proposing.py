import pytest

from quiz.authoring.phrases import phrases
from quiz.authoring.proposing import forms_for, propose
from quiz.authoring.publishing import Proof
from quiz.authoring.staging import request_in, stage
from quiz.bank.content import Form
from quiz.bank.files import BUILT_IN, question_in, read_track
from quiz.bank.models import stored
from records.requests import RequestError
from rules.ruling import Verdict
from rules.sources import starter_pool

BANK = read_track(BUILT_IN / "targeting")


def proposals(record):
    """For all that the editor offers to ask about it, in every form."""
    staged = stage(record, starter_pool())
    for topic in staged.topics:
        for form in forms_for(topic.ask):
            asking = staged.settle(topic._asdict() | {"form": form})
            try:
                proposal = propose(staged.record, request_in(asking), form, starter_pool())
            except RequestError:
                assert topic.ask == "options" and form is not Form.VERDICT
            else:
                yield staged.rule_on(asking), proposal


def test_whatever_the_editor_offers_makes_a_question_that_the_engine_agrees_with():
    asked = set()
    for slug, question in BANK.questions.items():
        for ruling, proposal in proposals(question.record):
            if ruling.verdict is Verdict.UNKNOWN:
                assert not proposal.expected or proposal.form is not Form.VERDICT, slug
                continue
            content = question_in(stored(proposal)[0], slug, BANK.track.misconceptions)
            found = Proof.of(content, starter_pool()).found
            assert (found.flaws, found.objections) == ([], []), slug
            asked |= {each.ask for each in content.requests.values()}
    assert len(asked) == 7


@pytest.mark.parametrize("slug", ["a-home-for-pacifism", "giant-growth-among-friends"])
def test_a_proposed_pick_has_the_banks_own_answer(slug):
    question = BANK.questions[slug]
    (request,) = question.requests.values()
    asked = {"ask": "options", "object": request.object}
    proposal = propose(question.record, asked, Form.PICK, starter_pool())
    assert set(proposal.expected) == set(question.expected)
    assert any(not each.right and each.misconception for each in proposal.options)


def test_every_lure_names_a_misconception_of_the_bank():
    named = {each.misconception for each in phrases().lures if each.misconception}
    assert named <= BANK.track.misconceptions.keys()
