import html
import re
from datetime import UTC, datetime

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from quiz.bank.models import Question
from quiz.mentoring import concepts
from quiz.mentoring.models import Answer, Assignment, QuestionSet, Task
from quiz.mentoring.models import sets as set_models
from tests.groups import RIGHT, WRONG, Person, assign, new_set, work
from tests.questions import load_targeting


def slugs(questions):
    return [item.question.slug for item in questions.items.all()]


def send(mentor, questions, page, **fields):
    return mentor.post(f"{questions.get_absolute_url()}{page}", fields, follow=True)


def assign_by_form(mentor, questions, **changes):
    form = {"title": "Friday", "mode": "practice", "for_everyone": "on"} | changes
    return send(mentor, questions, "assign/", **{k: v for k, v in form.items() if v is not None})


@pytest.mark.parametrize(
    ("wanted", "found"),
    [
        ({"topic": "Samples", "level": 1}, 2),
        ({"level": 2}, 0),
        ({"rule": "608"}, 2),
        ({"rule": " CR 608.2B. "}, 2),
        ({"rule": "115.1"}, 0),
        ({"text": "SHROUD bears"}, 1),
        ({"text": "doesn't"}, 1),
        ({"text": "%"}, 0),
    ],
)
def test_filters(mentor, week, wanted, found):
    assert len(mentor.get(week.get_absolute_url(), wanted).context["page"]) == found


def test_a_rule_that_is_no_number_is_explained(mentor, week):
    assertContains(mentor.get(week.get_absolute_url(), {"rule": "ward"}), "Give a rule’s number")


def test_adding_all_adds_what_the_filter_found(mentor, group, week):
    empty = new_set(group)
    send(mentor, empty, "add/?text=shroud", do="all")
    assert slugs(empty) == ["one"]
    assertContains(send(mentor, empty, "add/", question=["one", "two"]), "Added 1 question.")


def test_a_set_has_a_limit(mentor, group, week, monkeypatch):
    monkeypatch.setattr(set_models, "MOST_QUESTIONS", 1)
    empty = new_set(group)
    assertContains(send(mentor, empty, "add/", do="all"), "Nothing was added")
    assert slugs(empty) == []


def test_arranging(mentor, week):
    one, two = week.items.all()
    for action, order in [("up", "one two"), ("down", "two one"), ("down", "two one")]:
        send(mentor, week, "arrange/", do=f"{action} {one.pk}")
        assert slugs(week) == order.split()
    for _ in range(2):
        send(mentor, week, "arrange/", do=f"remove {two.pk}")
    assert slugs(week) == ["one"]


def test_a_concept_cant_become_a_question_that_the_set_has(mentor, week):
    week.append([Question.objects.get(slug="one")], varied=True)
    page = send(mentor, week, "arrange/", do=f"fix {week.items.last().pk}")
    assertContains(page, "already has that question")
    assert [item.varied for item in week.items.all()] == [False, False, True]


def test_a_copy_goes_only_to_ones_own_groups(mentor, week):
    send(mentor, week, "copy/", to=Person("olga").founds().pk)
    send(mentor, week, "copy/", to=week.group_id)
    assert [(each.title, slugs(each)) for each in QuestionSet.objects.exclude(pk=week.pk)] == [
        ("Copy of Week one", ["one", "two"])
    ]


def test_a_preview_can_be_answered_and_stores_nothing(mentor, week):
    assertContains(send(mentor, week, "preview/2/", answer=WRONG[2]), "Her own will do.")
    assertContains(send(mentor, week, "preview/2/"), "Tap at least one")
    assert not mentor.user.attempts.exists()


def test_deleting_a_set_keeps_its_assignments_and_answers(mentor, ann, week, practice):
    ann.answer(practice, 1, RIGHT[1])
    send(mentor, week, "delete/")
    assert not QuestionSet.objects.exists()
    assertContains(ann.get(work(practice, 1)), "They are gone.")


def test_an_assignment_is_deleted_only_if_nobody_has_started(mentor, ann, practice, exam, week):
    untouched = assign(week)
    ann.answer(practice, 1, RIGHT[1]), ann.start(exam)
    for each in (practice, exam, untouched):
        mentor.post(f"{each.get_absolute_url()}delete/")
    assert set(Assignment.objects.all()) == {practice, exam}
    assert Answer.objects.exists()


def test_deleting_an_assignment_is_confirmed_first(mentor, practice):
    path = f"{practice.get_absolute_url()}delete/"
    assertContains(mentor.get(f"{practice.get_absolute_url()}settings/"), f'href="{path}"')
    assertContains(mentor.get(path), "Delete this assignment?")
    assert Assignment.objects.exists()


def test_one_who_joined_while_it_was_archived_gets_it_back(
    mentor, group, week, practice, ann, wait
):
    chosen = assign(week, [ann.member])
    for each in (practice, chosen):
        mentor.post(f"{each.get_absolute_url()}archive/")
    zoe = Person("zoe").joins(group)
    assert zoe.get(work(practice)).status_code == 404
    wait(days=2)
    after_it_was_due = Person("lee").joins(group)
    for each in (practice, chosen):
        mentor.post(f"{each.get_absolute_url()}archive/", {"restore": ""})
    assert [zoe.get(work(each)).status_code for each in (practice, chosen)] == [200, 404]
    assert after_it_was_due.get(work(practice)).status_code == 404


def test_the_printed_key_fits_the_printed_paper(mentor, week):
    def lettered(page):
        found = re.findall(r'"letter">([A-Z])</span> <span>(?:<b>)?([^<]*)', page.text)
        return {letter: html.unescape(text) for letter, text in found}

    paper, key = (mentor.get(f"{week.get_absolute_url()}{page}/") for page in ("print", "key"))
    ((letter, text),) = lettered(key).items()
    assert [lettered(paper)[letter]] == [text] == RIGHT[1]
    assertContains(paper, 'class="table', count=2)
    for secret in ("Look twice", "They are gone", "marked-"):
        assertNotContains(paper, secret)


def test_a_due_date_is_read_and_shown_in_each_persons_zone(mentor, ann, ned, group, week):
    assign_by_form(mentor, week, due_at="2090-07-01T18:00", zone="Europe/Paris")
    assert Assignment.objects.get().due_at == datetime(2090, 7, 1, 16, tzinfo=UTC)
    ann.cookies["zone"] = ned.cookies["zone"] = "Asia/Calcutta"
    ned.post("/accounts/time-zone/", {"time_zone": "America/Los_Angeles"})
    assertContains(ann.get(group.get_absolute_url()), "1 Jul 2090, 21:30 IST")
    assertContains(ned.get(group.get_absolute_url()), "1 Jul 2090, 09:00 PDT")
    mentor.cookies["zone"] = "Asia/Tokyo"
    settings = mentor.get(f"{Assignment.objects.get().get_absolute_url()}settings/")
    assertContains(settings, 'value="2090-07-02T01:00"')


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"due_at": "2001-01-01T00:00"}, "That time has passed"),
        ({"due_at": "0001-01-01T00:00", "zone": "Asia/Tokyo"}, "Check the year"),
        ({"due_at": "2090-03-26T02:30", "zone": "Europe/Paris"}, "may not exist"),
        ({"for_everyone": None}, "at least one candidate"),
        ({"mode": "exam", "release": "due", "pass_mark": 80}, "Give a due date"),
        ({"mode": "exam", "release": "submission", "pass_mark": 101}, "equal to 100"),
    ],
)
def test_a_faulty_assignment_is_refused(mentor, week, changes, complaint):
    assertContains(assign_by_form(mentor, week, **changes), complaint)
    assert not Assignment.objects.exists()


def test_practice_ignores_the_hidden_exam_fields(mentor, week):
    assign_by_form(mentor, week, release="submission", pass_mark="", minutes=5)
    assert Assignment.objects.values_list("release", "minutes").get() == ("due", None)


def test_assigning_to_some_and_adding_another(mentor, ann, ned, week):
    assign_by_form(mentor, week, for_everyone=None, members=ann.member.pk)
    made = Assignment.objects.get()
    assert ned.get(work(made)).status_code == 404
    mentor.post(f"{made.get_absolute_url()}settings/", {"title": "Now", "members": ned.member.pk})
    assert [each.get(work(made)).status_code for each in (ann, ned)] == [200, 200]


def test_a_withheld_question_cannot_be_assigned(mentor, week):
    Question.objects.filter(slug="two").update(key=None)
    assertContains(assign_by_form(mentor, week), "out of the set first: A sample pick")


def test_a_concept_gives_each_candidate_their_own_cards_for_good(mentor, group, ann, ned):
    load_targeting()
    questions = new_set(group)
    send(mentor, questions, "add/", question="murder-and-momentary-blink", varied="on")
    exam = assign(questions, mode="exam")
    prompts = []
    for person in (ann, ned, ann):
        person.start(exam)
        page = person.get(work(exam, 1))
        prompts.append(page.context["content"].prompt)
        assertNotContains(page, "murder-and-momentary-blink")
    first, second = (task.key.version.question.variation for task in Task.objects.order_by("pk"))
    assert first.deciding != second.deciding
    assert prompts[0] == prompts[2] != prompts[1]
    printed = [mentor.get(f"{questions.get_absolute_url()}{page}/") for page in ("print", "key")]
    assert len({page.context["questions"][0].sitting.key for page in printed}) == 1


@pytest.mark.parametrize(("mode", "distinct"), [("exam", 2), ("practice", 5)])
def test_only_a_large_exam_shares_its_cards(
    group, mode, distinct, monkeypatch, django_capture_on_commit_callbacks
):
    load_targeting()
    monkeypatch.setattr(concepts, "LARGEST_CLASS", 3)
    monkeypatch.setattr(concepts, "SHARED_DECK", 2)
    people = [Person(f"early{number}").joins(group) for number in range(4)]
    with django_capture_on_commit_callbacks(execute=True):
        assignment = assign(new_set(group, "murder-and-momentary-blink", varied=True), mode=mode)
    assert Task.objects.filter(key=None).exists() == (mode == "practice")
    for person in (*people, Person("late").joins(group)):
        person.start(assignment)
        assert person.get(work(assignment, 1)).status_code == 200
    assert Task.objects.values("key").distinct().count() == distinct
