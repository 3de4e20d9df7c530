from collections import Counter

import pytest

from quiz.bank.models import Question
from quiz.reference.loading import Delivery, save
from quiz.variations import shelves
from quiz.variations.cards.profiles import Use
from quiz.variations.choosing import Chooser, Shared
from quiz.variations.drawing import concept_of, unseen, vary
from quiz.variations.models import Shelf, Variation
from tests.samples import bulk_file, card
from tests.variations.importing import load

pytestmark = pytest.mark.usefixtures("bank")

ZONES = "unsummon-in-response"


def names(use):
    return [each.name for each in shelves.pool().shelf(use)]


def test_a_seed_gives_one_question_which_is_stored_once():
    key = vary(ZONES, 5)
    assert vary(ZONES, 5) == key != vary(ZONES, 6)
    assert Variation.objects.count() == 2
    assert key.version.question.variation.get_absolute_url() == f"/variations/{ZONES}/5/"
    assert concept_of(key.version.question) == concept_of(Question.objects.get(slug=ZONES)) == ZONES
    assert key.version.question not in Question.objects.for_study()


def test_there_is_none_of_an_unknown_or_withheld_concept():
    Question.objects.filter(slug=ZONES).update(key=None)
    assert [vary(ZONES, 1), unseen(ZONES, []), vary("other", 1), unseen("other", [])] == [None] * 4


def test_unseen_cards_come_until_they_run_out():
    seen = []
    while key := unseen(ZONES, seen, seed=len(seen), repeat=False):
        seen.append(key.version_id)
    spells = [each.deciding[0] for each in Variation.objects.all()]
    assert len(set(spells)) == len(spells) >= 10
    assert "Unsummon" not in spells
    assert unseen(ZONES, seen, seed=1)


def test_imported_cards_join_the_starter_ones_and_replace_their_namesakes():
    load(card("Zap", "Zap deals 1 damage to any target."), card("Shock", "Draw a card."))
    assert {"Zap", "Lightning Bolt"} <= set(names(Use.ANY_TARGET))
    assert "Shock" not in names(Use.ANY_TARGET)
    load(card("Zot", "Zot deals 2 damage to any target."))
    assert {"Zap", "Zot"} <= set(names(Use.ANY_TARGET))


def test_the_cards_that_people_play_are_preferred(tmp_path, django_capture_on_commit_callbacks):
    def chosen(**ranks):
        zaps = (
            card(name, f"{name} deals 1 damage to any target.", edhrec_rank=ranks.get(name))
            for name in (f"Zap{letter}" for letter in "abcdefghijklmnopqrstuvwxyz")
        )
        (path := tmp_path / "cards.jsonl.gz").write_bytes(bulk_file(*zaps))
        (delivery := Delivery()).read(path)
        with django_capture_on_commit_callbacks(execute=True):
            save(delivery)
        choosers = (Chooser(shelves.pool(), str(seed), Shared()) for seed in range(100))
        return Counter(each.choose(each.active, Use.ANY_TARGET).name for each in choosers)

    unranked, ranked = chosen(), chosen(Zapq=1, Zapz=30_000)
    assert ranked.most_common(1)[0][0] == "Zapq"
    assert ranked["Zapq"] > 3 * unranked["Zapq"]
    assert len(ranked) > 15


def test_cards_are_sorted_again_only_when_something_has_changed(monkeypatch):
    load(card("Zap", "Zap deals 1 damage to any target."))
    sorted_, sort = [], shelves.sort
    monkeypatch.setattr(shelves, "sort", lambda *given: sorted_.append(1) or sort(*given))
    shelves.restock()
    assert not sorted_
    Shelf.objects.update(stamp="of other code")
    shelves.restock()
    assert sorted_ == [1]


def test_shelves_in_an_older_form_arent_read_and_are_sorted_again():
    load(card("Zap", "Zap deals 1 damage to any target."))
    Shelf.objects.update(stamp="0" * 64, profiles='[{"name": "Zap", "roles": ["greeter"]}]')
    assert "Lightning Bolt" in names(Use.ANY_TARGET)
    shelves.restock()
    assert "Zap" in names(Use.ANY_TARGET)


def test_a_question_reads_only_the_cards_that_it_considers(django_assert_max_num_queries):
    load(*(card(f"Zap {number}", "Destroy target creature.") for number in range(300)))
    with django_assert_max_num_queries(70) as captured:
        assert vary(ZONES, 1)
    reads = [each["sql"] for each in captured if 'FROM "reference_card"' in each["sql"]]
    assert reads and all("WHERE" in each for each in reads)
