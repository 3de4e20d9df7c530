"""A second account is no quiet way to an exam's key."""

from pytest_django.asserts import assertContains, assertNotContains

from quiz.mentoring.models import Assignment
from tests.authors import Fields
from tests.groups import Person, work


def set_exam(mentor, week, **changes):
    """By the form, as it first comes."""
    path = f"{week.get_absolute_url()}assign/"
    form = Fields(mentor.get(path)).values | {"mode": "exam", "for_everyone": "on"}
    return mentor.post(path, form | {"due_at": "2090-07-01T18:00"} | changes)


def test_results_wait_for_the_due_date_unless_the_mentor_says_otherwise(mentor, ann, week):
    set_exam(mentor, week)
    ann.start(exam := Assignment.objects.get())
    assertContains(ann.hand_in(exam), "after the due date")
    assert ann.get(work(exam, 1)).status_code == 302


def test_an_exam_can_be_kept_to_those_who_are_members(mentor, group, week):
    assertContains(set_exam(mentor, week, no_newcomers="on"), "Nobody has joined yet")
    ann = Person("ann").joins(group)
    set_exam(mentor, week, no_newcomers="on")
    exam, twin = Assignment.objects.get(), Person("twin").joins(group)
    for how in ({}, {"restore": ""}):
        mentor.post(f"{exam.get_absolute_url()}archive/", how)
    assert [each.get(work(exam)).status_code for each in (ann, twin)] == [200, 404]


def test_a_sitting_leaves_a_trace_when_its_candidate_and_their_account_go(mentor, group, exam):
    twin, idle = Person("twin").joins(group), Person("idle").joins(group)
    twin.start(exam), twin.hand_in(exam)
    assertNotContains(mentor.get(exam.get_absolute_url()), "people who left")
    for each in (twin, idle):
        each.post(f"{group.get_absolute_url()}leave/")
    page = mentor.get(exam.get_absolute_url())
    for words in ("<b>Twin</b>", "0 of 2 answered", "Result released"):
        assertContains(page, words)
    assertNotContains(page, "Idle")
    twin.user.delete(), idle.user.delete()
    page = mentor.get(exam.get_absolute_url())
    assertContains(page, "1 sitting by an account since deleted")
    assertNotContains(page, "Twin")
