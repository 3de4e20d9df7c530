import io
import re
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from quiz.bank.files import read_track
from quiz.bank.loading import load
from quiz.bank.models import AnswerKey, Question
from quiz.bank.selfcheck import check
from tests import samples
from tests.questions import PICK, VERDICT, edited, load_track

pytestmark = pytest.mark.django_db


def command(*args):
    call_command(*map(str, args), stdout=(output := io.StringIO()))
    return output.getvalue()


def faults(edition=None):
    (finding,) = check(edition).findings
    return " ".join(finding.faults)


def is_withheld():
    return not Question.objects.for_study().exists()


@pytest.fixture
def import_data(tmp_path):
    def run(content):
        (path := tmp_path / "data").write_bytes(content)
        command("data", "import", path)

    return run


@pytest.fixture
def reference(shared):
    return (shared / "data/cr/MagicCompRules-20260619.txt").read_bytes()


def murder(text="Destroy target creature.", cost="{1}{B}{B}"):
    return samples.json_lines(samples.card("Murder", text, mana_cost=cost, colors=["B"]))


@pytest.mark.parametrize("text", [VERDICT, PICK], ids=["verdict", "pick"])
def test_a_sound_question_passes(tmp_path, text):
    load_track(tmp_path, one=text)
    assert not faults()
    assert not is_withheld()


@pytest.mark.parametrize(
    ("text", "old", "new", "fault"),
    [
        (VERDICT, "#1 move battlefield -> hand by ?\n", "", "Option 1 is marked right, but"),
        (VERDICT, '"new-object"', '"hexproof"', "Option 1 is marked right, but"),
        (VERDICT, 'reason = "new-object"', 'denies = "new-object"', "Option 1 is marked right"),
        (VERDICT, 'reason = "new-object"', 'illegal = ["#2"]', "Option 1 is marked right"),
        (VERDICT, ', reason = "shroud"', "", "Option 3 is marked wrong, but the engine finds it"),
        (VERDICT, '"115.2"', '"115.99"', "Rule 115.99 is missing"),
        (VERDICT, "cast from hand", "cats from hand", "The record can't be read. Line 8"),
        (VERDICT, "move battlefield -> hand", "move exile -> hand", "contradicts itself"),
        (VERDICT, '"Craw Wurm"', '"Crawling Worm"', "Crawling Worm isn't in the card data"),
        (VERDICT, 'object = "#4"', 'object = "#44"', 'The request "murder" can\'t be read'),
        (VERDICT, "level = 1", 'level = 1\nviewpoint = "Zoe"', "Zoe, isn't a player"),
        (PICK, '"Forest"', "?", 'The engine can\'t rule on the request "murder"'),
        (PICK, "right = false", "right = true", "Gladecover Scout (#2) is marked right"),
        (PICK, '"Forest"', '"Hill Giant"', "Hill Giant (#5) isn't marked right"),
        (PICK, 'target = "#2"', 'target = "#22"', "#22 isn't on the board"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_is_reported_and_the_question_withheld(tmp_path, text, old, new, fault):
    load_track(tmp_path, one=edited(text, old, new))
    assert fault in faults()
    assert is_withheld()


def test_a_pick_question_needs_one_instance_of_target(tmp_path):
    load_track(tmp_path, one=PICK.replace('"Murder"', '"Agony Warp"'))
    assert 'one instance of the word "target", not 2' in faults()


def test_mending_the_file_brings_the_question_back(tmp_path):
    load_track(tmp_path, one=edited(VERDICT, '"new-object"', '"hexproof"'))
    load_track(tmp_path, one=VERDICT)
    assert not is_withheld()


@pytest.mark.parametrize(
    "card",
    [murder(cost="{B}{B}"), murder("Destroy target nonblack creature.")],
    ids=["cost", "text"],
)
def test_a_starter_card_that_differs_from_oracle_withholds_on_import(tmp_path, import_data, card):
    load_track(tmp_path, one=VERDICT)
    import_data(card)
    assert "A starter card differs. Murder" in faults()
    assert is_withheld()
    import_data(murder())
    assert not is_withheld()


def test_oracle_text_makes_a_new_key_and_keeps_the_old(tmp_path, import_data):
    load_track(tmp_path, one=VERDICT)
    import_data(murder())
    cards = [{c.name: c for c in key.marking.cards} for key in AnswerKey.objects.order_by("pk")]
    assert [each["Murder"].summary for each in cards] == [True, False]


def test_a_rule_missing_from_the_official_text_withholds_on_import(tmp_path, import_data):
    load_track(tmp_path, one=VERDICT)
    import_data(samples.rules_text().encode())
    assert "Rule 608.2b is missing" in faults()
    assert "Rule 115.2 no longer reads as it did" in faults()
    assert is_withheld()


def test_a_deciding_rule_is_checked_though_the_author_didnt_cite_it(tmp_path, import_data):
    load_track(tmp_path, one=VERDICT)
    import_data(samples.rules_text().encode())
    assert "Rule 400.7 is missing" in faults()


def test_a_later_rewording_is_a_fault_only_in_its_edition(tmp_path, import_data, reference):
    load_track(tmp_path, one=VERDICT)
    later = edited(reference, b"June 19, 2026", b"June 19, 2027")
    import_data(reference)
    import_data(edited(later, b"115.2. Only", b"115.2. Mostly"))
    assert not faults()
    assert faults("2027-06-19").startswith("Rule 115.2 no longer reads as it did")
    with pytest.raises(CommandError, match="1 question is at fault under 2027-06-19"):
        command("selfcheck", "--edition", "2027-06-19")
    assert not is_withheld()


def test_the_command_and_the_page_give_the_same_report(tmp_path, client):
    load_track(tmp_path, one=edited(VERDICT, '"new-object"', '"hexproof"'), two=PICK)
    output = io.StringIO()
    with pytest.raises(CommandError, match="1 question is withheld") as caught:
        call_command("selfcheck", stdout=output)
    assert caught.value.returncode == 1
    for report in (output.getvalue(), client.get("/selfcheck/").text):
        assert "1 of 2 questions pass" in report
        assert "Option 1 is marked right, but the engine finds it false" in report
        assert "verified: no official text is loaded" in report


def test_an_edition_that_isnt_loaded_gets_one_message(client):
    with pytest.raises(CommandError, match='No edition dated "soon" is loaded'):
        command("selfcheck", "--edition", "soon")
    response = client.get("/selfcheck/", {"edition": "<b>soon"})
    assert response.status_code == 404
    assert "&lt;b&gt;soon" in response.text


def test_the_example_in_the_manual_passes(tmp_path):
    manual = (Path(__file__).parents[2] / "docs/questions.md").read_text("utf-8")
    track, question = re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)
    (tmp_path / "questions").mkdir()
    (tmp_path / "track.toml").write_text(track, "utf-8")
    (tmp_path / "questions/late-murder.toml").write_text(question, "utf-8")
    load(read_track(tmp_path))
    assert not faults()


def test_a_record_with_no_lines_is_a_fault(tmp_path):
    load_track(tmp_path, one=re.sub(r"(?s)'''.*'''", '"% nothing"', VERDICT))
    assert "can't be read" in faults()
