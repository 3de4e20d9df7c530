"""Every concept, with the starter pool and with Oracle text."""

import re
from collections import Counter
from functools import cache
from random import Random

import msgspec
import pytest

from benchmarks import guessing
from quiz.bank.content import Form
from quiz.bank.examining import examine
from quiz.bank.files import question_in, read_track
from quiz.common.tracks import folders
from quiz.variations.concepts import CONCEPTS
from quiz.variations.generating import generate, search
from quiz.variations.sorting import in_memory, starter
from records.auditing import audit
from records.reading import read
from records.replaying import replay
from rules.cards import straighten
from rules.digests import digests

TRACKS = [read_track(each) for each in folders().values()]
QUESTIONS = {slug: each for track in TRACKS for slug, each in track.questions.items()}
BELIEFS = {slug for each in TRACKS for slug in each.track.misconceptions}


@cache
def sample(slug):
    """As many questions as it takes to meet six sets of deciding cards."""
    found, random = {}, Random(slug)
    for _ in range(6):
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
    return in_memory(oracle, lambda: names)


def check(found, pool):
    assert found, "`python -m tests.variations.show` says why there is none"
    tables = msgspec.json.decode(msgspec.json.encode(found.content))
    content = question_in(tables, found.concept.slug, BELIEFS)
    assert not examine(content, pool.cards).faults
    assert set(found.marking.right) == set(content.expected) != set()
    assert set(content.rules) <= set(digests())
    assert all(f'"{name}"' in content.record for name in found.deciding)
    assert all(each.misconception in BELIEFS for each in content.options if not each.right)
    texts = [each.text for each in content.options if each.text]
    assert len(set(texts)) == len(texts)
    for prose in (content.prompt, *texts, *(each.why for each in content.options)):
        assert re.fullmatch(r"[^a-z].*[.?!]”?", prose), prose
        assert not re.search(r"['~]|(?<!\()#|  | [,.]|\.\.|\bNone\b(?! of)|’s The ", prose), prose
    game = read(content.record).games[0]
    played = replay(game, pool.cards)
    turn = played.end.turn.player
    assert {(each.name[0], each.name == turn) for each in played.end.players} == {
        ("A", True),
        ("N", False),
    }
    for finding in audit(game, played, pool.cards):
        assert finding.agrees or finding.moment.request["object"] == found.asked.object


def test_there_is_a_concept_for_each_question_of_the_track():
    assert list(CONCEPTS) == list(QUESTIONS)
    assert len({each.name for each in CONCEPTS.values()}) == len(CONCEPTS)


@pytest.mark.parametrize("slug", CONCEPTS)
@pytest.mark.sweep
def test_the_starter_pool_gives_six_sound_and_distinct_questions(slug):
    assert len(sample(slug)) == 6
    for found in sample(slug):
        check(found, starter())


@pytest.mark.parametrize("slug", CONCEPTS)
@pytest.mark.sweep
def test_oracle_cards_give_sound_questions(slug, real_cards):
    for seed in (0, 1):
        check(generate(CONCEPTS[slug], seed, real_cards), real_cards)


@pytest.mark.parametrize("slug", CONCEPTS)
def test_near_twins_are_sound_and_differ_in_their_answer_and_in_little_else(slug):
    twins = [generate(CONCEPTS[slug], seed, starter()) for seed in (40, 41)]
    for found in twins:
        check(found, starter())
    answers = [[e.text or e.target or e.value for e in t.content.options if e.right] for t in twins]
    assert answers[0] != answers[1]
    one, other = (each.content.record for each in twins)
    assert twins[0].content.viewpoint == twins[1].content.viewpoint
    ours, theirs = (Counter(re.findall(r'new card \S+ "(.*?)"', each)) for each in (one, other))
    assert max((ours - theirs).total(), (theirs - ours).total()) <= 1


def test_a_seeds_being_even_doesnt_tell_its_verdict():
    for concept in CONCEPTS.values():
        assert 400 < sum(concept.is_first(seed) for seed in range(0, 2000, 2)) < 600


@pytest.mark.sweep
def test_wording_tells_little_more_than_chance():
    """A rough guard on few questions. The benchmark holds the goal."""
    questions = [each for each in everything() if each.content.form is Form.VERDICT]
    seen = [guessing.hidden(each.concept.slug, each.content) for each in questions]
    lessons, exam = seen[::2], seen[1::2]
    for score in guessing.guessers(lessons).values():
        assert guessing.hits(exam, score) - guessing.chance(exam) < 2 * guessing.GOAL
    told = [each._replace(options=("Yes", "No", "No."), right=0) for each in seen]
    assert guessing.hits(told, guessing.learnt(told)) == 1


@pytest.mark.sweep
def test_a_twin_with_no_cards_left_is_served_as_often_as_the_other():
    class Swept:
        def __contains__(self, deciding):
            return bool({"Day of Judgment", "Pyroclasm"} & {*deciding})

    concept, random = CONCEPTS["councils-judgment-on-the-stack"], Random(1)
    seeds = [search(concept, starter(), random, Swept()).seed for _ in range(12)]
    assert 3 < sum(map(concept.is_first, seeds)) < 9


@pytest.mark.sweep
def test_an_aura_that_is_shown_entering_has_no_trigger_to_ignore(real_cards):
    for seed in range(0, 30, 2):
        found = generate(CONCEPTS["dead-weight-and-a-trick"], seed, real_cards)
        assert not any("When" in real_cards.cards.get(n).faces[0].text for n in found.deciding)


@pytest.mark.parametrize("slug", ["dead-weight-and-a-trick", "a-well-dressed-angel"])
def test_a_prompt_says_what_a_trick_was_cast_on(slug):
    for found in sample(slug):
        trick = re.findall(r'"([^"]+)" cast from hand', found.content.record)[-1]
        aimed = f'"{trick}" target' in found.content.record
        told = f"resolves {re.escape(trick)} (on|targeting) "
        assert bool(re.search(told, straighten(found.content.prompt))) == aimed
