from pytest_django.asserts import assertContains, assertNotContains

from quiz.mentoring.models import Answer, Dispute, Task
from tests.groups import RIGHT, WRONG, assign, new_set, work
from tests.questions import load_targeting


def cell(person, number):
    task = Task.objects.get(paper__member=person.member, item__number=number)
    return f"/groups/{person.member.group_id}/answers/{task.pk}/"


def test_each_answer_is_explained_at_once(ann, practice):
    assertNotContains(ann.get(work(practice, 1)), "Look twice")
    page = ann.get(ann.answer(practice, 1, WRONG[1]).url)
    assertContains(page, "Targets are checked only once")


def test_a_form_sent_twice_counts_once(ann, practice):
    for choices in (WRONG[2], RIGHT[2]):
        page = ann.post(work(practice, 2), {"answer": choices, "try": 1}, follow=True)
    assertContains(page, "An earlier answer had already arrived")
    assert not Answer.objects.get().correct


def test_another_try_does_not_change_the_first(mentor, ann, practice):
    ann.answer(practice, 1, WRONG[1])
    ann.answer(practice, 1, RIGHT[1], "?again", **{"try": 2})
    assertContains(ann.get(work(practice, 1)), "Only your first answer counts, and it was wrong")
    assertContains(mentor.get(practice.get_absolute_url()), "Ann, question 1: wrong")
    assertContains(mentor.get(cell(ann, 1)), "Chosen, wrong")
    assertContains(mentor.get(cell(ann, 1), {"try": 2}), "Chosen, right")


def test_an_empty_answer_is_not_a_try(ann, practice):
    assertContains(ann.answer(practice, 1, []), "Choose an answer first")
    assert not Answer.objects.exists()


def test_the_home_page_shows_what_is_due_and_resumes(ann, practice):
    assertContains(ann.get("/"), "Start<")
    ann.answer(practice, 1, RIGHT[1])
    assertContains(ann.get("/"), f'href="{work(practice, "resume")}">Resume')
    assert ann.get(work(practice, "resume")).url == work(practice, 2)
    ann.answer(practice, 2, RIGHT[2])
    assertNotContains(ann.get("/"), "Week one")


def test_an_archived_assignment_is_no_longer_due(mentor, ann, practice):
    mentor.post(f"{practice.get_absolute_url()}archive/")
    assertNotContains(ann.get("/"), "Week one")
    mentor.post(f"{practice.get_absolute_url()}archive/", {"restore": ""})
    assertContains(ann.get("/"), "Week one")


def test_a_dispute_and_its_reply(mentor, ann, group, practice):
    ann.answer(practice, 1, WRONG[1])
    ann.post(work(practice, 1, "dispute"), {"note": "<b>Surely</b> not"})
    assertContains(mentor.get(group.get_absolute_url()), "1 dispute waits")
    assertContains(mentor.get(f"{group.get_absolute_url()}disputes/"), cell(ann, 1))
    page = mentor.get(cell(ann, 1))
    assertContains(page, "&lt;b&gt;Surely&lt;/b&gt; not")
    assertContains(page, "Gladecover Scout")
    mentor.post(cell(ann, 1), {"reply": "It checks twice."})
    assertContains(ann.get(group.get_absolute_url()), "Mentor replied")
    assertContains(ann.get(work(practice, 1)), "It checks twice.")
    assertNotContains(mentor.get(group.get_absolute_url()), "dispute waits")


def test_a_dispute_is_no_way_to_see_the_key_first(ann, practice):
    assert ann.post(work(practice, 1, "dispute"), {"note": ""}).status_code == 404


def test_a_note_that_is_too_long_is_handed_back(ann, practice):
    ann.answer(practice, 1, WRONG[1])
    page = ann.post(work(practice, 1, "dispute"), {"note": "why " * 501})
    assertContains(page, "at most 2000 characters")
    assertContains(page, "why " * 500)
    assert not Dispute.objects.exists()


def test_homework_feeds_review_and_an_exam_only_once_its_result_is_seen(ann, group):
    load_targeting()
    questions = new_set(group, "unsummon-in-response")
    exam = assign(questions, mode="exam", release="submission")
    ann.start(exam)
    task = Task.objects.get(paper__member=ann.member)
    task.answers.create(key=task.key, shown=[], chosen=["0"], correct=False, misconceptions=[])
    assertContains(ann.get("/progress/"), "No answers yet")
    task.paper.hand_in()
    ann.get(work(exam))
    assertContains(ann.get("/progress/"), "0 of 1 assigned answer right")
    assertContains(ann.get("/study/"), "<b>1</b> missed")
