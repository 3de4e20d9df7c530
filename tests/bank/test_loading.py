import pytest
from django.apps import apps

from quiz.bank.files import BankFileError, read_track
from quiz.bank.loading import load
from quiz.bank.models import Question, Version
from tests.questions import PICK, VERDICT, edited, load_track, write_track

pytestmark = pytest.mark.django_db


def everything():
    models = apps.get_app_config("bank").get_models(include_auto_created=True)
    return [list(model.objects.order_by("pk").values()) for model in models]


def test_loading_twice_changes_nothing(tmp_path):
    load_track(tmp_path, one=VERDICT, two=PICK)
    before = everything()
    load_track(tmp_path, one=VERDICT, two=PICK)
    assert everything() == before
    assert all(before)


def test_comments_and_layout_make_no_new_version(tmp_path):
    load_track(tmp_path, one=VERDICT)
    load_track(tmp_path, one="# A note.\n" + edited(VERDICT, "level = 1", "level=1"))
    assert Version.objects.count() == 1


def test_an_edit_makes_a_new_version_and_keeps_the_old(tmp_path):
    load_track(tmp_path, one=VERDICT)
    load_track(tmp_path, one=edited(VERDICT, "What now?", "What next?"))
    question = Question.objects.get()
    prompts = {each.number: each.content.prompt for each in question.versions.all()}
    assert prompts == {1: "What now?", 2: "What next?"}
    assert question.version.number == question.key.version.number == 2


def test_a_stored_version_cant_be_changed(tmp_path):
    load_track(tmp_path, one=VERDICT)
    with pytest.raises(TypeError, match="can't be changed"):
        Version.objects.get().save()


def test_a_question_dropped_from_its_track_leaves_study_but_is_kept(tmp_path):
    load_track(tmp_path, one=VERDICT, two=PICK)
    load_track(tmp_path, two=PICK)
    assert [each.slug for each in Question.objects.for_study()] == ["two"]
    assert Question.objects.get(slug="one").versions.count() == 1


def test_two_tracks_cant_share_a_slug(tmp_path):
    load_track(tmp_path, one=VERDICT)
    before = everything()
    with pytest.raises(BankFileError, match='"one" is already in the track'):
        load(read_track(write_track(tmp_path / "other", one=PICK)))
    assert everything() == before


def test_a_rules_page_lists_the_questions_that_teach_it(tmp_path, client):
    load_track(tmp_path, one=VERDICT, two=edited(PICK, '"608.2b"', '"702.11b", "702.11"'))
    assert client.get("/rules/608.2b/").text.count("A sample") == 1
    assert 'href="/questions/one/"' in client.get("/rules/608.2b/").text
    assert client.get("/rules/702.11/").text.count('href="/questions/two/"') == 1


def test_a_rules_page_leaves_out_a_withheld_question(tmp_path, client):
    load_track(tmp_path, one=edited(VERDICT, '"new-object"', '"hexproof"'))
    assert "A sample" not in client.get("/rules/608.2b/").text
