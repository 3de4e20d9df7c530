import re

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from quiz.mentoring.models import Answer, Dispute, Task
from tests.groups import RIGHT, WRONG, Person, work
from tests.questions import PICK, VERDICT, edited, load_track


def sit(person, exam, second):
    person.start(exam), person.answer(exam, 1, RIGHT[1]), person.answer(exam, 2, second)
    return person.hand_in(exam)


def dispute(person, assignment, number=2):
    """Gives the address of its cell."""
    person.post(work(assignment, number, "dispute"), {"note": "Surely not."})
    task = Task.objects.get(paper__member=person.member, item__number=number)
    return f"/groups/{assignment.group_id}/answers/{task.pk}/"


def column(assignment, number=2):
    return f"{assignment.get_absolute_url()}questions/{number}/"


def passed(mentor, exam):
    rows = mentor.get(exam.get_absolute_url()).context["rows"]
    return [row.paper.member.name for row in rows if row.status == "Passed"]


def foretold(page):
    """For each button, whose result it would change and to what."""
    found = re.findall(r'(?s)class="decision">(.*?)<button[^>]* value="(\w+)"', page.text)
    return {do: dict(re.findall(r"<li>(\w+): .*?<b>(.*?)</b>", text)) for text, do in found}


@pytest.fixture
def cell(group, ann, ned, exam):
    """Ann disputes an answer that Ned gave too. Zoe's was wrong in another way."""
    (
        sit(ann, exam, WRONG[2]),
        sit(ned, exam, WRONG[2]),
        sit(Person("zoe").joins(group), exam, ["#3"]),
    )
    return dispute(ann, exam)


def test_a_reply_can_be_read_after_the_question_is_dropped(mentor, ann, ned, exam, cell):
    mentor.post(cell, {"reply": "You have a point."})
    mentor.post(column(exam), {"do": "drop"})
    cover = ann.get(work(exam))
    for words in ("1 of 1 right", "Mentor replied", f'href="{work(exam, 2)}"'):
        assertContains(cover, words)
    for words in ("You have a point.", "has dropped this question"):
        assertContains(ann.get(work(exam, 2)), words)
    assert ned.get(work(exam, 2)).status_code == 302


def test_a_note_sent_as_its_question_is_dropped_arrives(mentor, ann, practice):
    ann.answer(practice, 2, WRONG[2])
    mentor.post(column(practice), {"do": "drop"})
    assertContains(mentor.get(dispute(ann, practice)), "Surely not.")
    assertNotContains(ann.get(work(practice, 2) + "?again"), "Try again")
    ann.post(work(practice, 2), {"answer": RIGHT[2]})
    assert Answer.objects.count() == 1


@pytest.mark.parametrize(("reach", "names"), [("own", ["Ann"]), ("alike", ["Ann", "Ned"])])
def test_upholding_does_what_was_foretold_and_can_be_undone(mentor, ann, exam, cell, reach, names):
    assert foretold(mentor.get(cell))[reach] == dict.fromkeys(names, "passed")
    assert passed(mentor, exam) == []
    page = mentor.post(cell, {"uphold": reach}, follow=True)
    assertContains(page, "Ann: passed.")
    assert passed(mentor, exam) == names
    assertContains(ann.get(work(exam)), "2 of 2 right")
    assertContains(ann.get(work(exam, 2)), "Mia upheld it")
    assert foretold(page)["nobody"] == dict.fromkeys(names, "not passed")
    mentor.post(cell, {"uphold": "nobody"})
    assert passed(mentor, exam) == []
    assertContains(ann.get(work(exam, 2)), "No reply yet")


def test_upheld_for_all_settles_like_disputes_and_later_answers(
    mentor, group, ann, ned, exam, cell
):
    dispute(ned, exam)
    mentor.post(cell, {"uphold": "alike", "reply": "Granted."})
    assert not Dispute.objects.filter(replied_at=None).exists()
    assertContains(ann.get(work(exam, 2)), "Granted.")
    ann.user.delete()
    assertContains(sit(late := Person("lee").joins(group), exam, WRONG[2]), "2 of 2 right")
    assertContains(late.get(work(exam, 2)), "counts as right for all who gave it")


@pytest.mark.parametrize(("reach", "names"), [("own", ["Ann"]), ("alike", ["Ann", "Ned"])])
def test_what_was_upheld_survives_a_regrade(mentor, exam, cell, tmp_path, reach, names):
    mentor.post(cell, {"uphold": reach})
    load_track(tmp_path, one=VERDICT, two=edited(PICK, "Her own will do.", "Hers will do."))
    assert foretold(mentor.get(column(exam)))["regrade"] == {}
    assertContains(mentor.post(column(exam), {"do": "regrade"}, follow=True), "0 marks changed")
    assert passed(mentor, exam) == names


def test_a_drop_foretells_only_finished_sittings(mentor, group, exam, cell):
    Person("lee").joins(group).start(exam)
    everyone = ["Ann", "Ned", "Zoe"]
    assert foretold(mentor.get(column(exam, 1))) == {"drop": {}}
    assert foretold(mentor.get(column(exam))) == {"drop": dict.fromkeys(everyone, "passed")}
    mentor.post(column(exam), {"do": "drop"})
    assert passed(mentor, exam) == everyone
    assert foretold(mentor.get(column(exam))) == {"restore": dict.fromkeys(everyone, "not passed")}


@pytest.mark.parametrize("given", [[], RIGHT[2]], ids=["blank", "right"])
def test_only_a_wrong_answer_can_be_upheld(mentor, ann, exam, given):
    sit(ann, exam, given)
    cell = dispute(ann, exam)
    assert foretold(mentor.get(cell)) == {}
    mentor.post(cell, {"uphold": "own"})
    assert not Dispute.objects.get().upheld
