"""Questions that their authors key, from the editor to a candidate's review."""

from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from quiz.authoring import citations
from quiz.authoring.models import Draft
from quiz.authoring.rechecking import recheck_all
from quiz.bank.files import BankFileError, read_question
from quiz.bank.models import Question
from quiz.bank.writing import write_question
from quiz.lab.models import Experiment
from quiz.mentoring import regrading
from quiz.mentoring.models import Answer, Dispute
from quiz.study.models import Attempt
from tests.authors import IN_RESPONSE, Author, Fields
from tests.groups import Person, assign, new_set, work

MARK = "Not checked by the engine"
POLICY = {
    "title": "A late player",
    "prompt": "Who decides on the penalty?",
    "lesson": "Ask a judge.",
    "topic": "Tournament policy",
    "rules": "ipg 3.1; MTR 4.2",
    "option-0-text": "A judge",
    "option-1-text": "The opponent",
    "option-1-belief": "Players give penalties",
    "right": ["0"],
}
FILE = """\
format = 2
checked = false
title = "Rounds"
topic = "Policy"
level = 1
form = "number"
policy = ["MTR Appendix E"]
prompt = "How many?"
lesson = "Look it up."

[[options]]
value = "5"
right = true
"""


def begin(author, **asking):
    author.post("/writing/new/", **{"own-key": "1"})
    for name, value in asking.items():
        author.send({name: value})
    return author.send(go="on")


@pytest.fixture
def policy(author):
    begin(author)
    return author.publish(POLICY)


@pytest.fixture
def course(author, policy):
    group = author.mentor()
    return new_set(group, policy.slug), Person("ann").joins(group)


@pytest.mark.parametrize(
    ("typed", "rules", "policy"),
    [
        ("608.2b, IPG 2.5", ["608.2b"], ["IPG 2.5"]),
        ("ipg2.5, 2.6 and jar.", [], ["IPG 2.5", "IPG 2.6", "JAR"]),
        ("MTR § 4.2; CR 704.5g", ["704.5g"], ["MTR 4.2"]),
        ("JAR 117.3 mtr appendix b", ["117.3"], ["JAR", "MTR Appendix B"]),
        ("2.5, jargon", ["2.5", "jargon"], []),
    ],
)
def test_citations_are_read_as_people_type_them(typed, rules, policy):
    assert citations.read(typed) == (rules, policy)


def test_it_needs_no_board_and_no_rule(policy):
    content = policy.current.content
    assert (content.record, content.citations) == ("", ("IPG 3.1", "MTR 4.2"))
    assert [each.text for each in content.options] == ["A judge", "The opponent"]
    assert recheck_all() == 0


def test_the_preview_claims_no_check(author):
    begin(author)
    page = author.send(POLICY, go="on")
    assertContains(page, MARK)
    assertContains(page, "hasn’t looked up IPG 3.1, MTR 4.2")
    assertNotContains(page, "agrees")


def test_what_is_missing_is_named_and_nothing_is_lost(author):
    begin(author)
    page = author.send(POLICY | {"rules": "IGP 2.5", "right": ["2"]}, go="on")
    assertContains(page, "“igp” isn’t a rule number")
    assertContains(page, "Fill this in, or remove the option.")
    assert Draft.objects.get().data["options"][1]["text"] == "The opponent"


def test_it_is_practised_marked_and_ranked(author, course):
    questions, ann = course
    practice = assign(questions)
    asked = ann.get(work(practice, 1))
    assertContains(asked, MARK)
    assertNotContains(asked, "the board")
    ann.answer(practice, 1, ["The opponent"])
    result = ann.get(work(practice, 1))
    for words in ("Not quite", MARK, "IPG 3.1, MTR 4.2", "Players give penalties"):
        assertContains(result, words)
    assertNotContains(result, "Every check")
    results = author.open(practice.get_absolute_url())
    assertContains(results, "Players give penalties")
    assertContains(results, "IPG 3.1")
    assert regrading.review([practice]).flags == []


def test_it_is_sat_printed_and_downloaded(author, course):
    questions, ann = course
    exam = assign(questions, mode="exam")
    ann.start(exam)
    ann.answer(exam, 1, ["A judge"])
    assertContains(ann.hand_in(exam), "1 of 1")
    assertContains(author.open(f"{questions.get_absolute_url()}print/"), "Circle one answer.")
    assertContains(author.open(f"{questions.get_absolute_url()}key/"), MARK)
    assert "A judge" in str(Answer.objects.get().for_download({}))


def test_it_is_exported_and_imported(author, course):
    questions, _ = course
    archive = author.open(f"{questions.get_absolute_url()}export/").content
    other = Author("olga")
    group = other.mentor()
    page = other.post(
        f"/groups/{group.pk}/sets/import/", files=SimpleUploadedFile("set.zip", archive)
    )
    assertContains(page, "Keyed by their author")
    assert len({each.current.digest for each in Question.objects.filter(origin="written")}) == 1


def test_an_edit_keeps_its_words_and_can_add_a_board(author, policy):
    author.edit(policy)
    assert author.fields["rules"] == "IPG 3.1, MTR 4.2"
    author.send(go="back")
    author.send(source=IN_RESPONSE, form="select")
    author.send(go="on")
    content = author.publish().current.content
    assert (content.form, content.checked, content.expected) == ("select", False, ["0"])
    assert "Grizzly Bears" in content.record


def test_a_regrade_needs_the_same_question(author, policy):
    old = policy.current.content
    author.edit(policy)
    rekeyed = author.publish({"right": ["1"]})
    assert rekeyed.current.content.takes_answers_to(old)
    for change in ({"prompt": "Who doesn’t?"}, {"prompt": old.prompt, "option-0-text": "Nobody"}):
        author.edit(policy)
        assert not author.publish(change).current.content.takes_answers_to(old)


def test_anything_on_a_board_can_be_tapped(author):
    author.word(topic="own", form="pick")
    question = author.publish(POLICY | {"option-0-target": "Nico", "option-1-belief": ""})
    assert question.key.marking.right == ("Nico",)
    assertContains(author.open(f"{question.get_absolute_url()}?answered"), MARK)


def test_review_asks_it_again_in_private(course, policy, monkeypatch):
    questions, ann = course
    again = f"/study/again/{policy.slug}/"
    practice = assign(questions)
    assert ann.get(again).status_code == 404
    ann.answer(practice, 1, ["The opponent"])
    assertContains(ann.get("/progress/"), "Tournament policy")
    later = timezone.now() + timedelta(hours=2)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert ann.get("/study/now/").url == again
    sent = Fields(ann.get(again)).values | {"answer": ann.fields(again, ["A judge"])}
    result = ann.post(again, sent, follow=True)
    assertContains(result, "<title>Right: ")
    assertNotContains(result, "taken out of study")
    assert (Attempt.objects.get().correct, Answer.objects.count()) == (True, 1)
    assertContains(ann.get("/progress/"), "1 of 2")


@pytest.mark.parametrize("doubt", ["edited", "deleted", "upheld", "left"])
def test_review_leaves_out_one_that_is_in_doubt(author, course, policy, doubt):
    questions, ann = course
    ann.answer(assign(questions), 1, ["The opponent"])
    assertContains(ann.get("/"), "<b>1</b> missed")
    if doubt == "edited":
        author.edit(policy)
        author.publish({"right": ["1"], "topic": "Unseen"})
    elif doubt == "deleted":
        author.post(f"{policy.get_absolute_url()}delete/")
    elif doubt == "upheld":
        Dispute.objects.create(task=Answer.objects.get().task, note="No", upheld=True)
    else:
        ann.post(f"/groups/{questions.group_id}/leave/")
    assert ann.get(f"/study/again/{policy.slug}/").status_code == 404
    assertNotContains(ann.get("/"), "<b>1</b> missed")
    assertContains(ann.get("/progress/"), "Tournament policy")


def test_an_exam_gives_review_nothing_before_its_result(course, policy):
    questions, ann = course
    exam = assign(questions, mode="exam")
    ann.start(exam)
    ann.answer(exam, 1, ["A judge"])
    assert ann.get(f"/study/again/{policy.slug}/").status_code == 404


def test_a_file_of_one_reads_back():
    content = read_question(FILE.encode(), "rounds.toml", (), in_track=False)
    assert read_question(write_question(content).encode(), "", (), in_track=False) == content


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("checked = false\n", "", "rules: A question needs this, unless"),
        ("format = 2", "format = 1", "needs `format = 2`"),
        ("MTR Appendix E", "MTG 1", "policy.1.: Expected a citation"),
        ('"number"', '"pick"', "record: A pick question needs a board"),
        ("level = 1", 'level = 1\noverride = "Mine"', "override: A question with"),
        ("", "", "In a track the engine"),
    ],
)
def test_a_fault_in_a_file_is_named(old, new, message):
    with pytest.raises(BankFileError, match=message):
        read_question(FILE.replace(old, new).encode(), "rounds.toml", ())


def test_a_published_board_is_changed_in_the_lab(author):
    question = author.write(title="My own title")
    author.edit(question)
    author.send(go="back")
    assertContains(author.send(go="lab"), "Use it in “My own title”")
    lab = author.path
    author.post(lab, record=IN_RESPONSE.replace("Grizzly Bears", "Craw Wurm"))
    author.post(f"/lab/{Experiment.objects.get().token}/question/", back="1")
    author.send(go="on")
    edited = author.publish()
    assert (edited.pk, edited.current.number, edited.title) == (question.pk, 2, "My own title")
    assert "Craw Wurm" in edited.current.content.record
    assertNotContains(author.open(lab), "Use it in")


def test_agreement_says_what_was_asked_and_checked(author):
    author.word()
    page = author.send(prompt="Does Tarmogoyf die?", go="on")
    assertContains(page, "It was asked: <b>Does Murder resolve?</b>")
    assertContains(page, "<b>True</b>, as you marked it", count=1)
    assertContains(page, "It can’t read your question")
