import csv
import io
import json
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from pytest_django.asserts import assertContains, assertNotContains

from quiz.mentoring.models import Assignment, Paper
from quiz.mentoring.views import results
from tests.groups import RIGHT, WRONG, Person, assign, work
from tests.questions import load_targeting


def outcomes(mentor, assignment, **query):
    rows = mentor.get(assignment.get_absolute_url(), query).context["rows"]
    return {
        row.paper.member.name: [row.status, *(cell and cell.outcome.words for cell in row.cells)]
        for row in rows
    }


def reassign(mentor, assignment):
    return mentor.post(f"{assignment.get_absolute_url()}misses/", follow=True)


def test_the_grid_tells_unstarted_wrong_right_and_late_apart(mentor, ann, ned, practice, wait):
    ann.answer(practice, 1, RIGHT[1]), ned.answer(practice, 1, WRONG[1])
    wait(days=2)
    ann.answer(practice, 2, RIGHT[2])
    assert outcomes(mentor, practice) == {
        "Ann": ["Done late", "right", "right, late"],
        "Ned": ["Overdue", "wrong", "not answered"],
    }
    Paper.objects.update(extended_to=practice.due_at + timedelta(days=5))
    assert outcomes(mentor, practice)["Ann"] == ["Done", "right", "right"]


def test_the_grid_pages_and_its_queries_do_not_grow(mentor, group, ann, practice, monkeypatch):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            mentor.get(practice.get_absolute_url())
        return len(captured)

    ann.answer(practice, 1, WRONG[1])
    few = queries()
    for name in ("bo", "cy", "di", "ed"):
        Person(name).joins(group).post(work(practice, 2), {"answer": WRONG[2]})
    assert queries() == few
    monkeypatch.setattr(results, "ROWS_A_PAGE", 3)
    assert list(outcomes(mentor, practice, page=2)) == ["Di", "Ed"]


def test_mistakes_are_ranked_by_misconception_and_by_rule(mentor, group, ann, ned, practice):
    ann.answer(practice, 1, WRONG[1]), ann.answer(practice, 2, WRONG[2])
    ned.answer(practice, 1, RIGHT[1]), ned.answer(practice, 2, WRONG[2])
    ned.answer(practice, 2, ["#2"], "?again")
    for path in (practice.get_absolute_url(), f"{group.get_absolute_url()}mistakes/"):
        mistakes = mentor.get(path).context["mistakes"]
        assert [(bar.label, bar.misses, bar.note) for bar in mistakes.by_misconception] == [
            ("Only an opponent’s things can be targeted", 2, "by 2 people"),
            ("Targets are checked only once", 1, "by 1 person"),
        ]
        assert [(bar.rule, bar.misses, bar.note) for bar in mistakes.by_rule] == [
            ("115.2", 3, "of 4"),
            ("608.2b", 3, "of 4"),
        ]


def test_each_is_assigned_their_own_misses(mentor, group, ann, ned, practice):
    ann.answer(practice, 1, WRONG[1]), ann.answer(practice, 2, RIGHT[2])
    ned.answer(practice, 2, WRONG[2])
    Person("bo").joins(group).answer(practice, 1, RIGHT[1])
    reassign(mentor, practice)
    misses = Assignment.objects.latest("pk")
    assert outcomes(mentor, misses) == {
        "Ann": ["Not started", "not answered", None],
        "Ned": ["Not started", None, "not answered"],
    }
    assertContains(ned.get(work(misses, 1)), "A sample pick")
    assert not Person("cy").joins(group).member.papers.filter(assignment=misses).exists()


def test_misses_do_not_give_an_unreleased_exam_away(mentor, ann, week, tomorrow, wait):
    exam = assign(week, mode="exam", due_at=tomorrow, release="due")
    ann.start(exam), ann.answer(exam, 1, WRONG[1]), ann.hand_in(exam)
    assertContains(reassign(mentor, exam), "once its result is released")
    wait(days=1)
    reassign(mentor, exam)
    assert Assignment.objects.latest("pk").items.count() == 2


def test_the_spreadsheet(mentor, group, ann, practice):
    names = ["=1+1", "+1", "-1", "@SUM(A1)", 'Zoë "Z", 2nd; =1']
    for number, name in enumerate(names):
        Person(f"user{number}").joins(group, name)
    ann.answer(practice, 1, RIGHT[1])
    Assignment.objects.update(title='Été "1"\\')
    response = mentor.get(f"{practice.get_absolute_url()}results.csv")
    assert response.content.startswith(b"\xef\xbb\xbf")
    assert response["Content-Disposition"] == "attachment; filename*=utf-8''%C3%A9t%C3%A9-1.csv"
    head, *rows = csv.reader(io.StringIO(response.content.decode("utf-8-sig")))
    assert head[-2:] == ["1. A sample verdict", "2. A sample pick"]
    assert ["Ann", "In progress", "1", "1", "2", "50", "right", "not answered"] in rows
    assert {row[0] for row in rows} == {"Ann", names[-1], *(f"'{name}" for name in names[:-1])}


def test_a_name_stays_text_in_the_grid(mentor, group, practice):
    Person("zoe").joins(group, '"><i>')
    assertNotContains(mentor.get(practice.get_absolute_url()), '"><i>')


def demo(*args):
    out = io.StringIO()
    call_command("demo", "--json", *args, stdout=out)
    return json.loads(out.getvalue())


def test_the_demo_gives_fresh_logins_that_work(db, client):
    load_targeting()
    first, logins = demo(), demo()
    assert first["mentor"]["username"] != logins["mentor"]["username"]
    grid = Assignment.objects.filter(title="Choosing targets").latest("pk").get_absolute_url()
    for who, status in (("outsider", 404), ("candidate", 404), ("mentor", 200)):
        assert client.post("/accounts/login/", logins[who]).status_code == 302
        page = client.get(grid)
        assert page.status_code == status
    for outcome in (": right", ": wrong", ", late", ": not answered", ", disputed"):
        assertContains(page, f'{outcome}"')


def test_the_demo_refuses_real_users_unless_forced(mentor):
    load_targeting()
    with pytest.raises(CommandError, match="has real users"):
        demo()
    assert set(demo("--force")) == {"mentor", "candidate", "outsider"}
