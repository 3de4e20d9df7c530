"""Every concept, with the starter pool and with Oracle text."""

import re
from collections import Counter
from functools import cache
from random import Random
from types import SimpleNamespace

import msgspec
import pytest

from quiz.bank.content import Form, QuestionContent
from quiz.bank.files import read_track
from quiz.common.tracks import folders
from quiz.tracks.targeting.concepts.parts import standing
from quiz.variations.cards.profiles import Use
from quiz.variations.casting import Pool
from quiz.variations.concepts import CONCEPTS
from quiz.variations.generating import generate, search
from quiz.variations.shelves import sort, starter
from records.auditing import audit
from records.reading import read
from records.replaying import replay
from records.requests import judge
from rules.cards import straighten
from rules.digests import digests

TRACKS = [read_track(each) for each in folders().values()]
QUESTIONS = {slug: each for track in TRACKS for slug, each in track.questions.items()}
BELIEFS = {slug for each in TRACKS for slug in each.track.misconceptions}


@cache
def sample(slug):
    """As many questions as it takes to meet ten sets of deciding cards."""
    found, random = {}, Random(slug)
    for _ in range(10):
        each = search(CONCEPTS[slug], starter(), random, found, repeat=False)
        assert each, f"{slug} has only {len(found)}"
        found[each.deciding] = each
    return list(found.values())


def everything():
    return [each for slug in CONCEPTS for each in sample(slug)]


@pytest.fixture(scope="module")
def real_cards(oracle):
    """A quarter of them, to be quick, and those of the starter pool, which has the rare uses."""
    names = {*sorted(oracle.names())[::4], *starter().cards.names()}
    return Pool(oracle, sort(map(oracle.get, names)).__getitem__)


def check(found, pool):
    content = msgspec.convert(msgspec.to_builtins(found.content), QuestionContent)
    assert judge(found.crux.about(content.record), pool.cards)["verdict"] == found.verdict
    assert set(found.marking.right) == set(content.expected) != set()
    assert content.form is not Form.VERDICT or len(content.expected) == 1
    assert set(content.rules) <= set(digests())
    assert all(f'"{name}"' in content.record for name in found.deciding)
    assert all(each.misconception in BELIEFS for each in content.options if not each.right)
    assert content.misconceptions_behind(content.by_value) <= BELIEFS
    texts = [each.text for each in content.options if each.text]
    assert len(set(texts)) == len(texts)
    for prose in (content.prompt, *texts, *(each.why for each in content.options)):
        assert re.fullmatch(r"[^a-z].*[.?!]”?", prose), prose
        assert not re.search(r"['~#]|  | [,.]|\.\.|\bNone\b(?! of)|’s The ", prose), prose
    game = read(content.record).games[0]
    played = replay(game, pool.cards)
    turn = played.end.turn.player
    assert {(each.name[0], each.name == turn) for each in played.end.players} == {
        ("A", True),
        ("N", False),
    }
    for finding in audit(game, played, pool.cards):
        assert finding.agrees or finding.moment.request["object"] == found.crux.object


def test_there_is_a_concept_for_each_question_of_the_track():
    assert list(CONCEPTS) == list(QUESTIONS)
    assert len({each.name for each in CONCEPTS.values()}) == len(CONCEPTS)


@pytest.mark.parametrize("slug", CONCEPTS)
def test_the_starter_pool_gives_ten_sound_and_distinct_questions(slug):
    assert len(sample(slug)) == 10
    for found in sample(slug):
        check(found, starter())


@pytest.mark.parametrize("slug", CONCEPTS)
def test_oracle_cards_give_sound_questions(slug, real_cards):
    for seed in (0, 1, 10, 21):
        check(generate(CONCEPTS[slug], seed, real_cards), real_cards)


@pytest.mark.parametrize("slug", CONCEPTS)
def test_near_twins_differ_in_verdict_and_in_little_else(slug):
    twins = [generate(CONCEPTS[slug], seed, starter()) for seed in (40, 41)]
    assert {each.verdict for each in twins} == set(CONCEPTS[slug].verdicts)
    one, other = (each.content.record for each in twins)
    assert one.splitlines()[:3] == other.splitlines()[:3]
    ours, theirs = (Counter(re.findall(r'new card \S+ "(.*?)"', each)) for each in (one, other))
    assert (ours - theirs).total() == (theirs - ours).total() <= 1


def test_a_seeds_being_even_doesnt_tell_its_verdict():
    for concept in CONCEPTS.values():
        assert 400 < sum(concept.is_first(seed) for seed in range(0, 2000, 2)) < 600


@pytest.mark.parametrize("guess", [min, max])
def test_guessing_by_length_does_little_better_than_chance(guess):
    questions = [each.content for each in everything() if each.content.form is Form.VERDICT]
    wins = sum(guess(each.options, key=lambda o: len(o.text)).right for each in questions)
    assert wins / len(questions) < 0.36


def test_a_verdict_with_few_cards_is_served_as_often_as_the_other():
    concept, random = CONCEPTS["tandem-tactics-for-the-life"], Random(1)
    resolving = {(name,) for name in starter().cards.names()}
    verdicts = [search(concept, starter(), random, resolving).verdict for _ in range(24)]
    assert max(Counter(verdicts).values()) <= 0.65 * len(verdicts)


def test_an_aura_that_is_shown_entering_has_no_trigger_to_ignore(real_cards):
    for seed in range(0, 60, 2):
        found = generate(CONCEPTS["dead-weight-and-a-trick"], seed, real_cards)
        assert not any("When" in real_cards.cards.get(n).faces[0].text for n in found.deciding)


@pytest.mark.parametrize("slug", ["dead-weight-and-a-trick", "a-well-dressed-angel"])
def test_a_prompt_says_what_a_trick_was_cast_on(slug):
    for found in sample(slug):
        trick = re.findall(r'"([^"]+)" cast from hand', found.content.record)[-1]
        aimed = f'"{trick}" target' in found.content.record
        assert (f"resolves {trick} on " in straighten(found.content.prompt)) == aimed


def test_ward_is_said_to_trigger_only_for_an_opponent():
    ann, ned = object(), object()
    card = SimpleNamespace(shield="ward {2}", uses={Use.WARD})
    spell = SimpleNamespace(owner=ann, card=card)
    own, theirs = (standing(SimpleNamespace(owner=who, card=card), spell) for who in (ann, ned))
    assert "doesn’t even trigger" in own.why
    assert "is a trigger" in theirs.why
