import io
import tomllib
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils.html import escape
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from quiz.authoring import exchanging
from quiz.authoring.archives import SetFilesError, read_set
from quiz.bank.files import BUILT_IN, read_question, read_track
from quiz.bank.marking import Keyed
from quiz.bank.models import Misconception, Origin, Question
from quiz.bank.writing import write_question
from quiz.mentoring.models import QuestionSet
from tests.authors import Author
from tests.questions import PICK, TRACK, VERDICT, edited, load_track

INDEX = TRACK.format(slugs=["one", "two"])
FOLDER = {"s/track.toml": INDEX, "s/questions/one.toml": VERDICT, "s/questions/two.toml": PICK}
CONTRARY = edited(VERDICT, "#1 move battlefield -> hand by ?\n", "")
KNOWN = tomllib.loads(INDEX)["misconceptions"]


def zip_of(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return buffer.getvalue()


def send(author, group, data, name="set.zip"):
    path = reverse("authoring:import", args=[group.pk])
    return author.client.post(path, {"files": SimpleUploadedFile(name, data)})


def export(author, question_set):
    path = reverse("authoring:export", args=[question_set.group_id, question_set.pk])
    return author.client.get(path)


def contents(question_set):
    return [(item.question.current.content, item.varied) for item in question_set.items.all()]


def test_a_set_goes_to_another_group_whole_and_in_order(author, tmp_path):
    load_track(tmp_path, one=VERDICT, two=PICK)
    one, two = Question.objects.in_tracks()
    own = author.write(**{"option-1-belief": "Spells never miss"})
    author.word()
    contested = author.publish({"right": ["1"]}, reason="So ruled.")
    original = author.mentor().sets.create(title="Week 1: “removal”")
    original.append([own, two])
    original.append([one, one], varied=True)
    original.append([contested])
    original.append([one], varied=True)
    other = Author("sam")
    group = other.mentor()
    response = send(other, group, export(author, original).content)
    copy = group.sets.get()
    assert response.url == copy.get_absolute_url()
    assert (copy.title, contents(copy)) == (original.title, contents(original))
    questions = [item.question for item in copy.items.all()]
    assert [each.author for each in questions] == [other.user, None, None, other.user, None]
    assert questions[3].key.marking.keyed is Keyed.OVERRIDDEN
    assert "Keyed by their author" in other.open("/writing/").text


def test_an_export_is_a_folder_that_the_bank_reads(author, tmp_path):
    question = author.write(title="A late Murder")
    question_set = author.mentor().sets.create(title='Week "1"\u2028é')
    question_set.append([question, author.write(title="A late Murder", lesson="Another.")])
    response = export(author, question_set)
    assert response["Content-Disposition"] == 'attachment; filename="week-1e.zip"'
    zipfile.ZipFile(io.BytesIO(response.content)).extractall(tmp_path)
    questions = read_track(tmp_path / "week-1e").questions
    assert list(questions) == ["a-late-murder", "a-late-murder-2"]
    assert questions["a-late-murder"] == question.current.content
    text = (tmp_path / "week-1e/questions/a-late-murder.toml").read_text("utf-8")
    assert f"record = '''\n{question.current.content.record}'''" in text


def test_importing_twice_makes_no_second_copies(author):
    group = author.mentor()
    for _ in range(2):
        send(author, group, zip_of(FOLDER))
    assert (group.sets.count(), Question.objects.filter(origin=Origin.WRITTEN).count()) == (2, 2)


def test_a_repeat_that_was_stored_or_exported_earlier_comes_in_once(author):
    group = author.mentor()
    index = TRACK.format(slugs=["one", "two", "one"])
    send(author, group, zip_of(FOLDER | {"s/track.toml": index}))
    assert "listed more than once" in author.open("/writing/").text
    stored = group.sets.get()
    once = contents(stored)
    assert len(once) == 2
    stored.items.create(position=3, question=stored.items.first().question)
    send(author, group, export(author, stored).content)
    assert contents(group.sets.latest("pk")) == once


def test_two_files_that_are_alike_are_two_questions(author):
    group = author.mentor()
    send(author, group, zip_of(FOLDER | {"s/questions/two.toml": VERDICT}))
    assert group.sets.get().items.count() == 2


def test_an_import_cant_reword_a_built_in_misconception(author):
    files = {name: text.replace("checked-once", "targets-itself") for name, text in FOLDER.items()}
    before = Misconception.objects.get(pk="targets-itself").belief
    send(author, author.mentor(), zip_of(files))
    assert Misconception.objects.get(pk="targets-itself").belief == before
    slug = Question.objects.earliest("pk").current.content.options[1].misconception
    assert Misconception.objects.get(pk=slug).belief == KNOWN["checked-once"]


def test_a_lone_question_file_needs_no_index(author):
    group = author.mentor()
    path = BUILT_IN / "targeting/questions/unsummon-in-response.toml"
    send(author, group, path.read_bytes(), "Unsummon (1).TOML")
    (item,) = group.sets.get().items.all()
    assert item.question.title == tomllib.loads(path.read_text("utf-8"))["title"]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"s/questions/one.toml": CONTRARY}, "one.toml: Option 1 is marked right, but the engine"),
        ({"s/questions/one.toml": edited(VERDICT, "cast", "csat")}, "one.toml: The record can't"),
        (
            {"s/questions/one.toml": edited(VERDICT, "= 1\nform =", "= 9\nform =")},
            "one.toml: level",
        ),
        ({"s/questions/three.toml": PICK}, '"three" isn\'t listed'),
        ({"t/questions/one.toml": PICK}, "one.toml: It is there twice"),
        ({"s/track.toml": TRACK.format(slugs=["one", "two", "six"])}, '"six" has no six.toml'),
        ({"s/track.toml": TRACK.format(slugs='["one", "two", {vary = "two"}]')}, "can't be varied"),
    ],
)
def test_one_fault_imports_nothing_and_names_its_file(author, changes, message):
    assert escape(message) in send(author, author.mentor(), zip_of(FOLDER | changes)).text
    assert not Question.objects.exists()
    assert not QuestionSet.objects.exists()


def test_an_import_that_takes_too_long_is_stopped(author, monkeypatch):
    monkeypatch.setattr(exchanging, "PATIENCE", 0)
    assert "too long to check" in send(author, author.mentor(), zip_of(FOLDER)).text


@pytest.mark.parametrize(
    "files",
    [
        {name.rpartition("/")[2]: text for name, text in FOLDER.items()},
        {name.replace("/", "\\").upper(): text for name, text in FOLDER.items()},
        {name: text.replace("\n", "\r\n").encode("utf-8-sig") for name, text in FOLDER.items()},
        FOLDER | dict.fromkeys(["s/", "__MACOSX/s/._track.toml", "s/.DS_Store", "s/README"], "x"),
    ],
    ids=["flat", "backslashes", "notepad", "litter"],
)
def test_a_folder_zipped_another_way_reads_the_same(files):
    assert read_set([("a.zip", zip_of(files))], {}) == read_set([("a.zip", zip_of(FOLDER))], {})


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.zip", b"", "isn't a zip file"),
        ("a.zip", zip_of(FOLDER)[:-30], "cut off or damaged"),
        ("a.zip", zip_of({}), "no question files"),
        ("a.zip", zip_of(FOLDER, zipfile.ZIP_BZIP2), "unusual compression"),
        ("a.zip", zip_of({"a.toml": " " * 600_000}), "more than 500,000 bytes"),
        ("a.zip", zip_of({f"{n}.toml": "" for n in range(201)}), "at most 200 files"),
        ("a.zip", zip_of({f"{n}.toml": " " * 400_000 for n in range(26)}), "and 10 MB"),
        ("a.toml.txt", VERDICT.encode(), "Expected a .toml file"),
        ("a.toml", VERDICT.encode("utf-16"), "Save it as UTF-8"),
        ("a.toml", b"a" + b".a" * 100_000 + b" = 1", "too many dots"),
        ("a.toml", b"a = " + b"[" * 100_000, "isn't TOML"),
        ("a.toml", b"format = " + b"9" * 100_000, "isn't TOML"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_odd_file_is_refused_with_its_cause(name, data, message):
    with pytest.raises(SetFilesError, match=message):
        read_set([(name, data)], KNOWN)


@given(st.integers(0, len(zip_of(FOLDER))), st.binary(min_size=1, max_size=4))
def test_a_damaged_zip_is_refused_or_reads_the_same(place, junk):
    data = zip_of(FOLDER)
    try:
        found = read_set([("a.zip", data[:place] + junk + data[place + len(junk) :])], KNOWN)
    except SetFilesError as error:
        assert error.problems
    else:
        assert found == read_set([("a.zip", data)], KNOWN)


def test_every_built_in_question_is_written_as_it_was_read():
    folder = read_track(BUILT_IN / "targeting")
    for question in folder.questions.values():
        written = write_question(question).encode()
        assert read_question(written, "q.toml", folder.track.misconceptions) == question


@given(st.lists(st.sampled_from([*"a'\"\\\n\r\t\x7f\x1b\u2028🂡#", "'''", '"""']), min_size=1))
def test_any_text_is_written_as_it_was(parts):
    text = "".join(parts)
    question = read_question(VERDICT.encode(), "q.toml", KNOWN)
    question = replace(question, prompt=text, record=f"{text}\n")
    assert read_question(write_question(question).encode(), "q.toml", KNOWN) == question
