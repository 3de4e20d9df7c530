import re

import pytest
from django.contrib.sessions.models import Session

from quiz.study.models import Attempt
from tests.questions import PICK, VERDICT, edited, load_track

pytestmark = pytest.mark.usefixtures("samples")

RIGHT, WRONG = "It doesn’t resolve: the Bears left.", "It resolves."
WRONG_REASON = "It doesn’t resolve: the Bears have shroud."


def misconceptions():
    return {each.slug for each in Attempt.objects.get().misconceptions.all()}


def test_looking_stores_nothing(visitor):
    for path in ("/", "/questions/", "/questions/one/", "/questions/two/"):
        assert visitor.get(path).status_code == 200
    assert not Session.objects.exists()
    assert not Attempt.objects.exists()


def test_an_attempt_stores_what_was_shown_and_answered(visitor):
    shown = [text for _, text in visitor.offers("one")]
    visitor.answer("one", WRONG)
    attempt = Attempt.objects.get()
    options = attempt.version.content.by_value
    assert [options[value].text for value in attempt.shown] == shown
    assert [options[value].text for value in attempt.answer] == [WRONG]
    assert not attempt.correct
    assert misconceptions() == {"checked-once"}


@pytest.mark.parametrize(
    ("slug", "choices", "correct", "misled_by"),
    [
        ("one", [RIGHT], True, set()),
        ("one", [WRONG_REASON], False, {"anything"}),
        ("two", ["#3", "#1"], True, set()),
        ("two", ["#1"], False, {"only-theirs"}),
        ("two", ["#1", "#2", "#3"], False, {"anything"}),
        ("two", ["#1", "#3", "Ned"], False, set()),
    ],
)
def test_an_answer_is_all_or_nothing(visitor, slug, choices, correct, misled_by):
    page = visitor.answer(slug, *choices).text
    assert Attempt.objects.get().correct is correct
    assert ("Not quite" not in page) is correct
    assert misconceptions() == misled_by


def test_the_result_gives_verdict_rule_reason_checks_board_and_next_in_that_order(visitor):
    page = visitor.answer("one", WRONG).text
    parts = [
        "It doesn&#x27;t resolve: nothing destroyed.",
        'href="/rules/400.7/"',
        "It checks again.",
        "Targets are checked only once",
        "Every check, in order",
        "marked-illegal",
        'href="/study/next/" rel="next"',
    ]
    places = [page.index(part) for part in parts]
    assert places == sorted(places)


def test_a_pick_that_the_author_didnt_foresee_is_explained_by_the_engine(visitor):
    page = visitor.answer("two", "#1", "#3", "#5").text
    assert re.search(r'class="choice-why">[^<]*Forest', page)


def test_a_form_sent_twice_is_recorded_once(visitor):
    form = visitor.form("one", RIGHT)
    first, second = visitor.send("one", form), visitor.send("one", form)
    assert first.redirect_chain == second.redirect_chain
    assert Attempt.objects.count() == 1


def test_a_form_sent_again_with_another_answer_keeps_the_first(visitor):
    form, other = visitor.form("one", WRONG), visitor.form("one", RIGHT)
    visitor.send("one", form)
    page = visitor.send("one", form | {"answer": other["answer"]}).text
    assert "An earlier answer had already arrived" in page
    assert not Attempt.objects.get().correct


@pytest.mark.parametrize(
    ("slug", "choices", "message"),
    [
        ("one", [], "Choose an answer first"),
        ("one", [RIGHT, WRONG], "Choose only one"),
        ("one", ["9"], "isn’t one of the choices"),
        ("two", [], "Tap at least one"),
        ("two", ["#6"], "isn’t one of the choices"),
        ("two", ["\x00"], "isn’t one of the choices"),
    ],
)
def test_an_answer_that_cant_be_marked_gets_one_message(visitor, slug, choices, message):
    assert message in visitor.answer(slug, *choices).text
    assert not Attempt.objects.exists()


def test_a_ticket_is_good_only_as_issued_and_for_its_own_question(visitor):
    form = visitor.form("one", RIGHT)
    assert "out of date" in visitor.send("one", form | {"ticket": form["ticket"] + "x"}).text
    assert "out of date" in visitor.send("two", form).text
    assert not Attempt.objects.exists()


def test_an_answer_is_marked_against_the_version_that_was_shown(visitor, tmp_path):
    form = visitor.form("one", RIGHT)
    load_track(tmp_path, one=edited(VERDICT, "What now?", "What next?"))
    page = visitor.send("one", form).text
    assert Attempt.objects.get().version.number == 1
    assert "What now?" in page
    assert "has since been revised" in page


def test_a_withheld_question_cant_be_seen_or_answered(visitor, tmp_path):
    result = visitor.answer("one", RIGHT).redirect_chain[-1][0]
    form = visitor.form("one", RIGHT)
    load_track(tmp_path, one=edited(VERDICT, '"new-object"', '"hexproof"'), two=PICK)
    for response in (visitor.get("/questions/one/"), visitor.send("one", form)):
        assert (response.status_code, "is withheld" in response.text) == (404, True)
    assert Attempt.objects.count() == 1
    assert "1 question is withheld" in visitor.get("/questions/").text
    assert "taken out of study" in visitor.get(result).text


def test_an_unknown_question_is_not_found(visitor):
    response = visitor.get("/questions/three/")
    assert (response.status_code, "withheld" in response.text) == (404, False)


def test_a_result_is_its_owners_alone(visitor, new_visitor):
    result = visitor.answer("one", RIGHT).redirect_chain[-1][0]
    assert new_visitor().get(result).status_code == 404


def test_htmx_gets_the_same_result_without_the_frame(visitor):
    page = visitor.send("one", visitor.form("one", RIGHT), headers={"HX-Request": "true"}).text
    assert "They are gone." in page
    assert "<footer" not in page


def test_an_authors_text_stays_text(visitor, tmp_path):
    marked_up = re.sub(
        r'(?m)^(title|topic|prompt|lesson|label|text|why) = "', r"\g<0><img>", VERDICT
    )
    load_track(tmp_path, one=marked_up)
    pages = visitor.get("/questions/one/"), visitor.get("/questions/"), visitor.answer("one", "1")
    for response in pages:
        assert "&lt;img&gt;" in response.text
        assert "<img>" not in response.text
