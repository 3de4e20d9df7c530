"""A question is shared with the groups that it was put in, at the versions that they were given."""

import io
import zipfile
from importlib import import_module

import pytest
from django.apps import apps

from quiz.authoring.models import Draft
from quiz.mentoring import joining, rechecking
from quiz.mentoring.models import Recheck, Role, Share
from rules.sources import CardList
from tests.authors import IN_RESPONSE, Author
from tests.groups import assign, new_set


@pytest.fixture
def sam(db):
    return Author("sam")


@pytest.fixture
def ours(author, sam):
    """An empty set, of a group that both mentor."""
    return sam.mentor(author.mentor()).sets.create(title="Ours")


def put(who, question, questions):
    return who.post(f"{question.get_absolute_url()}add/", set=questions.pk)


def retitle(author, question, title):
    author.edit(question)
    return author.publish({"title": title})


def all_shown_to(who, question, questions):
    """The text of every page, file and draft by which they might come to it."""
    own, here = question.get_absolute_url(), questions.get_absolute_url()
    who.post(f"{own}copy/")
    put(who, question, questions)
    who.post(f"{here}add/", question=question.slug)
    who.post(f"{here}copy/", to=questions.group_id)
    paths = ["/writing/", "/questions/", f"/questions/{question.slug}/", "/rules/608.2b/"]
    paths += [f"{own}{end}?answered" for end in ("", "1/", "2/", "3/")]
    paths += [here + end for end in ("", "preview/1/", f"consider/{question.slug}/", "key/")]
    for each in questions.group.assignments.all():
        paths += [each.get_absolute_url(), f"{each.get_absolute_url()}questions/1/"]
    archive = zipfile.ZipFile(io.BytesIO(who.open(f"{here}export/").content))
    texts = [archive.read(name).decode() for name in archive.namelist()]
    texts += map(str, Draft.objects.filter(user=who.user))
    return " ".join([*texts, *(who.open(path).text for path in paths)])


def test_co_mentoring_another_group_shows_nothing_of_an_exam(author, sam, ours):
    question = author.write(title="Secret")
    assign(new_set(sam.mentor(author.mentor(), Role.CANDIDATE), question.slug), mode="exam")
    assert "Secret" not in all_shown_to(sam, question, ours)
    assert not ours.items.exists()


def test_a_group_has_the_versions_from_when_it_was_put_in_until_its_author_left(author, sam, ours):
    question = retitle(author, author.write(title="Before"), "Given")
    put(author, question, ours)
    assign(ours)
    author.post(f"{ours.group.get_absolute_url()}leave/")
    retitle(author, question, "Afterwards")
    shown = all_shown_to(sam, question, ours)
    assert "Given" in shown
    for secret in ("Before", "Afterwards", "Version 3"):
        assert secret not in shown
    assert assign(ours).items.get().key.version.title == "Given"


def test_edits_reach_a_group_while_their_author_mentors_it(author, sam, ours):
    question, group = author.write(title="First"), ours.group
    put(author, question, ours)
    retitle(author, question, "Second")
    assert "Second" in sam.open(ours.get_absolute_url()).text
    assert "<h1>First</h1>" in sam.open(f"{question.get_absolute_url()}1/").text
    author.post(f"{group.get_absolute_url()}leave/")
    retitle(author, question, "Third")
    joining.accept(group.invitations.create(user=author.user, sender=group.members.last()), "Back")
    assert "Third" in sam.open(ours.get_absolute_url()).text


def test_only_its_author_changes_it_or_takes_it_to_another_group(author, sam, ours):
    question = author.write()
    put(author, question, ours)
    acts = (f"{question.get_absolute_url()}{act}/" for act in ("edit", "delete"))
    assert {sam.post(path).status_code for path in acts} == {404}
    next_week = ours.group.sets.create(title="Next week")
    elsewhere = sam.mentor(author.mentor()).sets.create(title="Elsewhere")
    put(sam, question, next_week), put(sam, question, elsewhere)
    copying = f"{ours.get_absolute_url()}copy/"
    assert "Left out 1 question" in sam.post(copying, to=elsewhere.group_id).text
    assert {item.set for item in question.set_items.all()} == {ours, next_week}
    author.post(copying, to=elsewhere.group_id)
    assert question.title in sam.open(author.path).text


def test_taken_out_of_its_only_set_it_is_private_again(author, sam, ours):
    question = author.write(title="Secret")
    put(author, question, ours)
    ours.items.all().delete()
    assert "Secret" not in all_shown_to(sam, question, ours)


def test_an_earlier_version_is_withheld_once_its_key_is_in_doubt(author, sam, ours, monkeypatch):
    question = author.write(IN_RESPONSE.rsplit("#1", 1)[0])
    put(author, question, ours)
    author.post(f"{ours.group.get_absolute_url()}leave/")
    retitle(author, question, "Afterwards")
    assert "Withheld" not in sam.open(ours.get_absolute_url()).text
    monkeypatch.setattr(rechecking, "card_source", lambda: CardList([]))
    Recheck.objects.all().delete()
    assert "Withheld" in sam.open(ours.get_absolute_url()).text


def test_an_upgrade_gives_each_group_what_it_had(author, ours):
    question = author.write()
    left, stayed = author.mentor(), author.mentor()
    for group in (left, stayed):
        assign(new_set(group, question.slug))
        group.sets.all().delete()
    left.members.update(status="left")
    ours.append([retitle(author, question, "Second")])
    Share.objects.all().delete()
    import_module("quiz.mentoring.migrations.0002_secrecy").share_what_groups_have(apps, None)
    given = set(Share.objects.values_list("group", "key__version__number"))
    assert given == {(left.pk, 1), (stayed.pk, 1), (stayed.pk, 2), (ours.group_id, 2)}
