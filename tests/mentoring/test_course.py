from datetime import timedelta

import pytest
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from quiz.bank.files import BUILT_IN, read_track
from quiz.bank.loading import load
from quiz.mentoring.models import Answer, Assignment
from tests.groups import RIGHT, WRONG, work

DAY, MINUTE = timedelta(days=1), timedelta(minutes=1)


def test_one_action_lays_out_four_weeks(mentor, group, ann):
    load(*(read_track(BUILT_IN / name) for name in ("targeting", "layers")))
    mentor.post(f"/groups/{group.pk}/course/", {"start": timezone.localdate()})
    first, second, exam = group.assignments.order_by("opens_at")
    assert (first.title, first.items.count()) == ("Week 1: Targeting", 12)
    assert second.opens_at == first.due_at + MINUTE == first.opens_at + 7 * DAY
    assert (exam.items.filter(varied=True).count(), exam.pass_mark) == (20, 70)
    assert exam.due_at + MINUTE == first.opens_at + 28 * DAY
    assertContains(ann.get(work(first)), 'href="/primer/targeting/"')
    assertContains(ann.get("/"), "Week 1")
    assertNotContains(ann.get("/"), "Week 2")
    assertContains(ann.get(group.get_absolute_url()), "Coming up")
    listed = mentor.get(group.get_absolute_url()).context["page"]
    assert list(listed) == [first, second, exam]


def test_a_course_doesnt_start_in_the_past(mentor, group):
    page = mentor.post(f"/groups/{group.pk}/course/", {"start": timezone.localdate() - 2 * DAY})
    assertContains(page, "That day has passed")
    assert not Assignment.objects.exists()


@pytest.mark.parametrize("mode", ["practice", "exam"])
def test_nothing_is_shown_or_taken_before_it_opens(ann, practice, mode):
    Assignment.objects.update(mode=mode, opens_at=timezone.now() + DAY, note="Read <b>608</b>.")
    cover = ann.get(work(practice))
    assertContains(cover, "It opens")
    assertContains(cover, "Read &lt;b&gt;608&lt;/b&gt;.")
    assertNotContains(cover, practice.items.first().title)
    for page in (
        ann.get(work(practice, 1)),
        ann.start(practice),
        ann.post(work(practice, 2), {"answer": RIGHT[2]}),
    ):
        assert page.url == work(practice)
    assert not Answer.objects.exists()
    assert practice.papers.get(member=ann.member).started_at is None


def test_the_groups_page_says_who_is_behind_and_what_is_got_wrong(mentor, group, ann, practice):
    assertNotContains(mentor.get(group.get_absolute_url()), "Behind")
    ann.answer(practice, 1, WRONG[1])
    Assignment.objects.update(due_at=timezone.now() - DAY)
    page = mentor.get(group.get_absolute_url())
    assertContains(page, "Ann</a>: 1 overdue")
    assertContains(page, "Targets are checked only once")
