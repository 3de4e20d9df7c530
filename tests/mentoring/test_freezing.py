from dataclasses import replace

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from quiz.bank import examining
from quiz.mentoring import rechecking
from quiz.mentoring.models import Answer
from quiz.reference.signals import official_data_loaded
from rules.sources import CardList, starter_pool
from tests.groups import RIGHT, WRONG, Person, work
from tests.questions import PICK, VERDICT, edited, load_track


@pytest.fixture
def reword(monkeypatch):
    """As if an import had given a card other text."""

    def reword(name, text):
        pool = starter_pool()
        card = pool.get(name)
        changed = replace(card, faces=(replace(card.faces[0], text=text),))
        others = [pool.get(each) for each in pool.names() if each != name]
        monkeypatch.setattr(rechecking, "card_source", lambda: CardList([changed, *others]))
        official_data_loaded.send(None)

    return reword


def column(assignment, number):
    return f"{assignment.get_absolute_url()}questions/{number}/"


def act(mentor, assignment, number, action):
    return mentor.post(column(assignment, number), {"do": action}, follow=True)


def flags(mentor, assignment):
    found = mentor.get(assignment.get_absolute_url()).context["review"].flags
    return [(flag.item.number, flag.serious, bool(flag.replacements)) for flag in found]


def test_an_edit_does_not_reach_an_assignment(mentor, ann, practice, tmp_path):
    load_track(tmp_path, one=edited(VERDICT, "Look twice.", "Look thrice."), two=PICK)
    ann.answer(practice, 1, RIGHT[1])
    assertContains(ann.get(work(practice, 1)), "Look twice.")
    assert flags(mentor, practice) == [(1, False, True)]
    assertContains(act(mentor, practice, 1, "regrade"), "0 marks changed")
    assertContains(ann.get(work(practice, 1)), "Look thrice.")
    assert flags(mentor, practice) == []


def test_a_version_that_asks_something_else_cannot_regrade(mentor, practice, tmp_path):
    load_track(tmp_path, one=PICK, two=PICK)
    assert flags(mentor, practice) == [(1, False, False)]
    assertContains(act(mentor, practice, 1, "regrade"), "nothing to regrade")


def test_new_card_text_that_changes_nothing_raises_no_flag(mentor, practice, reword):
    reword("Craw Wurm", "Trample")
    assert flags(mentor, practice) == []


def test_a_changed_ruling_is_flagged_and_marks_wait_for_a_regrade(
    mentor, group, ann, ned, practice, reword
):
    ann.answer(practice, 2, RIGHT[2]), ned.answer(practice, 2, WRONG[2])
    reword("Craw Wurm", "Shroud")
    assert flags(mentor, practice) == [(2, True, True)]
    assertContains(mentor.get(group.get_absolute_url()), "Check the key")
    assertContains(mentor.get(column(practice, 2)), "count this as right:</b> Grizzly Bears<")
    assertContains(ann.get(work(practice)), "1 of 1 right")
    assertNotContains(ann.get(work(practice, 2)), "hroud")

    assertContains(act(mentor, practice, 2, "regrade"), "2 marks changed")
    assert flags(mentor, practice) == []
    assertContains(ned.get(work(practice)), "1 of 1 right")
    assertContains(ann.get(work(practice)), "Missed · regraded")
    assertContains(ann.get(work(practice, 2)), "your answer counts as wrong")
    cell = mentor.get(f"/groups/{group.pk}/answers/{Answer.objects.first().task_id}/")
    assertContains(cell, "now counts as wrong")
    assertNotContains(cell, "hroud")
    late = Person("zoe").joins(group)
    late.answer(practice, 2, WRONG[2])
    assertContains(late.get(work(practice)), "1 of 1 right")


def test_a_regrade_says_first_whose_pass_it_would_change(mentor, ann, ned, exam, reword):
    for person, second in ((ann, RIGHT[2]), (ned, WRONG[2])):
        person.start(exam), person.answer(exam, 1, RIGHT[1]), person.answer(exam, 2, second)
        person.hand_in(exam)
    reword("Craw Wurm", "Shroud")
    page = mentor.get(column(exam, 2))
    assertContains(page, "Ann: passed (100%) → <b>not passed</b> (50%)")
    assertContains(page, "2 marks would change")
    assertContains(ann.get(work(exam)), "2 of 2 right")
    assertContains(act(mentor, exam, 2, "regrade"), "Ann: not passed. Ned: passed.")


def test_where_the_engine_can_no_longer_tell_only_dropping_is_offered(mentor, practice, reword):
    reword("Murder", "Destroy target creature that dreams of flight.")
    assert (2, True, False) in flags(mentor, practice)
    act(mentor, practice, 2, "drop")
    assert (2, True, False) not in flags(mentor, practice)


def test_a_long_recheck_is_spread_over_requests(mentor, practice, reword, monkeypatch):
    reword("Craw Wurm", "Shroud")
    monkeypatch.setattr(rechecking, "_PATIENCE", -1)
    assertContains(mentor.get(practice.get_absolute_url()), "Check more of them")
    assertNotContains(mentor.get(practice.get_absolute_url()), "Check more of them")
    monkeypatch.delattr(examining, "rule_on")
    assert flags(mentor, practice) == [(2, True, True)]


def test_a_dropped_question_leaves_every_score_and_can_come_back(mentor, ann, exam):
    ann.start(exam), ann.answer(exam, 1, WRONG[1]), ann.answer(exam, 2, RIGHT[2])
    page = act(mentor, exam, 1, "drop")
    assert page.context["rows"][0].score == (1, 1, 1)
    assert page.context["mistakes"].wrong == 0
    assertContains(ann.get(work(exam, 1), follow=True), "has dropped that question")
    assertContains(ann.hand_in(exam), "1 of 1 right, 100%")
    assertContains(ann.get(work(exam)), "and 1 that your mentor dropped")
    act(mentor, exam, 1, "restore")
    assertContains(ann.get(work(exam)), "1 of 2 right, 50%")
