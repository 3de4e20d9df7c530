import dataclasses

import pytest
from django.urls import reverse
from msgspec.structs import replace

from quiz.accounts.download import everything_of
from quiz.authoring import drafts, rechecking
from quiz.authoring.models import Draft
from quiz.bank.files import BUILT_IN, read_track
from quiz.bank.marking import Keyed
from quiz.bank.models import AnswerKey, Question, Version
from quiz.bank.storing import new_written, revise
from quiz.mentoring.models import Answer
from quiz.mentoring.sharing import catalogue
from quiz.reference.signals import official_data_loaded
from rules.sources import CardList, starter_pool
from tests import groups
from tests.authors import IN_RESPONSE, UNHEARD_OF, Author

AIMED = IN_RESPONSE.rsplit("#1", 1)[0]


def assign(group, question):
    assignment = group.assignments.create(title="Week 1")
    return assignment.items.create(number=1, title="One", question=question, key=question.key)


def give_hexproof_to(name, monkeypatch):
    """As if card data had been loaded in which that card reads like Gladecover Scout."""
    scout = starter_pool().get("Gladecover Scout")
    changed = dataclasses.replace(
        scout, name=name, faces=(dataclasses.replace(scout.faces[0], name=name),)
    )
    cards = CardList([changed, starter_pool().get("Murder")])
    monkeypatch.setattr(rechecking, "card_source", lambda: cards)
    monkeypatch.setattr("quiz.authoring.views.questions.card_source", lambda: cards)
    return [line for _, lines in official_data_loaded.send(None) for line in lines or ()]


def test_an_edit_is_a_new_version_and_an_assignment_keeps_its_own(author):
    question = author.write(title="First")
    item = assign(author.mentor(), question)
    author.edit(question)
    edited = author.publish({"title": "Second"})
    item.refresh_from_db()
    assert (edited.pk, edited.current.number, edited.title) == (question.pk, 2, "Second")
    assert item.key.version.title == "First"
    assert "Assigned as version 1" in author.page.text
    assert "<h1>First</h1>" in author.open(f"{question.get_absolute_url()}1/").text
    assert author.open(f"{question.get_absolute_url()}3/").status_code == 404


def test_an_edit_that_changes_nothing_makes_no_version(author):
    """For each shape of built-in question, so that what a file can hold survives the editor."""
    shapes = {
        (each.form, *sorted({(r.ask, bool(r.then)) for r in each.requests.values()})): each
        for each in read_track(BUILT_IN / "targeting").questions.values()
    }
    for content in shapes.values():
        question = new_written(author.user.pk)
        revise(question, content)
        author.edit(question)
        author.send(go="back")
        author.send(go="on")
        assert author.publish().current.content == content
    assert Version.objects.count() == Question.objects.count()


def test_an_override_is_dropped_once_the_answer_is_the_engines(author):
    author.word()
    question = author.publish({"right": ["1"]}, reason="So ruled.")
    author.edit(question)
    mended = author.publish({"right": ["0"]})
    assert (mended.key.marking.keyed, mended.current.content.override) == (Keyed.ENGINE, None)
    assert mended.current.content.takes_answers_to(question.current.content)


def test_answers_carry_over_only_while_the_options_mean_the_same(author):
    old = author.write().current.content
    first, second, third, *rest = old.options

    def carries(*options, **changes):
        return replace(old, options=(*options, *rest), **changes).takes_answers_to(old)

    assert carries(replace(first, text="Reworded."), second, third)
    assert not carries(second, first, third)
    assert not carries(first, replace(second, text=third.text), replace(third, text=second.text))
    assert not carries(first, second)
    assert not carries(first, second, third, record=AIMED)


def test_new_names_in_an_edit_arent_shared(author):
    author.edit(author.write())
    author.send(go="back")
    author.send(source=IN_RESPONSE.replace("Nico", "Robin Vale"), go="on")
    assert "Robin" not in str(author.publish().current.data)


def test_a_copy_is_another_question(author):
    question, colleague = author.write(), Author("sam")
    colleague.mentor(author.mentor()).sets.create(title="Ours").append([question])
    colleague.post(f"{question.get_absolute_url()}copy/")
    copy = colleague.publish()
    assert (copy.author, copy.current.content) == (colleague.user, question.current.content)
    assert copy != question


def test_deleting_an_unassigned_question_leaves_nothing(author):
    question = author.write()
    author.mentor().sets.create(title="Week 1").append([question])
    author.edit(question)
    author.post(f"{question.get_absolute_url()}delete/")
    assert not any(each.objects.exists() for each in (Question, Version, AnswerKey, Draft))


def test_deleting_an_assigned_question_keeps_its_assignment(author):
    question, group = author.write(title="Kept"), author.mentor()
    item = assign(group, question)
    assert (
        "all answers to it, are kept" in author.post(f"{question.get_absolute_url()}delete/").text
    )
    item.refresh_from_db()
    assert (item.key.version.title, item.question.title) == ("Kept", "Kept")
    assert not catalogue(group.members.get())
    assert author.open(question.get_absolute_url()).status_code == 404


def test_an_account_takes_its_unused_questions_with_it(author):
    used = author.write(title="Used")
    author.write(title="Unused")
    author.mentor().sets.create(title="Week 1").append([used])
    drafts.revision_of(used)
    rows = everything_of(author.user)["bank.question"]
    assert [row["versions"][0]["title"] for row in rows] == ["Used", "Unused"]
    author.user.delete()
    assert [(each.title, each.author) for each in Question.objects.all()] == [("Used", None)]
    assert not Draft.objects.exists()


def test_a_question_whose_verdict_changes_is_withheld_and_its_author_told(author, monkeypatch):
    question = author.write(AIMED)
    assert "withheld: 1" in " ".join(give_hexproof_to("Grizzly Bears", monkeypatch))
    assert not catalogue(author.mentor().members.get())
    assert "Option 1 is marked right, but" in author.open(question.get_absolute_url()).text


@pytest.mark.parametrize(("right", "keyed"), [("1", Keyed.ENGINE), ("0", None)])
def test_keying_an_unknown_isnt_overriding_what_the_engine_later_finds(
    author, monkeypatch, right, keyed
):
    author.word(UNHEARD_OF)
    question = author.publish({"right": [right], "lesson": "Read it."}, reason="I know the card.")
    give_hexproof_to("Slippery Bogle of Lore", monkeypatch)
    question.refresh_from_db()
    assert (question.key and question.key.marking.keyed) == keyed


def test_a_corrected_key_changes_no_mark_until_a_mentor_regrades(author):
    author.word()
    question = author.publish({"right": ["1"]}, reason="So ruled.")
    group = author.mentor()
    assignment, ann = groups.assign(groups.new_set(group, question.slug)), groups.Person("ann")
    ann.joins(group).answer(assignment, 1, [question.current.content.options[0].text])
    assert "The author overrode the engine" in ann.get(groups.work(assignment, 1)).text
    author.edit(question)
    author.publish({"right": ["0"]})
    assert not Answer.objects.get().correct
    column = reverse("mentoring:item", args=[group.pk, assignment.pk, 1])
    assert "Version 2 has been published" in author.open(column).text
    author.post(column, do="regrade")
    author.post(f"{question.get_absolute_url()}delete/")
    answer = Answer.objects.get()
    assert (answer.correct, answer.key.version.number) == (True, 1)
    assert "regraded this question" in ann.get(groups.work(assignment, 1)).text
