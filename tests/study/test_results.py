"""What the first screen of a result says, in the built-in questions."""

from uuid import uuid4

import pytest

from quiz.bank.examining import examine
from quiz.bank.files import BUILT_IN, read_track
from quiz.bank.headlines import headline
from quiz.bank.models import AnswerKey, Version, stored
from quiz.study.feedback import Feedback
from quiz.study.learners import Learner
from quiz.study.sittings import Sitting, Ticket
from records.requests import rule_on
from rules.sources import starter_pool


def result(track, slug):
    content = read_track(BUILT_IN / track).questions[slug]
    marking = examine(content, starter_pool()).marking
    key = AnswerKey(version=Version(data=stored(content)[0]), data=stored(marking)[0])
    return Feedback(key, Sitting(key, Ticket(0, uuid4(), "")).marked(Learner(), marking.right))


def told(feedback):
    grounds = (ground for each in feedback.leading for ground in each.grounds)
    verdicts = (each.verdict for each in feedback.leading)
    return " ".join([*verdicts, *(sentence for each in grounds for sentence in each.sentences)])


@pytest.mark.parametrize(
    ("track", "slug", "words"),
    [
        ("targeting", "agony-warp-four-ways", "calls for two targets, but was given only one."),
        ("targeting", "murder-and-momentary-blink", "It doesn't resolve: nothing destroyed."),
        ("layers", "giant-growth-and-diminish", "(layer 7b): 1/1. Giant Growth (layer 7c): 4/4."),
        ("replacement", "twice-the-soldiers", "gets twelve Soldier tokens."),
        ("combat", "a-wurm-meets-two-blockers", "have to add up to 6, and these come to 3."),
        ("state_based", "pyroclasm-and-nausea", "Hill Giant has 2 damage and toughness 2, so"),
    ],
)
def test_it_is_told_as_a_judge_would(track, slug, words):
    assert words in told(result(track, slug))


def test_a_creature_that_dies_isnt_said_to_survive():
    assert "Craw Wurm has 2 damage" not in told(result("state_based", "a-shield-against-languish"))


def test_every_form_leads_with_its_answer():
    assert result("targeting", "unsummon-in-response").right_answer == [
        "Savannah Lions · Wind Drake"
    ]
    feedback = result("targeting", "agony-warp-four-ways")
    assert sorted(feedback.right_answer) == sorted(
        each.text for each in feedback.content.options if each.right
    )


@pytest.mark.parametrize(
    ("spell", "forgone"),
    [
        ("Lightning Helix", "no damage and no life gained"),
        ("Swords to Plowshares", "nothing exiled and no life gained"),
        ("Act of Treason", "none of it happens"),
    ],
)
def test_a_spell_that_doesnt_resolve_says_what_is_lost(oracle, spell, forgone):
    record = f"""\
new card #1 "Grizzly Bears" owner "Nico" in battlefield
new card #2 "{spell}" owner "Anya" in hand
#2 cast from hand
#2 target #1
#1 move battlefield -> hand by ?
"""
    ruling = rule_on({"record": record, "ask": "resolution", "object": "#2"}, oracle)
    assert headline(ruling, str) == f"It doesn't resolve: {forgone}"
