import re

import pytest
from django.test import Client

from quiz.accounts.models import User
from quiz.bank.answers import UnreadableError, read
from quiz.bank.content import Form
from quiz.bank.examining import examine
from quiz.bank.files import BankFileError, read_question
from quiz.bank.writing import write_question
from quiz.study.models import Attempt
from rules.sources import starter_pool
from tests.forms import BELIEF, COST, PLAYED, QUESTIONS, claiming, load_forms, typed
from tests.sitting import Assigned


def content(text):
    return read_question(text.encode(), "q.toml", ["latest-wins"])


@pytest.mark.parametrize(
    ("form", "value", "spellings"),
    [
        ("size", "4/4", ["4/4", " 4 / 4 ", "4 4", "4x4", "4\\4", "04/4", "\uff14/\uff14"]),
        ("size", "-1/2", ["-1/2", "\u22121 / 2"]),
        ("size", "1/2", ["½"]),
        ("number", "3", ["3", " 03", "+3"]),
        ("cost", "{2}{R}", ["2R", "2 r", "{2}{R}", "R2", "{1}{1}{r}", "2 + R"]),
        ("cost", "{X}{10}{W}{W}{U}", ["x10wuw"]),
        ("cost", "{1}{R/W}{G/P}", ["1 w/r g/p", "{1}{G/P}{R/W}"]),
        ("cost", "{0}", ["0", "{0}"]),
        ("order", "#3, #2", ["#3 #2", "#3,#2"]),
    ],
)
def test_the_usual_spellings_are_one_value(form, value, spellings):
    assert {read(Form(form), each) for each in spellings} == {value}


@pytest.mark.parametrize(
    ("form", "text"),
    [
        *[("size", each) for each in ("44", "4/", "*/*", "4/4/4", "4-4")],
        *[("number", each) for each in ("two", "1.5", "9" * 5_000)],
        *[("cost", each) for each in ("2 red", "{}", "R/")],
        ("order", "#2 #2"),
    ],
)
def test_the_rest_is_refused(form, text):
    with pytest.raises(UnreadableError):
        read(Form(form), text)


@pytest.mark.parametrize("slug", QUESTIONS)
def test_a_file_is_written_as_it_was_read_and_needs_its_format(slug):
    question = content(QUESTIONS[slug])
    assert content(write_question(question)) == question
    with pytest.raises(BankFileError, match="needs `format = 2`"):
        content(QUESTIONS[slug].replace("format = 2", "format = 1"))


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (typed("size", "size", "2/2", "big"), "options[2].value: Write two numbers"),
        (typed("size", "size", "2/2", "2 2"), '"2/2" is there twice'),
        (typed("number", "size", "2", "1"), "requests.it.value: Expected one of power"),
        (typed("cost", "size", "2", "1"), "Its ruling has no cost"),
        (typed("order", "order", "#3 #2", "#3 #4"), "of the same objects"),
        (claiming("has = { wings = 2 }", 'verdict = "determined"'), "has.wings: Its ruling"),
        (claiming('lacks = { colors = ["red"] }', 'verdict = "determined"'), "list of letters"),
    ],
)
def test_a_mistake_is_told_by_field(text, fault):
    with pytest.raises(BankFileError, match=re.escape(fault)):
        content(text)


def test_the_engine_makes_the_key():
    found = examine(content(typed("size", "size", "1/1", "3/3")), starter_pool())
    assert found.marking.right == ("2/2",)
    assert found.faults == ["1/1 is marked right, but the engine finds 2/2."]


@pytest.mark.parametrize(
    ("slug", "right", "wrong", "stored"),
    [
        ("size", [" 2 / 2"], ["1 1"], ["2/2"]),
        ("number", ["2"], ["1"], ["2"]),
        ("order", ["#3", "#2"], ["#2", "#3"], ["#3, #2"]),
        ("each", ["#1", "#4"], ["#1", "#3", "#4"], ["#1", "#4"]),
        ("sources", ["#2", "#3"], ["#2", "#3", "#4"], ["#2", "#3"]),
        ("claims", ["This"], ["That"], ["0"]),
    ],
)
def test_each_form_is_marked_and_names_the_misconception(
    visitor, tmp_path, slug, right, wrong, stored
):
    load_forms(tmp_path, **{slug: QUESTIONS[slug]})
    assert BELIEF not in visitor.answer(slug, *right).text
    assert BELIEF in visitor.answer(slug, *wrong).text
    first, second = Attempt.objects.order_by("pk")
    assert (first.correct, first.answer, second.correct) == (True, stored, False)
    assert [each.slug for each in second.misconceptions.all()] == ["latest-wins"]
    assert all(each.restored().layers for each in first.key.marking.rulings.values())


def test_an_unforeseen_value_is_wrong_and_an_unreadable_one_is_kept(visitor, tmp_path):
    load_forms(tmp_path, size=QUESTIONS["size"], order=QUESTIONS["order"])
    page = visitor.answer("size", "<big>").text
    assert "That can’t be read." in page
    assert 'value="&lt;big&gt;"' in page
    assert "use each choice once" in visitor.answer("order", "#2", "#2").text
    assert not Attempt.objects.exists()
    assert BELIEF not in visitor.answer("size", "7/7").text
    attempt = Attempt.objects.get()
    assert not attempt.correct
    assert attempt.for_download({})["answer"] == ["7/7"]


def test_a_cost_is_typed(visitor, tmp_path):
    load_forms(tmp_path, cost=COST)
    assert BELIEF in visitor.answer("cost", "r 1").text
    visitor.answer("cost", "r")
    assert [each.correct for each in Attempt.objects.order_by("pk")] == [False, True]


def test_an_answered_question_can_be_stepped_to_its_outcome_and_no_other(visitor, tmp_path):
    load_forms(tmp_path, played=PLAYED)
    assert "graveyard" not in visitor.get("/questions/played/?board-at=9").text.lower()
    assert "Write each share in digits" in visitor.answer("played", "x", "1").text
    page = visitor.answer("played", "3", "1").text
    assert "Grizzly Bears dies; Ned goes from 20 to 19 life." in page
    assert "step forward to play it out" in page
    assert Attempt.objects.get().correct


@pytest.mark.parametrize(
    ("text", "sent", "words"),
    [
        (PLAYED, ["3", "1"], "3 to Grizzly Bears, 1 to Ned"),
        (QUESTIONS["order"], ["#3", "#2"], "Humility, then Glorious Anthem"),
    ],
    ids=["division", "order"],
)
def test_a_typed_answer_in_an_exam_its_results_and_on_paper(db, tmp_path, text, sent, words):
    sat = Assigned(tmp_path, one=text, two=QUESTIONS["number"])
    assert sat.save(1, sent).status_code == 204
    assert sat.ann.get(sat.address_of(1)).context["form"].initial["answer"] == sent
    assignment, mentor = sat.exam.assignment, Client()
    sat.ann.hand_in(assignment)
    mentor.force_login(User.objects.get(username="mia"))
    [row] = mentor.get(assignment.get_absolute_url()).context["rows"]
    assert row.cells[0].outcome.words == "right"
    address = assignment.group.sets.get().get_absolute_url()
    assert words in mentor.get(f"{address}key/").text
    assert words not in mentor.get(f"{address}print/").text
