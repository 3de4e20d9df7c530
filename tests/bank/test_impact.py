"""No targeting rule changed in the editions that we have, so most of these edit a copy."""

import io
import re

import pytest
from django.core.management import CommandError, call_command
from pytest_django.asserts import assertContains

from quiz.bank.impact import impact_of
from quiz.bank.models import Question
from quiz.bank.selfcheck import check
from quiz.reference.loading import Delivery, save
from quiz.reference.wording import loaded_edition
from rules.comprehensive import read_edition
from tests import samples
from tests.questions import PICK, VERDICT, edited, load_track

pytestmark = pytest.mark.django_db


@pytest.fixture(scope="module")
def reference(shared):
    return (shared / "data/cr/MagicCompRules-20260619.txt").read_text("utf-8-sig")


@pytest.fixture(scope="module")
def later(reference):
    text = edited(reference, "June 19, 2026", "June 19, 2027")
    text = edited(text, "115.2. Only", "115.2. Mostly")
    text = edited(text, "\n702.12. ", "\n702.11z Walls are fond of quiet.\n\n702.12. ")
    text = edited(text, "\n400.7. ", "\n400.77. ")
    text = edited(text, "\n100.1. These", "\n100.1. All these")
    return re.sub(r"\n115\.5\. .*", "", text)


@pytest.fixture(autouse=True)
def track(tmp_path):
    load_track(tmp_path, gone=VERDICT, pick=edited(PICK, '"608.2b"', '"702.11"'))


def load(*texts):
    return save(Delivery([read_edition(text.encode()) for text in texts]))


def named(citers):
    return [question.slug for question in citers.questions], list(map(str, citers.checks))


def cited(edition):
    impact = impact_of(loaded_edition(edition), check().findings)
    found = {" ".join([c.kind, *c.numbers]): named(citers) for c, citers in impact.cited}
    return found | {f"{each.number} {each.fate}": named(each.citers) for each in impact.mismatches}


def test_each_change_names_exactly_who_cites_it(reference, later):
    load(reference, later)
    assert cited("2027-06-19") == {
        "reworded 115.2": (["gone", "pick"], ["zone"]),
        "removed 115.5": ([], ["itself"]),
        "renumbered 400.7 400.77": (["gone"], ["new-object"]),
        "added 702.11z": (["pick"], []),
    }
    assert Question.objects.for_study().count() == 2


def test_an_older_edition_is_read_forwards_to_the_reference(reference, later):
    load(reference, edited(later, "June 19, 2027", "June 19, 2020"))
    found = cited("2020-06-19")
    assert found["added 115.5"] == ([], ["itself"])
    assert found["renumbered 400.77 400.7"] == (["gone"], ["new-object"])
    assert found["removed 702.11z"] == (["pick"], [])


def test_with_one_edition_the_hashes_still_tell_what_differs(later):
    news = load(later)
    assert cited("2027-06-19") == {
        "115.2 is worded differently": (["gone", "pick"], ["zone"]),
        "115.5 isn’t there": ([], ["itself"]),
        "400.7 is numbered 400.77": (["gone"], ["new-object"]),
        "702.11 is worded differently": (["pick"], []),
    }
    assert news[1].startswith("Withheld from study: gone. Rule 115.2 no longer reads")


def test_a_new_number_alone_withholds_nothing(reference):
    load(edited(edited(reference, "19, 2026", "19, 2027"), "\n400.7. ", "\n400.77. "))
    assert Question.objects.for_study().count() == 2
    assert [each.faults for each in check("2027-06-19").faulty] == [
        ["Rule 400.7 has another number in that edition."]
    ]


def test_without_the_reference_the_nearest_edition_stands_in(shared, later):
    load((shared / "data/cr/MagicCompRules-20260807.txt").read_text("utf-8-sig"), later)
    found = cited("2027-06-19")
    assert found["reworded 115.2"] == (["gone", "pick"], ["zone"])
    assert found["renumbered 704.5z 704.5y"] == ([], ["older-role"])


def test_the_command_and_the_page_show_the_diff_and_the_citers(reference, later, client):
    load(reference, later)
    output = io.StringIO()
    with pytest.raises(CommandError, match="2 questions are at fault under 2027-06-19"):
        call_command("selfcheck", edition="2027-06-19", stdout=output)
    summary = "to 2027-06-19: 1 added, 1 removed, 2 reworded, 1 renumbered. Cited here: 4."
    for expected in (summary, "[-Only-] {+Mostly+}", "questions: gone, pick", "400.7 -> 400.77"):
        assert expected in output.getvalue()
    page = client.get("/changes/")
    for expected in (summary, 'href="/questions/gone/"', "<code>itself</code>", "400.7 → 400.77"):
        assertContains(page, expected)
    assert re.search("<del>.*Only.*</del> <ins>.*Mostly.*</ins>", page.text)


def test_the_changes_come_a_page_at_a_time_with_the_cited_first(
    reference, later, client, monkeypatch
):
    load(reference, later)
    monkeypatch.setattr("quiz.bank.views._CHANGES_A_PAGE", 4)
    first, second = (client.get(f"/changes/?edition=2027-06-19&page={n}").text for n in (1, 2))
    assert [page.count('class="rule-change"') for page in (first, second)] == [4, 1]
    assert re.findall("<h2>(.*?)</h2>", first + second) == [
        "Rules that this site cites",
        "Other rules",
    ]
    assert 'href="?edition=2027-06-19&amp;page=2"' in first


def test_the_page_with_nothing_to_compare(client):
    assertContains(client.get("/changes/"), "No other edition is loaded")
    assertContains(client.get("/changes/?edition=<soon>"), "&lt;soon&gt;", status_code=404)


def test_an_erratum_that_changes_a_verdict_withholds_the_question_and_says_why(tmp_path):
    bears = {"mana_cost": "{1}{G}", "colors": ["G"], "power": "2", "toughness": "2"}
    erratum = samples.card("Grizzly Bears", "Shroud", type_line="Creature — Bear", **bears)
    (tmp_path / "cards").write_bytes(samples.json_lines(erratum))
    call_command("data", "import", str(tmp_path / "cards"), stdout=(output := io.StringIO()))
    (news,) = (line for line in output.getvalue().splitlines() if "study: pick." in line)
    assert "Grizzly Bears (#1) is marked right, but the engine finds it an illegal" in news
    assert not Question.objects.for_study().filter(slug="pick").exists()
