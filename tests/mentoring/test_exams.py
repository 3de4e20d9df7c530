import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from pytest_django.asserts import assertContains, assertNotContains

from quiz.exams.models import Saving
from quiz.mentoring.models import Answer, Paper, Task
from tests.groups import RIGHT, WRONG, assign, new_set, work


def sit(person, exam, answers):
    person.start(exam)
    for number, choices in answers.items():
        assert person.answer(exam, number, choices).status_code == 204


def extend(mentor, paper, **fields):
    path = f"/groups/{paper.assignment.group_id}/papers/{paper.pk}/"
    return mentor.post(path, {"extra_minutes": 0} | fields, follow=True)


def test_no_question_shows_before_the_clock_starts(ann, exam):
    assert ann.get(work(exam, 1)).url == work(exam)
    assert ann.answer(exam, 1, ["1"]).url == work(exam)
    assert not Answer.objects.exists()


def test_starting_twice_does_not_restart_the_clock(ann, exam, wait):
    assert ann.start(exam).url == work(exam, 1)
    started = Paper.objects.get().started_at
    wait(minutes=5)
    ann.start(exam)
    assert Paper.objects.get().started_at == started


def test_an_answer_can_be_changed_and_cleared(ann, exam):
    sit(ann, exam, {2: WRONG[2]})
    ann.answer(exam, 2, RIGHT[2])
    assert (Answer.objects.get().correct, Answer.objects.get().misconceptions) == (True, [])
    ticked = re.findall(r'value="(#\d)"[^>]* checked', ann.get(work(exam, 2)).text)
    assert sorted(ticked) == RIGHT[2]
    ann.answer(exam, 2, [])
    assert not Answer.objects.exists()


def test_moving_on_saves_without_a_script(ann, exam):
    ann.start(exam)
    assert ann.answer(exam, 2, RIGHT[2], go="1").url == work(exam, 1)
    assert ann.answer(exam, 1, RIGHT[1], go="finish").url == work(exam, "submit")
    assertContains(ann.hand_in(exam), "2 of 2 right, 100%")


@pytest.mark.parametrize("choices", [["#1"], ["#1", "#3", "#2"]])
def test_several_answers_are_all_or_nothing(ann, exam, choices):
    sit(ann, exam, {1: RIGHT[1], 2: choices})
    page = ann.hand_in(exam)
    assertContains(page, "1 of 2 right, 50%")
    assertContains(page, "Not passed")


def test_the_pass_mark_itself_passes_and_a_blank_is_wrong(ann, week):
    exam = assign(week, mode="exam", pass_mark=50)
    sit(ann, exam, {1: RIGHT[1]})
    assertContains(ann.hand_in(exam), ">Passed<")
    assertContains(ann.get(work(exam, 2)), "You left this one blank")


def test_an_answer_that_is_not_on_offer_keeps_the_saved_one(ann, exam):
    sit(ann, exam, {1: RIGHT[1]})
    assertContains(ann.answer(exam, 1, ["9"]), "wasn’t saved", status_code=400)
    assert Answer.objects.get().correct


def test_the_server_enforces_the_time_limit(ann, exam, wait):
    sit(ann, exam, {2: WRONG[2]})
    wait(minutes=30)
    late = ann.post(work(exam, 2), {"answer": RIGHT[2], "go": "stay"})
    assert late.status_code == 409
    assertContains(ann.get(work(exam)), "0 of 2 right")


def test_an_answer_in_flight_as_the_paper_is_handed_in_is_refused(ann, exam):
    ann.start(exam)
    paper = Paper.objects.get()
    ann.hand_in(exam)
    assert paper.save_answer(2, pytest.fail, None) is Saving.TOO_LATE


def test_extra_minutes_are_one_persons(mentor, ann, ned, exam, wait):
    extend(mentor, ann.member.papers.get(), extra_minutes=15)
    ann.start(exam), ned.start(exam)
    wait(minutes=40)
    assert ann.answer(exam, 2, RIGHT[2]).status_code == 204
    assert ned.answer(exam, 2, RIGHT[2]).status_code == 409


@pytest.mark.parametrize("started", [True, False])
def test_extra_minutes_that_the_due_date_cuts_short_are_said_to_be(
    mentor, ann, exam, wait, started
):
    wait(days=1, minutes=-35)
    if started:
        ann.start(exam)
    paper = Paper.objects.get()
    assertContains(extend(mentor, paper, extra_minutes=4), "extension is saved")
    page = extend(mentor, paper, extra_minutes=15)
    assertContains(page, "the due date cuts Ann’s time short")
    assertContains(page, "For the full 45 minutes")
    assertContains(ann.get(work(exam)), "45 minutes, but the due date ends it sooner")
    later = f"{exam.due_at + timedelta(minutes=12):%Y-%m-%dT%H:%M}"
    assertContains(extend(mentor, paper, extra_minutes=15, extended_to=later), "extension is saved")


def test_one_minute_is_singular(mentor, ann, week):
    exam = assign(week, mode="exam", minutes=1)
    extension = f"/groups/{exam.group_id}/papers/{Paper.objects.get().pk}/"
    for page in (mentor.get(exam.get_absolute_url()), mentor.get(extension), ann.get(work(exam))):
        assert re.findall(r"\b1 minutes?", page.text) == ["1 minute"]


def test_a_result_that_was_seen_outlasts_a_new_date(mentor, ann, ned, week, tomorrow, wait):
    exam = assign(week, mode="exam", due_at=tomorrow, release="due")
    for person in (ann, ned):
        sit(person, exam, RIGHT)
        person.hand_in(exam)
    wait(days=1)
    assertContains(ann.get(work(exam)), "2 of 2 right")
    later = f"{tomorrow + timedelta(days=7):%Y-%m-%dT%H:%M}"
    form = {"title": "Again", "due_at": later, "release": "due", "pass_mark": 80}
    changed = mentor.post(f"{exam.get_absolute_url()}settings/", form, follow=True)
    assertContains(changed, "1 candidate has already been shown their result")
    assertContains(ann.get(work(exam)), "2 of 2 right")
    assertContains(ann.get(work(exam, 1)), "Look twice.")
    assertNotContains(ned.get(work(exam)), "2 of 2")


def test_a_missed_exam_shows_no_key_and_can_be_extended(mentor, ann, exam, wait):
    wait(days=2)
    ann.start(exam)
    assertContains(ann.get(work(exam, 1), follow=True), "closed before you started")
    later = f"{exam.due_at + timedelta(days=3):%Y-%m-%dT%H:%M}"
    extend(mentor, Paper.objects.get(), extended_to=later)
    sit(ann, exam, RIGHT)


def test_no_extension_reopens_an_exam_whose_key_was_seen(mentor, ann, exam, wait):
    sit(ann, exam, WRONG)
    wait(minutes=31)
    assertContains(ann.get(work(exam, 2)), "Look twice.")
    assertContains(extend(mentor, Paper.objects.get(), extra_minutes=60), "still over")
    assert ann.answer(exam, 2, RIGHT[2]).status_code == 409


def test_leaving_and_joining_again_is_no_resit(ann, group, exam):
    sit(ann, exam, WRONG)
    ann.hand_in(exam)
    ann.post(f"/groups/{group.pk}/leave/")
    ann.post(f"/groups/join/{group.code}/", {"name": "Ann"})
    assertContains(ann.get(work(exam)), "0 of 2 right")


def test_an_exam_page_leads_nowhere_near_the_key(ann, exam):
    ann.start(exam)
    for task in Task.objects.all():
        page = ann.get(work(exam, task.item.number)).text
        content = task.key.version.content
        secrets = [content.title, content.lesson, task.seed, "new card", "/lab/", "/questions/"]
        secrets += ["ticket", *(option.why for option in content.options)]
        assert [each for each in secrets if each in page] == []


@pytest.mark.parametrize("handed_in", [False, True])
def test_before_release_nothing_depends_on_being_right(ann, week, group, tomorrow, handed_in):
    exam = assign(week, mode="exam", due_at=tomorrow, release="due")
    sit(ann, exam, RIGHT)
    if handed_in:
        ann.hand_in(exam)

    def everything():
        paths = ["/", "/questions/", "/accounts/download/", "/progress/", group.get_absolute_url()]
        paths.append(work(exam))
        paths += [work(exam, part) for part in (1, 2, "resume", "submit")]
        pages = [ann.get(path, follow=True) for path in paths]
        pages.append(ann.post(work(exam, 1, "dispute"), {"note": "Why?"}))
        volatile = r'csrfmiddlewaretoken" value="\w+"|"now": \d+'
        return [re.sub(volatile, "", page.text) for page in pages]

    when_right = everything()
    Answer.objects.update(correct=False, misconceptions=["checked-once"])
    assert everything() == when_right
    assert not any("Look twice" in page or "A sample verdict" in page for page in when_right[2:])
    assert '"chosen"' not in when_right[2]


def test_release_after_the_due_date(ann, week, tomorrow, wait):
    exam = assign(week, mode="exam", due_at=tomorrow, release="due")
    sit(ann, exam, RIGHT)
    assertNotContains(ann.hand_in(exam), "2 of 2")
    wait(days=1)
    assertContains(ann.get(work(exam)), "2 of 2 right")
    assertContains(ann.get(work(exam, 1)), "Look twice.")
    verdict, pick = ann.get("/accounts/download/").json()["mentoring.answer"]
    assert (verdict["correct"], verdict["chosen"]) == (True, RIGHT[1])
    assert WRONG[1][0] in verdict["shown"]
    assert "Grizzly Bears (#1)" in pick["chosen"]


def test_showing_and_saving_take_few_queries_however_long_the_exam(ann, week, group):
    def queries(exam):
        sit(ann, exam, {1: RIGHT[2]})
        with CaptureQueriesContext(connection) as captured:
            ann.answer(exam, 1, WRONG[2])
        return len(captured)

    short, long = new_set(group, "two"), new_set(group, "two", "one")
    assert queries(assign(short, mode="exam")) == queries(assign(long, mode="exam")) <= 20
