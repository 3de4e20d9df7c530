import re

import pytest

from quiz.boards.primer import primers, scenes
from records.reading import read
from records.replaying import replay
from rules.sources import starter_pool

VERDICTS = {
    "target-player": "legal",
    "target-yourself": "legal",
    "nothing-to-take": "resolves",
    "veil-player": "fizzles",
    "veil-creature": "fizzles",
    "ward": "cannot-counter",
    "choosing": "untargeted",
}


@pytest.mark.parametrize("level", ["starter", "oracle"])
def test_the_engine_agrees_with_the_prose(request, level):
    cards = starter_pool() if level == "starter" else request.getfixturevalue("oracle")
    shown = primers()["targeting"].scenes
    ruled = {each.slug: each.ruling(ask, cards).verdict for each in shown for ask in each.asks}
    assert ruled == VERDICTS


def test_every_scene_replays_with_the_starter_cards():
    for scene in scenes():
        replayed = replay(read(scene.record).games[0], starter_pool())
        assert (replayed.missing, replayed.mismatches) == ((), ()), scene.slug


def test_every_rule_that_the_primer_cites_opens(client, db):
    links = set(re.findall(r'class="rule-link" href="([^"]+)"', client.get("/primer/").text))
    assert len(links) > 25
    assert [link for link in links if client.get(link).status_code != 200] == []


def test_ids_are_unique_across_the_boards(client, db):
    ids = re.findall(r'\sid="([^"]+)"', client.get("/primer/").text)
    assert len(ids) == len(set(ids)) > len(scenes())


def test_a_step_fetches_only_its_own_board(client, db):
    headers = {"HX-Request": "true", "HX-Target": "ward-board"}
    page = client.get("/primer/?ward-board-at=0", headers=headers).text
    assert re.findall(r'class="board" id="([^"]+)"', page) == ["ward-board"]
